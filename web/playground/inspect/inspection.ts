import { batch, signal } from "@preact/signals";
import { keep } from "../../client/derive.ts";
import type { Table } from "../../client/index.ts";
import type { Latest } from "../latest.ts";
import type { Position } from "../ui/grid-layout.ts";

/** A line of a file. Without a file, it is the first of the events. */
export interface Place {
  file?: string;
  line: number;
  column?: number;
}

/** What the user asks about: a cell as a view's grid has it, a row of the view's table, or an event. */
export type Subject = { view: string; cell: Position } | { view: string; row: number } | { event: Place };

/** The way from an explanation to a tool's editors. */
export interface Links {
  /** Moves to a place, and reports whether an editor has it. */
  go(place: Place): boolean;
  /** Tints the last of the places in each editor, and leaves the focus where it is. */
  light(places: Place[]): void;
  reaches(place: Place): boolean;
}

interface Pin {
  table: Table;
  release(): void;
}

/** How the user looks at a draft's results. It is not saved. */
export class Inspection {
  readonly subject = signal<Subject | undefined>(undefined);
  /** The number of events that the replay has reached, unless that is all. */
  readonly until = signal<number | undefined>(undefined);
  /** The pinned table of each view. */
  readonly pins = signal<Record<string, Pin | undefined>>({});
  readonly onlyChanged = signal(true);

  follow(line: number): void {
    this.subject.value = { event: { line } };
  }

  /** Without a table, it unpins. */
  pin(view: string, table?: Table): void {
    const pin = table && { table, release: keep(table) };
    this.pins.value[view]?.release();
    this.pins.value = { ...this.pins.value, [view]: pin };
  }

  reset(): void {
    batch(() => {
      for (const view of Object.keys(this.pins.value)) this.pin(view);
      this.subject.value = undefined;
      this.until.value = undefined;
    });
  }
}

/** The part of a tool's desk that explanations need. */
export interface Inspected {
  inspection: Inspection;
  runs: Latest;
}
