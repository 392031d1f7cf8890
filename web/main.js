// Unpacks the player and the game from the page, and ties them to the browser.

import { Engine } from "./engine.js";
import { followGamepads, followKeys, followPointers } from "./devices.js";
import { Shell } from "./shell.js";

/** @param {string} id Of an element that holds base64. */
function unpack(id) {
  const text = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** The number in an address that ends in `#level=N`. */
function addressedLevel() {
  const digits = /^#level=(\d{1,9})$/.exec(location.hash)?.[1];
  return digits ? Number(digits) : null;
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
  const plain = new Blob([unpack("player")]).stream().pipeThrough(new DecompressionStream("gzip"));
  const [module, game] = [await WebAssembly.compile(await new Response(plain).arrayBuffer()), unpack("game")];
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
  const shell = new Shell(await Engine.open(module, game), module, game, canvas);
  const tell = (/** @type {unknown} */ event) => shell.tell(event);
  shell.start(addressedLevel());
  followSize(canvas, shell);
  for (const gesture of ["keydown", "pointerup"]) addEventListener(gesture, () => shell.speaker.wake(), { capture: true });
  addEventListener("gamepadconnected", () => shell.speaker.wake());
  followKeys(tell);
  followPointers(canvas, tell);
  followGamepads(tell);
  addEventListener("hashchange", () => addressedLevel() && tell({ Level: addressedLevel() }));
  addEventListener("storage", () => shell.readProgress());
  // Back and Forward bring a frozen page back, whose player may have gone on in another.
  addEventListener("pageshow", ({ persisted }) => persisted && shell.resume());
  addEventListener("pagehide", () => shell.leave());
  document.addEventListener("visibilitychange", () => {
    shell.speaker.follow(document.hidden);
    if (document.hidden) tell("Hidden");
  });
  // In a frame, the keys stay the outer page's until the player clicks.
  if (window === top) canvas.focus();
}

main().catch((error) => dispatchEvent(new ErrorEvent("error", { message: String(error) })));
