"""Tests tools/verify/compare_engines.py, with hlslc -O0 in DXC's place. Usage: compare_test.py BUILD-FOLDER"""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BUILD = Path(sys.argv[1]).resolve()
SCRIPT = Path(__file__).resolve().parent.parent / "tools/verify/compare_engines.py"

# The reference compiler may define FAULT as 1.
SOURCE = """
#ifndef FAULT
#define FAULT 0
#endif
cbuffer Constants { float4x4 transform; uint pick; };
Texture2D<float4> picture;
SamplerState plain;
RWStructuredBuffer<float> data;

[numthreads(4, 1, 1)] void compute(uint i : SV_DispatchThreadID)
{
    float table[2] = {data[i + 8], data[i + 16]};
    data[i] = table[pick + FAULT];
}
float4 vertex(float4 place : POSITION, out float clipped : SV_ClipDistance) : SV_Position
{
    clipped = place.x + FAULT;
    return mul(transform, place);
}
float4 pixel(float2 uv : UV, nointerpolation uint id : ID, bool front : SV_IsFrontFace,
             out float depth : SV_Depth) : SV_Target
{
    depth = uv.x + (front ? 0 : FAULT);
    return picture.Sample(plain, uv) * id;
}
void cutout(float2 uv : UV) { clip(uv.x - 0.5 - 0.1 * FAULT); }
[numthreads(4, 1, 1)] void fill(uint i : SV_DispatchThreadID) { data[i] = 7; }
[numthreads(4, 1, 1)] void rest(uint i : SV_DispatchThreadID) { if (data[0] > 1000) data[i] = 7; }
"""

VARYING = {"compute": "cs_6_0", "vertex": "vs_6_0", "pixel": "ps_6_0", "cutout": "ps_6_0"}


class CompareTest(unittest.TestCase):
    def compare(self, entries, flags=""):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "shader.hlsl").write_text(SOURCE)
            reference = Path(folder, "reference")
            reference.write_text(f'#!/bin/sh\nexec "{BUILD}/hlslc" -O0 {flags} "$@"\n')
            reference.chmod(0o755)
            job = {"directory": folder, "file": "shader.hlsl"}
            jobs = "\n".join(json.dumps({**job, "args": ["-T", stage, "-E", name]}) for name, stage in entries.items())
            return subprocess.run([sys.executable, "-B", SCRIPT, BUILD, "-", "--dxc", reference, "--most-seeds=3"],
                                  input=jobs, capture_output=True, text=True)

    def test_equal_shaders_count(self):
        done = self.compare(VARYING)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertIn("all: 4 of 4 jobs count", done.stdout)

    def test_a_fault_is_found_in_every_stage(self):
        done = self.compare(VARYING, "-D FAULT=1")
        self.assertEqual(done.returncode, 1)
        self.assertIn("all: 0 of 4 jobs count; 4 different", done.stdout, done.stderr)

    def test_outputs_that_ignore_the_inputs_do_not_count(self):
        done = self.compare({"fill": "cs_6_0", "rest": "cs_6_0"})
        self.assertIn("all: 0 of 2 jobs count; 1 constant, 1 idle", done.stdout, done.stderr)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
