import assert from "node:assert/strict";
import {readFileSync} from "node:fs";
import test from "node:test";

import {compile, version} from "hlslc";

const args = ["-T", "cs_6_0"];
const shader = (value, before = "") =>
    `${before}\nRWStructuredBuffer<uint> o;\n[numthreads(1, 1, 1)] void main() { o[0] = ${value}; }\n`;

test("compiles with an include", () => {
    const files = {"engine/café.h": "#define VALUE 123456"};
    const result = compile(shader("VALUE", "#include <café.h>"),
        {args: [...args, "-I", "engine"], name: "a.hlsl", include: (path) => files[path]});
    assert.equal(result.messages, "");
    assert.equal(result.spirv[0], 0x07230203);
    assert.ok(result.spirv.includes(123456));
    assert.deepEqual(result.spirv, compile(Buffer.from(shader("123456")), {args}).spirv);
    assert.deepEqual(result.dependencies, ["a.hlsl", "engine/café.h"]);
    assert.match(version, /^\d+\.\d+\.\d+$/);
});

test("errors are located", () => {
    const {ok, spirv, diagnostics: [found]} = compile(shader("missing"), {args, name: "a.hlsl"});
    assert.deepEqual([ok, spirv, found.severity, found.file, found.line], [false, null, "error", "a.hlsl", 3]);
    assert.deepEqual([found.column, found.endLine], [44, 3]);
    assert.match(compile('#include "none.h"', {args}).messages, /'none.h' file not found/);
    assert.match(compile(shader(1), {args: [...args, "-Oconfig=-O"]}).messages, /without SPIRV-Tools/);
});

test("other outputs", () => {
    const result = compile(shader(1, "cbuffer Scene { float4 tint; };"), {args, reflect: true, hostHeader: true});
    assert.match(JSON.stringify(JSON.parse(result.reflection)), /"name":"o"/);
    assert.match(result.hostHeader, /o_BINDING/);
    assert.match(compile("x = V", {args: ["-P", "-DV=42"]}).preprocessed, /x = 42/);
});

test("a callback may throw, or compile", () => {
    const source = shader("V", '#include "v.h"');
    assert.throws(() => compile(source, {args, include: () => JSON.parse("{")}), SyntaxError);
    assert.throws(() => compile(source, {args, include: async () => ""}), TypeError);
    const include = () => `#define V ${compile(source, {args, include: () => "#define V 1"}).spirv[0]}`;
    assert.equal(compile(source, {args, include}).spirv.lastIndexOf(0x07230203) > 0, true);
});

test("deep nesting compiles or is an error", () => {
    const chain = (count, link) => Array.from({length: count}, (_, i) => link(i)).join("\n");
    const nests = [
        (n) => shader(Array(n).fill("o[1]").join("+")),
        (n) => shader("-".repeat(n).split("").join(" ") + " o[1]"),
        (n) => shader("abs(".repeat(n) + "o[1]" + ")".repeat(n)),
        (n) => shader("F(".repeat(n) + "1" + ")".repeat(n), "#define F(x) x"),
        (n) => shader("1;" + "if (o[1]) {".repeat(n) + "o[2]++;" + "}".repeat(n)),
        (n) => shader(1, "#if " + "(".repeat(n) + "1" + ")".repeat(n) + "\n#endif"),
        (n) => shader(`f${n}()`, "uint f0() { return 1; }" + chain(n, (i) => `uint f${i + 1}() { return f${i}(); }`)),
        (n) => shader(`1; S${n} s = (S${n})0`, "struct S0 { uint a; };" + chain(n, (i) => `struct S${i + 1} { S${i} a; };`)),
    ];
    for (const nest of nests) {
        assert.equal(compile(nest(40), {args}).messages, "");
        for (const depth of [200, 700, 1400, 3000, 20000]) {
            const result = compile(nest(depth), {args});
            assert.ok(result.ok || /deep|nest|more than/.test(result.diagnostics[0].message), result.messages.slice(0, 200));
        }
    }
    assert.ok(compile(shader(1), {args}).ok);
});

test("length is not nesting", () => {
    const table = `static const uint table[] = {${Array(5000).fill("uint(1)")}};`;
    assert.equal(compile(shader("table[o[1]];" + "o[2]++;".repeat(5000), table), {args}).messages, "");
});

test("the package has its types and notices", () => {
    assert.match(readFileSync("node_modules/hlslc/index.d.ts", "utf8"), /export function compile/);
    assert.match(readFileSync("node_modules/hlslc/THIRD-PARTY-NOTICES.txt", "utf8"), /Emscripten/);
});
