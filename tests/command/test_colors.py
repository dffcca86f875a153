"""CSS colours, compared with Pillow's table and Python's colorsys."""

import colorsys

import numpy as np
from PIL import ImageColor
from project_support import ProjectTest
from support import USAGE_ERROR, read_png


class ColorTest(ProjectTest):
    def render_colors(self, colors):
        """Returns the RGBA of each colour, as the background of an image."""
        jobs = [
            {"text": " ", "background": color, "output": f"{index}.png"}
            for index, color in enumerate(colors)
        ]
        self.project(*jobs)
        self.build()
        return np.array([read_png(self.directory / job["output"])[0, 0] for job in jobs])

    def test_every_css_color_name_is_known(self):
        names = sorted(ImageColor.colormap)
        expected = np.array([ImageColor.getcolor(name, "RGBA") for name in names])
        self.assertEqual(len(names), 148)
        self.assert_pixels(self.render_colors([name.title() for name in names]), expected)

    def test_rgb_accepts_both_syntaxes(self):
        expected = {
            "rgb(1,2,3)": (1, 2, 3, 255),
            "RGB( 300 -5 50% )": (255, 0, 128, 255),
            "rgba(255, 0, 255, 0.2)": (255, 0, 255, 51),
            "rgb(0 255 0 / 60%)": (0, 255, 0, 153),
        }
        self.assert_pixels(self.render_colors(list(expected)), np.array(list(expected.values())))

    def test_hsl_matches_colorsys(self):
        cases = [(h, s, li) for h in range(-90, 420, 37) for s, li in [(100, 50), (40, 77)]]
        actual = self.render_colors([f"hsl({h}deg {s}% {li}%)" for h, s, li in cases])
        expected = [colorsys.hls_to_rgb(h / 360 % 1, li / 100, s / 100) for h, s, li in cases]
        self.assert_pixels(actual[:, :3], 255 * np.array(expected), tolerance=0.501)

    def test_malformed_color_is_a_usage_error(self):
        for color in ["rgb(1,2)", "rgb(1,2,3,4,5)", "rgb(1,2,3", "lab(1 2 3)", "hsl(a 1% 1%)"]:
            self.assert_fails(USAGE_ERROR, color, "A", "-o", "a.png", color=color)
