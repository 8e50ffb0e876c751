// Runs wasm modules and passes them the client's commands. The client sends one at a time.
import "forebay:wasm-exec";
import type { Bytes, Command, Message, Reply } from "../client/protocol.ts";
import { environment, setZones, zonesWereMissed } from "./zones.ts";

/** It gives undefined when the program dies during the call. */
type Bridge = (command: Uint8Array, content?: Uint8Array) => Bytes | undefined;

/** wasm/bridge defines this when its module starts. */
declare let forebayCommand: Bridge | undefined;

/** 256 MiB, in pages that take no room until they are written. */
const reservedPages = 4096;

const encoder = new TextEncoder();
const bridges = new Map<string, Bridge | undefined>();
let current: string | undefined;

/** Gives the arguments of the postMessage that answers a message. */
export async function answer(message: Message): Promise<[Reply, ArrayBuffer[]]> {
  // After a stack overflow Go may still answer, but it cannot be trusted to.
  const reply = await obey(message).catch((): Reply => ({ failure: "stopped" }));
  return [reply, "bytes" in reply ? [reply.bytes.buffer] : []];
}

async function obey(message: Message): Promise<Reply> {
  if (message.verb === "zones") setZones(message.files);
  else if (message.verb === "start") await start(message.module, message.code);
  else return pass(message.module, message);
  return { bytes: new Uint8Array() };
}

async function start(module: string, code: WebAssembly.Module): Promise<void> {
  const go = new Go();
  go.env = environment;
  const instance = await WebAssembly.instantiate(code, go.importObject);
  reserve(instance.exports.mem as WebAssembly.Memory);
  void go.run(instance);
  bridges.set(module, forebayCommand);
  current = module;
}

/** Go grows its memory in small steps, each of them slow, but first uses all that it finds when it starts. */
function reserve(memory: WebAssembly.Memory): void {
  try {
    memory.grow(reservedPages);
  } catch {
    // Go then asks for memory as it needs it.
  }
}

async function pass(module: string, command: Command): Promise<Reply> {
  if (module !== current) forebayCommand = bridges.get(module);
  current = module;
  if (command.verb === "load") return load(command);
  const reply = call(command);
  if (!zonesWereMissed() || "failure" in reply) return reply;
  // Go cannot wait for the zones, so an answer for which it missed one is thrown away.
  if (command.verb === "run") call({ verb: "discard", id: command.id });
  return { failure: "zones" };
}

function call(command: object, content?: Uint8Array): Reply {
  const bytes = forebayCommand?.(encoder.encode(JSON.stringify(command)), content);
  return bytes ? { bytes } : { failure: "stopped" };
}

async function load({ content, ...place }: Command & { verb: "load" }): Promise<Reply> {
  const bytes = await bytesOf(content).catch(() => undefined);
  if (!bytes) return { failure: "unreadable" };
  const reply = call({ size: bytes.length, ...place }, bytes);
  return "bytes" in reply && "at" in place ? { bytes: content as Bytes } : reply;
}

async function bytesOf(content: string | Uint8Array | Blob): Promise<Uint8Array> {
  if (typeof content === "string") return encoder.encode(content);
  return content instanceof Blob ? new Uint8Array(await content.arrayBuffer()) : content;
}
