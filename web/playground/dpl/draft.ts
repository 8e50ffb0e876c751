import type { Options } from "../../client/index.ts";
import type { Example } from "../example.ts";
import { type Events, isEmpty } from "../files.ts";
import { isTyped, noQuery, type Query } from "../query/query.ts";

/** What the result panel shows: the rows, or a translation for Spark. */
export type View = "rows" | "sql" | "job";

/** All that the user has put in. */
export interface Draft {
  /** The example that the events come from, until they are replaced. */
  example?: Example;
  events: Events;
  lookups: File[];
  /** The MaxMind database, if there is one. */
  geoip: File[];
  query: Query;
  /** The step whose rows are on screen, counted from 1. Without one, the last. */
  step?: number;
  view: View;
  /** The options of the run that the user has set. */
  options: Options;
  /** The queries that came with a scenario, in place of an example's. */
  samples?: Query[];
  /** Options of the translation that a link or a scenario brought, and that have no control. */
  spark?: Options;
}

export const exampleLookups = new WeakSet<File>();

/** Starts from an example, or from nothing. */
export function draftOf(example?: Example): Draft {
  const { files = {}, fileNames = {} } = example ?? {};
  const lookups = files.lookup === undefined ? [] : [new File([files.lookup], fileNames.lookup ?? "lookup")];
  for (const lookup of lookups) exampleLookups.add(lookup);
  const events = { text: files.events ?? "", whole: true, name: fileNames.events };
  return { example, events, lookups, geoip: [], query: example?.queries[0] ?? noQuery, view: "rows", options: {} };
}

/** Gives the draft other events. What came with the example goes with it, its clock included. */
export function withOtherEvents(draft: Draft, events: Events): Draft {
  const lookups = draft.lookups.filter((lookup) => !exampleLookups.has(lookup));
  return {
    events,
    lookups,
    geoip: draft.geoip,
    view: draft.view,
    query: isTyped(draft.query) || draft.samples ? draft.query : noQuery,
    samples: draft.samples,
    spark: draft.spark,
    options: draft.options,
  };
}

/** Reports whether leaving the draft would lose something of the user's. */
export function holdsWork({ events, example, query, lookups, geoip, options }: Draft): boolean {
  const ownEvents = !isEmpty(events) && events.text !== example?.files.events;
  const chosen = Object.keys(options).length > 0 || geoip.length > 0;
  return ownEvents || chosen || isTyped(query) || lookups.some((lookup) => !exampleLookups.has(lookup));
}

export function optionsOf({ example, options }: Draft): Options {
  return { ...example?.options, ...options };
}
