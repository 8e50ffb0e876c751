import type { Message, Reply } from "./protocol.ts";

/** A started worker, of a browser or of Node. */
export interface Thread {
  post(message: Message, transfer: ArrayBuffer[]): void;
  terminate(): void;
}

export interface ThreadEvents {
  reply(reply: Reply): void;
  /** The worker is gone, for this reason. */
  end(reason: Error): void;
}

/** What differs between the site, the package in a browser and the package in Node. */
export interface Platform {
  /** Each tool's modules: one that may answer sooner, and one with all the tool's operations. */
  modules: Record<string, { first: string; whole: string }>;
  compile(module: string): Promise<WebAssembly.Module>;
  /** Gives each zone's file in base64, by the zone's name. */
  zones(): Promise<Record<string, string>>;
  startThread(events: ThreadEvents): Promise<Thread>;
}
