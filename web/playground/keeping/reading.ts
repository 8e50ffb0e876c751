// Turns a scenario.json that anyone may have written, from a link or a zip, into scenarios that the tools can trust.
import type { Options } from "../../client/index.ts";
import { toolOf } from "../../share/scenario.ts";
import { type ChartChoice, chartTypes, reducers } from "../chart/choice.ts";
import type { Run, Scenario, Source } from "../scenario.ts";
import { isToolName } from "../tools.ts";

const mostRuns = 1000;

/** Gives the file for an entry of a run's "files": the same object each time for the same file. */
export type Resolver = (entry: unknown, role: string) => Source;

/** A tool holds one set of files, so runs on other files become scenarios of their own. */
export function readScenarios(json: unknown, resolve: Resolver): Scenario[] {
  const { version, title, description, runs, page } = objectOf(json, "the scenario");
  if (version !== 1) throw new Error(`the scenario is of version ${version}, and this Forebay reads version 1`);
  if (!Array.isArray(runs) || runs.length === 0) throw new Error("the scenario has no runs");
  if (runs.length > mostRuns) throw new Error(`the scenario has more than ${mostRuns} runs`);
  const groups: Scenario["runs"][] = [];
  for (const entry of runs) {
    const run = readRun(entry, resolve, groups[0]?.[0]);
    const group = groups.find((members) => members.every((member) => belongTogether(member, run)));
    if (group) group.push(run);
    else groups.push([run]);
  }
  const state = page === undefined ? undefined : mapValues(objectOf(page, '"page"'), readOptions);
  return groups.map((members, index) => ({
    title: textOf(title),
    description: textOf(description),
    runs: members,
    page: index === 0 ? state : undefined,
  }));
}

function readRun(entry: unknown, resolve: Resolver, first?: Run): Run {
  const { operation, files = {}, sameFiles, options = {}, title, chart } = objectOf(entry, "a run");
  if (typeof operation !== "string") throw new Error("a run of the scenario has no operation");
  const listed = (list: unknown, role: string) => [list].flat().map((file) => resolve(file, role));
  const run = {
    operation,
    files: sameFiles && first ? first.files : inLowerCase(mapValues(objectOf(files, '"files"'), listed)),
    options: inLowerCase(readOptions(options)),
    title: textOf(title),
    chart: chart === undefined ? undefined : readChart(chart),
  };
  if (!isToolName(toolOf(run))) throw new Error(`the playground has no tool for "${operation.slice(0, 60)}"`);
  return run;
}

/** The engine takes the names of files and options in any case. */
function inLowerCase<Value>(record: Record<string, Value>): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name.toLowerCase(), value]));
}

function belongTogether(a: Run, b: Run): boolean {
  const asks = ({ options }: Run) => "sql" in options || "query" in options;
  const agree = Object.entries(a.files).every(([role, sources]) => {
    const others = b.files[role] ?? sources;
    return others.length === sources.length && others.every((source, index) => source === sources[index]);
  });
  return toolOf(a) === toolOf(b) && agree && (a.operation !== b.operation || asks(a) || asks(b));
}

function readOptions(options: unknown): Options {
  return mapValues(objectOf(options, '"options"'), (value, name) => {
    if (typeof value === "string" || typeof value === "number" || typeof value === "boolean") return value;
    if (Array.isArray(value) && value.every((item) => typeof item === "string")) return value.join(",");
    throw new Error(`the option "${name.slice(0, 60)}" is not text, a number, true or false`);
  });
}

function readChart(chart: unknown): ChartChoice | undefined {
  const { type, x, y, series, reduce } = mapValues(objectOf(chart, '"chart"'), textOf);
  if (!Object.hasOwn(chartTypes, type ?? "")) return undefined;
  return { type, x, y, series, reduce: Object.hasOwn(reducers, reduce ?? "") ? reduce : undefined } as ChartChoice;
}

export function objectOf(value: unknown, what: string): Record<string, unknown> {
  if (typeof value !== "object" || value === null || Array.isArray(value)) throw new Error(`${what} is not an object`);
  return value as Record<string, unknown>;
}

function textOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function mapValues<From, To>(record: Record<string, From>, map: (value: From, key: string) => To) {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value, key)]));
}
