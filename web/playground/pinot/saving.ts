import gallery from "forebay:pinot-gallery";
import type { Example } from "../example.ts";
import { isEmpty } from "../files.ts";
import { choicesOf, optionsOfChoices } from "../inference/choices.ts";
import { isTyped } from "../query/query.ts";
import { queriesIn, runsOfQueries } from "../query/saving.ts";
import {
  beyond,
  eventsIn,
  fingerprint,
  given,
  type Run,
  type Scenario,
  sourcesOf,
  sourcesOfEvents,
  textIn,
  without,
} from "../scenario.ts";
import { type Configs, configFiles, configsOf, type Draft, queryOf } from "./draft.ts";

const markOf = ({ schema, table }: Configs) => fingerprint(schema + table);

/** `configs` and `example` are those in use, which the latest run may have decided. */
export function toScenario(draft: Draft, configs: Configs, example?: Example): Scenario {
  const files = {
    schema: [{ name: configFiles.schema, text: configs.schema }],
    table: [{ name: configFiles.table, text: configs.table }],
  };
  const options = without({ ...example?.options, ...draft.options }, "trace");
  const stored: Run = { operation: "pinot/run", files: { events: sourcesOfEvents(draft.events), ...files }, options };
  const { runs, shown } = runsOfQueries(stored, "sql", queryOf(draft, example), draft.samples);
  const onlyConfigs = isEmpty(draft.events) && Object.keys(options).length === 0;
  const state = given({
    example: example?.name,
    replaced: example && draft.replaced,
    derived: draft.edited ? undefined : markOf(configs),
    query: shown,
  });
  return {
    runs: [onlyConfigs ? { operation: "pinot/check", files, options } : stored, ...runs],
    page: { state, infer: optionsOfChoices(draft.choices) },
  };
}

export async function fromScenario(scenario: Scenario): Promise<Draft> {
  const { runs, page } = scenario;
  const optionsOf = (operation: string) => runs.find((run) => run.operation === operation)?.options;
  const [schema, table] = [await textIn(scenario, "schema"), await textIn(scenario, "table")];
  const configs = { schema: schema ?? "", table: table ?? "" };
  const example = gallery.find(({ name }) => name === page?.state?.example);
  // An example that has changed since, or is gone, leaves its configs as the user's own.
  const lostExample = page?.state?.example !== undefined && markOf(configsOf(example)) !== markOf(configs);
  const derived = (schema ?? table) === undefined || (page?.state?.derived === markOf(configs) && !lostExample);
  const options = without(optionsOf("pinot/run") ?? {}, "sql", "multistage", "trace");
  const { query, samples } = queriesIn(scenario, "sql", options);
  const converting = runs.find(({ files }) => files.jsonfile)?.options;
  const converted = given({ name: converting?.pinotschemaname, time: converting?.timecolumnname });
  return {
    events: await eventsIn(scenario, converting && sourcesOf(scenario, "events").length === 0 ? "jsonfile" : "events"),
    replaced: page?.state?.replaced === true,
    example,
    edited: derived ? undefined : configs,
    choices: choicesOf(page?.infer ?? optionsOf("infer") ?? converted),
    options: beyond(options, example?.options),
    ...(query.title ? { sample: query } : { query }),
    samples: example || samples.length === 0 ? undefined : samples,
    asksFirst: isTyped(query) || "sql" in runs[0].options,
  };
}
