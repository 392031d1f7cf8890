// Times a page's first frame and some calls in Chromium. Its arguments are the page, and a JSON file of calls.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { callEngine, launch, part } from "../tests/browser.js";

const [page, calls] = process.argv.slice(2);
const browser = await launch();
const tab = await browser.newPage();
await tab.setViewport({ width: 1280, height: 720 });
await tab.evaluateOnNewDocument(() => {
  globalThis.firstFrame = new Promise((done) => addEventListener("gridmoon", () => done(performance.now() / 1000)));
});
await tab.goto(pathToFileURL(page).href);
const first = await tab.evaluate("firstFrame");
await tab.goto("about:blank");
const timed = await callEngine(tab, part(page, "player"), part(page, "game"), JSON.parse(readFileSync(calls, "utf8")));
console.log(JSON.stringify({ first, seconds: timed.map(({ seconds }) => seconds), last: timed.at(-1).reply }));
await browser.close();
