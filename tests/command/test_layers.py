"""--layer: each kind against an exact construction, its paints, its errors, and its atlases."""

import math
import shutil

import numpy as np
from PIL import Image
from scipy import ndimage

from atlases import AtlasTest, cut, get_numeric_records, premultiply, read_fnt, stamp
from project_support import ProjectTest, text_job
from references import dilated_coverage, fill_outlines, shrink
from support import (
    ARABIC,
    EMOJI,
    INTER,
    JOB_FAILED,
    SANS,
    SOURCE,
    USAGE_ERROR,
    CommandTest,
    get_ink_box,
    read_png,
)

ZOOM = 8
NO_FILL = "fill paint=transparent"
STACK = [
    "shadow offset=-3,2 blur=2 paint=#0008",
    "extrude offset=3,5 paint=maroon",
    "outline width=4 paint=navy",
    "outline width=2 paint=white",
    "fill paint=linear-gradient(gold, red)",
    "inner-shadow offset=0,2 opacity=0.5",
    "bevel width=2 opacity=50%",
]


class LayerTest(CommandTest):
    def draw(self, text, *layers, **options):
        return self.render(text, layer=list(layers), alpha="premultiplied", **options)

    def assert_coverage(self, actual, expected, max_error, mean_error):
        errors = np.abs(actual - expected)
        self.assertLessEqual(errors.max(), max_error)
        self.assertLessEqual(errors[(expected > 0) & (expected < 255)].mean(), mean_error)


class Shorthands(LayerTest):
    def test_shorthand_options_give_the_bytes_of_their_layers(self):
        shorthands = {"outline": 2.5, "outline_color": "#00008080", "shadow": "2,-3,4"}
        outer = ["shadow offset=2,-3 blur=4", "outline width=2.5 paint=#00008080"]
        fills = [
            ({"gradient": "rgb(255, 215, 0),#f008"}, ["fill paint=linear-gradient(gold, #f008)"]),
            ({"color": "#f808"}, ["fill paint=#f808"]),
            ({}, []),
        ]
        modes = [["Wavy\nfig"], ["--atlas", "--chars=Wg", "--format=json,fnt", "--split-effects"]]
        for options, fill in fills:
            for mode in modes:
                with self.subTest(fill=fill, mode=mode):
                    self.assert_succeeds(*mode, output="a.png", size=30, **shorthands, **options)
                    expected = self.snapshot()
                    self.assert_succeeds(*mode, output="a.png", size=30, layer=outer + fill)
                    self.assertEqual(self.snapshot(), expected)

    def test_shorthands_and_the_default_fill_take_their_places_in_a_stack(self):
        mixed = self.draw(
            "Ag",
            "extrude offset=2,2",
            "bevel",
            "outline width=1 paint=red",
            outline=3,
            shadow="0,5,2",
            color="gold",
            size=40,
        )
        order = [
            "shadow offset=0,5 blur=2",
            "extrude offset=2,2",
            "outline width=3",
            "outline width=1 paint=red",
            "fill paint=gold",
            "bevel",
        ]
        self.assert_pixels(mixed.pixels, self.draw("Ag", *order, size=40).pixels)


