"""Checks what `gridmoon new` sets up for editors, with the language server and a JSON Schema validator."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from jsonschema import Draft7Validator

ROOT = Path(__file__).resolve().parent.parent

# Each line of a mod, and the diagnostic that it must get, if any.
MOD = [
    ('local helper = require("helper")', None),
    ("print(helper.answer, _VERSION, coroutine.close, pcall(next, vars))", None),
    ("print(helper.answer:upper())", "undefined-field"),
    ("for _, dir in ipairs(DIRS) do print(dir.bakc) end", "undefined-field"),
    ("for _, dir in pairs(DIRS) do print(dir.bakc) end", "undefined-field"),
    ('on("moved", { thing = "box" }, function(move) move.thing:go(move.dir.back) end)', None),
    ('on("step", function(to, dir) return to:neighbor(dir), dir.left end)', None),
    ('on("step", { onto = "box" }, function() return false end)', None),
    ('on("validate", function() return "a fault", "advice" end)', None),
    ('on("lose", { priority = 1 }, function() return count("box") == 0 and "no box" end)', None),
    ('on("start", function() return warn("odd") end)', None),
    ('on("mvoed", function() end)', "param-type-mismatch"),
    ('on("input", function(dir) print(dir.thing) end)', "undefined-field"),
    ('on("click", function(at) print(at.back) end)', "undefined-field"),
    ('on("step", function(_, dir) print(dir.thing) end)', "undefined-field"),
    ('on("step", { onto = "box" }, function(to) print(to.back) end)', "undefined-field"),
]
for hook in ["try", "moved", "blocked"]:
    for where in ["", '{ thing = "box" }, ']:
        MOD.append((f'on("{hook}", {where}function(move) print(move.thign) end)', "undefined-field"))
for name in "collectgarbage debug dofile io load loadfile os package".split():
    MOD.append((f"print({name})", "undefined-global"))

# Level files that the reader refuses.
REFUSED = [
    "title = 'No level'",
    "map = '@'\nmaze = '+'",
    "[[level]]\nmap = '@'\nmaze = '+'",
    "[[level]]\ntitle = 'No map'",
    "map = '@'\n[[test]]\nmoves = 'r'",
    "map = '@'\nlegend.'-' = 'box'",
    "map = '@'\nlegend.ab = 'box'",
    "[[test]]\nstatus = 'won'\n[[level]]\nmap = '@'",
    "par = 1\n[[level]]\nmap = '@'",
    *(f"{key} = 'r'\n[[level]]\nmap = '@'" for key in ["map", "maze", "solution", "saved", "spoiler"]),
]


def lay_out(folder: Path) -> None:
    """Copies the files that `gridmoon new` embeds, by the table in its source, so that no build is needed."""
    source = ROOT / "src/cli/new.rs"
    for name, origin in re.findall(r'\("([^"]+)", include_str!\("([^"]+)"\)\)', source.read_text()):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source.parent / origin, folder / name)


def check_lua(folder: Path, scratch: Path) -> list[str]:
    (folder / "helper.lua").write_text("return { answer = 42 }\n")
    (folder / "probe.lua").write_text("".join(f"{line}\n" for line, _ in MOD))
    report = scratch / "report.json"
    subprocess.run(
        ["lua-language-server", "--check", str(folder), "--checklevel=Warning", "--check_format=json"]
        + [f"--check_out_path={report}", f"--logpath={scratch}", f"--metapath={scratch / 'meta'}"],
        stdout=subprocess.DEVNULL,
    )
    found = {
        (Path(file).name, item["range"]["start"]["line"], item["code"])
        for file, items in dict(json.loads(report.read_text())).items()
        for item in items
    }
    wanted = {("probe.lua", line, code) for line, (_, code) in enumerate(MOD) if code}
    return [
        f"{what} {code}: {MOD[line][0] if file == 'probe.lua' else f'{file}:{line + 1}'}"
        for what, diagnostics in [("missing", wanted - found), ("unwanted", found - wanted)]
        for file, line, code in sorted(diagnostics)
    ]


def check_schema(folder: Path) -> list[str]:
    schemas = [json.loads((folder / f".gridmoon/{name}.schema.json").read_text()) for name in ["level", "game"]]
    for schema in schemas:
        Draft7Validator.check_schema(schema)
    of_level, of_game = map(Draft7Validator, schemas)
    faults = [f"the schema accepts {text!r}" for text in REFUSED if of_level.is_valid(tomllib.loads(text))]
    files = [path for name in ["levels", "demos", "tests/fixtures"] for path in (ROOT / name).rglob("*.toml")]
    translations = {
        game.parent / name
        for game in files if game.name == "game.toml"
        for name in tomllib.loads(game.read_text()).get("translations", {}).values()
    }
    for path in [*folder.glob("*.toml"), *files]:
        if path.name != "keys.toml" and path not in translations:
            errors = (of_game if path.name == "game.toml" else of_level).iter_errors(tomllib.loads(path.read_text()))
            faults += [f"the schema refuses {path}: {error.message[:200]}" for error in errors]
    return faults


with tempfile.TemporaryDirectory() as temporary:
    project = Path(temporary) / "project"
    lay_out(project)
    problems = check_lua(project, Path(temporary)) + check_schema(project)
print("\n".join(problems) or "The editor set-up is sound")
sys.exit(bool(problems))
