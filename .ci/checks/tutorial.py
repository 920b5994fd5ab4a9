"""The tutorial's commands on a twentieth of its rows: they succeed, follow the advice, and change no answer."""

import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

LAUNCHER = Path(os.environ["MARQUETRY"])
SCRATCH = Path(os.environ["SCRATCH"])


def answers(layout):
    lines = (SCRATCH / f"target/tutorial/{layout}.txt").read_text().splitlines()
    return [line for line in lines if not line.startswith("Run Time")]


class Tutorial(unittest.TestCase):
    def test_the_walk(self):
        page = (LAUNCHER.parent / "docs/tutorial.md").read_text()
        script = "".join(re.findall(r"(?ms)^```sh\n(.*?)^```", page)).replace(" 10200000\n", " 510000\n")
        for name in "marquetry", "samples":
            (SCRATCH / name).symlink_to(LAUNCHER.parent / name)
        path = [os.path.dirname(sys.executable), os.path.dirname(os.environ["DUCKDB"]), os.environ["PATH"]]

        run = subprocess.run(["bash", "-eo", "pipefail", "-c", script], cwd=SCRATCH, capture_output=True, text=True,
                             env=dict(os.environ, PATH=os.pathsep.join(path)))

        self.assertEqual(run.returncode, 0, run.stderr)
        self.assertIn("    marquetry compact rides -o compacted\n", run.stdout)
        self.assertRegex(run.stdout, r"    marquetry sort rides --by started --row-group-rows \d+ -o sorted\n")
        self.assertIn("Passed: the same 510,000 rows in 7 columns, in order", run.stdout + run.stderr)
        self.assertEqual(sum(line.startswith("Berlin,") for line in answers("rides")), 5)
        for layout in "compacted", "sorted", "lake":
            self.assertEqual(answers(layout), answers("rides"), layout)


unittest.main()
