import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter } from "@zip.js/zip.js";
import { pageTest, toolTests } from "./playground.js";
import { root } from "./site.js";

async function zip(files) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  for (const [path, content] of Object.entries(files)) {
    await writer.add(path, new Uint8ArrayReader(new Uint8Array(Buffer.from(content))));
  }
  return Buffer.from(await writer.close());
}

/** Downloads the zip, has the command test its unpacked files, and gives them by their path in the folder. */
async function exportAndTest(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("ControlOrMeta+s")]);
  const bytes = await readFile(await download.path());
  const folder = await mkdtemp(join(tmpdir(), "forebay-zip-"));
  const files = {};
  try {
    for (const entry of await new ZipReader(new Uint8ArrayReader(new Uint8Array(bytes))).getEntries()) {
      const content = Buffer.from(await entry.getData(new Uint8ArrayWriter(), { useWebWorkers: false }));
      files[entry.filename.replace(/^.*?\//, "")] = content;
      await mkdir(dirname(join(folder, entry.filename)), { recursive: true });
      await writeFile(join(folder, entry.filename), content);
    }
    execFileSync(join(root, "bin", "forebay"), ["test", folder], { encoding: "utf8" });
  } finally {
    await rm(folder, { recursive: true });
  }
  return { bytes, files };
}

async function open(playground, bytes, name = "work.zip") {
  const before = playground.page.url();
  await playground.drop(playground.page.getByRole("banner"), name, bytes);
  await playground.page.waitForURL((address) => address.href !== before);
  await playground.settled();
}

toolTests("every example's zip passes forebay test, and opens as it was", async (playground, page) => {
  const examples = page.getByRole("group", { name: "Examples" }).getByRole("button");
  for (let index = 0, count = 1; index < count; index++) {
    await playground.click(/^Examples/);
    count = await examples.count();
    await examples.nth(index).click();
    const shown = await playground.snapshot();
    const { bytes, files } = await exportAndTest(page);
    for (const { expected } of JSON.parse(files["scenario.json"]).runs) assert(JSON.parse(files[expected]).tables);
    await open(playground, bytes);
    assert.deepEqual(await playground.snapshot(), shown);
    assert.deepEqual(await page.getByRole("alert").allTextContents(), []);
  }
});

pageTest("a zip keeps exact values and bytes, fixes the clock, and tames file names", async (playground, page) => {
  const events = gzipSync('{"big":9007199254740993,"tiny":1e-7,"huge":1e21,"ts":1700000000000}\n');
  await playground.pick("Open events", "Schema.JSON", events);
  await playground.rowCountBecomes(1);
  await playground.paste("Query", "select big, now() from events");
  const { files } = await exportAndTest(page);
  assert.deepEqual(files["Schema.JSON"], events);
  assert.match(files["expected-2.json"].toString(), /9007199254740993/);

  // A config that was inferred, and then edited in the folder, is not inferred again.
  const schema = files["2/schema.json"].toString().replace('"tiny"', '"mine"');
  await open(playground, await zip({ ...files, "2/schema.json": schema }));
  await page.getByText("Edited by you").waitFor();
  assert.equal(await playground.text("Schema"), schema);
});

pageTest("zipped folders open with all their queries, each as a draft", async (playground, page) => {
  const files = {};
  for (const folder of ["auth-log", "unnest"]) {
    for (const name of await readdir(join(root, "examples", folder))) {
      files[`all/${folder}/${name}`] = await readFile(join(root, "examples", folder, name));
    }
  }
  await open(playground, await zip(files));
  await page.getByText("1 more draft").waitFor();
  assert.equal((await playground.draftTitles()).length, 2);
  await playground.click(/^Samples/);
  await playground.click("What was run with sudo?");
  const { runs } = JSON.parse((await exportAndTest(page)).files["scenario.json"]);
  const asked = ({ title, options, chart }) => ({ title, options, chart });
  assert.deepEqual(runs.map(asked), JSON.parse(files["all/auth-log/scenario.json"]).runs.map(asked));
});

pageTest("a bad zip is refused with its cause, and the work stays", async (playground, page) => {
  const manifest = (events, version = 1) =>
    JSON.stringify({ version, runs: [{ operation: "infer", files: { events } }] });
  const good = await zip({ "scenario.json": manifest("e"), "xx/y": "", e: '{"n":1}\n'.repeat(100_000) });
  const patched = (offset, value) => {
    const bytes = Buffer.from(good);
    bytes.writeUInt32LE(value, bytes.lastIndexOf("PK\x01\x02") + offset);
    return bytes;
  };
  const [checksum, declaredSize] = [16, 24];
  const cases = [
    [Buffer.from(good.toString("latin1").replaceAll("xx/y", "../y"), "latin1"), /is refused: .*(leads out|Unsafe)/],
    [patched(declaredSize, 2 ** 31), /unpacks to more than/],
    [patched(declaredSize, 100), /e could not be unpacked/],
    [patched(checksum, 1), /e could not be unpacked/],
    [good.subarray(0, 200), /is refused/],
    [await zip({ "scenario.json": manifest("../e"), e: "" }), /names "..\/e", which is not in the zip/],
    [await zip({ "scenario.json": manifest("e", 2), e: "" }), /is of version 2/],
    [await zip({ "scenario.json": "{" }), /is not JSON/],
    [await zip({ "notes.txt": "" }), /has no scenario.json/],
  ];
  for (const [bytes, message] of cases) {
    await playground.drop(page.getByRole("banner"), "bad.zip", bytes);
    await page.getByText(message).waitFor();
    await page.getByRole("button", { name: "Dismiss" }).click();
  }
  await playground.rowCountBecomes(42);
  assert.deepEqual(await playground.draftTitles(), []);
});
