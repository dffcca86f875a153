"""What the command's tests share: running it in a temporary directory, reading its files, fonts."""

import ctypes
import functools
import json
import os
import re
import resource
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

SOURCE = Path(__file__).resolve().parents[2]
TEXBAKE = Path(os.environ.get("TEXBAKE", SOURCE / "build/texbake")).resolve()
FONTS = Path(os.environ.get("TEXBAKE_TEST_FONTS", "/usr/share/fonts"))


def noto(name):
    return FONTS / f"truetype/noto/Noto{name}.ttf"


SANS = SOURCE / "fonts/NotoSans-Regular.ttf"  # builtin:sans
PIXEL = SOURCE / "fonts/Tiny5-Regular.ttf"  # builtin:pixel
ARABIC = noto("SansArabic-Regular")
CJK = FONTS / "opentype/noto/NotoSansCJK-Regular.ttc"
DEVANAGARI = noto("SansDevanagari-Regular")
EMOJI = noto("ColorEmoji")
HEBREW = noto("SansHebrew-Regular")
INTER = FONTS / "truetype/inter-vf/Inter.var.ttf"
ITALIC = noto("Serif-Italic")
PROGGY = FONTS / "truetype/proggy/ProggyTiny.ttf"
ROBOTO = FONTS / "truetype/roboto/unhinted/RobotoTTF/Roboto-Regular.ttf"
SPLEEN = FONTS / "opentype/spleen/spleen-8x16.otf"
TERMINUS = FONTS / "opentype/terminus/terminus-normal.otb"
THAI = noto("SansThai-Regular")
UNIFONT = FONTS / "opentype/unifont/unifont.otf"

JOB_FAILED = 1
USAGE_ERROR = 2


def format_options(**options):
    """size=24, pot=True, font=[a, b] gives --size=24 --pot --font=a --font=b."""
    arguments = []
    for name, values in options.items():
        for value in values if isinstance(values, list) else [values]:
            flag = "--" + name.replace("_", "-")
            if value is not None and value is not False:
                arguments.append(flag if value is True else f"{flag}={value}")
    return arguments


def limit_file_size(size):
    """A `process` whose writes fail past a size, as on a full disk."""
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


def limit_memory():
    """A `process` with 1 GiB of memory. AddressSanitizer maps terabytes, so it gets no cap."""
    if is_sanitized():
        return {}
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))}


@functools.cache
def is_sanitized():
    return b"__asan_init" in TEXBAKE.read_bytes()


@functools.cache
def can_draw_colr_version_1():
    versions = subprocess.check_output([TEXBAKE, "--version"], text=True)
    return int(re.search(r"HarfBuzz (\d+)", versions)[1]) >= 7


def get_unprivileged_settings():
    """A `process` that permissions bind. Root stays the files' owner, and gives up its powers."""
    if os.geteuid() != 0:
        return {}
    prctl = ctypes.CDLL(None).prctl
    set_secure_bits, no_root = 28, 1

    def drop_privileges():
        if prctl(set_secure_bits, no_root, 0, 0, 0) != 0:
            raise OSError("cannot give up root's powers")

    return {"preexec_fn": drop_privileges}


def is_manifest(path):
    """Whether a file is the hidden list of a single job's outputs."""
    return Path(path).match(".texbake-*.manifest")


def read_png(path):
    """Rows of pixels, as ints so that differences do not wrap."""
    with Image.open(path) as image:
        return np.asarray(image).astype(int)


def read_json(path):
    return json.loads(Path(path).read_text(encoding="utf-8"))


def get_ink_box(plane):
    """The left, top, right and bottom of what is not zero; the last two are exclusive."""
    rows, columns = np.nonzero(plane)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


def crop(plane):
    left, top, right, bottom = get_ink_box(plane)
    return plane[top:bottom, left:right]


class Layout:
    """A text and its --metrics, whose keys are attributes."""

    def __init__(self, text, metrics):
        self.text = text
        self.__dict__.update(metrics)

    def get_text(self, item):
        """The characters of a line or a cluster."""
        return self.text.encode()[slice(item["start"], item["end"])].decode()

    @property
    def line_texts(self):
        return [self.get_text(line) for line in self.lines]

    def each(self, key):
        """One field of every glyph."""
        return [glyph[key] for glyph in self.glyphs]


class Texture(Layout):
    """A layout with its pixels."""

    def __init__(self, text, metrics, pixels):
        super().__init__(text, metrics)
        self.pixels = pixels
        self.alpha = pixels[..., 3] if pixels.ndim == 3 else pixels


class CommandTest(unittest.TestCase):
    """Each test runs the command in a new directory. Keyword arguments go to format_options()."""

    def setUp(self):
        temporary = tempfile.TemporaryDirectory(prefix="texbake-test-")
        self.addCleanup(temporary.cleanup)
        self.directory = Path(temporary.name)

    def write(self, name, contents):
        path = self.directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def snapshot(self):
        """Everything in the directory, with the bytes of each file."""
        return {
            path.relative_to(self.directory).as_posix(): path.read_bytes()
            if path.is_file()
            else None
            for path in self.directory.rglob("*")
        }

    def list_outputs(self):
        """The names of snapshot(), sorted and without manifests."""
        return sorted(name for name in self.snapshot() if not is_manifest(name))

    def run_command(self, *arguments, stdin=b"", process=None, **options):
        """`process` is passed to subprocess.run. Standard output is bytes, standard error text."""
        settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **(process or {})}
        result = subprocess.run(
            [
                TEXBAKE,
                *format_options(**options),
                *(a if isinstance(a, bytes) else str(a) for a in arguments),
            ],
            cwd=self.directory,
            input=stdin,
            timeout=120,
            **settings,
        )
        result.stderr = result.stderr.decode()
        return result

    def assert_succeeds(self, *arguments, **options):
        result = self.run_command(*arguments, **options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result

    def assert_fails(self, status, causes, *arguments, **options):
        """Expects one line that holds each of `causes`, and the directory as it was."""
        before = self.snapshot()
        result = self.run_command(*arguments, **options)
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertRegex(result.stderr, r"\Atexbake: .+\n\Z")
        for cause in [causes] if isinstance(causes, str) else causes:
            self.assertIn(cause, result.stderr)
        self.assertFalse(result.stdout)
        self.assertEqual(self.snapshot(), before)
        return result.stderr

    def lay_out(self, text, *arguments, **options):
        result = self.assert_succeeds(*arguments, "--metrics", "-", "--", text, **options)
        return Layout(text, json.loads(result.stdout))

    def render(self, text, *arguments, **options):
        """Also checks that the metrics give the image's size. `notes` is standard error."""
        output = ["-o", "out.png", "--metrics", "-"]
        result = self.assert_succeeds(*arguments, *output, "--", text, **options)
        texture = Texture(text, json.loads(result.stdout), read_png(self.directory / "out.png"))
        texture.notes = result.stderr
        self.assertEqual(texture.alpha.shape, (texture.height, texture.width))
        return texture

    def assert_pixels(self, actual, expected, tolerance=0):
        self.assertEqual(actual.shape, expected.shape)
        self.assertLessEqual(np.abs(actual - expected).max(), tolerance)
