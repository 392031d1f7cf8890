// Choosing a value for a cell.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { PHONES, ROOT, Tab, exported } from "./harness.js";

const digits = exported(join(ROOT, "demos/digits.toml"));

for (const [name, viewport] of Object.entries(PHONES)) {
  test(`${name}: a tap shows a cell's values, and another chooses one`, async (t) => {
    const tab = await Tab.open(t, digits, { viewport, hash: "#level=1" });
    await tab.next({ event: "start" });
    await tab.tap(await tab.cell(3, 3));
    await tab.heard(/Choose a value/);
    await tab.shot(`values-${name}`);
    await tab.tap(await tab.find("1"));
    assert.equal((await tab.next({ event: "move" })).moves, 1);
  });
}

test("a digit key fills the cell at the cursor", async (t) => {
  const tab = await Tab.open(t, digits, { hash: "#level=1" });
  await tab.next({ event: "start" });
  await tab.keys("ArrowRight ArrowRight 1");
  assert.equal((await tab.next({ event: "move" })).moves, 1);
});
