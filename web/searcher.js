// Runs searches in a worker, so that input never waits for one.

import { Engine } from "./engine.js";

/** How long a search that is no longer wanted may take to end, in ms. Then its worker is replaced. */
const GRACE = 150;

/** The worker's program. */
function serve() {
  /** @type {Promise<Engine>} */
  let opened;
  self.onmessage = async ({ data }) => {
    if (data.module) {
      opened = Engine.open(data.module, data.game);
      return;
    }
    try {
      self.postMessage((await opened).call({ Search: data }));
    } catch (error) {
      self.postMessage({ crash: String(error) });
    }
  };
}

export class Searcher {
  /** @type {Worker | null} */
  worker = null;
  /** @type {number | null} The search that the worker is on. */
  running = null;
  /** @type {{ number: number, search: unknown } | null} */
  waiting = null;
  grace = 0;

  /**
   * @param {WebAssembly.Module} module
   * @param {Uint8Array} game
   * @param {(number: number, outcome: unknown) => void} answer
   */
  constructor(module, game, answer) {
    this.opening = { module, game };
    this.answer = answer;
    this.program = URL.createObjectURL(new Blob([`${Engine}\n(${serve})();`], { type: "text/javascript" }));
  }

  /**
   * @param {number | null} wanted The number of the search that the app waits for.
   * @param {unknown} search That search, if it is new.
   */
  follow(wanted, search) {
    if (wanted === null) this.waiting = null;
    else if (search) this.waiting = { number: wanted, search };
    if (this.running === null) this.next();
    else if (this.running !== wanted) this.grace ||= window.setTimeout(() => this.fail("cancelled"), GRACE);
  }

  next() {
    if (!this.waiting) return;
    const { number, search } = this.waiting;
    [this.running, this.waiting] = [number, null];
    try {
      (this.worker ??= this.hire()).postMessage(search);
    } catch (error) {
      queueMicrotask(() => this.fail(String(error)));
    }
  }

  hire() {
    const worker = new Worker(this.program);
    worker.onmessage = ({ data }) => (data.crash ? this.fail(data.crash) : this.finish(data));
    worker.onerror = (event) => {
      event.preventDefault();
      this.fail(event.message || "the worker has stopped");
    };
    worker.postMessage(this.opening);
    return worker;
  }

  /** @param {string} why */
  fail(why) {
    this.worker?.terminate();
    this.worker = null;
    this.finish({ Err: why });
  }

  /** @param {unknown} outcome */
  finish(outcome) {
    const number = this.running;
    clearTimeout(this.grace);
    [this.running, this.grace] = [null, 0];
    if (number !== null) this.answer(number, outcome);
  }
}
