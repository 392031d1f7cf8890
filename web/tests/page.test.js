// Exported pages, as a player meets them.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { PHONES, ROOT, Tab, address, exported, folder, gridmoon, until } from "./harness.js";

const TITLE = "</script><b>%%game%% & \"so\" on";
const pack = exported(folder({
  "a.toml": `title = '${TITLE}'\n[[level]]\nmap = "@$--."\n[[level]]\nmap = "-----\\n@-$-.\\n-----"`,
}));
const game = exported(join(ROOT, "demos/sidestep"));

test("a page is small, and its title stays text", async (t) => {
  assert.ok(statSync(pack).size <= 4_000_000, `${statSync(pack).size} bytes`);
  const tab = await Tab.open(t, pack);
  await tab.next({ screen: "title" });
  assert.equal(await tab.page.title(), TITLE);
  assert.equal(await tab.page.$("b"), null);
});

test("keys win a level in a local file, and a reload resumes the next", async (t) => {
  const tab = await Tab.open(t, pack, { url: pathToFileURL(pack) });
  await tab.next({ screen: "title" });
  await tab.keys("Enter r r r");
  await tab.next({ event: "move", status: "won", moves: 3 });
  await tab.next({ event: "start", level: 2 });
  await tab.keys("r r");
  await tab.next({ event: "move", moves: 2 });
  await tab.page.reload();
  await tab.next({ screen: "title" });
  await tab.keys("Enter");
  await tab.next({ event: "start", level: 2, moves: 2, pushes: 1 });
});

test("a hint comes from the worker, and a waiting page draws nothing", async (t) => {
  const before = () => {
    const put = CanvasRenderingContext2D.prototype.putImageData;
    CanvasRenderingContext2D.prototype.putImageData = function (...args) {
      globalThis.drawn = (globalThis.drawn ?? 0) + 1;
      put.apply(this, args);
    };
    globalThis.Worker = class extends Worker {
      number = (globalThis.workers = (globalThis.workers ?? 0) + 1);
    };
  };
  const tab = await Tab.open(t, pack, { hash: "#level=2", before });
  await tab.next({ event: "verdict", verdict: "solved", solution: "rRR" });
  assert.equal(await tab.page.evaluate("workers"), 1);
  await tab.keys("h");
  assert.deepEqual(await tab.heard(/Hint/), ["Hint: bring the marked thing along the dots"]);
  await tab.shot("hint");
  await tab.keys("p");
  await tab.next({ status: "won", hinted: true });
  await sleep(8000);
  const drawn = await tab.page.evaluate("drawn");
  await sleep(1500);
  assert.equal(await tab.page.evaluate("drawn"), drawn);
});

for (const [held, viewport] of Object.entries(PHONES)) {
  const { width, height } = viewport;

  test(`a phone held ${held} plays a game by touch, in its own pixels and with sound`, async (t) => {
    const before = () => {
      const start = AudioBufferSourceNode.prototype.start;
      AudioBufferSourceNode.prototype.start = function () {
        (globalThis.heard ??= []).push(this.loop ? "music" : "sound");
        start.call(this);
      };
    };
    const tab = await Tab.open(t, game, { viewport, hash: "#level=2", before });
    await tab.next({ event: "start", level: 2 });
    assert.deepEqual(await tab.page.evaluate(() => ["width", "height"].map((side) => document.querySelector("canvas")[side])), [2 * width, 2 * height]);
    await tab.shot(`${held}-level`);
    const ways = { l: [-60, 0], r: [60, 0], u: [0, -60], d: [0, 60] };
    for (const move of "rrrdrdlll") await tab.swipe([width / 2, height / 3], ways[move]);
    await tab.next({ status: "won" });
    await tab.next({ screen: "story", level: 1 });
    await tab.shot(`${held}-story`);
    for (let page = 0; page < 2; page++) {
      await tab.tap([width / 2, height / 2]);
      await sleep(300);
    }
    await tab.next({ screen: "level", level: 1 });
    await tab.shot(`${held}-hub`);
    assert.deepEqual(new Set(await tab.page.evaluate("heard")), new Set(["music", "sound"]));
  });

  test(`the fingers and the mouse of these tests reach a page held ${held} as real ones do`, async (t) => {
    const before = () => {
      for (const type of ["pointerdown", "pointerup"]) {
        addEventListener(type, ({ isTrusted, pointerType, isPrimary, x, y }) => {
          if (isTrusted) (globalThis.seen ??= []).push(`${type} ${pointerType} ${x},${y}${isPrimary ? "" : " second"}`);
        });
      }
    };
    const tab = await Tab.open(t, pack, { viewport, hash: "#level=2", before });
    await tab.next({ event: "start" });
    await tab.touch([[150, 200], [100, 200]], [[250, 200], [300, 200]]);
    await tab.page.mouse.click(200, 100);
    assert.deepEqual(await tab.page.evaluate("seen"), [
      "pointerdown touch 150,200", "pointerdown touch 250,200 second", "pointerup touch 100,200", "pointerup touch 300,200 second",
      "pointerdown mouse 200,100", "pointerup mouse 200,100",
    ]);
  });
}

