"""The Lua and JavaScript helpers of examples/game, on the vectors that texbake::baked passes."""

import json
import shutil
import subprocess

from shaped import ShapedTest, follow_pen
from support import ARABIC, SOURCE, read_json

VECTORS = SOURCE / "tests/support/message_vectors.json"

# Each reads a file of vectors. It prints the form for each rule, and then
# "TEXT ANCHOR ALIGN_FACTOR" for each line of each case.
DRIVERS = {
    "run.mjs": """
        import { readFileSync } from "node:fs";
        import { layOut, selectForm } from "./strings.mjs";
        const load = (file) => JSON.parse(readFileSync(file));
        const { rules, cases } = load("vectors.json");
        for (const [rule, number] of rules) console.log(`${selectForm(rule, number)}`);
        for (const [locale, key, values] of cases)
            for (const line of layOut(load(`ui.messages.${locale}.json`), key, values))
                console.log([line.text, line.anchor, line.alignFactor].join(" "));
    """,
    "run.lua": """
        local strings = require("strings")
        local function load(file) return strings.decode(io.open(file):read("*a")) end
        local vectors = load("vectors.json")
        for _, rule in ipairs(vectors.rules) do print(strings.select_form(rule[1], rule[2])) end
        for _, case in ipairs(vectors.cases) do
            local messages = load("ui.messages." .. case[1] .. ".json")
            for _, line in ipairs(strings.lay_out(messages, case[2], case[3])) do
                print(table.concat({ line.text, line.anchor, line.align_factor }, " "))
            end
        end
    """,
}
INTERPRETERS = {"run.mjs": "node", "run.lua": "lua5.1"}


class RunTimeTest(ShapedTest):
    def run_helpers(self, cases, rules=()):
        """Returns the forms and the lines, as (text, anchor, align_factor), that both agree on."""
        self.write("vectors.json", json.dumps({"rules": rules, "cases": cases}, ensure_ascii=False))
        shutil.copyfile(SOURCE / "examples/game/strings.js", self.directory / "strings.mjs")
        shutil.copyfile(SOURCE / "examples/game/strings.lua", self.directory / "strings.lua")
        outputs = []
        for name, code in DRIVERS.items():
            self.write(name, code)
            command = [INTERPRETERS[name], name]
            output = subprocess.check_output(command, cwd=self.directory, encoding="utf-8")
            outputs.append(output.splitlines())
        self.assertEqual(*outputs)
        lines = [line.rsplit(" ", 2) for line in outputs[0][len(rules) :]]
        forms = list(map(int, outputs[0][: len(rules)]))
        return forms, [(text, float(anchor), float(factor)) for text, anchor, factor in lines]


class Helpers(RunTimeTest):
    def test_shared_vectors(self):
        vectors = read_json(VECTORS)
        self.write("strings.json", json.dumps(vectors["strings"]))
        # With whole advances and no kerning, the characters keep their code points.
        style = {"font": "builtin:pixel", "size": 8, "features": "-kern,-liga"}
        self.bake(strings="strings.json", format="json,fnt", placeholders="any", **style)
        forms, lines = self.run_helpers(vectors["cases"], vectors["rules"])
        self.assertEqual(forms, [form for *_, form in vectors["rules"]])
        self.assertEqual([text for text, *_ in lines], [text for *_, text in vectors["cases"]])

    def test_nested_arabic_string_stays_in_its_box(self):
        texts = ["انقل %s الآن", "الآس", "انقل الآس الآن"]
        for align in "start", "center":
            atlas = self.bake_strings(
                "ar", texts, locale_font=f"ar={ARABIC}", width=300, align=align
            )
            _, [(text, anchor, factor)] = self.run_helpers([["ar", "k0", {"1": {"key": "k1"}}]])
            nested, width = self.locate_ink(text)
            whole, _ = self.locate_ink(atlas.visual[2])
            self.assertEqual(len(nested), len(whole))
            for x, expected in zip(nested, whole):
                self.assertAlmostEqual(anchor - factor * width + x, expected, delta=2)

    def locate_ink(self, text):
        """Returns the left edge of each glyph that has ink, and the width of the text."""
        glyphs = list(follow_pen(self.directory / "ui.fnt", text))
        edges = [pen + glyph["xoffset"] for glyph, _, pen in glyphs if glyph["width"]]
        return edges, glyphs[-1][2] + glyphs[-1][0]["xadvance"]
