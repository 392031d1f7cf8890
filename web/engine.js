// An instance of the player, with all the system that it needs. A worker gets this class as text, so it
// names nothing outside itself.

/** @typedef {[at: number, bytes: number]} Span A stretch of the player's memory. */

export class Engine {
  /**
   * @param {WebAssembly.Module} module
   * @param {Uint8Array} game An archive.
   */
  static async open(module, game) {
    const engine = new Engine();
    const system = engine.system();
    const NOT_IMPLEMENTED = 52;
    const names = WebAssembly.Module.imports(module).map(({ name }) => name);
    const calls = Object.fromEntries(names.map((name) => [name, system[name] ?? (() => NOT_IMPLEMENTED)]));
    engine.exports = (await WebAssembly.instantiate(module, { wasi_snapshot_preview1: calls })).exports;
    engine.exchange(game, engine.exports.gridmoon_open);
    return engine;
  }

  /** @type {any} */
  exports;

  /**
   * @param {unknown} call One of those in `src/web/mod.rs`.
   * @returns {any}
   */
  call(call) {
    return this.exchange(new TextEncoder().encode(JSON.stringify(call)), this.exports.gridmoon_call);
  }

  /**
   * The samples of a file of music, in one channel.
   * @param {Uint8ClampedArray} file
   */
  decode(file) {
    const { samples, rate } = this.call({ Decode: Array.from(file) });
    return { samples: new Float32Array(this.view(samples).slice().buffer), rate };
  }

  /**
   * It is good until the next call, which may move the memory.
   * @param {Span} span
   */
  view([at, bytes]) {
    return new Uint8ClampedArray(/** @type {ArrayBuffer} */ (this.exports.memory.buffer), at >>> 0, bytes);
  }

  /**
   * @param {Uint8Array} bytes
   * @param {() => number} run
   */
  exchange(bytes, run) {
    this.view([this.exports.gridmoon_buffer(bytes.length), bytes.length]).set(bytes);
    const length = run();
    const reply = JSON.parse(new TextDecoder().decode(this.view([this.exports.gridmoon_buffer(length), length])));
    if ("Err" in reply) throw new Error(reply.Err);
    return reply.Ok;
  }

  /**
   * A clock, random bytes and a console. There are no files.
   * @returns {Record<string, (...values: number[]) => number>}
   */
  system() {
    const memory = () => new DataView(this.exports.memory.buffer);
    const NO_SUCH_FOLDER = 8;
    return {
      clock_time_get: (_clock, _precision, out) => {
        memory().setBigUint64(out >>> 0, BigInt(Math.round(performance.now() * 1e6)), true);
        return 0;
      },
      random_get: (at, bytes) => {
        crypto.getRandomValues(this.view([at, bytes]));
        return 0;
      },
      environ_sizes_get: (count, bytes) => {
        for (const out of [count, bytes]) memory().setUint32(out >>> 0, 0, true);
        return 0;
      },
      environ_get: () => 0,
      // Any other answer makes libc exit.
      fd_prestat_get: () => NO_SUCH_FOLDER,
      fd_write: (_file, list, count, out) => {
        const word = (/** @type {number} */ index) => memory().getUint32((list >>> 0) + 4 * index, true);
        const parts = Array.from({ length: count }, (_, part) => this.view([word(2 * part), word(2 * part + 1)]));
        console.log(parts.map((part) => new TextDecoder().decode(part)).join(""));
        memory().setUint32(out >>> 0, parts.reduce((sum, part) => sum + part.length, 0), true);
        return 0;
      },
      proc_exit: (code) => {
        throw new Error(`the player ended with status ${code}`);
      },
    };
  }
}
