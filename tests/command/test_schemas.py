"""The schemas of the metrics and of the labels' index describe all that the command writes."""

from jsonschema import Draft202012Validator
from support import ARABIC, SANS, SOURCE, CommandTest, read_json

TABLE = "key,en,ar\nplay,Play,العب\n../a b,Run and then jump,اركض ثم اقفز\n"


def closed(schema):
    """The same schema, but one that refuses any member that it does not describe."""
    if not isinstance(schema, dict):
        return schema
    copy = {key: closed(value) for key, value in schema.items()}
    return {**copy, "additionalProperties": False} if "properties" in schema else copy


class SchemaChecks:
    """A test gives its SCHEMA, write_one(), the CASES of options for that, and some DAMAGE."""

    def test_real_files_validate_and_every_member_is_described(self):
        Draft202012Validator.check_schema(self.SCHEMA)
        validator = Draft202012Validator(closed(self.SCHEMA))
        for options in self.CASES:
            with self.subTest(**options):
                validator.validate(self.write_one(**options))

    def test_a_later_member_is_allowed_and_damage_is_not(self):
        validator = Draft202012Validator(self.SCHEMA)
        document = self.write_one()
        validator.validate({**document, "later": 1})
        for change in [{"version": 2}, {"format": "texbake-atlas"}, *self.DAMAGE]:
            with self.subTest(change):
                self.assertFalse(validator.is_valid({**document, **change}))


class Metrics(SchemaChecks, CommandTest):
    SCHEMA = read_json(SOURCE / "docs/metrics.schema.json")
    CASES = [
        {"text": ""},
        {"text": "Level 2\nمرحلة جديدة", "font": [SANS, ARABIC], "size": 12.5, "align": "center"},
        {"text": "[img]a[/img]骨", "markup": True, "icon": "a=icon.png", "missing": "box"},
        {"outline": 3, "shadow": "-4,-4,2", "bounds": "ink", "letter_spacing": -20},
        {"width": 60, "max_lines": 1, "overflow": "ellipsis", "padding": 2},
        {"width": 30},
    ]
    DAMAGE = [{"width": 0}, {"origin": {"x": 0}}, {"missing": [{"code_point": "x", "offset": 0}]}]

    def write_one(self, text="Unmentionable things", **options):
        self.assert_succeeds("A", "-o", "icon.png")
        self.assert_succeeds(text, metrics="metrics.json", **options)
        return read_json(self.directory / "metrics.json")


class Labels(SchemaChecks, CommandTest):
    SCHEMA = read_json(SOURCE / "docs/labels.schema.json")
    CASES = [
        {},
        {"sheet": True, "max_size": 160, "outline": 2},
        {"width": 60, "max_lines": 1, "overflow": "ellipsis", "bounds": "ink"},
    ]
    DAMAGE = [
        {"locales": {"en": {"strings": {}}}},
        {"locales": {"en": {"right_to_left": False, "strings": {"play": {"file": "play.png"}}}}},
    ]

    def write_one(self, **options):
        table = self.write("menu.csv", TABLE)
        self.assert_succeeds(strings=table, locale_font=f"ar={ARABIC}", output="labels", **options)
        return read_json(self.directory / "labels/index.json")
