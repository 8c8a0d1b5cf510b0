"""What the benchmark of whole builds counts and leaves alone, not how long anything takes."""

import json
import os
import sys
import unittest
from pathlib import Path

from harness import BUILD, HLSLC, ROOT, Case, shader


@unittest.skipUnless((BUILD / "hlslc-measure").exists(), "hlslc-measure is not built")
class WholeBuilds(Case):
    def bench(self, *jobs, only="jobs", status=0):
        """hlslc stands in for DXC."""
        self.write("engine/common.h", "static const uint value = 1;")
        self.write("engine/a.hlsl", shader("value", '#include "common.h"'))
        self.write("engine/alone.hlsl", shader())
        self.write("engine/bad.hlsl", shader("missing"))
        self.write("sample/b.hlsl", shader())
        for name, paths in ("jobs", jobs), ("nabla", ["sample/b.hlsl"]):
            self.write(f"{name}.jsonl", "\n".join(
                json.dumps({"directory": os.path.dirname(path), "file": os.path.basename(path), "args": ["-Tcs_6_0"]})
                for path in paths))
        Path("dxc").symlink_to(HLSLC)
        return self.run_program(sys.executable, "-B", ROOT / "tools/bench/bench.py", BUILD, "jobs.jsonl", "nabla.jsonl",
                                "--only", only, "--rounds", "2", "--without", "glslc", "--edit", "common.h",
                                "--edits", "20",
                                env={**os.environ, "PATH": f"{self.folder}:{os.environ['PATH']}"}, status=status)

    def test_each_row_counts_its_jobs(self):
        report = self.bench("engine/a.hlsl", "engine/a.hlsl", "engine/bad.hlsl", "sample/b.hlsl").stdout
        for row, count in [("One process a job", 3), ("One batch a project", 3), ("One batch a project, `-Vd`", 3),
                           ("One batch again, after an edit of `common.h`", 2), ("`nabla`, one process a job", 1)]:
            self.assertRegex(report, rf"\| {row} +\| +{count} \|")
        self.assertIn("hlslc builds 3 shaders of 2 public projects", report)
        self.assertEqual(Path("engine/common.h").read_text(), "static const uint value = 1;")

    @unittest.skipUnless((BUILD / "hlslc-lsp").exists() and sys.platform == "linux", "needs hlslc-lsp and /proc")
    def test_editing_counts_the_jobs_of_the_project_that_has_the_header(self):
        report = self.bench("engine/a.hlsl", "engine/a.hlsl", "engine/bad.hlsl", only="editing").stdout
        self.assertRegex(report, r"\| Over 2 jobs .* Median speed-up")
        self.assertRegex(report, r"\| Edits of `a.hlsl` +\| +2 \| +4 \| +10 \| +20 \|")
        self.assertEqual(Path("engine/common.h").read_text(), "static const uint value = 1;")

    def test_a_rebuild_must_compile_every_job(self):
        self.assertIn("not every job", self.bench("engine/a.hlsl", "engine/alone.hlsl", status=1).stderr)


unittest.main()
