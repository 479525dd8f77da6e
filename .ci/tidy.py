#!/usr/bin/env python3
"""Runs clang-tidy on the named files of a finished build, but for those that have passed since they were compiled."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def check(build: Path, source: Path, compiled: Path) -> bool:
    passed = compiled.with_suffix(".tidy")
    if passed.exists() and all(passed.stat().st_mtime > it.stat().st_mtime for it in (compiled, Path(".clang-tidy"))):
        return True
    options = ["--quiet", f"-p={build}", "--extra-arg=-Wno-unknown-warning-option"]
    run = subprocess.run(["clang-tidy", *options, source], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if run.returncode == 0:
        passed.touch()
    else:
        print(run.stdout, flush=True)
    return run.returncode == 0


def main() -> int:
    build, *sources = map(Path, sys.argv[1:])
    commands = json.loads((build / "compile_commands.json").read_text())
    objects = {(build / command["file"]).resolve(): build / command["output"] for command in commands}
    built = []
    for source in sources:
        compiled = objects.get(source.resolve())
        if compiled and compiled.exists():
            built.append((source, compiled))
        else:
            print(f"Not checked: clang-tidy on {source} (this build does not compile it)")
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda pair: check(build, *pair), built))
    print(f"{sum(results)} of {len(results)} files are tidy")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
