import type { Diagnostic } from "../../client/index.ts";
import { download } from "../files.ts";
import { ChoiceMenus } from "../inference/menus.tsx";
import { Clock } from "../query/clock.tsx";
import { Editor, type EditorHandle } from "../ui/editor.tsx";
import { Icon, IconButton } from "../ui/icon.tsx";
import { DropZone, OpenButton } from "../workbench/drop.tsx";
import { ddlFile, hasOwnTable } from "./draft.ts";
import type { Workspace } from "./workspace.ts";

interface Props {
  workspace: Workspace;
  handle: EditorHandle;
  diagnostics?: Diagnostic[];
}

const origins = { example: "From the example", inferred: "Follows the events", edited: "Edited by you" };
const language = async () => (await import("./ddl-language.ts")).ddlLanguage;

/** The CREATE TABLE, which follows the events until the user edits it. */
export function TablePanel({ workspace, ...editor }: Props) {
  const draft = workspace.draft.value;
  const ddl = workspace.ddl.value;
  const written = hasOwnTable(draft) ? "edited" : "example";
  const origin = draft.ddl === undefined ? "inferred" : written;
  const open = (files: File[]) => workspace.openFiles(files, "ddl");
  return (
    <section class="panel ddl" aria-label="Table">
      <header class="panel-head">
        <span class="step">2</span>
        <h2>Table</h2>
        <span class="origin" data-origin={origin}>
          {origins[origin]}
        </span>
        <div class="actions">
          <OpenButton label={`Open ${ddlFile}`} onFiles={open} />
          <IconButton
            icon="download"
            label={`Download ${ddlFile}`}
            disabled={ddl === ""}
            onClick={() => download(ddlFile, ddl)}
          />
        </div>
      </header>
      <DropZone class="panel-body" hint="Open as the table" onFiles={open}>
        <Editor
          {...editor}
          label="DDL"
          text={ddl}
          language={language}
          placeholder="Inferred from the events, or paste your own CREATE TABLE."
          onChange={(text) => workspace.editTable(text)}
        />
      </DropZone>
      <div class="panel-foot">
        {origin === "inferred" ? (
          <ChoiceMenus
            choices={{ name: "events", ...draft.choices }}
            fields={workspace.runner.inference.value?.fields}
            keyHint="A key makes the table a ReplacingMergeTree, whose merges keep one row for each of its values."
            noTime="auto"
            onChoose={(choices) => workspace.choose(choices)}
          />
        ) : (
          <>
            <button type="button" class="button quiet" onClick={() => workspace.inferAgain()}>
              <Icon name="refresh" /> Infer again
            </button>
            <Clock options={draft.options} noTime="not set" onChange={(options) => workspace.setOptions(options)} />
          </>
        )}
      </div>
    </section>
  );
}
