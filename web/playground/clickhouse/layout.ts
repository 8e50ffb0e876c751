import type { Result } from "../../client/index.ts";
import { firstRows, recordsOf, tableOf } from "../results.ts";

const mostParts = 60;
const mostColumns = 200;
/** A part of more granules shows its first. */
export const mostGranules = 96;
const keyCharacters = 40;
/** The table of granules has the part, the granule and its rows before the key. */
const keyColumn = 3;

interface Granule {
  rows: number;
  /** Where its rows start among all that are stored. */
  firstRow: number;
  key: string[];
}

export interface Part {
  part: string;
  partition: string;
  rows: number;
  bytes: number;
  shard?: number;
  granules: Granule[];
}

interface Partition {
  partition: string;
  parts: number;
  rows: number;
  bytes: number;
}

export interface ColumnSize {
  column: string;
  type: string;
  compressed: number;
  uncompressed: number;
}

/** As much of a run's tables as the picture draws. */
export interface Layout {
  partitions: Partition[];
  parts: Part[];
  columns: ColumnSize[];
  keyNames: string[];
  totals: { parts: number; columns: number; granules: number };
}

export async function layoutOf(result: Result): Promise<Layout> {
  const [granules, allParts, allColumns] = ["granules", "parts", "columns"].map((name) => tableOf(result, name));
  const [partitions, listed, columns, cells] = await Promise.all([
    recordsOf<Partition>(tableOf(result, "partitions"), mostParts),
    recordsOf<Omit<Part, "granules">>(allParts, mostParts),
    recordsOf<ColumnSize>(allColumns, mostColumns),
    granules ? firstRows(granules, Math.min(granules.rowCount, mostParts * mostGranules), keyCharacters) : [],
  ]);
  const parts = listed.map((part): Part => ({ ...part, granules: [] }));
  let [at, firstRow] = [-1, 0];
  for (const row of cells) {
    const [, granule, rows] = row.map(Number);
    if (granule === 0) at++;
    parts[at]?.granules.push({ rows: rows ?? 0, firstRow, key: row.slice(keyColumn).map((cell) => cell ?? "null") });
    firstRow += rows ?? 0;
  }
  const keyNames = granules?.columns.slice(keyColumn).map(({ name }) => name) ?? [];
  const totals = {
    parts: allParts?.rowCount ?? 0,
    columns: allColumns?.rowCount ?? 0,
    granules: granules?.rowCount ?? 0,
  };
  return { partitions, parts, columns, keyNames, totals };
}
