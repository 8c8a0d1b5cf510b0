"""A real editor, set up as docs/language-server.md says, and driven by keys and commands."""

import os
import re
import shutil
import unittest
from pathlib import Path

from session import ROOT, SERVER, harness

HEADER = "// The surface's colour.\nTexture2D albedo : register(t2);\nstruct Light { float3 direction; };\n"
SHADER = """\
#include <scène.hlsli>
float4 main(Light light : L) : SV_Target
{
    /* é😀 */ return albedo[uint2(0, SHADOWS)] * missing;
}
"""
COMPLETE = """\
local place = vim.lsp.util.make_position_params(0, vim.lsp.get_client_by_id(1).offset_encoding)
items = vim.lsp.buf_request_sync(0, "textDocument/completion", place, 60000)[1].result.items
"""


def until(condition):
    return f"lua assert(vim.wait(60000, function() return {condition} end, 5), [[timed out: {condition}]])"


def note(value):
    return f"lua vim.fn.writefile({{ {value} }}, 'notes', 'a')"


@unittest.skipUnless(shutil.which("nvim"), "nvim is not installed")
class Neovim(harness.Case):
    def edit(self, *commands):
        """Returns what the commands have noted."""
        for name, text in re.findall(r"(?ms)^```\w+ (\S+)\n(.*?)^```$", (ROOT / "docs/language-server.md").read_text()):
            self.write(name, text)
        self.write("include/scène.hlsli", HEADER)
        self.write("shaders/lit.hlsl", SHADER)
        self.write("session.vim", "\n".join(["try", "edit shaders/lit.hlsl", until("#vim.diagnostic.get(0) == 1"),
                                             *commands, "catch", "echomsg v:exception", "cquit", "endtry", "qall!"]))
        homes = {f"XDG_{kind}_HOME": str(self.folder / "home") for kind in ("CACHE", "CONFIG", "DATA", "STATE")}
        self.run_program("nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua", "-S", "session.vim", input="",
                         env={**os.environ, **homes, "PATH": f"{SERVER.parent}:{os.environ['PATH']}"})
        return Path("notes").read_text().splitlines()

    def test_a_diagnostic_marks_its_word_and_goes_when_that_is_fixed(self):
        notes = self.edit(note("vim.diagnostic.get(0)[1].message"),
                          "call cursor(4, luaeval('vim.diagnostic.get(0)[1].col') + 1)",
                          "normal cw2", until("#vim.diagnostic.get(0) == 0"), note("vim.fn.getline(4)"))
        self.assertRegex(notes[0], "^use of undeclared identifier 'missing'")
        self.assertEqual(notes[1], SHADER.splitlines()[3].replace("missing", "2"))

    def test_definition(self):
        notes = self.edit("call search('albedo')", "normal gd", until("vim.fn.expand('%:e') == 'hlsli'"),
                          note("vim.fn.expand('%:t'), vim.fn.expand('<cword>')"))
        self.assertEqual(notes, ["scène.hlsli", "albedo"])

    def test_hover(self):
        notes = self.edit("call search('albedo')", "normal K", until("vim.fn.winnr('$') == 2"),
                          note("unpack(vim.fn.getbufline(vim.fn.winbufnr(2), 1, '$'))"))
        self.assertLessEqual({"Set 0, binding 102", "The surface's colour."}, set(notes))

    def test_completion(self):
        self.write("complete.lua", COMPLETE)
        notes = self.edit("%s/missing/light./", "call search('light.\\zs;')", "luafile complete.lua",
                          note("tostring(#items), items[1].label"))
        self.assertEqual(notes, ["1", "direction"])

    def test_rename(self):
        self.edit("call search('albedo')", "lua vim.lsp.buf.rename('base')", until("vim.bo.modified"), "wall",
                  note("''"))
        self.assertEqual(Path("shaders/lit.hlsl").read_text(), SHADER.replace("albedo", "base"))
        self.assertEqual(Path("include/scène.hlsli").read_text(), HEADER.replace("albedo", "base"))


unittest.main()
