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
    "typed.hlsl": """RWBuffer<float4> texels; [numthreads(1, 1, 1)] void main() { texels[0] = 1; }""",
    "far.hlsl": """RWStructuredBuffer<float> data : register(u0, space4000);
        [numthreads(1, 1, 1)] void main() { data[0] = 1; }""",
    "shared.hlsl": """RWStructuredBuffer<uint> data; groupshared uint4 big[65536];
        [numthreads(1, 1, 1)] void main() { big[data[0]] = 1; GroupMemoryBarrier(); data[0] = big[data[1]].x; }""",
    "many.hlsl": """Texture2D<float> textures[200]; RWStructuredBuffer<float> data : register(u0, space1);
        [numthreads(1, 1, 1)] void main() { data[0] = textures[199][uint2(0, 0)]; }""",
    "rate.hlsl": """float4 vertex(uint i : SV_VertexID) : SV_Position { return float4(i & 1, i & 2, 0, 0.1); }
        uint pixel(uint rate : SV_ShadingRate) : SV_Target { return rate + 1; }""",
    "pointer.hlsl": """RWStructuredBuffer<uint64_t> data;
        [numthreads(1, 1, 1)] void main() { data[1] = data[0] + 4; }""",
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

    def test_changes(self):
        self.prints("double.hlsl --groups 4 --buffer data=0,0,1,2,3 --print-changes", "data = _*2 2 4\n")

    def test_addresses(self):
        self.prints("pointer.hlsl --memory block=float,1,2,3,4 --buffer data=&block+8,0",
                    "data = &block+8 &block+12\nblock = 1 2 3 4\n")
        self.fails("pointer.hlsl --buffer data=&nothing", "'&nothing' names no buffer")
        self.fails("pointer.hlsl --buffer data=&data+9", "past the buffer's 8 bytes")
        self.fails("records.hlsl --buffer records=1,2,&records", "'&records' takes 64 bits")

    def test_what_no_device_has_is_named(self):
        for line, message in {
            "typed.hlsl --buffer texels=d32f": "lacks the format d32f",
            "far.hlsl": "maxBoundDescriptorSets",
            "shared.hlsl": "maxComputeSharedMemorySize",
            "double.hlsl --groups 1,4000000000": "maxComputeWorkGroupCount[1]",
        }.items():
            with self.subTest(line):
                done = self.run_line(line)
                self.assertEqual(done.returncode, 77, done.stderr)
                self.assertIn(message, done.stderr)

    def test_what_some_devices_lack_runs_or_is_named(self):
        for line, message in {
            "many.hlsl --size 1x1 --image textures[199]=5 --expect data=5": "maxPerStageDescriptorSampledImages",
            "rate.hlsl --stage vs_6_4:vertex --stage ps_6_4:pixel --size 4x4 --expect target0=_*15,1":
                "VK_KHR_fragment_shading_rate",
        }.items():
            with self.subTest(line):
                done = self.run_line(line)
                self.assertIn(done.returncode, (0, 77), done.stderr)
                self.assertIn(message if done.returncode else "as expected", done.stdout + done.stderr)

    def test_capture(self):
        done = self.run_line("double.hlsl --buffer data=3 --capture run.rdc")
        if done.returncode == 77:
            self.skipTest(done.stderr)
        self.assertEqual((done.returncode, done.stdout), (0, "data = 6\n"), done.stderr)
        self.assertEqual([path.name for path in self.folder.glob("run*")], ["run.rdc"])
        self.assertEqual((self.folder / "run.rdc").read_bytes()[:4], b"RDOC")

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
