"""The page that --strings with --preview writes, opened as a file in Chromium."""

import csv
import io

from harness import EngineTest
from support import ARABIC, SANS, read_png

ROWS = [
    ["key", "en", "de", "ar"],
    ["start", "New game", "Neues Spiel", "لعبة جديدة"],
    ["back", "Back", "Zurück zum großen Titelbildschirm", "رجوع"],
    ["quit", "Quit", "Beenden", ""],
]


class StringsPreview(EngineTest):
    def open_preview(self, rows, steps, **options):
        """Returns the page's state on opening, and after each step."""
        table = io.StringIO()
        csv.writer(table).writerows(rows)
        self.write("menu.csv", table.getvalue())
        box = {"width": 120, "max_lines": 1, "font": [SANS, ARABIC], **options}
        self.run_command(strings="menu.csv", check=True, preview="preview.html", **box)
        (self.first_image,), page = self.browse("strings", steps=steps)
        self.assertEqual(page["requests"], ["file"])
        return page["states"]

    def get_keys(self, state):
        return [row[0]["texts"][0] for row in state["rows"]]

    def test_shows_locales_side_by_side(self):
        (state,) = self.open_preview(ROWS, [])
        self.assertEqual(state["summary"], "1 of 9 strings failed")
        self.assertEqual(state["headers"], ["Key", "en", "de", "ar"])
        start, back, quit = state["rows"]
        self.assertEqual([cell["texts"] for cell in start], [[text] for text in ROWS[1]])
        self.assertEqual([cell["isFailed"] for cell in back], [False, False, True, False])
        self.assertIn("does not fit", back[2]["texts"][1])
        self.assertEqual(quit[3]["texts"], ["Quit", "untranslated"])
        self.render("New game", width=120)
        self.assert_pixels(self.first_image, read_png(self.directory / "out.png"))

    def test_filters_combine(self):
        steps = [
            {"search": "ZURUCK"},
            {"search": "qui"},
            {"search": "not fit"},
            {"search": ""},
            {"click": "#failures"},
            {"click": "input[value=de]"},
            {"click": "#failures"},
        ]
        _, *states = self.open_preview(ROWS, steps)
        every_key = ["start", "back", "quit"]
        expected = [["back"], ["quit"], ["back"], every_key, ["back"], [], every_key]
        self.assertEqual([self.get_keys(state) for state in states], expected)
        self.assertEqual(states[-2]["range"], "No key matches")
        self.assertEqual(states[-1]["headers"], ["Key", "en", "ar"])

    def test_document_holds_one_page_of_10000_strings(self):
        rows = [["key", "en", "de"], *([f"k{i}", f"Item {i}", f"Ding {i}"] for i in range(5000))]
        opened, paged, found = self.open_preview(
            rows, [{"click": "#next"}, {"search": "ding 4999"}]
        )
        self.assertEqual(opened["summary"], "0 of 10,000 strings failed")
        self.assertEqual(self.get_keys(opened), [f"k{i}" for i in range(100)])
        self.assertEqual(paged["range"], "Keys 101 to 200 of 5,000")
        self.assertEqual(self.get_keys(paged)[0], "k100")
        self.assertEqual(self.get_keys(found), ["k4999"])

    def test_keys_and_strings_stay_text(self):
        text = "</script><!--<script>throw 1</script><img src=x>&amp;\"'"
        (state,) = self.open_preview([["key", "en"], [text, text]], [], width=2000)
        self.assertEqual([cell["texts"] for cell in state["rows"][0]], [[text], [text]])
