// Fills the gaps in how miniquad's script handles the pointer, the Tab key and the canvas's size.
{
  // miniquad rounds the canvas's size down. At a fractional pixel ratio that can be a pixel short of the screen's, and
  // the browser then resamples the whole picture.
  resize = (_, onResize) => {
    const box = canvas.getBoundingClientRect();
    const [width, height] = [box.width, box.height].map((side) => Math.round(side * dpi_scale()));
    if (canvas.width === width && canvas.height === height) return;
    canvas.width = width;
    canvas.height = height;
    onResize?.(width, height);
  };

  /** @param {{clientX: number, clientY: number}} point */
  const inPixels = ({ clientX, clientY }) => mouse_relative_position(clientX, clientY);

  const addListeners = () => {
    canvas.addEventListener("pointerdown", (event) => {
      // In a frame, as on itch.io, keys arrive only once the canvas has the focus.
      canvas.focus();
      // With the capture, a release outside the page arrives too. A locked pointer has it already.
      if (event.isTrusted && !document.pointerLockElement) canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());

    // macroquad presses the left button for a touch, and releases it only if the touch ends.
    canvas.addEventListener("touchcancel", (event) => {
      const { x, y } = inPixels(event.changedTouches[0]);
      wasm_exports.mouse_up(x, y, 0);
    });

    // A game hears of no leaving, so the pointer is put just past the nearest edge, where it hovers over nothing.
    canvas.addEventListener("mouseleave", (event) => {
      const { x, y } = inPixels(event);
      const { width, height } = canvas;
      const exits = [
        { distance: x, to: [-1, y] },
        { distance: y, to: [x, -1] },
        { distance: width - x, to: [width + 1, y] },
        { distance: height - y, to: [x, height + 1] },
      ];
      wasm_exports.mouse_move(...exits.sort((a, b) => a.distance - b.distance)[0].to);
    });

    // miniquad keeps Tab for the game. In a frame, that would trap the keyboard away from the rest of the page.
    const tellGame = canvas.onkeydown;
    canvas.onkeydown = (event) => {
      const mayLeave = event.code === "Tab" && window.parent !== window;
      if (!mayLeave) tellGame?.call(canvas, event);
    };
  };

  // miniquad sets its own handlers as the frames start.
  const startFrames = importObject.env.run_animation_loop;
  importObject.env.run_animation_loop = (blocking) => {
    startFrames(blocking);
    addListeners();
  };
}
