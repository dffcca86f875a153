"""Every block of the manual is followed as a reader would, or is listed here with the reason."""

import os
import re
import shutil
import tempfile
import unittest
from pathlib import Path

import numpy as np
from pages import MANUAL
from reader import HERE, IMAGES, Reader, needs_newer_harfbuzz
from support import ARABIC, CJK, INTER, SANS, SOURCE, read_png

INSTALLING = "installing/build-and-install-with-cmake"

CLONE = {name: SOURCE / name for name in ("build", "examples", "fonts", "scripts")}
GAME = {"game.c": SOURCE / "examples/label.c"}
TABLE = {"menu.csv": HERE / "given/menu.csv", ARABIC.name: ARABIC}

# What each page's reader is taken to have in the working directory.
GIVEN = {
    "README": CLONE,
    "baked": {"game.c": HERE / "given/reader.c.in"},
    "c-api": {"button_a.png": IMAGES / "pixel.png"},
    "command": {
        **TABLE,
        "texbake.json": HERE / "given/texbake.json",
        CJK.name: CJK,
        INTER.name: INTER,
    },
    "gallery": {"examples": SOURCE / "examples"},
    "installing": {**CLONE, **GAME},
    "jobs": {"ui.ttf": SANS},
    "live": CLONE,
    "localisation": {ARABIC.name: ARABIC},
    "projects": {
        **GAME,
        "assets": ".",
        "fonts/Body.ttf": SANS,
        "fonts/NotoSans-Regular.ttf": SANS,
        "fonts/NotoSansArabic.ttf": ARABIC,
        "fonts/NotoSansCJK.ttc": CJK,
        "text/menu.csv": TABLE["menu.csv"],
    },
    "shaped": {**TABLE, "menu.csv": HERE / "given/messages.csv"},
    "size": {**CLONE, **GAME},
}

# Blocks that cannot run here, by how they start.
CANNOT_RUN = {
    r"scripts/release": "builds the releases, which have tiers of their own",
    r"scripts/install-packages": "installs packages",
    r"scripts/(test|lint|fuzz|bench)|tests/\w+/run": "runs the tests or the benchmarks",
    r"scripts/docs": "rewrites the checkout",
    r"texbake \[OPTION\]": "is a synopsis",
    r"text \+ style -->": "is a diagram",
}

# Blocks that another tier takes from the page and runs, with the test and what it finds them by.
RUN_BY_ENGINES = {
    "engines/godot-4": ("sid/test_sid_recipes.py", 'recipe("Godot 4")'),
    "engines/msdf-in-godot-4": ("sid/test_sid_recipes.py", 'recipe("MSDF in Godot 4")'),
    "engines/raylib": ("sid/test_sid_recipes.py", 'recipe("raylib")'),
    "engines/threejs": ("test_recipes.py", 'recipe("three.js")'),
    "engines/ktx2-in-threejs": ("test_recipes.py", 'recipe("KTX2 in three.js")'),
    "engines/löve": ("test_recipes.py", 'recipe("LÖVE")'),
    "engines/godot-3": ("test_recipes.py", 'recipe("Godot 3")'),
    "engines/pixijs": ("test_recipes.py", 'recipe("PixiJS")'),
    "engines/phaser": ("test_recipes.py", 'recipe("Phaser")'),
    "localisation/pixijs": ("test_sheets.py", "### PixiJS"),
    "localisation/phaser": ("test_sheets.py", "### Phaser"),
    "shaped/löve": ("test_game.py", 'recipe("LÖVE", "shaped")'),
    "shaped/plurals-and-nested-strings-in-an-engine": (
        "test_game.py",
        'recipe("Plurals and nested strings in an engine", "shaped")',
    ),
    "shaped/phaser": ("test_game.py", 'recipe("Phaser", "shaped")'),
}

# Blocks that are too slow to run twice, whose lines are in a file that the package tier builds.
QUOTED = {"installing/fetchcontent-or-add_subdirectory": "tests/package/consumer/CMakeLists.txt"}


class Blocks(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        """Installs texbake into a new home directory, as the manual says."""
        cls.home = Path(tempfile.mkdtemp(prefix="texbake-docs-"))
        cls.addClassCleanup(shutil.rmtree, cls.home)
        cls.fresh = {**os.environ, "HOME": str(cls.home)}
        installer = Reader(SOURCE, cls.fresh)
        for block in MANUAL["installing"].blocks:
            if block.place == INSTALLING:
                installer.follow(block)
        cls.installed = installer.environment

    def get_reader(self, page):
        directory = self.home / page.name
        directory.mkdir()
        for name, target in GIVEN.get(page.name, {}).items():
            (directory / name).parent.mkdir(exist_ok=True)
            (directory / name).symlink_to(target)
        # The README's reader has only a clone, until its C program needs the library.
        environment = dict(self.installed)
        if page.name == "README":
            environment["PATH"] = self.fresh["PATH"]
        return Reader(directory, environment)

    def check_page(self, page):
        reader = self.get_reader(page)
        places = [block.place for block in page.blocks]
        for block in page.blocks:
            with self.subTest(block.place):
                if block.place in {INSTALLING, *RUN_BY_ENGINES}:
                    self.assertEqual(places.count(block.place), 1, "only the first is run")
                elif block.place in QUOTED:
                    self.assert_is_quoted(block)
                elif needs_newer_harfbuzz(block):
                    self.skipTest("COLRv1 needs HarfBuzz 7")
                elif not any(re.match(start, block.code) for start in CANNOT_RUN):
                    reader.follow(block)
                    if page.name == "gallery" and block.picture:
                        self.assert_is_shown(reader.directory / block.picture)

    def assert_is_quoted(self, block):
        lines = (SOURCE / QUOTED[block.place]).read_text(encoding="utf-8").splitlines()
        self.assertIn(block.code, "".join(f"{line.strip()}\n" for line in lines))

    def assert_is_shown(self, picture):
        drawn, shown = read_png(picture), read_png(IMAGES / picture.name)
        self.assertEqual(drawn.shape, shown.shape, "run scripts/docs")
        # Other versions of the fonts and libraries may shade an edge differently.
        self.assertLess(np.abs(drawn - shown).mean(), 0.5, "run scripts/docs")

    def test_the_engines_tier_still_takes_its_blocks(self):
        for test, words in RUN_BY_ENGINES.values():
            self.assertIn(words, (SOURCE / "tests/engines" / test).read_text(encoding="utf-8"))

    def test_nothing_is_kept_for_a_block_that_is_gone(self):
        places = {block.place for page in MANUAL.values() for block in page.blocks}
        fragments = HERE.glob("fragments/*/*")
        kept = {f"{path.parent.name}/{path.name.removesuffix('.c.in')}" for path in fragments}
        self.assertLessEqual({INSTALLING, *RUN_BY_ENGINES, *QUOTED, *kept}, places)

    def test_the_gallery_draws_every_picture(self):
        drawn = {block.picture for block in MANUAL["gallery"].blocks}
        by_engines = {"localised.png"}
        self.assertEqual({path.name for path in IMAGES.iterdir()} - drawn, by_engines)


for name, page in MANUAL.items():
    setattr(Blocks, f"test_page_{name}", lambda self, page=page: self.check_page(page))
