import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { excerpt } from "../../client/derive.ts";
import type { Table } from "../../client/index.ts";
import { plural, thousands } from "../format.ts";
import { CellReader } from "../ui/cell-reader.tsx";
import type { GridTable } from "../ui/grid-window.ts";
import { IconButton } from "../ui/icon.tsx";
import { useDerived } from "./derived.ts";
import type { Inspected, Links, Place, Subject } from "./inspection.ts";
import { isChosen, type Rows, type Step, type Story, type StoryEvent, sentence, tell } from "./story.ts";

/** After an edit, the explanation waits for the typing to pause. */
const pauseMilliseconds = 250;
const firstEvents = 30;

interface Props {
  desk: Inspected;
  subject: Subject;
  table: Table;
  shown: GridTable;
  links: Links;
  onShowRow(row: number): void;
  onClose(): void;
}

/** Tells how a cell came about, or where an event went. */
export function Why({ desk, subject, table, shown, links, onShowRow, onClose }: Props) {
  const panel = useRef<HTMLElement>(null);
  const told = useRef<Subject>(undefined);
  const ask = async (signal: AbortSignal) => {
    if (told.current === subject) await new Promise((resume) => setTimeout(resume, pauseMilliseconds));
    told.current = subject;
    return tell(subject, table, shown, signal);
  };
  const { value: story, failure, busy } = useDerived(desk.runs, ask, [subject, table, shown]);
  useEffect(() => {
    if (!story) return;
    const settings = story.steps.filter((step): step is Step & Place => step.line !== undefined);
    links.light([...settings, ...story.events.filter(isChosen)]);
    return () => links.light([]);
  }, [story?.subject]);
  // On a phone the panel lies below the grid, far from the editor.
  useLayoutEffect(() => void ("event" in subject && panel.current?.scrollIntoView({ block: "nearest" })), [subject]);

  const cell = "cell" in subject && subject.view !== "trace" ? subject.cell : undefined;
  const showRow = (row: number) => {
    panel.current?.focus();
    onShowRow(row);
  };
  return (
    <section
      class="why"
      ref={panel}
      tabIndex={-1}
      aria-label="Explanation"
      aria-busy={busy}
      onKeyDown={({ key }) => key === "Escape" && onClose()}
    >
      <header>
        <h3 aria-live="polite">{story?.title ?? "Why?"}</h3>
        <IconButton icon="close" label="Close the explanation" onClick={onClose} />
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="why-body" tabIndex={0}>
        {cell && cell.row < shown.rowCount && cell.column < shown.columns.length && (
          <CellReader table={shown} position={cell} />
        )}
        {failure && <p class="why-note">{sentence(failure)}</p>}
        {story && <Telling story={story} table={table} links={links} onShowRow={showRow} />}
        {!story && busy && <div class="skeleton" />}
      </div>
    </section>
  );
}

function Telling({ story, table, links, onShowRow }: { story: Story } & Pick<Props, "table" | "links" | "onShowRow">) {
  const { notes, steps, events, inputs, reached } = story;
  const sourceFile = events[0]?.file;
  const oneFile = events.every(({ file }) => file === sourceFile);
  const lineLink = (line: string) =>
    oneFile && links.reaches({ file: sourceFile, line: Number(line) })
      ? () => links.go({ file: sourceFile, line: Number(line) })
      : undefined;
  return (
    <>
      {notes.map((note) => (
        <p key={note} class="why-note">
          {note}
        </p>
      ))}
      {steps.length > 0 && (
        <ol class="why-steps" aria-label="Stages">
          {steps.map((step, at) => (
            <Stage key={at} step={step} links={links} />
          ))}
        </ol>
      )}
      {reached && (
        <Part title={reached.cells.length > 0 ? "It is in" : "It is in no row"}>
          <SmallTable label="Reached rows" rows={reached} link={(row) => () => onShowRow(Number(row) - 1)} />
        </Part>
      )}
      {inputs && (
        <Part title="Input rows">
          <SmallTable label="Input rows" rows={inputs} link={inputs.names[0] === "$line" ? lineLink : undefined} />
        </Part>
      )}
      {events.length > 0 && <EventList key={JSON.stringify(story.subject)} {...{ story, table, links, oneFile }} />}
    </>
  );
}

