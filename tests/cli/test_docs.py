"""Runs the examples of the docs against an installed copy.

Within a page, a block whose fence names a file (```c main.c) is written to that file. In a ```console block, each line
after "$ " is run, and must print the lines that follow it, if there are any; "..." stands for any text.
"""

import re
import unittest

from harness import ROOT, Case

PAGES = ["command-line", "batches", "building-shaders", "c-api", "reflection", "libdxcompiler"]


class Docs(Case):
    def run_transcript(self, transcript, environment):
        for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", transcript, re.MULTILINE):
            printed = self.run_program("bash", "-e", "-c", f"exec 2>&1; {command}", env=environment).stdout
            if expected:
                self.assertRegex(printed, "(?s)\\A" + re.escape(expected).replace(r"\.\.\.", ".*") + "\\Z", command)

    def run_page(self, page):
        _, environment = self.install()
        blocks = re.findall(r"(?ms)^```(\w+) ?(\S*)\n(.*?)^```$", (ROOT / f"docs/{page}.md").read_text())
        self.assertIn("console", [language for language, _, _ in blocks])
        for language, name, text in blocks:
            if name:
                self.write(name, text)
            elif language == "console":
                self.run_transcript(text, environment)


for name in PAGES:
    setattr(Docs, f"test_{name}", lambda case, page=name: case.run_page(page))

unittest.main()
