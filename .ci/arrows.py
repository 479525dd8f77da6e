#!/usr/bin/python3
"""Holds includes and calls to the allowed arrows, and finds circles between folders and between files."""

import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

PUBLIC = "include"
# What each folder may use beside itself. Any may include the public headers, which name the engine's values.
COMMON = {"platform", "base", "colour"}
ALLOWED: dict[str, set[str]] = {
    PUBLIC: set(),
    "platform": set(),
    "base": {"platform"},
    "colour": set(),
    "settings": set(),
    "formats": COMMON,
    "image": COMMON | {"formats"},
    "sources": COMMON | {"formats", "image"},
    "library": COMMON | {"formats", "image", "sources"},
    "layout": COMMON | {"formats", "image"},
    "match": COMMON | {"layout"},
    "sample": COMMON | {"image", "library", "layout", "match"},
    "cpu": COMMON | {"match"},
    "cuda": COMMON | {"match"},
    "backends": COMMON | {"match", "cpu", "cuda"},
    "render": COMMON | {"image", "sources", "library", "layout", "match"},
    "export": COMMON | {"formats", "image", "library", "layout", "render"},
    "demo": COMMON | {"formats", "library"},
    "cli": set(),
    "describe": {"cli"},
    "ui": set(),
}
PROGRAMS = {"cli", "describe", "ui"}
ALLOWED["pipeline"] = set(ALLOWED) - PROGRAMS - {"cpu", "cuda"}

INCLUDE = re.compile(r'^\s*#\s*include "([^"]+)"', re.MULTILINE)
DEFINITION = re.compile(r"^(?!static)\w[\w *]*?\b((?:mosaic|cli|app)_\w+)\([^;{]*\{", re.MULTILINE)
COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
SUFFIXES = {".c", ".h", ".cu", ".cuh"}

Graph = dict[str, set[str]]


def folder_of(path: Path) -> str:
    return path.parts[1] if path.parts[0] == "src" else path.parts[0]


def included_by(root: Path, path: Path) -> Iterator[Path]:
    """Headers that the build writes are left out."""
    for name in INCLUDE.findall((root / path).read_text()):
        places = ((root / start / name).resolve() for start in (path.parent, path.parts[0], "src", PUBLIC))
        found = next((place for place in places if place.is_file()), None)
        if found:
            yield found.relative_to(root)


def find_circles(graph: Graph) -> Iterator[str]:
    rest = {node: sorted(others - {node}) for node, others in graph.items()}
    while True:
        try:
            graphlib.TopologicalSorter(rest).prepare()
            return
        except graphlib.CycleError as error:
            circle = error.args[1][::-1]
            rest[circle[0]].remove(circle[1])
            yield "a circle: " + " → ".join(circle)


def find_calls(root: Path, paths: list[Path]) -> Graph:
    """From each source file to those whose functions it uses."""
    texts = {str(path): COMMENT.sub("", (root / path).read_text()) for path in paths if path.suffix in {".c", ".cu"}}
    homes = {name: path for path, text in texts.items() for name in DEFINITION.findall(text)}
    return {path: {homes[word] for word in re.findall(r"\w+", text) if word in homes} for path, text in texts.items()}


def find_faults(root: Path) -> Iterator[str]:
    files = (file for top in (PUBLIC, "src", "ui") for file in (root / top).rglob("*") if file.suffix in SUFFIXES)
    paths = sorted(file.relative_to(root) for file in files)
    includes: Graph = {}
    for path in paths:
        folder = folder_of(path)
        if folder not in ALLOWED:
            yield f"{path}: its folder is not in the table of .ci/arrows.py"
            continue
        for header in included_by(root, path):
            includes.setdefault(str(path), set()).add(str(header))
            if folder_of(header) not in ALLOWED[folder] | {folder, PUBLIC}:
                yield f"{path}: {folder} may not include {header}"
    calls = find_calls(root, paths)
    # The public headers declare functions of every folder, so an include does not show each arrow.
    for caller, callees in calls.items():
        folder = folder_of(Path(caller))
        allowed = ALLOWED.get(folder, set()) | {folder} | ({"base"} if folder == "settings" else set())
        for callee in sorted(callees):
            if folder not in PROGRAMS and folder_of(Path(callee)) not in allowed:
                yield f"{caller}: {folder} may not call {callee}"
    for graph in (ALLOWED, includes, calls):
        yield from find_circles(graph)


def main() -> int:
    faults = list(find_faults(Path(sys.argv[1] if len(sys.argv) > 1 else ".").resolve()))
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
