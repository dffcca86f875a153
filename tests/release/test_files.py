"""The files of a release, in $TEXBAKE_RELEASE: what they import and export, and their licences."""

import hashlib
import os
import re
import shutil
import struct
import subprocess
from pathlib import Path

from support import SANS, SOURCE, CommandTest

RELEASE = Path(os.environ["TEXBAKE_RELEASE"])
EXAMPLE = SOURCE / "examples/label.c"


def read_output(*command, timeout=120, **settings):
    return subprocess.check_output(command, text=True, timeout=timeout, **settings)


def link_program(compiler, release, source, library, output):
    paths = [f"-I{release}/include", f"-L{release}/lib"]
    read_output(*compiler, "-std=c23", *paths, source, f"-l{library}", "-o", output)


def link_for_linux(release, *arguments):
    link_program(["cc", f"-Wl,-rpath,{release}/lib"], release, *arguments)


def link_for_windows(release, *arguments):
    compiler = ["clang-22", "--target=x86_64-w64-mingw32", "-DTEXBAKE_SHARED"]
    link_program(compiler, release, *arguments)


class ReleaseTest(CommandTest):
    def assert_has_licenses(self, directory):
        pinned = (SOURCE / "cmake/bundled/sources.cmake").read_text()
        names = re.findall(r"^texbake_pin_source\((\w+)", pinned, re.MULTILINE)
        self.assertIn("harfbuzz", names)
        for name in names:
            self.assertTrue(any((directory / name).iterdir()), name)
        for name in ("LICENSE", "CREDITS.md", "NotoSans-OFL.txt", "Tiny5-OFL.txt"):
            self.assertTrue((directory / name).is_file(), name)

    def assert_exports_only_api(self, symbols):
        self.assertIn("texbake_render", symbols)
        self.assertEqual([name for name in symbols if not name.startswith("texbake_")], [])


class LinuxTest(ReleaseTest):
    def test_has_licenses(self):
        self.assert_has_licenses(RELEASE / "licenses")

    def test_command_runs_in_empty_chroot(self):
        arguments = ["Hello", "--outline=2", "-o", "a.png"]
        shutil.copy(RELEASE / "texbake", self.directory)
        as_root = [] if os.geteuid() == 0 else ["unshare", "--map-root-user"]
        read_output(*as_root, "/usr/sbin/chroot", self.directory, "/texbake", *arguments)
        expected = self.assert_succeeds(*arguments[:-1], "-").stdout
        self.assertEqual((self.directory / "a.png").read_bytes(), expected)

    def test_shared_libraries_import_only_c_library(self):
        for name in ("libtexbake.so", "libtexbake_baked.so"):
            headers = read_output("objdump", "--private-headers", RELEASE / "lib" / name)
            imports = set(re.findall(r"NEEDED +(\S+)", headers))
            self.assertIn("libc.so.6", imports)
            self.assertLessEqual(imports, {"libc.so.6", "libm.so.6", "ld-linux-x86-64.so.2"})

    def test_shared_library_exports_only_api(self):
        library = RELEASE / "lib/libtexbake.so"
        self.assert_exports_only_api(read_output("nm", "-Dj", "--defined-only", library).split())

    def test_cmake_project_finds_and_links_package(self):
        self.write(
            "CMakeLists.txt",
            "cmake_minimum_required(VERSION 4.4)\nproject(game C)\nset(CMAKE_C_STANDARD 23)\n"
            f'find_package(texbake REQUIRED)\nadd_executable(game "{EXAMPLE}")\n'
            "target_link_libraries(game PRIVATE texbake::texbake)\n",
        )
        read_output("cmake", "-B", "build", f"-DCMAKE_PREFIX_PATH={RELEASE}", cwd=self.directory)
        read_output("cmake", "--build", "build", cwd=self.directory)
        self.assertRegex(read_output(self.directory / "build/game", SANS), r"^\d+ x \d+\n$")

    def test_game_fetches_texbake_with_bundled_dependencies(self):
        shutil.copytree(SOURCE / "tests/package/consumer", self.directory / "game")
        options = [
            f"-DTEXBAKE_URL={SOURCE.as_uri()}",
            f"-DFETCHCONTENT_SOURCE_DIR_TEXBAKE={SOURCE}",
            "-DTEXBAKE_BUNDLED_DEPENDENCIES=ON",
            f"-DTEXBAKE_SOURCE_CACHE={os.environ['TEXBAKE_SOURCE_CACHE']}",
            "-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON",
            "-Wno-unused-cli",
        ]
        build = self.directory / "build"
        read_output("cmake", "-S", self.directory / "game", "-B", build, *options)
        read_output("cmake", "--build", build, timeout=1800)

        self.assert_succeeds("Hello", "--size=24", "-o", "expected.rgba")
        expected = (self.directory / "expected.rgba").read_bytes()
        self.assertEqual((build / "hello.rgba").read_bytes(), expected)
        for program in ("label", "label_cpp"):
            self.assertEqual(subprocess.check_output([build / program]), expected)
            headers = read_output("objdump", "--private-headers", build / program)
            self.assertNotRegex(headers, r"NEEDED +lib(freetype|harfbuzz|icu|png|cjson|deflate|z)")


