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
  /** In samples on the context's clock: where the queued sound ends, and when the game last asked. */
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

  env.limn2d_sound_wanted = () => {
    if (sound.state !== "running") return 0;
    const now = Math.ceil(sound.currentTime * sound.sampleRate);
    // Three frames ahead, so that one slow frame leaves no gap; but no more, since it delays every new sound.
    const ahead = Math.min(Math.max(3 * (now - lastAsked), 0.07 * sound.sampleRate), 0.4 * sound.sampleRate);
    lastAsked = now;
    // After a gap, the new start must not have gone by before its samples are mixed.
    if (queuedUntil < now) queuedUntil = now + Math.round(0.02 * sound.sampleRate);
    return Math.max(0, Math.round(now + ahead - queuedUntil));
  };

  env.limn2d_queue_sound = (samplesAt, count) => {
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
