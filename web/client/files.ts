import { maxInputBytes } from "forebay:assets";
import type { Engine } from "./engine.ts";
import { errors } from "./errors.ts";
import type { FileReference } from "./protocol.ts";
import { Resident } from "./resident.ts";
import type { Content, Input, RequestFile } from "./types.ts";

/** A longer text crosses to the module as bytes, and not inside the JSON of a command. */
const inlineCharacters = 64 << 10;

/** Content that a module reads once, when a run first needs it there. */
export class LoadedInput implements Input {
  readonly name: string | undefined;
  readonly resident: Resident;

  constructor(engine: Engine, given: Content, name?: string) {
    let content = given instanceof ArrayBuffer ? new Uint8Array(given) : given;
    if (ArrayBuffer.isView(content)) content = new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
    else if (typeof content !== "string" && !(content instanceof Blob)) {
      throw new TypeError("a file must be a string, bytes or a Blob");
    }
    checkInputSize(content instanceof Blob ? content.size : content.length);
    this.name = name ?? (content as Partial<File>).name;
    this.resident = new Resident(engine, (id) => ({ verb: "load", id, content }));
  }

  release = (): void => this.resident.release();
}

/** The files of one request, as a run command refers to them. */
export class RequestFiles {
  readonly references: Record<string, FileReference[]> = {};
  readonly needs: Resident[] = [];
  readonly #engine: Engine;
  readonly #own: LoadedInput[] = [];

  constructor(engine: Engine, files: Record<string, RequestFile | readonly RequestFile[] | undefined>) {
    this.#engine = engine;
    for (const [role, given] of Object.entries(files)) {
      this.references[role] = [given ?? []].flat().map((file) => this.#refer(file, role));
    }
  }

  /** Frees what was loaded for this request alone, once its result is released too. */
  release(): void {
    for (const input of this.#own) input.release();
  }

  #refer(file: RequestFile, role: string): FileReference {
    if (file instanceof LoadedInput) {
      this.needs.push(file.resident);
      return { name: file.name ?? role, input: file.resident.id };
    }
    const { name, content } = unwrap(file);
    if (typeof content === "string" && content.length <= inlineCharacters) return { name: name ?? role, text: content };
    const input = new LoadedInput(this.#engine, content, name);
    this.#own.push(input);
    return this.#refer(input, role);
  }
}

function unwrap(file: RequestFile): { name?: string; content: Content } {
  if (typeof file === "string" || file instanceof Blob) return { content: file };
  if ("text" in file) return { name: file.name, content: file.text };
  if ("bytes" in file) return { name: file.name, content: file.bytes };
  if ("base64" in file) return { name: file.name, content: Uint8Array.from(atob(file.base64), (c) => c.charCodeAt(0)) };
  return { content: file as Content };
}

/** Refuses input past the page's limit. The engine checks again after decompression. */
export function checkInputSize(bytes: number): void {
  if (bytes > maxInputBytes) throw errors.tooLarge();
}
