"""An atlas's descriptors, and the rules that engines' readers set for them."""

import shutil
from xml.etree import ElementTree

import jsonschema
import numpy as np

from atlases import AtlasTest, cut, get_numeric_records, premultiply, read_fnt, stamp
from support import CJK, JOB_FAILED, SANS, SOURCE, USAGE_ERROR, read_json, read_png


class Native(AtlasTest):
    def test_follows_the_schema(self):
        schema = read_json(SOURCE / "docs/atlas.schema.json")
        for options in {}, {"type": "msdf"}, {"outline": 1, "mipmaps": True, "max_size": 128}:
            self.bake(chars="AVa", **options)
            jsonschema.validate(read_json(self.directory / "ui.json"), schema)

    def test_names_the_alpha_of_its_pages(self):
        self.assertEqual(self.bake().alpha, "straight")
        atlas = self.bake(alpha="premultiplied")
        self.assertEqual(atlas.alpha, "premultiplied")
        self.assert_pixels(atlas.pixels[0][..., 0], atlas.pixels[0][..., 3])

    def test_preview_is_self_contained(self):
        self.bake(preview="look.html")
        self.assertIn("iVBORw0KGgo", (self.directory / "look.html").read_text(encoding="utf-8"))

    def test_wrong_usage(self):
        self.assert_fails(USAGE_ERROR, "-o FILE.png", "--atlas")
        self.assert_fails(USAGE_ERROR, "-o FILE.png", "--atlas", "-o", "-")
        self.assert_fails(USAGE_ERROR, "--chars", "text", "-o", "a.png", chars="a")
        self.assert_atlas_fails(USAGE_ERROR, "--chars", "text")
        self.assert_atlas_fails(USAGE_ERROR, "--width", width=10)
        self.assert_atlas_fails(USAGE_ERROR, "msdf-json", format="bin")
        self.assert_atlas_fails(USAGE_ERROR, "--chars-file", encoding="cp1252")
        self.assert_atlas_fails(USAGE_ERROR, "--outline", format="fnt", split_effects=True)
        self.assert_atlas_fails(USAGE_ERROR, "--format", outline=1, split_effects=True)
        self.assert_atlas_fails(
            USAGE_ERROR, "input", chars_file=self.write("ui.json", '{"k": "a"}')
        )
        self.assert_fails(USAGE_ERROR, "UTF-8", "--atlas", "-o", b"caf\xe9.png")


