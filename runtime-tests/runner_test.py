"""Tests hlslc-run's own command line. Usage: runner_test.py HLSLC-RUN HLSLC"""

import os
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

RUNNER, COMPILER = (str(Path(path).resolve()) for path in sys.argv[1:3])

SHADERS = {
    "double.hlsl": """RWStructuredBuffer<float> data;
        [numthreads(1, 1, 1)] void main(uint i : SV_DispatchThreadID) { data[i] *= 2; }""",
    "records.hlsl": """struct Record { float3 place; int2 cell; };
        RWStructuredBuffer<Record> records;
        [numthreads(1, 1, 1)] void main() { records[1] = records[0]; }""",
    "copy.hlsl": """Texture2D<float4> source; RWTexture2D<float4> copy;
        [numthreads(2, 1, 1)] void main(uint2 place : SV_DispatchThreadID) { copy[place] = source[place]; }""",
    "clash.hlsl": """RWStructuredBuffer<float> a : register(u0); Texture1D<float> b : register(t0);
        [numthreads(1, 1, 1)] void main() { a[0] = b[0]; }""",
    "header.hlsl": "\ufeff// --groups 2\r\n// --buffer data = 1\r\n//     2 3\r\n#include \"double.hlsl\"\r\n",
    "saves.hlsl": '// --save data=stolen\n#include "double.hlsl"\n',
    "broken.hlsl": "[numthreads(1, 1, 1)] void main() { missing = 1; }",
}


class RunnerTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        for name, source in SHADERS.items():
            (self.folder / name).write_bytes(source.encode())

    def run_line(self, line, **environment):
        return subprocess.run([RUNNER, *line.split()], cwd=self.folder, capture_output=True, text=True,
                              env={**os.environ, **environment})

    def prints(self, line, expected):
        done = self.run_line(line)
        self.assertEqual((done.returncode, done.stdout), (0, expected), done.stderr)

    def fails(self, line, message, **environment):
        done = self.run_line(line, **environment)
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertIn(message, done.stderr)

    def test_values(self):
        self.prints("double.hlsl --groups 8 --buffer data=0.1,3..1,7*2,0x3f800000,-inf",
                    "data = 0.2 6 4 2 14 14 2 -inf\n")
        self.prints("double.hlsl --buffer 0=1,[20]", "data = 2 0*19\n")
        self.prints("double.hlsl --buffer 0.0=1,half,0.1,65504 --print data=half", "data = 0 2 0.0999756 65504\n")

    def test_values_follow_the_layout(self):
        self.prints("records.hlsl --buffer records=1.5,2,3,-4,5,[2]", "records = 1.5 2 3 -4 5 1.5 2 3 -4 5\n")

    def test_files(self):
        (self.folder / "in").write_bytes(struct.pack("2f", 1, 2))
        self.prints("double.hlsl --buffer data=@in --save data=out", "")
        self.assertEqual((self.folder / "out").read_bytes(), struct.pack("2f", 2, 2))
        self.prints("double.hlsl --buffer data=@in --expect data=@out", "data: 2 values as expected\n")
        self.fails("double.hlsl --save data=nowhere/out", "cannot write 'nowhere/out'")

    def test_pictures_survive_a_round_trip(self):
        self.prints("copy.hlsl --size 2x1 --image source=1,0,0.2,1,0,2,-1,1 --save copy=a.png", "")
        self.prints("copy.hlsl --size 2x1 --image source=@a.png --print copy", "copy = 1 0 0.2 1 0 1 0 1\n")

    def test_modules_and_several_dispatches(self):
        subprocess.run([COMPILER, "-T", "cs_6_0", "double.hlsl", "-Fo", "double.spv"], cwd=self.folder, check=True)
        self.prints("double.spv double.hlsl --buffer data=3", "data = 12\n")
        (self.folder / "cut.spv").write_bytes((self.folder / "double.spv").read_bytes()[:-8])
        self.fails("cut.spv", "not a valid SPIR-V module")

    def test_command_line_overrides_header(self):
        self.prints("header.hlsl", "data = 2 4 3\n")
        self.prints("header.hlsl --groups 1 --buffer data=5,5", "data = 10 5\n")
        self.fails("saves.hlsl", "--save works only on the command line")

    def test_expectations(self):
        self.fails("double.hlsl --buffer data=1,1 --expect data=2,1.001", "value 1 (byte 4) is 1, expected 1.001")
        self.prints("double.hlsl --buffer data=1,1 --expect data=_,1.001 --tolerance 0.01",
                    "data: 1 value as expected\n")
        self.fails("double.hlsl --buffer data=nan --expect data=0 --tolerance 1", "1 of 1 values differ")
        self.fails("double.hlsl --buffer data=1 --expect data=2,0", "has 4 bytes, but 8 are expected")

    def test_random_inputs_depend_on_the_seed_alone(self):
        first, again, other = (self.run_line(f"double.hlsl --random {seed}").stdout for seed in (1, 1, 2))
        self.assertEqual(first, again)
        self.assertNotEqual(first, other)

    def test_devices(self):
        self.assertRegex(self.run_line("--list-devices").stdout, r"(?m)^\d+: .* \(default\)$")
        self.fails("double.hlsl --device no-such-device", "see --list-devices")
        nothing = str(self.folder / "none.json")
        self.fails("double.hlsl", "mesa-vulkan-drivers", VK_ICD_FILENAMES=nothing, VK_DRIVER_FILES=nothing)

    def test_mistakes_are_named(self):
        for line, message in {
            "broken.hlsl": "broken.hlsl:1:37: error:",
            "absent.hlsl": "cannot read 'absent.hlsl'",
            "double.hlsl --grups 2": "unknown option '--grups'",
            "double.hlsl --groups two": "--groups takes",
            "double.hlsl --buffer data=one": "'one' is not a value of type float",
            "double.hlsl --buffer data=uint8,256": "'256' is not a value of type uint8",
            "double.hlsl --image data=1": "'data' is set with --buffer",
            "double.hlsl --print dta": "no buffer or image 'dta'; they write 'data'",
            "copy.hlsl --image source=1x1,0*5": "more are given",
            "copy.hlsl --image source=2x2,mips=3": "cannot have 3 mips",
            "clash.hlsl": "-fvk-{b,t,s,u}-shift",
        }.items():
            with self.subTest(line):
                self.fails(line, message)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
