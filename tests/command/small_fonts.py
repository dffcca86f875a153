"""Builds small fonts in the formats, and with the flaws, that Debian's fonts do not have."""

import io

import numpy as np
from fontTools import subset
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables.ttProgram import Program
from fontTools.ttLib.tables.sbixGlyph import Glyph as SbixGlyph
from fontTools.ttLib.tables.sbixStrike import Strike
from PIL import Image

# Pixel letters, five cells high and three wide, with an advance of four.
LETTERS = {
    "S": ".## #.. .#. ..# ##.",
    "O": "### #.# #.# #.# ###",
    "R": "##. #.# ##. #.# #.#",
    "K": "#.# #.# ##. #.# #.#",
}


def get_cells(text):
    """The picture that LETTERS give for a text, 0 or 255, without the last gap."""
    letters = [[row + "." for row in LETTERS[letter].split()] for letter in text]
    rows = ["".join(parts)[:-1] for parts in zip(*letters)]
    return 255 * np.array([[cell == "#" for cell in row] for row in rows])


def to_bytes(font):
    file = io.BytesIO()
    font.save(file)
    return file.getvalue()


def png(pixels):
    file = io.BytesIO()
    Image.fromarray(np.asarray(pixels, np.uint8)).save(file, "PNG")
    return file.getvalue()


def solid_png(width, height, color):
    return png(np.full((height, width, 4), color))


def rectangles(*boxes):
    pen = TTGlyphPen(None)
    for left, bottom, right, top in boxes:
        pen.moveTo((left, bottom))
        for point in (left, top), (right, top), (right, bottom):
            pen.lineTo(point)
        pen.closePath()
    return pen.glyph()


def create_font_builder(glyphs, advance=1000, em=1000):
    """A glyph whose name is one letter is mapped to it. The line is one em high."""
    glyphs = {".notdef": rectangles(), "space": rectangles(), **glyphs}
    builder = FontBuilder(em, isTTF=True)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({32: "space", **{ord(n): n for n in glyphs if len(n) == 1}})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(
        {name: (advance, getattr(glyph, "xMin", 0)) for name, glyph in glyphs.items()}
    )
    builder.setupHorizontalHeader(ascent=em * 3 // 4, descent=-em // 4)
    builder.setupNameTable({"familyName": "Small", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    return builder


def pixel_font(em, cell, stray=0):
    """LETTERS as outlines. Every other grid line is `stray` font units from its place."""

    def line(index):
        return round(index * cell + index % 2 * stray)

    glyphs = {
        letter: rectangles(
            *(
                (line(x), line(4 - y), line(x + 1), line(5 - y))
                for y, x in np.argwhere(get_cells(letter))
            )
        )
        for letter in LETTERS
    }
    return to_bytes(create_font_builder(glyphs, line(4), em).font)


def build_near_grid_font(dilation, offset):
    """LETTERS in both cases at 16 px, with dilated pixels that are `offset` units off the origin.

    The period is a dot of half a cell."""

    def build_box(x, y, size=1):
        left, bottom = x * 62 + offset, (4 - y) * 62 + offset
        extent = round(62 * size) + dilation
        return left - dilation, bottom - dilation, left + extent, bottom + extent

    glyphs = {
        name: rectangles(*(build_box(x, y) for y, x in np.argwhere(get_cells(letter))))
        for letter in LETTERS
        for name in (letter, letter.lower())
    }
    glyphs["."] = rectangles(build_box(0, 4, 0.5))
    return to_bytes(create_font_builder(glyphs, 250).font)


def bdf_font():
    """LETTERS as bitmaps for 8 px."""
    lines = ["STARTFONT 2.1", "FONT small", "SIZE 8 72 72", "FONTBOUNDINGBOX 3 5 0 0"]
    lines += ["STARTPROPERTIES 5", "PIXEL_SIZE 8", "FONT_ASCENT 6", "FONT_DESCENT 2"]
    lines += ['CHARSET_REGISTRY "ISO10646"', 'CHARSET_ENCODING "1"', "ENDPROPERTIES"]
    lines += [f"CHARS {len(LETTERS)}"]
    for letter in sorted(LETTERS):
        lines += [f"STARTCHAR {letter}", f"ENCODING {ord(letter)}", "SWIDTH 500 0", "DWIDTH 4 0"]
        lines += ["BBX 3 5 0 0", "BITMAP"]
        lines += [np.packbits(row).tobytes().hex().upper() for row in get_cells(letter)]
        lines += ["ENDCHAR"]
    return "\n".join([*lines, "ENDFONT", ""])


def colr_font(version, em=1000):
    """An A whose left half is red, and whose right half takes the text's colour."""
    halves = {"left": rectangles((0, 0, 500, 500)), "right": rectangles((500, 0, 1000, 500))}
    builder = create_font_builder({"A": rectangles(), **halves}, em=em)
    red = {"Format": 2, "PaletteIndex": 0, "Alpha": 1.0}
    layers = [("left", 0), ("right", 0xFFFF)]
    builder.setupCOLR({"A": {"Format": 10, "Glyph": "left", "Paint": red} if version else layers})
    builder.setupCPAL([[(1, 0, 0, 1)]])
    return to_bytes(builder.font)


def sbix_font():
    """An A that is a square of half an em on the baseline: red at 32 px and blue at 128 px."""
    font = create_font_builder({"A": rectangles()}).font
    font["sbix"] = newTable("sbix")
    for size, color in (32, (255, 0, 0, 255)), (128, (0, 0, 255, 255)):
        strike = font["sbix"].strikes[size] = Strike(ppem=size)
        picture = solid_png(size // 2, size // 2, color)
        strike.glyphs["A"] = SbixGlyph(glyphName="A", graphicType="png ", imageData=picture)
    return to_bytes(font)


def hinted_font():
    """An A that is a square of half an em, whose instructions move its top up by two pixels."""
    square = rectangles((0, 0, 500, 500))
    square.program = Program()
    square.program.fromAssembly("PUSH[] 1 128 2 128 1 2 0 CALL[] MDAP[0] MDAP[0] SHPIX[] SHPIX[]")
    builder = create_font_builder({"A": square})
    builder.font["maxp"].maxStackElements = builder.font["maxp"].maxSizeOfInstructions = 16
    builder.font["maxp"].maxFunctionDefs = 1
    # FreeType 2.14 takes a font with no font program for unhinted, and hints it automatically.
    builder.font["fpgm"] = newTable("fpgm")
    builder.font["fpgm"].program = Program()
    builder.font["fpgm"].program.fromAssembly("PUSH[] 0 FDEF[] SVTCA[0] ENDF[]")
    return to_bytes(builder.font)


def make_subset(path, text):
    """Keeps the layout features, so the text shapes as in the whole font."""
    font = TTFont(path)
    subsetter = subset.Subsetter()
    subsetter.options.drop_tables.append("FFTM")
    subsetter.populate(text=text)
    subsetter.subset(font)
    return font
