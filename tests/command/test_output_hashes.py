"""The outputs of a broad set of jobs must keep the hashes that hashes/ records.

usage: test_output_hashes.py --update    records the hashes for this machine's library versions
"""

import hashlib
import io
import json
import os
import shlex
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PIL import Image
from support import (
    ARABIC,
    CJK,
    DEVANAGARI,
    EMOJI,
    HEBREW,
    INTER,
    ITALIC,
    SPLEEN,
    TERMINUS,
    TEXBAKE,
    THAI,
    read_json,
)

HASH_DIRECTORY = Path(__file__).resolve().parent / "hashes"
UPDATE_COMMAND = "/usr/bin/python3 tests/command/test_output_hashes.py --update"

# Each job finds these files, TABLES and icon.png in its working directory.
FONTS = {
    "arabic.ttf": ARABIC,
    "cjk.ttc": CJK,
    "devanagari.ttf": DEVANAGARI,
    "emoji.ttf": EMOJI,
    "hebrew.ttf": HEBREW,
    "inter.ttf": INTER,
    "italic.ttf": ITALIC,
    "spleen.otf": SPLEEN,
    "terminus.otb": TERMINUS,
    "thai.ttf": THAI,
}
TABLES = {
    "menu.csv": """\
key,en,de,ar
start,New game,Neues Spiel,لعبة جديدة
quit,Quit to the title screen,Zurück zum Titelbildschirm,الخروج إلى شاشة البداية
""",
    "coins.csv": "key,en,ar\ncoins,Coins: %d,العملات: %d\nhello,Hello {name}!,مرحبا {name}!\n",
    "hi.json": '{"menu": {"start": "नया खेल", "language": "हिन्दी"}}',
    "fr.po": 'msgid ""\nmsgstr "Language: fr\\n"\n\nmsgid "Options"\nmsgstr "Réglages"\n',
}

TITLE = "'Wavy AVATAR, fig. 7' --size 31.5 -o out.png"
TEXT = "--size 24 -o out.png --metrics out.json"
PARAGRAPH = f"'The quick brown fox jumps over the lazy dog, and then naps.' {TEXT} --width 180"
EFFECTS = "--gradient gold,red --outline 2 --outline-color navy --shadow 2,3,4"
ATLAS = "--atlas --size 20 -o out.png"
MENU = "--strings menu.csv --locale-font ar=arabic.ttf --size 20"

JOBS = {
    "texture-plain": TITLE,
    "texture-colors": f"{TITLE} --color '#40c0ff80' --background '#102030'",
    "texture-gradient": f"{TITLE} --gradient gold,red",
    "texture-outline": f"{TITLE} --outline 2.5 --outline-color '#000080c0'",
    "texture-shadow-hard": f"{TITLE} --shadow=-2,3,0",
    "texture-shadow-blurred": f"{TITLE} --shadow 1,2,6 --shadow-color red",
    "texture-all-effects": f"{TITLE} {EFFECTS} --metrics out.json",
    "texture-large": f"Qg --size 300 {EFFECTS} -o out.png",
    "texture-synthetic-styles": f"{TITLE} --bold --italic",
    "texture-hinting-light": f"{TITLE} --hinting light",
    "texture-hinting-full": f"{TITLE} --hinting full",
    "texture-gamma": f"{TITLE} --gamma 1.6",
    "texture-ink-bounds": f"{TITLE} --font italic.ttf --bounds ink --padding 3 --pot",
    "texture-variable": f"{TITLE} --font inter.ttf --variations wght=650 --features tnum,-kern",
    "script-arabic": f"'مرحبًا بالعالم 123' --font arabic.ttf --font builtin:sans {TEXT} {EFFECTS}",
    "script-bidi": f"'abc (שלום) 12' --font builtin:sans --font hebrew.ttf {TEXT}",
    "script-devanagari": f"'क्षत्रिय हिन्दी' --font devanagari.ttf {TEXT}",
    "script-thai": f"ภาษาไทยไม่มีช่องว่างระหว่างคำ --font thai.ttf --width 150 {TEXT}",
    "script-japanese": f"「冒険」の始まり、直角。 --font cjk.ttc --language ja --width 130 {TEXT}",
    "script-emoji": f"'Go 🎮👍🏽' --font builtin:sans --font emoji.ttf {TEXT} --outline 2",
    "script-missing-glyph": f"a漢b --missing box {TEXT}",
    "layout-justify": f"{PARAGRAPH} --align justify --line-height 1.2",
    "layout-center": f"{PARAGRAPH} --align center --height 300 --valign middle --letter-spacing 1",
    "layout-ellipsis": f"{PARAGRAPH} --max-lines 2 --overflow ellipsis",
    "layout-shrink": f"{PARAGRAPH} --height 80 --overflow shrink",
    "markup": "'[b]Hold[/b] [img]a[/img] [color=#f80][u]to[/u][/color] [i][s]run[/s][/i] "
    f"[font_size=36]now[/font_size]' --markup --icon a=icon.png {TEXT} --outline 1",
    "pixel-builtin": "'Score 1250' --font builtin:pixel --size 16 -o out.png --metrics out.json",
    "pixel-effects": "Score --font builtin:pixel --size 16 --outline 1 --shadow 2,2,0 -o out.png",
    "pixel-off": "Score --font builtin:pixel --size 13 --pixel off -o out.png",
    "pixel-snap": "Score --font spleen.otf --size 30 --pixel snap -o out.png",
    "pixel-bitmap-font": "Score --font terminus.otb --size 16 -o out.png",
    "field-sdf": f"{TITLE} --type sdf --range 6",
    "field-msdf": f"{TITLE} --type msdf --metrics out.json",
    "field-mtsdf": f"{TITLE} --type mtsdf --font inter.ttf --variations wght=700",
    "container-png-alpha": f"{TITLE} --channels alpha",
    "container-png-premultiplied": f"{TITLE} {EFFECTS} --alpha premultiplied",
    "container-rgba": f"Wavy {EFFECTS} -o out.rgba --metrics out.json",
    "container-ktx2": f"Wavy {EFFECTS} --alpha premultiplied-linear -o out.ktx2",
    "container-ktx2-mipmaps": f"Wavy {EFFECTS} --mipmaps --pot -o out.ktx2",
    "container-ktx2-alpha": "Wavy --channels alpha --mipmaps -o out.ktx2",
    "atlas-plain": f"{ATLAS} --charset latin1 --format json,fnt,xml",
    "atlas-effects": f"{ATLAS} {EFFECTS} --format json,fnt",
    "atlas-split-effects": f"{ATLAS} {EFFECTS} --split-effects --format json,fnt,xml",
    "atlas-pages": f"{ATLAS} --max-size 128 --padding 1 --spacing 3 --format json,fnt",
    "atlas-pixel": "--atlas --font builtin:pixel --size 8 --format json,fnt -o out.png",
    "atlas-icon": f"{ATLAS} --chars AV --icon a=icon.png --format json,fnt",
    "atlas-msdf": f"{ATLAS} --type msdf --format json,fnt,xml,msdf-json",
    "atlas-ktx2": "--atlas --chars 0123456789 --mipmaps -o out.ktx2",
    "shaped-plain": f"--atlas {MENU} --width 150 --format json,fnt,xml -o out.png",
    "shaped-effects": f"--atlas {MENU} {EFFECTS} --split-effects --format json,fnt -o out.png",
    "shaped-msdf": f"--atlas {MENU} --type msdf -o out.png",
    "shaped-placeholders": f"{ATLAS} --strings coins.csv --locale-font ar=arabic.ttf",
    "labels-csv": f"{MENU} --width 150 --outline 1 -o out/",
    "labels-json": "--strings hi.json --font devanagari.ttf --format ktx2 -o out/",
    "labels-po": "--strings fr.po -o out/",
    "labels-sheet": f"{MENU} --sheet -o out/",
}


