import type { Diagnostic } from "../../client/index.ts";
import { ColumnPanel, ColumnTabs } from "../config/column-panel.tsx";
import { download } from "../files.ts";
import { Editor, type EditorHandle } from "../ui/editor.tsx";
import { Icon, IconButton } from "../ui/icon.tsx";
import { DropZone, OpenButton } from "../workbench/drop.tsx";
import { infersSpec, isBlank, specFile } from "./draft.ts";
import type { Workspace } from "./workspace.ts";

interface Props {
  workspace: Workspace;
  handle: EditorHandle;
  diagnostics?: Diagnostic[];
}

/** The spec, which follows the .proto until the user edits it. */
export function SpecPanel({ workspace, ...editor }: Props) {
  const { protos, choices, spec: written } = workspace.draft.value;
  const { report, generated } = workspace.runner;
  const { columns } = workspace;
  const spec = workspace.spec.value;
  const follows = written === undefined;
  const source = infersSpec(workspace.draft.value) ? "the events" : "the .proto";
  const stale = follows && spec !== "" && report.value?.specFailed === true;
  const specCount = follows ? (generated.value?.specCount ?? 0) : 0;
  const open = (files: File[]) => workspace.openFiles(files, "spec");
  return (
    <section class="panel spec" aria-label="Spec">
      <header class="panel-head">
        <span class="step">2</span>
        <h2>Spec</h2>
        {stale ? (
          <span class="tally warning">Stale</span>
        ) : (
          <span class="origin" data-origin={follows ? "inferred" : "edited"}>
            {follows ? `Follows ${source}` : "Hand-written"}
          </span>
        )}
        <div class="actions">
          <OpenButton label="Open a spec" onFiles={open} />
          <IconButton
            icon="download"
            label={`Download ${specFile}`}
            disabled={spec === "" || stale}
            onClick={() => download(specFile, spec)}
          />
        </div>
      </header>
      {specCount > 1 && (
        <div class="banner">
          <span>This is the first of {specCount} specs. Choose a message to see another.</span>
        </div>
      )}
      <DropZone class="panel-body" hint="Open as the spec" onFiles={open}>
        <Editor
          {...editor}
          label="Spec"
          text={spec}
          edits={columns.written}
          language={async () => (await import("./spec-language.ts")).specLanguage(() => workspace.names())}
          placeholder="Made from the .proto or the events, or paste your own."
          onChange={(text) => workspace.editSpec(text)}
        />
        {columns.open.value && <ColumnPanel columns={columns} run={report.value} blank={spec === ""} />}
      </DropZone>
      <div class="panel-foot">
        <ColumnTabs columns={columns} />
        <div class="actions">
          {!isBlank(protos) && follows && (
            <label class="switch" title="Adds the source, the JSON field names and the tuning that Druid needs">
              <input
                type="checkbox"
                checked={choices.ready}
                onChange={({ currentTarget }) => workspace.choose({ ready: currentTarget.checked })}
              />
              Ready to submit
            </label>
          )}
          {!isBlank(protos) && !follows && (
            <button type="button" class="button quiet" onClick={() => workspace.generateAgain()}>
              <Icon name="refresh" /> Generate again
            </button>
          )}
        </div>
      </div>
    </section>
  );
}
