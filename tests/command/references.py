"""Independent implementations that the command's results are compared with."""

import json
import math
import subprocess
from pathlib import Path

import cairo
import numpy as np
from fontTools.pens.basePen import BasePen
from fontTools.ttLib import TTFont
from scipy import ndimage

from support import format_options


def hb_shape(font, text, size, **options):
    """Each glyph's id, cluster and offset from the origin in pixels, and the whole advance."""
    steps = 65536
    settings = format_options(font_size=steps, utf8_clusters=True, no_glyph_names=True, **options)
    output = subprocess.check_output(
        ["hb-shape", font, "--output-format=json", "--font-funcs=ot", *settings, "--text", text]
    )
    glyphs, pen, scale = [], 0, size / steps
    for glyph in json.loads(output):
        x, y = (pen + glyph["dx"]) * scale, -glyph["dy"] * scale
        glyphs.append({"id": glyph["g"], "cluster": glyph["cl"], "x": x, "y": y})
        pen += glyph["ax"]
    return glyphs, pen * scale


def freetype_has(option):
    """Whether the FreeType that pkg-config finds was built with FT_CONFIG_OPTION_`option`."""
    directory = subprocess.check_output(
        ["pkg-config", "--variable=includedir", "freetype2"], text=True
    )
    header = Path(directory.strip(), "freetype2/freetype/config/ftoption.h").read_text()
    return f"#define FT_CONFIG_OPTION_{option}" in header.splitlines()


class CairoPen(BasePen):
    def __init__(self, glyphs, context):
        super().__init__(glyphs)
        self._moveTo = lambda point: context.move_to(*point)
        self._lineTo = lambda point: context.line_to(*point)
        self._curveToOne = lambda a, b, c: context.curve_to(*a, *b, *c)
        self._closePath = context.close_path


def fill_outlines(path, texture, zoom, location=None):
    """The union of the glyphs' contours where the metrics put them, as booleans `zoom` to a pixel.

    Origins are rounded to quarter pixels, as the command rounds them.
    """
    width, height = texture.width * zoom, texture.height * zoom
    surface = cairo.ImageSurface(cairo.FORMAT_A8, width, height)
    context = cairo.Context(surface)
    context.set_antialias(cairo.ANTIALIAS_NONE)
    with TTFont(path, fontNumber=0, lazy=True) as font:
        outlines = font.getGlyphSet(location=location)
        scale = texture.size * zoom / font["head"].unitsPerEm
        for glyph in texture.glyphs:
            x, y = (math.floor(glyph[axis] * 4 + 0.5) / 4 for axis in "xy")
            context.set_matrix(cairo.Matrix(scale, 0, 0, -scale, x * zoom, y * zoom))
            outlines[font.getGlyphName(glyph["id"])].draw(CairoPen(outlines, context))
            context.fill()
    surface.flush()
    rows = np.frombuffer(surface.get_data(), np.uint8).reshape(height, surface.get_stride())
    return rows[:, :width] > 0


def shrink(plane, zoom):
    """The mean of each block of `zoom` by `zoom`."""
    height, width = plane.shape[:2]
    return plane.reshape(height // zoom, zoom, width // zoom, zoom, *plane.shape[2:]).mean((1, 3))


def enlarge(plane, zoom):
    return plane.repeat(zoom, 0).repeat(zoom, 1)


def coverage(path, texture, **options):
    zoom = 24
    return 255 * shrink(fill_outlines(path, texture, zoom, **options), zoom)


def dilated_coverage(path, texture, radius, **options):
    """The coverage of every point within `radius` of the glyphs, by an exact distance transform."""
    zoom = 12
    distance = ndimage.distance_transform_edt(~fill_outlines(path, texture, zoom, **options))
    return 255 * shrink(distance <= radius * zoom, zoom)


def to_linear(encoded):
    value = encoded / 255
    return np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4)


def to_srgb(linear):
    return 255 * np.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)
