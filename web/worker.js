// A worker with an instance of the player of its own, for work that would hold up input.

import { Engine } from "./engine.js";

/** @typedef {{ module: WebAssembly.Module, game: Uint8Array }} Program The player and the game's archive. */

/** The worker's script. It answers `{ search }` with an outcome, `{ music }` with samples, and either with `{ crash }`. */
function serve() {
  /** @type {Promise<Engine>} */
  let opened;
  self.onmessage = async ({ data: { module, game, search, music } }) => {
    if (module) {
      opened = Engine.open(module, game);
      return;
    }
    try {
      const engine = await opened;
      self.postMessage(music ? engine.decode(music) : engine.call({ Search: search }));
    } catch (error) {
      self.postMessage({ crash: String(error) });
    }
  };
}

const WORKER_SCRIPT = URL.createObjectURL(new Blob([`${Engine}\n(${serve})();`], { type: "text/javascript" }));

/**
 * @param {Program} program
 * @param {(answer: any) => void} answer
 * @param {(why: string) => void} fail
 */
export function startWorker(program, answer, fail) {
  const worker = new Worker(WORKER_SCRIPT);
  worker.onmessage = ({ data }) => (data.crash ? fail(data.crash) : answer(data));
  worker.onerror = (event) => {
    event.preventDefault();
    fail(event.message || "the worker has stopped");
  };
  worker.postMessage(program);
  return worker;
}
