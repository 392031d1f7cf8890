// Exports pages with the binary in $GRIDMOON, and watches them play.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { launch } from "./browser.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PHONE = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };
const TARGET = process.env.CARGO_TARGET_DIR ?? join(ROOT, "target");

export const browser = await launch();
const scratch = mkdtempSync(join(tmpdir(), "gridmoon-"));
let count = 0;

after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

export function gridmoon(...args) {
  return execFileSync(process.env.GRIDMOON ?? join(TARGET, "debug/gridmoon"), args, { encoding: "utf8" });
}

/** A new folder with some files. */
export function folder(files) {
  const path = join(scratch, String(++count));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), text);
  }
  return path;
}

export function exported(path) {
  const page = join(scratch, `${++count}.html`);
  gridmoon("export", path, "-o", page);
  return page;
}

/** A tab that keeps its page's events, and fails its test on any request or error. */
export class Tab {
  static async open(test, file, { hash = "", before = () => {}, context, ...options } = {}) {
    const tab = new Tab();
    tab.context = context ?? (await browser.newContext({ locale: "en", ...options }));
    tab.page = await tab.context.newPage();
    const faults = [];
    tab.page.on("pageerror", (error) => faults.push(error.message));
    tab.page.on("request", (request) => /^(blob|data):|\.html/.test(request.url()) || faults.push(request.url()));
    await tab.page.exposeFunction("report", (event) => tab.events.push(event));
    await tab.page.addInitScript(() => addEventListener("gridmoon", ({ detail }) => globalThis.report(detail)));
    await tab.page.addInitScript(before);
    await tab.page.goto(pathToFileURL(file) + hash);
    test.after(async () => {
      await tab.context.close();
      assert.deepEqual(faults, []);
    });
    return tab;
  }

  events = [];

  /** Takes events until one has these fields. */
  async next(fields) {
    const seen = [];
    for (const end = Date.now() + 60_000; Date.now() < end; await this.page.waitForTimeout(20)) {
      while (this.events.length) {
        const event = this.events.shift();
        if (Object.entries(fields).every(([name, value]) => event[name] === value)) return event;
        seen.push(`${event.event} ${event.screen ?? event.level}`);
      }
    }
    assert.fail(`no ${JSON.stringify(fields)} among: ${seen.join(", ")}`);
  }

  async keys(names) {
    for (const name of names.split(" ")) await this.page.keyboard.press({ u: "ArrowUp", d: "ArrowDown", l: "ArrowLeft", r: "ArrowRight" }[name] ?? name);
  }

  async swipe([x, y], [dx, dy]) {
    const session = await this.context.newCDPSession(this.page);
    const touch = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", [{ x, y }]);
    for (const share of [0.5, 1]) await touch("touchMove", [{ x: x + share * dx, y: y + share * dy }]);
    await touch("touchEnd", []);
  }

  /** A screenshot, which is also kept for a person to look at. */
  shot(name) {
    return this.page.screenshot({ path: join(TARGET, "screenshots", `page-${name}.png`) });
  }
}
