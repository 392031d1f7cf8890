#!/usr/bin/env python3
"""Writes the licence notices that exported games carry: page.txt and program.txt.

    licenses/generate.py           needs cargo-deny, which conda-forge has, or `cargo install cargo-deny`
    licenses/generate.py --check   needs nothing, and fails if the notices are of other crates than Cargo.lock's

cargo-deny finds the crates of each build and their licences. The texts are the crates' own files.
"""

from __future__ import annotations

import hashlib
import json
import re
import subprocess
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).resolve().parent
ROOT = FOLDER.parent
BUILDS = {
    "page.txt": ["--no-default-features", "--target=wasm32-wasip1"],
    "program.txt": ["--target=x86_64-unknown-linux-gnu", "--target=x86_64-pc-windows-gnu",
                    "--target=x86_64-pc-windows-msvc", "--target=aarch64-apple-darwin"],
}
# The accepted licences, each with the words that its terms begin with. Of a choice, the first is taken.
OPENINGS = {
    "MIT": "Permission is hereby granted, free of charge",
    "Apache-2.0": "Apache License Version 2.0, January 2004",
    "BSD-2-Clause": "Redistribution and use in source and binary forms",
    "BSD-3-Clause": "Redistribution and use in source and binary forms",
    "ISC": "Permission to use, copy, modify",
    "Zlib": "This software is provided",
    "BSL-1.0": "Boost Software License",
    "CC0-1.0": "Statement of Purpose",
    "MPL-2.0": "Mozilla Public License Version 2.0",
    "Unicode-3.0": "UNICODE LICENSE V3",
}
# Notices that are no crate's own: a title, a crate, and the pattern of a file in it.
EMBEDDED = [("Lua", "lua-src", "lua-5.4.*/lua.h"), ("DejaVu fonts", "dejavu", "assets/*/LICENSE")]

Package = dict[str, Any]


@dataclass
class Notice:
    owner: str
    license: str
    copyright: str
    terms: str
    """Empty for a crate that is published without them."""


def cargo(*args: str) -> Any:
    return json.loads(subprocess.run(["cargo", *args], cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout)


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def files(package: Package, pattern: str) -> list[Path]:
    return sorted(path for path in Path(package["manifest_path"]).parent.glob(pattern) if path.is_file())


def stamp() -> str:
    """The last line of a file of notices."""
    crates = re.findall(r'name = "(.+)"\nversion = "(.+)"\nsource', read(ROOT / "Cargo.lock"))
    return f"Digest of the list of crates: {hashlib.sha256(repr(crates).encode()).hexdigest()[:16]}\n"


def chosen_licenses(package: Package, found: list[str]) -> list[str]:
    """One licence for each part of an expression such as `(MIT OR Apache-2.0) AND Unicode-3.0`."""
    chosen = []
    for part in (package["license"] or " AND ".join(found)).split(" AND "):
        accepted = [name for name in OPENINGS if name in found and name in part]
        if not accepted:
            sys.exit(f"{package['name']} is under {part}: replace it, or add that to OPENINGS in {__file__}")
        chosen.append(accepted[0])
    return chosen


def notice(package: Package, name: str) -> Notice:
    owner = f"{package['name']} {package['version']}"
    opening = re.compile(r"\s+".join(map(re.escape, OPENINGS[name].split())), re.IGNORECASE)
    candidates = [path for path in files(package, "*") if re.match("licen[cs]e|copying", path.name, re.IGNORECASE)]
    # The shortest file is the one that holds this licence alone.
    texts = sorted((text for text in map(read, candidates) if opening.search(text)), key=len)
    head, terms = "", ""
    if texts and (start := opening.search(texts[0])):
        head, terms = texts[0][:start.start()], texts[0][start.start():]
    if name == "Apache-2.0":
        # What follows is a form for applying the licence.
        terms = terms.partition("END OF TERMS AND CONDITIONS")[0]
    else:
        # Some files also hold the licence that was not chosen.
        terms = re.sub(r"(?s)Apache License\s+Version 2.0, January.*limitations under the License\.", "", terms)
    holders = re.findall(r"^.*(?:copyright|©|\(c\)).*(?:\n.+)*", head, re.IGNORECASE | re.MULTILINE)
    authors = ", ".join(re.sub(r"\s*<.*>", "", author) for author in package["authors"])
    holders = holders or [f"Copyright {authors or 'its authors'}"]
    holders += map(read, files(package, "NOTICE*"))
    return Notice(owner, name, " ".join(" ".join(holders).split()), terms.strip())


def crate_sections(notices: list[Notice]) -> list[tuple[str, str]]:
    """Crates whose terms have the same words share one copy of them."""
    def words(terms: str) -> tuple[str, ...]:
        return tuple(re.findall(r"[a-z]+", terms.lower().replace("https:", "http:")))

    groups: dict[tuple[str, tuple[str, ...]], list[Notice]] = defaultdict(list)
    for each in notices:
        if not each.terms:
            usual = Counter(other.terms for other in notices if other.license == each.license and other.terms)
            link = f"The terms are at https://spdx.org/licenses/{each.license}.html"
            each.terms = usual.most_common(1)[0][0] if usual else link
        groups[each.license, words(each.terms)].append(each)
    return [(f"Rust crates under {name}",
             "".join(f"{each.owner}: {each.copyright}\n" for each in group) + "\n" + group[0].terms)
            for (name, _), group in sorted(groups.items())]


def notices_of(file: str, packages: dict[tuple[str, str], Package]) -> str:
    sections = [("Gridmoon", read(ROOT / "LICENSE")), ("Quicksand font", read(ROOT / "fonts/OFL.txt"))]
    listing = cargo("deny", "--log-level=error", "--locked", "--exclude-dev", *BUILDS[file],
                    "list", "--format=json", "--layout=crate")
    notices = [Notice("The Rust standard library", "MIT", "Copyright (c) The Rust Project Contributors", "")]
    used = {}
    for crate, facts in sorted(listing.items()):
        name, version, _ = crate.split(" ", 2)
        package = used[name] = packages[name, version]
        if package["source"]:
            notices += (notice(package, chosen) for chosen in chosen_licenses(package, facts["licenses"]))
    for title, name, pattern in EMBEDDED:
        [path] = files(used[name], pattern)
        text = read(path)
        if path.suffix == ".h":
            text = "\n".join(line[2:] for line in text[text.rindex("* Copyright"):text.rindex("\n****")].splitlines())
        sections.append((title, text))
    if file == "page.txt":
        sections.append(("wasi-libc", read(FOLDER / "wasi-libc.txt")))
    introduction = ("This game runs on Gridmoon, which includes the works below. These notices do not cover the\n"
                    "game's own levels, rules and art. The source of each crate is at https://crates.io/crates/NAME.\n\n")
    body = "".join(f"==== {title} ====\n\n{text.strip()}\n\n" for title, text in sections + crate_sections(notices))
    return introduction + "".join(line.rstrip() + "\n" for line in body.splitlines()) + stamp()


def main() -> None:
    if sys.argv[1:] == ["--check"]:
        if not all(read(FOLDER / file).endswith(stamp()) for file in BUILDS):
            sys.exit("The licence notices are stale: run licenses/generate.py, and commit what it changes.")
        return
    if sys.argv[1:]:
        sys.exit(__doc__)
    metadata = cargo("metadata", "--locked", "--format-version=1")
    packages = {(package["name"], package["version"]): package for package in metadata["packages"]}
    for file in BUILDS:
        (FOLDER / file).write_text(notices_of(file, packages), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