class OuterLayers(LayerTest):
    def test_each_outline_is_measured_from_the_glyph(self):
        texture = self.draw(
            "8i",
            "outline width=7 paint=blue",
            "outline width=2.5 paint=red",
            NO_FILL,
            size=48,
            padding=2,
        )
        wide, narrow = (dilated_coverage(SANS, texture, radius) for radius in (7, 2.5))
        self.assert_coverage(texture.pixels[..., 2], wide - narrow, 64, 12)

    def test_opaque_layers_leave_no_seam(self):
        layers = ["outline width=6", "outline width=0.5 paint=red", "shadow spread=-5 blur=3"]
        texture = self.draw("Sa8", *layers, "inner-outline width=1.3", "bevel", size=40)
        self.assertEqual(texture.alpha[dilated_coverage(SANS, texture, 4) > 0].min(), 255)

    def test_a_translucent_outline_blends_with_the_one_behind_it(self):
        layers = ["outline width=9 paint=blue", "outline width=5 paint=red opacity=0.4"]
        texture = self.draw("H", *layers, size=60)
        left, _, _, _ = get_ink_box(texture.alpha)
        self.assertEqual(
            list(texture.pixels[texture.origin["y"] - 9, left + 6]), [102, 0, 153, 255]
        )

    def test_spread_grows_the_widest_outline(self):
        for spread in 3, -2:
            layers = [f"shadow spread={spread} paint=red", "outline width=4 paint=transparent"]
            texture = self.draw("8i", *layers, NO_FILL, size=40, padding=2)
            self.assert_coverage(texture.alpha, dilated_coverage(SANS, texture, 4 + spread), 64, 12)

    def test_an_extrusion_is_the_swept_shape(self):
        for x, y in (0, 9), (7, 7), (3, 11), (-13, 5), (6, -17), (-20, 0), (1, 2):
            with self.subTest(x=x, y=y):
                texture = self.draw("Go", f"extrude offset={x},{y}", NO_FILL, size=56, padding=2)
                shape = fill_outlines(SANS, texture, ZOOM)
                swept = shape.copy()
                for t in np.linspace(0, ZOOM, ZOOM * max(abs(x), abs(y)) + 1):
                    swept |= np.roll(shape, (round(t * y), round(t * x)), (0, 1))
                expected = 255 * shrink(swept, ZOOM)
                self.assert_coverage(texture.alpha, expected, 144, 26)
                interior = ndimage.binary_erosion(expected == 255, iterations=2)
                self.assertEqual(texture.alpha[interior].min(), 255)

    def test_a_span_changes_the_front_outline_and_moves_the_others(self):
        layers = ["shadow offset=2,2", "outline width=5 paint=blue"]
        text = "[outline_size=16][outline_color=lime]Ag[/outline_color][/outline_size]"
        actual = self.draw(text, *layers, "outline width=2", markup=True, size=40)
        expected = self.draw(
            "Ag", layers[0], "outline width=7 paint=blue", "outline width=4 paint=lime", size=40
        )
        self.assert_pixels(actual.pixels, expected.pixels)


class InnerLayers(LayerTest):
    def test_an_inner_outline_follows_the_edge_of_overlapping_contours(self):
        bold = {"font": INTER, "variations": "wght=900", "size": 80, "padding": 2}
        for width in 1, 3.5:
            texture = self.draw("e4&", NO_FILL, f"inner-outline width={width}", **bold)
            shape = fill_outlines(INTER, texture, ZOOM, {"wght": 900})
            band = shape & (ndimage.distance_transform_edt(shape) <= width * ZOOM + 0.5)
            # The edge is found from coverage, which blunts the tip of a notch by half a pixel.
            self.assert_coverage(texture.alpha, 255 * shrink(band, ZOOM), 144, 16)

    def test_an_inner_shadow_is_the_blurred_outside(self):
        fill = self.render("Ho", size=90, padding=12).alpha / 255
        texture = self.draw("Ho", NO_FILL, "inner-shadow offset=2,-3 blur=5", size=90, padding=12)
        lit = ndimage.gaussian_filter(np.roll(fill, (-3, 2), (0, 1)), 2.5)
        self.assert_pixels(texture.alpha, 255 * fill * (1 - lit), 13)

    def test_a_bevel_is_lit_by_the_cosine_of_the_angle(self):
        for angle in 315, 100:
            layer = f"bevel width=6 angle={angle} paint=red shade=blue"
            texture = self.draw(".", NO_FILL, layer, font=INTER, size=400, bounds="ink")
            y, x = (
                np.indices(texture.alpha.shape)
                - (np.array(texture.alpha.shape) - 1)[:, None, None] / 2
            )
            depth = texture.width / 2 - np.hypot(x, y)
            light = 255 * np.cos(np.arctan2(x, -y) - math.radians(angle))
            actual = texture.pixels[..., 0] - texture.pixels[..., 2]
            self.assertLessEqual(np.abs(actual - light)[(depth > 2) & (depth < 4)].max(), 20)
            self.assertEqual(texture.alpha[depth > 9].max(), 0)

    def test_on_a_pixel_font_every_layer_has_hard_edges(self):
        layers = [
            "shadow offset=2,3 blur=3 spread=0.4 paint=red",
            "extrude offset=3,7 paint=lime",
            "outline width=1.6 join=miter paint=blue",
            "inner-shadow offset=0,3 blur=1 paint=yellow",
            "inner-outline width=1.2 paint=cyan",
            "bevel width=1 blur=4 angle=100 paint=magenta",
        ]
        pixels = self.draw("Wag", *layers, font="builtin:pixel", size=64).pixels
        self.assertEqual(set(np.unique(pixels)), {0, 255})
        self.assertEqual(len(np.unique(pixels.reshape(-1, 4), axis=0)), 9)


