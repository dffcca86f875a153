"""--depfile, under the real Make and Ninja."""

import os
import re
import shlex
import subprocess
import time

from project_support import ProjectTest, make_table, text_job
from support import TEXBAKE

AWKWARD_NAMES = ["a b", "#1 $x", "Bob's (50%)", "a:b;c=d", "[*?]|&", 'back\\ "slash"', "шрифт\t\n"]


class DepfileChecks:
    def describe(self, *arguments):
        """The recipe notes each of its runs."""
        command = shlex.join([str(TEXBAKE), *arguments, "--depfile", "dep/ui.d"])
        self.write("bake", f"echo >>runs\n{command}\n")
        self.write(*self.BUILD_FILE)

    def has_run(self, note=""):
        self.write("runs", "")
        environment = {"PATH": os.environ["PATH"]}  # no flags of an outer Make
        result = subprocess.run(
            [self.TOOL], cwd=self.directory, env=environment, capture_output=True
        )
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        # Ninja passes a recipe's messages on through its standard output.
        printed = (result.stdout + result.stderr).decode()
        self.assertEqual(re.findall("^texbake: .*", printed, re.M), [note] if note else [])
        return bool((self.directory / "runs").read_text())

    def assert_runs_once(self, note=""):
        self.assertEqual((self.has_run(note), self.has_run()), (True, False))

    def edit(self, name, contents):
        """The tools go by times, so the file's must be past the stamp's."""
        stamp = (self.directory / "dep/ui.stamp").stat().st_mtime_ns
        while self.write(name, contents).stat().st_mtime_ns <= stamp:
            time.sleep(0.005)

    def test_a_project(self):
        self.write("game/t.csv", make_table(["a", "50% b?"]))
        self.project({"strings": "t.csv", "output": "../out/"}, path="game/texbake.json")
        self.describe("--project", "game/texbake.json")
        self.assert_runs_once()
        good = self.files()
        for name in good:
            (self.directory / "out" / name).unlink()
            self.assert_runs_once()
        self.edit("out/en/a.png", "edited")
        self.assert_runs_once()
        self.assertEqual(self.files(), good)
        self.edit("game/t.csv", make_table("ac"))
        self.assert_runs_once("texbake: note: removed 2 files that no job makes any more")
        self.assertIn("en/c.png", self.files())

    def test_an_input_that_is_no_longer_there(self):
        self.copy_font("old.ttf")
        self.project(text_job("a", font="old.ttf"))
        self.describe("--project", "texbake.json")
        self.assert_runs_once()
        (self.directory / "old.ttf").unlink()
        self.project(text_job("a"))
        self.assert_runs_once()

    def test_a_single_job_with_any_path(self):
        for name in AWKWARD_NAMES:
            with self.subTest(name):
                self.write(f"{name}/{name}", "abc")
                self.describe("--atlas", "--chars-file", f"{name}/{name}", "-o", f"{name}/ui.png")
                (self.directory / "dep/ui.stamp").unlink(missing_ok=True)
                self.assert_runs_once()
                self.edit(f"{name}/{name}", "abcd")
                self.assert_runs_once()
                (self.directory / name / "ui.json").unlink()
                self.assert_runs_once()

    def test_the_build_file_may_name_the_outputs(self):
        self.describe("Hello", "-o", "a.png")
        self.write(self.BUILD_FILE[0], self.WITH_OUTPUT)
        self.assert_runs_once()


class MakeTest(DepfileChecks, ProjectTest):
    TOOL = "make"
    BUILD_FILE = "Makefile", "dep/ui.stamp:\n\tsh bake\n-include dep/ui.d\n"
    WITH_OUTPUT = "a.png: dep/ui.stamp ;\n" + BUILD_FILE[1]


class NinjaTest(DepfileChecks, ProjectTest):
    TOOL = "ninja"
    RULE = "rule bake\n  command = sh bake\n  depfile = dep/ui.d\n  restat = 1\n"
    BUILD_FILE = "build.ninja", RULE + "build dep/ui.stamp: bake\n"
    WITH_OUTPUT = RULE + "build dep/ui.stamp | a.png: bake\n"


class StampTest(ProjectTest):
    def test_the_target_is_escaped(self):
        self.assert_succeeds("a", "-o", "a.png", depfile="a.d", stamp="my #1 $tamp")
        self.assertTrue(self.snapshot()["a.d"].startswith(rb"my\ \#1\ $$tamp:"))
        self.assertEqual(self.snapshot()["my #1 $tamp"], b"")

    def test_a_name_that_the_tools_cannot_read(self):
        self.assert_fails(2, "--stamp", "a", "-o", "a.png", depfile="50%.d")

    def test_a_failed_job_leaves_no_stamp(self):
        self.assert_fails(1, "U+9AA8", "骨", "-o", "a.png", depfile="a.d")

    def test_the_stamp_replaces_no_input_or_output(self):
        self.write("t.txt", "words")
        for stamp in ("t.txt", "a.png"):
            result = self.run_command("--text-file=t.txt", "-o", "a.png", depfile="d", stamp=stamp)
            self.assertEqual(result.returncode, 2)
            self.assertTrue(self.snapshot()[stamp])
