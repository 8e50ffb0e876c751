// What web/build makes for the package, and the little of Node that it uses. Node's whole types would also
// change those of the page's timers and streams.

declare module "forebay:package" {
  export const modules: import("../client/platform.ts").Platform["modules"];
  export const files: Record<string, () => Promise<{ default: string }>>;
}

declare module "forebay:*-worker" {
  const source: string;
  export default source;
}

declare module "node:worker_threads" {
  type Message = import("../client/protocol.ts").Message;
  type Reply = import("../client/protocol.ts").Reply;

  export const parentPort: {
    on(event: "message", listener: (message: Message) => void): void;
    postMessage(reply: Reply, transfer: ArrayBuffer[]): void;
  };

  export class Worker {
    constructor(source: string, options: { eval: true; execArgv: string[] });
    on(event: "message", listener: (reply: Reply) => void): void;
    on(event: "error" | "exit", listener: () => void): void;
    postMessage(message: Message, transfer: ArrayBuffer[]): void;
    ref(): void;
    unref(): void;
    terminate(): Promise<number>;
  }
}

declare module "node:buffer" {
  export const Buffer: { from(text: string, encoding: "base64"): Uint8Array };
}

declare module "node:zlib" {
  type Done = (error: Error | null, bytes: Uint8Array<ArrayBuffer>) => void;
  export function gunzip(bytes: Uint8Array, options: { chunkSize: number }, done: Done): void;
}

declare module "node:util" {
  export function promisify<A, B, R>(
    call: (a: A, b: B, done: (error: Error | null, result: R) => void) => void,
  ): (a: A, b: B) => Promise<R>;
}
