// A level that runs in real time.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Tab, exported, folder } from "./harness.js";

const game = exported(folder({
  "a.toml": `rules = ["sokoban", "clock.lua"]\nmap = "@$--."`,
  "clock.lua": `tick(0.02) on("tick", function() vars.ticks = (vars.ticks or 0) + 1 end)`,
}));

test("the page ticks, except while it is hidden and after an undo", async (t) => {
  const tab = await Tab.open(t, game, { hash: "#level=1" });
  const setHidden = (value) => tab.page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    // Ticks from before are reported with the next frame.
    return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  }, value);
  const assertStopped = async () => {
    tab.events.length = 0;
    await sleep(300);
    assert.deepEqual(tab.events.filter(({ event }) => event === "move"), []);
  };
  await tab.next({ event: "move", moves: 5 });
  await setHidden(true);
  await assertStopped();
  await setHidden(false);
  await tab.next({ event: "move" });

  await tab.keys("r");
  const { moves } = await tab.next({ event: "move", pushes: 1 });
  await tab.next({ event: "move", moves: moves + 5 });
  await tab.keys("z");
  await tab.next({ event: "undo", moves: moves - 1, pushes: 0 });
  await tab.heard(/Clock stopped/);
  await assertStopped();
  await tab.keys("l");
  await tab.next({ event: "move", moves, pushes: 0 });
});
