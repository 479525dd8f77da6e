""".ci/arrows.py, on small trees."""

import subprocess
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / ".ci/arrows.py"


class Arrows(unittest.TestCase):
    def assert_finds(self, fault, files):
        with tempfile.TemporaryDirectory() as root:
            for name, text in files.items():
                path = Path(root, name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text)
            run = subprocess.run([SCRIPT, root], capture_output=True, text=True, check=False)
        self.assertEqual(run.returncode, 1 if fault else 0)
        self.assertIn(fault, run.stderr)

    def test_an_allowed_arrow(self):
        self.assert_finds("", {"src/cpu/a.c": '#include "match/b.h"', "src/match/b.h": ""})

    def test_a_wrong_way_arrow(self):
        self.assert_finds("match may not include", {"src/match/a.c": '#include "cpu/b.h"', "src/cpu/b.h": ""})

    def test_a_wrong_way_call(self):
        files = {"src/base/a.c": "void f() { mosaic_b(); }", "src/library/b.c": "void mosaic_b() {}"}
        self.assert_finds("base may not call", files)

    def test_a_program_that_reaches_in(self):
        self.assert_finds("ui may not include", {"ui/a.c": '#include "../src/base/b.h"', "src/base/b.h": ""})

    def test_a_circle_of_headers(self):
        self.assert_finds("a circle", {"src/base/a.h": '#include "base/b.h"', "src/base/b.h": '#include "a.h"'})

    def test_a_circle_of_calls(self):
        files = {"src/base/a.c": "void mosaic_a() { mosaic_b(); }", "src/base/b.c": "void mosaic_b() { mosaic_a(); }"}
        self.assert_finds("a circle", files)

    def test_an_unknown_folder(self):
        self.assert_finds("not in the table", {"src/other/a.c": ""})


if __name__ == "__main__":
    unittest.main()