class BmFont(AtlasTest):
    def bake_fnt(self, **options):
        atlas = self.bake(format="json,fnt,xml", **options)
        return atlas, read_fnt(self.directory / "ui.fnt")

    def test_text_has_the_layout_that_readers_expect(self):
        self.bake_fnt(chars="AV", size=32)
        self.assertRegex(
            (self.directory / "ui.fnt").read_text(),
            r'\Ainfo face="ui" size=32 bold=0 italic=0 charset="" unicode=1 stretchH=100 smooth=1 '
            r"aa=1 padding=0,0,0,0 spacing=2,2 outline=0\n"
            r"common lineHeight=44 base=34 scaleW=\d+ scaleH=\d+ pages=1 packed=0 alphaChnl=0 "
            r"redChnl=4 greenChnl=4 blueChnl=4\n"
            r'page id=0 file="ui.png"\nchars count=4\n'
            r"(char id=(0|32|65|86) x=\d+ y=\d+ width=\d+ height=\d+ xoffset=-?\d+ yoffset=-?\d+ "
            r"xadvance=\d+ page=0 chnl=15\n){4}"
            r"kernings count=2\nkerning first=65 second=86 amount=-1\n"
            r"kerning first=86 second=65 amount=-1\n\Z",
        )

    def test_agrees_with_the_native_format(self):
        atlas, records = self.bake_fnt(size=40, max_size=160)
        self.assertIn("pages", atlas.notes)
        pages = [(int(values["id"]), values["file"]) for tag, values in records if tag == "page"]
        self.assertEqual(pages, [(i, page["file"]) for i, page in enumerate(atlas.pages)])
        for char, glyph in zip(get_numeric_records(records, "char"), atlas.glyphs, strict=True):
            self.assertEqual(char["id"], glyph["code_point"])
            self.assertAlmostEqual(char["xadvance"], glyph["advance"], delta=0.5)
            if image := atlas.image(chr(char["id"])):
                for key in "page", "x", "y", "width", "height":
                    self.assertEqual(char[key], image[key])
                offsets = image["left"], image["top"] + atlas.baseline
                self.assertEqual((char["xoffset"], char["yoffset"]), offsets)
        rounded = [{**pair, "amount": np.floor(pair["amount"] + 0.5)} for pair in atlas.kerning]
        kept = [pair for pair in rounded if pair["amount"]]
        self.assertEqual(get_numeric_records(records, "kerning"), kept)
        self.assertEqual(get_numeric_records(records, "kernings"), [{"count": len(kept)}])

    def test_xml_has_the_same_records(self):
        _, records = self.bake_fnt(font=CJK, chars="AV𠮷", size=40, type="mtsdf")
        root = ElementTree.parse(self.directory / "ui.xml").getroot()
        self.assertEqual([(e.tag, e.attrib) for e in root.iter() if e.attrib], records)
        self.assertEqual(
            records[-1], ("distanceField", {"fieldType": "msdf", "distanceRange": "4"})
        )
        self.assertRegex((self.directory / "ui.fnt").read_text("utf-8"), 'id=134071 .* char="𠮷"\n')

    def draw_q(self, names, texture):
        canvas = np.zeros(texture.pixels.shape)
        for name in names:
            records = read_fnt(self.directory / name)
            char = get_numeric_records(records, "char")[-1]
            top = texture.origin["y"] - get_numeric_records(records, "common")[0]["base"]
            pixels = premultiply(cut(read_png(self.directory / "ui.png"), char))
            stamp(canvas, pixels, texture.origin["x"] + char["xoffset"], top + char["yoffset"])
        return canvas

    def test_effects_merged_or_split(self):
        look = {"size": 40, "outline": 2, "outline_color": "blue", "shadow": "3,1"}
        look["hinting"] = "full"  # so that the texture's glyph is on a whole pixel too
        texture = self.render("Q", **look)
        _, records = self.bake_fnt(chars="Q", **look)
        self.assertEqual(records[0][1]["padding"], "2,5,3,2")
        self.assertEqual(records[1][1]["redChnl"], "0")
        self.assert_pixels(self.draw_q(["ui.fnt"], texture), premultiply(texture.pixels), 3)

        _, front = self.bake_fnt(chars="Q", split_effects=True, **look)
        drawn = self.draw_q(["ui.back.fnt", "ui.fnt"], texture)
        self.assert_pixels(drawn, premultiply(texture.pixels), 4)
        back = read_fnt(self.directory / "ui.back.fnt")
        self.assertNotEqual(front[0][1]["face"], back[0][1]["face"])
        advances = (
            [c["xadvance"] for c in get_numeric_records(font, "char")] for font in (front, back)
        )
        self.assertEqual(*advances)

    def test_special_characters_stay_text(self):
        name = "a&b <\"c'>=d"
        shutil.copy(SANS, self.directory / "R&D.ttf")
        atlas = self.bake(font="R&D.ttf", name=name, chars="<>&\"'", format="json,xml")
        self.assertEqual((atlas.name, atlas.characters), (name, "\"&'<>"))
        root = ElementTree.parse(self.directory / f"{name}.xml").getroot()
        self.assertEqual(root.find("info").get("face"), name)
        self.assertEqual(root.find("pages/page").get("file"), f"{name}.png")

    def test_refuses_what_readers_would_get_wrong(self):
        for name, cause in ("8bit", "digit"), ('a"b', '"'), ("a=b", "="), ("x" * 130, "128"):
            self.assert_atlas_fails(USAGE_ERROR, cause, name=name, format="fnt")
        self.assert_atlas_fails(USAGE_ERROR, "control", name="a\nb", format="xml")
        self.assert_atlas_fails(USAGE_ERROR, "2.5", type="sdf", range=2.5, format="xml")

    def test_no_negative_advance(self):
        _, records = self.bake_fnt(chars="i", letter_spacing=-10)
        self.assertEqual(min(char["xadvance"] for char in get_numeric_records(records, "char")), 0)


class MsdfAtlasGen(AtlasTest):
    def test_agrees_with_the_native_format(self):
        atlas = self.bake(chars="AVg", size=50, type="msdf", range=6, format="json,msdf-json")
        theirs = read_json(self.directory / "ui.msdf.json")
        height, width = atlas.pixels[0].shape[:2]
        header = {"type": "msdf", "distanceRange": 6, "distanceRangeMiddle": 0, "size": 50}
        header.update(width=width, height=height, yOrigin="bottom")
        self.assertEqual(theirs["atlas"], header)
        self.assertAlmostEqual(theirs["metrics"]["descender"], -atlas.descent / 50, 3)
        self.assertEqual(theirs["glyphs"][0], {"unicode": 32, "advance": 0.26})
        image, glyph = atlas.image("g"), theirs["glyphs"][-1]
        for key, left, top, unit in [
            ("planeBounds", image["left"], -image["top"], 50),
            ("atlasBounds", image["x"], height - image["y"], 1),
        ]:
            sides = [glyph[key][side] * unit for side in ("left", "bottom", "right", "top")]
            expected = [left, top - image["height"], left + image["width"], top]
            np.testing.assert_allclose(sides, expected, atol=0.01)
        pair = {"unicode1": 65, "unicode2": 86, "advance": atlas.pairs["AV"] / 50}
        self.assertIn(pair, theirs["kerning"])

    def test_has_room_for_one_page(self):
        self.assert_atlas_fails(JOB_FAILED, "one page", format="msdf-json", max_size=64)