test("the address opens no locked level", async (t) => {
  const tab = await Tab.open(t, game, { hash: "#level=7" });
  await tab.next({ screen: "title", level: 1 });
  await tab.shot("title");
  await tab.page.evaluate(() => (location.hash = "level=3"));
  await tab.next({ event: "start", level: 3 });
});

test("a gamepad plays by the standard mapping, and one without it cannot restart by accident", async (t) => {
  const before = () => {
    globalThis.pad = { mapping: "", buttons: Array.from({ length: 16 }, () => ({ pressed: false })), axes: [0, 0] };
    navigator.getGamepads = () => [null, globalThis.pad];
  };
  const tab = await Tab.open(t, pack, { hash: "#level=1", before });
  await tab.next({ event: "start" });
  await tab.page.evaluate("pad.axes[0] = 1; pad.buttons[3].pressed = true");
  await tab.next({ event: "move" });
  await tab.page.evaluate("pad.axes[0] = 0");
  await sleep(200);
  assert.ok(!tab.events.some(({ event }) => event === "restart"));
  await tab.page.evaluate("pad.mapping = 'standard'");
  await tab.next({ event: "restart" });
});

test("music plays where the browser cannot decode Ogg, and goes on after an interruption", async (t) => {
  const before = () => {
    const { decodeAudioData, resume } = AudioContext.prototype;
    const start = AudioBufferSourceNode.prototype.start;
    AudioContext.prototype.decodeAudioData = function (bytes) {
      globalThis.expected = decodeAudioData.call(this, bytes).then(({ duration }) => duration);
      return Promise.reject(new DOMException("", "EncodingError"));
    };
    AudioBufferSourceNode.prototype.start = function () {
      if (this.loop) globalThis.music = { seconds: this.buffer.duration, isAudible: this.buffer.getChannelData(0).some((sample) => sample > 0.01) };
      start.call(this);
    };
    Object.defineProperty(AudioContext.prototype, "state", { get: () => (globalThis.isInterrupted ? "interrupted" : "running") });
    AudioContext.prototype.resume = function () {
      globalThis.isInterrupted = false;
      return resume.call(this);
    };
  };
  const tab = await Tab.open(t, exported(folder({
    "game.toml": 'id = "tune"\ntheme.music = "tone.ogg"\n[[pack]]\nfile = "a.toml"',
    "a.toml": 'map = "@$."',
    "tone.ogg": readFileSync(join(ROOT, "src/game/tests/showing/tone.ogg")),
  })), { before });
  await tab.next({ screen: "title" });
  await tab.keys("d");
  const { seconds, isAudible } = await until(() => tab.page.evaluate("globalThis.music"));
  assert.ok(isAudible && Math.abs(seconds - (await tab.page.evaluate("expected"))) < 0.1, `${seconds} seconds`);
  await tab.page.evaluate("isInterrupted = true");
  await tab.keys("d");
  await until(() => tab.page.evaluate("!isInterrupted"));
});

