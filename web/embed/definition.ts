// What an embed runs. cmd/internal/embeds reads the same attributes from Markdown, and must agree.
import { fileRoles } from "forebay:embed";
import { chosen, type Output } from "./output.ts";
import { readRecorded } from "./recorded.ts";

/** A text that the reader can edit: a file, or without a name an option. */
export interface Input {
  key: string;
  name?: string;
  text: string;
}

export interface Definition {
  operation: string;
  inputs: Input[];
  options: Record<string, string>;
  /** The tables and files to show. */
  show: string[];
  recorded?: Output;
}

/** The attributes of an element, and the texts of its code blocks. */
export interface Markup {
  attributes: Record<string, string | undefined>;
  blocks: string[];
}

export const attributeNames = ["operation", "example", "run", "blocks", "options", "show"];

/** The embed is written wrongly, or its example cannot be had. */
export class EmbedError extends Error {}

function words(text = ""): string[] {
  return text.split(/\s+/).filter(Boolean);
}

/** Splits "key=value" at its first sign. */
function pair(word: string): [string, string | undefined] {
  const [key = "", ...rest] = word.split("=");
  return [key, rest.length > 0 ? rest.join("=") : undefined];
}

/** Puts an element's blocks and options over the run that it names, if any. */
export function define({ attributes, blocks }: Markup, base?: Definition): Definition {
  const operation = (attributes.operation || base?.operation)?.toLowerCase() ?? "";
  const roles = Object.hasOwn(fileRoles, operation) && fileRoles[operation];
  if (!roles) throw new EmbedError(`there is no operation "${operation}"`);
  const inputs = structuredClone(base?.inputs ?? []);
  const options = { ...base?.options };
  for (const [key, value = "true"] of words(attributes.options).map(pair)) {
    options[key] = value;
    const input = inputs.find((input) => input.key === key && !input.name);
    if (input) input.text = value;
  }
  const names = words(attributes.blocks);
  const copiesExample = base && blocks.length === 0;
  if (!copiesExample && blocks.length !== names.length && blocks.length !== names.length + 1) {
    throw new EmbedError(`it has ${blocks.length} code blocks, and names ${names.length}`);
  }
  for (const [at, [given, name]] of names.map(pair).entries()) {
    const role = roles.find((role) => role.toLowerCase() === given.toLowerCase());
    const key = role ?? given;
    let input = inputs.find((input) => input.key === key && (!name || input.name === name));
    if (!input) {
      input = { key, name: role && (name || role), text: options[key] ?? "" };
      inputs.push(input);
    }
    input.text = blocks[at] ?? input.text;
  }
  const show = words(attributes.show);
  const isExample = copiesExample && !attributes.options && operation === base.operation;
  const expected = isExample && base.recorded && { ...base.recorded, parts: chosen(base.recorded.parts, show) };
  const written = blocks[names.length];
  return { operation, inputs, options, show, recorded: written ? readRecorded(written) : expected || undefined };
}

/** Gives the request, in the shape that both the client and a share link take. */
export function requestOf({ inputs, options }: Pick<Definition, "inputs" | "options">) {
  const files: Record<string, { name: string; text: string }[]> = {};
  const request = { files, options: { ...options } };
  for (const { key, name, text } of inputs) {
    if (name) files[key] = [...(files[key] ?? []), { name, text }];
    else request.options[key] = text;
  }
  return request;
}
