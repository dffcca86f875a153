"""What the docs link to and name exists."""

import re
import subprocess
import unittest

from pages import MANUAL, Page
from support import SOURCE, TEXBAKE

OTHERS = ["CHANGELOG.md", "CREDITS.md", "examples/*/README.md", "fonts/README.md"]
PAGES = [*MANUAL.values(), *(Page(path) for pattern in OTHERS for path in SOURCE.glob(pattern))]
NAME = re.compile(r"\b(?:texbake_|TEXBAKE_|texbake::)\w+|(?<=-D)TEXBAKE_\w+")
OPTION = re.compile(r"(?<![\w-])--[a-z][a-z0-9-]*")
OF_OTHER_TOOLS = {"--static"}  # pkg-config's


def get_text(*patterns):
    paths = (path for pattern in patterns for path in SOURCE.glob(pattern) if path.is_file())
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def get_spans(page):
    return re.findall(r"`([^`]+)`", page.prose)


def get_scripts(page):
    """The scripts that a page names, as paths."""
    return re.findall(r"\b(?:scripts/[\w-]+|tests/\w+/(?:run|compare-command))\b", page.text)


class References(unittest.TestCase):
    def test_links_lead_to_a_file_and_its_heading(self):
        for page in PAGES:
            for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.prose):
                with self.subTest(page.name, link=f"{file}#{anchor}"):
                    target = page.path.parent / file if file else page.path
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, Page(target).anchors)

    def test_the_readme_links_every_page(self):
        linked = set(re.findall(r"\]\(docs/([\w-]+)\.md\)", MANUAL["README"].prose))
        self.assertEqual(linked, MANUAL.keys() - {"README"})

    def test_names_are_in_the_headers_or_the_build(self):
        code = get_text(
            "include/texbake/*",
            "CMakeLists.txt",
            "src/**/CMakeLists.txt",
            "cmake/**/*.*",
            "scripts/*",
        )
        known = set(NAME.findall(code + get_text("tests/*/run", "tests/*/*.py")))
        for page in PAGES:
            with self.subTest(page.name):
                self.assertEqual(set(NAME.findall(page.text)) - known, set())

    def test_options_are_the_commands_or_a_named_scripts(self):
        """Those in blocks are run, and a span that starts with another program is about that."""
        summary = subprocess.check_output([TEXBAKE, "--help"], encoding="utf-8")
        for page in PAGES:
            with self.subTest(page.name):
                known = set(OPTION.findall(summary + get_text(*get_scripts(page)))) | OF_OTHER_TOOLS
                ours = r"-|TEXT |texbake |scripts/|tests/"
                spans = [span for span in get_spans(page) if re.match(ours, span)]
                self.assertEqual(set(OPTION.findall(" ".join(spans))) - known, set())

    def test_paths_are_in_the_checkout(self):
        in_checkout = r"(?:bench|cmake|docs|examples|scripts|src|tests)/\S*"
        for page in PAGES:
            for match in filter(None, (re.match(in_checkout, span) for span in get_spans(page))):
                with self.subTest(page.name, path=match[0]):
                    self.assertTrue(any(SOURCE.glob(re.sub("NAME|PAGE|HEADING", "*", match[0]))))
