import type { Diagnostic } from "../../client/index.ts";
import { Editor, type EditorHandle } from "../ui/editor.tsx";
import { Empty } from "../ui/empty.tsx";
import { IconButton } from "../ui/icon.tsx";
import { Menu } from "../ui/menu.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { DropZone, OpenButton } from "../workbench/drop.tsx";
import { Choices } from "./choices.tsx";
import type { Workspace } from "./workspace.ts";

interface Props {
  workspace: Workspace;
  handle: EditorHandle;
  diagnostics?: Diagnostic[];
}

/** The .proto files, one at a time. */
export function ProtoPanel({ workspace, ...editor }: Props) {
  const { protos, spec } = workspace.draft.value;
  const { name, text } = workspace.proto.value;
  const open = (files: File[]) => workspace.openFiles(files, "proto");
  const unnamed = workspace.runner.report.value?.diagnostics.some(({ code }) => code === "druid-spec/no-datasource");
  return (
    <section class="panel protos" aria-label="Proto">
      <header class="panel-head">
        <span class="step">1</span>
        <h2>Proto</h2>
        <Tabs
          label="Files"
          tabs={protos.map((proto) => ({ id: proto.name, label: proto.name }))}
          selected={name}
          onSelect={(id) => workspace.showProto(id)}
        />
        <div class="actions">
          <Menu label="File" width={300}>
            <p class="menu-hint">Other files import this one by its path.</p>
            <label class="menu-field">
              <span>Path</span>
              <input
                key={name}
                defaultValue={name}
                spellcheck={false}
                onChange={({ currentTarget }) => workspace.renameProto(currentTarget.value.trim())}
              />
            </label>
            <button type="button" class="menu-item" onClick={() => workspace.removeProto()}>
              Remove this file
            </button>
          </Menu>
          <IconButton icon="add" label="Add a file" onClick={() => workspace.addProto()} />
          <OpenButton label="Open .proto files" multiple onFiles={open} />
        </div>
      </header>
      <DropZone class="panel-body" hint="Open .proto files, or a spec" onFiles={open}>
        <Editor
          {...editor}
          label="Proto"
          text={text}
          language={async () => (await import("./proto-language.ts")).protoLanguage}
          onChange={(changed, replaced) => workspace.editProto(changed, replaced)}
          onPaste={(pasted) => workspace.takeSpec(pasted)}
        />
        {text === "" && (
          <Empty icon="open" title="Paste a .proto, or drop files">
            {spec === undefined
              ? "Without one, the spec follows the events. A hand-written spec works here too."
              : "A hand-written spec needs none."}
          </Empty>
        )}
      </DropZone>
      {unnamed && (
        <div class="banner" role="status">
          <span>No message has Druid options. Choose one below, and then its timestamp.</span>
        </div>
      )}
      <Choices workspace={workspace} />
    </section>
  );
}
