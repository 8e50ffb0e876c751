import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Area, Cells, ColumnOutline, Table } from "../../client/index.ts";
import type { Viewport } from "./grid-layout.ts";

export interface ColumnChange {
  kind: string;
  formerType: string;
  /** How many of its cells changed. */
  cells: number;
}

/** The earlier value of each changed cell, and each row's kind of change and number. */
interface Marks {
  former: Cells;
  rows: Cells;
}

/** A table, which may be a comparison with a pinned one. */
export interface GridTable extends Table {
  columns: (ColumnOutline & { change?: ColumnChange; formerCharacters?: number })[];
  highestRow?: number;
  marks?(area: Area, clip?: number): Promise<Marks>;
}

/** The cells that have been read, and the table that they are from. */
export interface CellWindow {
  table: GridTable;
  area: Area;
  cells: Cells;
  marks?: Marks;
}

const spareRows = 60;
const spareColumns = 4;
const clipCharacters = 200;

/**
 * Keeps the cells in and around the view at hand, with one read under way at most. It gives the last
 * window until the next arrives, so that a new result replaces the old without a blank between.
 */
export function useCellWindow(table: GridTable, visible: Area): CellWindow | undefined {
  const [held, setHeld] = useState<CellWindow>();
  const reading = useRef(false);
  useLayoutEffect(() => {
    if (reading.current || (held?.table === table && contains(held.area, grow(visible, 0.5)))) return;
    reading.current = true;
    const area = grow(visible, 1);
    Promise.all([table.cells(area, clipCharacters), table.marks?.(area, clipCharacters)])
      // The run that follows a failure reports it. Until then these cells stay blank.
      .catch((): [Cells, undefined] => [[], undefined])
      .then(([cells, marks]) => {
        reading.current = false;
        setHeld({ table, area, cells, marks });
      });
  });
  return held;
}

/** Gives a cell's text or null, or undefined if it has not been read. */
export function cellAt({ area, cells }: CellWindow, row: number, column: number): string | null | undefined {
  return cells[row - area.top]?.[column - area.left];
}

export function formerAt({ area, marks }: CellWindow, row: number, column: number): string | undefined {
  return marks?.former[row - area.top]?.[column - area.left] ?? undefined;
}

/** Follows an element's size and scroll position. */
export function useViewport(element: { current: HTMLElement | null }): Viewport {
  const [viewport, setViewport] = useState<Viewport>({
    scrollTop: 0,
    scrollLeft: 0,
    clientWidth: innerWidth,
    clientHeight: innerHeight / 2,
  });
  useEffect(() => {
    const scroller = element.current as HTMLElement;
    const measure = () => {
      const { scrollTop, scrollLeft, clientWidth, clientHeight } = scroller;
      setViewport({ scrollTop, scrollLeft, clientWidth, clientHeight });
    };
    const observer = new ResizeObserver(measure);
    observer.observe(scroller);
    scroller.addEventListener("scroll", measure, { passive: true });
    return () => observer.disconnect();
  }, [element]);
  return viewport;
}

function grow({ top, bottom, left, right }: Area, share: number): Area {
  return {
    top: Math.max(0, top - spareRows * share),
    bottom: bottom + spareRows * share,
    left: Math.max(0, left - spareColumns * share),
    right: right + spareColumns * share,
  };
}

function contains(outer: Area, inner: Area): boolean {
  return (
    outer.top <= inner.top && outer.bottom >= inner.bottom && outer.left <= inner.left && outer.right >= inner.right
  );
}
