// The globals of miniquad's gl.js that the page uses.
declare const canvas: HTMLCanvasElement;
declare const gl: WebGLRenderingContext;
declare const importObject: { env: Record<string, (...numbers: number[]) => unknown> };
declare function load(url: string): void;
declare const wasm_memory: WebAssembly.Memory;
