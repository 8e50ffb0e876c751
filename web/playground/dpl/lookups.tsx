import { IconButton } from "../ui/icon.tsx";
import { DropZone, OpenButton } from "../workbench/drop.tsx";
import type { Workspace } from "./workspace.ts";

/** The tables that a query can name, and the database of iplocation. */
export function Lookups({ workspace }: { workspace: Workspace }) {
  const draft = workspace.draft.value;
  const lookups = [...draft.lookups, ...draft.geoip];
  const add = (files: File[]) => workspace.addLookups(files);
  return (
    <DropZone class="panel-foot lookups" hint="Add as a lookup table" onFiles={add}>
      <h3>Lookups</h3>
      {lookups.map((file) => (
        <span key={file.name} class="chip">
          <span>{file.name}</span>
          <IconButton icon="close" label={`Remove ${file.name}`} onClick={() => workspace.removeLookup(file)} />
        </span>
      ))}
      {lookups.length === 0 && <span class="status">Drop a CSV table or an .mmdb here</span>}
      <div class="actions">
        <OpenButton label="Add a lookup table" multiple onFiles={add} />
      </div>
    </DropZone>
  );
}