function Part({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <>
      <h4>{title}</h4>
      {children}
    </>
  );
}

function Stage({ step: { stage, value, detail, setting, file, line, column }, links }: { step: Step; links: Links }) {
  return (
    <li>
      <div class="why-line">
        <p>
          <strong>{stage}</strong> {detail}
        </p>
        {value && <code class="why-value">{value}</code>}
      </div>
      {line && (
        <button type="button" class="why-link" title={setting} onClick={() => links.go({ file, line, column })}>
          <span>
            {file}:{line}
          </span>{" "}
          <code>{setting}</code>
        </button>
      )}
    </li>
  );
}

type ListProps = { story: Story; oneFile: boolean } & Pick<Props, "table" | "links">;

function EventList({ story: { events, reached }, table, links, oneFile }: ListProps) {
  const [all, setAll] = useState(false);
  const [opened, setOpened] = useState(() => events.find(isChosen)?.line);
  const listed = events.filter((event, at) => all || at < firstEvents || isChosen(event));
  // Where events are summed up or merged, none wins. The stages are those of one.
  const won = !events.some(({ outcome }) => outcome === "aggregated" || outcome === "merged");
  const mark = reached ? "this one" : won ? "won" : "stages above";
  const item = (event: StoryEvent) => {
    const { file, line, outcome, value, detail } = event;
    const inEditor = links.reaches(event);
    const expanded = !inEditor && opened === line;
    return (
      <li key={`${file}:${line}`} data-chosen={isChosen(event)}>
        <div class="why-line">
          <button
            type="button"
            class="why-link"
            aria-expanded={inEditor ? undefined : expanded}
            onClick={() => links.go(event) || setOpened(expanded ? undefined : line)}
          >
            <span>{oneFile ? `line ${thousands(line)}` : `${file}:${line}`}</span>
          </button>
          <span class="badge" data-value={outcome}>
            {outcome}
          </span>
          {isChosen(event) && events.length > 1 && <span class="tally winner">{mark}</span>}
          {detail && events.length > 1 && <p>{detail}</p>}
          {value && <code class="why-value">{value}</code>}
        </div>
        {expanded && <EventText table={table} event={event} />}
      </li>
    );
  };
  return (
    <Part title={reached ? (events.length > 1 ? "It met" : "The event") : `From ${plural(events.length, "event")}`}>
      <ol class="why-events" aria-label="Sources">
        {listed.map(item)}
      </ol>
      {listed.length < events.length && (
        <button type="button" class="button" onClick={() => setAll(true)}>
          Show {thousands(events.length - listed.length)} more
        </button>
      )}
    </Part>
  );
}

/** An event that the editor does not have. */
function EventText({ table, event: { file = "", line } }: { table: Table; event: Place }) {
  const [text, setText] = useState<string>();
  useLayoutEffect(() => {
    const read = async () => excerpt(table, file, line);
    read().then(setText, () => setText((kept) => kept ?? ""));
  }, [table, file, line]);
  return <pre aria-busy={text === undefined}>{text}</pre>;
}

interface TableProps {
  label: string;
  rows: Rows;
  /** Gives what a row's first cell does, if it is a link. */
  link?(first: string): (() => void) | undefined;
}

function SmallTable({ label, rows: { names, cells, cut }, link }: TableProps) {
  if (cells.length === 0) return null;
  const heading = (name = "") => name.replace(/^\$/, "");
  const content = (text: string | null, column: number) => {
    const act = column === 0 && text ? link?.(text) : undefined;
    if (!act) return text ?? <span class="null">null</span>;
    return (
      <button type="button" class="why-link" onClick={act}>
        <span>
          {heading(names[0])} {text}
        </span>
      </button>
    );
  };
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="why-table" tabIndex={0}>
        <table aria-label={label}>
          <thead>
            <tr>
              {names.map((name, at) => (
                <th key={at}>{at === 0 ? heading(name) : name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {cells.map((row, at) => (
              <tr key={at}>
                {row.map((text, column) => (
                  <td key={column}>{content(text, column)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {cut && <p class="why-note">These are only the first rows and columns.</p>}
    </>
  );
}
