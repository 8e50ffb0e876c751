import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { gunzipSync, gzipSync } from "node:zlib";
import { pageTest, toolTests } from "./playground.js";

const events = '{"id":"a","total":9007199254740993,"ts":"2024-05-01T12:00:00Z"}\n';
const packed = (text) => `#share=1.${gzipSync(text).toString("base64url")}`;
const linkTo = (run, more) => packed(JSON.stringify({ version: 1, runs: [run], ...more }));
const unpack = (link) => JSON.parse(gunzipSync(Buffer.from(link.split("share=1.")[1], "base64url")));

toolTests("a link shows the same work elsewhere, and replaces no draft", async (playground, page) => {
  const editor = await playground.touch();
  const [text, shown] = [await playground.text(editor), await playground.snapshot()];
  await playground.click(/^Share/);
  await page.getByText("The link holds your data:").waitFor();
  await page.keyboard.press("Escape");
  const link = await playground.shareLink();
  await playground.touch();
  const draft = page.url();

  await playground.visit(link);
  assert.deepEqual(await playground.snapshot(), shown);
  assert.equal(await playground.text(editor), text);
  await playground.touch(" ");
  assert.equal((await playground.draftTitles()).length, 2);
  await playground.visit(draft);
  assert.equal((await playground.text(editor)).replace(/[ \t]+$/gm, ""), `${text}\n\n`.replace(/[ \t]+$/gm, ""));
});

pageTest("a link keeps a gzipped file byte for byte, and edits as edits", async (playground, page) => {
  const file = gzipSync(events);
  await playground.pick("Open events", "orders.gz", file);
  await playground.rowCountBecomes(1);
  await playground.typeAtEnd("Schema", " ");
  const link = await playground.shareLink();
  assert.deepEqual(unpack(link).runs[0].files.events, [{ name: "orders.gz", base64: file.toString("base64") }]);
  await playground.visit(link);
  assert.deepEqual(await playground.column("total"), ["9007199254740993"]);
  await page.getByText("Edited by you").waitFor();
});

pageTest("plain runs of every operation open in their tool", async (playground, page) => {
  const proto = { name: "a.proto", text: 'syntax = "proto3";\nmessage Sale { int64 at = 1; string shop = 2; }' };
  const open = async (operation, files, options) => {
    await page.evaluate((link) => location.assign(link), linkTo({ operation, files, options }));
    await page.waitForURL(/tool=/);
    await playground.settled();
    assert.deepEqual(await page.getByRole("alert").allTextContents(), []);
  };
  await open("infer", { events }, { name: "orders", key: ["id"] });
  const [schema, table] = [await playground.text("Schema"), await playground.text("Table config")];
  assert.deepEqual([JSON.parse(schema).schemaName, JSON.parse(schema).primaryKeyColumns], ["orders", ["id"]]);
  await open("pinot/JsonToPinotSchema", { jsonfile: events }, { pinotSchemaName: "sales" });
  assert.match(await playground.text("Schema"), /"sales"/);
  await open("pinot/check", { schema, table: table.replace("tenants", "tenant") });
  await playground.problems.getByText("pinot/unknown-key").waitFor();
  await open("pinot/run", { events, schema, table }, { sql: "select total as t from orders", multistage: true });
  assert.deepEqual(await playground.rows(), [{ t: "9007199254740993" }]);
  assert(await page.getByLabel("Multi-stage").isChecked());

  await open("infer", { events }, { to: "druid", name: "orders" });
  assert.match(await playground.text("Spec"), /"dataSource": "orders"/);
  await open("druid/spec", { proto }, { message: "Sale", timestamp: "at", type: "kafka", topic: "sold" });
  assert.match(await playground.text("Spec"), /"topic": "sold"/);

  await open("dpl/run", { events }, { query: "| table total" });
  assert.deepEqual(await playground.rows(), [{ total: "9007199254740993" }]);
  await open("dpl/spark", { events }, { query: "| stats count", job: true });
  assert.match(await playground.text("PySpark job"), /pyspark/);
  await open("dpl/parse", {}, { query: "| stats count" });
  assert.equal(await playground.text("Query"), "| stats count");
});

pageTest("links of version 1 still open", async (playground) => {
  const links = await readFile(new URL("samples/links-v1.txt", import.meta.url), "utf8");
  for (const link of links.trim().split("\n")) {
    await playground.visit(link);
    assert.deepEqual(await playground.column("total"), ["9007199254740993"], link.slice(0, 12));
  }
});

