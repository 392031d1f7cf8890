// Runs searches in a worker, so that input never waits for one.

import { startWorker } from "./worker.js";

/** @import { Program } from "./worker.js" */

/** How long a search that is no longer wanted may take to end, in ms. Then its worker is replaced. */
const GRACE = 150;

export class Searcher {
  /** @type {Worker | null} */
  worker = null;
  /** @type {number | null} The search that the worker is on. */
  running = null;
  /** @type {{ number: number, search: unknown } | null} */
  waiting = null;
  grace = 0;

  /**
   * @param {Program} program
   * @param {(number: number, outcome: unknown) => void} answer
   */
  constructor(program, answer) {
    this.program = program;
    this.answer = answer;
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
      this.worker ??= startWorker(this.program, (outcome) => this.finish(outcome), (why) => this.fail(why));
      this.worker.postMessage({ search });
    } catch (error) {
      queueMicrotask(() => this.fail(String(error)));
    }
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
