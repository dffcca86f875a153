"""No descriptor or page of an earlier run is left beside images that it does not match."""

import shutil
import subprocess

from project_support import ProjectTest
from support import ARABIC, HEBREW, JOB_FAILED, TEXBAKE, read_json, read_png

ATLAS = {"atlas": True, "output": "ui.png"}


class Atlases(ProjectTest):
    def test_a_descriptor_of_other_pixels_is_removed(self):
        self.assert_succeeds(**ATLAS, size=24, format="fnt")
        self.assertEqual(self.assert_succeeds(**ATLAS, size=32).stderr, "")
        self.assertEqual(self.list_outputs(), ["ui.json", "ui.png"])

    def test_a_descriptor_of_the_same_pixels_is_kept_until_they_change(self):
        self.assert_succeeds(**ATLAS, format="fnt")
        self.assert_succeeds(**ATLAS, format="xml")
        self.assertEqual(self.list_outputs(), ["ui.fnt", "ui.png", "ui.xml"])
        self.assert_succeeds(**ATLAS, size=20)
        self.assertEqual(self.list_outputs(), ["ui.json", "ui.png"])

    def test_old_pages_are_removed(self):
        self.assert_succeeds(**ATLAS, max_size=64, format="fnt")
        self.assertIn("ui_1.png", self.list_outputs())
        self.assert_succeeds(**ATLAS)
        self.assertEqual(self.list_outputs(), ["ui.json", "ui.png"])
        self.assert_succeeds(**ATLAS, max_size=64)
        self.assertNotIn("ui.png", self.list_outputs())

    def test_the_strings_of_a_dropped_locale_are_removed(self):
        table = self.write("t.csv", "key,ar,he\na,مرحبا بالعالم,שלום עולם\n")
        job = {**ATLAS, "strings": table, "format": "fnt", "font": ["builtin:sans", ARABIC, HEBREW]}
        self.assert_succeeds(**job)
        self.assert_succeeds(**job, locale="he")
        self.assertEqual(self.list_outputs(), ["t.csv", "ui.fnt", "ui.png", "ui.strings.he.json"])

    def test_edited_foreign_and_linked_files_are_kept(self):
        self.write("ui.msdf.json", "{}")
        self.assert_succeeds(**ATLAS, format="json,fnt,xml")
        self.write("ui.fnt", "edited")
        (self.directory / "ui.xml").rename(self.directory / "original.xml")
        (self.directory / "ui.xml").symlink_to("original.xml")
        self.assertIn("ui.fnt", self.assert_succeeds(**ATLAS, size=32).stderr)
        expected = ["original.xml", "ui.fnt", "ui.json", "ui.msdf.json", "ui.png", "ui.xml"]
        self.assertEqual(self.list_outputs(), expected)

    def test_an_input_is_kept(self):
        self.assert_succeeds(**ATLAS, format="fnt")
        self.assert_succeeds("-o", "ui.png", text_file="ui.fnt", size=2)
        self.assertEqual(self.list_outputs(), ["ui.fnt", "ui.png"])

    def test_a_failed_job_removes_nothing(self):
        self.assert_succeeds(**ATLAS, format="fnt")
        self.assert_fails(JOB_FAILED, "no glyph", **ATLAS, chars="骨")

    def test_a_copy_of_the_directory_is_cleaned_on_its_own(self):
        self.assert_succeeds(atlas=True, format="fnt", output="a/ui.png")
        shutil.copytree(self.directory / "a", self.directory / "b")
        self.assert_succeeds(atlas=True, size=32, output=self.directory / "b/ui.png")
        self.assertEqual(sorted(self.files("a")), ["ui.fnt", "ui.png"])
        self.assertEqual(sorted(self.files("b")), ["ui.json", "ui.png"])

    def test_a_texture_or_a_project_supersedes_an_atlas(self):
        self.project({"text": "Hi", "output": "out/ui.png"})
        for arguments in ["Hi", "-o", "out/ui.png"], ["--project", "texbake.json"]:
            self.assert_succeeds(atlas=True, format="fnt", output="out/ui.png")
            self.assert_succeeds(*arguments)
            self.assertEqual([path.name for path in self.directory.glob("out/*")], ["ui.png"])


