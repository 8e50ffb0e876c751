import { linkTo } from "../address.ts";
import { front, type OpenTool, takeFiles } from "../frame.ts";
import { toolNames } from "../tools.ts";
import { downloadZip } from "./actions.ts";

export const command = /Mac|iPhone|iPad/.test(navigator.platform) ? "Cmd" : "Ctrl";

interface Shortcut {
  keys: string;
  does: string;
  matches(event: KeyboardEvent): boolean;
  act(tool: OpenTool, event: KeyboardEvent): void;
}

const withCommand = (key: string) => (event: KeyboardEvent) =>
  (command === "Cmd" ? event.metaKey : event.ctrlKey) && !event.altKey && !event.shiftKey && event.key === key;

const toolAt = ({ code }: KeyboardEvent) => toolNames.find((_, index) => code === `Digit${index + 1}`);

export const shortcuts: Shortcut[] = [
  {
    keys: `${command}+Enter`,
    does: "Run again",
    matches: withCommand("Enter"),
    act: ({ desk }) => desk.runs.request(),
  },
  { keys: `${command}+.`, does: "Stop the run", matches: withCommand("."), act: ({ desk }) => desk.runs.stop() },
  { keys: `${command}+O`, does: "Open files or a zip", matches: withCommand("o"), act: chooseFiles },
  { keys: `${command}+S`, does: "Download as a zip", matches: withCommand("s"), act: downloadZip },
  {
    keys: "F6",
    does: "Next pane; with Shift, back",
    matches: ({ key }) => key === "F6",
    act: (_, { shiftKey }) => moveToPane(shiftKey ? -1 : 1),
  },
  {
    keys: `Ctrl+Shift+1…${toolNames.length}`,
    does: "Switch tool",
    matches: (event) => event.ctrlKey && event.shiftKey && !event.altKey && toolAt(event) !== undefined,
    act: ({ name }, event) => location.assign(linkTo({ tool: toolAt(event) ?? name })),
  },
];

export function listenForShortcuts(): void {
  const handle = (event: KeyboardEvent) => {
    const shortcut = shortcuts.find(({ matches }) => matches(event));
    if (!shortcut || !front.value) return;
    event.preventDefault();
    event.stopPropagation();
    shortcut.act(front.value, event);
  };
  addEventListener("keydown", handle, { capture: true });
}

export function chooseFiles({ desk }: OpenTool): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = () => takeFiles([...(input.files ?? [])], (files) => desk.openFiles(files));
  input.click();
}

/** Focuses what matters most in a pane: its editor or table, or else its first control. */
function moveToPane(step: number): void {
  const visible = (within: ParentNode, selector: string) =>
    [...within.querySelectorAll<HTMLElement>(selector)].filter((element) => element.offsetParent);
  const stops = visible(document, ".masthead, .panel").flatMap((pane) => {
    const main = visible(pane, '.cm-content, [role="grid"]');
    const targets = main.length > 0 ? main : visible(pane, "a, button:enabled, input").slice(0, 1);
    return targets.map((target) => ({ pane, target }));
  });
  const exact = stops.findIndex(({ target }) => target === document.activeElement);
  const at = exact >= 0 ? exact : stops.findIndex(({ pane }) => pane.contains(document.activeElement));
  stops.at((Math.max(at, 0) + step) % stops.length)?.target.focus();
}
