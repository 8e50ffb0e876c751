import type { ComponentChildren } from "preact";
import type { Diagnostic } from "../../client/index.ts";
import { type Events, editableBytes, isEmpty } from "../files.ts";
import { plural, size } from "../format.ts";
import { Editor, type EditorHandle } from "../ui/editor.tsx";
import { Empty } from "../ui/empty.tsx";
import { DropZone, OpenButton } from "./drop.tsx";
import { SendEvents } from "./send-events.tsx";

interface Props {
  events: Events;
  step?: number;
  /** The formats that the tool reads, in a few words. */
  formats: string;
  handle: EditorHandle;
  diagnostics?: Diagnostic[];
  onChange(text: string, replaced: boolean): void;
  onFiles(files: File[]): void;
  /** Given where the tool can say what became of an event. */
  onFollow?(line: number): void;
  /** A foot for the panel. */
  children?: ComponentChildren;
}

/** A tool's events, typed or from files. */
export function EventsPanel({
  events,
  step = 1,
  formats,
  handle,
  diagnostics,
  onChange,
  onFiles,
  onFollow,
  children,
}: Props) {
  const { text, whole, files } = events;
  /** Too much text for an editor is treated as a file, as is a paste over a file that cannot be edited. */
  const takePaste = (pasted: string) => {
    if (whole && pasted.length <= editableBytes) return false;
    onFiles([new File([pasted], "pasted-events")]);
    return true;
  };
  return (
    <section class="panel events" aria-label="Events">
      <header class="panel-head">
        <span class="step">{step}</span>
        <h2>Events</h2>
        <span class="status">{files ? describe(files) : (events.name ?? formats)}</span>
        <div class="actions">
          {!isEmpty(events) && <SendEvents />}
          <OpenButton label="Open events" multiple onFiles={onFiles} />
        </div>
      </header>
      {!whole && (
        <div class="banner">
          <span>The editor shows only the start, read-only. The result covers all the events.</span>
          <button type="button" class="button" onClick={() => onChange(text, false)}>
            Keep only these
          </button>
        </div>
      )}
      <DropZone class="panel-body" hint="Open as events" fallback onFiles={onFiles}>
        <Editor
          handle={handle}
          label="Events"
          text={text}
          readOnly={!whole}
          diagnostics={diagnostics}
          onChange={onChange}
          onPaste={takePaste}
          onFollow={onFollow}
        />
        {text === "" && !files && (
          <Empty icon="open" title="Paste events, or drop a file">
            {formats}, gzipped or not.
          </Empty>
        )}
      </DropZone>
      {children}
    </section>
  );
}

function describe(files: File[]): string {
  const name = files.length === 1 ? files[0]?.name : plural(files.length, "file");
  return `${name} · ${size(files.reduce((sum, file) => sum + file.size, 0))}`;
}
