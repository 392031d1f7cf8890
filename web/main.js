// Unpacks the player and the game from the page, and ties them to the browser.

import { Engine } from "./engine.js";
import { followGamepads, followKeys, followPointers, keepHostStill } from "./devices.js";
import { Shell } from "./shell.js";

/**
 * @param {string} id Of an element that holds base64.
 * @returns {Uint8Array<ArrayBuffer>}
 */
function unpack(id) {
  const base64 = document.getElementById(id)?.textContent ?? "";
  // Browsers from 2025 on have this, and it takes a fraction of the time.
  if ("fromBase64" in Uint8Array) return /** @type {any} */ (Uint8Array).fromBase64(base64);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** Compiles the player while it is being decompressed. */
function compilePlayer() {
  const plain = new Response(unpack("player")).body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(plain, { headers: { "Content-Type": "application/wasm" } }));
}

/** Takes `#level=N` off the address and gives N, so that a reload goes on from where the player then is. */
function takeAddressedLevel() {
  const digits = /^#level=(\d{1,9})$/.exec(location.hash)?.[1];
  if (!digits) return null;
  history.replaceState(history.state, "", location.href.split("#")[0]);
  return Number(digits);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Shell} shell
 */
function followSize(canvas, shell) {
  const observer = new ResizeObserver(([{ contentRect, devicePixelContentBoxSize }]) => {
    const [width, height] = [contentRect.width, contentRect.height].map((points) => Math.round(points * devicePixelRatio));
    // The exact size settles the rounding. An emulated screen reports that of the real one.
    const exact = devicePixelContentBoxSize?.[0];
    if (exact && Math.abs(exact.inlineSize - width) <= 1) shell.resize(exact.inlineSize, exact.blockSize);
    else shell.resize(width, height);
  });
  const observe = () => {
    observer.disconnect();
    observer.observe(canvas);
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", observe, { once: true });
  };
  observe();
}

async function main() {
  keepHostStill();
  const program = { module: await compilePlayer(), game: unpack("game") };
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
  const shell = new Shell(await Engine.open(program.module, program.game), program, canvas);
  const tell = (/** @type {unknown} */ event) => shell.tell(event);
  shell.start(takeAddressedLevel());
  followSize(canvas, shell);
  for (const gesture of ["keydown", "pointerup", "click"]) addEventListener(gesture, () => shell.speaker.wake(), { capture: true });
  addEventListener("gamepadconnected", () => shell.speaker.wake());
  followKeys(tell);
  followPointers(canvas, tell);
  followGamepads(tell);
  addEventListener("hashchange", () => {
    const level = takeAddressedLevel();
    if (level) tell({ Level: level });
  });
  addEventListener("storage", () => shell.readProgress());
  // Back and Forward bring a frozen page back, whose player may have gone on in another.
  addEventListener("pageshow", ({ persisted }) => persisted && shell.resume());
  addEventListener("pagehide", () => shell.leave());
  document.addEventListener("visibilitychange", () => {
    shell.speaker.follow(document.hidden);
    tell(document.hidden ? "Hidden" : "Shown");
  });
  if (document.hidden) tell("Hidden");
  // In a frame, the keys stay the outer page's until the player clicks.
  if (window === top) canvas.focus();
}

main().catch((error) => dispatchEvent(new ErrorEvent("error", { message: String(error) })));
