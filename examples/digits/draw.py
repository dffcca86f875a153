"""Draws 0.png to 9.png beside this script as brush strokes. It needs NumPy and Pillow."""

from pathlib import Path

import numpy as np
from PIL import Image

HEIGHT = 64
SLANT = 0.12
BRUSH_RADIUS = 5.5
GRADIENT = np.array([[255, 244, 150], [255, 176, 40], [232, 58, 30]])

# Each stroke is the x and y of its B-spline control points, in pixels.
STROKES = {
    "0": ["22,8 6,12 3,48 19,60 35,48 35,12 17,8"],
    "1": ["4,20 12,15 17,8", "17,8 18,30 16,56"],
    "2": ["6,19 11,6 34,6 33,28 14,42 5,55", "5,55 20,53 35,55"],
    "3": ["7,14 20,4 36,12 28,29 15,30", "15,30 36,30 37,56 16,59 5,50"],
    "4": ["19,8 13,26 3,41", "3,41 20,40 38,39", "30,17 29,38 29,57"],
    "5": ["34,8 22,10 11,9", "11,9 10,20 8,30", "8,30 30,20 40,44 22,62 5,51"],
    "6": ["29,7 10,14 0,46 18,62 38,48 29,26 9,36"],
    "7": ["5,10 20,10 35,8", "35,8 21,30 16,57"],
    "8": ["30,11 16,3 1,18 20,31 41,46 20,62 -1,47 20,31 34,19 30,11"],
    "9": ["31,24 18,38 0,26 11,3 36,8 34,38 19,57"],
}


def sample_stroke(stroke):
    """Returns points along the curve, by Chaikin's corner cutting and then even resampling."""
    points = np.array([point.split(",") for point in stroke.split()], dtype=float)
    for _ in range(5):
        cuts = np.stack([3 * points[:-1] + points[1:], points[:-1] + 3 * points[1:]], axis=1) / 4
        points = np.vstack([points[0], cuts.reshape(-1, 2), points[-1]])
    lengths = np.cumsum([0, *np.linalg.norm(np.diff(points, axis=0), axis=1)])
    positions = np.linspace(0, lengths[-1], 300)
    return np.stack([np.interp(positions, lengths, axis) for axis in points.T], axis=1)


def draw_digit(strokes):
    y, x = np.mgrid[:HEIGHT, :HEIGHT] + 0.5
    x += (y - HEIGHT / 2) * SLANT - 10
    coverage = np.zeros_like(x)
    for stroke in strokes:
        points = sample_stroke(stroke)
        pressures = 0.8 + 0.3 * np.sin(np.linspace(0.5, np.pi, len(points)))
        for (center_x, center_y), pressure in zip(points, pressures):
            distance = np.hypot(x - center_x, y - center_y) - BRUSH_RADIUS * pressure
            coverage = np.maximum(coverage, np.clip(0.5 - distance, 0, 1))
    colors = [np.interp(y, [8, HEIGHT / 2, HEIGHT - 6], channel) for channel in GRADIENT.T]
    pixels = np.dstack([*colors, 255 * coverage]).round().astype(np.uint8)
    columns = np.nonzero(coverage.any(axis=0))[0]
    return Image.fromarray(pixels[:, slice(columns[0], columns[-1] + 1)])


if __name__ == "__main__":
    for digit, digit_strokes in STROKES.items():
        draw_digit(digit_strokes).save(Path(__file__).with_name(f"{digit}.png"), optimize=True)
