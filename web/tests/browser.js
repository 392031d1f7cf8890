// The headless browser that $ENGINE names, which is `chromium` or `firefox`, and the pages that it opens.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import puppeteer from "puppeteer-core";

export const ENGINE = process.env.ENGINE ?? "chromium";

const ENGINES = {
  // Chromium's sandbox does not start as root, which is how containers run.
  chromium: { programs: "chromium chromium-browser", browser: "chrome", args: ["--no-sandbox"] },
  firefox: { programs: "firefox-esr firefox", browser: "firefox", extraPrefsFirefox: { "dom.w3c_touch_events.enabled": 1 } },
};

export function launch() {
  const { programs, ...options } = ENGINES[ENGINE];
  const found = execFileSync("sh", ["-c", `for name in ${programs}; do command -v $name && break; done`], { encoding: "utf8" });
  return puppeteer.launch({ executablePath: found.trim(), ...options });
}

/** The base64 of the player or of the game in an exported page. */
export function part(file, id) {
  return new RegExp(`<script id="${id}"[^>]*>([^<]*)<`).exec(readFileSync(file, "utf8"))[1];
}

/** Makes calls on an engine of its own in a tab, and gives each reply with the seconds that it took. */
export async function callEngine(tab, player, game, calls) {
  const engine = readFileSync(new URL("../engine.js", import.meta.url), "utf8");
  return tab.evaluate(async ({ engine, player, game, calls }) => {
    const bytes = (text) => Uint8Array.from(atob(text), (sign) => sign.charCodeAt(0));
    const { Engine } = await import(`data:text/javascript,${encodeURIComponent(engine)}`);
    const plain = new Blob([bytes(player)]).stream().pipeThrough(new DecompressionStream("gzip"));
    globalThis.compiled ??= await WebAssembly.compile(await new Response(plain).arrayBuffer());
    const opened = await Engine.open(globalThis.compiled, bytes(game));
    return calls.map((call) => {
      const start = performance.now();
      return { reply: opened.call(call), seconds: (performance.now() - start) / 1000 };
    });
  }, { engine, player, game, calls });
}
