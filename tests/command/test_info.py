"""--info's faces, named instances and JSON form, against fontTools."""

import json

from fontTools.ttLib import TTCollection, TTFont
from support import CJK, INTER, SANS, SOURCE, TERMINUS, USAGE_ERROR, CommandTest, read_json
from test_schemas import SchemaChecks


class InfoTest(SchemaChecks, CommandTest):
    SCHEMA = read_json(SOURCE / "docs/info.schema.json")
    CASES = [{}, {"font": [INTER, TERMINUS, "builtin:pixel"]}]
    DAMAGE = [{"fonts": [{}]}]

    def write_one(self, **options):
        return json.loads(self.assert_succeeds(info=True, format="json", **options).stdout)

    def test_json_agrees_with_font_tables(self):
        sans, terminus = self.write_one(font=[SANS, TERMINUS])["fonts"]
        font = TTFont(SANS)
        listed = {code for r in sans["ranges"] for code in range(r["first"], r["last"] + 1)}
        self.assertEqual(listed, set(font.getBestCmap()))
        self.assertEqual(sans["ascent"], font["hhea"].ascent / 1000)
        self.assertEqual(sans["glyph_count"], font["maxp"].numGlyphs)
        self.assertEqual(sans["faces"], [{"family": "Noto Sans", "style": "Regular"}])
        self.assertEqual((sans["instances"], terminus["bitmap_sizes"][:2]), ([], [12, 14]))
        self.assertIn("kern", sans["features"])

    def test_lists_collection_faces(self):
        with TTCollection(CJK, lazy=True) as collection:
            names = [font["name"] for font in collection]
        expected = [(name.getBestFamilyName(), name.getBestSubFamilyName()) for name in names]
        (font,) = self.write_one(font=CJK, face=2)["fonts"]
        self.assertEqual([(face["family"], face["style"]) for face in font["faces"]], expected)
        text = self.assert_succeeds(info=True, font=CJK).stdout.decode()
        for index, (family, style) in enumerate(expected):
            self.assertRegex(text, rf"--face {index} +{family} {style}\n")

    def test_lists_named_instances(self):
        tables = TTFont(INTER)
        expected = [
            {
                "name": tables["name"].getDebugName(each.subfamilyNameID),
                "variations": each.coordinates,
            }
            for each in tables["fvar"].instances
        ]
        (font,) = self.write_one(font=INTER, variations="wght=650")["fonts"]
        self.assertEqual(font["instances"], expected)
        weight = {"tag": "wght", "value": 650, "min": 100, "max": 900, "default": 400}
        self.assertEqual(font["axes"][0], weight)
        text = self.assert_succeeds(info=True, font=INTER).stdout.decode()
        self.assertRegex(
            text, r"instances +Thin: wght=100,slnt=0\n(.*\n)* +Bold: wght=700,slnt=0\n"
        )

    def test_names_and_tags_are_escaped(self):
        font = TTFont(INTER)
        name = 'Тонкий "\\" ' * 30
        name_id = font["name"].addName(name, platforms=[(3, 1, 0x409)])
        font["fvar"].instances[0].subfamilyNameID = name_id
        font.save(self.directory / "a.ttf")
        data = (self.directory / "a.ttf").read_bytes()
        self.write("a.ttf", data.replace(b"slnt", b'"\xff\\t'))
        instance = self.write_one(font="a.ttf")["fonts"][0]["instances"][0]
        self.assertEqual(instance, {"name": name, "variations": {"wght": 100, '"?\\t': 0}})

    def test_rejects_other_formats(self):
        for name in "fnt", "png", "json,xml":
            self.assert_fails(USAGE_ERROR, "unless it is json", info=True, format=name)
