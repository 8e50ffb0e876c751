import type { Area, ColumnOutline, Diagnostic, ExportFormat } from "./types.ts";

/** A file of a run: its text, or the number of a loaded input. */
export type FileReference = { name: string; text: string } | { name: string; input: number };

type TableReference = { id: number; table: number };

/** What the client asks of a module. wasm/bridge reads the same fields. Inputs and results share one numbering. */
export type Command =
  | { verb: "load"; id: number; content: string | Uint8Array | Blob }
  /** A piece of an input of that size. It is handed over, and handed back as the answer. */
  | { verb: "load"; id: number; content: Bytes; at: number; size: number }
  | {
      verb: "run";
      id: number;
      operation: string;
      files: Record<string, FileReference[]>;
      options: Record<string, string>;
      clock: number;
    }
  | { verb: "response"; id: number }
  | { verb: "cells"; id: number; table: number; area: Area; clip: number }
  | { verb: "export"; id: number; table: number; format: ExportFormat }
  | { verb: "file"; id: number; name: string }
  | {
      verb: "compare";
      id: number;
      before: TableReference;
      after: TableReference;
      uncompared?: string[];
      onlyChanged: boolean;
    }
  | { verb: "excerpt"; id: number; files: Record<string, FileReference[]>; name: string; line: number }
  | { verb: "release"; id: number };

export type Bytes = Uint8Array<ArrayBuffer>;

/** The answer to "run": a response without its rows and its binary files. */
export interface Outline {
  tables: { name: string; columns: ColumnOutline[]; rowCount: number }[];
  files: Record<string, string>;
  binaryFiles?: { name: string; size: number }[];
  diagnostics: Diagnostic[];
}

/** What the client sends to the worker: a module to start, a command for a started one, or the zone database. */
export type Message =
  | { verb: "start"; module: string; code: WebAssembly.Module }
  | (Command & { module: string })
  | { verb: "zones"; files: Record<string, string> };

/** The worker answers each message, in order. After "zones" the client sends those, and then the command again. */
export type Reply = { bytes: Bytes } | { failure: "unreadable" | "zones" | "stopped" };