class Metrics(ProjectTest):
    def test_metrics_named_after_the_image_are_removed(self):
        self.assert_succeeds("Hi", output="a.png", metrics="a.json")
        self.assert_succeeds("Other", output="a.png")
        self.assertEqual(sorted(self.snapshot()), ["a.png"])

    def test_metrics_of_another_name_are_kept(self):
        for text in "one", "two":
            self.assert_succeeds(text, output="a.png", metrics=f"{text}.json")
        self.assertEqual(sorted(self.snapshot()), ["a.png", "one.json", "two.json"])


class Labels(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("menu.csv", "key,en,de\nplay,Play,Spielen\nquit,Quit,Ende\n")

    def bake(self, strings="menu.csv", **options):
        self.assert_succeeds(strings=strings, output="out", **options)
        return self.read_index()

    def read_index(self):
        """Gives each label as LOCALE/KEY, and checks that the index agrees with the directory."""
        locales = read_json(self.directory / "out/index.json")["locales"]
        labels = {
            f"{name}/{key}": label
            for name, locale in locales.items()
            for key, label in locale["strings"].items()
        }
        images = {label["file"] for label in labels.values()}
        sheets = {name.replace(".png", ".json") for name in images if "/" not in name}
        self.assertEqual(self.files().keys(), {"index.json", *images, *sheets})
        for label in labels.values():
            if "/" in label["file"] and label["file"].endswith(".png"):
                shape = read_png(self.directory / "out" / label["file"]).shape
                self.assertEqual(shape[:2], (label["height"], label["width"]))
        return sorted(labels)

    def test_locales_add_up_to_the_index_of_one_run(self):
        for options in {}, {"sheet": True}:
            self.bake(**options)
            expected = self.files()
            shutil.rmtree(self.directory / "out")
            self.bake(locale="de", **options)
            self.assertEqual(len(self.bake(locale="en", **options)), 4)
            self.assertEqual(self.files(), expected)
            self.assertEqual(len(self.bake(locale="de", size=30, **options)), 4)

    def test_tables_add_up_and_each_drops_its_removed_keys(self):
        self.write("story.csv", "key,en\nintro,Once\n")
        self.bake()
        self.assertEqual(len(self.bake("story.csv")), 5)
        self.write("menu.csv", "key,en\nplay,Play\n")
        self.assertEqual(self.bake(), ["en/intro", "en/play"])
        self.assertFalse((self.directory / "out/de").exists())

    def test_key_filters_and_prefixes_add_up(self):
        self.assertEqual(self.bake(keys="play"), ["de/play", "en/play"])
        self.assertEqual(len(self.bake(exclude_keys="play")), 4)
        self.assertEqual(len(self.bake(keys="quit")), 4)
        for key_prefix in "file", "none", "file":
            self.assertEqual(len(self.bake(key_prefix=key_prefix)), 8)

    def test_another_layout_replaces_the_files_of_its_labels(self):
        self.bake()
        self.bake(locale="de", sheet=True, max_size=96, size=18, padding=16)
        self.assertIn("de_1.png", self.files())
        self.bake(locale="de", format="ktx2")
        self.assertEqual(len(self.bake(sheet=True)), 4)

    def test_a_deleted_label_leaves_the_index(self):
        self.bake(locale="en")
        (self.directory / "out/en/quit.png").unlink()
        self.assertEqual(self.bake(locale="de"), ["de/play", "de/quit", "en/play"])

    def test_labels_with_no_manifest_are_kept_and_listed(self):
        self.bake(locale="en")
        next(self.directory.glob("out/.texbake-*")).unlink()
        for _ in range(2):
            self.assertEqual(len(self.bake(locale="de")), 4)

    def test_parallel_runs_lose_no_locale(self):
        locales = ["en", "de", "fr", "it", "nl", "sv"]
        self.write("menu.csv", f"key,{','.join(locales)}\nplay{',Play' * len(locales)}\n")
        command = [TEXBAKE, "--strings=menu.csv", "-o", "out", "--locale"]
        runs = [subprocess.Popen([*command, locale], cwd=self.directory) for locale in locales]
        self.assertEqual([run.wait() for run in runs], [0] * len(locales))
        self.assertEqual(len(self.read_index()), len(locales))
