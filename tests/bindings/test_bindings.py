"""Each program in examples/bindings must write the command's bytes.

TEXBAKE_LIBRARY is the path of the shared library. DotNet also needs dotnet on the PATH.
"""

import json
import os
import subprocess
import sys
import tempfile

from support import ARABIC, SOURCE, CommandTest, is_manifest

EXAMPLES = SOURCE / "examples/bindings"
TEXT = "Größe ½"


class Binding:
    """The tests of the example that `command` starts."""

    def run_example(self, job, *input_names):
        arguments = [os.environ["TEXBAKE_LIBRARY"], TEXT, json.dumps(job, ensure_ascii=False)]
        return subprocess.run(
            [*self.command, *arguments, *input_names],
            cwd=self.directory,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )

    def read_files(self):
        return {name: data for name, data in self.snapshot().items() if not is_manifest(name)}

    def test_outputs_equal_the_commands(self):
        inputs = {"عربي.ttf": ARABIC.read_bytes(), "menu.csv": "key,en,ar\nplay,Play,العب\n"}
        job = {
            "atlas": True,
            "strings": "menu.csv",
            "font": ["builtin:sans", "عربي.ttf"],
            "format": "json,fnt",
            "output": "menü.png",
        }
        for name, contents in inputs.items():
            self.write(name, contents)
        result = self.run_example(job, *inputs)
        self.assertEqual(result.returncode, 0, result.stderr)
        actual = self.read_files()
        for name in actual.keys() - inputs:
            (self.directory / name).unlink()

        metrics = self.lay_out(TEXT, size=48, outline=2, output="text.rgba")
        self.assert_succeeds(**job)
        self.assertEqual(result.stdout, f"{metrics.width} x {metrics.height}\n")
        self.assertEqual(actual, self.read_files())

    def test_failure_prints_the_error(self):
        result = self.run_example({"text": "A", "font": "absent.ttf", "output": "a.png"})
        self.assertEqual(result.returncode, 1)
        self.assertIn("absent.ttf", result.stderr)


class Python(Binding, CommandTest):
    command = [sys.executable, EXAMPLES / "job.py"]


class LuaJit(Binding, CommandTest):
    command = ["luajit", EXAMPLES / "job.lua"]


class DotNet(Binding, CommandTest):
    @classmethod
    def setUpClass(cls):
        directory = cls.enterClassContext(tempfile.TemporaryDirectory(prefix="texbake-dotnet-"))
        options = ["--disable-build-servers", "--artifacts-path", directory, "--output", directory]
        subprocess.run(["dotnet", "build", EXAMPLES / "csharp", *options], check=True)
        cls.command = ["dotnet", f"{directory}/Job.dll"]
