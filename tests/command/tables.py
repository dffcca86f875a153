"""What the tests of string tables share."""

import json
import re

from support import JOB_FAILED, CommandTest, read_json, read_png


class TableTest(CommandTest):
    def table(self, name, contents):
        self.write(name, contents)
        return name

    def texts(self, *tables, **options):
        """What the tables hold, as {locale: {key: text}}, read from their preview."""
        result = self.assert_succeeds(
            strings=list(tables), preview="p.html", missing="box", **options
        )
        self.notes = result.stderr
        texts = {}
        for string in self.read_preview("p.html"):
            texts.setdefault(string["locale"], {})[string["key"]] = string["text"]
        return texts

    def read_preview(self, name):
        """Returns the strings that a preview page holds as JSON."""
        page = (self.directory / name).read_text(encoding="utf-8")
        return json.loads(re.search(r'id="strings"[^>]*>(.*?)</script>', page, re.S)[1])["strings"]

    def assert_table_fails(self, name, contents, *causes, **options):
        self.assert_fails(
            JOB_FAILED, causes, strings=self.table(name, contents), check=True, **options
        )

    def labels(self, *tables, output="labels", **options):
        """Gives the index's labels, as {locale: {key: label}}."""
        self.notes = self.assert_succeeds(strings=list(tables), output=output, **options).stderr
        locales = read_json(self.directory / output / "index.json")["locales"]
        return {name: locale["strings"] for name, locale in locales.items()}

    def check(self, *tables, **options):
        """Gives the findings. `summary` is the line after them."""
        result = self.run_command(strings=list(tables), quiet=True, **{"check": True, **options})
        *findings, self.summary = result.stderr.splitlines() or [""]
        self.assertEqual(result.returncode, JOB_FAILED if findings else 0, result.stderr)
        return findings

    def get_pixels(self, label, output="labels"):
        image = read_png(self.directory / output / label["file"])
        return image[label["y"] :, label["x"] :][: label["height"], : label["width"]]
