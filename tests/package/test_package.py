"""Uses texbake as others receive it: installed, packed or fetched, away from the checkout.

TEXBAKE_BUILD names a finished static build, whose command gives the reference pixels.
"""

import os
import re
import shlex
import shutil
import subprocess
import tarfile
import tempfile
import time
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
STATIC_BUILD = Path(os.environ["TEXBAKE_BUILD"]).resolve()
FONTS = {"sans": SOURCE / "fonts/NotoSans-Regular.ttf", "pixel": SOURCE / "fonts/Tiny5-Regular.ttf"}
HELLO = ["Hello", "--size", "24"]


def run(*command, cwd=None, input=b"", **environment):
    """Returns the standard output of a command, which must succeed."""
    command = [str(word) for word in command]
    environment = os.environ | {name: str(value) for name, value in environment.items()}
    result = subprocess.run(command, cwd=cwd, env=environment, input=input, capture_output=True)
    if result.returncode != 0:
        output = (result.stdout + result.stderr).decode(errors="replace")
        raise AssertionError(f"{shlex.join(command)} gave {result.returncode}:\n{output}")
    return result.stdout


def cmake_build(source, build, *options, **environment):
    run("cmake", "-S", source, "-B", build, *options, **environment)
    run("cmake", "--build", build, **environment)
    return build


def files_under(directory):
    return {str(path.relative_to(directory)) for path in directory.rglob("*") if not path.is_dir()}


def needed_libraries(binary):
    dynamic = run("readelf", "--dynamic", binary, LC_ALL="C").decode()
    return re.findall(r"\(NEEDED\).*\[(.*)\]", dynamic)


class PackageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.home = Path(tempfile.mkdtemp(prefix="texbake-package-"))
        cls.addClassCleanup(shutil.rmtree, cls.home)
        cls.consumer = shutil.copytree(Path(__file__).parent / "consumer", cls.home / "consumer")
        cls.version = re.search(
            r"\d+\.\d+\.\d+", run(STATIC_BUILD / "texbake", "--version").decode()
        )[0]

    def setUp(self):
        self.directory = Path(tempfile.mkdtemp(dir=self.home))

    def draw(self, command, *options):
        run(command, *HELLO, *options, "-o", "drawn.rgba", cwd=self.directory)
        return (self.directory / "drawn.rgba").read_bytes()

    def modules_without_freetype(self):
        """A directory for PKG_CONFIG_LIBDIR, as on a machine that has cJSON alone."""
        directory = Path(tempfile.mkdtemp(dir=self.directory))
        modules = run("pkg-config", "--variable=pcfiledir", "libcjson").decode().strip()
        shutil.copy(Path(modules, "libcjson.pc"), directory)
        return directory

    def assert_is_hello(self, pixels, font="sans"):
        self.assertIn(255, pixels)
        self.assertEqual(pixels, self.draw(STATIC_BUILD / "texbake", "--font", f"builtin:{font}"))

    def assert_reader_works(self, program):
        run(
            STATIC_BUILD / "texbake",
            "--atlas",
            "--chars",
            "Helo",
            "-o",
            "ui.png",
            cwd=self.directory,
        )
        atlas = (self.directory / "ui.json").read_bytes()
        self.assertEqual(run(program, input=atlas), b"5 quads, 0 missing\n")
        self.assertNotRegex(run("ldd", program).decode(), "lib(freetype|harfbuzz|icuuc)")

    def assert_consumer_works(self, build):
        self.assert_reader_works(build / "reader")
        self.assert_is_hello(run(build / "label"))
        self.assert_is_hello(run(build / "label_cpp"))
        self.assert_is_hello((build / "hello.rgba").read_bytes())
        self.assert_is_hello((build / "assets/hello.rgba").read_bytes())


