"""What the atlas tests share: baking one, and drawing from it as an engine would."""

import math
import re

import numpy as np

from support import CommandTest, read_json, read_png

SHADOW, OUTLINE, FILL = range(3)


def premultiply(pixels):
    """From straight RGBA, as floats."""
    return np.dstack([pixels[..., :3] * pixels[..., 3:] / 255, pixels[..., 3]])


def stamp(canvas, pixels, x, y):
    """Lays premultiplied pixels over a canvas."""
    area = canvas[slice(y, y + pixels.shape[0]), slice(x, x + pixels.shape[1])]
    area[:] = pixels + area * (1 - pixels[..., 3:] / 255)


def cut(page, box):
    return page[slice(box["y"], box["y"] + box["height"]), slice(box["x"], box["x"] + box["width"])]


def read_fnt(path):
    """BMFont text as a list of tags and their values."""
    records = []
    for line in path.read_text(encoding="utf-8").splitlines():
        pairs = re.findall(r' (\w+)=(?:"([^"]*)"|(\S+))', line)
        records.append((line.split()[0], {key: quoted or bare for key, quoted, bare in pairs}))
    return records


def get_numeric_records(records, tag):
    return [
        {key: int(value) for key, value in values.items() if key != "char"}
        for each, values in records
        if each == tag
    ]


class Atlas:
    """The native JSON, whose keys are attributes, and its pages."""

    def __init__(self, path):
        self.__dict__.update(read_json(path))
        self.pixels = [read_png(path.parent / page["file"]) for page in self.pages]
        self.by_character = {chr(glyph["code_point"]): glyph for glyph in self.glyphs}
        self.pairs = {chr(p["first"]) + chr(p["second"]): p["amount"] for p in self.kerning}

    @property
    def characters(self):
        """Without the box and the space, which are always there."""
        return "".join(self.by_character)[2:]

    @property
    def boxes(self):
        return {(i["page"], i["x"], i["y"], i["width"], i["height"]) for i in self.images}

    def image(self, character, layer=FILL):
        index = self.glyphs.index(self.by_character[character])
        return next((i for i in self.images if (i["glyph"], i["layer"]) == (index, layer)), None)

    def picture(self, character, layer=FILL):
        image = self.image(character, layer)
        return cut(self.pixels[image["page"]], image)

    def draw(self, text, shape, origin):
        """Premultiplied, a layer at a time, with each glyph on the nearest pixel."""
        margin = 16
        canvas = np.zeros((shape[0] + 2 * margin, shape[1] + 2 * margin, 4))
        for layer in SHADOW, OUTLINE, FILL:
            pen = origin["x"] + margin
            for previous, character in zip("\0" + text, text):
                pen += self.pairs.get(previous + character, 0)
                if image := self.image(character, layer):
                    x, y = math.floor(pen + 0.5), round(origin["y"]) + margin
                    pixels = premultiply(self.picture(character, layer))
                    stamp(canvas, pixels, x + image["left"], y + image["top"])
                pen += self.by_character[character]["advance"]
        return canvas[margin:-margin, margin:-margin]


class AtlasTest(CommandTest):
    def bake(self, *arguments, name="ui", **options):
        """`notes` is standard error."""
        result = self.assert_succeeds("--atlas", "-o", f"{name}.png", *arguments, **options)
        atlas = Atlas(self.directory / f"{name}.json")
        atlas.notes = result.stderr
        return atlas

    def assert_atlas_fails(self, status, causes, *arguments, name="ui", **options):
        return self.assert_fails(
            status, causes, "--atlas", "-o", f"{name}.png", *arguments, **options
        )
