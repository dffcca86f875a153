"""Gradients and joins, against what Chromium draws with Skia from the same CSS and SVG."""

import math
import shutil

import numpy as np
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.ttLib import TTFont
from harness import EngineTest
from support import SANS, read_png

SIZE = 100
CAP_HEIGHT = 71
WIDTH, ROW_HEIGHT = 520, 170
GRADIENTS = [
    "linear-gradient(#fff, gold 45%, #c60)",
    "linear-gradient(33deg, red -20%, lime, cyan, blue 130%)",
    "linear-gradient(0.6turn, red, transparent 40% 50%, #00f8)",
    "linear-gradient(to top right, red, white, navy)",
    "linear-gradient(to left, hsl(20 90% 50%), rebeccapurple)",
    "repeating-linear-gradient(120deg, red 5px, blue 25px, red 45px)",
    "radial-gradient(white, gold 30%, #8008)",
    "radial-gradient(circle at 20% 80%, red, blue)",
    "radial-gradient(ellipse closest-side at 40% 30%, red, lime, blue)",
    "radial-gradient(circle farthest-side at top, white, teal)",
    "radial-gradient(closest-corner at 70% 40%, white, teal)",
    "repeating-radial-gradient(circle, red 0, blue 20px, red 40px)",
]


class Chromium(EngineTest):
    def draw_rows(self, rows):
        """Returns the RGB of each piece of HTML, drawn on black."""
        cell = f"<div style='position: relative; height: {ROW_HEIGHT}px'>"
        body = "".join(f"{cell}{row}</div>" for row in rows)
        page = self.write("page.html", f"<body style='margin: 0; background: black'>{body}")
        height = ROW_HEIGHT * len(rows)
        options = ["--headless", "--no-sandbox", "--hide-scrollbars", "--user-data-dir=profile"]
        window = f"--window-size={WIDTH},{height + 300}"
        self.start(shutil.which("chromium"), *options, window, "--screenshot=s.png", page.as_uri())
        return np.split(read_png(self.directory / "s.png")[:height, :, :3], len(rows))

    def test_gradients(self):
        """A wide shadow shows the paint. The CSS box runs through the outer pixels' centres."""
        actual, rows = [], []
        for gradient in GRADIENTS:
            layers = [f"shadow spread=60 paint={gradient}", "fill paint=transparent"]
            texture = self.render("HHH", size=SIZE, layer=layers, background="black")
            x, y, width = texture.origin["x"], texture.origin["y"], round(texture.advance)
            actual.append(texture.pixels[y - CAP_HEIGHT + 1 : y - 1, x + 1 : x + width - 1, :3])
            box = f"width: {width - 1}px; height: {CAP_HEIGHT - 1}px; translate: 0.5px 0.5px"
            rows.append(f"<div style='{box}; background: {gradient} no-repeat'></div>")
        for gradient, pixels, row in zip(GRADIENTS, actual, self.draw_rows(rows)):
            with self.subTest(gradient):
                self.assert_pixels(pixels, row[1 : 1 + pixels.shape[0], 1 : 1 + pixels.shape[1]], 4)

    def test_joins(self):
        font = TTFont(SANS)
        outlines = font.getGlyphSet()
        scale = SIZE / font["head"].unitsPerEm
        joins = ["round", "miter", "bevel"]
        actual, rows = [], []
        for join in joins:
            layer = f"outline width=7 join={join} paint=white"
            texture = self.render("ZSG7<s", size=SIZE, layer=layer, letter_spacing=12, padding=4)
            actual.append(texture.alpha)
            paths = []
            for glyph in texture.glyphs:
                pen = SVGPathPen(outlines)
                outlines[font.getGlyphName(glyph["id"])].draw(pen)
                matrix = f"{scale} 0 0 {-scale} {math.floor(4 * glyph['x'] + 0.5) / 4} {glyph['y']}"
                paths.append(f"<path transform='matrix({matrix})' d='{pen.getCommands()}'/>")
            stroke = f"stroke='white' stroke-width='{14 / scale}' stroke-linejoin='{join}'"
            size = f"width='{WIDTH}' height='{ROW_HEIGHT}'"
            rows.append(f"<svg {size} fill='white' {stroke}>{''.join(paths)}</svg>")
        for join, alpha, row in zip(joins, actual, self.draw_rows(rows)):
            with self.subTest(join):
                errors = np.abs(alpha - row[: alpha.shape[0], : alpha.shape[1], 0])
                self.assertLessEqual(errors.max(), 100)
                self.assertLessEqual(errors[(alpha > 0) & (alpha < 255)].mean(), 16)
