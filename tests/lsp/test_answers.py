"""Hover, completion, signature help, symbols and inactive text."""

import json
import unittest

from session import Session

DECLARATIONS = """\
// One lamp.
// It shines.
struct Light {
    float3 colour; // Linear.
    float2 cone;
    float power(float distance) { return colour.x / distance; }
};
cbuffer Frame : register(b1, space2) { float time; Light sun; };
StructuredBuffer<Light> lights : register(t3);
Texture2D<float4> map;
SamplerState linear_filter;
static const uint COUNT = 4 * 64 + 1;
#define TWICE(x) ((x) * 2)
namespace tone { enum Curve { FLAT, FILMIC = 7 }; float apply(float c) { return c; } }
/* Mixes a * b. */
float blend(float a, float b = 0.5) { return a * b; }
float blend(Light light, float a, out float b) { b = a; return light.cone.x; }
template <typename T> T larger(T a, T b) { return a > b ? a : b; }
"""


class InFunction(Session):
    def at(self, method, code, after="\n    float later = 1;\n    return later;\n}\n", **more):
        self.open("a.hlsl", DECLARATIONS + "float4 main(float2 uv : UV) : SV_Target\n{\n    float4x4 m = 0;\n    "
                  + code.replace("|", "") + after)
        return self.ask(method, "a.hlsl", "= 0;\n    " + code, **more)


class Hover(InFunction):
    def hover(self, code):
        return self.at("hover", code)["contents"]["value"]

    def test_types_signatures_values_and_comments(self):
        for code, expected in [
                ("|uv;", "float2 uv : UV"), ("|COUNT;", "static const uint COUNT = 257 // 0x101"),
                ("tone::|FILMIC;", "Curve FILMIC = 7"), ("|TWICE(1);", "#define TWICE(x) ((x) * 2)"),
                ("|blend(1);", "float blend(float a, float b = 0.5)\n\nMixes a * b."),
                ("sun.|power(", "float Light::power(float distance)"), ("uv.|yxy;", "float3 float2::yxy"),
                ("|larger(uv, uv);", "template <typename T> T larger(T a, T b)\nfloat2 larger(float2 a, float2 b)"),
                ("|dot(uv, uv);", "float dot(float2, float2)")]:
            with self.subTest(code):
                self.assertEqual(self.hover(code), expected)
        self.assertTrue(self.hover("|Light l;").endswith("\n\nOne lamp.\nIt shines."))
        self.assertTrue(self.hover("sun.|colour +").endswith("\n\nLinear."))
        self.assertIsNone(self.at("hover", "// |uv"))

    def test_values_of_floats(self):
        self.assertEqual(self.hover("static const float4 v = float4(0.1, 50 * 2, 1.0 / 3, -1e20); |v;"),
                         "static const float4 v = float4(0.1, 100, 0.33333334, -1e+20)")

    def test_bindings_and_offsets_are_those_of_the_module(self):
        def says(word):
            return self.ask("hover", "a.hlsl", "|" + word)["contents"]["value"]

        uses = "return map.Sample(linear_filter, uv) * time * sun.cone.x * lights[0].cone.x;"
        for flags in [], ["-fvk-use-dx-layout", "-fvk-t-shift", "100", "0"], ["-fvk-use-gl-layout"]:
            self.write("hlslc.jobs", " ".join(["-T ps_6_0 a.hlsl", *flags]))
            self.at("hover", "|" + uses)
            self.write("a.hlsl", self.text("a.hlsl"))
            self.hlslc("-T", "ps_6_0", "a.hlsl", *flags, "--reflect", "a.json")
            module = json.loads(self.text("a.json"))
            for group in module["descriptor_sets"]:
                for each in group["bindings"]:
                    self.assertIn(f"Set {group['set']}, binding {each['binding']}", says(each["name"]))
            light, frame, _, buffer = (each["members"] for each in module["structs"])
            self.assertIn(f"Offset {frame[1]['offset']}, size ", says("sun"))
            self.assertIn(f"Offset {light[1]['offset']}, size 8", says("cone"))
            self.assertIn(f"Stride {buffer[0]['array'][0]['stride']}", says("lights"))

    def test_a_member_lies_otherwise_in_each_kind_of_buffer(self):
        self.write("hlslc.jobs", "-T ps_6_0 a.hlsl -fvk-use-dx-layout")
        self.assertEqual(self.hover("sun.|cone;"), "float2 Light::cone\n\nOffset 16, size 8 in a constant buffer\n"
                                                   "Offset 12, size 8 in a structured buffer")
        self.assertEqual(self.hover("|sun;"), "Light sun\n\nOffset 16, size 24 in Frame\nSet 2, binding 1")

    def test_a_struct_that_no_buffer_names(self):
        self.open("a.hlsl", "struct Vertex { float2 uv; float3 normal; float4 colour; };")
        self.assertEqual(self.ask("hover", "a.hlsl", "|uv")["contents"]["value"].splitlines()[2:], ["Offset 0, size 8"])
        self.assertEqual(self.ask("hover", "a.hlsl", "|colour")["contents"]["value"].splitlines()[2:],
                         ["Offset 32, size 16 in a constant buffer", "Offset 32, size 16 in a structured buffer",
                          "Offset 20, size 16 in a byte-address buffer"])

    def test_inside_a_template_that_has_no_instance(self):
        self.open("a.hlsl", DECLARATIONS + "template <typename T, int N> struct Pair {};\n"
                  "template <typename T, uint N = COUNT> struct Box : Pair<T, tone::FILMIC> {};\n"
                  "template <typename T> struct Box<T, COUNT + 1> {};")
        for piece, word in ("= |COUNT>", "257"), ("tone::|FILMIC>", "7"), ("|COUNT + 1>", "257"):
            self.assertIn(word, self.ask("hover", "a.hlsl", piece)["contents"]["value"].split())

    def test_a_name_alone_on_its_line(self):
        for following in "float next = 1;", "sun.cone;":
            self.assertEqual(self.hover(f"|uv\n    {following}"), "float2 uv : UV")

    def test_markdown(self):
        self.start({"textDocument": {"hover": {"contentFormat": ["markdown", "plaintext"]}}})
        self.assertEqual(self.hover("|blend(1);"),
                         "```hlsl\nfloat blend(float a, float b = 0.5)\n```\n\nMixes a \\* b.")


