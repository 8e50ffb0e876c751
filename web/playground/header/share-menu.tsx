import { useEffect, useState } from "preact/hooks";
import { thousands } from "../format.ts";
import type { OpenTool } from "../frame.ts";
import { Icon } from "../ui/icon.tsx";
import { Menu } from "../ui/menu.tsx";
import { notify } from "../ui/toast.tsx";
import { downloadZip, makeLink } from "./actions.ts";

/** Chat and mail programs start to cut links at about this length. */
const safeCharacters = 8000;

/** The two ways to pass work on. */
export function ShareMenu({ tool }: { tool: OpenTool }) {
  return (
    <Menu label="Share" width={380}>
      <Link tool={tool} />
      <button type="button" class="menu-item example" onClick={() => downloadZip(tool)}>
        <strong>Download as a zip</strong>
        <span>A scenario folder with these files and their results. It opens here, and forebay test checks it.</span>
      </button>
    </Menu>
  );
}

function Link({ tool }: { tool: OpenTool }) {
  const [link, setLink] = useState<string>();
  const [failure, setFailure] = useState<string>();
  useEffect(() => void makeLink(tool).then(setLink, (error: Error) => setFailure(error.message)), []);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(link ?? "");
      notify("Copied. The link holds your data, so share it as you would the files.");
    } catch {
      notify("This browser does not let the page copy. Select the link under Share, and copy it yourself.");
    }
  };
  if (failure) return <p class="menu-hint">There is no link: {failure}. A zip can hold it.</p>;
  return (
    <div class="share" aria-busy={!link}>
      <p class="warning">
        <Icon name="warning" />
        <span>
          <strong>The link holds your data:</strong> every event, config and query here. Anyone who has it can read
          them. No server stores it, so it cannot be taken back.
        </span>
      </p>
      <div class="menu-field">
        <input aria-label="Link" readOnly value={link} onFocus={({ currentTarget }) => currentTarget.select()} />
        <button type="button" class="button primary" disabled={!link} onClick={copy}>
          <Icon name="link" /> Copy link
        </button>
      </div>
      {link && link.length > safeCharacters && (
        <p>It has {thousands(link.length)} characters, and some chat and mail programs would cut it.</p>
      )}
    </div>
  );
}
