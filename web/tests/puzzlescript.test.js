// A page that was exported from PuzzleScript source.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, Tab, exported } from "./harness.js";

const ducklings = exported(join(ROOT, "demos/ducklings.txt"));

test("a PuzzleScript game tells its first message, and is won", async (t) => {
  const tab = await Tab.open(t, ducklings, { hash: "#level=1" });
  await tab.next({ event: "start" });
  await tab.keys("Enter ArrowRight ArrowRight ArrowRight ArrowRight ArrowDown");
  assert.equal((await tab.next({ event: "move", status: "won" })).moves, 5);
  await tab.shot("puzzlescript");
});
