// The drafts, in IndexedDB. A draft is three things, so that listing reads little and a keystroke rewrites no file.
import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import { toolOf } from "../../share/scenario.ts";
import type { Run, Scenario, Source } from "../scenario.ts";

const version = 1;
const excerptCharacters = 120;

export interface Summary {
  id: string;
  /** Changes with each save, so that a tab can tell that another has written since. */
  revision: string;
  tool: string;
  title: string;
  excerpt: string;
  savedAt: number;
}

type KeptSource = { name: string; text: string } | { name: string; file: string };
type Kept = Omit<Scenario, "runs"> & {
  version: number;
  runs: (Omit<Run, "files"> & { files: Record<string, KeptSource[]> })[];
};

interface Stores extends DBSchema {
  summaries: { key: string; value: Summary };
  scenarios: { key: string; value: Kept };
  files: { key: [draft: string, file: string]; value: Blob };
}

const storeNames = ["summaries", "scenarios", "files"] as const;
const fileIds = new WeakMap<File, string>();
let connection: Promise<IDBPDatabase<Stores>> | undefined;

export function randomId(): string {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
}

async function connect(): Promise<IDBPDatabase<Stores>> {
  const forget = () => {
    connection?.then((database) => database.close());
    connection = undefined;
  };
  try {
    connection ??= openDB<Stores>("forebay-drafts", version, {
      upgrade(database) {
        for (const name of storeNames) database.createObjectStore(name);
      },
      blocking: forget,
      terminated: forget,
    });
    return await connection;
  } catch (error) {
    connection = undefined;
    throw error;
  }
}

/** Says why the store failed, in the user's terms. */
export function causeOf(error: unknown): string {
  const causes: Record<string, string> = {
    QuotaExceededError: "this browser's storage is full",
    VersionError: "a newer version of Forebay keeps the drafts here",
    DataError: "a file could not be copied into this browser's storage",
  };
  return causes[(error as Error | null)?.name ?? ""] ?? "this browser refuses to store drafts";
}

/** Lists the drafts, the latest first. */
export async function listDrafts(): Promise<Summary[]> {
  return (await (await connect()).getAll("summaries")).sort((a, b) => b.savedAt - a.savedAt);
}

export async function readDraft(id: string): Promise<{ summary: Summary; scenario: Scenario }> {
  const transaction = (await connect()).transaction(storeNames);
  const summary = await transaction.objectStore("summaries").get(id);
  const kept = await transaction.objectStore("scenarios").get(id);
  if (!summary || !kept) throw new Error("that draft is not in this browser. To pass work on, use Share.");
  if (kept.version > version) {
    throw new Error(`the draft is of version ${kept.version}, and this Forebay reads version ${version}`);
  }
  const blobs = new Map<string, Blob | undefined>();
  for (const key of await transaction.objectStore("files").getAllKeys(filesOf(id))) {
    blobs.set(key[1], await transaction.objectStore("files").get(key));
  }
  const runs = mapSources(kept.runs, (source): Source => {
    if ("text" in source) return source;
    const file = new File([blobs.get(source.file) ?? ""], source.name);
    fileIds.set(file, source.file);
    return file;
  });
  return { summary, scenario: { ...kept, runs: runs as Scenario["runs"] } };
}

/** Saves over the revision that the caller last saw. If another tab has written since, this becomes a new draft. */
export async function writeDraft(
  scenario: Scenario,
  wanted: string,
  seen?: string,
  revision = randomId(),
): Promise<Summary> {
  const files = new Map<string, File>();
  const runs = mapSources(scenario.runs, (source): KeptSource => {
    if (!(source instanceof File)) return source;
    const file = fileIds.get(source) ?? randomId();
    fileIds.set(source, file);
    files.set(file, source);
    return { name: source.name, file };
  });
  return change(async (transaction) => {
    const present = await transaction.objectStore("summaries").get(wanted);
    const id = present && present.revision !== seen ? randomId() : wanted;
    const fileStore = transaction.objectStore("files");
    for (const key of await fileStore.getAllKeys(filesOf(id))) {
      if (!files.delete(key[1])) await fileStore.delete(key);
    }
    for (const [file, content] of files) await fileStore.put(content, [id, file]);
    const summary = { id, revision, savedAt: Date.now(), ...describe(scenario) };
    await transaction.objectStore("scenarios").put({ ...scenario, version, runs }, id);
    await transaction.objectStore("summaries").put(summary, id);
    return summary;
  });
}

/** Makes a draft of work that `origin` stands for, unless one that was made of it is still unchanged. */
export async function keepOnce(scenario: Scenario, origin: string): Promise<void> {
  const kept = (await listDrafts()).some(({ revision }) => revision === origin);
  if (!kept) await writeDraft(scenario, randomId(), undefined, origin);
}

export function deleteDraft(id: string): Promise<void> {
  return change(async (transaction) => {
    await transaction.objectStore("summaries").delete(id);
    await transaction.objectStore("scenarios").delete(id);
    await transaction.objectStore("files").delete(filesOf(id));
  });
}

/** Makes all of a job's changes or none, and resolves once they are stored. */
async function change<T>(job: (transaction: IDBPTransaction<Stores, typeof storeNames, "readwrite">) => Promise<T>) {
  const transaction = (await connect()).transaction(storeNames, "readwrite");
  const work = job(transaction).catch((error) => {
    if (!transaction.error) transaction.abort();
    throw error;
  });
  const [outcome] = await Promise.allSettled([work, transaction.done]);
  if (transaction.error) throw transaction.error;
  if (outcome.status === "rejected") throw outcome.reason;
  await transaction.done;
  return outcome.value;
}

function filesOf(id: string): IDBKeyRange {
  return IDBKeyRange.bound([id], [id, []]);
}

function mapSources<From, To, R>(runs: (R & { files: Record<string, From[]> })[], map: (source: From) => To) {
  return runs.map((run) => ({
    ...run,
    files: Object.fromEntries(Object.entries(run.files).map(([role, sources]) => [role, sources.map(map)])),
  }));
}

function describe({ title, runs }: Scenario): Pick<Summary, "tool" | "title" | "excerpt"> {
  const sources = runs.flatMap(({ files }) => Object.values(files).flat());
  const texts = sources.map((source) => (source instanceof File ? source.name : source.text));
  const typed = runs.find((run) => !run.title && (run.options.sql ?? run.options.query ?? "*") !== "*")?.options;
  const excerpt = String(typed?.sql ?? typed?.query ?? texts.find((text) => text !== "") ?? "");
  return {
    tool: toolOf(runs[0]),
    title: title ?? sources.find((source) => source instanceof File)?.name ?? "Untitled",
    excerpt: excerpt.slice(0, excerptCharacters),
  };
}
