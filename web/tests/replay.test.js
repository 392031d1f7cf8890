// The player in a page gives the results of the native one. $PLAYER names another build of it to try.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { callEngine, part } from "./browser.js";
import { ROOT, browser, exported, gridmoon } from "./harness.js";

const tab = await browser.newPage();

for (const path of ["levels", "demos", ...readdirSync(join(ROOT, "demos")).filter((name) => !name.includes(".")).map((name) => `demos/${name}`)]) {
  test(`every stored solution and test of ${path}`, async () => {
    const page = exported(join(ROOT, path));
    const player = process.env.PLAYER ? readFileSync(process.env.PLAYER, "base64") : part(page, "player");
    const native = gridmoon("check", "--json", join(ROOT, path)).trim().split("\n").map((line) => JSON.parse(line));
    const expected = native.filter((line) => line.level).map(({ ok, solutions, tests }) => ({ ok, solutions, tests }));
    const [{ reply }] = await callEngine(tab, player, part(page, "game"), ["Verify"]);
    assert.ok(expected.some((level) => level.solutions));
    assert.deepEqual(reply, expected);
  });
}
