"""A reader of the manual, who follows a page's blocks in order in one directory and one shell.

usage: reader.py --draw    remakes the gallery's pictures, with the texbake on the PATH
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import jsonschema
from pages import MANUAL
from support import SOURCE, can_draw_colr_version_1, read_json

HERE = Path(__file__).resolve().parent
IMAGES = SOURCE / "docs/images"
WARNINGS = "-std=c23 -Wall -Wextra -Wpedantic -Werror"
CMAKE_PROJECT = """\
cmake_minimum_required(VERSION 4.4)
project(game C)
add_executable(game game.c)
"""


class Reader:
    """Each follow_LANGUAGE method does what a block of that language asks, or raises an error."""

    def __init__(self, directory, environment):
        self.directory = directory
        self.environment = environment

    def write(self, name, text):
        (self.directory / name).write_text(text, encoding="utf-8")

    def shell(self, commands, check=True):
        """Gives all that they print. What they export holds for later commands."""
        with tempfile.NamedTemporaryFile("r") as exports:
            result = subprocess.run(
                ["bash", "-eo", "pipefail", "-c", f"{commands}\nenv -0 >{exports.name}"],
                cwd=self.directory,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                timeout=300,
            )
            if result.returncode == 0:
                pairs = exports.read().split("\0")[:-1]
                self.environment = dict(pair.split("=", 1) for pair in pairs)
            elif check:
                raise AssertionError(f"{commands}\ngave {result.returncode}:\n{result.stdout}")
        return result.stdout

    def follow(self, block):
        follow = getattr(self, f"follow_{block.language}", None)
        assert follow, f"no test covers this block of '{block.language}':\n{block.code}"
        follow(block)

    def follow_sh(self, block):
        """A program that the commands make is run too."""
        self.shell(block.code + ("./game" if " -o game " in block.code else ""))

    def follow_console(self, block):
        """Each command after a $ must print just what is shown."""
        before, *exchanges = re.split(r"(?m)^\$ ", block.code)
        assert not before, f"no command prints this:\n{before}"
        for command, shown in (exchange.split("\n", 1) for exchange in exchanges):
            printed = self.shell(command, check=False)
            assert printed == shown, f"{command}\nprints\n{printed}and not\n{shown}"

    def follow_c(self, block):
        """A fragment goes into its own file of fragments/, and that into frame.c.in."""
        program = block.code
        if "int main(" not in program:
            for path in (f"fragments/{block.place}.c.in", "frame.c.in"):
                assert (HERE / path).exists(), f"this fragment needs its surroundings in {path}"
                program = (HERE / path).read_text(encoding="utf-8").replace("@CODE@", program)
        self.write("block.c", program)
        self.shell(f"cc {WARNINGS} block.c $(pkg-config --cflags --libs texbake texbake-baked)")
        printed = self.shell("./a.out")
        assert bool(printed) == ("    printf(" in program), f"it printed '{printed}'"

    def follow_csv(self, block):
        self.write("menu.csv", block.code)
        self.shell("texbake --strings menu.csv --check --missing box")

    def follow_json(self, block):
        document = json.loads(block.code)
        kind = document.get("format", "").removeprefix("texbake-")
        assert kind, "it has no format, and so no schema"
        jsonschema.validate(document, read_json(SOURCE / f"docs/{kind}.schema.json"))
        if kind == "project":
            self.write("texbake.json", block.code)
            self.shell("texbake --project texbake.json")

    def follow_cmake(self, block):
        package = "" if "find_package" in block.code else "find_package(texbake REQUIRED)\n"
        linking = "target_link_libraries(game PRIVATE texbake::texbake)\n"
        linking = "" if "target_link_libraries" in block.code else linking
        self.write("CMakeLists.txt", CMAKE_PROJECT + package + linking + block.code)
        self.shell("cmake -B built -G Ninja && cmake --build built && built/game")

    def follow_make(self, block):
        self.write("Makefile", block.code)
        self.check_rebuilding("env -u MAKEFLAGS make")

    def follow_ninja(self, block):
        self.write("build.ninja", block.code)
        self.check_rebuilding("ninja")

    def check_rebuilding(self, tool):
        """The page's project runs once after each loss."""
        for loss in ("rm -rf baked *.stamp", "rm baked/title.png", "rm *.d baked/title.png"):
            self.shell(loss)
            runs = ["--project" in self.shell(tool) for _ in range(2)]
            assert runs == [True, False], f"after '{loss}', two builds ran texbake: {runs}"
            self.shell("test -s baked/title.png")


def needs_newer_harfbuzz(block):
    """tests/command/test_colr.py runs such a block in the npm tier."""
    return block.place == "gallery/colrv1-emoji" and not can_draw_colr_version_1()


def draw_gallery():
    with tempfile.TemporaryDirectory() as directory:
        reader = Reader(Path(directory), os.environ)
        (reader.directory / "examples").symlink_to(SOURCE / "examples")
        for block in MANUAL["gallery"].blocks:
            if needs_newer_harfbuzz(block):
                continue
            reader.follow(block)
            if block.picture:
                shutil.copyfile(reader.directory / block.picture, IMAGES / block.picture)


if __name__ == "__main__":
    if sys.argv[1:] != ["--draw"]:
        sys.exit(__doc__)
    draw_gallery()
