/** A file as the HTTP endpoint takes it. Bare text is named after its role. */
export type InlineFile = string | { name: string; text: string } | { name: string; base64: string };

type OptionValue = string | number | bigint | boolean | string[];

/** A run of a scenario.json, with its files inline. Other keys, such as a chart, travel with it. */
export interface InlineRun {
  operation: string;
  files?: Record<string, InlineFile | InlineFile[]>;
  options?: Record<string, OptionValue>;
}

export interface InlineScenario {
  version: 1;
  title?: string;
  runs: InlineRun[];
}

/** Names the playground's tool for a run. */
export function toolOf({ operation, options }: Pick<InlineRun, "operation" | "options">): string {
  return operation === "infer" ? String(options?.to ?? "pinot") : operation.replace(/\/.*/s, "");
}

/** Reads JSON, and keeps as text each number that JavaScript would spell differently. The engine takes options as text. */
export function parseExactly(json: string): unknown {
  return JSON.parse(json, (_, value, context?: { source?: string }) =>
    typeof value === "number" && context?.source && context.source !== String(value) ? context.source : value,
  );
}
