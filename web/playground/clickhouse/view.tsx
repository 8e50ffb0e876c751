import { nameOf } from "../files.ts";
import { Dividers } from "../ui/dividers.tsx";
import { useEditors } from "../workbench/editors.tsx";
import { EventsPanel } from "../workbench/events-panel.tsx";
import { ddlFile } from "./draft.ts";
import { Results } from "./results.tsx";
import { TablePanel } from "./table-panel.tsx";
import type { Workspace } from "./workspace.ts";

/** The ClickHouse tool: events, a table, and the parts that they make. */
export function Workbench({ workspace }: { workspace: Workspace }) {
  const { events } = workspace.draft.value;
  const report = workspace.runner.report.value;
  const panes = {
    events: { label: "Events", file: nameOf(report?.draft.events), current: report?.draft.events === events },
    ddl: { label: "Table", file: ddlFile, current: report?.ddl === workspace.ddl.value },
  };
  const editors = useEditors(panes, "events", report?.diagnostics);
  return (
    <main class="workbench clickhouse" data-front={editors.front}>
      {editors.tabs}
      <EventsPanel
        {...editors.of("events")}
        events={events}
        formats="JSON, CSV or TSV"
        onChange={(text, replaced) => workspace.editEvents(text, replaced)}
        onFiles={(files) => workspace.openFiles(files, "events")}
        onFollow={(line) => workspace.inspection.follow(line)}
      />
      <TablePanel {...editors.of("ddl")} workspace={workspace} />
      <Results workspace={workspace} links={editors.links} />
      {editors.problems}
      <Dividers name="clickhouse" />
    </main>
  );
}
