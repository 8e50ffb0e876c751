import { useMemo } from "preact/hooks";
import { ColumnPanel, ColumnTabs } from "../config/column-panel.tsx";
import { download, nameOf } from "../files.ts";
import { distinct } from "../results.ts";
import { Dividers } from "../ui/dividers.tsx";
import { Editor } from "../ui/editor.tsx";
import { IconButton } from "../ui/icon.tsx";
import { DropZone, OpenButton } from "../workbench/drop.tsx";
import { useEditors } from "../workbench/editors.tsx";
import { EventsPanel } from "../workbench/events-panel.tsx";
import { InferenceControls, Proposal } from "./controls.tsx";
import { type ConfigRole, configFiles, type Role } from "./draft.ts";
import { Results } from "./results.tsx";
import { SqlPanel } from "./sql-panel.tsx";
import type { Workspace } from "./workspace.ts";

const queryFile = "sql";
const labels: Record<ConfigRole, string> = { schema: "Schema", table: "Table config" };

/** The Pinot tool: events, the two configs, a query, and what they make. */
export function Workbench({ workspace }: { workspace: Workspace }) {
  const { columns } = workspace;
  const { events } = workspace.draft.value;
  const configs = workspace.configs.value;
  const report = workspace.runner.report.value;
  const attempt = workspace.runner.answers.attempt.value;
  const diagnostics = useMemo(() => {
    const ofQuery = (report?.succeeded && attempt?.diagnostics) || [];
    return report && distinct([...ofQuery.filter(({ file }) => file === queryFile), ...report.diagnostics, ...ofQuery]);
  }, [report, attempt]);
  const pane = (role: ConfigRole) => ({
    label: labels[role],
    file: configFiles[role],
    current: report?.configs[role] === configs[role],
    uncover: columns.close,
  });
  const panes = {
    events: { label: "Events", file: nameOf(report?.events), current: report?.events === events },
    schema: pane("schema"),
    table: pane("table"),
    query: { label: "Query", file: queryFile, current: !attempt || attempt.text === workspace.query.value.text },
  };
  const editors = useEditors(panes, "events", diagnostics);

  const config = (role: ConfigRole) => (
    <DropZone class={`config ${role}`} hint={`Open as ${configFiles[role]}`} onFiles={(files) => open(files, role)}>
      <div class="file-head">
        <h3>{configFiles[role]}</h3>
        <OpenButton label={`Open ${configFiles[role]}`} onFiles={(files) => open(files, role)} />
        <IconButton
          icon="download"
          label={`Download ${configFiles[role]}`}
          disabled={configs[role] === ""}
          onClick={() => download(configFiles[role], configs[role])}
        />
      </div>
      <Editor
        {...editors.of(role)}
        label={labels[role]}
        text={configs[role]}
        edits={columns.written}
        language={async () =>
          (await import("./config-languages.ts")).pinotConfigLanguage(role, () => workspace.names())
        }
        placeholder="Inferred from the events, or paste your own."
        onChange={(text) => workspace.editConfig(role, text)}
      />
    </DropZone>
  );
  const open = (files: File[], role: Role) => workspace.openFiles(files, role);

  return (
    <main class="workbench pinot" data-front={editors.front}>
      {editors.tabs}
      <EventsPanel
        {...editors.of("events")}
        events={events}
        formats="JSON, CSV or TSV"
        onChange={(text, replaced) => workspace.editEvents(text, replaced)}
        onFiles={(files) => open(files, "events")}
        onFollow={(line) => {
          if (workspace.view.value === "columns") workspace.show("rows");
          workspace.inspection.follow(line);
        }}
      />
      <section class="panel configs" aria-label="Config">
        <header class="panel-head">
          <span class="step">2</span>
          <h2>Config</h2>
          <ColumnTabs columns={columns} />
          <InferenceControls workspace={workspace} />
        </header>
        <Proposal workspace={workspace} />
        <div class="panel-body">
          {config("schema")}
          {config("table")}
          {columns.open.value && <ColumnPanel columns={columns} run={report} blank={configs.schema === ""} keys />}
        </div>
      </section>
      <SqlPanel {...editors.of("query")} workspace={workspace} />
      <Results workspace={workspace} links={editors.links} />
      {editors.problems}
      <Dividers name="pinot" />
    </main>
  );
}
