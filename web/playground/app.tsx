import { effect } from "@preact/signals";
import { render } from "preact";
import type { Forebay } from "../client/index.ts";
import { type Address, linkTo, readAddress } from "./address.ts";
import { adopt, front, refusal, visit } from "./frame.ts";
import { Header } from "./header/header.tsx";
import { listenForShortcuts } from "./header/shortcuts.ts";
import { keepForOffline } from "./keeping/offline.ts";
import { loaders } from "./loaders.ts";
import { firstResult } from "./startup.ts";
import { tools } from "./tools.ts";
import { notifyFailure, Toast } from "./ui/toast.tsx";

/** How long the page waits for its first result before it draws without one, as it must on a slow connection. */
const patienceMilliseconds = 500;

export async function start(address: Address, forebay: Forebay): Promise<void> {
  adopt(loaders, address.tool, forebay);
  await visit(address);
  addEventListener("hashchange", () => visit(readAddress()).catch(notifyFailure));
  effect(() => {
    if (!front.value) return;
    const { name, desk } = front.value;
    // A refused link stays in the address, to be tried again or sent back.
    if (!refusal.value) history.replaceState(null, "", linkTo({ tool: name, ...desk.sheet.value.place }));
    document.title = `Forebay · ${tools[name].tagline}`;
  });
  // Drawing the page now would take the processor from the first run, and would be done twice.
  await Promise.race([firstResult, new Promise((resume) => setTimeout(resume, patienceMilliseconds))]);
  const root = document.getElementById("app") as HTMLElement;
  root.replaceChildren();
  render(<App />, root);
  listenForShortcuts();
  firstResult.then(keepForOffline);
}

function App() {
  if (!front.value) return null;
  return (
    <>
      <Header tool={front.value} />
      {front.value.view()}
      <Toast />
    </>
  );
}
