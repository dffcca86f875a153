/* The properties of laid-out text, in any font and style. */
#include "fuzz.h"

#include <math.h>

constexpr int MAX_PIXELS_DRAWN = 1 << 16;

static bool is_boundary(const char *text, size_t length, size_t offset)
{
    return offset == length || (offset < length && (text[offset] & 0xC0) != 0x80);
}

static bool is_box(texbake_rect box)
{
    return isfinite(box.x + box.y + box.width + box.height) && box.height >= 0;
}

static bool is_line(const texbake_layout *layout, int line)
{
    return line >= 0 && (size_t)line < layout->line_count;
}

static void check_lines(const char *text, size_t length, const texbake_layout *layout)
{
    REQUIRE(layout->line_count > 0 && layout->line_count == (size_t)layout->metrics.line_count);
    for (size_t i = 0; i < layout->line_count; i++) {
        const texbake_line *line = &layout->lines[i];
        REQUIRE(line->start <= line->end && (i == 0 || line[-1].end <= line->start));
        REQUIRE(is_boundary(text, length, line->start) && is_boundary(text, length, line->end));
        REQUIRE(is_box(line->box));
    }
}

static void check_glyphs(const char *text, size_t length, const texbake_layout *layout)
{
    for (size_t i = 0; i < layout->glyph_count; i++) {
        const texbake_glyph *glyph = &layout->glyphs[i];
        REQUIRE(is_boundary(text, length, glyph->cluster) && is_line(layout, glyph->line));
        REQUIRE(isfinite(glyph->x + glyph->y + glyph->advance));
    }
    REQUIRE(layout->missing_count == (size_t)layout->metrics.missing_count);
    for (size_t i = 0; i < layout->missing_count; i++)
        REQUIRE(is_boundary(text, length, layout->missing[i].offset));
}

/* Only markup and an ellipsis leave bytes that are in no cluster. Only markup makes an empty
 * cluster, for a character that it inserts. */
static void check_clusters(const char *text, size_t length, bool has_markup,
                           const texbake_layout *layout)
{
    bool has_gaps = has_markup || layout->metrics.truncated;
    size_t covered = 0;
    for (size_t i = 0; i < layout->cluster_count; i++) {
        const texbake_cluster *cluster = &layout->clusters[i];
        REQUIRE(has_gaps ? cluster->start >= covered : cluster->start == covered);
        REQUIRE(cluster->start < cluster->end + has_markup &&
                is_boundary(text, length, cluster->end));
        REQUIRE(is_line(layout, cluster->line) && is_box(cluster->box));
        covered = cluster->end;
    }
    REQUIRE(has_gaps || covered == length);
}

static void check_carets(const char *text, size_t length, const texbake_layout *layout)
{
    for (size_t half = 0; half <= 2; half++) {
        texbake_rect caret = texbake_layout_caret(layout, length * half / 2);
        REQUIRE(is_box(caret));
        REQUIRE(is_boundary(text, length, texbake_layout_hit(layout, caret.x, caret.y)));
        texbake_position position = texbake_layout_find_position(layout, caret.x, caret.y);
        for (texbake_motion motion = 0; motion <= TEXBAKE_MOTION_LINE_END; motion++) {
            size_t offset = texbake_layout_move_position(layout, position, motion).offset;
            REQUIRE(is_boundary(text, length, offset));
            REQUIRE(texbake_layout_get_selection(layout, position.offset, offset, nullptr, 0) <=
                    layout->cluster_count);
        }
        texbake_text_range word = texbake_layout_find_word(layout, position);
        REQUIRE(word.start <= word.end && is_boundary(text, length, word.end));
    }
}

static bool are_same(const texbake_metrics *a, const texbake_metrics *b)
{
    return memcmp(a, b, offsetof(texbake_metrics, overflowed) + sizeof a->overflowed) == 0;
}

static bool check_image(const char *text, size_t length, const texbake_style *style,
                        const texbake_metrics *measured)
{
    REQUIRE(measured->width > 0 && measured->height > 0);
    size_t pixel_count = (size_t)measured->width * (size_t)measured->height;
    if (pixel_count > MAX_PIXELS_DRAWN || measured->width > TEXBAKE_MAX_IMAGE_SIDE ||
        measured->height > TEXBAKE_MAX_IMAGE_SIDE)
        return true;
    texbake_image image;
    if (!succeeded(texbake_render(shared_context(), text, length, style, &image)))
        return false;
    REQUIRE(image.width == measured->width && image.height == measured->height);
    REQUIRE(are_same(&image.metrics, measured));
    /* A sample, whose odd step visits each channel, is premultiplied. */
    for (size_t i = 0; image.type == TEXBAKE_TYPE_COVERAGE && i < 4 * pixel_count; i += 37)
        REQUIRE(image.pixels[i] <= image.pixels[i | 3]);
    texbake_image_free(&image);
    return true;
}

bool check_text(const char *text, size_t length, const texbake_style *style)
{
    texbake_layout layout;
    texbake_status status =
        texbake_lay_out_with_words(shared_context(), text, length, style, &layout);
    if (!succeeded(status)) {
        REQUIRE(!layout.lines && !layout.line_count);
        return false;
    }
    REQUIRE(is_utf8(text, length));
    check_lines(text, length, &layout);
    check_glyphs(text, length, &layout);
    check_clusters(text, length, style->markup, &layout);
    check_carets(text, length, &layout);
    texbake_metrics measured;
    REQUIRE(succeeded(texbake_measure(shared_context(), text, length, style, &measured)));
    REQUIRE(are_same(&measured, &layout.metrics));
    texbake_layout_free(&layout);
    return check_image(text, length, style, &measured);
}