class Completion(InFunction):
    def labels(self, code, **more):
        return {item["label"] for item in self.at("completion", code, **more)["items"]}

    def test_names_in_scope(self):
        for code in "|", "float x = bl|", "if (uv.x > |", "blend(1, |", "TWICE(|", "for (int i = 0; i < |", "m[|":
            for after in "", "\n    float later = 1;\n}":
                with self.subTest(code=code, after=after):
                    labels = self.labels(code, after=after)
                    self.assertLessEqual({"uv", "m", "sun", "blend", "Light", "TWICE", "tone", "saturate", "float3",
                                          "Texture3D", "return"}, labels)
                    self.assertFalse({"later", "colour", "light", "FILMIC"} & labels)

    def test_members(self):
        for code in "sun.|", "lights[0].c|", "float x = max(1, sun.|", "larger(sun, sun).|", "TWICE(sun.|)":
            with self.subTest(code):
                self.assertEqual(self.labels(code), {"colour", "cone", "power"})
        self.assertEqual(self.labels("tone::|"), {"Curve", "FLAT", "FILMIC", "apply"})

    def test_in_unfinished_declarations(self):
        for code, wanted in [("}\ntemplate <typename Element> void f(int a, |", "Element"),
                             ("}\nstruct S { static const int one = 1, two = |", "COUNT"),
                             ("}\nstruct S : |", "Light"), ("}\nStructuredBuffer<|", "Light")]:
            with self.subTest(code):
                self.assertTrue(wanted in self.labels(code, after=""))

    def test_swizzles(self):
        self.assertEqual(self.labels("uv.|"), {"x", "y", "xy", "r", "g", "rg"})
        self.assertLessEqual({"yx", "yxx", "yxy"}, self.labels("uv.yx|"))
        self.assertLessEqual({"_m00", "_44"}, self.labels("m.|"))

    def test_methods_of_objects(self):
        self.assertLessEqual({"Sample", "Load", "GetDimensions"}, self.labels("map.|"))
        self.assertEqual(self.labels("lights.|"), {"Load", "GetDimensions"})
        self.assertIn("RawBufferLoad", self.labels("vk::|"))

    def test_semantics_attributes_and_directives(self):
        for code, wanted in [("}\nfloat4 f(uint i : |", "SV_VertexID"), ("}\nstruct S { float4 p : SV|", "SV_Position"),
                             ("[|", "unroll"), ("}\n[num|", "numthreads"), ("}\n[[vk::|", "binding"),
                             ("#|", "include"), ("#ifdef |", "TWICE")]:
            with self.subTest(code):
                self.assertEqual(self.labels(code) & {wanted, "sun"}, {wanted})
        self.assertIn("sun", self.labels("uv.x > 0 ? 1 : |"))

    def test_nothing_in_comments_numbers_or_after_a_plain_colon(self):
        for code in "// su|", "/* su| */", "1.|", 'printf("su|':
            self.assertEqual(self.labels(code), set())
        self.assertEqual(self.labels("uv.x > 0 ? 1 :|", context={"triggerKind": 2, "triggerCharacter": ":"}), set())


