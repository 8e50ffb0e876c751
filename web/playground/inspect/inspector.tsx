import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { Table } from "../../client/index.ts";
import { Grid } from "../ui/grid.tsx";
import type { Position } from "../ui/grid-layout.ts";
import { Icon } from "../ui/icon.tsx";
import { useLazy } from "../ui/lazy.ts";
import { useDerived } from "./derived.ts";
import type { Inspected, Links } from "./inspection.ts";

interface Props {
  desk: Inspected;
  /** Each view has a pin of its own. The rows of the one named "trace" are events, and lead to the one named "rows". */
  view: string;
  label: string;
  /** A table of a run that the worker holds. */
  table?: Table;
  stale: boolean;
  busy?: boolean;
  emptyText?: string;
  badgeColumn?: string;
  /** The columns that a comparison leaves out. */
  uncompared?: string[];
  /** Given where the table's operation takes the options why and follow. */
  links?: Links;
  stepper?: ComponentChildren;
  onShown?(): void;
  onPin?(): void;
  onShowRows?(): void;
  /** Lays out the grid, or what stands in for it. It hears which table the grid shows. */
  children(grid: ComponentChildren, shown?: Table): ComponentChildren;
}

/** The body and the foot of a result: its grid, why a row is there, and what has changed since it was pinned. */
export function Inspector(props: Props) {
  const { desk, view, label, table, stale, links } = props;
  const { inspection, runs } = desk;
  const parts = useLazy(() => import("./parts.ts"));
  const body = useRef<HTMLDivElement>(null);
  const pinned = inspection.pins.value[view]?.table;
  const how = { uncompared: props.uncompared, onlyChanged: inspection.onlyChanged.value };
  const compared = useDerived(
    runs,
    parts && pinned && table && ((signal) => parts.changesOf(pinned, table, how, signal)),
    [pinned, table, how.onlyChanged],
  );
  const changes = compared.value?.before === pinned ? compared.value : undefined;
  const shown = changes?.table ?? table;

  const asked = inspection.subject.value;
  const subject = asked && ("event" in asked || asked.view === view) ? asked : undefined;
  const ofRow = subject && "row" in subject && !changes ? { row: subject.row, column: -1 } : undefined;
  const cell = subject && "cell" in subject ? subject.cell : ofRow;
  const select = (cell?: Position) => {
    inspection.subject.value = cell && { view, cell };
  };
  const close = () => {
    select();
    body.current?.querySelector<HTMLElement>(".grid")?.focus();
  };
  const grid = shown && (
    <Grid
      key={view}
      table={shown}
      label={label}
      emptyText={props.emptyText ?? "There are no rows."}
      badgeColumn={props.badgeColumn}
      onShown={props.onShown}
      selection={links && { cell, select }}
    />
  );
  const pin = (table?: Table) => {
    inspection.pin(view, table);
    if (table) props.onPin?.();
  };
  const explains = links && subject && table && shown;
  const counts = changes?.counts;
  return (
    <>
      {pinned && (
        <div class="banner pinned">
          <Icon name="pin" />
          <span role="status">{compared.failure ?? (parts && changes && <parts.Summary changes={changes} />)}</span>
          {counts && counts.added + counts.removed + counts.changed > 0 && (
            <label class="switch">
              <input
                type="checkbox"
                checked={how.onlyChanged}
                onChange={({ currentTarget }) => {
                  inspection.onlyChanged.value = currentTarget.checked;
                }}
              />
              Only these rows
            </label>
          )}
        </div>
      )}
      <div
        class="panel-body inspected"
        ref={body}
        role="tabpanel"
        aria-label={label}
        aria-busy={Boolean(props.busy || compared.busy || (!parts && (pinned || explains)))}
        data-stale={stale}
      >
        {props.children(grid, shown)}
        {explains && parts && (
          <parts.Why
            {...{ desk, subject, links, shown }}
            table={changes?.after ?? table}
            onClose={close}
            onShowRow={(row) => {
              inspection.subject.value = { view: view === "trace" ? "rows" : view, row };
              if (view === "trace") props.onShowRows?.();
            }}
          />
        )}
      </div>
      {(table || pinned || props.stepper) && (
        <footer class="panel-foot inspect-bar">
          {props.stepper}
          <div class="actions">
            <button
              type="button"
              class="button"
              title="Keep these rows, and see what your edits change"
              disabled={!table && !pinned}
              onClick={() => pin(pinned ? undefined : table)}
            >
              <Icon name="pin" /> {pinned ? "Unpin" : "Pin to compare"}
            </button>
          </div>
        </footer>
      )}
    </>
  );
}
