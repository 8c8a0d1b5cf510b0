"""Definitions, references and renaming."""

import unittest

from session import Session, offset_of

HEADER = """\
#pragma once
#define SCALE(x) ((x) * gain)
static const float gain = 2;
struct Light { float3 colour; float power() { return colour.x; } };
float shade(float x);
float shade(Light light) { return light.power(); }
float shade(float x) { return x; }
namespace tone { enum Curve { FLAT, FILMIC }; }
template <typename T> T larger(T a, T b) { return a > b ? a : b; }
typedef Light Lamp;
"""
SHADER = """\
#include "light.hlsli"
cbuffer Frame { Lamp sun; };
float4 main() : SV_Target
{
    Light copy = sun;
    float colour = shade(copy) + shade(1.0);
    { float colour = gain; copy.colour = colour; }
    return SCALE(colour) + larger(colour, 1.0f) + tone::FILMIC + saturate(colour);
}
"""
OTHER = '#include "light.hlsli"\nfloat4 main(Light l : L) : SV_Target { return l.colour.x * gain; }\n'


class Project(Session):
    def setUp(self):
        super().setUp()
        for name, text in ("light.hlsli", HEADER), ("a.hlsl", SHADER), ("b.hlsl", OTHER):
            self.write(name, text)
        self.open("a.hlsl")


class Finding(Project):
    def references(self, name, piece, declarations=True):
        found = self.ask("references", name, piece, context={"includeDeclaration": declarations})
        return [self.spell(each).rpartition(":")[0] for each in found]

    def test_definitions(self):
        for piece, expected in [("= |sun", "a.hlsl:2:sun"), ("gain|;", "light.hlsli:3:gain"),
                                ("|shade(copy)", "light.hlsli:6:shade"), ("|shade(1.0)", "light.hlsli:7:shade"),
                                ("|Light", "light.hlsli:4:Light"), ("|Lamp", "light.hlsli:10:Lamp"),
                                ("copy.|colour", "light.hlsli:4:colour"), ("= |colour;", "a.hlsl:7:colour"),
                                ("SCALE(|colour", "a.hlsl:6:colour"), ("|SCALE", "light.hlsli:2:SCALE"),
                                ("|larger", "light.hlsli:9:larger"), ("|tone", "light.hlsli:8:tone"),
                                ("|FILMIC", "light.hlsli:8:FILMIC"), ("light.|hlsli", "light.hlsli:1:")]:
            with self.subTest(piece):
                self.assertEqual([*map(self.spell, self.ask("definition", "a.hlsl", piece))], [expected])
        self.assertEqual(self.ask("definition", "a.hlsl", "|saturate"), [])

    def test_definitions_in_a_header_that_is_not_open(self):
        for piece, expected in [("light.|power", "4:power"), ("|shade(float x);", "7:shade"), ("? |a", "9:a"),
                                ("(|T a", "9:T")]:
            self.assertEqual([*map(self.spell, self.ask("definition", "light.hlsli", piece))],
                             [f"light.hlsli:{expected}"])

    def test_definitions_in_half_typed_code(self):
        for statement in "float x = (gain +", "if (copy.colour.x > gain", "shade(gain, ", "copy. = gain @":
            with self.subTest(statement):
                self.open("a.hlsl", SHADER.replace("    { float colour = gain; copy.colour = colour; }", statement))
                self.assertEqual([*map(self.spell, self.ask("definition", "a.hlsl", "|gain"))], ["light.hlsli:3:gain"])

    def test_references(self):
        self.assertEqual(self.references("a.hlsl", "copy.|colour"),
                         ["a.hlsl:7", "b.hlsl:2", "light.hlsli:4", "light.hlsli:4"])
        self.assertEqual(self.references("a.hlsl", "|gain", False), ["a.hlsl:7", "b.hlsl:2", "light.hlsli:2"])
        self.assertEqual(self.references("a.hlsl", "|shade(1.0)"), ["a.hlsl:6", "light.hlsli:5", "light.hlsli:7"])
        self.assertEqual(self.references("a.hlsl", "|colour = gain"), ["a.hlsl:7", "a.hlsl:7"])
        self.assertEqual(self.references("a.hlsl", "|SCALE"), ["a.hlsl:8", "light.hlsli:2"])
        self.assertEqual(self.references("a.hlsl", "light.|hlsli"), ["a.hlsl:1", "b.hlsl:1"])

    def test_references_in_every_permutation(self):
        self.write("hlslc.jobs", "-T ps_6_0 c.hlsl -D FAST={0,1}")
        self.open("c.hlsl", "int n;\nfloat4 main() : SV_Target {\n#if FAST\nreturn n;\n#else\nreturn -n;\n#endif\n}")
        self.assertEqual(self.references("c.hlsl", "|n;"), ["c.hlsl:1", "c.hlsl:4", "c.hlsl:6"])

    def test_highlights_stay_in_the_file(self):
        found = self.ask("documentHighlight", "a.hlsl", "|copy")
        self.assertEqual([each["range"]["start"]["line"] for each in found], [4, 5, 6])


