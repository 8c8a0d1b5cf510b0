"""Diagnostics while typing, and where a file's flags come from."""

import unittest
from pathlib import Path

from session import Session

ERROR, WARNING = 1, 2
MAIN = "RWBuffer<float> o;\n[numthreads(1, 1, 1)] void main() { o[0] = VALUE; }\n"


class Typing(Session):
    def test_an_error_comes_and_goes(self):
        self.open("a.hlsl", "float f(float2 v) { return v.x; }")
        self.assertEqual(self.marked("a.hlsl"), [])
        self.edit("a.hlsl", "v.x", "wrong + v.x")
        self.assertEqual(self.marked("a.hlsl"), ["wrong"])
        self.edit("a.hlsl", "wrong + v.x", "v")
        [warning] = self.diagnostics("a.hlsl")
        self.assertEqual((warning["severity"], warning["code"]), (WARNING, "conversion"))
        self.close("a.hlsl")
        self.assertEqual(self.diagnostics("a.hlsl"), [])

    def test_they_come_without_a_request(self):
        self.open("a.hlsl", "int a = b;")
        self.assertEqual(self.client.await_diagnostics(self.uri("a.hlsl"))[0]["severity"], ERROR)

    def test_notes_are_related(self):
        self.write("h.hlsli", "\nint twice;")
        self.open("a.hlsl", '#include "h.hlsli"\nfloat twice;')
        [error] = self.diagnostics("a.hlsl")
        self.assertEqual([self.spell(note["location"]) for note in error["relatedInformation"]], ["h.hlsli:2:twice"])

    def test_editing_a_header_updates_its_shaders(self):
        self.write("h.hlsli", "static const float VALUE = 1;")
        for name in "a.hlsl", "b.hlsl":
            self.open(name, '#include "h.hlsli"\n' + MAIN)
        self.open("h.hlsli")
        self.assertEqual(self.marked("a.hlsl"), [])
        self.edit("h.hlsli", "VALUE", "OTHER")
        self.assertEqual([self.marked(name) for name in ("a.hlsl", "b.hlsl", "h.hlsli")], [["VALUE"], ["VALUE"], []])
        self.close("h.hlsli")
        self.assertEqual(self.marked("a.hlsl"), [])

    def test_a_header_that_changes_on_disk(self):
        self.open("a.hlsl", '#include "h.hlsli"\n' + MAIN)
        for text, marked in ("#define VALUE 1", []), ("#define OTHER 1", ["VALUE"]):
            self.settle()
            self.write("h.hlsli", text)
            self.client.notify("workspace/didChangeWatchedFiles", {"changes": []})
            self.assertEqual(self.marked("a.hlsl"), marked)

    def test_an_error_in_a_header_shows_at_the_include(self):
        self.write("h.hlsli", "\nstatic int a = b;")
        self.open("a.hlsl", '\n#include "h.hlsli"')
        [error] = self.diagnostics("a.hlsl")
        self.assertEqual(self.marked("a.hlsl"), ['#include "h.hlsli"'])
        self.assertIn("in h.hlsli:2: use of undeclared identifier 'b'", error["message"])
        self.assertEqual(self.spell(error["relatedInformation"][0]["location"]), "h.hlsli:2:b")

    def test_an_error_in_a_template_shows_where_it_is_used(self):
        self.write("h.hlsli", "template <typename T> float f(T t) { return t.nothing; }")
        self.open("a.hlsl", '#include "h.hlsli"\nstruct S {};\nfloat g(S s) { return f(s); }')
        self.assertEqual(self.marked("a.hlsl"), ["f"])

    def test_a_missing_include_is_one_error_at_every_edit(self):
        self.write("h.hlsli", '#include "gone.hlsli"\nint fine;')
        for include in '"gone.hlsli"', '"h.hlsli"':
            self.open("a.hlsl", f"#include {include}\nGone f() {{ return gone(); }}\nvoid g(float2 v) {{ v.z; }}")
            for _ in range(3):
                errors = [each["range"]["start"]["line"] for each in self.diagnostics("a.hlsl")
                          if each["severity"] == ERROR]
                self.assertEqual(errors, [0, 2])
                self.edit("a.hlsl", "v.z", "v.z ")

    def test_line_directives_do_not_move_them(self):
        self.open("a.hlsl", '#line 100 "other.hlsl"\nint a = b;')
        self.assertEqual(self.marked("a.hlsl"), ["b"])


