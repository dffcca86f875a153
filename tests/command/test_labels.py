"""A texture for each string of a table, sheets of them, and the checks that guard both."""

import json
import re

import numpy as np
from support import (
    ARABIC,
    CJK,
    JOB_FAILED,
    SANS,
    USAGE_ERROR,
    crop,
    get_ink_box,
    is_manifest,
    read_json,
    read_png,
)
from tables import TableTest

MENU = "key,en,ar,width\nplay,Play,العب,\nMENU.long-1,Load a saved game,تحميل لعبة محفوظة,90\n"
ARABIC_FONT = f"ar={ARABIC}"
MANY = "key,en,de\n" + "".join(f"k{i},Level {i * 37},{'Stufe ' * (i % 4)}{i}\n" for i in range(500))


class Labels(TableTest):
    def test_a_label_is_the_strings_own_texture(self):
        look = {"size": 20, "outline": 1, "color": "gold"}
        locales = self.labels(self.table("t.csv", MENU), locale_font=ARABIC_FONT, **look)
        for row in MENU.splitlines()[1:]:
            key, english, arabic, width = row.split(",")
            for locale, text, font in ("en", english, SANS), ("ar", arabic, [ARABIC, SANS]):
                label = locales[locale][key]
                alone = self.render(text, font=font, language=locale, width=width or None, **look)
                self.assertEqual(label["file"], f"{locale}/{key}.png")
                self.assert_pixels(
                    read_png(self.directory / "labels" / label["file"]), alone.pixels
                )
                for name in (
                    "width",
                    "height",
                    "origin",
                    "box",
                    "advance",
                    "ascent",
                    "descent",
                    "size",
                ):
                    self.assertEqual(label[name], getattr(alone, name))
                self.assertEqual(label["line_count"], len(alone.lines))
        index = read_json(self.directory / "labels/index.json")
        self.assertEqual((index["format"], index["version"]), ("texbake-labels", 1))
        self.assertEqual(
            [each["right_to_left"] for each in index["locales"].values()], [False, True]
        )

    def test_the_box_stays_the_same_where_an_outline_grows_the_image(self):
        table = self.table("t.csv", "key,en\na,on\nb,jumping\n")
        options = {"width": 64, "height": 24, "outline": 4, "align": "center"}
        small, large = self.labels(table, **options)["en"].values()
        self.assertEqual(small["box"], {"x": 0, "y": 0, "width": 64, "height": 24})
        self.assertEqual((large["box"]["width"], large["box"]["height"]), (64, 24))
        self.assertGreater(large["box"]["x"], 0)
        self.assertEqual(large["origin"]["y"] - large["box"]["y"], small["origin"]["y"])

    def test_other_image_formats(self):
        table = self.table("t.csv", "key,en\nk,Hi\n")
        for extension in "ktx2", "rgba":
            self.assert_succeeds("Hi", output=f"alone.{extension}")
            self.assertEqual(
                self.labels(table, format=extension)["en"]["k"]["file"], f"en/k.{extension}"
            )
            files = self.snapshot()
            self.assertEqual(files[f"labels/en/k.{extension}"], files[f"alone.{extension}"])
        self.assertEqual(
            self.labels(table, format="ktx2", sheet=True)["en"]["k"]["file"], "en.ktx2"
        )
        self.assert_fails(USAGE_ERROR, "ktx2", strings=table, output="out", format="fnt")
        self.assert_fails(USAGE_ERROR, "-o", atlas=True, output="ui.png", format="ktx2")

    def test_the_locale_sets_the_language(self):
        locales = self.labels(self.table("t.csv", "key,ja,zh_CN\nk,骨直,骨直\n"), font=CJK)
        japanese, chinese = (self.get_pixels(labels["k"]) for labels in locales.values())
        self.assertTrue((japanese != chinese).any())
        self.assert_pixels(chinese, self.render("骨直", font=CJK, language="zh-CN").pixels)

    def test_the_closest_locale_font_comes_first(self):
        table = self.table("t.csv", "key,pt_PT,pt_BR,en\nk,Sim,Sim,Sim\n")
        fonts = ["--locale-font=pt=builtin:pixel", f"--locale-font=pt_BR={CJK}", "--face=2"]
        self.assert_succeeds(*fonts, strings=table, output="labels")
        for locale, font in [
            ("pt-PT", {"font": "builtin:pixel"}),
            ("pt-BR", {"font": CJK, "face": 2}),
            ("en", {}),
        ]:
            label = read_png(self.directory / f"labels/{locale}/k.png")
            self.assert_pixels(label, self.render("Sim", **font).pixels)

    def test_a_key_is_never_a_path(self):
        keys = ["../up", "/root", "a/b", "a\\b", "a_b", "C:x", ".", "..", "", "-x", "Play", "play"]
        keys += ["CON", "nul.txt", "com1", "aux .x", "\u00e9", "e\u0301", "x" * 300, "x" * 301]
        keys += ['"<*?|>', "a\nb", "__proto__", "index", "Game over"]
        table = self.table("en.json", json.dumps({key: str(i) for i, key in enumerate(keys)}))
        labels = self.labels(table)["en"]
        self.assertEqual(list(labels), keys)
        files = [label["file"] for label in labels.values()]
        self.assertEqual(len({file.lower() for file in files}), len(keys))
        for file in files:
            self.assertRegex(file, re.compile(r"\Aen/[\w~][\w~. -]{0,100}\.png\Z", re.ASCII))
            self.assertNotRegex(file, r"(?i)/(con|nul|aux|com1) *\.")
        written = {name for name, contents in self.snapshot().items() if contents}
        written = {name for name in written if not is_manifest(name)}
        self.assertEqual(written, {table, "labels/index.json", *(f"labels/{f}" for f in files)})

    def test_any_number_of_threads_gives_the_same_bytes(self):
        table = self.table("t.csv", MANY)
        for options in {}, {"sheet": True, "max_size": 256}:
            self.labels(table, threads=1, **options)
            alone = self.snapshot()
            self.labels(table, threads=8, **options)
            self.assertEqual(self.snapshot(), alone)

    def test_a_failed_job_leaves_the_old_labels(self):
        self.labels(self.table("t.csv", MANY))
        self.table("t.csv", MANY + "last,Fine,日本\n")
        before = self.snapshot()
        for options in {}, {"sheet": True}:
            result = self.run_command(strings="t.csv", output="labels", size=30, **options)
            self.assertEqual(result.returncode, JOB_FAILED)
            self.assertIn("t.csv:502: 'last' (de)", result.stderr)
            self.assertEqual(self.snapshot(), before)

    def test_the_index_never_replaces_a_table(self):
        table = self.table("labels/index.json", '{"a": "b"}')
        self.assert_fails(USAGE_ERROR, "index.json", strings=table, output="labels")

    def test_what_is_drawn_as_typed_is_pointed_out(self):
        table = self.table("t.csv", "key,English\na,[b]A[/b]\nb,B\\nB\ne,50% [/] { }\n")
        self.labels(table)
        tags, escapes = self.notes.splitlines()
        self.assertRegex(tags, r"1 string: 'a' \(en\); --markup")
        self.assertRegex(escapes, r"\\n .* 1 string: 'b' \(en\);")

    def test_shrinking_to_an_uneven_size_is_pointed_out(self):
        table = self.table("t.csv", "key,de\na,Gold\nb,Gesammelte Goldmünzen\n")
        box = {"width": 130, "max_lines": 1, "overflow": "shrink"}
        size = self.labels(table, font="builtin:pixel", **box)["de"]["b"]["size"]
        self.assertIn(f"uneven at size {size}", self.notes)

    def test_wrong_usage(self):
        table = self.table("t.csv", MANY)
        self.assert_fails(USAGE_ERROR, "--check", strings=table)
        self.assert_fails(USAGE_ERROR, "directory", strings=table, output="a.png")
        self.assert_fails(USAGE_ERROR, "--sheet", strings=table, output="out", spacing=1)
        self.assert_fails(
            USAGE_ERROR, "LOCALE=FILE", strings=table, output="out", locale_font="a.ttf"
        )


