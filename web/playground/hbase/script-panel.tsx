import type { Diagnostic } from "../../client/index.ts";
import { Clock } from "../query/clock.tsx";
import { Editor, type EditorHandle } from "../ui/editor.tsx";
import { Empty } from "../ui/empty.tsx";
import { IconButton } from "../ui/icon.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { DropZone, OpenButton } from "../workbench/drop.tsx";
import { optionsOf } from "./draft.ts";
import type { Workspace } from "./workspace.ts";

interface Props {
  workspace: Workspace;
  handle: EditorHandle;
  diagnostics?: Diagnostic[];
}

/** The scripts, one at a time. */
export function ScriptPanel({ workspace, ...editor }: Props) {
  const draft = workspace.draft.value;
  const { name, text } = workspace.script.value;
  const lit = workspace.lit.value;
  const options = optionsOf(draft);
  const open = (files: File[]) => workspace.openFiles(files);
  return (
    <section class="panel scripts" aria-label="Script">
      <header class="panel-head">
        <span class="step">1</span>
        <h2>Script</h2>
        <Tabs
          label="Scripts, in the order that they run"
          tabs={draft.scripts.map((script) => ({ id: script.name, label: script.name }))}
          selected={name}
          onSelect={(id) => workspace.showScript(id)}
        />
        <div class="actions">
          {draft.scripts.length > 1 && (
            <IconButton icon="trash" label="Remove this script" onClick={() => workspace.removeScript()} />
          )}
          <IconButton icon="add" label="Add a script" onClick={() => workspace.addScript()} />
          <OpenButton label="Open scripts" multiple onFiles={open} />
        </div>
      </header>
      <DropZone class="panel-body" hint="Open scripts" fallback onFiles={open}>
        <Editor
          {...editor}
          label="Script"
          text={text}
          spotlight={lit?.script === name ? [lit.line, lit.endLine ?? lit.line] : undefined}
          language={async () =>
            (await import("./shell-language.ts")).shellLanguage(() => workspace.runner.outcome.value)
          }
          onChange={(changed, replaced) => workspace.edit(changed, replaced)}
        />
        {text === "" && (
          <Empty icon="open" title="Type commands, or drop scripts">
            {name === draft.scripts[0].name
              ? "Start with: create 'wiki', 'text'"
              : "This one runs in a new shell, on the tables that the scripts before it leave."}
          </Empty>
        )}
      </DropZone>
      <footer class="panel-foot">
        <label class="switch" title="Prints timestamps as TIMERANGE takes them">
          <input
            type="checkbox"
            checked={String(options.epoch) === "true"}
            onChange={({ currentTarget }) => workspace.setOptions({ epoch: currentTarget.checked })}
          />
          Milliseconds
        </label>
        <Clock options={options} onChange={(changed) => workspace.setOptions(changed)} />
      </footer>
    </section>
  );
}
