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

  /** @type {GainNode | null} */
  output = null;
  volume = 1;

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
    if (!this.context || !this.output || !samples.length) return;
    const buffer = this.context.createBuffer(1, samples.length, rate);
    buffer.copyToChannel(samples, 0);
    this.sounds?.stop();
    this.sounds = start(this.output, { buffer });
  }

  /** @param {Uint8ClampedArray<ArrayBuffer> | null} file Ogg Vorbis or WAV. */
  async loop(file) {
    this.music?.stop();
    [this.music, this.musicFile] = [null, file];
    if (!this.context || !this.output || !file?.length) return;
    const buffer = await this.context.decodeAudioData(file.slice().buffer).catch(console.warn);
    if (buffer && file === this.musicFile) this.music = start(this.output, { buffer, loop: true });
  }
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
