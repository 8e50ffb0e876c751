import type { Cells, Diagnostic } from "../client/types.ts";
import { make } from "./dom.ts";
import { highlight } from "./highlight.ts";

interface TextPart {
  name: string;
  text: string;
}

export interface TablePart {
  name: string;
  columns: { name: string; type: string; numeric: boolean }[];
  rows: Cells;
  rowCount: number;
}

/** A response as an embed shows it, whether recorded or just computed. */
export interface Output {
  parts: (TextPart | TablePart)[];
  diagnostics: Diagnostic[];
}

/** Picks from files followed by tables: those named, or else the files by name, or else the tables. */
export function chosen<Part extends { name: string }>(parts: Part[], show: string[]): Part[] {
  if (show.length > 0) return show.flatMap((name) => parts.find((part) => part.name === name) ?? []);
  const files = parts.filter((part) => "text" in part).sort((a, b) => (a.name < b.name ? -1 : 1));
  return files.length > 0 ? files : parts;
}

/** `locate` gives what takes the reader to a diagnostic's place, if that is in an editor. */
export function drawOutput(
  { parts, diagnostics }: Output,
  locate: (d: Diagnostic) => (() => void) | undefined,
): Node[] {
  if (parts.length + diagnostics.length === 0) return [make("p", { className: "count" }, "No errors.")];
  const drawn = parts.flatMap((part) => [
    ...(parts.length > 1 ? [make("p", { className: "name" }, part.name)] : []),
    ...("text" in part ? [drawText(part)] : drawTable(part)),
  ]);
  if (diagnostics.length === 0) return drawn;
  const list = diagnostics.map((d) => drawDiagnostic(d, locate(d)));
  return [...drawn, make("ul", { className: "problems", ariaLabel: "Problems" }, list)];
}

function scrolling(name: string, content: Node): HTMLElement {
  return make("div", { className: "scroll", tabIndex: 0, role: "group", ariaLabel: name || "Result" }, content);
}

function drawText({ name, text }: TextPart): HTMLElement {
  const trimmed = text.replace(/\n+$/, "");
  return scrolling(name, make("pre", {}, /^[{[]/.test(text) ? highlight(trimmed) : trimmed));
}

function drawTable({ name, columns, rows, rowCount }: TablePart): HTMLElement[] {
  const alignment = (at: number) => (columns[at]?.numeric ? "number" : "");
  const head = columns.map(({ name, type }, at) =>
    make("th", { scope: "col", className: alignment(at) }, name, " ", make("small", {}, type)),
  );
  const drawCell = (cell: string | null, at: number) =>
    make("td", { className: alignment(at) }, cell ?? make("span", { className: "null" }, "NULL"));
  const body = rows.map((row) => make("tr", {}, row.map(drawCell)));
  const count = `${rowCount.toLocaleString("en")} ${rowCount === 1 ? "row" : "rows"}`;
  return [
    scrolling(name, make("table", {}, make("thead", {}, make("tr", {}, head)), make("tbody", {}, body))),
    make("p", { className: "count" }, rows.length < rowCount ? `The first ${rows.length} of ${count}` : count),
  ];
}

function drawDiagnostic({ severity, message, code, file, line, fix }: Diagnostic, go?: () => void): HTMLElement {
  const place = line ? `${file}:${line}` : file;
  return make(
    "li",
    { className: severity },
    make("b", {}, severity),
    " ",
    place && make(go ? "button" : "span", { className: "place", onclick: go }, place),
    ` ${message} `,
    make("small", {}, code),
    fix && make("p", {}, fix),
  );
}
