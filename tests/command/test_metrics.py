"""The lines, glyphs and clusters of --metrics."""

import random

import numpy as np

from support import (
    ARABIC,
    CJK,
    DEVANAGARI,
    EMOJI,
    HEBREW,
    SANS,
    THAI,
    CommandTest,
    limit_memory,
    get_ink_box,
    read_json,
)

CHAIN = [SANS, ARABIC, HEBREW, DEVANAGARI, THAI, CJK, EMOJI]
PIECES = "office AV 12.5% (HP) مرحلة لا שלב क्षि น้ำ 今日は。 🇩🇪 👍🏽 x\u0302 a\xadb - !".split()
PIECES += [" "] * 8 + ["\n", "\t"]


class Metrics(CommandTest):
    def test_930_kb_of_text_stays_within_the_memory_limit(self):
        self.write("long.txt", ("lorem ipsum dolor sit amet " * 3 + "\n") * 11400)
        self.assert_succeeds(text_file="long.txt", metrics="m.json", process=limit_memory())
        self.assertGreater((self.directory / "m.json").stat().st_size, 100 << 20)

    def test_large_metrics_are_the_same_in_a_file_and_a_pipe_and_are_tracked(self):
        self.write("long.txt", "lorem ipsum\n" * 1000)
        job = {"text_file": "long.txt", "size": 4, "output": "a.png"}
        piped = self.assert_succeeds(**job, metrics="-").stdout
        self.assert_succeeds(**job, metrics="a.json")
        self.assertEqual((self.directory / "a.json").read_bytes(), piped)
        self.assertEqual(len(read_json(self.directory / "a.json")["glyphs"]), 11000)
        self.assert_succeeds("Other", output="a.png")
        self.assertFalse((self.directory / "a.json").exists())

    def test_the_file_is_the_same_with_or_without_an_image(self):
        self.assert_succeeds("Hi", "-o", "a.png", metrics="with.json", outline=5)
        self.assert_succeeds("Hi", metrics="alone.json", outline=5)
        metrics = read_json(self.directory / "with.json")
        self.assertEqual(metrics, read_json(self.directory / "alone.json"))
        self.assertEqual((metrics["format"], metrics["version"]), ("texbake-metrics", 1))
        self.assertEqual(sorted(self.snapshot()), ["a.png", "alone.json", "with.json"])

    def test_offsets_are_bytes_of_the_text_with_its_markup(self):
        layout = self.lay_out("é[b]я[/b][lb]\nz", markup=True)
        self.assertEqual(
            [layout.get_text(c) for c in layout.clusters], ["é", "я", "[lb]", "\n", "z"]
        )
        self.assertEqual(layout.each("cluster"), [0, 5, 11, 16])
        self.assertEqual(layout.each("line"), [0, 0, 0, 1])

    def test_the_letters_of_a_ligature_share_its_width(self):
        layout = self.lay_out("ffi", size=30)
        third = layout.advance / 3
        boxes = [(cluster["x"], cluster["width"]) for cluster in layout.clusters]
        np.testing.assert_allclose(boxes, [(i * third, third) for i in range(3)], atol=0.01)

    def test_a_cluster_s_box_holds_its_letter(self):
        options = {"width": 120, "height": 90, "align": "right", "valign": "bottom", "padding": 7}
        texture = self.render("Hum [color=red]n[/color]um\nHum", markup=True, size=24, **options)
        left, top, right, bottom = get_ink_box((texture.alpha > 0) & (texture.pixels[..., 1] < 128))
        box = texture.clusters[4]
        self.assertTrue(box["x"] <= left and right <= box["x"] + box["width"] < right + 3)
        self.assertTrue(box["y"] <= top and bottom <= box["y"] + box["height"])

    def test_random_text_keeps_every_cluster_and_all_its_ink(self):
        generator = random.Random(1)
        for _ in range(40):
            text = "".join(generator.choices(PIECES, k=14))
            options = {
                "size": generator.uniform(9, 40),
                "width": generator.choice([None, 1, 60, 150]),
                "align": generator.choice(["start", "end", "center", "justify"]),
                "letter_spacing": generator.choice([0, 0, 1.5]),
                "outline": generator.choice([None, 2]),
            }
            with self.subTest(text=text, options=options):
                texture = self.render(text, font=CHAIN, **options)
                self.assertEqual("".join(map(texture.get_text, texture.clusters)), text)
                self.assertEqual("".join(texture.line_texts), text.replace("\n", ""))
                for index, line in enumerate(texture.lines):
                    clusters = [c for c in texture.clusters if c["line"] == index]
                    while (
                        options["width"] and clusters and texture.get_text(clusters[-1]).isspace()
                    ):
                        clusters.pop()  # hangs outside the line
                    self.assert_tiled(line, clusters)
                padded = self.render(text, font=CHAIN, padding=20, **options)
                self.assert_pixels(padded.alpha, np.pad(texture.alpha, 20))

    def assert_tiled(self, line, clusters):
        pen = line["x"]
        for cluster in sorted(clusters, key=lambda cluster: cluster["x"]):
            self.assertEqual((cluster["y"], cluster["height"]), (line["y"], line["height"]))
            if cluster["width"]:
                self.assertAlmostEqual(cluster["x"], pen, delta=0.02)
                pen = cluster["x"] + cluster["width"]
        self.assertAlmostEqual(pen, line["x"] + line["width"], delta=0.02)
