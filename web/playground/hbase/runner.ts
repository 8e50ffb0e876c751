import { signal } from "@preact/signals";
import type { Forebay } from "../../client/index.ts";
import { Answers } from "../query/answers.ts";
import { recordsOf, tableOf } from "../results.ts";
import { markFirstResult } from "../startup.ts";
import { type Draft, operation, optionsOf } from "./draft.ts";

/** A statement of a script, and what the shell printed for it. */
interface Step {
  step: number;
  script: string;
  line: number;
  endLine: number;
  input: string;
  output?: string;
  failed: string;
}

/** A put or a delete marker, with where it was written and where its state was decided. */
export interface Version {
  table: string;
  row: string;
  column: string;
  timestamp: number;
  time: string;
  kind: string;
  value: string;
  place: string;
  state: string;
  reason: string;
  script: string;
  line: number;
  step: number;
  decidedScript?: string;
  decidedLine?: number;
  decidedStep?: number;
}

export interface Family {
  table: string;
  family: string;
  settings: string;
  memstore: number;
  files: string;
}

/** The start of a run's tables, which is what the page draws. */
export interface Outcome {
  draft: Draft;
  steps: Step[];
  stepCount: number;
  versions: Version[];
  families: Family[];
}

const mostSteps = 2000;
const mostVersions = 500;
export const longestText = 20_000;

/** Turns a draft into a transcript and a picture of the tables. */
export class Runner {
  readonly answers = new Answers();
  readonly outcome = signal<Outcome | undefined>(undefined);
  readonly #forebay: Forebay;
  #now = 0;

  constructor(forebay: Forebay) {
    this.#forebay = forebay;
  }

  async run(draft: Draft, keepsClock: boolean, signal: AbortSignal): Promise<void> {
    // Stepping through the commands runs them again, which must not move their timestamps.
    if (!keepsClock && draft.scripts !== this.outcome.value?.draft.scripts) this.#now = Date.now();
    const chosen = optionsOf(draft);
    const options = { ...chosen, now: chosen.now || String(this.#now), picture: true, after: draft.step ?? 0 };
    try {
      await this.answers.take("", () =>
        this.#forebay.hold(operation, { files: { script: draft.scripts }, options, signal }),
      );
      const table = (name: string) => tableOf(this.answers.result.value, name);
      const [steps, versions, families] = await Promise.all([
        recordsOf<Step>(table("transcript"), mostSteps, longestText),
        recordsOf<Version>(table("cells"), mostVersions, longestText),
        recordsOf<Family>(table("families"), mostVersions),
      ]);
      this.outcome.value = { draft, steps, stepCount: table("transcript")?.rowCount ?? 0, versions, families };
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      markFirstResult();
    }
  }
}
