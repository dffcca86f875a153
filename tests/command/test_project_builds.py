"""Incremental builds: what runs again, what is rewritten and what is removed."""

import os
import shutil
import signal
import subprocess
import time

from project_support import PIXEL_FILE, ProjectTest, make_table, text_job
from support import TEXBAKE

LABELS = {"name": "labels", "strings": "t.csv", "output": "out/"}


def atlas_job(name, **keys):
    files = {"chars-file": f"{name}.txt", "output": f"out/{name}.png"}
    return {"name": name, "atlas": True, **files, **keys}


class RebuildTest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.copy_font("font.ttf")
        self.write("a.txt", "abc")
        self.write("b.txt", "xyz")
        self.describe()
        self.assertEqual(self.build(), ["a", "b", "c"])

    def describe(self, **keys_of_b):
        jobs = atlas_job("a"), atlas_job("b", **keys_of_b), text_job("c", font="builtin:sans")
        self.project(*jobs, font="font.ttf")

    def test_nothing_changed(self):
        before = self.get_file_identities()
        self.assertEqual(self.build(), [])
        self.assertEqual(self.get_file_identities(), before)
        self.assertNotEqual(self.files()["a.png"], self.files()["b.png"])

    def test_each_change_rebuilds_the_jobs_that_it_touches(self):
        self.write("a.txt", "abd")
        self.assertEqual(self.build(), ["a"])
        self.describe(size=20)
        self.assertEqual(self.build(), ["b"])
        self.copy_font("font.ttf", PIXEL_FILE)
        self.assertEqual(self.build(), ["a", "b"])
        incremental = self.files()
        shutil.rmtree(self.directory / "out")
        self.build()
        self.assertEqual(self.files(), incremental)

    def test_what_is_no_change(self):
        for path in self.directory.rglob("*.*"):
            os.utime(path, (1e9, 1e9))
        self.describe(threads=1, quiet=True)
        self.assertEqual(self.build("--threads=3"), [])

    def test_an_edit_that_keeps_the_size_and_time(self):
        os.utime(self.directory / "a.txt", (1e9, 1e9))
        self.build()
        os.utime(self.write("a.txt", "abd"), (1e9, 1e9))
        self.assertEqual(self.build(), ["a"])

    def test_a_deleted_or_edited_output(self):
        good, before = self.files(), self.get_file_identities()
        (self.directory / "out/a.json").unlink()
        self.write("out/c.png", good["c.png"][::-1])
        self.assertEqual(self.build(), ["a", "c"])
        self.assertEqual(self.files(), good)
        self.assertEqual(self.get_file_identities()["a.png"], before["a.png"])

    def test_force_runs_all_and_rewrites_nothing(self):
        before = self.get_file_identities()
        self.assertEqual(self.build("--force"), ["a", "b", "c"])
        self.assertEqual(self.build("--force", "--job=c", "--job=a"), ["a", "c"])
        self.assertEqual(self.build("--force", "--quiet"), [])
        self.assertEqual(self.get_file_identities(), before)

    def test_damaged_records(self):
        for damage in (lambda data: data[:-9], lambda data: data[::-1], lambda data: b""):
            for name, data in self.files(".texbake").items():
                self.write(f".texbake/{name}", damage(data))
            self.assertEqual(self.build(), ["a", "b", "c"])

    def test_a_failed_job_keeps_its_outputs_and_does_not_stop_the_rest(self):
        before = self.files()
        self.write("a.txt", "骨")
        self.write("b.txt", "xy")
        for built in (b"built b\n", b""):
            result = self.run_command(project="texbake.json")
            self.assertEqual((result.returncode, result.stdout), (1, built))
            self.assertRegex(result.stderr, "job 'a': .*U\\+9AA8")
        self.assertEqual(self.files()["a.json"], before["a.json"])

    def test_check_writes_nothing(self):
        self.describe(size=20)
        before = self.snapshot()
        self.build("--check")
        self.assertEqual(self.snapshot(), before)
        self.write("a.txt", "骨")
        self.assertEqual(self.run_command("--check", project="texbake.json").returncode, 1)


