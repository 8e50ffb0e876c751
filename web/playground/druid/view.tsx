import { useMemo } from "preact/hooks";
import type { Diagnostic } from "../../client/index.ts";
import { nameOf } from "../files.ts";
import { Dividers } from "../ui/dividers.tsx";
import { Icon } from "../ui/icon.tsx";
import { Problems } from "../ui/problems.tsx";
import { useEditors } from "../workbench/editors.tsx";
import { EventsPanel } from "../workbench/events-panel.tsx";
import { infersSpec, isBlank, specFile } from "./draft.ts";
import { ProtoPanel } from "./proto-panel.tsx";
import { Results } from "./results.tsx";
import { SpecPanel } from "./spec-panel.tsx";
import type { Role, Workspace } from "./workspace.ts";

/** The Druid tool: .proto files, their spec, events, and the rows that they make. */
export function Workbench({ workspace }: { workspace: Workspace }) {
  const draft = workspace.draft.value;
  const [proto, events] = [workspace.proto.value, workspace.events.value];
  const report = workspace.runner.report.value;
  const panes = {
    proto: { label: "Proto", file: proto.name, current: report?.protos.includes(proto) === true },
    spec: {
      label: "Spec",
      file: specFile,
      current: report?.spec === workspace.spec.value,
      uncover: workspace.columns.close,
    },
    events: { label: "Events", file: nameOf(report?.events), current: report?.events === events },
  };
  // A new list makes the editor take the marks of another .proto file.
  const diagnostics = useMemo(() => report?.diagnostics.map(onOneLine), [report, proto.name]);
  const editors = useEditors(panes, draft.spec === undefined && !infersSpec(draft) ? "proto" : "spec", diagnostics);

  /** Brings a diagnostic's file into its editor, and gives the editor's role. */
  const openFileOf = ({ file = "" }: Diagnostic): Role | undefined => {
    if (draft.protos.some(({ name }) => name === file)) workspace.showProto(file);
    if (file === workspace.proto.value.name) return "proto";
    return (["spec", "events"] as const).find((role) => panes[role].file === file);
  };
  const fix = (diagnostic: Diagnostic) => {
    const role = openFileOf(diagnostic);
    const { edits } = diagnostic;
    if (role && edits && panes[role].current) requestAnimationFrame(() => editors.of(role).handle.apply(edits));
  };
  return (
    <main
      class="workbench druid"
      data-front={editors.front}
      data-spec-only={infersSpec(draft) || (draft.spec !== undefined && isBlank(draft.protos))}
    >
      {editors.tabs}
      <ProtoPanel {...editors.of("proto")} workspace={workspace} />
      <SpecPanel {...editors.of("spec")} workspace={workspace} />
      <EventsPanel
        {...editors.of("events")}
        step={3}
        events={events}
        formats="JSON, CSV, TSV or protobuf"
        onChange={(text) => workspace.editEvents(text)}
        onFiles={(files) => workspace.openFiles(files, "events")}
        onFollow={(line) => workspace.inspection.follow(line)}
      >
        {workspace.runner.generated.value && !isBlank(draft.protos) && <EventsOrigin workspace={workspace} />}
      </EventsPanel>
      <Results workspace={workspace} links={editors.links} />
      <Problems diagnostics={diagnostics} onShow={(d) => editors.show(openFileOf(d), d, true)} onFix={fix} />
      <Dividers name="druid" />
    </main>
  );
}

/** A remark on a whole message would underline all of it, and hide the marks on its fields. */
function onOneLine(diagnostic: Diagnostic): Diagnostic {
  const { line = 0, endLine = line } = diagnostic;
  return endLine > line ? { ...diagnostic, endLine: undefined, endColumn: undefined } : diagnostic;
}

function EventsOrigin({ workspace }: { workspace: Workspace }) {
  const own = workspace.draft.value.events !== undefined;
  return (
    <div class="panel-foot">
      <span class="origin" data-origin={own ? "edited" : "inferred"}>
        {own ? "Your events" : "Made from the message"}
      </span>
      {own && (
        <div class="actions">
          <button type="button" class="button quiet" onClick={() => workspace.useSamples()}>
            <Icon name="refresh" /> Use samples
          </button>
        </div>
      )}
    </div>
  );
}
