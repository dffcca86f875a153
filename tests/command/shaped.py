"""What the tests of shaped atlases share: baking a table, and following an engine's pen."""

import csv
import io

from atlases import AtlasTest, get_numeric_records, read_fnt
from support import read_json


def follow_pen(path, text):
    """Each character's record from a BMFont file, with its line and where the pen meets it."""
    records = read_fnt(path)
    glyphs = {chr(glyph["id"]): glyph for glyph in get_numeric_records(records, "char")}
    pairs = {
        (p["first"], p["second"]): p["amount"] for p in get_numeric_records(records, "kerning")
    }
    for row, line in enumerate(text.split("\n")):
        pen = 0
        for previous, character in zip("\0" + line, line):
            pen += pairs.get((ord(previous), ord(character)), 0)
            yield glyphs[character], row, pen
            pen += glyphs[character]["xadvance"]


def get_run(line):
    """A line's shapes, as (index, x, y, cluster)."""
    return list(zip(*[iter(line["run"])] * 4))


class ShapedTest(AtlasTest):
    def write_table(self, rows):
        """`rows` starts with the header."""
        table = io.StringIO()
        csv.writer(table).writerows(rows)
        self.write("menu.csv", table.getvalue())

    def bake_strings(self, locale, texts, **options):
        """The keys are k0, k1 and so on. `strings` and `visual` are lists in that order."""
        self.write_table([["key", locale], *([f"k{i}", text] for i, text in enumerate(texts))])
        atlas = self.bake(strings="menu.csv", **{"size": 24, "format": "json,fnt", **options})
        atlas.strings = list(atlas.locales[locale]["strings"].values())
        if (path := self.directory / f"ui.strings.{locale}.json").exists():
            atlas.visual = list(read_json(path).values())
        return atlas
