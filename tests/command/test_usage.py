"""Wrong usage, --help, --version and --info."""

import re

from fontTools.ttLib import TTFont

from support import CJK, EMOJI, INTER, SANS, SPLEEN, TERMINUS, USAGE_ERROR, CommandTest

JOB = ["Hi", "-o", "out/a.png"]


class WrongUsage(CommandTest):
    def test_bad_values_are_quoted(self):
        for option, values in {
            "size": ["0", "-1", "nan", "inf", "4097", "1e999", "big", "1,5"],
            "width": ["0", "1.5", "16385", "99999999999"],
            "padding": ["-1"],
            "max-lines": ["0"],
            "line-height": ["0", "30", "px"],
            "outline": ["-1", "nan"],
            "gamma": ["0"],
            "align": ["centre"],
            "language": ["japanese", "jp", "CN"],
            "color": ["#12345", "#gggggg", "reed"],
            "gradient": ["red", "red,blue,green"],
            "shadow": ["2", "1,1,-1", "1,1,256", "1,1,1,1"],
            "icon": ["a.png", "=a.png"],
        }.items():
            for value in values:
                with self.subTest(option=option, value=value):
                    self.assert_fails(
                        USAGE_ERROR, [f"--{option}", f"'{value}'"], *JOB, f"--{option}", value
                    )

    def test_an_unknown_option_gets_a_suggestion(self):
        for typed, meant in ("--colour", "--color"), ("--szie=3", "--size"), ("-font", "--font"):
            self.assert_fails(USAGE_ERROR, [typed, f"did you mean {meant}?"], *JOB, typed)
        self.assert_fails(USAGE_ERROR, ["-5", "put -- before"], "-5", "-o", "a.png")

    def test_incomplete_and_conflicting_commands(self):
        for command, cause in [
            ("", "--help"),
            ("Hi", "-o"),
            ("-o a.png", "no text"),
            ("Hi there -o a.png", "quotes"),
            ("Hi -o a.png --text-file b.txt", "not both"),
            ("Hi -o a.png --size", "--size needs a value"),
            ("Hi -o a.png --pot=1", "--pot takes no value"),
            ("Hi -o a.jpg", ".png, .ktx2 or .rgba"),
            ("Hi -o a.png --face 1", "--font"),
            ("Hi -o a.png --font builtin:serif", "builtin:sans"),
            ("Hi -o a.png --color red --gradient red,blue", "--color does nothing"),
            ("Hi -o a.png --channels alpha --alpha straight", "--alpha"),
            ("Hi -o a.png --max-lines 1 --overflow ellipsis --min-size 3", "--min-size"),
            ("Hi -o a.png --width 9 --overflow ellipsis", "--max-lines"),
            ("Hi --metrics a.json --mipmaps", "--mipmaps"),
            ("Hi -o a.png -o b.png", "-o"),
            ("Hi -o - --metrics -", "two outputs"),
            ("Hi -o a.png --metrics ./a.png", "two outputs"),
        ]:
            with self.subTest(command=command):
                self.assert_fails(USAGE_ERROR, cause, *command.split())

    def test_an_option_that_does_nothing_names_what_it_needs(self):
        for option, needed in [
            ("--valign=middle", "--height"),
            ("--outline-color=red", "--outline"),
            ("--shadow-color=red", "--shadow"),
            ("--icon=a=a.png", "--markup"),
            ("--encoding=latin1", "--text-file"),
            ("--overflow=shrink", "--width"),
            ("--min-size=8", "--overflow"),
            ("--mipmaps", ".ktx2"),
        ]:
            with self.subTest(option=option):
                self.assert_fails(USAGE_ERROR, [option.split("=")[0], needed], *JOB, option)
        self.assert_fails(USAGE_ERROR, ["--size", "--info"], info=True, size=20)
        self.assert_fails(USAGE_ERROR, ["Hi", "--info"], "Hi", info=True)


class Descriptions(CommandTest):
    def get_output(self, *arguments, **options):
        result = self.assert_succeeds(*arguments, **options)
        self.assertEqual(result.stderr, "")
        return result.stdout.decode()

    def test_help(self):
        text = self.get_output("--help")
        self.assertEqual(self.get_output("-h"), text)
        self.assertEqual(self.get_output(*JOB, "--help"), text)
        self.assertEqual(self.snapshot(), {})
        for option in "--font FILE", "--size PX", "--markup", "--outline PX", "--metrics FILE":
            self.assertIn(option, text)
        self.assertRegex(text, r'texbake ".+" .*-o \S+\.png')

    def test_version(self):
        text = self.get_output("--version")
        self.assertRegex(text, r"\Atexbake \d+\.\d+\.\d+")
        for library in "FreeType", "HarfBuzz", "ICU":
            self.assertRegex(text, library + r" \d+\.\d+")

    def test_info_agrees_with_the_font_s_tables(self):
        font = TTFont(SANS)
        text = self.get_output(info=True)
        ranges = re.findall(r"U\+(\w+)(?:-(\w+))?", text)
        listed = {code for a, b in ranges for code in range(int(a, 16), int(b or a, 16) + 1)}
        self.assertEqual(listed, set(font.getBestCmap()))
        self.assertRegex(text, rf"glyphs +{font['maxp'].numGlyphs}\n")
        self.assertIn(f"ascent {font['hhea'].ascent / 1000}", text)
        for table in "GSUB", "GPOS":
            for record in font[table].table.FeatureList.FeatureRecord:
                self.assertIn(record.FeatureTag, text)

    def test_info_on_each_kind_of_font(self):
        for options, pattern in [
            ({"font": INTER, "variations": "wght=650"}, r"wght=650 \(100 to 900, default 400\)"),
            ({"font": CJK, "face": 2}, r"Noto Sans CJK SC\n(.|\n)*faces +10"),
            ({"font": EMOJI}, "in colour"),
            ({"font": SPLEEN}, "pixel grid +16 px"),
            ({"font": TERMINUS}, "pixel grid +12 px 14 px"),
            ({"font": [SANS, SPLEEN]}, r"pixel grid +none(.|\n)*Spleen"),
        ]:
            self.assertRegex(self.get_output(info=True, **options), pattern)
