// What screen readers get of a page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONES, Tab, exported, folder } from "./harness.js";

const game = exported(folder({
  "game.toml": `id = "pond"\ntitle = "Pond"\n[[pack]]\nfile = "a.toml"\n[[pack]]\nfile = "b.toml"\nneeds = ["one", "two"]\nneeded = 1`,
  "a.toml": `title = "Shore"\n[[level]]\nid = "one"\ntitle = "Reeds"\nnotes = "Push it home."\nmap = "-----\\n@-$.-"\n[[level]]\nid = "two"\nmap = "@$-."`,
  "b.toml": `title = "Deep"\n[[level]]\ntitle = "Secret"\nmap = "@$--."`,
}));
const LOCK = "That level is locked. Solve 1 of these: Shore 1–2.";

test("screens, the focused item, messages and wins are announced, each once", async (t) => {
  const tab = await Tab.open(t, game, { hash: "#level=3" });
  assert.deepEqual(await tab.heard(/Pond/), ["Pond", LOCK, "Play"]);
  await tab.keys("d");
  assert.deepEqual(await tab.heard(/Levels/), ["Levels"]);
  await tab.keys("u Enter");
  assert.deepEqual(await tab.heard(/Reeds/), ["Level 1 of 2", "Reeds", "Push it home."]);
  await tab.keys("r r");
  assert.equal((await tab.heard(/Solved/)).length, 1);
});

test("the language is the player's, and a screen reader can press a button", async (t) => {
  const tab = await Tab.open(t, game, { language: "de-AT" });
  await tab.heard(/Spielen/);
  assert.equal(await tab.page.evaluate("document.documentElement.lang"), "de");
  await tab.page.$eval("[aria-label=Einstellungen]", (button) => button.click());
  await tab.heard(/^Einstellungen\nSprache/);
});

for (const [held, viewport] of Object.entries(PHONES)) {
  test(`on a phone held ${held}, buttons and cells are where the outline says, and a lock says what opens it`, async (t) => {
    const tab = await Tab.open(t, game, { viewport });
    await tab.tap(await tab.find("Levels"));
    await tab.tap(await tab.find("Deep, Locked"));
    assert.deepEqual(await tab.heard(/locked/), [LOCK, "Deep 1, Locked"]);
    await tab.shot(`${held}-locked`);
    await tab.tap(await tab.find("Shore, 0/2"));
    await tab.tap(await tab.find("Shore 1, Reeds"));
    await tab.next({ event: "start", level: 1 });
    await tab.tap(await tab.cell(1, 1));
    await tab.next({ event: "move", moves: 1, pushes: 0 });
    await tab.tap(await tab.find("Undo"));
    await tab.next({ event: "undo", moves: 0 });
    assert.deepEqual((await tab.buttons()).filter(({ label }) => !label), []);
  });
}
