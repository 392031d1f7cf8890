// Sounds and music. A browser allows them only after a key or a press, and without audio there is silence.

export class Speaker {
  /** @type {AudioContext | null} */
  context = null;
  /** @type {AudioBufferSourceNode | null} */
  sounds = null;
  /** @type {AudioBufferSourceNode | null} */
  music = null;
  /** @type {Uint8ClampedArray<ArrayBuffer> | null} */
  musicFile = null;

  /** To be called for a key or a press. */
  wake() {
    if (!this.context && window.AudioContext) {
      this.context = new AudioContext();
      this.loop(this.musicFile);
    }
    if (this.context?.state === "suspended") this.context.resume();
  }

  /** @param {boolean} isHidden */
  follow(isHidden) {
    if (isHidden) this.context?.suspend();
    else this.context?.resume();
  }

  /**
   * The samples hold all that is left of the earlier ones.
   * @param {Float32Array<ArrayBuffer>} samples
   * @param {number} rate
   */
  play(samples, rate) {
    if (!this.context || !samples.length) return;
    const buffer = this.context.createBuffer(1, samples.length, rate);
    buffer.copyToChannel(samples, 0);
    this.sounds?.stop();
    this.sounds = start(this.context, { buffer });
  }

  /** @param {Uint8ClampedArray<ArrayBuffer> | null} file Ogg Vorbis or WAV. */
  async loop(file) {
    this.music?.stop();
    [this.music, this.musicFile] = [null, file];
    if (!this.context || !file?.length) return;
    const buffer = await this.context.decodeAudioData(file.slice().buffer).catch(console.warn);
    if (buffer && file === this.musicFile) this.music = start(this.context, { buffer, loop: true });
  }
}

/**
 * @param {AudioContext} context
 * @param {AudioBufferSourceOptions} options
 */
function start(context, options) {
  const source = new AudioBufferSourceNode(context, options);
  source.connect(context.destination);
  source.start();
  return source;
}