class Renaming(Project):
    def renamed(self, name, piece, new="fresh"):
        """The new text of each file that changes."""
        texts = {}
        for uri, edits in self.ask("rename", name, piece, newName=new)["changes"].items():
            text = self.text(self.name(uri))
            for edit in reversed(edits):
                start, end = (offset_of(text, edit["range"][side]) for side in ("start", "end"))
                text = text[:start] + edit["newText"] + text[end:]
            texts[self.name(uri)] = text
        return texts

    def refuses(self, text, piece, reason, new="fresh"):
        self.open("c.hlsl", text)
        self.assertIn(reason, str(self.refusal(self.renamed, "c.hlsl", piece, new)))

    def test_names_that_are_unique(self):
        files = {"light.hlsli": HEADER, "a.hlsl": SHADER, "b.hlsl": OTHER}
        for word in "gain", "Light", "Lamp", "SCALE", "larger", "tone", "FILMIC", "sun", "copy", "Frame":
            with self.subTest(word):
                self.assertEqual(self.renamed("a.hlsl", "|" + word),
                                 {name: text.replace(word, "fresh") for name, text in files.items() if word in text})

    def test_one_overload_and_its_prototype(self):
        self.assertEqual(self.renamed("a.hlsl", "|shade(1.0)"),
                         {"a.hlsl": SHADER.replace("shade(1.0)", "fresh(1.0)"),
                          "light.hlsli": HEADER.replace("shade(float", "fresh(float")})

    def test_a_member_and_not_the_locals_of_its_name(self):
        self.assertEqual(self.renamed("a.hlsl", "copy.|colour"),
                         {"a.hlsl": SHADER.replace(".colour", ".fresh"), "b.hlsl": OTHER.replace("colour", "fresh"),
                          "light.hlsli": HEADER.replace("colour", "fresh")})

    def test_prepare_gives_the_word(self):
        self.assertEqual(self.covered("a.hlsl", self.ask("prepareRename", "a.hlsl", "ga|in")), "gain")
        self.assertIn("built in", str(self.refusal(self.ask, "prepareRename", "a.hlsl", "|saturate")))

    def test_bad_new_names(self):
        text = "static int a, b;\nint f(int c) { return a + c; }"
        for new, reason in [("2a", "identifier"), ("", "identifier"), ("for", "not compile"), ("b", "not compile"),
                            ("c", "could change the meaning of c.hlsl:2")]:
            self.refuses(text, "|a,", reason, new)
        self.refuses("#define M 1\nstatic int a;", "|a;", "not compile", "M")
        self.refuses("float f(float x) { return x; }\nstatic float y = f(1) + sin(1);", "|f(", "meaning", "sin")

    def test_what_cannot_be_followed(self):
        self.refuses("static int a;\n#if 0\nstatic int b = a;\n#endif", "|a;", "c.hlsl:3, in code that no job checks")
        self.refuses("#define GET(x) x##_v\nstatic int a_v, b = GET(a);", "|a_v", "'##'")
        self.refuses("struct A { int m; }; struct B { int m; };\ntemplate <class T> int f(T t) { return t.m; }\n"
                     "int g(A a, B b) { return f(a) + f(b); }", "|m;", "c.hlsl:2 the name also means something else")
        self.refuses("static int a;\nvoid f() { @ a; }", "|a;", "syntax error")
        self.refuses('#include "gone.hlsli"\nstatic int a;', "|a;", "missing include")

    def test_what_a_flag_names(self):
        self.write("hlslc.jobs", "-T ps_6_0 c.hlsl -D VALUE=1")
        text = "float4 main() : SV_Target { return VALUE; }"
        self.refuses(text, "|main", "-E")
        self.refuses(text, "|VALUE", "-D")


unittest.main()
