// What a page leaves to the browser and to the page around it: keys, scrolling and the address.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Tab, exported, folder, until } from "./harness.js";

const pack = exported(folder({ "a.toml": `[[level]]\nmap = "@$."\n[[level]]\nmap = "-----\\n@-$-.\\n-----"` }));

test("the browser keeps its keys, and their actions have others", async (t) => {
  const tab = await Tab.open(t, pack, { hash: "#level=2" });
  await tab.next({ event: "start" });
  // This listener comes after the page's. It notes what that has done, and keeps the browser from acting.
  await tab.page.evaluate(() => addEventListener("keydown", (event) => {
    if (event.defaultPrevented) (globalThis.taken ??= []).push(event.key);
    event.preventDefault();
  }));
  await tab.keys("F2 F3 F5 F5 Tab Shift+Tab Control+m Control+r Control+f Alt+l r Control+z");
  await tab.next({ event: "undo", moves: 0 });
  assert.deepEqual(await tab.page.evaluate("taken"), ["ArrowRight", "z"]);
  await tab.keys("m");
  await tab.heard(/^Sound is off$/);
  await tab.keys("?");
  await tab.next({ screen: "help" });
});

test("a frame never scrolls the page around it, and Tab leads out of it", async (t) => {
  const outer = join(folder({
    "game.html": readFileSync(pack),
    "outer.html": `<body style="margin: 0; height: 5000px"><div style="height: 300px"></div>
      <iframe src="game.html#level=2" width="700" height="400"></iframe><input>`,
  }), "outer.html");
  const tab = await Tab.open(t, outer);
  await tab.next({ event: "start" });
  assert.equal(await tab.page.evaluate("scrollY"), 0);
  await tab.page.evaluate("scrollTo(0, 200)");
  await tab.page.mouse.move(20, 110);
  await tab.page.mouse.click(20, 110);
  for (const keys of ["End", "Space d Control+End", "Escape End PageDown Shift+d", "Shift+PageUp Control+Home"]) {
    await tab.keys(keys);
    await tab.page.mouse.wheel({ deltaY: 120 });
    await sleep(200);
    assert.equal(await tab.page.evaluate("scrollY"), 200, keys);
  }
  await tab.keys("Tab");
  await until(() => tab.page.evaluate(() => document.activeElement.localName === "input"));
});

test("after a reload, Continue beats the level that the address named", async (t) => {
  const tab = await Tab.open(t, pack, { hash: "#level=1" });
  await tab.next({ event: "start", level: 1 });
  await tab.keys("r");
  await tab.next({ event: "start", level: 2 });
  await tab.keys("r");
  await tab.next({ event: "move", level: 2 });
  await tab.page.reload();
  await tab.next({ screen: "title" });
  await tab.page.mouse.click(...(await tab.find("Continue")));
  await tab.next({ event: "start", level: 2, moves: 1 });
});
