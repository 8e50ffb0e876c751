import { batch, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { Example } from "./example.ts";
import { Inspection } from "./inspect/inspection.ts";
import { leftOut } from "./keeping/left-out.ts";
import { Sheet } from "./keeping/sheet.ts";
import { Latest } from "./latest.ts";
import type { Scenario } from "./scenario.ts";
import { notify } from "./ui/toast.tsx";

/** How a tool's drafts begin. */
export interface Drafting<Draft> {
  /** Starts from an example, or from nothing. */
  draftOf(example?: Example): Draft;
  /** Takes what toScenario gave, or plain runs of any of the tool's operations. */
  fromScenario(scenario: Scenario): Promise<Draft>;
  /** Reports whether leaving the draft would lose something of the user's. */
  holdsWork(draft: Draft): boolean;
}

/** Holds all that the user has put into a tool, and runs it after each change. Nothing runs until it is opened. */
export abstract class Desk<Draft> {
  readonly draft: Signal<Draft>;
  /** Where the draft is kept. Whatever is opened gets a sheet of its own, and so replaces no draft. */
  readonly sheet: Signal<Sheet>;
  readonly runs = new Latest((signal) => this.run(this.draft.value, signal));
  readonly inspection = new Inspection();
  /** The example that still applies to the draft. */
  abstract readonly example: ReadonlySignal<Example | undefined>;
  readonly #drafting: Drafting<Draft>;

  constructor(drafting: Drafting<Draft>) {
    this.#drafting = drafting;
    this.draft = signal(drafting.draftOf());
    this.sheet = signal(new Sheet({ blank: true }));
  }

  /** Puts each file in the editor that its content calls for. */
  abstract openFiles(files: File[]): Promise<void>;

  protected abstract run(draft: Draft, signal: AbortSignal): Promise<void>;

  /** Gives runs that repeat what is on screen, with what the page derived from the draft, such as inferred configs. */
  protected abstract toScenario(draft: Draft): Scenario;

  scenario(): Scenario {
    const { title = this.example.value?.title, description } = this.sheet.value.about;
    return { title, description, ...this.toScenario(this.draft.value) };
  }

  /** Without an example, it starts blank. */
  open(example?: Example, sheet = new Sheet(example ? { example: example.name } : { blank: true })): void {
    this.#turnTo(sheet, this.#drafting.draftOf(example), example?.title ?? "a blank page");
  }

  async openScenario(scenario: Scenario, sheet: Sheet, what: string): Promise<void> {
    // An example's title lasts only while the example applies.
    const { title, description, page } = scenario;
    sheet.about = { title: page?.state?.example ? undefined : title, description };
    this.#turnTo(sheet, await this.#drafting.fromScenario(scenario), what);
    sheet.leftOut.value = leftOut(scenario, this.scenario());
  }

  protected change(change: Partial<Draft>): void {
    this.#put({ ...this.draft.value, ...change });
  }

  /** Swaps the whole draft. With a message, it offers the way back. */
  protected replace(draft: Draft, message: string | false): void {
    if (message) this.offerUndo(message, this.draft.value);
    this.#put(draft);
  }

  protected offerUndo(message: string, previous: Draft): void {
    const sheet = this.sheet.value;
    const act = () =>
      batch(() => {
        this.sheet.value = sheet;
        this.replace(previous, false);
      });
    notify(message, { label: "Undo", act });
  }

  /** Hears that another draft has taken the desk, to reset what belonged to the last. */
  protected opened(): void {}

  #turnTo(sheet: Sheet, draft: Draft, what: string): void {
    if (this.#drafting.holdsWork(this.draft.value)) this.offerUndo(`Opened ${what}.`, this.draft.value);
    batch(() => {
      this.sheet.value = sheet;
      this.draft.value = draft;
      this.inspection.reset();
      this.opened();
    });
    this.runs.request();
  }

  #put(draft: Draft): void {
    const { changed, id } = this.sheet.value;
    batch(() => {
      if (id.value || this.#drafting.holdsWork(draft)) changed.value = true;
      this.draft.value = draft;
    });
    this.runs.request();
  }
}
