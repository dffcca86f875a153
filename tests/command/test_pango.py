"""Line breaks and visual order against Pango's, on the translations of real programs."""

import gettext
import random
import re
from pathlib import Path

import cairo
import gi

from support import ARABIC, CJK, DEVANAGARI, HEBREW, SANS, THAI, CommandTest

gi.require_versions({"Pango": "1.0", "PangoCairo": "1.0"})
from gi.repository import Pango, PangoCairo  # noqa: E402

SIZE = 20
WIDTHS = 290, 370, 455
STRING_COUNT = 40


def pango_layout(text, families, language, width):
    context = PangoCairo.FontMap.get_default().create_context()
    context.set_round_glyph_positions(False)
    context.set_language(Pango.Language.from_string(language))
    options = cairo.FontOptions()
    options.set_hint_metrics(cairo.HINT_METRICS_OFF)
    PangoCairo.context_set_font_options(context, options)
    is_rtl = language in ("ar", "he")
    context.set_base_dir(Pango.Direction.RTL if is_rtl else Pango.Direction.LTR)
    layout = Pango.Layout.new(context)
    layout.set_auto_dir(False)
    layout.set_font_description(Pango.FontDescription.from_string(f"{families}, {SIZE}px"))
    layout.set_width(width * Pango.SCALE)
    layout.set_text(text, -1)
    return layout


def get_letter_offsets(text):
    offset = 0
    for character in text:
        if character.isalnum():
            yield offset
        offset += len(character.encode())


class AgainstPango(CommandTest):
    def messages(self, language, domain, letters):
        """Long ones, of just words, numbers and everyday punctuation."""
        path = Path(f"/usr/share/locale/{language}/LC_MESSAGES/{domain}.mo")
        if not path.exists():
            self.skipTest(f"{path} is not installed")
        with path.open("rb") as file:
            messages = gettext.GNUTranslations(file)._catalog.values()
        texts = {" ".join(re.sub("%[a-z]", "12", message).split()) for message in messages}
        allowed = f"(?=.*[{letters}])[{letters}A-Za-z0-9 .,:!?()]{{30,300}}"
        texts = sorted(text for text in texts if re.fullmatch(allowed, text))
        return random.Random(1).sample(texts, STRING_COUNT)

    def compare(self, texts, language, font, family):
        text = "\n".join(texts)
        is_letter = set(get_letter_offsets(text))
        for width in WIDTHS:
            ours = self.lay_out(text, font=[font, SANS], size=SIZE, width=width, language=language)
            theirs = pango_layout(text, f"{family},Noto Sans", language, width)
            starts = [line.start_index for line in theirs.get_lines_readonly()]
            self.assertGreater(len(starts), len(texts))
            self.assertEqual([line["start"] for line in ours.lines], starts)
            places = {
                c["start"]: (c["line"], c["x"]) for c in ours.clusters if c["start"] in is_letter
            }

            def get_pango_position(offset):
                box = theirs.index_to_pos(offset)
                return places[offset][0], box.x + box.width / 2

            self.assertEqual(sorted(places, key=places.get), sorted(places, key=get_pango_position))

    def test_arabic(self):
        texts = self.messages("ar", "freeciv-core", "\u0621-\u0652،؟")
        self.compare(texts, "ar", ARABIC, "Noto Sans Arabic")

    def test_german(self):
        self.compare(self.messages("de", "minetest", "äöüÄÖÜß"), "de", SANS, "Noto Sans")

    def test_hebrew(self):
        texts = self.messages("he", "freeciv-core", "\u05d0-\u05ea")
        self.compare(texts, "he", HEBREW, "Noto Sans Hebrew")

    def test_hindi(self):
        texts = self.messages("hi", "gtk30-properties", "\u0900-\u097f")
        self.compare(texts, "hi", DEVANAGARI, "Noto Sans Devanagari")

    def test_japanese(self):
        """Pango never breaks before small kana, which is the strict rule."""
        texts = self.messages("ja", "minetest", "ぁ-ヿ一-鿿。、「」（）")
        self.compare(texts, "ja-u-lb-strict", CJK, "Noto Sans CJK JP")

    def test_russian(self):
        self.compare(self.messages("ru", "minetest", "А-яё«»"), "ru", SANS, "Noto Sans")

    def test_thai(self):
        """Everyday words, because ICU's and Pango's dictionaries split compounds differently."""
        texts = [
            "แมวสีดำนอนอยู่บนโต๊ะและหมาสีขาววิ่งไปที่สวนกับเด็กสองคน",
            "เขาซื้อดาบและโล่จากร้านในเมืองแล้วขี่ม้าไปหามังกรที่ถ้ำ",
        ]
        self.compare(texts, "th", THAI, "Noto Sans Thai")
