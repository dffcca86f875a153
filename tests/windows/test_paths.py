"""Paths that only Windows has."""

import json
import os
import shutil

from project_support import ProjectTest, text_job
from support import USAGE_ERROR


class PathTest(ProjectTest):
    def to_windows_path(self, name):
        """The path as Windows has it. Wine's drive Z is the root."""
        return "Z:" + str(self.directory.resolve() / name).replace("/", "\\")

    def test_a_page_is_named_without_its_directory(self):
        for output in (
            "a\\b\\ui.png",
            self.to_windows_path("a/b/ui.png"),
            "\\\\?\\" + self.to_windows_path("a/b/ui.png"),
        ):
            with self.subTest(output):
                self.assert_succeeds("--atlas", "--chars=a", "-o", output)
                self.assertEqual(sorted(self.files("a")), ["b/ui.json", "b/ui.png"])
                self.assertEqual(
                    json.loads(self.files("a")["b/ui.json"])["pages"][0]["file"], "ui.png"
                )
                shutil.rmtree(self.directory / "a")

    def test_a_share(self):
        shares = os.path.join(os.environ["WINEPREFIX"], "dosdevices/unc/texbake-test")
        os.makedirs(shares)
        self.addCleanup(shutil.rmtree, shares)
        os.symlink(self.directory, os.path.join(shares, "assets"))
        self.copy_font("a.ttf")
        share = "\\\\texbake-test\\assets\\"
        name = "long enough/" * 25 + "a.png"
        self.assert_succeeds("a", "-o", f"{share}out\\{name}", font=f"{share}a.ttf")
        self.assertEqual(list(self.files()), [name])

    def test_letter_case_hides_no_clash(self):
        self.write("Текст.txt", "a")
        self.assert_fails(USAGE_ERROR, "is an input", text_file="Текст.txt", metrics=".\\тЕКСТ.TXT")
        self.assert_fails(USAGE_ERROR, "two outputs", "a", "-o", "new/é.png", metrics="NEW\\É.PNG")

    def test_nul_takes_any_output(self):
        self.assert_succeeds("a", "-o", "NUL", metrics="nul")
        self.assertEqual(self.snapshot(), {})

    def test_a_project_with_backslashes(self):
        self.copy_font("game/fonts/a.ttf")
        job = text_job("a", font="fonts\\a.ttf", output="ui\\a.png")
        self.project(job, path="game/texbake.json")
        options = ["--output-dir", self.to_windows_path("out (x86)"), "--depfile", "dep\\a.d"]
        self.assertEqual(self.build(*options, path="game\\texbake.json"), ["a"])
        self.assertEqual(self.build(*options, path=self.to_windows_path("GAME/texbake.json")), [])
        self.build(*options, path="game\\texbake.json")
        rule = self.snapshot()["dep/a.d"].decode().replace(" \\\n  ", "|").splitlines()[0]
        output = f"Z:{self.directory.resolve()}/out\\ (x86)/ui/a.png"
        self.assertEqual(rule, f"dep/a.stamp:|game/texbake.json|game/fonts/a.ttf|{output}")
