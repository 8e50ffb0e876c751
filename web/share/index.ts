// A share link is the playground's address with the fragment "#tool=<tool>&share=<version>.<data>". The data is a
// scenario as JSON, gzipped, in base64url. Gzip's checksum and length reveal a link that was cut or altered.
import { fromBase64, toBase64 } from "./base64.ts";
import { type InlineScenario, parseExactly, toolOf } from "./scenario.ts";

export type { InlineFile, InlineScenario } from "./scenario.ts";

const version = 1;

/** Firefox opens no address longer than 1 MiB. The rest is room for the host and the path. */
const maxFragmentCharacters = 1_000_000;
/** The most JSON that a link may unpack to. */
export const maxScenarioBytes = 32 * 2 ** 20;

export class LinkError extends Error {}

/** Gives the fragment, with its "#", that opens a scenario in the playground. */
export async function encodeFragment(scenario: InlineScenario): Promise<string> {
  const [first] = scenario.runs;
  if (!first) throw new LinkError("the scenario has no runs");
  const json = new Blob([JSON.stringify(scenario, (_, value) => (typeof value === "bigint" ? `${value}` : value))]);
  if (json.size > maxScenarioBytes) throw new LinkError("this is too much data for a link");
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
  const data = toBase64(new Uint8Array(packed)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const fragment = `#${new URLSearchParams({ tool: toolOf(first), share: `${version}.${data}` })}`;
  if (fragment.length > maxFragmentCharacters) throw new LinkError("this is too much data for a link");
  return fragment;
}

/** Gives the JSON value in a fragment, whose shape the caller must check. */
export async function decodeFragment(fragment: string): Promise<unknown> {
  const damaged = new LinkError("the link was cut short or altered");
  const [, given, data] = /^(\d{1,4})\.(.*)$/s.exec(new URLSearchParams(fragment.slice(1)).get("share") ?? "") ?? [];
  if (Number(given) > version) {
    throw new LinkError(`the link is of version ${given}, and this Forebay reads version ${version}`);
  }
  if (Number(given) !== version || !data) throw damaged;
  try {
    const packed = new Blob([fromBase64(data.replaceAll("-", "+").replaceAll("_", "/"))]);
    return parseExactly(await readBounded(packed.stream().pipeThrough(new DecompressionStream("gzip"))));
  } catch (error) {
    throw error instanceof LinkError ? error : damaged;
  }
}

async function readBounded(stream: ReadableStream<Uint8Array<ArrayBuffer>>): Promise<string> {
  const reader = stream.getReader();
  const chunks = [];
  let length = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    length += chunk.value.length;
    if (length > maxScenarioBytes) {
      await reader.cancel();
      throw new LinkError(`the link unpacks to more than ${maxScenarioBytes / 2 ** 20} MiB`);
    }
    chunks.push(chunk.value);
  }
  return new Blob(chunks).text();
}
