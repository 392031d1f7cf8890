// Fingers on a phone, and the mouse.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PHONES, ROOT, Tab, exported, folder, until } from "./harness.js";

const ROWS = `${"-".repeat(31)}\\n`.repeat(15);
/** The first level is open floor, with the player at 15,15. */
const pack = exported(folder({
  "a.toml": `[[level]]\nmap = "${ROWS}${"-".repeat(15)}@${"-".repeat(15)}\\n${ROWS}-$."\n` +
    Array.from({ length: 60 }, (_, index) => `[[level]]\ntitle = "Hall ${index}"\nmap = "@$${"-".repeat(index)}."\n`).join(""),
}));

/** The points of a straight path. */
const path = ([x, y], [dx, dy], steps = 6) => Array.from({ length: steps + 1 }, (_, step) => [x + (dx * step) / steps, y + (dy * step) / steps]);

/** Opens the large level from the title, and waits for the camera of a touch screen. */
async function touchLargeLevel(t, viewport) {
  const tab = await Tab.open(t, pack, { viewport });
  await tab.tap(await tab.find("Play"));
  await tab.next({ event: "start", level: 1 });
  await until(async () => (await tab.board()).tile >= 42);
  // A touch any sooner could be the second half of a double tap.
  await sleep(500);
  return tab;
}

/** Asserts that no move has been made, since that of a key is the first. */
async function assertNoMoves(tab) {
  await tab.keys("u");
  await tab.keys("z");
  assert.equal((await tab.next({ event: "undo" })).moves, 0);
}

for (const [name, viewport] of Object.entries(PHONES)) {
  test(`${name}: a tap and a swipe each move once`, async (t) => {
    const tab = await touchLargeLevel(t, viewport);
    await tab.tap(await tab.cell(16, 15));
    assert.equal((await tab.next({ event: "move" })).moves, 1);
    await tab.swipe(await tab.cell(14, 15), [90, 0]);
    assert.equal((await tab.next({ event: "move" })).moves, 2);
  });

  test(`${name}: a pinch zooms, drags look around, and neither moves`, async (t) => {
    const tab = await touchLargeLevel(t, viewport);
    const [[x, y], start] = [await tab.cell(15, 15), await tab.board()];
    await tab.touch(path([x - 100, y], [200, 0]));
    await until(async () => (await tab.board()).x > start.x + 150);
    await tab.touch(path([x - 30, y], [-60, 0]), path([x + 30, y], [-60, 0]));
    await until(async () => (await tab.board()).x < start.x + 150);
    assert.equal((await tab.board()).tile, start.tile);
    await tab.touch(path([x - 30, y], [-30, 0]), path([x + 30, y], [30, 0]));
    await until(async () => Math.abs((await tab.board()).tile - 2 * start.tile) <= 2);
    await tab.shot(`pinched-${name}`);
    await assertNoMoves(tab);
  });

  test(`${name}: a list scrolls under a finger, and opens a level only on a tap`, async (t) => {
    const tab = await Tab.open(t, pack, { viewport });
    await tab.tap(await tab.find("Levels"));
    const first = await tab.find(/Hall 0\b/);
    await sleep(500);
    const labels = async () => (await tab.buttons()).map((button) => button.label).join();
    await tab.touch(path([first[0], viewport.height * 0.7], [0, -viewport.height * 0.6]));
    await until(async () => !/Hall 0\b/.test(await labels()));
    await sleep(3000);
    assert.ok(!tab.events.some((event) => event.screen === "level"));
    await tab.tap(await tab.find(/Hall/));
    assert.ok((await tab.next({ event: "start" })).level > 2);
  });
}

test("both buttons of the mouse jam nothing", async (t) => {
  const tab = await Tab.open(t, pack, { hash: "#level=1" });
  const { mouse } = tab.page;
  await tab.next({ event: "start" });
  await mouse.move(...(await tab.cell(18, 15)));
  for (const step of ["down left", "down right", "up left", "up right"]) {
    const [verb, button] = step.split(" ");
    await mouse[verb]({ button });
  }
  await mouse.click(...(await tab.cell(13, 15)));
  assert.equal((await tab.next({ event: "move" })).moves, 2);
});

test("the second half of a double click does not reach the level", async (t) => {
  const tab = await Tab.open(t, pack, { hash: "#level=1" });
  await tab.next({ event: "start" });
  await tab.keys("Escape");
  await tab.page.mouse.click(...(await tab.find("Resume")));
  await Promise.all([tab.page.mouse.down(), tab.page.mouse.up()]);
  await tab.next({ screen: "level" });
  await assertNoMoves(tab);
});

test("a fast drag in links fills in the cells, and may end off the board", async (t) => {
  const tab = await Tab.open(t, exported(join(ROOT, "demos/links.toml")), { hash: "#level=1" });
  const { mouse } = tab.page;
  await tab.next({ event: "start" });
  await mouse.move(...(await tab.cell(0, 3)));
  await mouse.down();
  await mouse.move(890, (await tab.cell(0, 3))[1]);
  await mouse.up();
  await tab.next({ event: "move", moves: 3 });
  await tab.keys("z");
  assert.equal((await tab.next({ event: "undo" })).moves, 0);
});
