// The loop. It sleeps until an input, an answer or a deadline, and draws only when the app says so.

import { Searcher } from "./searcher.js";
import { Speaker } from "./speaker.js";

/** @import { Engine } from "./engine.js" */

export class Shell {
  speaker = new Speaker();
  timer = 0;
  /** The pending request for a frame. */
  frame = 0;
  size = { width: 0, height: 0, scale: 1 };
  isRefused = false;

  /**
   * @param {Engine} engine
   * @param {WebAssembly.Module} module
   * @param {Uint8Array} game
   * @param {HTMLCanvasElement} canvas
   */
  constructor(engine, module, game, canvas) {
    this.engine = engine;
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    this.searcher = new Searcher(module, game, (number, outcome) => this.tell({ Answer: [number, outcome] }));
    /** What progress is kept under. */
    this.key = `gridmoon:${document.body.dataset.game}`;
  }

  /** @param {number | null} level */
  start(level) {
    let [saved, refusal] = /** @type {[string | null, unknown]} */ ([null, null]);
    try {
      saved = localStorage.getItem(this.key);
    } catch (error) {
      refusal = error;
    }
    this.obey(this.engine.call({ Start: { saved, level, languages: navigator.languages } }));
    if (refusal) this.refuse(refusal);
  }

  /**
   * @param {unknown} event
   * @returns {boolean} Whether it meant anything.
   */
  tell(event) {
    const reply = this.engine.call({ Tell: event });
    this.obey(reply);
    return reply.isHeeded;
  }

  /**
   * @param {number} width In the screen's own pixels.
   * @param {number} height
   */
  resize(width, height) {
    this.size = { width, height, scale: devicePixelRatio };
    this.draw();
  }

  /** @param {any} reply */
  obey({ isFrameDue, wait, wanted, search, saved, togglesFullScreen }) {
    if (isFrameDue) this.frame ||= requestAnimationFrame(() => this.draw());
    clearTimeout(this.timer);
    // Each frame is followed by a tick. A timer is for what happens out of sight too, such as saving.
    if (wait !== null) this.timer = window.setTimeout(() => this.tell("Tick"), Math.ceil(wait));
    this.searcher.follow(wanted, search);
    if (saved) this.save(saved);
    if (togglesFullScreen) toggleFullScreen();
  }

  draw() {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    const { engine, canvas, size } = this;
    if (!size.width || !size.height) return;
    const { pixels, events, samples, rate, volume, music, title } = engine.call({ Draw: size });
    if (canvas.width !== size.width || canvas.height !== size.height) [canvas.width, canvas.height] = [size.width, size.height];
    this.context.putImageData(new ImageData(engine.view(pixels), size.width), 0, 0);
    this.speaker.setVolume(volume);
    if (samples) this.speaker.play(new Float32Array(engine.view(samples).slice().buffer), rate);
    if (music) this.speaker.loop(engine.view(music).slice());
    if (title && title !== document.title) document.title = title;
    document.getElementById("cover")?.toggleAttribute("hidden", true);
    for (const detail of events) dispatchEvent(new CustomEvent("gridmoon", { detail }));
    this.tell("Tick");
  }

  /** @param {string} text */
  save(text) {
    try {
      localStorage.setItem(this.key, text);
      this.isRefused = false;
    } catch (error) {
      this.refuse(error);
    }
  }

  /** @param {unknown} error */
  refuse(error) {
    if (this.isRefused) return;
    this.isRefused = true;
    this.tell({ Refused: error instanceof Error ? error.name : String(error) });
  }
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.().catch(console.warn);
}
