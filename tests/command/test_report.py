"""--report writes every diagnostic as JSON, whether or not the job succeeds."""

import jsonschema
from support import JOB_FAILED, SOURCE, USAGE_ERROR, CommandTest, read_json


class Report(CommandTest):
    def read_report(self):
        report = read_json(self.directory / "report.json")
        jsonschema.validate(report, read_json(SOURCE / "docs/report.schema.json"))
        return report["diagnostics"]

    def test_a_failed_job_writes_only_its_report(self):
        key = 'a"\\<b>'
        self.write("t.csv", 'key,en,ja\n"a""\\<b>",Bone,骨\n')
        result = self.run_command(strings="t.csv", output="out", report="report.json")
        self.assertEqual(result.returncode, JOB_FAILED)
        self.assertEqual(self.list_outputs(), ["report.json", "t.csv"])
        error, failure = self.read_report()
        del error["message"]
        expected = {"code": "missing-glyph", "file": "t.csv", "line": 2, "key": key, "locale": "ja"}
        self.assertEqual(error, {"severity": "error", **expected})
        self.assertEqual(failure["code"], "string-errors")

    def test_notes_are_reported_even_with_quiet(self):
        result = self.assert_succeeds(
            "A", output="a.png", features="zzzz", report="report.json", quiet=True
        )
        self.assertEqual(result.stderr, "")
        (note,) = self.read_report()
        self.assertEqual((note["severity"], note["code"]), ("note", "unknown-feature"))

    def test_each_cause_of_invalid_text_has_its_own_code(self):
        self.write("latin1.txt", b"one\ncaf\xe9")
        for code, arguments in {
            "invalid-encoding": ["--text-file=latin1.txt"],
            "invalid-utf8": [b"caf\xe9"],
            "invalid-markup": ["[color=nonesuch]a[/color]", "--markup"],
            "missing-glyph": ["骨"],
            "overflow": ["Several words", "--width=20", "--max-lines=1"],
        }.items():
            with self.subTest(code):
                self.run_command(*arguments, output="a.png", report="report.json")
                self.assertEqual([each["code"] for each in self.read_report()], [code])

    def test_a_report_replaces_no_input_or_output(self):
        self.write("t.csv", "key,en\na,A\n")
        self.assert_fails(USAGE_ERROR, "is an input", strings="t.csv", check=True, report="t.csv")
        self.assert_fails(USAGE_ERROR, "two outputs", "A", output="a.png", report="a.png")
