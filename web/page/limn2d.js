// Starts game.wasm through miniquad's script, and shows progress and errors on the page.
{
  const loading = /** @type {HTMLElement} */ (document.getElementById("loading"));
  const step = /** @type {HTMLElement} */ (document.getElementById("step"));
  const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
  const errors = /** @type {HTMLElement} */ (document.getElementById("errors"));
  const { env } = importObject;

  /** @param {unknown} message */
  const showError = (message) => {
    const MOST_CHARACTERS = 20_000;
    errors.textContent = `${errors.textContent}${message}\n`.slice(0, MOST_CHARACTERS);
    errors.hidden = false;
    loading.hidden = true;
  };

  // A game's errors, and those of miniquad's script, reach only the console.
  const logError = console.error;
  console.error = (...parts) => {
    logError(...parts);
    showError(parts.join(" "));
  };
  addEventListener("error", (event) => showError(event.message));
  canvas.addEventListener("webglcontextlost", () => showError("The browser stopped WebGL. Reload the page."));
  // In a frame, as on itch.io, keys arrive only once the canvas has the focus.
  canvas.addEventListener("pointerdown", () => canvas.focus());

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

  const files = { asked: 0, arrived: 0 };
  const askForFile = env.fs_load_file;
  env.fs_load_file = (path, length) => {
    files.asked++;
    return askForFile(path, length);
  };
  // The game calls this once for each answer, good or bad.
  const measureFile = env.fs_get_buffer_size;
  env.fs_get_buffer_size = (file) => {
    files.arrived++;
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
  const startFrames = env.run_animation_loop;
  env.run_animation_loop = (blocking) => {
    startFrames(blocking);
    requestAnimationFrame(showFiles);
  };

  const download = async () => {
    if (location.protocol === "file:") throw new Error("This page must come from a web server, not from a file.");
    const response = await fetch("game.wasm");
    if (!response.ok || !response.body) throw new Error(`game.wasm: the server answered ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, next) {
        progress.value += chunk.length;
        next.enqueue(chunk);
      },
    });
    // Browsers compile only what has this type, which not every host gives.
    const headers = { "Content-Type": "application/wasm" };
    return URL.createObjectURL(await new Response(response.body.pipeThrough(counter), { headers }).blob());
  };
  download().then(load, console.error);
}
