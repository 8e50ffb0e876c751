import gallery from "forebay:dpl-gallery";
import { isEmpty } from "../files.ts";
import { queriesIn, runsOfQueries } from "../query/saving.ts";
import {
  beyond,
  eventsIn,
  fileOf,
  given,
  type Run,
  type Scenario,
  sourcesOf,
  sourcesOfEvents,
  without,
} from "../scenario.ts";
import { type Draft, exampleLookups, optionsOf } from "./draft.ts";
import { everyEvent } from "./runner.ts";

export function toScenario(draft: Draft): Scenario {
  const { events, lookups, geoip, example, view, step } = draft;
  const files = {
    ...(!isEmpty(events) && { events: sourcesOfEvents(events) }),
    ...(lookups.length > 0 && { lookup: lookups }),
    ...(geoip.length > 0 && { geoip }),
  };
  const base: Run = { operation: "dpl/run", files, options: optionsOf(draft) };
  const { runs, shown } = runsOfQueries(base, "query", draft.query, draft.samples);
  const [first = { ...base, options: { ...base.options, query: everyEvent } }, ...others] = runs;
  const state = given({ example: example?.name, query: shown, view, step });
  return { runs: [first, ...others], page: { state, spark: draft.spark ?? {} } };
}

export async function fromScenario(scenario: Scenario): Promise<Draft> {
  const { operation, options } = scenario.runs[0];
  const { state, spark } = scenario.page ?? {};
  const example = gallery.find(({ name }) => name === state?.example);
  const lookups = sourcesOf(scenario, "lookup").map(fileOf);
  for (const lookup of lookups) {
    const original = lookup.name === example?.fileNames.lookup && (await lookup.text()) === example.files.lookup;
    if (original) exampleLookups.add(lookup);
  }
  const clock = given({ now: options.now, zone: options.zone });
  // A run's other options belong to its operation, which the page chooses by the tab.
  const asked = scenario.runs.map((run) => {
    const { query, now, zone } = run.options;
    return { ...run, options: given({ query, now, zone }) };
  });
  const { query, samples } = queriesIn({ ...scenario, runs: asked as Scenario["runs"] }, "query", clock);
  const translates = operation === "dpl/spark";
  const view = state?.view ?? (translates && (options.job ? "job" : "sql"));
  return {
    example,
    events: await eventsIn(scenario),
    lookups,
    geoip: sourcesOf(scenario, "geoip").slice(0, 1).map(fileOf),
    query,
    samples: example || samples.length === 0 ? undefined : samples,
    step: Number(state?.step ?? options.step) || undefined,
    view: view === "sql" || view === "job" ? view : "rows",
    options: beyond(clock, example?.options),
    spark: translates ? without(options, "query", "job", "now", "zone") : spark,
  };
}
