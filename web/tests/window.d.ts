interface Window {
  /** Moves the page's clock on, and runs one frame. */
  runFrame(milliseconds: number): undefined;
  /** The buffers of sound that the page has queued, with each side's squared samples summed over time. */
  queued: { time: number; seconds: number; energy: number[] }[];
}
