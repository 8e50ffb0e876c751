import { useEffect } from "preact/hooks";
import { vary } from "../../client/derive.ts";
import type { Table } from "../../client/index.ts";
import { thousands } from "../format.ts";
import { recordAt, tableOf } from "../results.ts";
import { useDerived } from "./derived.ts";
import type { Inspected, Links, Place } from "./inspection.ts";
import { Stepper } from "./stepper.tsx";

export interface TraceRow extends Place {
  outcome: string;
  detail?: string;
}

/** Gives a table as it stood after the events that the user has stepped to, and the stepper that does so. */
export function useReplay({ inspection, runs }: Inspected, whole: Table | undefined, count: number, links: Links) {
  const wanted = inspection.until.value ?? count;
  const until = whole && wanted < count ? wanted : undefined;
  const { value, failure, busy } = useDerived(
    runs,
    whole && until !== undefined && ((signal) => replay(whole, until, signal)),
    [whole, until],
  );
  const last = value?.last;
  useEffect(() => {
    if (!value) return;
    links.light(last ? [last] : []);
    return () => links.light([]);
  }, [last?.file, last?.line]);
  // Other events are another stream, of which the user expects to see all.
  useEffect(() => step(count), [count]);
  const step = (at: number) => {
    inspection.until.value = at < count ? at : undefined;
  };
  const stepper = whole && count > 1 && (
    <Stepper noun="event" at={until ?? count} count={count} busy={busy} onStep={step}>
      {until === undefined ? (
        "Select a cell, or an event's line number, to see why."
      ) : (
        <>
          <strong>
            After {thousands(until)} of {thousands(count)}
          </strong>{" "}
          {failure ?? value?.problem}
          {last && (
            <>
              <span class="badge" data-value={last.outcome}>
                {last.outcome}
              </span>{" "}
              {last.detail}
            </>
          )}
        </>
      )}
    </Stepper>
  );
  const table = value || failure ? tableOf(value?.result, whole?.name ?? "") : whole;
  return { table, result: value?.result, stepper, busy, replaying: until !== undefined };
}

async function replay(whole: Table, until: number, signal: AbortSignal) {
  const result = await vary(whole, { until }, signal);
  const trace = tableOf(result, "trace");
  const last = trace && (await recordAt<TraceRow>(trace, trace.rowCount - 1));
  const problem = result.diagnostics.find(({ severity }) => severity === "error")?.message;
  return { result, last, problem, release: result.release };
}
