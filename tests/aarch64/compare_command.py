"""Runs jobs with $TEXBAKE and with the command in the arguments, and compares their files."""

import itertools
import subprocess
import sys
import tempfile
from pathlib import Path

from support import ARABIC, CJK, DEVANAGARI, EMOJI, HEBREW, INTER, ITALIC, PIXEL, ROBOTO, SANS
from support import SOURCE, TERMINUS, TEXBAKE, THAI, format_options

WORLD = [SANS, ARABIC, HEBREW, DEVANAGARI, THAI, CJK, EMOJI]
PARAGRAPH = "AVo. office Ỗ مَرحلة שָׁלוֹם क्षत्रिय ยินดีต้อนรับสู่โลก 関卡の鬱 🎯👍🏽"
MARKUP = "[b]Bold[/b] [i]and[/i] [color=#f008]red[/color] [font_size=31][u]large[/u][/font_size]"
TEXTS = [
    (PARAGRAPH, {"font": WORLD, "size": 23.3, "width": 190, "align": "justify"}),
    (MARKUP, {"markup": True, "size": 17, "letter_spacing": -0.3}),
    ("ae4&ÇØ", {"font": INTER, "variations": "wght=650.5,slnt=-7", "size": 71}),
    ("Jiff fjord", {"font": ITALIC, "size": 13, "hinting": "light"}),
    ("Hamburg AV", {"font": ROBOTO, "size": 14, "hinting": "full"}),
    ("Pixels", {"font": PIXEL, "size": 24}),
    ("Bitmap", {"font": TERMINUS, "size": 16}),
    (
        "Shrunk to fit a box",
        {"size": 60, "width": 150, "height": 50, "overflow": "shrink", "min_size": 1},
    ),
]
LOOKS = [
    {},
    {"gamma": 1.7, "channels": "alpha", "bounds": "ink"},
    {"outline": 2.6, "gradient": "#fff3b0,#ff9f1c80", "shadow": "1,-3,6.5"},
    {"outline": 9, "color": "#20c0ff90", "background": "#10203040", "alpha": "premultiplied"},
]
FIELDS = [{"type": kind, "range": 5} for kind in ("sdf", "msdf", "mtsdf")]
TABLES = [SOURCE / "examples/game/menu.csv", SOURCE / "examples/game/story.csv"]


def list_jobs():
    image = ["-o", "out.png", "--metrics", "out.json"]
    for (text, options), look in itertools.product(TEXTS, LOOKS):
        yield [text, *image, *format_options(**options, **look)]
    for (text, options), field in itertools.product(TEXTS[1:3], FIELDS):
        yield [text.replace("#f008", "#fff"), *image, *format_options(**options, **field)]
    for alpha in "straight", "premultiplied":
        options = format_options(
            font=WORLD, size=40, mipmaps=True, pot=True, alpha=alpha, **LOOKS[2]
        )
        yield [PARAGRAPH, "-o", "out.ktx2", *options]
    for font, look in itertools.product([SANS, INTER, CJK], [{}, LOOKS[2], *FIELDS]):
        options = format_options(font=font, size=29, format="json,fnt,xml", max_size=512, **look)
        yield ["--atlas", "-o", "out.png", "--charset=latin1,kana", *options]
    labels = ["-o", "labels/", "--label-placeholders=skip"]
    for mode in labels, ["--sheet", *labels], ["--atlas", "-o", "out.png"]:
        yield [*mode, *format_options(strings=TABLES, font=WORLD, size=14, width=300, markup=True)]


def files_from(command):
    with tempfile.TemporaryDirectory(prefix="texbake-test-") as directory:
        subprocess.run([*command, "--quiet"], cwd=directory, check=True)
        paths = [path for path in Path(directory).rglob("*") if path.is_file()]
        return {str(path.relative_to(directory)): path.read_bytes() for path in paths}


def main(other):
    same = different = 0
    for job in list_jobs():
        expected, actual = files_from([TEXBAKE, *job]), files_from([*other, *job])
        for name in sorted(expected.keys() | actual.keys()):
            if expected.get(name) == actual.get(name):
                same += 1
            else:
                different += 1
                print(f"{name} differs:", *job)
    print(f"{same} files are the same, and {different} differ")
    return 1 if different or not same else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