class InstalledChecks:
    """What holds for a static and for a shared build. The tree is moved after it is installed."""

    @classmethod
    def install(cls, build):
        cls.build = build
        run("cmake", "--install", build, "--prefix", cls.home / "installed")
        cls.prefix = (cls.home / "installed").rename(cls.home / "moved")
        cls.libdir = next(cls.prefix.rglob("pkgconfig")).parent

    def pkg_config(self, *arguments, **environment):
        path = self.libdir / "pkgconfig"
        return shlex.split(
            run("pkg-config", *arguments, PKG_CONFIG_PATH=path, **environment).decode()
        )

    def compile(self, source, *flags):
        program = self.directory / "program"
        run("cc", self.consumer / source, "-o", program, f"-Wl,-rpath,{self.libdir}", *flags)
        return program

    def find_package(self, *options, **environment):
        options = (f"-DCMAKE_PREFIX_PATH={self.prefix}", *options)
        return cmake_build(self.consumer, self.directory / "build", *options, **environment)

    def pack(self, generator, pattern):
        run("cpack", "-G", generator, "-B", self.directory, cwd=self.build)
        (package,) = self.directory.glob(pattern)
        return package

    def assert_is_whole(self, prefix):
        self.assertEqual(files_under(prefix), files_under(self.prefix))
        self.assert_is_hello(self.draw(prefix / "bin/texbake"))

    def test_command(self):
        self.assert_is_hello(self.draw(self.prefix / "bin/texbake"))

    def test_documents(self):
        documents = [
            "LICENSE",
            "CREDITS.md",
            "CLDR-LICENSE.txt",
            "NotoSans-OFL.txt",
            "Tiny5-OFL.txt",
        ]
        self.assertLessEqual(set(documents), files_under(self.prefix / "share/doc/texbake"))
        self.assertIn(".TH TEXBAKE 1", (self.prefix / "share/man/man1/texbake.1").read_text())
        self.assertIn("atlas.schema.json", files_under(self.prefix / "share/texbake"))

    def test_each_header_stands_alone(self):
        headers = files_under(self.prefix / "include")
        self.assertEqual(headers, files_under(SOURCE / "include"))
        flags = ["-fsyntax-only", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-I."]
        # A game includes them in whichever standard it is written in.
        for language, year in ("c", 11), ("c", 23), ("c++", 11), ("c++", 23):
            standard = [f"-x{language}", f"-std={language}{year}"]
            run("cc", *standard, *flags, *headers, cwd=self.prefix / "include")

    def test_package_files_hold_no_path_of_the_build(self):
        files = [*self.libdir.rglob("*.cmake"), *self.libdir.rglob("*.pc")]
        self.assertTrue(files)
        for file in files:
            for path in (SOURCE, self.build, self.home):
                self.assertNotIn(f"{path}/", file.read_text(), file.name)

    def test_find_package(self):
        self.assert_consumer_works(self.find_package(f"-DVERSION={self.version}"))

    def test_find_package_accepts_request_for_older_minor_version(self):
        self.assert_consumer_works(self.find_package("-DVERSION=0.1"))

    def test_find_package_names_an_unknown_component(self):
        with self.assertRaisesRegex(
            AssertionError, r"'oven' cannot be used: it is not\s+installed"
        ):
            self.find_package("-DCOMPONENTS=oven")

    def test_pkg_config(self):
        self.assertEqual(self.pkg_config("--modversion", "texbake"), [self.version])
        for options in ([], ["--static"]):
            with self.subTest(options=options):
                flags = self.pkg_config("--cflags", "--libs", *options, "texbake")
                self.assert_is_hello(run(self.compile("label.c", *flags)))

    def test_reader_through_find_package_without_freetype(self):
        modules = self.modules_without_freetype()
        build = self.find_package("-DCOMPONENTS=baked", PKG_CONFIG_LIBDIR=modules)
        self.assert_reader_works(build / "reader")

    def test_reader_through_pkg_config_without_freetype(self):
        modules = self.modules_without_freetype()
        flags = self.pkg_config("--cflags", "--libs", "texbake-baked", PKG_CONFIG_LIBDIR=modules)
        self.assert_reader_works(self.compile("reader.c", *flags))

    def test_tarball(self):
        with tarfile.open(self.pack("TGZ", f"texbake-{self.version}-*.tar.gz")) as tarball:
            (top,) = {Path(name).parts[0] for name in tarball.getnames()}
            run("tar", "-xf", tarball.name, cwd=self.directory)
        self.assert_is_whole(self.directory / top)

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "needs Debian's packaging tools")
    def test_deb(self):
        deb = self.pack("DEB", f"texbake_{self.version}_*.deb")
        run("dpkg-deb", "--extract", deb, self.directory / "root")
        self.assert_is_whole(self.directory / "root/usr")

        depends = run("dpkg-deb", "--field", deb, "Depends").decode()
        packages = [entry.split()[0] for entry in depends.split(",")]
        supplied = {Path(path).name for path in run("dpkg", "-L", *packages).decode().split()}
        supplied |= {path.name for path in self.libdir.iterdir()}
        for binary in (self.prefix / "bin/texbake", *self.libdir.glob("*.so")):
            self.assertLessEqual(set(needed_libraries(binary)), supplied)


