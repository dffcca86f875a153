"""Outputs appear whole or not at all, in directories, pipes and standard output."""

import json
import os
import stat
import unittest

from small_fonts import solid_png
from support import JOB_FAILED, SANS, USAGE_ERROR, CommandTest, limit_file_size, read_json


class Outputs(CommandTest):
    def setUp(self):
        super().setUp()
        self.image = self.assert_succeeds("Hi", "-o", "-").stdout

    def test_json_of_another_kind_keeps_a_name_that_is_only_implied(self):
        table = self.write("menu.csv", "key,de\nquit,Ende\n")
        for name, arguments in [
            ("ui.json", ["--atlas", "-o", "ui.png"]),
            ("text/index.json", ["--strings", table, "-o", "text"]),
            ("text/de.json", ["--strings", table, "--sheet", "-o", "text"]),
        ]:
            for encoding in "utf-8", "utf-16":
                with self.subTest(name=name, encoding=encoding):
                    path = self.write(name, '{"quit": "Ende"}'.encode(encoding))
                    self.assert_fails(USAGE_ERROR, [name, "another kind"], *arguments)
                    path.unlink()
                    self.assert_succeeds(*arguments)
                    path.write_text(json.dumps(read_json(path), sort_keys=True))
                    self.assert_succeeds(*arguments)

    def test_success_is_silent_and_creates_directories(self):
        result = self.assert_succeeds("Hi", "-o", "a/b é/c.png", metrics="d/e.json")
        self.assertEqual((result.stdout, result.stderr), (b"", ""))
        files = self.snapshot()
        self.assertEqual(sorted(files), ["a", "a/b é", "a/b é/c.png", "d", "d/e.json"])
        self.assertEqual(files["a/b é/c.png"], self.image)

    def test_an_old_output_is_replaced(self):
        for name in "a.png", "B.PNG", "c" * 251 + ".png":
            path = self.write(name, "old" * 1000)
            self.assert_succeeds("Hi", "-o", name)
            self.assertEqual(path.read_bytes(), self.image)

    def test_permissions_follow_the_umask(self):
        self.assert_succeeds("Hi", "-o", "a.png", process={"umask": 0o027})
        self.assertEqual(stat.S_IMODE((self.directory / "a.png").stat().st_mode), 0o640)

    def test_the_locale_changes_nothing(self):
        job = {"size": 20.5, "metrics": "-"}
        german = {"env": {**os.environ, "LC_ALL": "de_DE.UTF-8", "LANGUAGE": "sr"}}
        self.assertEqual(
            self.assert_succeeds("бг", process=german, **job).stdout,
            self.assert_succeeds("бг", **job).stdout,
        )

    def test_a_pipe_is_written_in_place(self):
        pipe = self.directory / "pipe"
        os.mkfifo(pipe)
        with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
            self.assert_succeeds("Hi", "-o", pipe)
            self.assertEqual(reader.read(), self.image)
        self.assertTrue(pipe.is_fifo())

    def test_a_font_can_come_from_a_pipe(self):
        result = self.assert_succeeds("Hi", "-o", "-", font="/dev/stdin", stdin=SANS.read_bytes())
        self.assertEqual(result.stdout, self.image)

    def test_an_image_is_not_written_to_a_terminal(self):
        ends = os.openpty()
        for end in ends:
            self.addCleanup(os.close, end)
        self.assert_fails(USAGE_ERROR, "terminal", "Hi", "-o", "-", process={"stdout": ends[1]})

    def test_an_output_never_replaces_an_input(self):
        self.write("font.png", SANS.read_bytes())
        self.write("icon.png", solid_png(1, 1, 255))
        self.write("text.json", "Hi")
        (self.directory / "link.png").symlink_to("icon.png")
        inputs = {
            "font": "font.png",
            "icon": "a=icon.png",
            "markup": True,
            "text_file": "text.json",
        }
        for output in "font.png", "./icon.png", "link.png", self.directory / "icon.png":
            with self.subTest(output=output):
                self.assert_fails(USAGE_ERROR, "is an input", output=output, **inputs)
        self.assert_fails(USAGE_ERROR, "is an input", output="a.png", metrics="text.json", **inputs)

    def test_a_path_that_cannot_be_a_file(self):
        self.write("file", "")
        self.write("old.png", "old")
        (self.directory / "folder.png").mkdir()
        self.assert_fails(JOB_FAILED, ["folder.png", "directory"], "Hi", "-o", "folder.png")
        self.assert_fails(JOB_FAILED, ["new/", "Is a directory"], "Hi", "-o", "new/")
        self.assert_fails(JOB_FAILED, "file/a.json", "Hi", "-o", "new/a.png", metrics="file/a.json")
        self.assert_fails(JOB_FAILED, ["file", "directory"], "Hi", "-o", "file/a.png")
        self.assert_fails(JOB_FAILED, "folder.png", "Hi", "-o", "old.png", metrics="folder.png")

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_a_full_device(self):
        self.write("old.png", "old")
        with open("/dev/full", "wb") as full:
            for arguments in (
                ["Hi", "-o", "-"],
                ["Hi", "-o", "old.png", "--metrics", "-"],
                ["--help"],
                ["--info"],
            ):
                with self.subTest(arguments=arguments):
                    causes = ["standard output", "No space left"]
                    self.assert_fails(JOB_FAILED, causes, *arguments, process={"stdout": full})

    def test_a_write_that_stops_part_way_keeps_both_old_files(self):
        self.write("old.png", "old image")
        self.write("old.json", "old metrics")
        for size, culprit in (50, "old.png"), (len(self.image), "old.json"):
            with self.subTest(culprit=culprit):
                job = {"output": "old.png", "metrics": "old.json", "process": limit_file_size(size)}
                self.assert_fails(JOB_FAILED, [culprit, "too large"], "Hi", **job)

    def test_a_closed_pipe_leaves_no_temporary_file(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        job = {"output": "a.png", "metrics": "-", "process": {"stdout": writer}}
        self.assert_fails(JOB_FAILED, "Broken pipe", "Hi", **job)
