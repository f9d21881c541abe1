// What a game asks of the browser besides a window: gamepads, sound and storage.
{
  const { env } = importObject;

  env.limn2d_read_pad = (index, buttonsAt, axesAt) => {
    // A frame that is not allowed gamepads throws, and a page on plain HTTP may have no such function.
    const pad = attempt(() => navigator.getGamepads()[index], null);
    if (!pad?.connected) return false;
    new Float32Array(wasm_memory.buffer, buttonsAt, 16).set(pad.buttons.slice(0, 16).map(({ value }) => value));
    new Float32Array(wasm_memory.buffer, axesAt, 4).set(pad.axes.slice(0, 4));
    return true;
  };

  /** @type {AudioContext} */
  let sound;
  /** In samples on the context's clock: where the queued sound ends, and when more was last asked for. */
  let queuedUntil = 0;
  let lastAsked = 0;

  env.limn2d_open_sound = () =>
    attempt(() => {
      sound ??= new AudioContext();
      // A page may make sound only after a gesture. On iOS that is the end of a touch, and not its start.
      for (const gesture of ["keydown", "pointerup", "touchend"]) addEventListener(gesture, () => sound.resume(), true);
      return sound.sampleRate;
    }, 0);

  env.limn2d_sound_is_live = () => sound.state === "running";

  /** The address of the game's mixer, or 0. */
  let mixer = 0;

  env.limn2d_start_sound = (address) => {
    mixer = address;
    // Once the game has asked for its next frame, so that each refill follows the frame that starts a sound.
    queueMicrotask(() => refill(address));
  };

  env.limn2d_stop_sound = (address) => {
    if (mixer === address) mixer = 0;
  };

  // A game that has crashed falls silent.
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) mixer = 0;
  });

  /** Runs by itself, so that music goes on while the game waits for a scene. @param {number} address */
  const refill = (address) => {
    if (mixer !== address) return;
    const count = samplesWanted();
    if (count > 0) queueSamples(wasm_exports.limn2d_mix_sound(mixer, count), count);
    requestAnimationFrame(() => refill(address));
  };

  const samplesWanted = () => {
    if (sound.state !== "running") return 0;
    const now = Math.ceil(sound.currentTime * sound.sampleRate);
    // Three frames ahead, so that one slow frame leaves no gap; but no more, since it delays every new sound.
    const ahead = Math.min(Math.max(3 * (now - lastAsked), 0.07 * sound.sampleRate), 0.4 * sound.sampleRate);
    lastAsked = now;
    // After a gap, the new start must not have gone by before its samples are mixed.
    if (queuedUntil < now) queuedUntil = now + Math.round(0.02 * sound.sampleRate);
    return Math.max(0, Math.round(now + ahead - queuedUntil));
  };

  /** @param {number} samplesAt @param {number} count */
  const queueSamples = (samplesAt, count) => {
    const samples = new Float32Array(wasm_memory.buffer, samplesAt, 2 * count);
    const buffer = sound.createBuffer(2, count, sound.sampleRate);
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let index = 0; index < count; index++) channel[index] = samples[2 * index + side];
    }
    const source = new AudioBufferSourceNode(sound, { buffer });
    source.connect(sound.destination);
    source.start(queuedUntil / sound.sampleRate);
    queuedUntil += count;
  };

  const MISSING = -1;
  const FAILED = -2;

  env.limn2d_read_item = (keyAt, keyLength, roomAt, roomLength) =>
    attempt(() => {
      const item = localStorage.getItem(text(keyAt, keyLength));
      if (item === null) return MISSING;
      const bytes = new TextEncoder().encode(item);
      new Uint8Array(wasm_memory.buffer, roomAt, roomLength).set(bytes.subarray(0, roomLength));
      return bytes.length;
    }, FAILED);

  env.limn2d_write_item = (keyAt, keyLength, textAt, textLength) =>
    attempt(() => {
      if (textAt) localStorage.setItem(text(keyAt, keyLength), text(textAt, textLength));
      else localStorage.removeItem(text(keyAt, keyLength));
      return true;
    }, false);

  /** @param {number} start @param {number} length */
  const text = (start, length) => new TextDecoder().decode(new Uint8Array(wasm_memory.buffer, start, length));

  /**
   * An exception must not pass through the game's code, which could not go on afterwards.
   * @template T @param {() => T} work @param {T} failure
   */
  const attempt = (work, failure) => {
    try {
      return work();
    } catch {
      return failure;
    }
  };
}
