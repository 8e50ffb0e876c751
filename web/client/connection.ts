import type { Downloads } from "./downloads.ts";
import { errors } from "./errors.ts";
import type { Platform, Thread } from "./platform.ts";
import type { Bytes, Command, Message, Reply } from "./protocol.ts";

const pieceBytes = 2 << 20;

/** One worker, from its start to its end, with an instance of each module in use. It takes one command at a time. */
export class Connection {
  /** The inputs and results that each started module has. */
  readonly held = new Map<string, Set<number>>();
  readonly #downloads: Downloads;
  readonly #thread: Promise<Thread>;
  #waiting?: { resolve(reply: Reply): void; reject(reason: unknown): void };
  #end?: { reason: unknown };

  constructor(platform: Platform, downloads: Downloads) {
    this.#downloads = downloads;
    const events = { reply: (reply: Reply) => this.#waiting?.resolve(reply), end: (reason: Error) => this.end(reason) };
    this.#thread = platform.startThread(events);
    this.#thread.catch((cause) => this.end(errors.unavailable(cause)));
  }

  get ended(): boolean {
    return this.#end !== undefined;
  }

  /** Starts a module, unless it has been started. */
  async start(module: string): Promise<void> {
    if (this.held.has(module)) return;
    this.#bytesOf(await this.#post(this.#downloads.module(module).then((code) => ({ verb: "start", module, code }))));
    this.held.set(module, new Set());
  }

  async send(module: string, command: Command): Promise<Bytes> {
    await this.start(module);
    if (command.verb === "load" && ArrayBuffer.isView(command.content)) {
      return this.#load(module, command.id, command.content);
    }
    const reply = await this.#post({ ...command, module });
    if (!("failure" in reply && reply.failure === "zones")) return this.#bytesOf(reply);
    await this.#post(this.#downloads.zones().then((files) => ({ verb: "zones", files })));
    return this.send(module, command);
  }

  /** One buffer carries the bytes over in pieces. A message would copy them twice, into new memory, which is slow to touch. */
  async #load(module: string, id: number, content: Uint8Array): Promise<Bytes> {
    const size = content.length;
    let piece = new Uint8Array(Math.min(size, pieceBytes));
    let at = 0;
    do {
      piece.set(content.subarray(at, at + pieceBytes));
      piece = this.#bytesOf(await this.#post({ verb: "load", module, id, content: piece, at, size }, [piece.buffer]));
      at += pieceBytes;
    } while (at < size);
    return new Uint8Array();
  }

  /** Ends the worker, even in the middle of a command, which then fails with `reason`. */
  end(reason: unknown): void {
    this.#end ??= { reason };
    this.#thread.then(
      (thread) => thread.terminate(),
      () => {},
    );
    this.#waiting?.reject(this.#end.reason);
  }

  /** Takes a message that may still be downloading, so that an end need not wait for it. */
  #post(message: Message | Promise<Message>, transfer: ArrayBuffer[] = []): Promise<Reply> {
    return new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject };
      if (this.#end) reject(this.#end.reason);
      Promise.all([this.#thread, message])
        .then(([thread, ready]) => this.#end ?? thread.post(ready, transfer))
        .catch(reject);
    });
  }

  #bytesOf(reply: Reply): Bytes {
    if ("bytes" in reply) return reply.bytes;
    if (reply.failure === "unreadable") throw errors.unreadable();
    const stopped = errors.stopped();
    this.end(stopped);
    throw stopped;
  }
}