class Sheets(TableTest):
    def test_frames_hold_the_labels_apart(self):
        table = self.table("t.csv", MANY)
        loose = self.labels(table, output="loose", locale="de")["de"]
        packed = self.labels(table, sheet=True, max_size=512, spacing=3, pot=True)["de"]
        first = read_json(self.directory / "labels/de_0.json")
        self.assertIn("de_1.json", first["meta"]["related_multi_packs"])
        seen = []
        for name in "de_0.json", *first["meta"]["related_multi_packs"]:
            sheet = read_json(self.directory / "labels" / name)
            page = read_png(self.directory / "labels" / sheet["meta"]["image"])
            self.assertEqual(sheet["meta"]["size"], {"w": page.shape[1], "h": page.shape[0]})
            self.assertLessEqual(set(page.shape[:2]), {256, 512})
            uses = np.zeros(page.shape[:2])
            for key, entry in sheet["frames"].items():
                x, y, width, height = entry["frame"].values()
                self.assertEqual(packed[key]["file"], sheet["meta"]["image"])
                self.assertEqual((packed[key]["x"], packed[key]["y"]), (x, y))
                alone = self.get_pixels(loose[key], "loose")[..., 3]
                left, top, right, bottom = get_ink_box(alone)
                self.assertEqual(entry["sourceSize"], {"w": alone.shape[1], "h": alone.shape[0]})
                self.assertEqual(
                    list(entry["spriteSourceSize"].values()),
                    [left, top, right - left, bottom - top],
                )
                self.assertTrue(entry["trimmed"])
                self.assertEqual(packed[key]["origin"]["y"], loose[key]["origin"]["y"] - top)
                self.assert_pixels(page[y : y + height, x : x + width, 3], crop(alone))
                uses[y : y + height + 3, x : x + width + 3] += 1
            self.assertEqual(uses.max(), 1)
            seen += sheet["frames"]
        self.assertCountEqual(seen, loose)

    def test_one_page_is_named_for_its_locale_even_if_empty(self):
        self.labels(self.table("t.csv", "key,en,de\nk,Hi,\n"), sheet=True, untranslated="skip")
        names = [path.name for path in (self.directory / "labels").iterdir()]
        names = [name for name in names if not is_manifest(name)]
        self.assertCountEqual(names, ["en.png", "en.json", "de.png", "de.json", "index.json"])
        self.assertEqual(read_json(self.directory / "labels/de.json")["frames"], {})

    def test_a_label_larger_than_a_page(self):
        options = {"strings": self.table("t.csv", MANY), "sheet": True, "max_size": 32}
        self.assert_fails(JOB_FAILED, ["'k0' (en)", "--max-size"], output="labels", **options)