test("a seeded sound has the same samples in a page as on the desktop", async (t) => {
  const before = () => {
    AudioBufferSourceNode.prototype.start = function () {
      globalThis.samples = Array.from(this.buffer.getChannelData(0));
    };
  };
  const files = folder({
    "a.toml": 'rules = ["sokoban", "m"]\nmap = "@-$-."',
    "m.lua": 'sound_on("step", false) sound_on("moved", { thing = "player" }, "random", 7)',
  });
  const tab = await Tab.open(t, exported(files), { before });
  await tab.next({ screen: "title" });
  await tab.keys("Enter ArrowRight");
  const samples = await until(() => tab.page.evaluate("globalThis.samples"));
  gridmoon("sound", "random", "7", "-o", join(files, "a.wav"));
  const written = readFileSync(join(files, "a.wav")).subarray(44);
  assert.equal(samples.length, written.length / 2);
  assert.ok(samples.every((sample, at) => Math.abs(sample * 32768 - written.readInt16LE(2 * at)) <= 0.5));
});

test("the title and a progress bar show before the player has arrived", async (t) => {
  const page = readFileSync(game, "utf8");
  const start = page.indexOf('<script id="game"');
  const tab = await Tab.open(t, join(folder({ "cut.html": page.slice(0, start) }), "cut.html"));
  const share = await until(() => tab.page.$eval("progress", (bar) => bar.checkVisibility() && bar.value));
  assert.ok(0.5 < share && share < 1, String(share));
  assert.equal(await tab.page.$eval("h1", (title) => title.innerText), "Sidestep");
  await tab.shot("loading");
});

test("it plays in a frame that is refused storage, and says so", async (t) => {
  const frame = (sandbox) => join(folder({
    "game.html": readFileSync(pack),
    "outer.html": `<iframe ${sandbox} src="game.html#level=1" width="700" height="500"></iframe>`,
  }), "outer.html");
  for (const [sandbox, notices] of [["", []], ["sandbox=allow-scripts", ["This browser does not keep your progress (SecurityError). Save it to a file in the settings"]]]) {
    const tab = await Tab.open(t, frame(sandbox));
    await tab.next({ event: "verdict", verdict: "solved" });
    const announced = await tab.page.frames()[1].$$eval("#live p", (lines) => lines.map((line) => line.textContent));
    assert.deepEqual(announced, ["Level 1 of 2", ...notices]);
    await tab.shot(sandbox ? "refused" : "framed");
    await tab.page.mouse.click(20, 20);
    await tab.keys("r r r");
    await tab.next({ status: "won" });
  }
});

test("two tabs keep each other's wins", async (t) => {
  const first = await Tab.open(t, game, { hash: "#level=2" });
  await first.next({ event: "start" });
  const second = await Tab.open(t, game, { hash: "#level=3", beside: first });
  await second.next({ event: "start" });
  await first.keys("r r r d r d l l l");
  await first.next({ status: "won" });
  await sleep(500);
  await second.keys("r");
  await second.next({ event: "move" });
  await first.page.close();
  await second.page.goto(`${address(game)}?again#level=4`);
  await second.next({ event: "start", level: 4 });
  const [, stored] = JSON.parse(await second.page.evaluate(() => localStorage["gridmoon:sidestep"]));
  assert.deepEqual(stored.solved_levels, [{ game: "sidestep", level: "id:first" }]);
});

test("a browser that cannot run it says so", async (t) => {
  const tab = await Tab.open(t, pack, { before: () => void delete globalThis.WebAssembly });
  await until(() => tab.page.evaluate(() => document.body.innerText.includes("This browser cannot run the game")));
  await tab.shot("unsupported");
});
