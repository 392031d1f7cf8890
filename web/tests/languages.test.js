// A page in the browser's language, with the glyphs that its export gave it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { exported, folder, Tab } from "./harness.js";

test("a page draws the letters of the translation that suits the browser", async (t) => {
  // Only the fallback font has these letters. As boxes, both titles would look the same.
  const page = exported(folder({
    "game.toml": "id = 'letters'\ntheme.stars = false\ntranslations = { hy = 'hy.toml', ka = 'ka.toml' }\n[[pack]]\nfile = 'a.toml'",
    "a.toml": "title = 'Box'\nmap = '#@$.#'",
    "hy.toml": "Box = 'տուփ'",
    "ka.toml": "Box = 'ყუთი'",
  }));
  const heading = async (language) => {
    const tab = await Tab.open(t, page, { hash: "#level=1", language });
    await tab.next({ level: 1 });
    await tab.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    return tab.page.screenshot({ encoding: "base64", clip: { x: 0, y: 0, width: 300, height: 60 } });
  };
  const armenian = await heading("hy");
  assert.equal(await heading("hy-AM"), armenian);
  assert.notEqual(await heading("ka-GE"), armenian);
});
