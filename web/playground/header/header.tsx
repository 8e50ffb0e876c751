import { Fragment } from "preact";
import { linkTo } from "../address.ts";
import { type OpenTool, refusal } from "../frame.ts";
import { worksOffline } from "../keeping/offline.ts";
import type { Sheet } from "../keeping/sheet.ts";
import { switchTheme } from "../theme.ts";
import { toolNames, tools } from "../tools.ts";
import { Icon, IconButton } from "../ui/icon.tsx";
import { Menu } from "../ui/menu.tsx";
import { DraftsMenu } from "./drafts-menu.tsx";
import { ShareMenu } from "./share-menu.tsx";
import { command, shortcuts } from "./shortcuts.ts";

/** The build names the logo by its content, in the page. */
const logo = document.querySelector<HTMLLinkElement>('link[rel="icon"]')?.href;

const editorKeys = [
  { keys: `${command}+F`, does: "Search in an editor" },
  { keys: "F8", does: "Go to the editor's next problem" },
  { keys: "Alt+Enter", does: "Apply the fix of the problem at the cursor" },
  { keys: `${command}+Shift+Enter`, does: "Follow the event at the cursor" },
  { keys: "Ctrl+Space", does: "List completions" },
];

export function Header({ tool }: { tool: OpenTool }) {
  const { name, desk } = tool;
  const current = desk.example.value;
  const sheet = desk.sheet.value;
  return (
    <header class="masthead">
      <h1>
        <img src={logo} alt="" width="26" height="26" /> Forebay
      </h1>
      <nav class="tools" aria-label="Tools">
        {toolNames.map((id) => (
          <a
            key={id}
            href={linkTo({ tool: id })}
            title={tools[id].tagline}
            aria-current={id === name ? "page" : undefined}
          >
            {tools[id].label}
          </a>
        ))}
      </nav>
      <div class="actions work">
        <Menu label="Examples" value={current?.title} width={440}>
          {tool.gallery.map((example) => (
            <button
              key={example.name}
              type="button"
              class="menu-item example"
              aria-current={example === current}
              onClick={() => desk.open(example)}
            >
              <strong>{example.title}</strong>
              <span>{example.description}</span>
            </button>
          ))}
        </Menu>
        <DraftsMenu tool={tool} />
        <ShareMenu tool={tool} />
        <button type="button" class="button primary" onClick={() => desk.open()}>
          Start blank
        </button>
      </div>
      <div class="actions site">
        <a class="button quiet" href="docs/" target="_blank" rel="noopener">
          Docs
        </a>
        <Menu label="Shortcuts" width={380}>
          <dl class="keys">
            {[...shortcuts, ...editorKeys].map(({ keys, does }) => (
              <Fragment key={keys}>
                <dt>{does}</dt>
                <dd>
                  <kbd>{keys}</kbd>
                </dd>
              </Fragment>
            ))}
          </dl>
        </Menu>
        <IconButton icon="theme" label="Switch between light and dark" onClick={switchTheme} />
      </div>
      <div class="context">
        <p class="about">{current?.description ?? sheet.about.description ?? tool.invitation}</p>
        <p class="facts">
          <SaveState sheet={sheet} />
          <span class="offline" data-holds={worksOffline.value}>
            Works offline
          </span>
          <span class="privacy" title="The engine runs in this tab, and nothing is uploaded">
            <Icon name="lock" /> Your data stays here
          </span>
          <span title="What the answers are checked against">{tools[name].engine}</span>
        </p>
      </div>
      {refusal.value && <Refusal />}
      <LeftOut sheet={tool.desk.sheet.value} />
    </header>
  );
}

function SaveState({ sheet }: { sheet: Sheet }) {
  if (sheet.failure.value) return <span class="tally error">Not saved: {sheet.failure.value}</span>;
  return (
    <span class="saved" data-holds={sheet.id.value !== undefined} aria-busy={sheet.saving.value}>
      <Icon name="check" /> Draft saved
    </span>
  );
}

function Refusal() {
  const dismiss = () => {
    refusal.value = undefined;
  };
  return (
    <div class="banner error" role="alert">
      <Icon name="error" />
      <span>{refusal.value} Nothing below comes from it.</span>
      <IconButton icon="close" label="Dismiss" onClick={dismiss} />
    </div>
  );
}

function LeftOut({ sheet: { leftOut } }: { sheet: Sheet }) {
  const dismiss = () => {
    leftOut.value = [];
  };
  if (leftOut.value.length === 0) return null;
  return (
    <div class="banner warning" role="alert">
      <Icon name="warning" />
      <span>
        The page has no place for {leftOut.value.join(", ").slice(0, 200)}. What you run and save here goes without.
      </span>
      <IconButton icon="close" label="Dismiss" onClick={dismiss} />
    </div>
  );
}
