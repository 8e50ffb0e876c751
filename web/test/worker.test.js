import assert from "node:assert/strict";
import { pageTest } from "./playground.js";

/** Records the verbs that the page sends to its workers, in `window.sent`. */
const recordCommands = (page) =>
  page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    window.sent = [];
    Worker.prototype.postMessage = function (message, transfer) {
      window.sent.push(message.verb);
      post.call(this, message, transfer);
    };
  });

pageTest(
  "a config edit does not send the events again",
  async (playground, page) => {
    await page.evaluate(() => window.sent.splice(0));
    await playground.typeAtEnd("Schema", "  ");
    const sent = await page.evaluate(() => window.sent);
    assert(sent.includes("run") && !sent.includes("load"), sent.join());
  },
  { prepare: recordCommands },
);

pageTest("a dead worker is replaced, and the result on screen can still be read", async (playground, page) => {
  const [worker] = page.workers();
  await Promise.all([worker.waitForEvent("close"), worker.evaluate(() => setTimeout(close))]);
  await page.waitForFunction(async () => (await navigator.locks.query()).held.length === 0);
  assert.equal((await playground.downloadRows()).length, 42);
});

pageTest("a crash during a run is reported, and the next change runs again", async (playground, page) => {
  await page.workers()[0].evaluate(() => {
    self.forebayCommand = () => undefined;
  });
  await playground.typeAtEnd("Schema", " ");
  await playground.problems.getByText("page/engine-stopped").waitFor();
  await playground.replace("Schema", '"comments"', '"a_new_column"');
  await playground.grid.getByText("a_new_column").waitFor();
});

pageTest("a run that never ends gives way to the next change", async (playground, page) => {
  await page.workers()[0].evaluate(() => {
    self.forebayCommand = () => {
      for (;;);
    };
  });
  await playground.editor("Schema").press("Space");
  await playground.replace("Schema", '"comments"', '"a_new_column"');
  await playground.grid.getByText("a_new_column").waitFor();
});

pageTest("the client loads bytes once, runs on them, and keeps integers exact", async (_, page) => {
  const answer = await page.evaluate(async () => {
    const forebay = await (await import("./assets/forebay.js")).open();
    const events = await forebay.load(new TextEncoder().encode('{"big":9007199254740993}'));
    const { files } = await forebay.run("infer", { files: { events } });
    const configs = { schema: files["schema.json"], table: files["table.json"] };
    const { tables } = await forebay.run("pinot/run", { files: { events, ...configs } });
    const { diagnostics } = await forebay.run("pinot/walk", {});
    forebay.close();
    const closed = await forebay.run("infer", { files: { events } }).catch((error) => error.message);
    return { big: tables[0].rows[0][0], code: diagnostics[0].code, closed };
  });
  assert.deepEqual(answer, { big: 9007199254740993n, code: "usage/unknown-operation", closed: "Forebay is closed" });
});
