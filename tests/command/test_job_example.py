"""An in-memory host of <texbake/job.h> gets the command's bytes in every mode."""

import io
import json
import subprocess
import unittest

from small_fonts import solid_png
from support import ARABIC, TEXBAKE, CommandTest, is_manifest

EXAMPLE = TEXBAKE.with_name("texbake-example-job")
FONTS = ["builtin:sans", "arabic.ttf"]
JOBS = {
    "texture": {"text-file": "text.txt", "font": FONTS, "markup": True, "metrics": "out/a.json"},
    "atlas": {"atlas": True, "format": "json,fnt,xml", "max-size": 64, "preview": "out/a.html"},
    "field": {"atlas": True, "type": "msdf", "format": "msdf-json", "chars": "AV"},
    "shaped atlas": {"atlas": True, "strings": "menu.csv", "font": FONTS, "format": "json,fnt"},
    "labels": {"strings": "menu.csv", "font": FONTS, "output": "out", "report": "out/report.json"},
    "sheets": {"strings": "menu.csv", "font": FONTS, "output": "out", "sheet": True},
}


@unittest.skipUnless(EXAMPLE.exists(), "needs the examples beside the command")
class JobExample(CommandTest):
    def setUp(self):
        super().setUp()
        self.inputs = {
            "arabic.ttf": ARABIC.read_bytes(),
            "icon.png": solid_png(2, 2, 255),
            "menu.csv": "key,en,ar\nplay,Play,العب\nquit,Quit,خروج\n",
            "text.txt": "Hold [img]a[/img] [b]العب[/b]\n",
        }
        for name, contents in self.inputs.items():
            self.write(name, contents)

    def run_in_memory(self, job):
        command = [EXAMPLE, json.dumps(job), *self.inputs]
        pack = io.BytesIO(subprocess.check_output(command, cwd=self.directory))
        outputs = {}
        while header := pack.readline().decode():
            size, name = header.rstrip("\n").split(" ", 1)
            outputs[name] = pack.read(int(size))
        return outputs

    def test_outputs_equal_the_commands(self):
        for index, (mode, keys) in enumerate(JOBS.items()):
            with self.subTest(mode):
                job = json.loads(
                    json.dumps({"output": "out/a.png", **keys}).replace(': "out', f': "{index}')
                )
                icon = {"a": "icon.png"} if mode == "texture" else None
                actual = self.run_in_memory({**job, "icon": icon})
                self.assert_succeeds(**job, icon=icon and "a=icon.png")
                expected = {
                    name: contents
                    for name, contents in self.snapshot().items()
                    if name.startswith(f"{index}/") and contents and not is_manifest(name)
                }
                self.assertGreater(len(expected), 1)
                self.assertEqual(actual, expected)

    def test_info_equals_the_commands(self):
        expected = self.assert_succeeds(info=True, font="arabic.ttf").stdout
        self.assertEqual(self.run_in_memory({"info": True, "font": "arabic.ttf"}), {"-": expected})
