// The loop. It sleeps until an input, an answer or a deadline, and draws only when the app says so.

import { Outline } from "./outline.js";
import { Progress, chooseFile, downloadFile, isStorageTemporary } from "./progress.js";
import { Searcher } from "./searcher.js";
import { Speaker } from "./speaker.js";

/** @import { Engine } from "./engine.js" */
/** @import { Program } from "./worker.js" */

export class Shell {
  outline = new Outline((pixel) => this.click(pixel));
  timer = 0;
  /** The pending request for a frame. */
  frame = 0;
  size = { width: 0, height: 0, scale: 1 };
  /** @type {string | null} The stored text when the page was last left. */
  leftWith = null;

  /**
   * @param {Engine} engine
   * @param {Program} program
   * @param {HTMLCanvasElement} canvas
   */
  constructor(engine, program, canvas) {
    this.engine = engine;
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    this.speaker = new Speaker(program);
    this.searcher = new Searcher(program, (number, outcome) => this.tell({ Answer: [number, outcome] }));
    this.progress = new Progress(document.body.dataset.game ?? "", (event) => queueMicrotask(() => this.tell(event)));
  }

  /** @param {number | null} level */
  start(level) {
    const [saved, earlier] = [this.progress.readChanged(), this.progress.readEarlier()];
    const is_touch = matchMedia("(pointer: coarse)").matches;
    this.obey(this.engine.call({ Start: { saved, earlier, level, is_touch, languages: navigator.languages } }));
    if (isStorageTemporary()) this.tell("StorageIsTemporary");
  }

  /** Saves, before the page is closed or frozen. */
  leave() {
    this.tell("Hidden");
    this.leftWith = this.progress.known;
  }

  /** Goes on after the page was frozen: from the title, if another page has played meanwhile. */
  resume() {
    this.readProgress();
    if (this.progress.known !== this.leftWith) this.reopen(null);
  }

  /** @param {string | null} file The text of a file of progress. */
  reopen(file) {
    this.readProgress();
    this.obey(this.engine.call({ Reopen: { file } }));
  }

  /** Passes on what another tab has stored. It comes before every call that may save. */
  readProgress() {
    const text = this.progress.readChanged();
    if (text !== null) this.obey(this.engine.call({ Tell: { Saved: text } }));
  }

  /**
   * @param {unknown} event
   * @returns {boolean} Whether it meant anything.
   */
  tell(event) {
    this.readProgress();
    const reply = this.engine.call({ Tell: event });
    this.obey(reply);
    return reply.isHeeded;
  }

  /** @param {number[]} pixel Where a screen reader has pressed a button. */
  click(pixel) {
    this.tell({ Press: ["Mouse", pixel] });
    this.tell({ Release: "Mouse" });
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
  obey({ isFrameDue, wait, wanted, search, saved, isDamaged, file, choosesFile, togglesFullScreen }) {
    if (isFrameDue) this.frame ||= requestAnimationFrame(() => this.draw());
    clearTimeout(this.timer);
    // Each frame is followed by a tick. A timer is for what happens out of sight too, such as saving.
    if (wait !== null) this.timer = window.setTimeout(() => this.tell("Tick"), Math.ceil(wait));
    this.searcher.follow(wanted, search);
    if (isDamaged) this.progress.markDamaged();
    if (saved) this.progress.write(saved);
    if (file) downloadFile(`${document.title} progress.json`, file);
    if (choosesFile) chooseFile((text) => this.reopen(text));
    if (togglesFullScreen) toggleFullScreen();
  }

  draw() {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    const { engine, canvas, size } = this;
    if (!size.width || !size.height) return;
    const { pixels, events, samples, rate, volume, music, title, outline } = engine.call({ Draw: size });
    if (canvas.width !== size.width || canvas.height !== size.height) [canvas.width, canvas.height] = [size.width, size.height];
    this.context.putImageData(new ImageData(engine.view(pixels), size.width), 0, 0);
    this.speaker.setVolume(volume);
    if (samples) this.speaker.play(new Float32Array(engine.view(samples).slice().buffer), rate);
    if (music) this.speaker.loop(engine.view(music).slice());
    if (title && title !== document.title) document.title = title;
    if (outline) this.outline.show(outline, size.scale);
    document.getElementById("cover")?.toggleAttribute("hidden", true);
    for (const detail of events) dispatchEvent(new CustomEvent("gridmoon", { detail }));
    this.tell("Tick");
  }
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.().catch(console.warn);
}
