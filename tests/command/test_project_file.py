"""What a project file may say, and that its schema agrees."""

import json
import re

import jsonschema

from project_support import SOURCE, ProjectTest, make_project, make_table, text_job
from support import CJK, INTER

SCHEMA = json.loads((SOURCE / "docs/project.schema.json").read_text())
VALIDATOR = jsonschema.Draft202012Validator(SCHEMA)


class KeysTest(ProjectTest):
    def assert_same_as(self, keys, *arguments, **defaults):
        job = {"text": "Wave 骨" if str(CJK) in arguments else "Wave fi", **keys}
        document = make_project({"output": "out/a.png", **job}, **defaults)
        VALIDATOR.validate(document)
        self.write("texbake.json", json.dumps(document))
        self.build()
        self.assert_succeeds(*arguments, "-o", "direct.png", "--", job["text"])
        self.assertEqual(self.files()["a.png"], (self.directory / "direct.png").read_bytes())

    def test_keys_are_the_options(self):
        keys = {"size": 20.5, "outline": 1, "color": "red", "pot": True, "line-height": 1.5}
        flags = ["--size=20.5", "--outline=1", "--color=red", "--pot", "--line-height=1.5"]
        self.assert_same_as(keys, *flags)

    def test_a_list_is_a_string_or_an_array(self):
        flags = ["--shadow=2,-3,1.5", "--features=-liga,-kern"]
        self.assert_same_as({"shadow": [2, -3, 1.5], "features": ["-liga", "-kern"]}, *flags)
        self.assert_same_as({"shadow": "2,-3,1.5", "features": "-liga,-kern"}, *flags)

    def test_fonts(self):
        flags = ["--font", str(INTER), "--variations=wght=800", "--font", str(CJK), "--face=2"]
        for variations in ("wght=800", {"wght": 800}):
            fonts = [{"variations": variations, "file": str(INTER)}, {"file": str(CJK), "face": 2}]
            self.assert_same_as({"font": fonts}, *flags)

    def test_a_job_overrides_or_unsets_a_default(self):
        defaults = {"size": 30, "font": "builtin:pixel", "outline": 2, "pot": True, "color": "red"}
        keys = {"font": "builtin:sans", "outline": None, "pot": False}
        self.assert_same_as(keys, "--size=30", "--color=red", **defaults)

    def test_a_default_that_a_job_cannot_use_is_passed_over(self):
        defaults = {"spacing": 4, "outline-color": "red", "range": 8, "mipmaps": True, "size": 9}
        self.assert_same_as({}, "--size=9", **defaults)

    def test_a_job_can_draw_the_icon_of_a_later_job(self):
        user = text_job("user", text="[img]a[/img]", markup=True, icon={"a": "out/coin.png"})
        for text in ("O", "WWW"):
            self.project(text_job("coin", text=text), user)
            self.assertEqual(self.build(), ["coin", "user"])

    def test_a_locale_has_its_own_fonts(self):
        self.write("t.csv", make_table("a"))
        self.project({"strings": "t.csv", "output": "out/", "locale-font": {"de": "builtin:pixel"}})
        self.build()
        self.assert_succeeds("--strings=t.csv", "--locale-font=de=builtin:pixel", "-o", "direct/")
        self.assertEqual(self.files(), self.files("direct"))

    def test_paths_start_from_the_file(self):
        self.copy_font("game/fonts/a.ttf")
        self.write("game/text/title.txt", "Title")
        job = {"text-file": "text/title.txt", "font": "fonts/a.ttf", "output": "../out/a.png"}
        self.project(job, path="game/texbake.json")
        self.assertEqual(self.build(path="game/texbake.json"), ["../out/a.png"])
        self.assertEqual(list(self.files()), ["a.png"])

    def test_any_unicode_encoding(self):
        text = json.dumps(make_project(text_job("é")), ensure_ascii=False, indent=1)
        for encoding in ("utf-8-sig", "utf-16"):
            self.write("texbake.json", text.replace("\n", "\r\n").encode(encoding))
            self.assertEqual(self.build("--force"), ["é"])

    def test_the_manual_has_a_valid_example(self):
        jsonschema.Draft202012Validator.check_schema(SCHEMA)
        example = re.search(r"```json\n(.*?)```", (SOURCE / "docs/projects.md").read_text(), re.S)
        VALIDATOR.validate(json.loads(example[1]))