class Static(InstalledChecks, PackageTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.install(STATIC_BUILD)

    def test_a_program_carries_only_the_fonts_that_it_opens(self):
        flags = self.pkg_config("--cflags", "--libs", "texbake")
        for define, drawn, carried in (
            (f'FONT_FILE="{FONTS["sans"]}"', "sans", []),
            ("FONT_SANS", "sans", ["sans"]),
            ("FONT_PIXEL", "pixel", ["pixel"]),
        ):
            with self.subTest(define):
                program = self.compile("label.c", f"-D{define}", *flags)
                self.assert_is_hello(run(program), drawn)
                binary = program.read_bytes()
                found = [name for name, file in FONTS.items() if file.read_bytes() in binary]
                self.assertEqual(found, carried)

    def test_program_without_tables_links_no_table_reader(self):
        flags = self.pkg_config("--cflags", "--libs", "texbake")
        program = self.compile("label.c", *flags)
        self.assertNotRegex(run("nm", program).decode(), "XML_|yaml_|txb_table_")

    def test_command_does_not_copy_icu_data_when_it_starts(self):
        # ICU's archive beside its shared data makes the loader copy 31 MB on every run.
        relocations = run("readelf", "--relocs", "--wide", self.prefix / "bin/texbake").decode()
        self.assertEqual(re.findall(r"_COPY .*icudt.*", relocations), [])

    def test_archives_define_only_prefixed_names(self):
        archives = self.libdir.glob("*.a")
        names = run("nm", "--extern-only", "--defined-only", "-j", *archives).decode().split()
        self.assertIn("texbake_render", names)
        self.assertEqual([name for name in names if not name.startswith(("texbake_", "txb_"))], [])

    def test_find_package_names_the_missing_modules(self):
        with self.assertRaisesRegex(AssertionError, r"(?s)'library' cannot be used.*freetype2"):
            self.find_package(PKG_CONFIG_LIBDIR=self.modules_without_freetype())


class Shared(InstalledChecks, PackageTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        options = ["-DBUILD_SHARED_LIBS=ON", "-DTEXBAKE_WERROR=ON"]
        cls.install(cmake_build(SOURCE, cls.home / "build", *options))

    def test_exports_are_the_public_api(self):
        headers = "".join(path.read_text() for path in self.prefix.rglob("*.h"))
        declared = re.findall(r"^TEXBAKE_API\b[^;(]*?(\w+)\(", headers, re.MULTILINE)
        libraries = self.libdir.glob("*.so")
        exported = run("nm", "--dynamic", "--defined-only", "-j", *libraries).decode().split()
        self.assertIn("texbake_render", declared)
        self.assertCountEqual(exported, declared)

    def test_python_and_luajit_examples(self):
        run(
            *("/usr/bin/python3", "-B", "-m", "unittest"),
            *("test_bindings.Python", "test_bindings.LuaJit"),
            PYTHONPATH=f"{SOURCE}/tests/bindings:{SOURCE}/tests/command",
            TEXBAKE=self.prefix / "bin/texbake",
            TEXBAKE_LIBRARY=self.libdir / "libtexbake.so",
        )

    def test_soname_follows_the_minor_version(self):
        soname = "libtexbake.so." + self.version.rsplit(".", 1)[0]
        dynamic = run("readelf", "--dynamic", self.libdir / "libtexbake.so", LC_ALL="C").decode()
        self.assertEqual(re.findall(r"\(SONAME\).*\[(.*)\]", dynamic), [soname])


class Assets(PackageTest):
    """texbake_add_assets(), from directories whose names need escaping."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        run("cmake", "--install", STATIC_BUILD, "--prefix", cls.home / "installed")

    def setUp(self):
        super().setUp()
        self.source = shutil.copytree(
            Path(__file__).parent / "assets", self.directory / "Bob's game"
        )
        self.build = self.directory / "my build"

    def configure(self, *options, **environment):
        prefix = f"-DCMAKE_PREFIX_PATH={self.home / 'installed'}"
        run("cmake", "-S", self.source, "-B", self.build, prefix, *options, **environment)

    def assert_bakes_once(self, *options):
        logs = [run("cmake", "--build", self.build, *options) for _ in range(2)]
        self.assertEqual([b"Baking" in log for log in logs], [True, False], logs)

    def replace_table(self, text):
        """Build tools go by times, so the table's must be past the stamp's."""
        table = self.source / "text/menu.csv"
        stamp = next(self.build.rglob("menu.texbake.stamp"))
        while table.write_text(text) and table.stat().st_mtime_ns <= stamp.stat().st_mtime_ns:
            time.sleep(0.005)

    def check_generator(self, generator):
        sources = files_under(self.source)
        labels = self.build / "text/menu/labels"
        self.configure("-G", generator)
        self.assert_bakes_once()
        (labels / "de/play.png").unlink()
        self.assert_bakes_once()
        self.assertTrue((labels / "de/play.png").exists())
        self.replace_table("key,en,de\nquit,Quit,Beenden\n")
        self.assert_bakes_once()
        self.assertEqual(files_under(labels / "de"), {"quit.png"})

        self.assertFalse((self.build / "data").exists())
        self.assert_bakes_once("--target", "title")
        self.assert_is_hello((self.build / "data/title.rgba").read_bytes())
        self.assertEqual(files_under(self.source), sources)

    def test_ninja(self):
        self.check_generator("Ninja")

    def test_make(self):
        self.check_generator("Unix Makefiles")

    def test_a_cross_build_runs_the_host_command(self):
        host = self.directory / "host/texbake"
        host.parent.mkdir()
        host.write_text(f'#!/bin/sh\necho on the host\nexec "{STATIC_BUILD}/texbake" "$@"\n')
        host.chmod(0o755)
        for options, path in [
            ([f"-DTEXBAKE_HOST_COMMAND={host}"], os.environ["PATH"]),
            ([], f"{host.parent}{os.pathsep}{os.environ['PATH']}"),
        ]:
            self.configure("-DCMAKE_SYSTEM_NAME=Generic", *options, PATH=path)
            self.assertIn(b"on the host", run("cmake", "--build", self.build))
            shutil.rmtree(self.build)

    @unittest.skipIf(shutil.which("texbake"), "there is a texbake on the PATH")
    def test_a_cross_build_with_no_host_command(self):
        with self.assertRaisesRegex(AssertionError, "TEXBAKE_HOST_COMMAND"):
            self.configure("-DCMAKE_SYSTEM_NAME=Generic")


class ReaderAlone(PackageTest):
    OPTION = "-DTEXBAKE_BUILD_LIBRARY=OFF"

    def test_installing_with_cjson_alone(self):
        modules = {"PKG_CONFIG_LIBDIR": self.modules_without_freetype()}
        build = cmake_build(SOURCE, self.directory / "texbake", self.OPTION, **modules)
        run("cmake", "--install", build, "--prefix", self.directory / "prefix")
        prefix = f"-DCMAKE_PREFIX_PATH={self.directory / 'prefix'}"
        game = cmake_build(self.consumer, self.directory / "game", prefix, **modules)
        self.assert_reader_works(game / "reader")

    def test_a_game_with_its_own_cjson_needs_no_pkg_config(self):
        options = [f"-DTEXBAKE_DIRECTORY={SOURCE}", "-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON"]
        game = cmake_build(self.consumer, self.directory / "game", self.OPTION, *options)
        self.assert_reader_works(game / "reader")


class Fetched(PackageTest):
    def snapshot(self):
        """A repository of the working tree, so that uncommitted changes are tested too."""
        repository = self.directory / "repository"
        top_level = shutil.ignore_patterns(".git", "build", "build-*", "dist")

        def ignore(directory, names):
            return top_level(directory, names) if Path(directory) == SOURCE else {"node_modules"}

        shutil.copytree(SOURCE, repository, ignore=ignore)
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        for arguments in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "Snapshot"]):
            run("git", *identity, *arguments, cwd=repository, GIT_CONFIG_GLOBAL=os.devnull)
        return repository

    def test_fetch_content(self):
        url = self.snapshot().as_uri()
        build = cmake_build(self.consumer, self.directory / "build", f"-DTEXBAKE_URL={url}")
        self.assert_consumer_works(build)

        # The game's build type, install and packages stay its own.
        self.assertIn("CMAKE_BUILD_TYPE:STRING=\n", (build / "CMakeCache.txt").read_text())
        self.assertFalse((build / "CPackConfig.cmake").exists())
        run("cmake", "--install", build, "--prefix", self.directory / "installed")
        self.assertEqual(files_under(self.directory / "installed"), set())