class Paints(LayerTest):
    def test_gradients_interpolate_in_premultiplied_color(self):
        texture = self.draw("H", "fill paint=linear-gradient(red, transparent, blue)", size=100)
        left, top, _, bottom = get_ink_box(texture.alpha)
        position = np.linspace(-1, 1, texture.origin["y"] - top - 1)
        stem = texture.pixels[top + 1 : bottom, left + 3]
        self.assert_pixels(stem[:, 0], 255 * np.maximum(-position, 0), 2)
        self.assert_pixels(stem[:, 3], 255 * np.abs(position), 2)

    def test_each_line_has_its_own_paint_box_in_every_layer(self):
        paint = "paint=linear-gradient(70deg, red, lime, blue)"
        for kind in "fill", "outline width=4", "inner-outline", "shadow offset=2,3":
            with self.subTest(kind=kind):
                options = {"size": 40, "line_height": "44px", "bounds": "ink"}
                line = self.draw("Hp", f"{kind} {paint}", **options).pixels
                lines = self.draw("Hp\nHp", f"{kind} {paint}", **options).pixels
                rows = min(44, len(line)) - 8
                self.assert_pixels(lines[:rows], line[:rows], 1)
                self.assert_pixels(lines[-rows:], line[-rows:], 1)

    def test_an_image_is_tiled_from_the_corner_of_the_box(self):
        tile = np.random.default_rng(1).integers(0, 256, (3, 5, 3), np.uint8)
        Image.fromarray(tile).save(self.directory / "my tile.png")
        texture = self.draw(
            "H", "outline width=5 paint=url('my tile.png')", "fill paint=url(my tile.png)", size=100
        )
        y, x = np.nonzero(texture.alpha == 255)
        cap_top = texture.origin["y"] - 71
        expected = tile[(y - cap_top) % 3, (x - texture.origin["x"]) % 5]
        self.assert_pixels(texture.pixels[y, x, :3], expected.astype(int), 1)

    def test_spans_and_emoji_keep_their_colors(self):
        options = {"markup": True, "font": [SANS, EMOJI], "size": 30}
        text = "[color=red]A[/color]🎯"
        fills = ["fill paint=linear-gradient(lime, blue)", "fill paint=#00f8"]
        self.assert_pixels(
            self.draw(text, *fills, **options).pixels, self.draw(text, **options).pixels
        )


class Errors(CommandTest):
    def test_a_bad_layer_is_quoted_with_what_was_expected(self):
        expected = {
            "glow blur=3": "inner-outline or bevel",
            "outline blur=3": "paint, width, join or opacity",
            "outline width": "key=value",
            "outline width=wide": "a width in pixels",
            "outline width=1 width=2": "twice",
            "outline width=600": "from 0 to 512",
            "outline join=sharp": "round, miter or bevel",
            "shadow offset=1.5,2": "whole pixels",
            "shadow offset=99999999999,2": "16384",
            "fill opacity=2": "from 0 to 1",
            "fill paint=reddish": "a colour, linear-gradient()",
            "fill paint=linear-gradient(red, blue": "a colour, linear-gradient()",
            "fill paint=linear-gradient(red)": "two or more",
            "fill paint=linear-gradient(to up, red, blue)": "'to right'",
            "fill paint=linear-gradient(red, 30%, blue)": "a colour stop",
            "fill paint=linear-gradient(red 4px, blue 50%)": "all in percent",
            "fill paint=radial-gradient(20px, red, blue)": "closest-side",
            "fill paint=url()": "a PNG file",
        }
        for layer, cause in expected.items():
            with self.subTest(layer=layer):
                self.assert_fails(
                    USAGE_ERROR, [f"'{layer}'", cause], "A", output="a.png", layer=layer
                )

    def test_usage_errors_name_the_option(self):
        self.assert_fails(USAGE_ERROR, "--layer", "A", output="a.png", outline=[1, 2])
        self.assert_fails(USAGE_ERROR, "16", "A", output="a.png", layer=["outline"] * 17)
        self.assert_fails(
            USAGE_ERROR, "distance field", "A", output="a.png", layer="bevel", type="sdf"
        )
        self.assert_fails(
            USAGE_ERROR, "--color", "A", output="a.png", layer="fill paint=red", color="tan"
        )
        self.assert_fails(JOB_FAILED, "no.png", "A", output="a.png", layer="fill paint=url(no.png)")