class ErrorsTest(ProjectTest):
    def assert_text_fails(self, text, *causes):
        self.write("texbake.json", text)
        self.assert_fails(2, ["texbake.json", *causes], project="texbake.json")

    def test_the_command_and_the_schema_refuse_the_same(self):
        for keys, *causes in [
            ({"sise": 3}, "jobs[1].sise", 'did you mean "size"'),
            ({"--size": 3}, "jobs[1].--size", 'did you mean "size"'),
            ({"Size": 3}, "jobs[1].Size"),
            ({"size": "24"}, "jobs[1].size", "a number"),
            ({"size": -1}, "jobs[1].size", "from 0.01"),
            ({"width": 1.5}, "jobs[1].width", "whole"),
            ({"pot": "yes"}, "jobs[1].pot", "true or false"),
            ({"align": "middle"}, "jobs[1].align", "center"),
            ({"output": ["a.png"]}, "jobs[1].output", "a string"),
            ({"output": ""}, "jobs[1].output"),
            ({"text": 5}, "jobs[1].text"),
            ({"name": ""}, "jobs[1]", "name"),
            ({"face": 1}, "jobs[1].face", "in a font"),
            ({"font": ["a", {"face": 1}]}, "jobs[1].font[1]", '"file"'),
            ({"font": [["a"]]}, "jobs[1].font[0]"),
            ({"font": {"file": "a", "size": 3}}, "jobs[1].font.size"),
            ({"font": {"file": "a", "face": -1}}, "jobs[1].font.face"),
            ({"icon": "a=b.png"}, "jobs[1].icon", "an object"),
            ({"icon": {"a=b": "c.png"}}, "jobs[1].icon"),
            ({"icon": {"a" * 256: "c.png"}}, "jobs[1].icon", "255 bytes"),
            ({"depfile": "a.d"}, "jobs[1].depfile", "command line"),
            ({"help": True}, "jobs[1].help", "command line"),
        ]:
            with self.subTest(keys):
                document = make_project(text_job("a"), text_job("b") | keys)
                self.assert_text_fails(json.dumps(document), *causes)
                self.assertFalse(VALIDATOR.is_valid(document))

    def test_the_top_level(self):
        for keys, cause in [
            ({"format": "texbake-atlas"}, "format"),
            ({"version": 2}, "version"),
            ({"jobs": {}}, "jobs: expected an array"),
            ({"jobs": [3]}, "jobs[0]"),
            ({"size": 3}, "size: unknown key"),
            ({"defaults": {"size": 0}}, "defaults.size"),
            ({"defaults": {"text": "a"}}, "defaults.text"),
        ]:
            with self.subTest(keys):
                self.assert_text_fails(json.dumps(make_project() | keys), cause)
                self.assertFalse(VALIDATOR.is_valid(make_project() | keys))

    def test_jobs_that_make_no_sense(self):
        for jobs, *causes in [
            ([text_job("a", spacing=3)], "jobs[0].spacing", "does nothing"),
            ([{"text": "a"}], "jobs[0]", "no output"),
            ([text_job("a", output="-")], "jobs[0]", "not -"),
            ([text_job("a"), text_job("a", output="b.png")], "jobs[0] and jobs[1]", "name"),
            ([text_job("a"), text_job("b", output="out/a.png")], "same output, out/a.png"),
        ]:
            with self.subTest(jobs):
                self.assert_text_fails(json.dumps(make_project(*jobs)), *causes)

    def test_json_that_a_lax_parser_would_misread(self):
        template = '{"format": "texbake-project", "version": 1,\n"jobs": [{"output": "a.png", %s}]}'
        for text, *causes in [
            (template % r'"text": "a\u0000b"', "texbake.json:2:", "u0000"),
            (template % r'"text-file": "C:\users"', "texbake.json:2:", "escape"),
            (template % '"text": "a", "text": "b"', "jobs[0]", "twice"),
            (template % '"text": "a", "size": 1e999', "jobs[0].size"),
            (template % '"text": "a",', "texbake.json:2:", "comma"),
            (template % '"text": "a"' + "\n// done", "texbake.json:3:", "comments"),
            ((template % '"text": "é"').encode("latin-1"), "line 2", "UTF-8"),
            ("", "ends too soon"),
            ("[]", "an object"),
            ("[" * 100000, "texbake.json:1:"),
        ]:
            with self.subTest(text[:100]):
                self.assert_text_fails(text, *causes)

    def test_an_unknown_job(self):
        self.project(text_job("a"), text_job("b"))
        self.assert_fails(2, ["no job 'c'", "a, b"], project="texbake.json", job="c")

    def test_a_missing_file(self):
        self.assert_fails(1, "none.json", project="none.json")
