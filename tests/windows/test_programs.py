"""src/platform and texbake::baked under Wine."""

import os
import pty
import select
import subprocess
from pathlib import Path

from support import SOURCE, CommandTest
from test_files import RELEASE, link_for_linux, link_for_windows

ECHO = Path(os.environ["TEXBAKE_BUILD"]) / "echo.exe"


class ProgramTest(CommandTest):
    def get_output(self, *command, stdin=b""):
        result = subprocess.run(
            command, cwd=self.directory, input=stdin, capture_output=True, timeout=120
        )
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout


class PlatformTest(ProgramTest):
    def test_arguments_arrive_whole(self):
        arguments = ["Привет", "日本語 🎮", "", " a\tb\n", '"', 'say "hi"', '\\"', "*", "%s"]
        arguments += ["C:\\a b\\", "\\\\server\\share\\\\", 'a\\\\"b', "x" * 20000]
        printed = self.get_output("wine", ECHO, *arguments).decode()
        self.assertEqual(printed.split("\0"), [*arguments, ""])

    def test_quotes_as_people_type_them(self):
        self.write("a.bat", f'@"Z:{ECHO}"   a"b c"d "e""f" "" g\\h\\\\"i j" "open end\r\n')
        printed = self.get_output("wine", "cmd", "/c", "a.bat").decode()
        self.assertEqual(printed.split("\0"), ["ab cd", 'e"f', "", "g\\h\\i j", "open end", ""])

    def test_the_standard_streams_are_binary(self):
        data = b"\r\n" + bytes(range(256)) * 1000
        self.assertEqual(self.get_output("wine", ECHO, "\n", stdin=data), b"\n\0" + data)

    def test_a_console_shows_utf8(self):
        reader, terminal = pty.openpty()
        self.addCleanup(os.close, reader)
        self.addCleanup(os.close, terminal)
        command = ["wine", ECHO, "Привет", "end"]
        subprocess.run(
            command, input=b"", stdout=terminal, stderr=terminal, timeout=120, check=True
        )
        shown = b""
        while b"end" not in shown and select.select([reader], [], [], 30)[0]:
            shown += os.read(reader, 4096)
        self.assertIn("Привет".encode(), shown)

    def test_nul_is_no_terminal(self):
        self.write("a.bat", f'@"Z:{ECHO}" >NUL 2>said\r\n')
        self.get_output("wine", "cmd", "/c", "a.bat")
        self.assertEqual(self.snapshot()["said"], b"terminal: 0\n")


class ReaderTest(ProgramTest):
    @classmethod
    def setUpClass(cls):
        source = SOURCE / "tests/windows/read_atlas.c"
        cls.linux_reader = RELEASE / "read_atlas"
        cls.windows_reader = RELEASE / "read_atlas.exe"
        link_for_linux(SOURCE / "dist/linux", source, "texbake_baked", cls.linux_reader)
        link_for_windows(RELEASE, source, "texbake_baked", cls.windows_reader)

    def read(self, json):
        """What the DLL makes of an atlas, which must be what the native library does."""
        native, windows = (
            self.get_output(*command, stdin=json).decode().splitlines()
            for command in ([self.linux_reader], ["wine", self.windows_reader])
        )
        self.assertEqual(windows, native)
        return windows

    def bake_and_read(self, **options):
        self.assert_succeeds("--atlas", "-o", "шрифт.png", size=23.5, **options)
        lines = self.read(self.snapshot()["шрифт.json"])
        self.assertTrue(lines[0].startswith("page шрифт"), lines[0])
        self.assertGreater(sum(line.startswith("quad") for line in lines), 30)
        return [line for line in lines if line.startswith("layout")]

    def test_effects_on_several_pages(self):
        (layout,) = self.bake_and_read(charset="ascii", chars="Приветé", outline=2, max_size=128)
        self.assertIn(" 1 missing", layout)

    def test_a_distance_field(self):
        self.bake_and_read(type="msdf", charset="ascii")

    def test_shaped_strings(self):
        self.write("t.csv", "key,en,ru\ngreeting,Fine {hero} office,Привет {hero}\n")
        _, english, russian = self.bake_and_read(strings="t.csv", charset="ascii")
        self.assertIn("1 lines, 0 missing", english)
        self.assertIn("1 lines, 0 missing", russian)

    def test_a_damaged_atlas(self):
        self.assertRegex(self.read(b'{"format": ')[0], "^error .+")
