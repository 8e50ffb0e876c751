import { Forebay } from "../../client/index.ts";
import { download } from "../files.ts";
import type { OpenTool } from "../frame.ts";
import type { Scenario } from "../scenario.ts";
import { notify, notifyAtLength, notifyFailure } from "../ui/toast.tsx";

/** Waits for the run under way, so that what the page derives belongs to the present inputs. */
async function settledScenario({ desk }: OpenTool): Promise<Scenario> {
  await desk.runs.idle();
  return desk.scenario();
}

export async function makeLink(tool: OpenTool): Promise<string> {
  return (await import("../keeping/link.ts")).linkOf(await settledScenario(tool));
}

/** The zip's results come from a worker of its own, so that a run that never ends holds nothing else up. */
export async function downloadZip(tool: OpenTool): Promise<void> {
  const forebay = new Forebay(tool.name);
  let stopped = false;
  const stop = () => {
    stopped = true;
    forebay.close();
  };
  try {
    notifyAtLength("Making the zip…", { label: "Cancel", act: stop });
    const zip = await (await import("../keeping/zip-export.ts")).zipOf(await settledScenario(tool), forebay);
    if (stopped) return;
    download(zip.name, zip);
    notify(`Made ${zip.name}. Unpack it, and forebay test checks its results.`);
  } catch (error) {
    if (!stopped) notifyFailure(error);
  } finally {
    forebay.close();
  }
}