FLAWED = """key,en,de,max width,height
fine,Go,Los,,
wide,Settings,Einstellungen ändern,70,
tall,Hi,"Eins
Zwei",,30
<b>&,Hi,<script>日本,,
tag,Hi,[nonsense]x[/nonsense],,
"""


class Checks(TableTest):
    def findings(self, **options):
        result = self.run_command(strings=self.table("t.csv", FLAWED), markup=True, **options)
        self.assertEqual(result.returncode, JOB_FAILED)
        *findings, summary = result.stderr.splitlines()
        self.assertIn(f"{len(findings)} problem", summary)
        return findings

    def test_every_finding_is_listed_at_once(self):
        expected = [
            r"t.csv:3: 'wide' \(de\): .*not fit width 70 max-lines 2",
            r"t.csv:4: 'tall' \(de\): .*not fit height 30",
            r"t.csv:6: '<b>&' \(de\): .*U\+65E5 '日', U\+672C '本'",
            r"t.csv:7: 'tag' \(de\): .*nonsense",
        ]
        for options in {"check": True}, {"output": "out"}, {"output": "out", "sheet": True}:
            findings = self.findings(max_lines=2, **options)
            self.assertEqual(len(findings), len(expected))
            for finding, pattern in zip(findings, expected):
                self.assertRegex(finding, pattern)
            self.assertEqual(list(self.snapshot()), ["t.csv"])

    def test_options_settle_findings(self):
        findings = self.findings(
            check=True, max_lines=2, overflow="shrink", min_size=1, missing="skip"
        )
        self.assertEqual([finding.split("'")[1] for finding in findings], ["tag"])

    def test_a_string_too_long_for_any_image(self):
        result = self.run_command(strings=self.table("en.txt", "a\n" + "word " * 500), check=True)
        self.assertEqual(result.returncode, JOB_FAILED)
        self.assertRegex(result.stderr, r"\Aen.txt:2: .*--width")

    def test_a_check_that_passes_writes_nothing(self):
        result = self.assert_succeeds(
            strings=self.table("t.csv", MANY), check=True, output="labels"
        )
        expected = "texbake: note: checked 1000 strings in 2 locales, and found no problems\n"
        self.assertEqual(result.stderr, expected)
        self.assertEqual(list(self.snapshot()), ["t.csv"])

    def test_the_preview_marks_failures_and_keeps_text_as_text(self):
        self.findings(output="labels", preview="p.html", max_lines=2)
        self.assertCountEqual(self.snapshot(), ["t.csv", "p.html"])
        strings = self.read_preview("p.html")
        failed = [string["key"] for string in strings if string["findings"]]
        self.assertEqual(failed, ["wide", "tall", "<b>&", "tag"])
        self.assertEqual((len(strings), sum("png" in string for string in strings)), (10, 9))
        self.assertNotIn("<script>", (self.directory / "p.html").read_text(encoding="utf-8"))
