import workerSource from "forebay:node-worker";
import { Buffer } from "node:buffer";
import { promisify } from "node:util";
import { Worker } from "node:worker_threads";
import { gunzip } from "node:zlib";
import { errors } from "../client/errors.ts";
import type { Thread, ThreadEvents } from "../client/platform.ts";
import { opener } from "./platform.ts";

export { ForebayError } from "../client/errors.ts";

const unpack = (packed: string) => promisify(gunzip)(Buffer.from(packed, "base64"), { chunkSize: 4 << 20 });

export const open = opener(unpack, startThread);

/** The thread keeps the process alive only while it owes a reply. */
async function startThread(events: ThreadEvents): Promise<Thread> {
  // The process's own flags, such as --input-type, would change how the source is read.
  const worker = new Worker(workerSource, { eval: true, execArgv: [] });
  worker.on("message", (reply) => {
    worker.unref();
    events.reply(reply);
  });
  for (const event of ["error", "exit"] as const) worker.on(event, () => events.end(errors.stopped()));
  worker.unref();
  return {
    post(message, transfer) {
      worker.postMessage(message, transfer);
      worker.ref();
    },
    terminate: () => void worker.terminate(),
  };
}
