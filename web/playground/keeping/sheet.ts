import { signal } from "@preact/signals";
import type { Place } from "../address.ts";
import type { Scenario } from "../scenario.ts";
import { notify } from "../ui/toast.tsx";
import { causeOf, randomId, type Summary, writeDraft } from "./store.ts";

/** The sheets whose latest change is not in the store. */
const unsaved = new Set<Sheet>();

addEventListener("beforeunload", (event) => {
  if (unsaved.size > 0) event.preventDefault();
});

/** One piece of work, and the draft that keeps it. It has no draft until the user changes something. */
export class Sheet {
  readonly id = signal<string | undefined>(undefined);
  readonly changed = signal(false);
  readonly saving = signal(false);
  /** Why the latest save failed. */
  readonly failure = signal<string | undefined>(undefined);
  /** What the work came with and its tool has no place for, until the user dismisses it. */
  readonly leftOut = signal<string[]>([]);
  about: Pick<Scenario, "title" | "description"> = {};
  readonly #origin: Place;
  #revision?: string;
  #waiting?: Scenario;

  constructor(origin: Place = {}, kept?: Summary) {
    this.#origin = origin;
    this.id.value = kept?.id;
    this.#revision = kept?.revision;
  }

  /** Makes a sheet for work that no address could bring back, and so is kept from the start. */
  static kept(): Sheet {
    const sheet = new Sheet();
    sheet.changed.value = true;
    return sheet;
  }

  /** What a reload must open. */
  get place(): Place {
    return this.id.value ? { draft: this.id.value } : this.#origin;
  }

  /** Saves at once. Changes made during a save become one more. */
  save(scenario: Scenario): void {
    this.#waiting = scenario;
    if (!this.saving.peek()) void this.#drain();
  }

  /** Lets go of a draft that was deleted. The next change starts another. */
  forget(): void {
    this.#waiting = undefined;
    this.changed.value = false;
    this.id.value = undefined;
  }

  async #drain(): Promise<void> {
    this.saving.value = true;
    unsaved.add(this);
    for (let scenario = this.#waiting; scenario; scenario = this.#waiting) {
      this.#waiting = undefined;
      await this.#write(scenario);
    }
    if (!this.failure.peek()) unsaved.delete(this);
    this.saving.value = false;
  }

  async #write(scenario: Scenario): Promise<void> {
    const wanted = this.id.peek() ?? randomId();
    this.id.value = wanted;
    try {
      const { id, revision } = await writeDraft(scenario, wanted, this.#revision);
      if (id !== wanted) notify("Another tab changed this draft, so your changes here are a draft of their own.");
      this.id.value = id;
      this.#revision = revision;
      this.failure.value = undefined;
    } catch (error) {
      if (!this.failure.peek()) notify(`Your work is not saved: ${causeOf(error)}. Share can download it.`);
      this.failure.value = causeOf(error);
    }
  }
}
