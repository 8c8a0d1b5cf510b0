"""Each example, cut at every token as if it were being typed."""

import re
import unittest

from session import ROOT, Session, position_after

TOKEN = r'//[^\n]*|"[^"\n]*"|\d[\w.]*|\w+|::|\S'


class Cuts(Session):
    def answers(self, text):
        """The labels that completion offers at the end of the text, and the first line of the hover there."""
        self.open("a.hlsl", text)
        completion, hover = (self.client.ask(method, self.uri("a.hlsl"), position_after(text))
                             for method in ("completion", "hover"))
        self.client.ask("signatureHelp", self.uri("a.hlsl"), position_after(text))
        return {item["label"] for item in completion["items"]}, hover and hover["contents"]["value"].splitlines()[0]

    def uses(self, text, tokens):
        """The hover of each token that names a variable, a type or a function that is declared before it."""
        self.open("a.hlsl", text)
        hovers = {}
        for token in tokens:
            place = position_after(text[:token.start()])
            starts = [each["range"]["start"] for each in self.client.ask("definition", self.uri("a.hlsl"), place)]
            if token[0].isidentifier() and starts and [*starts[0].values()] < [*place.values()]:
                hovers[token] = self.client.ask("hover", self.uri("a.hlsl"), place)["contents"]["value"]
        return hovers

    def test_completion_and_hover_know_every_name_that_is_used(self):
        for path in sorted((ROOT / "shaders/examples").rglob("*.hlsl")):
            text = path.read_text()
            tokens = list(re.finditer(TOKEN, text))
            uses = self.uses(text, tokens)
            self.assertGreater(len(uses), 10)
            for token in tokens:
                labels, hover = self.answers(text[:token.end()])
                with self.subTest(example=path.name, cut=text[:token.end()].splitlines()[-1]):
                    if token in uses:
                        self.assertTrue(token[0] in labels)
                        self.assertEqual(hover, uses[token].splitlines()[0])


unittest.main()
