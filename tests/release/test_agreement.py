"""The command under test must write the same bytes as $TEXBAKE_REFERENCE, the Linux release."""

import os
import shutil
import subprocess

from project_support import ProjectTest, text_job
from support import ARABIC, CJK, DEVANAGARI, EMOJI, INTER, SANS, THAI, format_options
from test_output_hashes import JOBS, hash_bytes, run_job

REFERENCE = os.environ["TEXBAKE_REFERENCE"]
FALLBACK_FONTS = format_options(font=[SANS, ARABIC, DEVANAGARI, THAI, CJK, EMOJI])
TEXT = "Café Привет مرحبا नमस्ते ภาษาไทยง่าย 日本語 🎮"
EFFECTS = format_options(outline=2.5, shadow="2,3,4", gradient="gold,red", size=37.5)
TABLE = "key,en,ru,ja\nstart,Start game,Начать,開始\ncon,Hi,Эй,や\nключ?,a,б,ウ\n"


class AgreementTest(ProjectTest):
    def read_outputs(self):
        return {name: data for name, data in self.files("выход").items() if ".texbake" not in name}

    def assert_agree(self, *arguments):
        self.write("таблица.csv", TABLE)
        reference = subprocess.run([REFERENCE, *arguments], cwd=self.directory, capture_output=True)
        self.assertEqual(reference.returncode, 0, reference.stderr)
        expected = self.read_outputs()
        self.assertTrue(expected or reference.stdout)
        shutil.rmtree(self.directory / "выход", ignore_errors=True)
        result = self.assert_succeeds(*arguments)
        self.assertEqual(
            (result.stdout, result.stderr), (reference.stdout, reference.stderr.decode())
        )
        actual = self.read_outputs()
        self.assertEqual(sorted(actual), sorted(expected))
        self.assertEqual([name for name in actual if actual[name] != expected[name]], [])
        shutil.rmtree(self.directory / "выход", ignore_errors=True)

    def test_jobs_with_recorded_hashes(self):
        def hash_file(path):
            return hash_bytes(path.read_bytes())

        for name, arguments in JOBS.items():
            with self.subTest(name):
                expected = run_job(arguments, REFERENCE, hash_file)
                self.assertNotIn("error", expected)
                self.assertEqual(run_job(arguments, hash_file=hash_file), expected)

    def test_legacy_encodings(self):
        cases = [
            ("windows-1252", "cp1252", "Café €"),
            ("windows-1251", "cp1251", "Привет"),
            ("iso-8859-2", "iso8859_2", "Łódź"),
            ("Shift_JIS", "cp932", "日本語①"),
            ("ibm-852", "cp852", "Łódź"),
            ("EUC-JP", "euc_jp", "日本語丂"),
            ("ISO-2022-JP", "iso2022_jp", "日本語"),
            ("GBK", "gbk", "简体中文"),
            ("GB2312", "gb2312", "简体中文"),
            ("GB18030", "gb18030", "简体中文한🎮"),
            ("windows-949", "cp949", "한국어똠"),
            ("EUC-KR", "euc_kr", "한국어"),
            ("Big5", "cp950", "繁體中文"),
            ("Big5-HKSCS", "big5hkscs", "繁體嘅"),
        ]
        for encoding, codec, text in cases:
            with self.subTest(encoding):
                self.write("a.txt", text.encode(codec))
                expected = self.assert_succeeds(text, *FALLBACK_FONTS, "-o", "-").stdout
                options = {"text_file": "a.txt", "encoding": encoding}
                actual = self.assert_succeeds(*FALLBACK_FONTS, "-o", "-", **options).stdout
                self.assertEqual(actual, expected)

    def test_textures(self):
        for options in (
            ["--width=200", "--align=justify", *FALLBACK_FONTS],
            [*EFFECTS, *FALLBACK_FONTS],
            ["--gamma=1.8", "--alpha=premultiplied-linear", *FALLBACK_FONTS],
            ["--type=mtsdf", "--missing=box", f"--font={INTER}", "--variations=wght=730"],
            ["--font=builtin:pixel", "--missing=skip"],
        ):
            with self.subTest(options[0]):
                self.assert_agree(TEXT, *options, "-o", "выход/é.png", "--metrics=выход/é.json")

    def test_an_image_on_standard_output(self):
        self.assert_agree("Hello", "-o", "-")

    def test_atlases(self):
        atlas = ["--atlas", "--charset=ascii", "--chars=Приветé", "--max-size=256"]
        for options in (
            [*EFFECTS, "--format=json,fnt,xml", "--preview=выход/a.html", "-o", "выход/字.png"],
            ["--type=msdf", "-o", "выход/字.png"],
            ["--type=sdf", "--mipmaps", "-o", "выход/字.ktx2"],
        ):
            with self.subTest(options[0]):
                self.assert_agree(*atlas, *options)

    def test_tables(self):
        for options in (
            ["-o", "выход", "--preview=выход/a.html"],
            ["--sheet", "-o", "выход"],
            ["--atlas", "--format=json,fnt", "-o", "выход/a.png"],
        ):
            with self.subTest(options[0]):
                self.assert_agree("--strings=таблица.csv", *FALLBACK_FONTS, *options)

    def test_a_project(self):
        self.copy_font("игра/шрифт.ttf")
        labels = {"strings": "../таблица.csv", "missing": "box", "output": "строки/"}
        self.project(text_job("Привет"), labels, path="игра/проект.json", font="шрифт.ttf")
        self.assert_agree("--project=игра/проект.json", "--output-dir=выход")
