"""docs/atlas.schema.json describes what --atlas writes."""

from jsonschema import Draft202012Validator
from support import CJK, EMOJI, SANS, SOURCE, CommandTest, read_json

SCHEMA = read_json(SOURCE / "docs/atlas.schema.json")
VALIDATOR = Draft202012Validator(SCHEMA)


class AtlasSchema(CommandTest):
    def bake(self, **options):
        self.assert_succeeds("-o", "ui.png", atlas=True, size=24, **{"chars": "AVTo.", **options})
        return read_json(self.directory / "ui.json")

    def test_the_schema_is_valid(self):
        Draft202012Validator.check_schema(SCHEMA)

    def test_real_atlases_validate_and_every_member_is_described(self):
        self.render("A")
        for options in [
            {"chars": " "},
            {"outline": 2, "shadow": "1,2,3", "letter_spacing": 0.5, "format": "json,fnt"},
            {"font": [SANS, CJK, EMOJI], "chars": "\u0301A𠮷😀", "icon": "jump=out.png"},
            {"charset": "ascii", "max_size": 64, "alpha": "premultiplied-linear"},
            {"channels": "alpha", "missing": "skip"},
            {"mipmaps": True},
            {"layer": ["outline", "bevel"]},
            *({"type": kind} for kind in ("sdf", "msdf", "mtsdf")),
        ]:
            with self.subTest(**options):
                atlas = self.bake(**options)
                VALIDATOR.validate(atlas)
                self.assertLessEqual(set(atlas), set(SCHEMA["properties"]))
                for name in "pages", "glyphs", "images", "kerning":
                    for row in atlas[name]:
                        members = set(SCHEMA["properties"][name]["items"]["properties"])
                        absent = set() if "layer" in options else {"layer_index"}
                        if name == "glyphs" and row["font_index"] not in (-1, 2):
                            absent.add("is_color")
                        self.assertCountEqual(row, members - absent)

    def test_damaged_atlases_do_not_validate(self):
        atlas = self.bake()
        for change in [
            {"version": 3},
            {"type": "msdf"},
            {"alpha": "data"},
            {"glyphs": [glyph for glyph in atlas["glyphs"] if glyph["code_point"] != 32]},
            {"images": [{**atlas["images"][0], "layer": 3}]},
        ]:
            with self.subTest(list(change)):
                self.assertFalse(VALIDATOR.is_valid({**atlas, **change}))
