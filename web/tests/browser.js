// Headless Chromium, and the pages that it opens.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";

export function launch() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium || command -v chromium-browser"], { encoding: "utf8" });
  return chromium.launch({ executablePath: executablePath.trim() });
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