class Projects(ProjectTest):
    def test_objects_equal_text_and_images_are_inputs(self):
        Image.new("RGB", (2, 2), "red").save(self.directory / "tile.png")
        shadow = {"kind": "shadow", "offset": [1, -2], "blur": 1.5, "paint": "rgb(0, 0, 255)"}
        self.project(text_job("a", layer=[shadow, "fill paint=url(tile.png)"]))
        self.assertEqual(self.build(), ["a"])
        self.assert_succeeds(
            "a", output="b.png", layer=["shadow offset=1,-2 blur=1.5 paint=blue", "fill paint=red"]
        )
        self.assertEqual(self.files()["a.png"], (self.directory / "b.png").read_bytes())
        self.assertEqual(self.build(), [])
        Image.new("RGB", (3, 2), "lime").save(self.directory / "tile.png")
        self.assertEqual(self.build(), ["a"])

    def test_the_example_looks_build(self):
        shutil.copytree(SOURCE / "examples/looks", self.directory / "looks")
        self.assertEqual(len(self.build(path="looks/texbake.json")), 12)

    def test_a_value_cannot_add_a_key(self):
        self.project(text_job("a", layer={"kind": "outline", "paint": "red width=9"}))
        self.assert_fails(USAGE_ERROR, "layer.paint", "--project", "texbake.json")


class Atlases(AtlasTest):
    LOOK = {"layer": STACK, "font": "builtin:pixel", "size": 48}

    def assert_draws_texture(self, images, pages, text="g", **options):
        """`images` are in drawing order, and are positioned about the origin."""
        texture = self.render(text, alpha="premultiplied", **{**self.LOOK, **options})
        canvas = np.zeros(texture.pixels.shape)
        for image in images:
            x, y = texture.origin["x"] + image["left"], texture.origin["y"] + image["top"]
            stamp(canvas, premultiply(cut(pages[image["page"]], image)), x, y)
        self.assert_pixels(canvas, texture.pixels, 3)

    def read_fnt_image(self, name):
        records = read_fnt(self.directory / name)
        (char,) = (char for char in get_numeric_records(records, "char") if char["id"] == ord("g"))
        base = get_numeric_records(records, "common")[0]["base"]
        return {**char, "left": char["xoffset"], "top": char["yoffset"] - base}

    def test_json_has_an_image_for_each_layer(self):
        atlas = self.bake(chars="g", **self.LOOK)
        glyph = atlas.glyphs.index(atlas.by_character["g"])
        images = [image for image in atlas.images if image["glyph"] == glyph]
        self.assertEqual(atlas.version, 2)
        self.assertEqual([image["layer_index"] for image in images], list(range(len(STACK))))
        self.assertEqual([image["layer"] for image in images], [0, 0, 1, 1, 2, 2, 2])
        self.assert_draws_texture(images, atlas.pixels)

    def test_one_layer_of_each_role_stays_version_1(self):
        atlas = self.bake(chars="g", layer=[STACK[1], STACK[2], STACK[4]])
        self.assertEqual(atlas.version, 1)
        self.assertNotIn("layer_index", atlas.images[0])

    def test_bmfont_merges_the_stack_or_splits_it_in_two(self):
        for split, names in (False, ["ui.fnt"]), (True, ["ui.back.fnt", "ui.fnt"]):
            for formats in "fnt", "json,fnt":
                self.assert_succeeds(
                    atlas=True,
                    output="ui.png",
                    chars="g",
                    format=formats,
                    split_effects=split,
                    **self.LOOK,
                )
                images = [self.read_fnt_image(name) for name in names]
                self.assert_draws_texture(images, [read_png(self.directory / "ui.png")])

    def test_a_shaped_atlas_takes_a_stack(self):
        self.write("t.csv", "key,ar\nk,مرحلة\n")
        atlas = self.bake(strings="t.csv", font=[ARABIC, SANS], layer=STACK, size=30)
        shape_images = [image for image in atlas.images if image["glyph"] >= len(atlas.glyphs)]
        self.assertEqual(len(shape_images), len(STACK) * len(atlas.shapes))

    def test_a_glyph_alone_has_a_paint_box_as_wide_as_its_ink(self):
        layer = "fill paint=linear-gradient(to right, red, blue)"
        picture = self.bake(chars="H", layer=layer, font="builtin:pixel", size=32).picture("H")
        self.assert_pixels(picture[8, :, 2], np.linspace(0, 255, picture.shape[1]), 1)
