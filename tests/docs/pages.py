"""The manual's pages, each as its prose and its blocks of code."""

import re
import textwrap
from dataclasses import dataclass

from support import SOURCE

BLOCK = re.compile(
    r"^(?P<margin> *)```(?P<language>.*)\n(?P<fenced>(?s:.*?))^(?P=margin)```\n"
    r"|(?<=\n\n)(?P<indented>(?:^(?: {4}|\t).*\n)+)",
    re.M,
)
HEADING = re.compile(r"^#+ (.*)", re.M)
PICTURE = re.compile(r"\s*!\[[^]]*\]\([^)]*images/([^)]+)\)")


def get_anchor(heading):
    """What a link to the heading has after its #."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


@dataclass
class Block:
    place: str  # such as "live/a-frame": the page, and the anchor of the heading above
    language: str  # an indented block is "sh"
    code: str
    picture: str | None  # the file in docs/images that is shown right below


class Page:
    def __init__(self, path):
        self.path = path
        self.name = path.stem
        self.text = path.read_text(encoding="utf-8")
        self.prose = BLOCK.sub("", self.text)
        self.anchors = [get_anchor(heading) for heading in HEADING.findall(self.prose)]
        self.blocks = [self.get_block(match) for match in BLOCK.finditer(self.text)]

    def get_block(self, match):
        heading = HEADING.findall(BLOCK.sub("", self.text[: match.start()]))[-1]
        picture = PICTURE.match(self.text, match.end())
        return Block(
            place=f"{self.name}/{get_anchor(heading)}",
            language="sh" if match["indented"] else match["language"],
            code=textwrap.dedent(match["indented"] or match["fenced"]),
            picture=picture and picture[1],
        )


MANUAL = {path.stem: Page(path) for path in [SOURCE / "README.md", *SOURCE.glob("docs/*.md")]}
