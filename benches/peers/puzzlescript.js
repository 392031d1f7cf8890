// A breadth-first search in PuzzleScript's own engine.
// Usage: node puzzlescript.js CHECKOUT GAME SECONDS [LEVEL]. It prints one JSON line for each level, until it is stopped.
"use strict";
const fs = require("node:fs");
const path = require("node:path");
const vm = require("node:vm");

const [checkout, game, seconds, only] = process.argv.slice(2);
const print = console.log;

// The part of its test runner before the tests loads the engine, with stand-ins for a browser.
const folder = path.resolve(checkout, "src", "tests");
const [loader] = fs.readFileSync(path.join(folder, "run_tests_node.js"), "utf8").split("// ---- Run tests ----");
vm.compileFunction(loader.replace("#!", "//"), ["require", "__dirname"])(require, folder);

// The engine's variables are global, but no properties of `globalThis`, so this function is run as a script beside it.
function searchLevels(source, limit, only, report) {
  let hasWon, isFlawed;
  DoWin = () => (hasWon = winning = true);
  logErrorCacheable = () => (isFlawed = true);
  const draw = RNG.prototype.uniform;
  RNG.prototype.uniform = function () {
    isFlawed ||= this === RandomGen;
    return draw.call(this);
  };
  const finishTurn = () => {
    for (let rounds = 0; againing && !hasWon && !isFlawed; rounds++) {
      isFlawed = rounds === 300;
      processInput(-1);
    }
  };
  const board = () => Buffer.from(level.objects.buffer, level.objects.byteOffset, level.objects.byteLength);

  function search() {
    const inputs = "noaction" in state.metadata ? [0, 1, 2, 3] : [0, 1, 2, 3, 4];
    const started = process.cpuUsage();
    const spent = () => Object.values(process.cpuUsage(started)).reduce((sum, part) => sum + part) / 1e6;
    const seen = new Set([board().toString("latin1")]);
    let expanded = 0;
    for (let moves = 1, layer = [...seen]; layer.length > 0; moves++) {
      const next = [];
      for (const position of layer) {
        if (isFlawed || (++expanded % 16 === 0 && spent() > limit)) return { moves: null, seconds: spent(), isFlawed };
        for (const input of inputs) {
          board().write(position, "latin1");
          backups.length = 0;
          processInput(input);
          finishTurn();
          if (hasWon) return { moves, seconds: spent(), isFlawed };
          const [child, known] = [board().toString("latin1"), seen.size];
          if (seen.add(child).size > known) next.push(child);
        }
      }
      layer = next;
    }
    return { moves: null, seconds: spent(), isFlawed };
  }

  [unitTesting, lazyFunctionGeneration] = [true, false];
  compile(["restart"], source, "1");
  let number = 0;
  state.levels.forEach((entry, index) => {
    if (entry.message !== undefined || "realtime_interval" in state.metadata) return;
    if (++number !== only && only) return;
    hasWon = winning = isFlawed = false;
    loadLevelFromState(state, (curlevel = index), "1");
    finishTurn();
    report({ level: number, ...search() });
  });
}

vm.runInThisContext(`(${searchLevels})`)(fs.readFileSync(game, "utf8"), Number(seconds), Number(only), (result) => {
  print(JSON.stringify(result));
});
