"""Debug information, as far as it shows without a debugger. tests/debugger/ steps through a shader in one."""

import re
import unittest

from harness import ROOT, Case, shader

RICH = "-fspv-debug=vulkan-with-source"


def code_of(listing):
    """The capabilities and the functions, less debug instructions, with ids numbered in order of appearance."""
    lines = [line.strip() for line in listing[listing.rindex("OpString") if "OpString" in listing else 0:].splitlines()]
    start = next(number for number, line in enumerate(lines) if " OpFunction " in line)
    code = "\n".join(line for line in lines[start:] if not re.search(r"OpExtInst %void %\w+ Debug(?!Break)", line))
    numbers = {}
    code = re.sub(r"%(?!(?:u?int|float)_)\w+", lambda name: f"%{numbers.setdefault(name[0], len(numbers))}", code)
    return re.findall(r"OpCapability \w+", listing), code


class Debug(Case):
    def test_the_code_stays_the_same(self):
        paths = [path for path in sorted((ROOT / "runtime-tests").rglob("*.hlsl"))
                 if not re.search(r"(?m)^// (?!--expect|--buffer)-", path.read_text(encoding="utf-8"))]
        self.assertGreater(len(paths), 50)
        for path in paths:
            with self.subTest(path.name):
                flags = ["-T", "cs_6_8", path]
                self.assertEqual(code_of(self.hlslc(*flags, RICH).stdout), code_of(self.hlslc(*flags).stdout))
                self.hlslc(*flags, RICH, "-O0")

    def test_kinds(self):
        self.write("a.hlsl", shader(before="// a remark"))
        for kind in "vulkan", "vulkan-with-source", "rich", "rich-with-source":
            listing = self.compute("a.hlsl", "-Zi", f"-fspv-debug={kind}", "-fspv-extension=SPV_KHR_multiview").stdout
            self.assertIn("DebugLine", listing)
            self.assertNotIn("OpLine", listing)
            self.assertEqual(listing.count("a remark"), int(kind.endswith("source")))

    def test_recorded_flags_name_no_files(self):
        self.write("a.hlsl", shader("N"))
        module = self.module("a.hlsl", "-D", "N=1 + 2", "-MF", "a.d", RICH)
        self.assertIn(f'-T cs_6_0 -D "N=1 + 2" {RICH}\0'.encode(), module)

    def test_line_directives(self):
        self.write("a.hlsl", shader(before='#line 700 "made-up.hlsl"'))
        listing = self.compute("a.hlsl", RICH).stdout
        name = re.search(r'(%\d+) = OpString "made-up.hlsl"', listing)[1]
        source = re.search(rf"(%\d+) = .* DebugSource {name}\n", listing)[1]
        self.assertIn(f"DebugLine {source} %uint_701 %uint_701", listing)

    def test_code_without_a_line(self):
        self.write("a.hlsl", "RWBuffer<uint> o;\n#line 0\n[numthreads(1, 1, 1)] void main() { o[0] = 1; }")
        self.assertNotIn("DebugLine", self.compute("a.hlsl", RICH).stdout)

    def test_long_sources(self):
        for filler in "// é\n" * 100000, "// " + "é" * 300000:
            self.write("a.hlsl", shader(before=filler))
            listing = self.compute("a.hlsl", RICH).stdout
            self.assertEqual(listing.count("DebugSourceContinued"), 2)
            self.assertEqual(listing.count("é"), filler.count("é"))

    def test_large_variables_in_many_calls(self):
        calls = "".join(f"void f{i + 1}(inout uint a[1000]) {{ f{i}(a); f{i}(a); }}\n" for i in range(12))
        self.write("a.hlsl", shader("g()", f"""void f0(inout uint a[1000]) {{ a[0]++; }} {calls}
            uint g() {{ uint a[1000] = (uint[1000])0; f12(a); return a[0]; }}"""))
        self.assertLess(len(self.module("a.hlsl", RICH, "-Vd")), 20_000_000)

    def test_constants_ask_for_no_capability(self):
        self.write("a.hlsl", shader("f()", "uint f() { double wide = 2; return wide; }"))
        self.assertNotIn("Float64", self.compute("a.hlsl", RICH).stdout)

    def test_errors_from_the_passes_keep_their_place(self):
        self.write("a.hlsl", shader("f(o[1])", """Texture2D<uint> t;
            #define LOAD(offset) t.Load(0, offset)
            uint f(int offset) { return LOAD(offset); }"""))
        expected = self.compute("a.hlsl", status=1).stderr
        self.assertIn("expanded from macro 'LOAD'", expected)
        self.assertEqual(self.compute("a.hlsl", RICH, status=1).stderr, expected)

    def test_zi_names_locals_that_never_change(self):
        self.write("a.hlsl", shader("f(1)", "uint f(uint x) { const uint two = 2; uint sum = x + two; return sum; }"))
        listing = self.compute("a.hlsl", "-Zi", "-O0").stdout
        self.assertIn("OpStore %two %uint_2", listing)
        self.assertIn("%sum = OpVariable", listing)


unittest.main()