def get_library_key():
    """Returns a key such as freetype-2.12.1_harfbuzz-6.0.0_icu-72.1.0."""
    lines = subprocess.check_output([TEXBAKE, "--version"], text=True).lower().splitlines()
    return "_".join(line.replace(" ", "-") for line in lines[1:])


def hash_bytes(data):
    return hashlib.sha256(data).hexdigest()[:16]


def hash_output(path):
    """A PNG's hash covers its header and decoded pixels, so the compressor is free to change."""
    data = path.read_bytes()
    if path.suffix == ".png":
        with Image.open(io.BytesIO(data)) as image:
            header = data[16:29]  # IHDR: size, bit depth, color type and interlacing
            data = header + repr(sorted(image.info.items())).encode() + image.tobytes()
    return hash_bytes(data)


def hash_fonts():
    return {name: hash_bytes(path.read_bytes()) for name, path in FONTS.items()}


def run_job(arguments, command=TEXBAKE, hash_file=hash_output):
    """Returns the hash of each output by its path, or the error message if the job fails."""
    with tempfile.TemporaryDirectory(prefix="texbake-test-") as name:
        directory = Path(name)
        for name, path in FONTS.items():
            (directory / name).symlink_to(path)
        for name, text in TABLES.items():
            (directory / name).write_text(text, encoding="utf-8")
        Image.frombytes("RGBA", (8, 8), bytes(range(256))).save(directory / "icon.png")
        result = subprocess.run(
            [command, *shlex.split(arguments)], cwd=directory, capture_output=True, timeout=120
        )
        if result.returncode != 0:
            return {"error": result.stderr.decode()}
        paths = [*directory.glob("out*"), *directory.glob("out/**/*")]
        return {
            path.relative_to(directory).as_posix(): hash_file(path)
            for path in sorted(paths)
            if path.is_file() and "/." not in path.relative_to(directory).as_posix()
        }


def run_jobs():
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return dict(zip(JOBS, pool.map(run_job, JOBS.values())))


def update_hashes():
    library_key = get_library_key()
    jobs = run_jobs()
    for name, hashes in jobs.items():
        if "error" in hashes:
            sys.exit(f"job {name} failed: {hashes['error']}")
    HASH_DIRECTORY.mkdir(exist_ok=True)
    document = json.dumps({"fonts": hash_fonts(), "jobs": jobs}, indent=1)
    (HASH_DIRECTORY / f"{library_key}.json").write_text(document + "\n", encoding="utf-8")


class OutputHashes(unittest.TestCase):
    maxDiff = None

    def test_outputs_match_recorded_hashes(self):
        library_key = get_library_key()
        path = HASH_DIRECTORY / f"{library_key}.json"
        if not path.exists():
            self.skipTest(f"no hashes for {library_key}; add them with {UPDATE_COMMAND}")
        expected = read_json(path)
        if expected["fonts"] != hash_fonts():
            self.skipTest(f"{path.name} was recorded with other versions of the test fonts")
        actual = run_jobs()
        self.assertEqual(list(actual), list(expected["jobs"]), f"run {UPDATE_COMMAND}")
        for name, hashes in actual.items():
            with self.subTest(job=name):
                hint = f"texbake {JOBS[name]}\nIf the change is intended, run {UPDATE_COMMAND}"
                self.assertEqual(hashes, expected["jobs"][name], hint)


if __name__ == "__main__":
    if sys.argv[1:] != ["--update"]:
        sys.exit(__doc__)
    update_hashes()
