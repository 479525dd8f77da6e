#!/usr/bin/env python3
"""Counts the cases in meson's test logs, naming each one that failed or was skipped.

meson counts a program as one test, and calls it passed even when all its cases were skipped. Here each case counts,
and whatever prints a line that starts with "Skipped:" has not passed.
"""

import argparse
import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

CMOCKA_CASE = re.compile(
    r"^\[ RUN      \] (?P<name>[^\n]+)\n(?P<said>.*?)\[ +(?P<result>OK|FAILED|SKIPPED) +\] (?P=name)$",
    re.MULTILINE | re.DOTALL,
)
UNITTEST_CASE = re.compile(
    r"^(?P<name>test\w+) \([\w.]+\)(?:\n.*)?? \.\.\. (?P<result>ok|FAIL|ERROR|skipped) ?(?P<said>.*)$", re.MULTILINE
)
SAYS_SKIPPED = re.compile(r"^Skipped:.*", re.MULTILINE)
OUTCOMES = {"OK": "passed", "ok": "passed", "SKIP": "skipped", "SKIPPED": "skipped", "skipped": "skipped"}


class Case(NamedTuple):
    name: str
    outcome: str
    said: str


def judge(name: str, result: str, said: str) -> Case:
    outcome = OUTCOMES.get(result, "failed")
    if outcome != "failed" and (line := SAYS_SKIPPED.search(said)):
        return Case(name, "skipped", line[0])
    return Case(name, outcome, said)


def cases_of(program: str, result: str, output: str) -> Iterator[Case]:
    cases = []
    for pattern in (CMOCKA_CASE, UNITTEST_CASE):
        cases += [judge(f"{program}: {it['name']}", it["result"], it["said"]) for it in pattern.finditer(output)]
        output = pattern.sub("", output)
    yield from cases
    # A program can skip something outside its cases, or fail there: by a crash, a leak or a time limit.
    rest = judge(program, result, output)
    if rest.outcome == "failed":
        if all(case.outcome != "failed" for case in cases):
            yield rest._replace(said=result)
    elif not cases or SAYS_SKIPPED.search(output):
        yield rest


def read_log(log: Path) -> Iterator[Case]:
    for line in log.read_text().splitlines():
        test = json.loads(line)
        yield from cases_of(test["name"], test["result"], test.get("stdout", "") + test.get("stderr", ""))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", nargs="+", type=Path, metavar="testlog.json")
    cases = [case for log in parser.parse_args().logs for case in read_log(log)]
    for case in dict.fromkeys(cases):
        if case.outcome != "passed":
            reason = case.said.strip().rpartition("\n")[2]
            print(f"{case.outcome.upper()} {case.name}" + (f" ({reason})" if reason else ""))
    counts = Counter(case.outcome for case in cases)
    print(f"{counts['passed']} passed, {counts['failed']} failed, {counts['skipped']} skipped")
    return 1 if counts["failed"] or not counts["passed"] else 0


if __name__ == "__main__":
    sys.exit(main())
