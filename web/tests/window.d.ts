interface Window {
  /** Moves the page's clock on, and runs one frame. */
  runFrame(milliseconds: number): undefined;
}
