"""COLRv1 glyphs against Cairo, and palettes. The npm tier runs these on a HarfBuzz that has the
paint API; tests/skia compares real fonts."""

import math
import os
import re
import shlex
import shutil
import string
import struct

import cairo
import numpy as np
from fontTools.colorLib.builder import buildCOLR, buildCPAL
from fontTools.ttLib.tables.otTables import CompositeMode, PaintFormat
from fontTools.varLib.builder import buildVarData, buildVarRegionList, buildVarStore

from atlases import AtlasTest
from small_fonts import create_font_builder, rectangles, to_bytes
from support import EMOJI, JOB_FAILED, SANS, SOURCE, USAGE_ERROR
from support import can_draw_colr_version_1, crop, get_ink_box, read_png

SIZE = 50  # so a pixel is 20 font units
OPTIONS = {"size": SIZE, "alpha": "premultiplied"}
PALETTE = np.array([(230, 60, 20, 255), (30, 200, 90, 153), (40, 80, 250, 204)]) / 255
FOREGROUND = 0xFFFF
BOXES = {"em": (0, 0, 1000, 1000), "left": (0, 0, 600, 800), "right": (400, 200, 1000, 1000)}
STOPS = [(0.25, 0), (0.5, 1), (0.75, 2)]
EXTEND_MODES = {
    "pad": cairo.EXTEND_PAD,
    "repeat": cairo.EXTEND_REPEAT,
    "reflect": cairo.EXTEND_REFLECT,
}


def make_paint(name, **fields):
    return {"Format": PaintFormat[f"Paint{name}"], **fields}


def make_solid(palette_index, alpha=1):
    return make_paint("Solid", PaletteIndex=palette_index, Alpha=alpha)


def make_clip(glyph, paint):
    return make_paint("Glyph", Glyph=glyph, Paint=paint)


def make_layers(*layers):
    return make_paint("ColrLayers", Layers=list(layers))


def make_gradient(name, extend_mode, stops=STOPS, **geometry):
    line = {"Extend": extend_mode, "ColorStop": stops}
    return make_clip("em", make_paint(f"{name}Gradient", ColorLine=line, **geometry))


def build_font(paints, version=1, **table_options):
    """Maps the keys of `paints`, which are single letters. Palette 1 is palette 0 reversed."""
    outlines = {name: rectangles(box) for name, box in BOXES.items()}
    builder = create_font_builder({**outlines, **{name: rectangles() for name in paints}})
    if "varStore" in table_options:
        builder.setupFvar([("MOVE", 0, 0, 1, "Move")], [])
        builder.setupGvar({})
    font = builder.font
    font["CPAL"] = buildCPAL([list(map(tuple, colors)) for colors in (PALETTE, PALETTE[::-1])])
    font["COLR"] = buildCOLR(paints, version, glyphMap=font.getReverseGlyphMap(), **table_options)
    return font


def draw_with_cairo(draw):
    """Calls `draw` with a context in font units, and returns the em as premultiplied RGBA."""
    surface = cairo.ImageSurface(cairo.FORMAT_ARGB32, SIZE, SIZE)
    context = cairo.Context(surface)
    context.transform(cairo.Matrix(SIZE / 1000, 0, 0, -SIZE / 1000, 0, SIZE))
    draw(context)
    return np.ndarray((SIZE, SIZE, 4), np.uint8, surface.get_data())[..., [2, 1, 0, 3]].astype(int)


def clip_to_box(context, name):
    left, bottom, right, top = BOXES[name]
    context.rectangle(left, bottom, right - left, top - bottom)
    context.clip()


def fill_box(context, name, palette_index):
    context.save()
    clip_to_box(context, name)
    context.set_source_rgba(*PALETTE[palette_index])
    context.paint()
    context.restore()


def paint_pattern(context, pattern, extend_mode):
    """Cairo repeats from 0 to 1, so the pattern's geometry must run between the outer STOPS."""
    for position, palette_index in STOPS:
        pattern.add_color_stop_rgba(2 * position - 0.5, *PALETTE[palette_index])
    pattern.set_extend(EXTEND_MODES[extend_mode])
    context.set_source(pattern)
    context.paint()


def interpolate_outer_stops(start, end):
    return [a + (b - a) * position for position in (0.25, 0.75) for a, b in zip(start, end)]


