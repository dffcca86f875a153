"""The set-up scripts. A PATH of stand-ins keeps them from the system's package manager."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"


class ScriptTest(unittest.TestCase):
    def setUp(self):
        self.directory = Path(tempfile.mkdtemp(prefix="texbake-scripts-"))
        self.addCleanup(shutil.rmtree, self.directory)

    def make_stub(self, name, body):
        (self.directory / name).write_text(f"#!/bin/sh\n{body}\n")
        (self.directory / name).chmod(0o755)


class InstallPackages(ScriptTest):
    def setUp(self):
        super().setUp()
        for tool in ("awk", "bash", "dirname", "env", "fold", "grep", "sort", "xargs", "echo"):
            (self.directory / tool).symlink_to(shutil.which(tool))

    def imitate_debian(self, missing, apt_status=0):
        self.make_stub("dpkg-query", f'case $4 in {missing}) exit 1 ;; esac; echo "installed"')
        self.make_stub("apt-get", f'echo "apt-get $*"; exit {apt_status}')
        self.make_stub("sudo", 'echo sudo; exec "$@"')

    def install(self, *groups, status=0):
        command = [SCRIPTS / "install-packages", *groups]
        result = subprocess.run(
            command, env={"PATH": self.directory}, capture_output=True, text=True
        )
        self.assertEqual((result.returncode, result.stdout), (status, ""), result.stderr)
        return result.stderr

    def test_installs_and_names_only_what_is_missing(self):
        self.imitate_debian(missing="libstb-dev|love|shfmt")
        messages = self.install("build", "lint")
        self.assertIn("Installing libstb-dev shfmt\n", messages)
        self.assertRegex(messages, r"apt-get .* update\n(sudo\n)?apt-get .* libstb-dev shfmt\n$")
        self.assertEqual("sudo" in messages, os.geteuid() != 0)

    def test_is_silent_when_nothing_is_missing(self):
        self.imitate_debian(missing="love")
        self.assertEqual(self.install("build"), "")

    def test_a_command_on_the_path_stands_in_for_its_package(self):
        self.imitate_debian(missing="nodejs")
        self.assertIn("Installing nodejs\n", self.install("engines"))
        self.make_stub("node", "")
        self.assertEqual(self.install("engines"), "")

    def test_fails_when_apt_does(self):
        self.imitate_debian(missing="libstb-dev", apt_status=100)
        self.install("build", status=100)

    def test_lists_the_packages_on_other_systems(self):
        self.assertRegex(self.install("build"), r"(?s)not Debian or Ubuntu.*libfreetype-dev")

    def test_refuses_an_unknown_group(self):
        self.assertIn("no group 'oven'", self.install("oven", "build", status=2))


class Rerun(ScriptTest):
    """A step that fails reports the cause, and leaves nothing that fails the next run."""

    def run_steps(self, steps):
        header = (
            f"set -euo pipefail; source '{SCRIPTS}/common.sh'; source $root/tests/windows/wine.sh"
        )
        return subprocess.run(
            ["bash", "-c", f"{header}\n{steps}"],
            cwd=self.directory,
            env={**os.environ, "PATH": f"{self.directory}:{os.environ['PATH']}"},
            capture_output=True,
            text=True,
        )

    def start_wine(self, interruption=":"):
        """Like the real wineboot, the stand-in fails in a prefix that it did not complete."""
        self.make_stub("wineserver", "")
        self.make_stub(
            "wine",
            f"""cd "$WINEPREFIX"
            if [ -e partial ]; then echo "could not load kernel32.dll"; exit 53; fi
            touch partial; {interruption}; rm partial; echo boot >>history""",
        )
        return self.run_steps('start_wine "$PWD/build"')

    def test_failed_wineboot_is_reported_and_rerun_passes(self):
        result = self.start_wine("echo out of disk space; exit 7")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, "wineboot exited with status 7.*\nout of disk space")
        self.assertEqual(self.start_wine().returncode, 0)

    def test_rerun_passes_after_kill_during_wineboot(self):
        self.assertEqual(self.start_wine("kill -KILL $PPID; exit").returncode, -9)
        self.assertTrue((self.directory / "build/wine/partial").exists())
        self.assertEqual(self.start_wine().returncode, 0)

    def test_complete_wine_prefix_is_reused(self):
        for _ in range(2):
            self.assertEqual(self.start_wine().stderr, "")
        self.assertEqual((self.directory / "build/wine/history").read_text(), "boot\nboot\n")

    def test_create_once_repeats_only_an_incomplete_run(self):
        steps = "fill() {{ mkdir prefix; {}; echo filled; }}; create_once prefix fill"
        outputs = [self.run_steps(steps.format(step)).stdout for step in ("false", ":", ":")]
        self.assertEqual(outputs, ["", "filled\n", ""])

    def test_failed_configuration_leaves_no_cached_result(self):
        (self.directory / "CMakeLists.txt").write_text(
            """cmake_minimum_required(VERSION 4.4)
            project(example NONE)
            set(IS_FOUND $ENV{IS_FOUND} CACHE BOOL "")
            if(NOT IS_FOUND)
              message(FATAL_ERROR "library not found")
            endif()"""
        )
        self.assertIn("library not found", self.run_steps("IS_FOUND=0 configure_source . b").stderr)
        self.assertEqual(self.run_steps("IS_FOUND=1 configure_source . b").returncode, 0)

    def test_silent_failure_names_its_command(self):
        for steps in "sh -c 'exit 3'", "step() { sh -c 'exit 3'; }; step", "quietly sh -c 'exit 3'":
            with self.subTest(steps):
                self.assertEqual(self.run_steps(steps).stderr.count("status 3 from: sh -c"), 1)


class CompilerCheck(unittest.TestCase):
    def test_old_compiler_error_names_versions_and_remedy(self):
        for name, version in ("GNU", "15.2.0"), ("Clang", "19.1.7"), ("MSVC", "19.44"):
            with self.subTest(name):
                options = [f"-DCMAKE_C_COMPILER_ID={name}", f"-DCMAKE_C_COMPILER_VERSION={version}"]
                command = ["cmake", *options, "-P", SCRIPTS.parent / "cmake/compile.cmake"]
                result = subprocess.run(command, capture_output=True, text=True)
                self.assertEqual(result.returncode, 1)
                self.assertRegex(
                    " ".join(result.stderr.split()),
                    f"needs GCC 16 or Clang 20, .* is {name} {version}.* apt install clang-22",
                )


class CheckIncludes(ScriptTest):
    def check_include(self, path, header):
        (self.directory / path).parent.mkdir(parents=True, exist_ok=True)
        (self.directory / path).write_text(f'#include <stdio.h>\n#include "{header}"\n')
        command = [SCRIPTS / "check-includes", path]
        result = subprocess.run(command, cwd=self.directory, capture_output=True, text=True)
        self.assertEqual(result.returncode, 1 if result.stdout else 0, result.stderr)
        return result.stdout

    def test_accepts_same_and_earlier_directories(self):
        for header in "shaping/shaper.h", "base/arena.h":
            self.assertEqual(self.check_include("src/shaping/cache/a.c", header), "")

    def test_rejects_later_directory(self):
        message = self.check_include("src/font/a.h", "layout/text.h")
        self.assertIn("src/font/a.h:2: src/font must not include src/layout", message)

    def test_rejects_relative_path_and_unlisted_directory(self):
        self.assertIn("must start with", self.check_include("src/font/a.c", "../layout/text.h"))
        self.assertIn("add src/audio", self.check_include("src/audio/a.c", "base/arena.h"))


class Run(ScriptTest):
    def run_script(self, *arguments):
        return subprocess.run(
            [SCRIPTS / "run", *arguments], cwd=self.directory, capture_output=True
        )

    def test_works_in_the_callers_directory_and_leaves_standard_output_alone(self):
        self.assertEqual(self.run_script("Two words", "-o", "a b.png").returncode, 0)
        piped = self.run_script("Two words", "-o", "-").stdout
        self.assertEqual(piped[:4], b"\x89PNG")
        self.assertEqual(piped, (self.directory / "a b.png").read_bytes())

    def test_passes_the_status_on(self):
        self.assertEqual(self.run_script("--no-such-option").returncode, 2)
