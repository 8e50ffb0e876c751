import { errors } from "./errors.ts";
import type { Thread, ThreadEvents } from "./platform.ts";
import type { Reply } from "./protocol.ts";

interface Policy {
  createScriptURL(address: string): string;
}

declare const trustedTypes: { createPolicy(name: string, rules: Policy): Policy } | undefined;

/** A page may allow only one policy of a name. */
let policy: Policy | undefined;

/** Starts a Web Worker on a script of the page's origin, or on a script's text. */
export function startWebWorker(script: URL | Blob, events: ThreadEvents): Thread {
  const address = script instanceof Blob ? URL.createObjectURL(script) : script.href;
  const worker = new Worker(trusted(address));
  worker.onmessage = ({ data }: MessageEvent<Reply | { lock: string }>) => {
    if (!("lock" in data)) return events.reply(data);
    // No event tells of a worker that the browser ends, but its lock comes free.
    navigator.locks.request(data.lock, () => events.end(errors.stopped())).catch(() => {});
  };
  // A script that could not be fetched raises a plain Event.
  worker.onerror = (event) => events.end(event instanceof ErrorEvent ? errors.stopped() : errors.unavailable());
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    terminate() {
      worker.terminate();
      URL.revokeObjectURL(address);
    },
  };
}

function trusted(address: string): string {
  if (typeof trustedTypes === "undefined") return address;
  policy ??= trustedTypes.createPolicy("forebay", { createScriptURL: (own) => own });
  return policy.createScriptURL(address);
}