class ColrTest(AtlasTest):
    def write_font(self, paints, **options):
        return self.write("paint.ttf", to_bytes(build_font(paints, **options)))

    def draw_paints(self, paints, font_options=None, **options):
        """Returns the em square of each paint, all from one run of the command."""
        letters = string.ascii_letters[: len(paints)]
        font = self.write_font(dict(zip(letters, paints)), **font_options or {})
        texture = self.render(letters, font=font, **OPTIONS, **options)
        x, y = texture.origin["x"], texture.origin["y"] + SIZE
        pixels = np.pad(texture.pixels, ((SIZE, 0), (0, 0), (0, 0)))
        return np.hsplit(pixels[y - SIZE : y, x : x + SIZE * len(paints)], len(paints))

    def assert_rejected(self, font, causes, **options):
        self.assert_fails(
            JOB_FAILED, [font.name, *causes], "A", output="a.png", font=font, **options
        )


class Paints(ColrTest):
    def setUp(self):
        if not can_draw_colr_version_1():
            self.skipTest("COLRv1 needs HarfBuzz 7")
        super().setUp()

    def test_linear_gradients_match_cairo(self):
        # The colour is constant along the line to (x2, y2), so the end is projected to (500, 100).
        geometry = {"x0": 100, "y0": 300, "x1": 600, "y1": 300, "x2": 200, "y2": 500}
        paints = [make_gradient("Linear", mode, STOPS[::-1], **geometry) for mode in EXTEND_MODES]
        for mode, actual in zip(EXTEND_MODES, self.draw_paints(paints)):
            pattern = cairo.LinearGradient(*interpolate_outer_stops((100, 300), (500, 100)))
            expected = draw_with_cairo(lambda context: paint_pattern(context, pattern, mode))
            with self.subTest(mode):
                self.assert_pixels(actual, expected, 3)

    def test_radial_gradients_match_cairo(self):
        circles = [
            ((500, 500, 0), (500, 500, 403)),
            ((500, 500, 403), (500, 500, 101)),
            ((403, 450, 50), (500, 500, 407)),
            ((201, 303, 50), (700, 600, 207)),  # a cone, which leaves the rest transparent
            ((201, 503, 150), (700, 600, 150)),  # a strip
            ((301, 500, 0), (600, 500, 299)),  # the circles touch
        ]
        cases = [(mode, start, end) for mode in EXTEND_MODES for start, end in circles]
        names = "x0", "y0", "r0", "x1", "y1", "r1"
        paints = [make_gradient("Radial", mode, **dict(zip(names, a + b))) for mode, a, b in cases]
        for (mode, start, end), actual in zip(cases, self.draw_paints(paints)):
            pattern = cairo.RadialGradient(*interpolate_outer_stops(start, end))
            expected = draw_with_cairo(lambda context: paint_pattern(context, pattern, mode))
            with self.subTest(mode=mode, start=start):
                # Either side of a discontinuity is right for a pixel that lies on it.
                self.assertLessEqual((np.abs(actual - expected).max(axis=2) > 3).sum(), 3)

    def test_sweep_gradients_follow_the_angle(self):
        cases = [(mode, *angles) for mode in EXTEND_MODES for angles in [(0, 360), (292.5, 67.5)]]
        center = {"centerX": 403, "centerY": 600}
        # The file stores an angle less 180 degrees, which fontTools does only from version 4.39.
        stored_zero = struct.unpack(">h", self.compile_start_angle(0))[0]
        bias = 0 if stored_zero else -180
        paints = [
            make_gradient("Sweep", mode, **center, startAngle=start + bias, endAngle=end + bias)
            for mode, start, end in cases
        ]
        y, x = np.mgrid[990:0:-20, 10:1000:20]
        angles = np.degrees(np.arctan2(y - 600, x - 403)) % 360
        for (mode, start, end), actual in zip(cases, self.draw_paints(paints)):
            t = 2 * (angles - start) / (end - start) - 0.5
            t = {"pad": t, "repeat": t % 1, "reflect": 1 - abs(t % 2 - 1)}[mode]
            expected = np.dstack([np.interp(t, [0, 0.5, 1], channel) for channel in PALETTE.T])
            expected[..., :3] *= expected[..., 3:]
            with self.subTest(mode=mode, start=start):
                self.assert_pixels(actual, 255 * expected, 3)

    def compile_start_angle(self, angle):
        paint = make_gradient(
            "Sweep", "pad", centerX=0x1234, centerY=0x5678, startAngle=angle, endAngle=0
        )
        font = build_font({"A": paint})
        return font["COLR"].compile(font).split(b"\x12\x34\x56\x78")[1][:2]

    def test_composite_modes_match_cairo_and_ignore_earlier_layers(self):
        base = make_clip("em", make_solid(0))
        operands = {
            "SourcePaint": make_clip("right", make_solid(1)),
            "BackdropPaint": make_clip("left", make_solid(2)),
        }
        paints = [
            make_layers(base, make_paint("Composite", CompositeMode=mode, **operands))
            for mode in CompositeMode
        ]
        cairo_names = {"SRC": "SOURCE", "PLUS": "ADD"}

        def draw(context, mode):
            fill_box(context, "em", 0)
            context.push_group()
            fill_box(context, "left", 2)
            context.push_group()
            fill_box(context, "right", 1)
            context.pop_group_to_source()
            name = cairo_names.get(mode.name, mode.name.removeprefix("SRC_"))
            context.set_operator(getattr(cairo.Operator, name))
            context.paint()
            context.pop_group_to_source()
            context.paint()

        for mode, actual in zip(CompositeMode, self.draw_paints(paints), strict=True):
            with self.subTest(mode.name):
                self.assert_pixels(actual, draw_with_cairo(lambda context: draw(context, mode)), 3)

    def test_transforms_and_nested_clips_match_cairo(self):
        inner = make_clip("left", make_solid(0))
        center = {"centerX": 500, "centerY": 500}
        skewed = make_paint(
            "SkewAroundCenter", Paint=inner, xSkewAngle=22.5, ySkewAngle=0, **center
        )
        rotated = make_paint("RotateAroundCenter", Paint=skewed, angle=45, **center)

        def draw(context):
            clip_to_box(context, "right")
            context.translate(500, 500)
            context.rotate(math.radians(45))
            context.transform(cairo.Matrix(xy=-math.tan(math.radians(22.5))))
            context.translate(-500, -500)
            fill_box(context, "left", 0)

        (actual,) = self.draw_paints([make_clip("right", rotated)])
        errors = np.abs(actual - draw_with_cairo(draw))
        self.assertLess(errors.max(), 24)  # Cairo samples an edge in 15 rows
        self.assertLess(errors.mean(), 0.3)

    def test_clip_box_follows_the_transform_of_a_reused_glyph(self):
        reused = make_paint("ColrGlyph", Glyph="a")
        rotated = make_paint("RotateAroundCenter", Paint=reused, angle=90, centerX=500, centerY=500)
        plain, turned = self.draw_paints(
            [make_clip("em", make_solid(0)), rotated], {"clipBoxes": {"a": BOXES["left"]}}
        )
        self.assert_pixels(plain, draw_with_cairo(lambda context: fill_box(context, "left", 0)))
        self.assert_pixels(turned, np.rot90(plain), 1)

    def test_foreground_and_palette_select_the_colours(self):
        paints = [make_clip("em", make_solid(FOREGROUND, 0.5)), make_clip("em", make_solid(2))]
        foreground, swapped = self.draw_paints(paints, color="#00ff80", palette=1)
        self.assert_pixels(foreground[0, 0], np.array([0, 128, 64, 128]), 1)
        self.assert_pixels(swapped[0, 0], 255 * PALETTE[0])

    def test_variations_move_a_paint(self):
        regions = buildVarRegionList([{"MOVE": (0, 1, 1)}], ["MOVE"])
        store = buildVarStore(regions, [buildVarData([0], [[400], [200]], optimize=False)])
        inner = make_clip("left", make_solid(0))
        paint = make_paint("VarTranslate", Paint=inner, dx=0, dy=0, VarIndexBase=0)
        (actual,) = self.draw_paints([paint], {"varStore": store}, variations="MOVE=0.5")
        self.assertEqual(get_ink_box(actual[..., 3]), (10, 5, 40, 45))

    def test_letters_stand_on_quarter_pixels(self):
        font = self.write_font({"A": make_clip("left", make_solid(0))})
        alpha = crop(
            self.render("AA", font=font, size=SIZE, letter_spacing=0.25, pixel="off").alpha
        )
        self.assert_pixels(alpha[0, [49, 50, 51, 80]], np.array([0, 191, 255, 64]), 1)

    def test_labels_and_atlases_draw_the_same_with_effects(self):
        font = self.write_font({"A": make_clip("left", make_solid(0))})
        arguments = f"--font={font}", "--palette=1"
        style = {"size": SIZE, "outline": 3, "shadow": "0,5,0"}
        expected = self.render("A", *arguments, **style)
        self.assertEqual(crop(expected.alpha > 127).shape, (40 + 11, 30 + 6))
        self.write("menu.csv", "key,en\nletter,A\n")
        self.assert_succeeds(*arguments, strings="menu.csv", output="labels", **style)
        self.assert_pixels(read_png(self.directory / "labels/en/letter.png"), expected.pixels)
        for source in {"chars": "A"}, {"strings": "menu.csv"}:
            atlas = self.bake(*arguments, size=SIZE, type="msdf", threads=2, **source)
            glyphs = atlas.glyphs + getattr(atlas, "shapes", [])
            (image,) = [row for row in atlas.images if glyphs[row["glyph"]].get("is_color")]
            self.assertEqual((image["width"], image["height"]), (30, 40))
            self.assertEqual(tuple(atlas.pixels[0][image["y"], image["x"]]), (32, 64, 200, 204))

    def test_gallery_shows_what_its_command_draws(self):
        page = (SOURCE / "docs/gallery.md").read_text(encoding="utf-8")
        command = re.search(r"## COLRv1 emoji.*?```sh\ntexbake (.*?)```", page, re.S)[1]
        shutil.copytree(SOURCE / "examples/emoji", self.directory / "examples/emoji")
        self.assert_succeeds(*shlex.split(command.replace("\\\n", "")))
        drawn, shown = (
            read_png(path / "colrv1.png") for path in (self.directory, SOURCE / "docs/images")
        )
        self.assertLess(np.abs(drawn - shown).mean(), 0.5)

    def test_excess_area_and_stops_are_rejected(self):
        square = make_clip("em", make_solid(1))
        enlarged = make_paint("Transform", Paint=square, Transform=(100, 0, 0, 100, 0, 0))
        self.assert_rejected(self.write_font({"A": enlarged}), ["4096 em squares"], size=64)
        stops = [(index / 300, 0) for index in range(300)]
        gradient = make_gradient("Radial", "pad", stops, x0=0, y0=0, r0=0, x1=0, y1=0, r1=9)
        self.assert_rejected(self.write_font({"A": gradient}), ["256 stops"])

    def test_large_graph_is_drawn_whole_or_rejected(self):
        """Some versions of HarfBuzz stop after 2048 paints. The releases raise that limit."""
        filler = make_layers(*[make_paint("ColrGlyph", Glyph="B")] * 40)
        paints = {
            "A": make_layers(filler, make_clip("em", make_solid(0))),
            "B": make_layers(*[make_clip("left", make_solid(2))] * 40),
        }
        font = self.write_font(paints)
        if (
            "TEXBAKE_TIER" not in os.environ
            and self.run_command("A", "-o", "a.png", font=font).returncode
        ):
            self.assert_rejected(font, ["of the 1601 fills", "release build"])
        else:
            pixels = self.render("A", font=font, bounds="ink", **OPTIONS).pixels
            self.assert_pixels(pixels, np.full((SIZE, SIZE, 4), 255 * PALETTE[0]))

    def test_emoji_is_centred_in_its_cell_of_vertical_text(self):
        font = SOURCE / "examples/emoji/NotoColorEmoji-subset.ttf"
        texture = self.render("🏆", font=font, size=64, writing_mode="vertical-rl")
        left, top, right, bottom = get_ink_box(texture.alpha)
        self.assertAlmostEqual((left + right) / 2, texture.origin["x"], delta=3)
        self.assertAlmostEqual(
            (top + bottom) / 2, texture.origin["y"] + texture.advance / 2, delta=3
        )