class WindowsTest(ReleaseTest):
    def test_has_licenses(self):
        self.assert_has_licenses(RELEASE / "licenses")

    def test_files_import_only_system_libraries(self):
        for name in ("texbake.exe", "libtexbake.dll", "libtexbake_baked.dll"):
            headers = read_output("llvm-readobj-22", "--coff-imports", RELEASE / name)
            imports = set(re.findall(r"name: (\S+)", headers.lower()))
            self.assertIn("kernel32.dll", imports)
            self.assertLessEqual(imports, {"kernel32.dll", "msvcrt.dll", "advapi32.dll"})

    def test_shared_library_exports_only_api(self):
        exports = read_output("llvm-readobj-22", "--coff-exports", RELEASE / "libtexbake.dll")
        self.assert_exports_only_api(re.findall(r"Name: (\S+)", exports))

    def test_example_links_shared_library(self):
        link_for_windows(RELEASE, EXAMPLE, "texbake", RELEASE / "label.exe")
        self.assertRegex(read_output("wine", RELEASE / "label.exe", SANS), r"^\d+ x \d+\n$")


class MacosTest(ReleaseTest):
    FILES = [
        RELEASE / name for name in ("texbake", "lib/libtexbake.dylib", "lib/libtexbake_baked.dylib")
    ]

    def read_headers(self, path, option):
        return read_output("llvm-objdump-22", "--macho", option, path)

    def test_has_licenses(self):
        self.assert_has_licenses(RELEASE / "licenses")

    def test_files_are_arm64(self):
        for path in self.FILES:
            self.assertRegex(self.read_headers(path, "--private-header"), r"MH_MAGIC_64 +ARM64 ")

    def test_files_import_only_system_library(self):
        for path in self.FILES:
            headers = self.read_headers(path, "--private-headers")
            imports = re.findall(r"cmd LC_\w*LOAD\w*_DYLIB\n.*\n +name (\S+)", headers)
            self.assertEqual(imports, ["/usr/lib/libSystem.B.dylib"])

    def test_signature_matches_every_page(self):
        for path in self.FILES:
            headers = self.read_headers(path, "--private-headers")
            start = int(re.search(r"LC_CODE_SIGNATURE\n.*\n +dataoff (\d+)", headers)[1])
            data = path.read_bytes()
            # The first blob of the signature is the code directory.
            directory = data[start + struct.unpack_from(">I", data, start + 16)[0] :]
            magic, hash_offset, code_size, page_shift = struct.unpack_from(
                ">I12xI12xI3xB", directory
            )
            self.assertEqual((magic, code_size), (0xFADE0C02, start))
            page_size = 1 << page_shift
            expected = b"".join(
                hashlib.sha256(data[offset : min(offset + page_size, code_size)]).digest()
                for offset in range(0, code_size, page_size)
            )
            self.assertTrue(directory[hash_offset:].startswith(expected), path.name)


class NpmTest(ReleaseTest):
    def test_has_licenses(self):
        self.assert_has_licenses(RELEASE / "node_modules/texbake/licenses")

    def test_package_is_within_size_limit(self):
        (package,) = RELEASE.glob("texbake-*.tgz")
        self.assertLessEqual(package.stat().st_size, 2_500_000)
