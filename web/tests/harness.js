// Exports pages with the binary in $GRIDMOON, serves them, and watches them play.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createReadStream, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { ENGINE, launch } from "./browser.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const TARGET = process.env.CARGO_TARGET_DIR ?? join(ROOT, "target");
const PHONE = { deviceScaleFactor: 2, hasTouch: true, isMobile: true };
export const PHONES = { upright: { ...PHONE, width: 390, height: 844 }, sideways: { ...PHONE, width: 844, height: 390 } };
const DESKTOP = { width: 900, height: 640 };
const ARROWS = { u: "ArrowUp", d: "ArrowDown", l: "ArrowLeft", r: "ArrowRight" };

export const browser = await launch();
const scratch = mkdtempSync(join(tmpdir(), "gridmoon-"));
let count = 0;

// Firefox gives each local file a storage of its own, so pages that share one need a server.
const server = createServer((request, response) => {
  const file = createReadStream(join(scratch, new URL(request.url, "http://localhost").pathname));
  file.on("error", () => response.writeHead(404).end()).pipe(response.setHeader("Content-Type", "text/html"));
});
await once(server.listen(0, "127.0.0.1"), "listening");

after(async () => {
  await browser.close();
  server.close();
  rmSync(scratch, { recursive: true });
});

export function gridmoon(...args) {
  return execFileSync(process.env.GRIDMOON ?? join(TARGET, "debug/gridmoon"), args, { encoding: "utf8" });
}

/** A new folder with some files. */
export function folder(files) {
  const path = join(scratch, String(++count));
  mkdirSync(path);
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

/** Where the server has a file that `folder` or `exported` made. */
export function address(file) {
  return `http://127.0.0.1:${server.address().port}/${relative(scratch, file)}`;
}

/** Calls `read` until it gives something true, and returns that. `describe` says what was missing. */
export async function until(read, describe = () => String(read)) {
  for (const end = Date.now() + 30_000; Date.now() < end; await sleep(20)) {
    const value = await read();
    if (value) return value;
  }
  assert.fail(`waited in vain for ${await describe()}`);
}

/** A tab that keeps its page's events, and fails its test on any request or error. Points are `[x, y]` in CSS pixels. */
export class Tab {
  /** `before` runs in the page ahead of its scripts. A tab that is opened `beside` another shares its storage. */
  static async open(test, file, { hash = "", url = address(file), viewport = DESKTOP, language = "en", before, beside } = {}) {
    const tab = new Tab();
    tab.downloads = beside?.downloads ?? folder({});
    tab.context = beside?.context ??
      (await browser.createBrowserContext({ downloadBehavior: { policy: "allow", downloadPath: tab.downloads } }));
    // A tab behind another would draw nothing, so each has a window.
    const page = (tab.page = await tab.context.newPage({ type: "window" }));
    const faults = [];
    test.after(async () => {
      if (!beside) await tab.context.close();
      assert.deepEqual(faults, []);
    });
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => /^(blob|data):|\.html|favicon/.test(request.url()) || faults.push(request.url()));
    page.on("console", (message) => message.type() === "debug" && tab.events.push(JSON.parse(message.text())));
    await page.setViewport(viewport);
    await page.evaluateOnNewDocument((language) => {
      Object.defineProperty(navigator, "languages", { value: [language] });
      addEventListener("gridmoon", ({ detail }) => console.debug(JSON.stringify(detail)));
    }, language);
    if (before) await page.evaluateOnNewDocument(before);
    await page.goto(url + hash);
    return tab;
  }

  events = [];

  /** Takes events until one has these fields. */
  next(fields) {
    const seen = [];
    const take = () => {
      while (this.events.length) {
        const event = this.events.shift();
        if (Object.entries(fields).every(([name, value]) => event[name] === value)) return event;
        seen.push(`${event.event} ${event.screen ?? event.level}`);
      }
    };
    return until(take, () => `${JSON.stringify(fields)} among: ${seen.join(", ")}`);
  }

  /** Presses keys in turn, as in "Enter r r Control+z". The letters u, d, l and r are the arrows. */
  async keys(names) {
    const { keyboard } = this.page;
    for (const chord of names.split(" ")) {
      const [key, ...modifiers] = chord.split("+").map((name) => ARROWS[name] ?? name.replace(/^Space$/, " ")).reverse();
      for (const modifier of modifiers) await keyboard.down(modifier);
      // The key comes up without a round trip to the browser, during which a busy machine would repeat it.
      await (ENGINE === "chromium" ? Promise.all([keyboard.down(key), keyboard.up(key)]) : keyboard.press(key));
      for (const modifier of modifiers) await keyboard.up(modifier);
    }
  }

  /** Puts a finger on the first point of each path, moves all along their paths in step, and lifts them. */
  async touch(...paths) {
    const fingers = [];
    for (const [start] of paths) fingers.push(await this.page.touchscreen.touchStart(...start));
    for (let step = 1; step < paths[0].length; step++) {
      for (const [index, finger] of fingers.entries()) await finger.move(...paths[index][step]);
    }
    for (const finger of fingers) await finger.end();
  }

  tap(point) {
    return this.touch([point]);
  }

  swipe([x, y], [dx, dy]) {
    return this.touch([0, 0.5, 1].map((share) => [x + share * dx, y + share * dy]));
  }

  /** The buttons, menu items and levels in view, as screen readers get them: `{ label, x, y, width, height }`. */
  buttons() {
    return this.page.$$eval("#buttons > *", (buttons) =>
      buttons.map((button) => ({ label: button.ariaLabel, ...button.getBoundingClientRect().toJSON() })));
  }

  /** Waits for a button whose label is a text or matches a pattern, and gives its middle. */
  async find(label) {
    const fits = (button) => (typeof label === "string" ? button.label === label : label.test(button.label));
    const others = async () => `${label} among: ${(await this.buttons()).map((button) => button.label).join("; ")}`;
    const { x, y, width, height } = await until(async () => (await this.buttons()).find(fits), others);
    return [Math.round(x + width / 2), Math.round(y + height / 2)];
  }

  /** The board of the last frame, which may reach out of view: `{ x, y, width, height, tile }`. */
  async board() {
    const board = await this.page.waitForSelector("#board:not([hidden])");
    return board.evaluate((board) => ({ ...board.getBoundingClientRect().toJSON(), tile: Number(board.dataset.tile) }));
  }

  /** The middle of a cell. Columns and rows count from 0. */
  async cell(column, row) {
    const { x, y, tile } = await this.board();
    return [Math.round(x + (column + 0.5) * tile), Math.round(y + (row + 0.5) * tile)];
  }

  /** Waits until the latest announcement to screen readers matches a pattern, and gives its lines. */
  async heard(pattern, frame = this.page) {
    const lines = () => frame.$$eval("#live > :last-child > p", (lines) => lines.map((line) => line.textContent));
    const matching = async () => [await lines()].find((lines) => pattern.test(lines.join("\n")));
    return until(matching, async () => `${pattern} in: ${await lines()}`);
  }

  /** A screenshot, which is also kept for a person to look at. */
  async shot(name) {
    mkdirSync(join(TARGET, "screenshots"), { recursive: true });
    return Buffer.from(await this.page.screenshot({ path: join(TARGET, "screenshots", `${ENGINE}-${name}.png`) }));
  }
}
