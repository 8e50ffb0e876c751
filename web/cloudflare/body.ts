import { bodyBytes } from "forebay:worker-limits";

/** How much of its body any request may hold. Larger bodies take turns, since all share the isolate's memory. */
const smallBytes = 128 << 10;
/** Room to find a body's end in, or to read what is not kept. */
const spareBytes = 16 << 10;
/** A turn ends by itself, since its upload may stall, and a request that is cancelled runs no more code. */
const turnMilliseconds = 5000;
const pollMilliseconds = 10;

let turn: { ends: number } | undefined;

/** Reads a body, and passes it to `use`. Past the limit it keeps one byte more, by which the handler refuses it. */
export async function withBody<T>(request: Request, use: (body: Uint8Array) => T): Promise<T> {
  const declared = Number(request.headers.get("content-length"));
  // The handler refuses such a body by its header, so none of it is kept.
  const most = declared > bodyBytes ? 0 : bodyBytes + 1;
  // Reading into the array itself is five times as fast as taking the stream's own small chunks.
  const reader = request.body?.getReader({ mode: "byob" });
  let body = new Uint8Array(new ArrayBuffer(Math.min(declared + spareBytes, smallBytes)));
  let size = 0;
  let own: typeof turn;
  try {
    while (reader) {
      if (size === body.length) {
        const room = Math.min(Math.max(declared, 2 * size), most) + spareBytes;
        if (room > smallBytes) own ??= await takeTurn();
        body = new Uint8Array(body.buffer.transfer(room));
      }
      const { value, done } = await reader.read(body.subarray(size));
      if (value) [body, size] = [new Uint8Array(value.buffer), Math.min(size + value.length, most)];
      if (done) break;
    }
    return use(body.subarray(0, size));
  } finally {
    // Go lets go of the array only when it next collects its own garbage.
    if (!body.buffer.detached) body.buffer.transfer(0);
    if (turn === own) turn = undefined;
  }
}

/** It polls because the runtime cancels a request that only waits for a promise of another. */
async function takeTurn(): Promise<typeof turn> {
  while (turn && Date.now() < turn.ends) await new Promise((resolve) => setTimeout(resolve, pollMilliseconds));
  turn = { ends: Date.now() + turnMilliseconds };
  return turn;
}
