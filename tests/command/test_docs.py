"""The docs' copies of other files are current. tests/docs/ runs what the docs show."""

import subprocess

from support import SANS, SOURCE, TEXBAKE, CommandTest


def get_output(program, *arguments):
    command = [TEXBAKE.with_name(program), *arguments]
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


def get_text(path):
    return (SOURCE / path).read_text(encoding="utf-8")


class Docs(CommandTest):
    def test_the_c_example_is_compiled_and_draws(self):
        self.assertIn(f"```c\n{get_text('examples/label.c')}```", get_text("README.md"))
        expected = self.render("Game over", size=24)
        printed = get_output("texbake-example-label", SANS)
        self.assertEqual(printed, f"{expected.width} x {expected.height}\n")

    def test_the_reference_pages_match_the_option_table(self):
        self.assertEqual(get_text("docs/texbake.1"), get_output("texbake-manual", "man"))
        self.assertEqual(get_text("docs/options.md"), get_output("texbake-manual", "markdown"))
        self.assertEqual(
            get_text("docs/project.schema.json"), get_output("texbake-manual", "schema")
        )
