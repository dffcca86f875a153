"""Vertical text and ruby, against Chromium's layout of the same text in the same font."""

import re
import shutil

import numpy as np
from harness import EngineTest
from scipy import ndimage
from support import CJK, read_png

SIDE = 400
SIZE, LINE_HEIGHT = 32, 72
MAX_DISTANCE = 1.5  # pixels from any ink of one picture to the other's
STYLE = f"""
    @font-face {{ font-family: sample; src: url({CJK.as_uri()}) }}
    body {{ margin: 0; background: black; color: white; font: {SIZE}px/{LINE_HEIGHT}px sample }}
    div {{ width: {SIDE}px; height: {SIDE}px }}
    div {{ text-spacing-trim: space-all; text-autospace: no-autospace }}
    ruby {{ ruby-align: center; ruby-overhang: none; white-space: nowrap }}
    span {{ text-combine-upright: all; color: transparent }}
"""
PROSE = "「ゲームはちょっと難しい」と彼は言った。（続く）〜ー、Game Over…終わり。"
RUBY = "[ruby=まおう]魔王[/ruby]の[ruby=しろ]城[/ruby]へ行け。[ruby=せいけん]聖剣[/ruby]を[ruby=と]取[/ruby]れ。"
LONG_RUBY = "[ruby=うけたまわ]承[/ruby][ruby=エクスカリバー]聖剣[/ruby][ruby=わたし]私[/ruby]"
CASES = [
    ("vertical-rl", "ja", "start", PROSE),
    ("vertical-rl", "ja", "center", "第12章「魔王」と3人の勇者が、ついに立ち上がる"),
    ("vertical-rl", "zh-TW", "end", "《遊戲》結束，請再試一次。你好世界，歡迎回來。"),
    ("vertical-rl", "ko", "start", "새로운모험을시작하시겠습니까용사여일어나라"),
    ("vertical-rl", "ja", "start", RUBY),
    ("vertical-rl", "ja", "start", LONG_RUBY),
    ("horizontal", "ja", "start", RUBY),
    ("horizontal", "ja", "center", LONG_RUBY),
]


def convert_to_html(mode, language, align, text):
    text = re.sub(r"\[ruby=(.*?)\](.*?)\[/ruby\]", r"<ruby>\2<rt>\1</rt></ruby>", text)
    text = re.sub(r"\d+", r"<span>\g<0></span>", text)
    return f"<div lang={language} style='writing-mode: {mode}; text-align: {align}'>{text}</div>"


def measure_distance(first, second):
    """The farthest that a solid pixel of one picture is from any ink of the other."""
    return max(
        ndimage.distance_transform_edt(b < 64)[a > 160].max()
        for a, b in ((first, second), (second, first))
    )


class Chromium(EngineTest):
    def test_ink_is_where_chromium_draws_it(self):
        """Of a number that is set across, only the advance is compared. Chromium centres it by the
        font's ascent and descent, which puts it 0.06 em below the middle of its cell."""
        body = "".join(convert_to_html(*case) for case in CASES)
        page = self.write(
            "page.html", f"<!doctype html><meta charset=utf-8><style>{STYLE}</style>{body}"
        )
        height = SIDE * len(CASES)
        options = ["--headless", "--no-sandbox", "--hide-scrollbars", "--user-data-dir=profile"]
        options += [f"--window-size={2 * SIDE},{height + 300}", "--virtual-time-budget=9000"]
        self.start(shutil.which("chromium"), *options, "--screenshot=s.png", page.as_uri())
        pictures = np.split(read_png(self.directory / "s.png")[:height, :SIDE, 1], len(CASES))
        for (mode, language, align, text), expected in zip(CASES, pictures):
            with self.subTest(text, mode=mode):
                box = {"width": SIDE, "height": SIDE, "line_height": f"{LINE_HEIGHT}px"}
                style = {"writing_mode": mode, "language": language, "align": align}
                markup = re.sub(r"\d+", r"[color=#0000]\g<0>[/color]", text)
                texture = self.render(markup, font=CJK, size=SIZE, markup=True, **style, **box)
                self.assertLessEqual(measure_distance(texture.alpha, expected), MAX_DISTANCE)
