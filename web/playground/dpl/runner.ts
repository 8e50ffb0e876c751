import { signal } from "@preact/signals";
import { type Column, type Forebay, ForebayError, type Options, type Range, type Result } from "../../client/index.ts";
import { type Events, isEmpty } from "../files.ts";
import { LoadedFiles } from "../loaded-files.ts";
import { Answers } from "../query/answers.ts";
import { recordsOf, tableOf } from "../results.ts";
import { markFirstResult } from "../startup.ts";
import { type Draft, optionsOf, type View } from "./draft.ts";

/** One command of the query, where it stands, and how many rows it leaves. */
export interface Step extends Range {
  command: string;
  text: string;
  mode: string;
  rows?: number;
}

/** The lines of the Spark SQL that belong to a step. */
export interface Stage {
  step: number;
  line: number;
  endLine: number;
}

export const everyEvent = "*";
const noEvent = `${everyEvent} | where false()`;

/** Turns a draft into rows and steps, and into what Spark would run. */
export class Runner {
  readonly outputs: Record<View, Answers> = { rows: new Answers(), sql: new Answers(), job: new Answers() };
  readonly stages = signal<Stage[]>([]);
  readonly steps = signal<Step[]>([]);
  /** The events of the latest run. */
  readonly events = signal<Events | undefined>(undefined);
  readonly eventCount = signal(0);
  /** The fields of the events, for completion. */
  fields: Column[] = [];
  readonly #forebay: Forebay;
  readonly #loadedEvents: LoadedFiles;
  readonly #loadedLookups: LoadedFiles;
  readonly #loadedGeoIP: LoadedFiles;
  readonly #producedFrom: Partial<Record<View, Draft>> = {};
  #fieldsFrom?: Events;

  constructor(forebay: Forebay) {
    this.#forebay = forebay;
    this.#loadedEvents = new LoadedFiles(forebay);
    this.#loadedLookups = new LoadedFiles(forebay);
    this.#loadedGeoIP = new LoadedFiles(forebay);
  }

  async run(draft: Draft, signal: AbortSignal): Promise<void> {
    try {
      await this.#produce("rows", draft, signal);
      markFirstResult();
      if (draft.view !== "rows") await this.#produce(draft.view, draft, signal);
      if (draft.events !== this.#fieldsFrom) await this.#readFields(draft, signal);
    } catch (error) {
      // The output has reported a failure, or the next one will.
      if (!signal.aborted && !(error instanceof ForebayError)) throw error;
    } finally {
      markFirstResult();
    }
  }

  async #produce(view: View, draft: Draft, signal: AbortSignal): Promise<void> {
    const last = this.#producedFrom[view];
    if (last && sameOutput(view, last, draft)) return;
    const output = this.outputs[view];
    const { text, options } = draft.query;
    const blank = text.trim() === "";
    const query = blank ? everyEvent : text;
    const own = (
      {
        rows: { steps: true, step: draft.step ?? 0 },
        sql: { ...draft.spark },
        job: { ...draft.spark, job: true },
      } as Record<View, Options>
    )[view];
    const operation = view === "rows" ? "dpl/run" : "dpl/spark";
    if (blank && isEmpty(draft.events)) output.clear();
    else await output.take(text, () => this.#hold(operation, draft, { ...options, ...own, query }, signal));
    this.#producedFrom[view] = draft;
    this.events.value = draft.events;
    const result = output.result.value;
    if (view === "rows") this.steps.value = blank ? [] : await recordsOf<Step>(tableOf(result, "steps"));
    if (view === "sql") this.stages.value = await recordsOf<Stage>(tableOf(result, "stages"));
  }

  async #readFields(draft: Draft, signal: AbortSignal): Promise<void> {
    const result = await this.#hold("dpl/run", draft, { query: noEvent, steps: true }, signal);
    const [search] = await recordsOf<Step>(tableOf(result, "steps")).finally(result.release);
    this.eventCount.value = search?.rows ?? 0;
    this.fields = result.tables[0]?.columns ?? [];
    this.#fieldsFrom = draft.events;
  }

  async #hold(operation: string, draft: Draft, options: Options, signal: AbortSignal): Promise<Result> {
    const events = isEmpty(draft.events) ? [] : await this.#loadedEvents.ofEvents(draft.events);
    const lookup = await this.#loadedLookups.ofFiles(draft.lookups);
    const geoip = await this.#loadedGeoIP.ofFiles(draft.geoip);
    const files = Object.fromEntries(Object.entries({ events, lookup, geoip }).filter(([, list]) => list.length > 0));
    return this.#forebay.hold(operation, { files, options: { ...optionsOf(draft), ...options }, signal });
  }
}

/** Reports whether two drafts give the same output in a view. The chart changes none, and the step only the rows. */
function sameOutput(view: View, a: Draft, b: Draft): boolean {
  const inputs = ["example", "events", "lookups", "geoip", "options", "spark"] as const;
  return (
    a.query.text === b.query.text &&
    a.query.options === b.query.options &&
    inputs.every((key) => a[key] === b[key]) &&
    (view !== "rows" || a.step === b.step)
  );
}