class AnyHarfBuzz(ColrTest):
    def test_old_harfbuzz_is_an_error_that_names_the_release(self):
        if can_draw_colr_version_1():
            self.skipTest("this HarfBuzz draws COLRv1")
        font = self.write_font({"A": make_clip("em", make_solid(0))})
        self.assert_rejected(font, ["COLRv1", "HarfBuzz 7", "release build"])
        self.assert_fails(
            JOB_FAILED, [font.name, "COLRv1"], "A", output="a.png", font=[EMOJI, font]
        )

    def test_cycles_and_exponential_graphs_are_rejected(self):
        references = {name: make_paint("ColrGlyph", Glyph=name) for name in "ABCDEFGHIJ"}
        exponential = {
            a: make_layers(*[references[b]] * 50) for a, b in zip("ABCDEFGHI", "BCDEFGHIJ")
        }
        for paints in (
            {"A": references["B"], "B": references["A"]},
            {**exponential, "J": make_clip("em", make_solid(0))},
        ):
            self.assert_rejected(self.write_font(paints), ["16384 paints", "64 levels"])

    def test_palette_applies_to_version_0(self):
        font = self.write_font({"A": [("em", 2)]}, version=0)
        texture = self.render("A", f"--font={font}", "--palette=1", size=SIZE, bounds="ink")
        self.assert_pixels(texture.pixels[0, 0], 255 * PALETTE[0])

    def test_missing_palette_is_rejected(self):
        font = self.write_font({"A": [("em", 2)]}, version=0)
        for path, cause in (font, "palettes are 0 to 1"), (SANS, "no palettes"):
            self.assert_fails(
                USAGE_ERROR, [path.name, cause], "A", output="a.png", font=path, palette=2
            )
