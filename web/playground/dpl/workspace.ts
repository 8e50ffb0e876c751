import { computed } from "@preact/signals";
import { checkInputSize, type Forebay, type Options } from "../../client/index.ts";
import { Desk } from "../desk.ts";
import { nameOf, openEvents } from "../files.ts";
import { isTyped, type Query } from "../query/query.ts";
import type { Scenario } from "../scenario.ts";
import { notifyFailure } from "../ui/toast.tsx";
import { type Draft, draftOf, holdsWork, type View, withOtherEvents } from "./draft.ts";
import { Runner } from "./runner.ts";
import { fromScenario, toScenario } from "./saving.ts";

const isGeoIP = ({ name }: File) => /\.mmdb(\.gz)?$/i.test(name);

/** The DPL tool's state, and all that the user can do to it. */
export class Workspace extends Desk<Draft> {
  readonly runner: Runner;
  readonly example = computed(() => this.draft.value.example);

  constructor(forebay: Forebay) {
    super({ draftOf, fromScenario, holdsWork });
    this.runner = new Runner(forebay);
  }

  editEvents(text: string, replaced: boolean): void {
    const draft = this.draft.value;
    if (replaced) this.replace(withOtherEvents(draft, { text, whole: true }), false);
    // The name gives the events their index, which a query may ask for.
    else this.change({ events: { text, whole: true, name: nameOf(draft.events) } });
  }

  override async openFiles(all: File[]): Promise<void> {
    const files = all.filter((file) => !isGeoIP(file));
    if (files.length < all.length) this.addLookups(all.filter(isGeoIP));
    if (!files[0]) return;
    try {
      const events = await openEvents(files);
      const draft = this.draft.value;
      this.replace(withOtherEvents(draft, events), holdsWork(draft) && `Opened ${files[0].name}.`);
    } catch (error) {
      notifyFailure(error);
    }
  }

  /** A file takes the place of one with the same name, and a MaxMind database that of the last. */
  addLookups(files: File[]): void {
    const { lookups, geoip } = this.draft.value;
    const kept = lookups.filter((lookup) => !files.some(({ name }) => name === lookup.name));
    try {
      for (const { size } of files) checkInputSize(size);
      this.change({
        lookups: [...kept, ...files.filter((file) => !isGeoIP(file))],
        geoip: [...geoip, ...files.filter(isGeoIP)].slice(-1),
      });
    } catch (error) {
      notifyFailure(error);
    }
  }

  removeLookup(file: File): void {
    const { lookups, geoip } = this.draft.value;
    const stays = (other: File) => other !== file;
    this.change({ lookups: lookups.filter(stays), geoip: geoip.filter(stays) });
  }

  /** New text goes back to the last step, since the chosen one may no longer exist. */
  setQuery(query: Query): void {
    const { query: previous, step } = this.draft.value;
    this.change({ query, step: query.text === previous.text ? step : undefined });
  }

  chooseSample(query: Query): void {
    const draft = this.draft.value;
    this.replace({ ...draft, query, step: undefined }, isTyped(draft.query) && `Opened ${query.title}.`);
  }

  show(view: View): void {
    this.change({ view });
  }

  showStep(step?: number): void {
    this.change({ step });
  }

  setOptions(options: Options): void {
    this.change({ options: { ...this.draft.value.options, ...options } });
  }

  protected override toScenario(draft: Draft): Scenario {
    return toScenario(draft);
  }

  protected override run(draft: Draft, signal: AbortSignal): Promise<void> {
    return this.runner.run(draft, signal);
  }
}
