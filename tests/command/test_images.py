"""Alpha modes, and each container. KTX2 is read as its specification lays it out."""

import struct

import numpy as np
from scipy import ndimage

from references import shrink, to_linear, to_srgb
from support import CommandTest

LOOK = {"size": 30, "color": "#ff8040c0", "outline": 2, "outline_color": "#2060ff"}
R8_UNORM, RGBA8_UNORM, RGBA8_SRGB = 9, 37, 43
TRANSFER_LINEAR, TRANSFER_SRGB = 1, 2


class Ktx2(CommandTest):
    def read(self, **options):
        """Checks the structure. Returns the format, the transfer function, the flags and levels."""
        self.assert_succeeds("Hello", "-o", "out.ktx2", **options)
        data = (self.directory / "out.ktx2").read_bytes()
        self.assertEqual(data[:12], b"\xabKTX 20\xbb\r\n\x1a\n")
        form, type_size, width, height, *shape, count, scheme = struct.unpack_from("<9I", data, 12)
        self.assertEqual((type_size, shape, scheme), (1, [0, 0, 1], 0))
        dfd, dfd_size, pairs, pairs_size, *global_data = struct.unpack_from("<4I2Q", data, 48)
        self.assertEqual((dfd, global_data), (80 + 24 * count, [0, 0]))
        self.assertEqual(pairs, dfd + dfd_size if pairs_size else 0)
        channels = 1 if form == R8_UNORM else 4
        transfer, flags = self.read_descriptor(data[dfd:][:dfd_size], channels)
        self.check_pairs(data[pairs:][:pairs_size])

        levels, end = [], dfd + dfd_size + pairs_size
        for level in reversed(range(count)):  # the smallest is stored first
            offset, size, unpacked = struct.unpack_from("<3Q", data, 80 + 24 * level)
            self.assertEqual((offset, unpacked), (end + -end % 4, size))
            self.assertFalse(any(data[end:offset]))
            texels = np.frombuffer(data, np.uint8, size, offset).astype(int)
            levels.insert(
                0, texels.reshape(max(height >> level, 1), max(width >> level, 1), channels)
            )
            end = offset + size
        self.assertEqual(end, len(data))
        return form, transfer, flags, levels

    def read_descriptor(self, data, channels):
        total, kind, version, size, model, primaries, transfer, flags = struct.unpack_from(
            "<2I2H4B", data
        )
        self.assertEqual((total, size), (len(data), 24 + 16 * channels))
        self.assertEqual((total, kind, version, model), (size + 4, 0, 2, 1))
        self.assertIn(primaries, (0, 1))
        self.assertEqual(data[16:28], bytes([0, 0, 0, 0, channels]) + bytes(7))
        alpha = 0x1F if transfer == TRANSFER_SRGB else 0x0F  # alpha is always linear
        expected = [(8 * i, 7, channel, 0, 0, 255) for i, channel in enumerate([0, 1, 2, alpha])]
        self.assertEqual(list(struct.iter_unpack("<HBB3I", data[28:])), expected[:channels])
        return transfer, flags

    def check_pairs(self, data):
        keys = []
        while data:
            (size,) = struct.unpack_from("<I", data)
            keys.append(data[4:][:size].split(b"\0")[0])
            step = 4 + size + -size % 4
            self.assertLessEqual(step, len(data))
            data = data[step:]
        self.assertEqual(keys, sorted(set(keys)))

    def test_each_alpha_mode_is_declared_and_matches_the_png(self):
        for alpha, declared in [
            (None, (RGBA8_SRGB, TRANSFER_SRGB, 1)),
            ("premultiplied", (RGBA8_SRGB, TRANSFER_SRGB, 1)),
            ("premultiplied-linear", (RGBA8_SRGB, TRANSFER_SRGB, 1)),
            ("straight", (RGBA8_SRGB, TRANSFER_SRGB, 0)),
        ]:
            with self.subTest(alpha=alpha):
                *header, (level,) = self.read(alpha=alpha, **LOOK)
                self.assertEqual(tuple(header), declared)
                png = self.render("Hello", alpha=alpha or "premultiplied-linear", **LOOK)
                self.assert_pixels(level, png.pixels)

    def test_decoding_by_the_header_gives_the_requested_color(self):
        for alpha in None, "straight", "premultiplied", "premultiplied-linear":
            with self.subTest(alpha=alpha):
                _, transfer, flags, (level,) = self.read(alpha=alpha, color="#808080", size=40)
                # The flag cannot say that `premultiplied` multiplies encoded values.
                texels = level[level[..., 3] >= (255 if alpha == "premultiplied" else 128)]
                rgb = texels[:, :3]
                light = to_linear(rgb) if transfer == TRANSFER_SRGB else rgb / 255
                light = light / (texels[:, 3:] / 255 if flags else 1)
                self.assertLess(np.abs(light - to_linear(np.array(128))).max(), 0.005)

    def test_a_distance_field_is_declared_linear(self):
        *header, _ = self.read(type="msdf")
        self.assertEqual(tuple(header), (RGBA8_UNORM, TRANSFER_LINEAR, 0))

    def test_mipmaps_average_premultiplied_colour(self):
        def weighted(texels, alpha):
            share = texels[..., 3:] / 255
            if alpha == "premultiplied-linear":
                return np.dstack([255 * to_linear(texels[..., :3]), 255 * share])
            return np.dstack([texels[..., :3] * (share if alpha == "straight" else 1), 255 * share])

        for alpha in "straight", "premultiplied", "premultiplied-linear":
            with self.subTest(alpha=alpha):
                levels = self.read(alpha=alpha, mipmaps=True, pot=True, **LOOK)[3]
                self.assertEqual(levels[-1].shape, (1, 1, 4))
                for index, level in enumerate(levels[:6]):
                    expected = shrink(weighted(levels[0], alpha), 2**index)
                    self.assert_pixels(weighted(level, alpha), expected, 3)

    def test_mipmaps_of_odd_sizes_keep_the_ink(self):
        for channels in "rgba", "alpha":
            with self.subTest(channels=channels):
                alpha = "premultiplied" if channels == "rgba" else None
                box = {"width": 75, "height": 43, "size": 29}
                levels = self.read(mipmaps=True, channels=channels, alpha=alpha, **box)[3]
                self.assertEqual(len(levels), 7)
                for level in levels:
                    self.assertAlmostEqual(level.mean(), levels[0].mean(), delta=3)

    def test_one_channel(self):
        form, transfer, _, (level,) = self.read(channels="alpha")
        self.assertEqual((form, transfer), (R8_UNORM, TRANSFER_LINEAR))
        self.assert_pixels(level[..., 0], self.render("Hello").alpha)


