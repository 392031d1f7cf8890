// Sounds and music. A browser allows them only after a key or a press, and without audio there is silence.

import { startWorker } from "./worker.js";

/** @import { Program } from "./worker.js" */

export class Speaker {
  /** @type {AudioContext | null} */
  context = null;
  /** @type {AudioBufferSourceNode | null} */
  sounds = null;
  /** @type {AudioBufferSourceNode | null} */
  music = null;
  /** @type {Uint8ClampedArray<ArrayBuffer> | null} */
  musicFile = null;

  /** @type {GainNode | null} */
  output = null;
  volume = 1;

  /** @param {Program} program */
  constructor(program) {
    this.program = program;
  }

  /** @param {number} volume */
  setVolume(volume) {
    this.volume = volume;
    if (this.output) this.output.gain.value = volume;
  }

  /** To be called for a key or a press. */
  wake() {
    if (!this.context && window.AudioContext) {
      this.context = new AudioContext();
      this.output = new GainNode(this.context, { gain: this.volume });
      this.output.connect(this.context.destination);
      this.loop(this.musicFile);
    }
    this.resume();
  }

  /** Safari has a state of its own, "interrupted", after a call or when the screen was locked. */
  resume() {
    if (this.context && this.context.state !== "running") this.context.resume().catch(console.warn);
  }

  /** @param {boolean} isHidden */
  follow(isHidden) {
    if (isHidden) this.context?.suspend();
    else this.resume();
  }

  /**
   * The samples hold all that is left of the earlier ones.
   * @param {Float32Array<ArrayBuffer>} samples
   * @param {number} rate
   */
  play(samples, rate) {
    if (!this.context || !this.output || !samples.length) return;
    this.sounds?.stop();
    this.sounds = start(this.output, { buffer: toBuffer(samples, rate) });
  }

  /** @param {Uint8ClampedArray<ArrayBuffer> | null} file Ogg Vorbis or WAV. */
  async loop(file) {
    this.music?.stop();
    [this.music, this.musicFile] = [null, file];
    if (!this.context || !this.output || !file?.length) return;
    const buffer = await this.context.decodeAudioData(file.slice().buffer).catch(() => this.decodeInWorker(file)).catch(console.warn);
    if (buffer && file === this.musicFile) this.music = start(this.output, { buffer, loop: true });
  }

  /**
   * For a browser that cannot decode the file, as Safari before 18.4 cannot Ogg Vorbis.
   * @param {Uint8ClampedArray} music
   */
  async decodeInWorker(music) {
    /** @type {Worker | undefined} */
    let worker;
    const answer = new Promise((resolve, reject) => {
      worker = startWorker(this.program, resolve, reject);
      worker.postMessage({ music });
    });
    const { samples, rate } = await answer.finally(() => worker?.terminate());
    return toBuffer(samples, rate);
  }
}

/**
 * @param {Float32Array<ArrayBuffer>} samples
 * @param {number} sampleRate
 */
function toBuffer(samples, sampleRate) {
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.copyToChannel(samples, 0);
  return buffer;
}

/**
 * @param {AudioNode} output
 * @param {AudioBufferSourceOptions} options
 */
function start(output, options) {
  const source = new AudioBufferSourceNode(output.context, options);
  source.connect(output);
  source.start();
  return source;
}
