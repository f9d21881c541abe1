// The globals of miniquad's gl.js that the page uses.
declare const canvas: HTMLCanvasElement;
declare const gl: WebGLRenderingContext;
declare const importObject: { env: Record<string, (...numbers: number[]) => unknown> };
declare function load(url: string): void;
declare const wasm_memory: WebAssembly.Memory;
declare const wasm_exports: Record<string, (...numbers: number[]) => number>;
declare let resize: (canvas: HTMLCanvasElement, onResize?: (width: number, height: number) => void) => void;
declare function dpi_scale(): number;
declare function mouse_relative_position(clientX: number, clientY: number): { x: number; y: number };
declare function UTF8ToString(pointer: number, length?: number): string;

interface Window {
  /** From index.html. */
  onScriptError(event: ErrorEvent): void;
}
