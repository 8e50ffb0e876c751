import { type Scenario, sourcesOf } from "../scenario.ts";

/** Roles whose files a tool holds under another. */
const heldAs: Record<string, string> = { jsonfile: "events", imports: "proto" };
/** Options that only say what to show, or that a tool holds under another name. */
const unlisted = [
  ..."trace why follow until steps fields samples rows picture".split(" "),
  ..."to job pinotschemaname timecolumnname".split(" "),
];

/** Names the files and options of a scenario that a tool has no place for, given what it would save. */
export function leftOut(opened: Scenario, held: Scenario): string[] {
  const roles = new Set(opened.runs.flatMap(({ files }) => Object.keys(files)));
  const files = [...roles]
    .flatMap((role) => sourcesOf(opened, role).slice(sourcesOf(held, heldAs[role] ?? role).length))
    .filter((source) => (source instanceof File ? source.size > 0 : source.text.trim() !== ""));
  const optionsOf = ({ runs }: Scenario) => runs.flatMap(({ options }) => Object.keys(options));
  const known = new Set([...unlisted, ...optionsOf(held), ...Object.values(held.page ?? {}).flatMap(Object.keys)]);
  const options = new Set(optionsOf(opened).filter((name) => !known.has(name)));
  return [...files.map(({ name }) => name), ...[...options].map((name) => `--${name}`)];
}
