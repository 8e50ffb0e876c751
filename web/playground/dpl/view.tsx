import { useMemo } from "preact/hooks";
import { nameOf } from "../files.ts";
import { Clock } from "../query/clock.tsx";
import { QueryPanel } from "../query/query-panel.tsx";
import { distinct } from "../results.ts";
import { Dividers } from "../ui/dividers.tsx";
import { useEditors } from "../workbench/editors.tsx";
import { EventsPanel } from "../workbench/events-panel.tsx";
import { optionsOf } from "./draft.ts";
import { Lookups } from "./lookups.tsx";
import { Results } from "./results.tsx";
import { Steps } from "./steps.tsx";
import type { Workspace } from "./workspace.ts";

/** The DPL tool: events, a pipeline, its steps and its answer. */
export function Workbench({ workspace }: { workspace: Workspace }) {
  const { runner } = workspace;
  const draft = workspace.draft.value;
  const { events, query } = draft;
  const attempt = runner.outputs.rows.attempt.value;
  const shown = runner.outputs[draft.view].attempt.value;
  const ran = runner.events.value !== undefined;
  const diagnostics = useMemo(
    () => (ran ? distinct([attempt, shown].flatMap((run) => run?.diagnostics ?? [])) : undefined),
    [ran, attempt, shown],
  );
  const panes = {
    events: { label: "Events", file: nameOf(runner.events.value ?? events), current: runner.events.value === events },
    query: { label: "Query", file: "query", current: !attempt || attempt.text === query.text },
  };
  const editors = useEditors(panes, "query", diagnostics);
  const names = () => ({
    fields: [...(runner.outputs.rows.result.value?.tables[0]?.columns ?? []), ...runner.fields],
    lookups: workspace.draft.value.lookups.map(({ name }) => name),
  });
  return (
    <main class="workbench dpl" data-front={editors.front}>
      {editors.tabs}
      <EventsPanel
        {...editors.of("events")}
        events={events}
        formats="Logs, JSON or CSV"
        onChange={(text, replaced) => workspace.editEvents(text, replaced)}
        onFiles={(files) => workspace.openFiles(files)}
        onFollow={(line) => {
          if (draft.view !== "rows") workspace.show("rows");
          workspace.inspection.follow(line);
        }}
      >
        <Lookups workspace={workspace} />
      </EventsPanel>
      <QueryPanel
        {...editors.of("query")}
        step={2}
        query={query}
        samples={draft.samples ?? draft.example?.queries ?? []}
        placeholder="Search, then pipe: error | stats count by host"
        language={async () => (await import("./dpl-language.ts")).dplLanguage(names)}
        settings={<Clock options={optionsOf(draft)} onChange={(options) => workspace.setOptions(options)} />}
        onChange={(changed) => workspace.setQuery(changed)}
        onChooseSample={(sample) => workspace.chooseSample(sample)}
      />
      <Steps
        steps={runner.steps.value}
        chosen={draft.step}
        disabled={!attempt?.answered}
        onChoose={(step, range) => {
          workspace.showStep(step);
          if (panes.query.current) editors.show("query", range, false);
        }}
      />
      <Results workspace={workspace} links={editors.links} />
      {editors.problems}
      <Dividers name="dpl" />
    </main>
  );
}
