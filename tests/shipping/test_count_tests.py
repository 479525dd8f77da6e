"""scripts/count-tests.py, on what each kind of test prints."""

import json
import subprocess
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "scripts/count-tests.py"


def cmocka(name, result, said=""):
    return f"[ RUN      ] {name}\n{said}[ {result:>8} ] {name}\n"


class CountTests(unittest.TestCase):
    def assert_counts(self, expected, result="OK", **output):
        with tempfile.NamedTemporaryFile("w") as log:
            print(json.dumps({"name": "program", "result": result, **output}), file=log, flush=True)
            run = subprocess.run([SCRIPT, log.name], capture_output=True, text=True, check=False)
        self.assertEqual(run.stdout.splitlines()[-1], "{} passed, {} failed, {} skipped".format(*expected))

    def test_a_c_case_that_says_so_is_skipped_whatever_it_returns(self):
        cases = (
            cmocka("a", "OK") + cmocka("b", "SKIPPED", "Skipped: no data.\n") + cmocka("c", "OK", "Skipped: half.\n")
        )
        self.assert_counts((1, 0, 2), stdout=cases)

    def test_a_skip_outside_the_cases_counts(self):
        self.assert_counts((1, 0, 1), stdout="Skipped: the rest.\n" + cmocka("a", "OK"))

    def test_python_cases_count_one_by_one(self):
        cases = "test_a (m.C.test_a) ... ok\ntest_b (m.C.test_b)\nIts description. ... skipped 'no model'\n"
        self.assert_counts((1, 0, 1), stderr=cases)

    def test_a_script_that_says_so_is_skipped_whatever_its_status(self):
        for result in ("OK", "SKIP"):
            self.assert_counts((0, 0, 1), result, stdout="Skipped: zsh is not installed.\n")

    def test_the_programs_own_warning_is_no_skip(self):
        self.assert_counts((1, 0, 0), stderr="Skipped 2 files (empty: 2).\n")

    def test_a_failure_is_never_hidden_by_a_skip(self):
        self.assert_counts((0, 1, 1), "FAIL", stdout=cmocka("a", "SKIPPED", "Skipped: no data.\n"))
        self.assert_counts((0, 1, 0), "FAIL", stdout=cmocka("a", "FAILED", "Skipped: half.\n"))


if __name__ == "__main__":
    unittest.main(verbosity=2)
