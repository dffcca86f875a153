"""Every mode on several threads. tests/threads/run puts this under ThreadSanitizer."""

from project_support import ProjectTest, make_table
from small_fonts import solid_png
from support import ARABIC, JOB_FAILED, SANS

ATLAS = {"atlas": True, "charset": "latin1", "max-size": 128, "output": "out/a.png"}
LABELS = {"strings": "t.csv", "output": "out/"}
JOBS = [
    {**ATLAS, "outline": 1, "icon": "a=icon.png", "format": "json,fnt"},
    {**ATLAS, "type": "msdf"},
    {**ATLAS, "strings": "t.csv", "format": "json,fnt"},
    {**LABELS, "width": 40, "markup": True},
    {**LABELS, "sheet": True, "max-size": 128},
]


class Threads(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("icon.png", solid_png(4, 4, 255))
        self.write("t.csv", make_table(f"{chr(0x628 + i % 16)}{chr(0xC0 + i)}" for i in range(40)))

    def test_each_mode_gives_the_same_bytes_as_on_one(self):
        for job in JOBS:
            with self.subTest(job=job):
                self.assert_succeeds(font=[SANS, ARABIC], threads=1, **job)
                alone = self.files()
                self.assert_succeeds(font=[SANS, ARABIC], threads=4, **job)
                self.assertEqual(self.files(), alone)

    def test_a_failure_on_every_thread(self):
        for job in {**ATLAS, "size": 400}, LABELS:
            self.assertEqual(self.run_command(threads=4, **job).returncode, JOB_FAILED)

    def test_a_project(self):
        self.write("t.csv", make_table(range(600)))  # enough files to share out their survey
        self.project({"name": "labels", **LABELS}, {"name": "atlas", **ATLAS})
        self.assertEqual(self.build("--threads=4"), ["labels", "atlas"])
        self.assertEqual(self.build("--threads=4"), [])
        self.assertEqual(self.build("--threads=4", "--force"), ["labels", "atlas"])
