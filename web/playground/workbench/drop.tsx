import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { takeFiles } from "../frame.ts";
import { IconButton } from "../ui/icon.tsx";

interface ZoneProps {
  class: string;
  hint: string;
  /** Also takes files dropped anywhere on the page outside the other zones. */
  fallback?: boolean;
  onFiles(files: File[]): void;
  children: ComponentChildren;
}

/** An area that takes dropped files. */
export function DropZone({ class: names, hint, fallback, onFiles, children }: ZoneProps) {
  const zone = useRef<HTMLDivElement>(null);
  const [over, setOver] = useState(false);
  useEffect(() => {
    const handle = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      const target = event.target instanceof Element ? event.target.closest(".drop-zone") : null;
      const mine = target ? target === zone.current : fallback === true;
      setOver(mine && event.type === "dragover");
      if (!mine) return;
      // Otherwise an editor would insert the file's text, or the browser would leave the page to show it.
      event.preventDefault();
      event.stopPropagation();
      if (event.type === "drop") takeFiles([...event.dataTransfer.files], onFiles);
    };
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, handle, { capture: true, signal: listening.signal });
    }
    return () => listening.abort();
  }, [fallback, onFiles]);
  return (
    <div class={`drop-zone ${names}`} ref={zone}>
      {children}
      {over && <div class="drop-hint">{hint}</div>}
    </div>
  );
}

interface ButtonProps {
  label: string;
  multiple?: boolean;
  onFiles(files: File[]): void;
}

/** A button that opens the file picker. */
export function OpenButton({ label, multiple, onFiles }: ButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    takeFiles([...(currentTarget.files ?? [])], onFiles);
    // Choosing the same file again is then a change too.
    currentTarget.value = "";
  };
  return (
    <>
      <IconButton icon="open" label={label} onClick={() => input.current?.click()} />
      <input type="file" hidden multiple={multiple} ref={input} onChange={take} />
    </>
  );
}
