// Which tool is on screen, and every way that work reaches one: an address, a draft, a link, a zip, another tool.
import { batch, effect, signal, untracked } from "@preact/signals";
import { Forebay } from "../client/index.ts";
import { toolOf } from "../share/scenario.ts";
import { type Address, linkTo } from "./address.ts";
import { isZip, toolFor } from "./content.ts";
import { plural } from "./format.ts";
import { Sheet } from "./keeping/sheet.ts";
import { keepOnce, listDrafts, randomId, readDraft } from "./keeping/store.ts";
import { fingerprint, type Scenario, sourcesOf } from "./scenario.ts";
import { isToolName, type Loaders, type Tool, type ToolName, tools } from "./tools.ts";
import { notify, notifyFailure } from "./ui/toast.tsx";

export interface OpenTool extends Tool {
  name: ToolName;
}

export const front = signal<OpenTool | undefined>(undefined);
/** Why the address could not be opened. It stays until dismissed, lest the user take what is on screen for it. */
export const refusal = signal<string | undefined>(undefined);

let loaders: Loaders;
const engines = new Map<ToolName, Forebay>();
/** The tools that have been shown, and so hold something. */
const shown = new Map<ToolName, OpenTool>();
const loaded = new Map<ToolName, Promise<OpenTool>>();
/** Counts the user's moves, so that a slow one does not take the screen from a later one. */
let moves = 0;

/** Takes the tools, which import this file, and a worker that was started before the page. */
export function adopt(all: Loaders, name: ToolName, forebay: Forebay): void {
  loaders = all;
  engines.set(name, forebay);
}

function load(name: ToolName): Promise<OpenTool> {
  const forebay = engines.get(name) ?? new Forebay(name);
  engines.set(name, forebay);
  const start = async () => {
    const tool = { name, ...(await loaders[name]()).openTool(forebay) };
    effect(() => {
      const sheet = tool.desk.sheet.value;
      const scenario = sheet.changed.value && tool.desk.scenario();
      if (scenario) untracked(() => sheet.save(scenario));
    });
    return tool;
  };
  const tool = loaded.get(name) ?? start();
  loaded.set(name, tool);
  tool.catch(() => loaded.delete(name));
  return tool;
}

/** Brings a tool to the front, once `fill` has put something in it. */
async function show(name: ToolName, fill: (tool: OpenTool) => unknown, refused?: string): Promise<void> {
  const move = ++moves;
  const tool = await load(name);
  await fill(tool);
  shown.set(name, tool);
  if (move !== moves) return;
  batch(() => {
    // A copy, so that the address follows even where the tool stays the same.
    front.value = { ...tool };
    refusal.value = refused;
  });
}

export async function visit(address: Address): Promise<void> {
  const { tool: name, share, draft } = address;
  let refused: string | undefined;
  try {
    if (share !== undefined) {
      const { scenariosInLink } = await import("./keeping/link.ts");
      return await openScenarios(await scenariosInLink(linkTo(address)), new Sheet({ share }), "the link");
    }
    if (draft) return await openDraft(draft);
  } catch (error) {
    const cause = error instanceof Error ? error.message : error;
    refused = `The ${draft ? "draft" : "link"} could not be opened: ${cause}`.replace(/\.?$/, ".");
  }
  await show(name, (tool) => resume(tool, address), refused);
}

async function resume({ name, desk, gallery }: OpenTool, { example, blank }: Address): Promise<void> {
  const asked = gallery.find((candidate) => candidate.name === example);
  if (asked || blank) {
    const { place } = desk.sheet.value;
    if (!shown.has(name) || place.example !== asked?.name || !!place.blank !== blank) desk.open(asked);
    return;
  }
  // Coming back to a tool finds its work as it was left.
  if (shown.has(name)) return;
  try {
    const latest = (await listDrafts()).find(({ tool }) => tool === name);
    if (latest) return await fillFromDraft(desk, await readDraft(latest.id));
  } catch {
    // The list of drafts says what is wrong with the store, and so does the first save.
  }
  desk.open(gallery[0], new Sheet());
}

export async function openDraft(id: string): Promise<void> {
  const open = [...shown.values()].find(({ desk }) => desk.sheet.value.id.value === id);
  if (open) return show(open.name, () => {});
  const draft = await readDraft(id);
  const { tool } = draft.summary;
  if (!isToolName(tool)) throw new Error(`this Forebay has no tool "${tool}"`);
  await show(tool, ({ desk }) => fillFromDraft(desk, draft));
}

function fillFromDraft(desk: Tool["desk"], { summary, scenario }: Awaited<ReturnType<typeof readDraft>>) {
  return desk.openScenario(scenario, new Sheet({}, summary), summary.title);
}

/** Makes every tool let go of a draft that is about to be deleted. */
export function releaseDraft(id: string): void {
  for (const { desk } of shown.values()) if (desk.sheet.value.id.value === id) desk.sheet.value.forget();
}

/** Opens the first scenario, and keeps the others as drafts. */
async function openScenarios([first, ...others]: Scenario[], sheet: Sheet, what: string): Promise<void> {
  if (!first) return;
  // A link stays in the address, and so is opened again by each reload.
  const { share } = sheet.place;
  const origin = share ? `${share.length}-${fingerprint(share)}` : randomId();
  await show(toolOf(first.runs[0]) as ToolName, ({ desk }) => desk.openScenario(first, sheet, what));
  for (const [index, other] of others.entries()) await keepOnce(other, `${origin}/${index}`);
  if (others.length > 0) notify(`Opened ${what}. Its runs on other files are ${plural(others.length, "more draft")}.`);
}

/** Starts a new draft in another tool, with the events on screen. */
export async function sendEvents(to: ToolName): Promise<void> {
  const from = front.value?.desk.scenario();
  if (!from) return;
  const events = sourcesOf(from, "events");
  const run = { operation: tools[to].takesEvents ?? "", files: { events }, options: {} };
  await show(to, ({ desk }) => desk.openScenario({ title: from.title, runs: [run] }, Sheet.kept(), "the events"));
}

/** Gives dropped or chosen files to `here`, unless they are a zipped scenario or belong to another tool. */
export function takeFiles(files: File[], here: (files: File[]) => unknown): void {
  const take = async () => {
    const [first] = files;
    if (!first || !front.value) return;
    if (files.length === 1 && (await isZip(first))) {
      const { scenariosInZip } = await import("./keeping/zip-import.ts");
      return openScenarios(await scenariosInZip(first), Sheet.kept(), first.name);
    }
    const name = await toolFor(files, front.value.name);
    if (name === front.value.name) return here(files);
    await show(name, ({ desk }) => {
      desk.open();
      return desk.openFiles(files);
    });
    notify(`Opened ${first.name} in ${tools[name].label}, as a new draft.`);
  };
  take().catch(notifyFailure);
}
