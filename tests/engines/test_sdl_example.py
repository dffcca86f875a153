"""examples/sdl_opengl, drawn by Mesa, against string textures."""

import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from harness import BLENDING, EngineTest, paste
from PIL import Image
from support import SOURCE, TEXBAKE, get_ink_box

FONT = SOURCE / "fonts/NotoSans-Regular.ttf"
GREETING = "Welcome, traveller. Mind the gap!"
BACKGROUND = (51, 51, 102)
MARGIN = 20
BAKED_ROWS = slice(200, 260)
CHAT_LEFT = 540
LOG = np.s_[20:310, CHAT_LEFT:940]
FIELD_X, FIELD_Y = 544, 324  # of the text in the input field
CARET_COLOR, SELECTION_COLOR = (0, 255, 0), (0, 90, 200)


def cmake(*arguments):
    result = subprocess.run(["cmake", *map(str, arguments)], capture_output=True, encoding="utf-8")
    if result.returncode != 0:
        raise RuntimeError(result.stdout + result.stderr)


class SdlExample(EngineTest):
    @classmethod
    def setUpClass(cls):
        """Builds the example as a user does, against an installed texbake."""
        super().setUpClass()
        temporary = tempfile.TemporaryDirectory()
        cls.addClassCleanup(temporary.cleanup)
        prefix, build = Path(temporary.name, "prefix"), Path(temporary.name, "build")
        cmake("--build", TEXBAKE.parent)
        cmake("--install", TEXBAKE.parent, "--prefix", prefix)
        cmake("-S", SOURCE / "examples/sdl_opengl", "-B", build, f"-DCMAKE_PREFIX_PATH={prefix}")
        cmake("--build", build)
        cls.program = build / "texbake-example-sdl"

    def play(self, seconds, *actions):
        self.assert_succeeds(
            "-o", "ui.png", atlas=True, font=FONT, size=24, charset="ascii", alpha="premultiplied"
        )
        self.start(self.program, FONT, "ui.json", "ui.png", seconds, "frame.bmp", *actions)
        with Image.open(self.directory / "frame.bmp") as picture:
            return np.array(picture.convert("RGB"), dtype=float)

    def write_on(self, stage, text, top, size=24, **style):
        paste(stage, self.render(text, font=FONT, size=size, **style).pixels, MARGIN, top)

    def check_frame(self, seconds, credits_color, typed, log):
        actual = self.play(seconds)[:, :CHAT_LEFT]
        expected = np.full(actual.shape, BACKGROUND, dtype=float)
        self.write_on(expected, "Dungeon Deep", MARGIN, 56, gradient="#fff0a0,#ff8000", outline=3)
        self.write_on(expected, "A game by Ada and Grace", 110, color=credits_color)
        self.write_on(expected, typed, 160)
        for row, line in enumerate(log):
            self.write_on(expected, line, 260 + 40 * row)
        errors = np.delete(np.abs(actual - expected).max(axis=2), BAKED_ROWS, axis=0)
        # Where two letters share a pixel, one is blended over the other and not added to it.
        self.assertLessEqual(np.count_nonzero(errors > BLENDING), 8)
        self.assertLessEqual(errors.max(), 16)

    def test_early_frame(self):
        self.check_frame(
            1.2, "#ff4c404c", GREETING[:12], ["Wave 1: 0 points", "Wave 2: 175 points"]
        )

    def test_late_frame_has_faded_in_and_dropped_old_lines(self):
        log = ["Wave 3: 350 points", "Wave 4: 525 points", "Wave 5: 700 points"]
        self.check_frame(4, "#ffff40", GREETING, log)

    def test_baked_line_is_the_live_line_on_whole_pixels(self):
        ink = (self.play(4)[:, :CHAT_LEFT, 0] - BACKGROUND[0]) / (255 - BACKGROUND[0])
        live, baked = ink[160:200], ink[200:240]
        self.assertGreater(live.sum(), 1000)
        self.assertLess(np.abs(live.sum(axis=1) - baked.sum(axis=1)).sum(), 0.02 * live.sum())
        # No letter stands a pixel away, so the ink to its left differs by less than a column's.
        drift = np.cumsum(live.sum(axis=0) - baked.sum(axis=0))
        self.assertLess(np.abs(drift).max(), live.sum(axis=0).max())

    def find_cluster_x(self, text, index):
        return FIELD_X + self.lay_out(text, font=FONT, size=18).clusters[index]["x"]

    def test_drag_selects_between_nearest_carets(self):
        start, end = (self.find_cluster_x("one two three", index) for index in (4, 7))
        y = FIELD_Y + 10
        frame = self.play(
            0, "type:one two three", f"click:{start + 2:.0f},{y}", f"drag:{end - 2:.0f},{y}"
        )
        left, top, right, _ = get_ink_box((frame == SELECTION_COLOR).all(axis=2))
        caret_left = get_ink_box((frame == CARET_COLOR).all(axis=2))[0]
        np.testing.assert_allclose(
            [left, right, caret_left + 1, top], [start, end, end, FIELD_Y], atol=1.5
        )

    def test_edits_give_the_same_frame_as_typing_the_result(self):
        edits = ["type:one two three", "key:Ctrl+Left", "key:Left", "key:Ctrl+Shift+Left", "type:2"]
        edits += [f"double-click:{FIELD_X + 5},{FIELD_Y + 5}", "type:1é", "key:Backspace"]
        edits += ["key:End", "key:Ctrl+Backspace", "type:3"]
        self.assert_pixels(self.play(0, *edits), self.play(0, "type:1 2 3"))

    def test_chat_draws_tags_and_invalid_bytes_as_text(self):
        message = os.fsdecode(b"[img]a\xff\x1b\n[/color]")
        frame = self.play(0, f"receive:{message}")
        text = self.render("Guest: [img]a\ufffd [/color]", font=FONT, size=18)
        expected = np.full(frame.shape, BACKGROUND, dtype=float)
        paste(expected, text.pixels, CHAT_LEFT, LOG[0].stop - text.height)
        errors = np.abs(frame - expected)[..., 0][LOG]  # gold and white have the same red
        self.assertLessEqual(errors[slice(-text.height, None)].max(), 32)

    def test_random_bytes_stay_inside_the_log(self):
        packets = np.random.default_rng(1).integers(1, 256, (6, 2000), dtype=np.uint8)
        messages = [os.fsdecode(packet.tobytes()) for packet in packets] + ["Z" + "\u0301" * 999]
        frame, empty = self.play(0, *(f"receive:{each}" for each in messages)), self.play(0)
        self.assertGreater(np.count_nonzero((frame != empty)[LOG][:100]), 1000)
        frame[LOG] = empty[LOG]
        self.assert_pixels(frame, empty)