class Flags(Session):
    def test_a_list_in_a_folder_above(self):
        self.write("hlslc.jobs", "# A comment\n-T cs_6_0 -I include src/deep/a.hlsl -D VALUE={one,2} -Fo {VALUE}.spv")
        self.write("include/h.hlsli", "static const float one = 1;")
        self.open("src/deep/a.hlsl", "#include <h.hlsli>\n" + MAIN)
        self.assertEqual(self.marked("src/deep/a.hlsl"), [])
        self.assertEqual(list(Path().glob("*.spv")), [])
        self.write("hlslc.jobs", "-T cs_6_0 -I include src/deep/a.hlsl")
        self.assertEqual(self.marked("src/deep/a.hlsl"), ["VALUE"])

    def test_lists_and_response_files_as_they_are_saved(self):
        self.write("sub/flags.rsp", "\ufeff-D VALUE=1\r\n")
        self.open("sub/my shaders/a.hlsl", MAIN)
        self.assertEqual(self.marked("sub/my shaders/a.hlsl"), ["VALUE"])
        for codec in "utf-8-sig", "utf-16":
            Path("sub/hlslc.jobs").write_bytes('dxc -spirv /T cs_6_0 @flags.rsp "my shaders\\a.hlsl"\r\n'.encode(codec))
            self.assertEqual(self.marked("sub/my shaders/a.hlsl"), [])

    def test_a_listed_shader_needs_its_entry_point(self):
        self.write("hlslc.jobs", "-T cs_6_0 -E start a.hlsl -D VALUE")
        self.open("a.hlsl", MAIN)
        self.assertIn("'start' is not defined", self.diagnostics("a.hlsl")[0]["message"])

    def test_a_header_takes_the_flags_and_the_surroundings_of_a_job(self):
        self.write("hlslc.jobs", "-T cs_6_0 other.hlsl -D VALUE\n-T cs_6_0 a.hlsl -D VALUE -D SIZE=2")
        self.write("other.hlsl", MAIN)
        self.write("a.hlsl", 'struct Before { int a; };\n#include "h.hlsli"\n' + MAIN)
        self.write("h.hlsli", "static Before all[SIZE];")
        self.open("h.hlsli")
        self.assertEqual(self.marked("h.hlsli"), [])
        self.edit("h.hlsli", "SIZE", "LENGTH")
        self.assertEqual(self.marked("h.hlsli"), ["LENGTH"])

    def test_an_unlisted_file_takes_the_nearest_flags(self):
        self.write("hlslc.jobs", "-T ps_6_0 far/a.hlsl\n-T vs_6_0 -E start near/a.hlsl -D VALUE")
        self.open("near/new.hlsl", MAIN)
        self.assertEqual(self.marked("near/new.hlsl"), [])

    def test_faults_of_the_list_show_in_the_list(self):
        self.write("hlslc.jobs", '-T cs_6_0 a.hlsl -D VALUE\n-no-such-flag b.hlsl\n"open\n@gone.rsp')
        self.open("a.hlsl", MAIN)
        self.assertEqual(sorted(self.marked("hlslc.jobs")), ['"open', "-no-such-flag b.hlsl", "@gone.rsp"])
        self.assertEqual(self.marked("a.hlsl"), [])
        self.open("hlslc.jobs", "-T cs_6_0 a.hlsl")
        self.assertEqual((self.marked("hlslc.jobs"), self.marked("a.hlsl")), ([], ["VALUE"]))

    def test_with_no_list_any_stage_and_16_bit_types_work(self):
        self.open("a.hlsl", "Texture2D t; SamplerState s;\nfloat16_t4 shade(float2 p : P) : SV_Target\n"
                            "{ return (float16_t4)t.Sample(s, ddx(p)); }")
        self.assertEqual(self.marked("a.hlsl"), [])

    def test_with_no_list_a_header_is_part_of_an_open_shader(self):
        self.open("h.hlsli", "static Before b;")
        self.assertEqual(self.marked("h.hlsli"), ["Before"])
        self.open("a.hlsl", 'struct Before { int a; };\n#include "h.hlsli"')
        self.assertEqual(self.marked("h.hlsli"), [])
        self.edit("a.hlsl", "#include", "//")
        self.assertEqual(self.marked("h.hlsli"), ["Before"])

    def test_headers_that_include_each_other(self):
        self.open("a.hlsli", '#pragma once\n#include "b.hlsli"\nstatic int a = x;')
        self.open("b.hlsli", '#pragma once\n#include "a.hlsli"\nstatic int b = y;')
        self.assertIn("x", self.marked("a.hlsli"))
        self.assertIn("y", self.marked("b.hlsli"))


unittest.main()
