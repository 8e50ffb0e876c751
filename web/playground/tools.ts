import type { ComponentChildren } from "preact";
import type { Forebay } from "../client/index.ts";
import type { Desk } from "./desk.ts";
import type { Example } from "./example.ts";

/** An open tool. It keeps its work while another is on screen. */
export interface Tool {
  gallery: Example[];
  /** What to do first, for a page without an example. */
  invitation: string;
  /** Drafts, links, zips and dropped files all reach the tool through its desk. */
  desk: Desk<unknown>;
  view(): ComponentChildren;
}

interface Listing {
  label: string;
  tagline: string;
  /** What the tool's answers are checked against. */
  engine: string;
  /** The operation that the tool starts from when it is sent events. */
  takesEvents?: string;
  /** The roles of the tool's files, each with a pattern that matches the name, a line break and the start of one. */
  claims?: Record<string, RegExp>;
}

const listings = {
  pinot: {
    label: "Pinot",
    tagline: "A dry run for Apache Pinot",
    engine: "Apache Pinot 1.5.1",
    takesEvents: "infer",
    claims: {
      schema: /^.*\n\s*\{[\s\S]*"(dimension|metric|dateTime)FieldSpecs"\s*:/,
      table: /^.*\n\s*\{[\s\S]*"(segmentsConfig|tableIndexConfig)"\s*:/,
    },
  },
  dpl: {
    label: "DPL",
    tagline: "Teragrep's pipe language, on your own logs",
    engine: "Teragrep's DPL · Spark 4.3.0",
    takesEvents: "dpl/run",
  },
  druid: {
    label: "Druid",
    tagline: "From a .proto to the rows that Druid stores",
    engine: "Apache Druid 33.0.0",
    takesEvents: "infer",
    claims: {
      proto: /^.*\.proto\n|\n(syntax *= *["']proto|edition *= *["']20|message \w+ *\{)/,
      spec: /^.*\.ingestion\n|^.*\n\s*\{[\s\S]*"(timestampSpec|dimensionsSpec)"\s*:/,
    },
  },
  hbase: {
    label: "HBase",
    tagline: "The HBase shell, and why each version is there or gone",
    engine: "Apache HBase 2.6.4",
    claims: { script: /^.*\.(hbase|rb)\n|\n(create|put|scan) +['"]/ },
  },
  clickhouse: {
    label: "ClickHouse",
    tagline: "The parts, granules and index that your table makes",
    engine: "ClickHouse 26.12",
    takesEvents: "infer",
    claims: { ddl: /^.*\.(sql|ddl)\n[\s\S]*\bcreate\s|\n\s*(create|attach)\s+(or\s+replace\s+)?table\s/i },
  },
} satisfies Record<string, Listing>;

export type ToolName = keyof typeof listings;

export type Loaders = Record<ToolName, () => Promise<{ openTool(forebay: Forebay): Tool }>>;

export const tools: Record<ToolName, Listing> = listings;

export const toolNames = Object.keys(tools) as ToolName[];

export function isToolName(name: string): name is ToolName {
  return Object.hasOwn(tools, name);
}