class Alpha(CommandTest):
    def test_the_modes_hold_the_same_picture(self):
        straight = self.render("Hello", **LOOK).pixels
        color, share = straight[..., :3], straight[..., 3:] / 255
        for alpha, expected in [
            ("straight", color),
            ("premultiplied", color * share),
            ("premultiplied-linear", to_srgb(to_linear(color) * share)),
        ]:
            with self.subTest(alpha=alpha):
                pixels = self.render("Hello", alpha=alpha, **LOOK).pixels
                self.assert_pixels(pixels, np.dstack([expected, straight[..., 3]]), 1)

    def test_white_enlarged_over_white_stays_white(self):
        for alpha in "straight", "premultiplied", "premultiplied-linear":
            with self.subTest(alpha=alpha):
                pixels = self.render("Oo", size=24, alpha=alpha).pixels
                texels = pixels / 255
                if alpha == "premultiplied-linear":
                    texels[..., :3] = to_linear(pixels[..., :3])
                sampled = ndimage.zoom(texels, (5, 5, 1), order=1)
                color, share = sampled[..., :3], sampled[..., 3:]
                result = color * (share if alpha == "straight" else 1) + 1 - share
                self.assertLessEqual(np.abs(result - 1).max(), 1.5 / 255)

    def test_straight_colour_holds_at_faint_and_clear_texels(self):
        texture = self.render("Oo", size=24, color="#ff8040")
        near_ink = ndimage.binary_dilation(texture.alpha > 0, np.ones((3, 3)))
        self.assertLessEqual(np.abs(texture.pixels[near_ink][:, :3] - (255, 128, 64)).max(), 16)


class Containers(CommandTest):
    def test_raw_files_are_just_the_pixels(self):
        for options in {}, {"alpha": "straight"}, {"channels": "alpha"}:
            with self.subTest(options=options):
                self.assert_succeeds("Hello", "-o", "out.rgba", **options, **LOOK)
                png = self.render("Hello", **(options or {"alpha": "premultiplied"}), **LOOK)
                raw = (self.directory / "out.rgba").read_bytes()
                self.assertEqual(raw, png.pixels.astype(np.uint8).tobytes())

    def test_one_channel_is_a_greyscale_png(self):
        self.assert_pixels(
            self.render("Hello", channels="alpha").pixels, self.render("Hello").alpha
        )
