// Starts game.wasm through miniquad's script, and shows progress and errors on the page.
{
  const loading = /** @type {HTMLElement} */ (document.getElementById("loading"));
  const step = /** @type {HTMLElement} */ (document.getElementById("step"));
  const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
  const errors = /** @type {HTMLElement} */ (document.getElementById("errors"));
  const waiting = /** @type {HTMLElement} */ (document.getElementById("waiting"));
  const { env } = importObject;

  /**
   * An error that the game outlives lets clicks through, and goes at the player's next press.
   * @param {unknown} message
   * @param {boolean} isFatal
   */
  const showError = (message, isFatal) => {
    const MOST_CHARACTERS = 20_000;
    const hasFatal = isFatal || (!errors.hidden && !errors.classList.contains("passing"));
    errors.textContent = `${errors.hidden ? "" : errors.textContent}${message}\n`.slice(0, MOST_CHARACTERS);
    errors.classList.toggle("passing", !hasFatal);
    errors.hidden = false;
    loading.hidden = true;
  };
  for (const press of ["pointerdown", "keydown"]) {
    canvas.addEventListener(press, () => {
      if (errors.classList.contains("passing")) errors.hidden = true;
    });
  }

  const logGameError = env.console_error;
  env.console_error = (text) => {
    logGameError(text);
    showError(UTF8ToString(text), false);
  };
  removeEventListener("error", window.onScriptError, true);
  addEventListener("error", (event) => showError(event.message, event.error instanceof WebAssembly.RuntimeError));
  canvas.addEventListener("webglcontextlost", () => showError("The browser stopped WebGL. Reload the page.", true));

  // The first request for a context sets its options. Multisampling would blur pixel art and cost time.
  const startGl = env.init_webgl;
  env.init_webgl = (version) => {
    const context = canvas.getContext(version === 1 ? "webgl" : "webgl2", { alpha: false, antialias: false });
    if (!context) throw new Error("This browser has no WebGL, or it is turned off.");
    startGl(version);
    // The quickest outlines need this, which WebGL 2 has built in.
    gl.getExtension("EXT_blend_minmax");
  };

  // limn2d plans its work by the device's name, which some browsers give only through an extension.
  const getString = env.glGetString;
  env.glGetString = (name) => {
    const names = name === gl.RENDERER && gl.getExtension("WEBGL_debug_renderer_info");
    return getString(names ? names.UNMASKED_RENDERER_WEBGL : name);
  };

  /** @type {Map<number, string>} The names of the files that are on their way, by miniquad's ids for them. */
  const pending = new Map();
  const showPending = () => {
    const MOST_NAMES = 5;
    waiting.textContent = `Still waiting for ${[...pending.values()].slice(0, MOST_NAMES).join(", ")}`;
    waiting.hidden = pending.size === 0;
    // Each bit of progress starts the delay again.
    for (const delay of waiting.getAnimations()) delay.cancel();
    waiting.animate({ visibility: ["hidden", "hidden"] }, 5000);
  };

  /** limn2d escapes its paths, and macroquad's own loaders do not. @param {string} path */
  const unescaped = (path) => {
    try {
      return decodeURIComponent(path);
    } catch {
      return path;
    }
  };

  const files = { asked: 0, arrived: 0 };
  const askForFile = env.fs_load_file;
  env.fs_load_file = (path, length) => {
    const file = Number(askForFile(path, length));
    files.asked++;
    pending.set(file, unescaped(UTF8ToString(path, length)));
    showPending();
    return file;
  };
  // The game calls this once for each answer, good or bad.
  const measureFile = env.fs_get_buffer_size;
  env.fs_get_buffer_size = (file) => {
    files.arrived++;
    pending.delete(file);
    showPending();
    return measureFile(file);
  };

  // Runs after each of the game's frames. Once the first load is over, the game has the screen to itself.
  const showFiles = () => {
    step.textContent = `Loading files: ${files.arrived} of ${files.asked}`;
    progress.max = files.asked || 1;
    progress.value = files.arrived;
    if (files.arrived < files.asked) requestAnimationFrame(showFiles);
    else loading.hidden = true;
  };
  const logError = console.error;
  const startFrames = env.run_animation_loop;
  env.run_animation_loop = (blocking) => {
    console.error = logError;
    errors.hidden = true;
    startFrames(blocking);
    requestAnimationFrame(showFiles);
  };

  const download = async () => {
    const response = await fetch("game.wasm");
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, next) {
        progress.value += chunk.length;
        showPending();
        next.enqueue(chunk);
      },
    });
    const bytes = await new Response(response.body.pipeThrough(counter)).arrayBuffer();
    if (!WebAssembly.validate(bytes)) {
      const sizes = `${bytes.byteLength} bytes arrived, and ${progress.max} were built`;
      throw new Error(`it is cut short or replaced, or this browser is too old for it (${sizes})`);
    }
    // Browsers compile only what has this type, which not every host gives.
    return URL.createObjectURL(new Blob([bytes], { type: "application/wasm" }));
  };

  /** @param {string} url */
  const start = (url) => {
    // Until the frames begin, miniquad's script tells of a failure only in the console.
    console.error = (...parts) => {
      logError(...parts);
      showError(`game.wasm did not start: ${parts.join(" ")}`, true);
    };
    load(url);
  };

  const PROGRAM = -1;
  pending.set(PROGRAM, "game.wasm");
  showPending();
  const advice = location.protocol === "file:" ? ". This page must come from a web server, not from a file." : "";
  download()
    .then(start, (error) => showError(`game.wasm: ${error.message}${advice}`, true))
    .finally(() => {
      pending.delete(PROGRAM);
      showPending();
    });
}
