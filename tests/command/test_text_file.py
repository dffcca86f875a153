"""--text-file and its encodings."""

import codecs
import json

from support import CJK, JOB_FAILED, SANS, USAGE_ERROR, CommandTest, read_png

TEXT = "Größe: 5 €\n“café”"


class TextFile(CommandTest):
    def assert_draws(self, text, contents, **options):
        self.write("text.txt", contents)
        drawn = self.assert_succeeds("-o", "-", text_file="text.txt", **options).stdout
        self.assertEqual(drawn, self.assert_succeeds("-o", "-", text).stdout)

    def test_a_byte_order_mark_decides(self):
        for encoding in "utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be":
            for ending in "\n", "\r\n", "\r":
                with self.subTest(encoding=encoding, ending=ending):
                    contents = f"\ufeff{TEXT}\n".replace("\n", ending).encode(encoding)
                    self.assert_draws(TEXT, contents)
        self.assert_draws(TEXT, TEXT.encode("utf-16"), encoding="windows-1252")

    def test_the_mark_is_not_part_of_the_text(self):
        result = self.assert_succeeds(text_file="-", metrics="-", stdin=codecs.BOM_UTF8 + b"a\r\n")
        self.assertEqual(
            [(c["start"], c["end"]) for c in json.loads(result.stdout)["clusters"]], [(0, 1)]
        )

    def test_just_the_last_line_ending_is_dropped(self):
        for contents, text in (
            (TEXT, TEXT),
            ("a\n\n", "a\n"),
            ("", ""),
            ("\n", ""),
            (" a \n", " a "),
        ):
            self.assert_draws(text, contents)

    def test_named_encodings(self):
        for encoding, text in (
            ("windows-1252", TEXT),
            ("UTF-16LE", TEXT),
            ("koi8-r", "Игра"),
            ("shift_jis", "Игра"),
        ):
            self.assert_draws(text, text.encode(encoding), encoding=encoding)

    def test_code_page_numbers_mean_microsofts(self):
        for encoding, text in (
            ("cp874", "€ “a” …"),
            ("cp932", "a\\b～"),
            ("cp936", "“é”"),
            ("CP949", "a\\b € 똠"),
            ("uhc", "똠"),
            ("cp950", "€ ‧"),
            ("cp1252", TEXT),
        ):
            with self.subTest(encoding):
                fonts = {"font": [SANS, CJK], "metrics": "-"}
                self.write("text.txt", text.encode(encoding))
                decoded = self.assert_succeeds(text_file="text.txt", encoding=encoding, **fonts)
                self.assertEqual(decoded.stdout, self.assert_succeeds(text, **fonts).stdout)

    def test_po_escape_in_cp949(self):
        header = 'msgid ""\nmsgstr ""\n"Language: ko\\n"\n'
        header += '"Content-Type: text/plain; charset=CP949\\n"\n\n'
        catalog = header + 'msgid "a"\nmsgstr "안녕\\n하세요"\n'
        self.write("ko.po", catalog.encode("cp949"))
        self.assert_succeeds(strings="ko.po", font=CJK, output="out/")
        expected = self.render("안녕\n하세요", font=CJK, language="ko").pixels
        self.assert_pixels(read_png(next((self.directory / "out").rglob("*.png"))), expected)

    def test_bytes_that_are_not_text_give_the_line_and_the_remedy(self):
        for contents, line in [
            ("one\r\ntwo\r\nGröße".encode("windows-1252"), 3),
            (b"a\n\xe2\x82", 2),
            (b"\xed\xa0\x80", 1),
            ("a\nb".encode("utf-16") + b"\x00\xd8", 2),
            ("Игра 1".encode("utf-16-le"), 1),
        ]:
            with self.subTest(contents=contents):
                self.write("text.txt", contents)
                causes = ["text.txt", f"line {line}", "--encoding"]
                self.assert_fails(JOB_FAILED, causes, "-o", "a.png", text_file="text.txt")

    def test_an_unknown_encoding(self):
        self.write("text.txt", "a")
        self.assert_fails(
            USAGE_ERROR, "klingon", "-o", "a.png", text_file="text.txt", encoding="klingon"
        )

    def test_a_file_that_cannot_be_read(self):
        self.assert_fails(
            JOB_FAILED, ["absent.txt", "No such file"], "-o", "a.png", text_file="absent.txt"
        )
