"""Files and programs of release 0.1.0 keep working. Never regenerate tests/compatibility/0.1.0."""

import json
import shutil
import subprocess

from jsonschema import validate
from small_fonts import solid_png
from support import ARABIC, SANS, SOURCE, TEXBAKE, CommandTest, read_json

RELEASE = SOURCE / "tests/compatibility/0.1.0"
SCHEMA_BY_FILE = {
    "texbake.json": "project",
    "baked/title.json": "metrics",
    "baked/plain/ui.json": "atlas",
    "baked/shaped/ui.json": "atlas",
    "baked/labels/index.json": "labels",
}


def list_key_paths(value, prefix=""):
    """Returns the path of every key in a JSON value. The items of an array share one path."""
    if isinstance(value, list):
        return {path for item in value for path in list_key_paths(item, f"{prefix}[]")}
    if isinstance(value, dict):
        nested = (list_key_paths(item, f"{prefix}.{key}") for key, item in value.items())
        return {prefix}.union(*nested)
    return {prefix}


class Compatibility(CommandTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(RELEASE, self.directory, dirs_exist_ok=True)
        for font in SANS, ARABIC:
            shutil.copy(font, self.directory)
        self.write("button_a.png", solid_png(8, 8, (0, 200, 0, 255)))

    def run_program(self, name, *arguments, directory="."):
        program = TEXBAKE.parent / f"tests/compatibility/{RELEASE.name}-{name}"
        result = subprocess.run(
            [program, *arguments], cwd=self.directory / directory, capture_output=True, text=True
        )
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def test_files_match_current_schemas(self):
        for name, schema in SCHEMA_BY_FILE.items():
            with self.subTest(name):
                validate(
                    read_json(RELEASE / name), read_json(SOURCE / f"docs/{schema}.schema.json")
                )

    def test_project_rebuilds_over_old_outputs_and_keeps_every_key(self):
        # The changelog's upgrade step, for a project that draws a placeholder into a label.
        project = read_json(self.directory / "texbake.json")
        project["jobs"][-1]["placeholder-syntax"] = "none"
        self.write("texbake.json", json.dumps(project))
        result = self.assert_succeeds(project="texbake.json")
        self.assertEqual(result.stdout.count(b"built "), 4)
        for name in SCHEMA_BY_FILE:
            with self.subTest(name):
                old, new = (list_key_paths(read_json(d / name)) for d in (RELEASE, self.directory))
                self.assertEqual(old - new, set())

    def test_reader_lays_out_plain_atlas(self):
        expected = (RELEASE / "programs/baked-example.txt").read_text(encoding="utf-8")
        self.assertEqual(self.run_program("baked-example", directory="baked/plain"), expected)

    def test_reader_lays_out_shaped_atlas(self):
        self.run_program("shaped-with-texbake-baked", directory="baked/shaped")

    def test_readme_program_prints_image_size(self):
        expected = self.render("Game over", size=24)
        printed = self.run_program("readme-from-c", SANS)
        self.assertEqual(printed, f"{expected.width} x {expected.height}\n")

    def test_library_programs_pass_their_assertions(self):
        for name in (
            "atlases-from-c",
            "c-api-drawing-into-a-texture",
            "c-api-spans",
            "live-a-frame",
            "shaped-from-c",
        ):
            with self.subTest(name):
                self.run_program(name)
