"""--format c compiles as C11 and C++11, and gives the quads and pixels of the other files."""

import json
import subprocess
import unittest

from small_fonts import solid_png
from support import ARABIC, JOB_FAILED, SOURCE, TEXBAKE, CommandTest, read_json, read_png

COMPARE = TEXBAKE.with_name("texbake-compare-c-source")
COMPILERS = [["gcc", "-std=c11", "-xc"], ["g++", "-std=c++11", "-xc++"]]
WARNINGS = "-Wall -Wextra -Wpedantic -Wconversion -Wcast-qual -Werror".split()
TEXT = "AVATAR To. Wavy café, 1234 \ue000 \u4e00"


@unittest.skipUnless(COMPARE.exists(), "needs the test programs beside the command")
class CSource(CommandTest):
    def check_atlas(self, name="ui", symbol="baked_atlas_ui", keys=(), **options):
        self.assert_succeeds(atlas=True, size=17, format="json,c", output=f"{name}.png", **options)
        descriptor = self.directory / f"{name}.json"
        expected = b"".join(
            read_png(self.directory / page["file"]).astype("uint8").tobytes()
            for page in read_json(descriptor)["pages"]
        )
        source = (self.directory / f"{name}.c").read_text(encoding="ascii")
        for compiler in COMPILERS:
            library = self.directory / "atlas.so"
            command = [*compiler, *WARNINGS, f"-I{SOURCE}/include", "-shared", "-fPIC", "-"]
            subprocess.run([*command, "-o", library], input=source, text=True, check=True)
            actual = subprocess.check_output(
                [COMPARE, library, symbol, TEXT, *keys], input=descriptor.read_bytes()
            )
            self.assertEqual(actual, expected)
        return read_json(descriptor)

    def test_layers_kerning_icons_and_pages(self):
        self.write("coin.png", solid_png(4, 4, 255))
        atlas = self.check_atlas(
            chars=TEXT[:-4], outline=1, shadow="1,1,1", icon="coin=coin.png", max_size=96
        )
        self.assertGreater(len(atlas["pages"]), 1)
        self.assertTrue(atlas["kerning"] and atlas["icons"])

    def test_distance_field(self):
        self.check_atlas(chars=TEXT[:-4], type="msdf")

    def test_shaped_strings_with_plural_forms(self):
        plural = "{count, plural, offset:1 =0 {%s} one {# %s} few {%s #} other {#}}"
        words = {"en": ("none", "gem", "gems"), "ar": ("صفر", "جوهرة", "جواهر")}
        for locale, forms in words.items():
            table = {"gems": plural % forms, "lines": "\n".join(forms)}
            self.write(f"text/{locale}.json", json.dumps(table))
        atlas = self.check_atlas(
            keys=["gems", "lines"], strings="text", font=["builtin:sans", ARABIC], channels="alpha"
        )
        self.assertIn("variants", atlas["locales"]["ar"]["strings"]["gems"])

    def test_names_and_keys_are_escaped(self):
        keys = ['"};\\', "??/", "??=\t1", "*/ é7", "%s\n#error", "k" * 4095]
        self.write("en.json", json.dumps(dict.fromkeys(keys, "A")))
        self.check_atlas("1 ??= é@2x!", "baked_atlas_1_c3a9_2x", keys, strings="en.json")

    def test_source_is_the_same_on_any_thread_count(self):
        """With several threads, the page is freed while the large descriptor is being encoded."""
        self.write("en.json", json.dumps({f"k{i}": "A" * 50 for i in range(2000)}))
        sources = set()
        for threads in 1, 4:
            options = {"strings": "en.json", "format": "c", "threads": threads}
            self.assert_succeeds(atlas=True, output="ui.png", **options)
            sources.add((self.directory / "ui.c").read_bytes())
        self.assertEqual(len(sources), 1)

    def test_rejects_key_longer_than_a_string_literal(self):
        self.write("en.json", json.dumps({"k" * 4096: "A"}))
        self.assert_fails(
            JOB_FAILED, "4095", atlas=True, strings="en.json", format="c", output="ui.png"
        )
