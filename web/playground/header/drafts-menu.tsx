import { useEffect, useRef, useState } from "preact/hooks";
import { type OpenTool, openDraft, releaseDraft } from "../frame.ts";
import { causeOf, deleteDraft, listDrafts, type Summary } from "../keeping/store.ts";
import { isToolName, tools } from "../tools.ts";
import { Icon, IconButton } from "../ui/icon.tsx";
import { Menu } from "../ui/menu.tsx";
import { notifyFailure } from "../ui/toast.tsx";
import { chooseFiles } from "./shortcuts.ts";

/** The work that this browser keeps, from every tool. */
export function DraftsMenu({ tool }: { tool: OpenTool }) {
  return (
    <Menu label="Drafts" width={420}>
      <Drafts tool={tool} />
    </Menu>
  );
}

function Drafts({ tool }: { tool: OpenTool }) {
  const [drafts, setDrafts] = useState<Summary[]>();
  const [failure, setFailure] = useState<string>();
  const opener = useRef<HTMLButtonElement>(null);
  const refresh = () => listDrafts().then(setDrafts, (error) => setFailure(causeOf(error)));
  useEffect(() => void refresh(), []);
  const remove = (id: string) => {
    releaseDraft(id);
    opener.current?.focus();
    deleteDraft(id).then(refresh, notifyFailure);
  };
  const hint = drafts?.length === 0 ? "No drafts yet. Change anything, and it is kept here." : "Kept as you type.";
  return (
    <>
      <p class="menu-hint" aria-busy={!drafts && !failure}>
        {failure ? `There are no drafts: ${failure}.` : `${hint} Drafts never leave this browser.`}
      </p>
      {drafts?.map((draft) => (
        <Draft key={draft.id} draft={draft} open={draft.id === tool.desk.sheet.value.id.value} onDelete={remove} />
      ))}
      <button type="button" class="menu-item" ref={opener} onClick={() => chooseFiles(tool)}>
        <Icon name="open" /> Open files, or a scenario's zip
      </button>
    </>
  );
}

function Draft({ draft, open, onDelete }: { draft: Summary; open: boolean; onDelete(id: string): void }) {
  const { id, tool, title, excerpt, savedAt } = draft;
  const [asking, setAsking] = useState(false);
  const when = new Date(savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return (
    <div class="draft">
      <button
        type="button"
        class="menu-item example"
        aria-current={open}
        onClick={() => openDraft(id).catch(notifyFailure)}
      >
        <strong>{title}</strong>
        <span>
          {isToolName(tool) ? tools[tool].label : tool} · {when}
        </span>
        <code>{excerpt}</code>
      </button>
      <div class="actions" data-stays>
        {asking && (
          <button type="button" class="button danger" onClick={() => onDelete(id)}>
            Delete for good
          </button>
        )}
        <IconButton
          icon={asking ? "close" : "trash"}
          label={`${asking ? "Keep" : "Delete"} ${title}`}
          onClick={() => setAsking(!asking)}
        />
      </div>
    </div>
  );
}