pageTest("a bad link says what is wrong, and leaves the work on screen", async (playground, page) => {
  const good = linkTo({ operation: "infer", files: { events } });
  const altered = (at) => good.slice(0, at) + (good[at] === "A" ? "B" : "A") + good.slice(at + 1);
  const damaged = [];
  for (let at = 24; at < good.length - 1; at += 7) damaged.push(good.slice(0, at), altered(at));
  const cases = [
    ...[...damaged, "#share=", "#share=1.", `${good})`].map((link) => [link, "was cut short or altered"]),
    [good.replace("=1.", "=2."), "is of version 2"],
    [packed(" ".repeat(33 * 2 ** 20)), "unpacks to more than 32 MiB"],
    [packed("[]"), "is not an object"],
    [linkTo({ operation: "infer" }, { version: 7 }), "is of version 7"],
    [linkTo({ operation: "infer", files: { events: 5 } }), "is not an object"],
    [linkTo({ operation: "<b>x</b>/run" }), 'no tool for "<b>x</b>/run"'],
  ];
  await playground.paste("Events", '{"mine":1}');
  for (const [link, message] of cases) {
    await page.evaluate((link) => location.assign(link), link);
    await page.getByRole("alert").getByText(message).waitFor();
    await page.getByRole("alert").getByRole("button").dispatchEvent("click");
  }
  assert.deepEqual(await playground.column("mine"), ["1"]);
  await page.waitForURL(/draft=/);
});

pageTest("markup in a link stays text", async (playground, page) => {
  const markup = '<img src="x" class="injected">';
  const files = { events: { name: markup, text: JSON.stringify({ [markup]: markup }) } };
  const run = { operation: "dpl/run", title: markup, files, options: { query: "*" }, chart: { type: markup } };
  await playground.visit(linkTo(run, { title: markup, description: markup }));
  await playground.touch();
  await playground.click(/^Drafts/);
  assert.equal(await page.locator(".draft strong").textContent(), markup);
  assert.equal(await page.locator(".about").textContent(), markup);
  assert.equal(await page.locator(".injected").count(), 0);
});

pageTest("too much for a link points to the zip", async (playground, page) => {
  await playground.pick("Open events", "noise.csv", `noise\n${randomBytes(900_000).toString("hex")}\n`);
  await playground.rowCountBecomes(1);
  await playground.click(/^Share/);
  await page.getByText("too much data for a link. A zip can hold it").waitFor();
});

pageTest("a link's other sets become drafts once, however often it is reloaded", async (playground) => {
  const runs = ["a=1", "a=2", "a=3"].map((events) => ({
    operation: "dpl/run",
    files: { events },
    options: { query: "*" },
  }));
  const link = packed(JSON.stringify({ version: 1, runs }));
  for (let visits = 0; visits < 3; visits++) {
    await playground.visit(link);
    assert.equal((await playground.draftTitles()).length, 2);
  }
});

pageTest("a MaxMind database is used, and kept byte for byte in drafts and links", async (playground, page) => {
  const database = await readFile(new URL("samples/places.mmdb", import.meta.url));
  const geoip = { name: "places", base64: database.toString("base64") };
  const query = "| iplocation ip | table city";
  await playground.visit(
    linkTo({ operation: "dpl/run", files: { events: "ip=192.0.2.7", geoip }, options: { query } }),
  );
  await playground.touch();
  await playground.visit();
  assert.deepEqual(await playground.column("city"), ["Munich"]);
  assert.deepEqual(unpack(await playground.shareLink()).runs[0].files.geoip, [geoip]);
  await page.keyboard.press("Escape");
  await playground.click("Remove places");
  await playground.problems.getByText("dpl/missing-file").waitFor();
  await playground.drop(page.getByRole("banner"), "places.mmdb", database);
  await playground.rowCountBecomes(1);
  assert.deepEqual(await playground.column("city"), ["Munich"]);
});

pageTest("what the page has no place for is named", async (playground, page) => {
  const named = (name) => ({ name, text: "{}" });
  const files = { Schema: named("s.json"), table: [named("a.json"), named("b.json")], against: named("live.json") };
  await playground.visit(linkTo({ operation: "pinot/check", files, options: { "fail-on": "warning" } }));
  await page.getByRole("alert").getByText("no place for b.json, live.json, --fail-on.").waitFor();
  assert.equal(await playground.text("Schema"), "{}");
});
