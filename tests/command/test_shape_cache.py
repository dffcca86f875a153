"""The shape cache never changes a result: against hb-shape, and between thread counts."""

import random
import re

from fontTools.ttLib import newTable
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0
from references import hb_shape
from small_fonts import create_font_builder, rectangles, to_bytes
from support import FONTS, CommandTest

AMIRI_BOLD = FONTS / "opentype/fonts-hosny-amiri/Amiri-Bold.ttf"
GLYPH_NAMES = "abcd"
ALPHABETS = {"pair cache": "abcd", "word cache": "กขคง"}
WARM_UP_LINE_COUNT = 20  # the cache starts after 16 runs
RULES = {
    "across": "pos a space b' <300 0 0 0>;",
    "across two": "pos a' <300 0 0 0> space b space c;",
    "from a space": "pos space a b' <300 0 0 0>;",
    "up to a space": "pos a' <300 0 0 0> b space;",
    "substituting before": "sub a' space by c;",
    "substituting after": "sub space a' by c;",
    "ligature from a space": "sub space a by c; pos b space -200;",
    "kerning": "pos space a -300; pos b space -200;",
    "second value": "pos a <0 0 100 0> b <100 0 100 0>; pos b <0 0 200 0> space <0 0 0 0>;",
    "nested context": "sub a' lookup ACROSS_SPACE;",
    "nested kerning": "pos c a' lookup KERNING;",
    "deletion": "sub a by NULL; pos b c -300;",
    "reverse chaining": "rsub a' b by c; pos d' <300 0 0 0> c;",
    "substitution enabling a rule": "sub a' b by c; pos d' <300 0 0 0> c;",
    "ligature enabling a rule": "sub a b by c; pos d' <300 0 0 0> c;",
    "letter attached to a space": "pos base space <anchor 0 300> mark @ATTACHED;",
}
DEFINITIONS = """
    table GDEF { GlyphClassDef [a b c d space],,,; } GDEF;
    markClass d <anchor 100 0> @ATTACHED;
    lookup ACROSS_SPACE { sub a' space b by c; } ACROSS_SPACE;
    lookup KERNING { pos a b -300; } KERNING;
"""


def create_builder(alphabet):
    builder = create_font_builder({name: rectangles((0, 0, 500, 500)) for name in GLYPH_NAMES})
    builder.setupCharacterMap({ord(" "): "space", **dict(zip(map(ord, alphabet), GLYPH_NAMES))})
    return builder


def build_font(alphabet, rule):
    builder = create_builder(alphabet)
    builder.addOpenTypeFeatures(f"{DEFINITIONS} feature kern {{ {rule} }} kern;")
    return to_bytes(builder.font)


def generate_lines(alphabet):
    rng = random.Random(1)
    lines = ["".join(rng.choices(alphabet + " ", k=60)).strip() for _ in range(5)]
    return [alphabet[0]] * WARM_UP_LINE_COUNT + lines


class ShapeCache(CommandTest):
    def assert_equals_hb_shape(self, font, lines):
        layout = self.lay_out("\n".join(lines), font=font, size=10, pixel="off")
        for index, line in list(enumerate(lines))[WARM_UP_LINE_COUNT:]:
            glyphs = [glyph for glyph in layout.glyphs if glyph["line"] == index]
            expected = hb_shape(font, line, 10)[0]
            self.assertEqual([g["id"] for g in glyphs], [g["id"] for g in expected], line)
            for glyph, reference in zip(glyphs, expected):
                offset = reference["x"] - expected[0]["x"]
                self.assertAlmostEqual(glyph["x"] - glyphs[0]["x"], offset, 1, line)

    def test_rules_that_cross_a_split(self):
        for cache_name, alphabet in ALPHABETS.items():
            for rule_name, rule in RULES.items():
                with self.subTest(cache=cache_name, rule=rule_name):
                    font = self.write("font.ttf", build_font(alphabet, rule))
                    self.assert_equals_hb_shape(font, generate_lines(alphabet))

    def test_kern_table_in_right_to_left_text(self):
        alphabet = "אבגד"
        font = create_builder(alphabet).font
        pairs = KernTable_format_0()
        pairs.coverage, pairs.kernTable = 1, {("space", "a"): -200, ("b", "space"): 200}
        font["kern"] = newTable("kern")
        font["kern"].version, font["kern"].kernTables = 0, [pairs]
        path = self.write("font.ttf", to_bytes(font))
        self.assert_equals_hb_shape(path, generate_lines(alphabet))

    def test_a_mark_elsewhere_in_the_run_recomposes_a_missing_letter(self):
        lines = ["Việt 0", "Việt x\u03010"] * (WARM_UP_LINE_COUNT // 2 + 1)
        self.assert_equals_hb_shape(AMIRI_BOLD, lines)

    def assert_same_labels_on_1_and_8_threads(self, texts, **options):
        rows = (f'k{i},"{text}"\n' for i, text in enumerate(texts))
        self.write("table.csv", "key,en\n" + "".join(rows))
        outputs = []
        for thread_count in 1, 8:
            directory = self.directory / str(thread_count)
            self.assert_succeeds(
                strings="table.csv", threads=thread_count, output=directory, **options
            )
            outputs.append({p.name: p.read_bytes() for p in directory.rglob("*.png")})
        self.assertTrue(outputs[0])
        self.assertTrue(outputs[0] == outputs[1])

    def test_normalization_does_not_depend_on_the_thread_count(self):
        texts = [f"Việt {mark}{i}" for i in range(100) for mark in ("", "x\u0301")]
        self.assert_same_labels_on_1_and_8_threads(texts, font=AMIRI_BOLD, size=32)

    def get_visible_characters(self, font):
        coverage = (
            self.assert_succeeds(info=True, font=font).stdout.decode().partition("coverage")[2]
        )
        ranges = re.findall(r"U\+(\w+)(?:-(\w+))?", coverage)
        characters = (chr(c) for a, b in ranges for c in range(int(a, 16), int(b or a, 16) + 1))
        return [c for c in characters if c.isprintable() and c not in '"\\%{}[]<>']

    def test_every_installed_font_on_1_and_8_threads(self):
        """One thread shapes most labels from a warm cache, and each of eight starts cold."""
        for font in sorted(FONTS.rglob("*.[ot]t[fc]")):
            with self.subTest(font.name):
                rng = random.Random(font.name)
                characters = self.get_visible_characters(font) or ["a"]
                alphabet = characters[rng.randrange(len(characters)) // 2 :][:40] + [*"\u0301ệ"]
                words = ["".join(rng.choices(alphabet, k=3)) for _ in range(16)]
                texts = [" ".join(rng.choices(words, k=3)) for _ in range(48)]
                self.assert_same_labels_on_1_and_8_threads(
                    texts, font=font, size=10, missing="box", sheet=True
                )