class SignatureHelp(InFunction):
    def active(self, code):
        found = self.at("signatureHelp", code)
        signature = found["signatures"][found["activeSignature"]]
        return signature["label"], signature["parameters"][found["activeParameter"]]["label"]

    def test_the_active_parameter(self):
        short, long = "float blend(float a, float b = 0.5)", "float blend(Light light, float a, out float b)"
        for code, expected in [("blend(|", (short, "float a")), ("blend(max(1, 2), |", (short, "float b = 0.5")),
                               ("blend(sun, 1, |", (long, "out float b")), ("blend(sun, |1, uv.x);", (long, "float a")),
                               ("blend(sun.power(|", ("float Light::power(float distance)", "float distance")),
                               ("TWICE(|", ("#define TWICE(x)", "x")), ("lerp(1, |", ("T lerp(T, T, T)", "T")),
                               ("larger<float>(1, |", ("template <typename T> T larger(T a, T b)", "T b"))]:
            with self.subTest(code):
                self.assertEqual(self.active(code), expected)
        self.assertEqual(self.active("map.Sample(linear_filter, |")[1], "float2 location")
        self.assertIsNone(self.at("signatureHelp", "blend(1);|"))


class WholeFile(Session):
    def test_symbols(self):
        def outline(symbols):
            return " ".join(each["name"] + f"({outline(each['children'])})" * bool(each["children"])
                            for each in symbols)

        self.start({"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": True}}})
        self.write("h.hlsli", "int elsewhere;")
        self.open("a.hlsl", '#include "h.hlsli"\n' + DECLARATIONS + "void unfinished() { if (")
        symbols = self.ask("documentSymbol", "a.hlsl")
        self.assertEqual(outline(symbols), "Light(colour cone power) Frame(time sun) lights map linear_filter COUNT "
                                           "TWICE tone(Curve(FLAT FILMIC) apply) blend blend larger unfinished")
        self.assertEqual([self.covered("a.hlsl", symbols[-2][part]) for part in ("selectionRange", "range")],
                         ["larger", DECLARATIONS.splitlines()[-1]])

    def test_symbols_as_a_flat_list(self):
        self.open("a.hlsl", "struct S { int m; };")
        self.assertEqual([(each["name"], each.get("containerName")) for each in self.ask("documentSymbol", "a.hlsl")],
                         [("S", None), ("m", "S")])

    def test_inactive_lines(self):
        self.open("a.hlsl", "#if 0\nint é;\n\n#if 1\n#endif\n#else\nint b;\n#endif\n#ifdef X\nint cc;")
        data = self.ask("semanticTokens/full", "a.hlsl")["data"]
        self.assertEqual(list(zip(data[0::5], data[2::5])), [(1, 6), (2, 5), (1, 6), (5, 7)])
        self.edit("a.hlsl", "#if 0", "#define X\n#if 1")
        self.assertEqual(self.ask("semanticTokens/full", "a.hlsl")["data"], [7, 0, 6, 0, 0])

    def test_the_client_hears_when_another_file_may_change_the_inactive_lines(self):
        self.start({"workspace": {"semanticTokens": {"refreshSupport": True}}})
        self.open("a.hlsl", "#ifdef X\nint a;\n#endif")
        self.edit("a.hlsl", "a;", "b;")
        self.assertEqual(self.ask("semanticTokens/full", "a.hlsl")["data"], [1, 0, 6, 0, 0])
        self.assertEqual(self.client.unasked, [])
        self.write("hlslc.jobs", "a.hlsl -D X")
        self.assertEqual(self.ask("semanticTokens/full", "a.hlsl")["data"], [])
        self.assertEqual([each["method"] for each in self.client.unasked], ["workspace/semanticTokens/refresh"])


unittest.main()
