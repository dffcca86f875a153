#!/usr/bin/python3
"""Writes the seeds in corpus/font/: a small font of each kind that texbake reads."""

import os
import sys
from pathlib import Path

from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.ttLib import TTCollection, newTable
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0
from fontTools.ttLib.tables.TupleVariation import TupleVariation

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "command"))
import small_fonts  # noqa: E402

LETTERS = "SORAKfi"

# A lookup of each type whose rules src/shaping/cache/ot_lookup_reader.c reads.
FEATURES = """
lookup single { sub K by R; } single;
lookup shift { pos O <10 0 20 0>; } shift;
feature liga { sub f i by K; } liga;
feature calt {
    lookup by_glyph { sub S O' lookup single R; } by_glyph;
    lookup by_coverage useExtension { sub [A S] space [K R]' lookup single [O f]; } by_coverage;
    lookup by_context { sub A' lookup single K'; } by_context;
    lookup reversed { rsub [S O] R' [A K] by K; } reversed;
} calt;
feature kern {
    lookup pairs { pos A K -50; pos [S O] [R A space] -30; } pairs;
    lookup both useExtension { pos K <0 0 5 0> O <5 0 0 0>; } both;
    lookup chained { pos S O' lookup shift R; } chained;
} kern;
feature curs { pos cursive f <anchor 0 0> <anchor 500 20>; } curs;
"""


def boxes():
    ring = (100, 0, 500, 700), (50, 300, 550, 400)
    return small_fonts.create_font_builder(
        {name: small_fonts.rectangles(*ring) for name in LETTERS}, 600
    )


def with_rules():
    font = boxes().font
    addOpenTypeFeaturesFromString(font, FEATURES)
    return font


def with_kern_table():
    font = boxes().font
    pairs = KernTable_format_0()
    pairs.coverage, pairs.kernTable = 1, {("A", "K"): -50, ("S", "O"): 20}
    font["kern"] = newTable("kern")
    font["kern"].version, font["kern"].kernTables = 0, [pairs]
    return font


def variable():
    builder = boxes()
    builder.setupFvar([("wght", 100, 400, 900, "Weight"), ("slnt", -10, 0, 0, "Slant")], [])
    moves = [(10 * point, 0) for point in range(12)]
    builder.setupGvar({name: [TupleVariation({"wght": (0, 1, 1)}, moves)] for name in "AKO"})
    return builder.font


def cff():
    pen = T2CharStringPen(600, None)
    pen.moveTo((50, 0))
    pen.curveTo((50, 900), (550, 900), (550, 0))
    pen.closePath()
    names = [".notdef", *LETTERS]
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({ord(name): name for name in LETTERS})
    builder.setupCFF("Small", {}, {name: pen.getCharString() for name in names}, {})
    builder.setupHorizontalMetrics({name: (600, 50) for name in names})
    builder.setupHorizontalHeader(ascent=750, descent=-250)
    builder.setupNameTable({"familyName": "Small", "styleName": "Regular"})
    builder.setupPost()
    return builder.font


def packed(flavor):
    font = with_rules()
    font.flavor = flavor
    return font


def collection():
    fonts = TTCollection()
    fonts.fonts = [boxes().font, cff()]
    return fonts


def main():
    os.environ["SOURCE_DATE_EPOCH"] = "0"
    fonts = {
        "rules.ttf": with_rules(),
        "kern.ttf": with_kern_table(),
        "variable.ttf": variable(),
        "cff.otf": cff(),
        "rules.woff": packed("woff"),
        "rules.woff2": packed("woff2"),
        "collection.ttc": collection(),
        "sans.ttf": small_fonts.make_subset(HERE.parents[1] / "fonts/NotoSans-Regular.ttf", "AOé"),
    }
    files = {name: small_fonts.to_bytes(font) for name, font in fonts.items()}
    files["pixel.ttf"] = small_fonts.pixel_font(1024, 128)
    files["hinted.ttf"] = small_fonts.hinted_font()
    files["layers.ttf"] = small_fonts.colr_font(0)
    files["paints.ttf"] = small_fonts.colr_font(1)
    files["pictures.ttf"] = small_fonts.sbix_font()
    files["bitmaps.bdf"] = small_fonts.bdf_font().encode()
    for name, contents in files.items():
        (HERE / "corpus/font" / name).write_bytes(contents)


if __name__ == "__main__":
    main()
