"""Steps through steps.hlsl in RenderDoc. Usage: steps_test.py HLSLC-RUN"""

import re
import subprocess
import sys
import tempfile
import unittest
from collections import namedtuple
from pathlib import Path

SKIPPED = 77
try:
    import renderdoc as rd
except ImportError:
    print("Skipped: RenderDoc's Python module is missing (on Debian and Ubuntu: apt-get install python3-renderdoc).")
    sys.exit(SKIPPED)

RUNNER = str(Path(sys.argv[1]).resolve())
FOLDER = Path(__file__).parent
FILES = {name: (FOLDER / name).read_text() for name in ("steps.hlsl", "shapes.hlsli")}
MARKS = {(name, number): mark
         for name, text in FILES.items()
         for number, line in enumerate(text.splitlines(), 1)
         for mark in re.findall(r"// at (\w+)", line)}

# An arrival at a line, before any of it runs.
Stop = namedtuple("Stop", "place stack values")


def add_values(values, name, variable):
    for member in variable.members:
        add_values(values, name + ("" if member.name.startswith("[") else ".") + member.name, member)
    if variable.members:
        return
    for lane, ending in enumerate([".x", ".y", ".z", ".w"][:variable.columns] if variable.columns > 1 else [""]):
        values[name + ending] = variable.value.s32v[lane]


def source_values(mappings, registers):
    values = {}
    for mapping in mappings:
        register = registers.get(mapping.variables[0].name)
        if register is not None:
            add_values(values, mapping.name, register)
    return values


def follow(controller, trace, files):
    places = sorted(trace.instInfo, key=lambda info: info.instruction)
    by_instruction = {info.instruction: info for info in places}
    registers, stops = {}, []
    while states := controller.ContinueDebug(trace.debugger):
        for state in states:
            for change in state.changes:
                registers.pop(change.before.name, None)
                registers[change.after.name] = rd.ShaderVariable(change.after)
            info = by_instruction.get(state.nextInstruction)
            if info is None or info.lineInfo.fileIndex < 0:
                continue
            place = (files[info.lineInfo.fileIndex], info.lineInfo.lineStart)
            if not stops or stops[-1].place != place:
                values = source_values([*trace.sourceVars, *info.sourceVars], registers)
                stops.append(Stop(place, list(state.callstack), values))
    return stops


def replay(path):
    capture = rd.OpenCaptureFile()
    capture.OpenFile(path, "", None)
    result, controller = capture.OpenCapture(rd.ReplayOptions(), None)
    if not result.OK():
        raise RuntimeError(result.Message())
    dispatch = next(action for action in controller.GetRootActions() if action.flags & rd.ActionFlags.Dispatch)
    controller.SetFrameEvent(dispatch.eventId, True)
    info = controller.GetPipelineState().GetShaderReflection(rd.ShaderStage.Compute).debugInfo
    files = {Path(file.filename).name: file.contents for file in info.files}
    flags = {flag.name: flag.value for flag in info.compileFlags.flags}["@cmdline"]
    trace = controller.DebugThread((0, 0, 0), (0, 0, 0))
    stops = follow(controller, trace, list(files))
    controller.FreeTrace(trace)
    controller.Shutdown()
    capture.Shutdown()
    return files, flags, stops


class Steps:
    """What holds at every level. The loop runs twice, for volumes of 15 * 4 and 15 * 7."""

    @classmethod
    def setUpClass(cls):
        with tempfile.TemporaryDirectory() as folder:
            path = str(Path(folder) / "steps.rdc")
            done = subprocess.run([RUNNER, "steps.hlsl", "--buffer", "data=3,3,0,0", "--expect", "data=3,3,279,55",
                                   "--capture", path, "--", "-fspv-debug=vulkan-with-source", *cls.flags],
                                  cwd=FOLDER, capture_output=True, text=True)
            if done.returncode == SKIPPED:
                print("Skipped:", done.stderr)
                sys.exit(SKIPPED)
            assert done.returncode == 0, done.stderr
            cls.files, cls.recorded, cls.stops = replay(path)

    def at(self, mark):
        return [stop for stop in self.stops if MARKS.get(stop.place) == mark]

    def check(self, stop, expected):
        self.assertEqual({name: stop.values.get(name) for name in expected}, expected)

    def test_sources_and_flags(self):
        self.assertEqual(self.files, FILES)
        self.assertIn("-fspv-debug=vulkan-with-source", self.recorded.split())
        self.assertNotIn("steps.hlsl", self.recorded)

    def test_order_of_lines(self):
        wanted = ["limit", *["grow", "area", "volume", "add"] * 2, "else", "end"]
        self.assertEqual([MARKS[stop.place] for stop in self.stops if MARKS.get(stop.place) in wanted], wanted)

    def test_call_stacks(self):
        """The first frame is the function that Vulkan calls."""
        for mark, stack in {"area": ["measure", "area"], "volume": ["measure"], "grow": ["grow"], "add": []}.items():
            self.assertEqual([stop.stack for stop in self.at(mark)], [["main", "main", *stack]] * 2, mark)

    def test_callees(self):
        self.check(self.at("area")[0], {"sides.x": 3, "sides.y": 4, "product": 12, "total": None})
        for stop, depth in zip(self.at("volume"), (4, 7), strict=True):
            self.check(stop, {"surface": 15, "box.size.x": 3, "box.size.y": 4, "box.depth": depth})

    def test_loop(self):
        first, second = self.at("add")
        self.check(first, {"i": 0, "box.depth": 4, "volumes[0]": 60, "volumes[1]": 0})
        self.check(second, {"i": 1, "box.depth": 7, "volumes[0]": 60, "volumes[1]": 105})

    def test_after_the_loop(self):
        self.check(self.at("else")[0], {"sign": 1, "total": 165, "i": None})
        self.check(self.at("end")[0], {"limit": 3, "seed": 3, "sign": 1, "total": 165, "box.depth": 7, "calls": 2})


class Unoptimized(Steps, unittest.TestCase):
    flags = ["-O0"]

    def test_every_statement_is_a_step(self):
        self.assertEqual({MARKS.get(stop.place) for stop in self.stops} - {None}, set(MARKS.values()))

    def test_unused_variables(self):
        self.check(self.at("end")[0], {"unused": 21, "MOST": 100, "thread.x": 0})


class Legalized(Unoptimized):
    """A buffer is passed to a function, so calls are inlined even at this level."""
    flags = ["-O0", "-DPASS_BUFFER"]


class Optimized(Steps, unittest.TestCase):
    flags = []

    def test_removed_values_are_not_shown(self):
        self.check(self.at("end")[0], {"unused": None})


if __name__ == "__main__":
    rd.InitialiseReplay(rd.GlobalEnvironment(), [])
    outcome = unittest.main(argv=sys.argv[:1], exit=False).result
    rd.ShutdownReplay()
    sys.exit(not outcome.wasSuccessful())