class TidyTest(ProjectTest):
    def test_a_removed_key_takes_only_our_files(self):
        self.write("t.csv", make_table("abcd"))
        self.project(LABELS)
        self.build()
        self.write("out/en/mine.png", "mine")
        self.write("out/de/b.png", "retouched")
        (self.directory / "out/en/d.png").rename(self.directory / "linked.png")
        (self.directory / "out/en/d.png").symlink_to("../../linked.png")
        before = self.get_file_identities()
        self.write("t.csv", make_table("ac"))
        self.build()
        self.assertEqual(set(before) - set(self.files()), {"en/b.png", "de/d.png"})
        self.assertEqual(self.get_file_identities()["en/c.png"], before["en/c.png"])
        self.assertEqual(self.build(), [])

    def test_a_removed_locale_takes_its_directory(self):
        self.write("t.csv", make_table("ab"))
        self.project(LABELS)
        self.build()
        self.project(LABELS | {"locale": "en"})
        self.assertIn("removed 2 files", self.assert_succeeds(project="texbake.json").stderr)
        self.assertFalse((self.directory / "out/de").exists())

    def test_a_removed_job_goes_at_the_next_full_run(self):
        self.project(text_job("a"), text_job("b"))
        self.build()
        self.project(text_job("a"))
        self.build("--job=a")
        self.assertEqual(set(self.files()), {"a.png", "b.png"})
        self.build()
        self.assertEqual(set(self.files()), {"a.png"})

    def test_a_file_that_passes_to_another_job_stays(self):
        self.project(text_job("a"), text_job("b"))
        self.build()
        before = self.get_file_identities()
        heir = text_job("heir", text="a", output="./out/a.png")
        self.project(heir, text_job("a", output="out/new.png"), text_job("b") | {"name": "renamed"})
        self.assertEqual(self.build(), ["heir", "a", "renamed"])
        self.assertLess(before.items(), self.get_file_identities().items())

    def test_an_old_output_that_became_an_input_stays(self):
        self.project(text_job("a"))
        self.build()
        self.project(text_job("b", markup=True, icon={"a": "out/a.png"}))
        self.build()
        self.assertEqual(set(self.files()), {"a.png", "b.png"})

    def test_two_jobs_that_write_one_file(self):
        self.project({"atlas": True, "output": "ui.png"}, text_job("a", metrics="ui.json"))
        for _ in range(2):
            result = self.run_command(project="texbake.json")
            self.assertEqual(result.returncode, 2)
            self.assertIn("both write ui.json", result.stderr)

    def test_no_job_replaces_a_source(self):
        self.write("ui.json", "words")
        for name, cause in [("texbake", "the project file"), ("ui", "input of the job 'b'")]:
            reader = {"name": "b", "text-file": "ui.json", "output": "b.png"}
            self.project({"atlas": True, "output": f"{name}.png"}, reader)
            before = self.snapshot()[f"{name}.json"]
            self.assertIn(cause, self.run_command(project="texbake.json").stderr)
            self.assertEqual(self.snapshot()[f"{name}.json"], before)

    def test_projects_share_an_output_directory(self):
        for name in "ab":
            self.project(text_job(name), path=f"{name}/texbake.json")
        for name, built in [("a", ["a"]), ("b", ["b"]), ("a", [])]:
            self.assertEqual(self.build("--output-dir=to", path=f"{name}/texbake.json"), built)
        self.assertEqual(set(self.files("to/out")), {"a.png", "b.png"})
        self.assertEqual(list(self.files("a")), ["texbake.json"])

    def test_a_copy_is_up_to_date_and_leaves_the_original_alone(self):
        self.project(text_job("a"), path="one/texbake.json")
        self.build(path="one/texbake.json")
        shutil.copytree(self.directory / "one", self.directory / "two")
        self.assertEqual(self.build(path="two/texbake.json"), [])
        self.project(path="two/texbake.json")
        self.build(path="two/texbake.json")
        self.assertEqual((list(self.files("one/out")), self.files("two/out")), (["a.png"], {}))


class ProcessesTest(ProjectTest):
    def start(self, *arguments):
        command = [TEXBAKE, *arguments]
        return subprocess.Popen(command, cwd=self.directory, stdout=subprocess.PIPE)

    def kill_when(self, condition, *arguments):
        """Stops the process to look at it, so that what is seen is what the kill leaves."""
        with self.start(*arguments) as process:
            while True:
                os.kill(process.pid, signal.SIGSTOP)
                _, status = os.waitpid(process.pid, os.WUNTRACED)
                if not os.WIFSTOPPED(status):
                    return False
                if condition():
                    process.kill()
                    return True
                os.kill(process.pid, signal.SIGCONT)
                time.sleep(0.0002)  # a yield alone may give it no turn

    def test_jobs_at_once(self):
        self.project(*(text_job(name) for name in "abcd"))
        processes = [self.start("--project=texbake.json", "--job", name) for name in "abcd" * 3]
        printed = b"".join(process.communicate()[0] for process in processes)
        self.assertEqual([process.returncode for process in processes], [0] * 12)
        self.assertEqual(sorted(printed.decode().splitlines()), [f"built {n}" for n in "abcd"])
        self.assertEqual((self.build(), self.list_temporary_files()), ([], []))

    def test_a_kill_at_any_stage(self):
        out = self.directory / "out"
        self.project(LABELS)
        tables = {"old": range(400), "new": range(200, 600), "last": range(300, 310)}
        whole = {}
        for name, keys in tables.items():
            self.write("t.csv", make_table(keys))
            self.assert_succeeds("--strings=t.csv", "-o", name)
            whole[name] = self.files(name)
        moments = {
            "staging": lambda: any(out.glob("*/*.tmp/*")),
            "committing": (out / "en/400.png").exists,
            "tidying": lambda: not (out / "en/0.png").exists(),
        }
        for moment, condition in moments.items():
            for then in ("old", "new", "last"):
                with self.subTest(moment=moment, then=then):
                    self.write("t.csv", make_table(tables["old"]))
                    self.build()
                    self.write("t.csv", make_table(tables["new"]))
                    self.kill_when(condition, "--project=texbake.json")
                    for name, data in self.files().items():
                        if ".tmp" not in name:
                            self.assertIn(data, (whole["old"].get(name), whole["new"].get(name)))
                    self.write("t.csv", make_table(tables[then]))
                    self.build()
                    self.assertEqual(self.files(), whole[then])
                    self.assertEqual(self.list_temporary_files(), [])

    def test_a_single_job_clears_what_its_killed_run_left(self):
        os.mkfifo(self.directory / "pipe")  # with no reader, it holds the run before its commit
        arguments = ["Hello", "-o", "a.png", "--metrics=pipe"]
        self.assertTrue(self.kill_when(lambda: any(self.directory.glob("*.tmp/*")), *arguments))
        self.assert_succeeds("Hello", "-o", "a.png")
        self.assertEqual(set(self.snapshot()), {"a.png", "pipe"})

    def test_a_failed_job_removes_the_directories_that_it_made(self):
        self.write("file", "")
        self.assert_fails(1, "file/m.json", "a", "-o", "n/e/w.png", metrics="file/m.json")
