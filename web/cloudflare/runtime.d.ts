// What workerd has beyond the libraries in tsconfig.json, and what web/build makes for the Worker.

declare module "*.wasm" {
  const code: WebAssembly.Module;
  export default code;
}

declare module "forebay:worker-limits" {
  export const bodyBytes: number;
  export const mostSteps: number;
  export const memoryPages: { initial: number; maximum: number };
}

interface ArrayBuffer {
  readonly detached: boolean;
  transfer(length: number): ArrayBuffer;
}
