"""ICU's data as scripts/cut-icu-data cuts it: the same results as the whole, or a clear error."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from support import CJK, EMOJI, HEBREW, JOB_FAILED, SANS, SOURCE, TEXBAKE, THAI, CommandTest, noto

FONTS = [SANS, THAI, CJK, EMOJI, HEBREW]
FONTS += [noto(f"Sans{script}-Regular") for script in ("Lao", "Khmer", "Myanmar", "Thaana")]
INPUT_TEST = TEXBAKE.parent / "tests/input_test"
JAPANESE = "ちょっと待ってください。ショップでチェックしましょう"
FILES = {
    "utf16.txt": "Grüße".encode("utf-16"),
    "utf32.txt": "Grüße".encode("utf-32"),
    "western.txt": "Grüße €".encode("cp1252"),
    "japanese.txt": JAPANESE.encode("shift_jis"),
    "table.csv": "key,en,he,dv\nyes,Yes,כן,އާން\n",
}


def wrap(text, *arguments):
    return [text, "--width=130", "--metrics=-", *arguments]


def read(name, *arguments):
    return ["--text-file", name, "--metrics=-", *arguments]


PLAIN = wrap("Well-known e\u0301le\u0300ves (שלום עולם) 👨\u200d👩\u200d👧 ❤\ufe0f 🇩🇪 1/2")
SHAPED_ATLAS = ["--atlas", "--strings=table.csv", "-o", "atlas.png"]
BY_PHRASE = wrap(JAPANESE, "--language=ja-u-lw-phrase", "--width=260")
LANGUAGES = "en de fi ko ja ja-JP zh zh-TW zh-Hant ja-u-lb-strict ja-u-lb-loose en-u-lb-normal"

# Under each option of the script are the jobs that need it, and what their errors name without it.
BASIC_JOBS = [PLAIN, SHAPED_ATLAS, read("utf16.txt"), read("utf32.txt")]
BASIC_JOBS += [wrap(JAPANESE, "--language", language) for language in LANGUAGES.split()]
BASIC_JOBS += [["ภาษาไทยที่ไม่ต้องตัดบรรทัด", "--metrics=-"]]
OPTIONAL_JOBS = {
    "--dictionaries": {
        "wrap Thai": wrap("ยินดีต้อนรับสู่โลกแห่งการผจญภัย"),
        "wrap Lao": wrap("ຍິນດີຕ້ອນຮັບສູ່ໂລກແຫ່ງການຜະຈົນໄພ"),
        "wrap Khmer": wrap("សូមស្វាគមន៍មកកាន់ពិភពលោក"),
        "wrap Burmese": wrap("ကမ္ဘာကြီးမှကြိုဆိုပါတယ်"),
    },
    "--phrases": {"'ja-u-lw-phrase'": BY_PHRASE},
    "--encodings": {
        "'windows-1252'": read("western.txt", "--encoding=windows-1252"),
        "'shift_jis'": read("japanese.txt", "--encoding=shift_jis"),
    },
}


def run(*command):
    environment = {**os.environ, "PATH": os.environ["PATH"] + ":/usr/sbin"}
    return subprocess.check_output(command, text=True, env=environment).strip()


def shared_data(program=TEXBAKE):
    """The library of ICU's data that a program loads, if it loads one."""
    if sys.platform != "linux" or not shutil.which("ldd"):
        return None
    listing = subprocess.run(["ldd", program], capture_output=True, text=True).stdout
    found = re.search(r"libicudata\S* => (.+) \(", listing)
    return found and found[1]


def using(data, without=None):
    """The settings of a process in which this data, less one item, stands in for ICU's own."""
    directory = Path(tempfile.mkdtemp(dir=data.parent))
    copy = directory / data.name
    run("icupkg", "--ignore-deps", *(["--remove", without] if without else []), data, copy)
    run("genccode", "-a", "gcc", "-e", data.stem[:-1], "-f", "data", "-d", directory, copy)
    run("cc", "-shared", directory / "data.S", "-o", directory / "data.so")
    return {"env": {**os.environ, "LD_PRELOAD": str(directory / "data.so")}}


@unittest.skipUnless(shared_data(), "needs a command that loads ICU as a shared library")
class CutData(CommandTest):
    def setUp(self):
        super().setUp()
        for name, contents in FILES.items():
            self.write(name, contents)

    def cut(self, *options):
        directory = self.enterContext(tempfile.TemporaryDirectory(prefix="texbake-test-"))
        return Path(
            run(SOURCE / "scripts/cut-icu-data", *options, "--from", shared_data(), directory)
        )

    def result(self, job, process=None):
        output = self.assert_succeeds(*job, font=FONTS, size=24, process=process).stdout
        return output, self.snapshot()

    def assert_same(self, jobs, process):
        for job in jobs:
            with self.subTest(job=job):
                self.assertEqual(self.result(job, process), self.result(job))

    def assert_refused(self, task, job, process):
        with self.subTest(task=task):
            self.assert_fails(
                JOB_FAILED, ["ICU's data", task], *job, font=FONTS, size=24, process=process
            )

    def test_the_least_data_does_the_basics_and_names_what_it_lacks(self):
        process = using(self.cut())
        self.assert_same(BASIC_JOBS, process)
        for jobs in OPTIONAL_JOBS.values():
            for task, job in jobs.items():
                self.assert_refused(task, job, process)

    def test_each_option_adds_all_that_its_jobs_need(self):
        for option, jobs in OPTIONAL_JOBS.items():
            self.assert_same(jobs.values(), using(self.cut(option)))

    def test_a_gap_in_the_least_data_is_an_error(self):
        data = self.cut()
        items = run("icupkg", "--ignore-deps", "--list", data).split()
        (directions,) = {"likelySubtags.res", "langInfo.res"}.intersection(items)
        for item, task, job in [
            ("uemoji.icu", "emoji", PLAIN),
            ("brkitr/char.brk", "grapheme", PLAIN),
            ("brkitr/line.brk", "wrap text", PLAIN),
            ("brkitr/ja.res", "'ja'", wrap(JAPANESE, "--language=ja")),
            ("brkitr/zh.res", "'zh-CN'", wrap(JAPANESE, "--language=zh-CN")),
            (directions, "direction", SHAPED_ATLAS),
        ]:
            self.assert_refused(task, job, using(data, without=item))

    def test_phrase_rules_without_their_dictionary_are_an_error(self):
        process = using(self.cut("--phrases"), without="brkitr/cjdict.dict")
        self.assert_refused("by phrase", BY_PHRASE, process)


@unittest.skipUnless(shared_data(INPUT_TEST), "needs unit tests that load ICU as a shared library")
class CutWordData(CommandTest):
    def test_cut_data_finds_words(self):
        options = ["--dictionaries", "--phrases", "--from", shared_data(INPUT_TEST)]
        data = Path(run(SOURCE / "scripts/cut-icu-data", *options, self.directory))
        result = subprocess.run([INPUT_TEST], capture_output=True, text=True, **using(data))
        self.assertEqual(result.returncode, 0, result.stderr)
