/* This follows an engine's pen along each line, in whole pixels. A character keeps its code point
 * while that pen is on the pixel where shaping put it. Anything else becomes a private-use glyph,
 * whose offset puts it right and whose advance brings the pen to the next glyph, so that no error
 * builds up.
 *
 * raylib ignores kerning, and replaces an advance of 0 with the image's width. So the text contains
 * no kerning pair, and each glyph with ink has an advance of at least 1.
 *
 * An engine also has just one line height. Plain text takes the engine's lines if its box has room,
 * and so keeps its code points. Any other string keeps its own lines, through its glyphs' offsets.
 */
#include "atlas/pua_encoder.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/map.h"
#include "base/utf8.h"

constexpr int PLANE_CODE_POINTS = 0x10000;
constexpr int BLANK = -1; /* in place of a shape */

/* A private-use glyph. */
typedef struct pua_glyph {
    int32_t shape, x, y, advance;
} pua_glyph;

typedef struct pua_encoder {
    txb_env *env;
    const txb_glyph_variant_key *shapes;
    const txb_baked_glyph_images *drawn;
    texbake_atlas *atlas;
    const txb_baked_glyph_images **glyph_by_code_point; /* for the Basic Multilingual Plane */
    txb_map code_point_by_glyph;                        /* their code points */
    uint32_t next_pua_code_point;

    txb_string text;
    txb_string unaligned_text;
    int pen;
    int baseline_offset; /* from the engine's baseline to the line's */
    uint32_t previous;   /* to kern against; 0 for none */
} pua_encoder;

static bool is_blank(const txb_baked_glyph_images *entry)
{
    const txb_sprite *const none[TXB_PART_COUNT] = {};
    return memcmp(entry->sprites, none, sizeof none) == 0;
}

static bool has_same_images(const txb_baked_glyph_images *a, const txb_baked_glyph_images *b)
{
    for (int part = 0; part < TXB_PART_COUNT; part++) {
        const txb_sprite *first = a->sprites[part];
        const txb_sprite *second = b->sprites[part];
        if (first != second && (!first || !second || first->left != second->left ||
                                first->top != second->top || !txb_sprite_equals(first, second)))
            return false;
    }
    return true;
}

static int compare_pairs(const void *left, const void *right)
{
    const texbake_kerning *a = left;
    const texbake_kerning *b = right;
    return a->first != b->first ? (int)a->first - (int)b->first : (int)a->second - (int)b->second;
}

static int get_kerning_before(const pua_encoder *encoder, uint32_t code_point)
{
    const texbake_kerning key = {encoder->previous, code_point, 0};
    const texbake_kerning *pair = bsearch(&key, encoder->atlas->kerning,
                                          encoder->atlas->kerning_count, sizeof key, compare_pairs);
    return pair ? (int)txb_round(pair->amount) : 0;
}

static txb_baked_glyph_images *add_glyph(pua_encoder *encoder, uint32_t code_point,
                                         txb_baked_glyph_images images)
{
    txb_baked_glyph_images *entry = txb_scratch_allocate(encoder->env, 1, sizeof *entry);
    if (entry) {
        *entry = images;
        entry->glyph.code_point = code_point;
        encoder->glyph_by_code_point[code_point] = entry;
    }
    return entry;
}

static bool append_code_point(pua_encoder *encoder, uint32_t code_point)
{
    char bytes[4];
    encoder->pen +=
        (int)TXB_MAX(txb_round(encoder->glyph_by_code_point[code_point]->glyph.advance), 0);
    encoder->previous = code_point;
    return txb_append(encoder->env, &encoder->text, bytes, txb_utf8_encode(code_point, bytes));
}

static bool append_pua_glyph(pua_encoder *encoder, pua_glyph key)
{
    while (encoder->glyph_by_code_point[encoder->next_pua_code_point] &&
           encoder->next_pua_code_point <= TXB_LAST_PRIVATE)
        encoder->next_pua_code_point++;
    size_t code_point = encoder->next_pua_code_point;
    if (!txb_map_add(encoder->env, &encoder->code_point_by_glyph, txb_hash(&key, sizeof key),
                     &code_point))
        return false;
    if (code_point > TXB_LAST_PRIVATE)
        return TXB_FAIL(encoder->env, TEXBAKE_ERROR_LIMIT,
                        "the strings need more than the %d private-use code points that engines "
                        "can draw; bake fewer locales or strings into each atlas, or use only json",
                        TXB_LAST_PRIVATE - TXB_FIRST_PRIVATE + 1);
    if (code_point == encoder->next_pua_code_point) {
        txb_baked_glyph_images entry =
            key.shape == BLANK ? (txb_baked_glyph_images){} : encoder->drawn[key.shape];
        entry.x = key.x;
        entry.y = key.y;
        entry.glyph.advance = (float)key.advance;
        if (!add_glyph(encoder, encoder->next_pua_code_point, entry))
            return false;
    }
    return append_code_point(encoder, (uint32_t)code_point);
}

/* Blanks whose widths are powers of two span any gap with few code points. */
static bool pad_to_x(pua_encoder *encoder, int x)
{
    for (int gap = x - encoder->pen, width = 1; gap > 0; gap /= 2, width *= 2) {
        if (gap % 2 && !append_pua_glyph(encoder, (pua_glyph){.shape = BLANK, .advance = width}))
            return false;
    }
    return true;
}

static bool keeps_code_point(const pua_encoder *encoder, const texbake_placement *placement)
{
    uint32_t code_point = placement->placeholder ? 0 : encoder->shapes[placement->shape].code;
    if (!code_point || (encoder->baseline_offset && !is_blank(&encoder->drawn[placement->shape])) ||
        encoder->pen != txb_round(placement->x) || get_kerning_before(encoder, code_point))
        return false;
    const txb_baked_glyph_images *drawn = &encoder->drawn[placement->shape];
    const txb_baked_glyph_images *existing = encoder->glyph_by_code_point[code_point];
    return (is_blank(drawn) || txb_round((existing ? existing : drawn)->glyph.advance) > 0) &&
           (!existing || has_same_images(existing, drawn));
}

/* `stop` is where the pen should be next. */
static bool append_placement(pua_encoder *encoder, const texbake_placement *placement, int stop)
{
    if (placement->placeholder) {
        const char *written = placement->placeholder->written;
        encoder->pen = (int)txb_round(placement->x + placement->advance);
        encoder->previous = 0;
        return txb_append_text(encoder->env, &encoder->text, written);
    }
    const txb_baked_glyph_images *drawn = &encoder->drawn[placement->shape];
    if (keeps_code_point(encoder, placement)) {
        uint32_t code_point = encoder->shapes[placement->shape].code;
        return (encoder->glyph_by_code_point[code_point] ||
                add_glyph(encoder, code_point, *drawn)) &&
               append_code_point(encoder, code_point);
    }
    int advance = TXB_MAX(stop - encoder->pen, is_blank(drawn) ? 0 : 1);
    if (is_blank(drawn))
        return !advance ||
               append_pua_glyph(encoder, (pua_glyph){.shape = BLANK, .advance = advance});
    return append_pua_glyph(
        encoder, (pua_glyph){(int32_t)placement->shape, (int)txb_round(placement->x) - encoder->pen,
                             (int)txb_round(placement->y) + encoder->baseline_offset, advance});
}

/* The pen stops at each glyph that has an advance, and at the end of the line. This gives the first
 * stop from a placement on, less one pixel for each zero-advance placement before that stop.
 * `cursor` only moves forwards. */
static int find_stop(const texbake_atlas_line *line, size_t from, size_t *cursor)
{
    *cursor = TXB_MAX(*cursor, from);
    while (*cursor < line->placement_count && line->placements[*cursor].advance == 0)
        ++*cursor;
    bool is_end = *cursor == line->placement_count;
    return (int)txb_round(is_end ? (float)line->x + line->width : line->placements[*cursor].x) -
           (int)(*cursor - from);
}

static bool encode_line(pua_encoder *encoder, texbake_atlas_line *line)
{
    encoder->pen = 0;
    encoder->previous = 0;
    size_t unaligned_start = encoder->text.count;
    int left = line->placement_count ? 0 : line->x;
    for (size_t i = 0, cursor = 0; i < line->placement_count; i++) {
        const texbake_placement *placement = &line->placements[i];
        int stop = find_stop(line, i, &cursor);
        bool is_behind = stop - encoder->pen > (i > 0) && !keeps_code_point(encoder, placement);
        if (is_behind && !pad_to_x(encoder, stop))
            return false;
        if (i == 0) {
            unaligned_start = encoder->text.count;
            left = encoder->pen;
        }
        if (!append_placement(encoder, placement, find_stop(line, i + 1, &cursor)))
            return false;
    }
    line->anchor = (float)left + line->align_factor * (float)TXB_MAX(encoder->pen - left, 0);
    return encoder->text.count == unaligned_start ||
           txb_append(encoder->env, &encoder->unaligned_text, encoder->text.items + unaligned_start,
                      encoder->text.count - unaligned_start);
}

static int64_t get_baseline_offset(const texbake_atlas *atlas, const texbake_atlas_string *string,
                                   size_t line)
{
    return string->lines[line].baseline - ((int64_t)line * atlas->line_height + atlas->baseline);
}

/* No offset can move a value, since it is drawn in the font's ordinary characters. */
static bool has_displaced_placeholder(const texbake_atlas *atlas,
                                      const texbake_atlas_string *string)
{
    for (size_t i = 0; i < string->line_count; i++) {
        for (size_t k = 0; k < string->lines[i].placement_count; k++) {
            if (string->lines[i].placements[k].placeholder && get_baseline_offset(atlas, string, i))
                return true;
        }
    }
    return false;
}

static bool choose_lines(const pua_encoder *encoder, const char *locale,
                         txb_vertical_fit vertical_fit, texbake_atlas_string *string)
{
    const texbake_atlas *atlas = encoder->atlas;
    int64_t height = (int64_t)string->line_count * atlas->line_height;
    if (height > INT_MAX / 2)
        return TXB_FAIL(encoder->env, TEXBAKE_ERROR_LIMIT, "'%.80s' in %.80s is too tall to draw",
                        string->key, locale);
    bool fits_box =
        !vertical_fit.has_height || height <= string->height ||
        -get_baseline_offset(atlas, string, string->line_count - 1) <= vertical_fit.spare_height;
    bool is_plain = vertical_fit.size == atlas->size && !vertical_fit.is_tall &&
                    vertical_fit.max_shifted_line_height <= atlas->line_height;
    bool has_displaced = has_displaced_placeholder(atlas, string);
    if (fits_box && !vertical_fit.is_lowered && (is_plain || has_displaced)) {
        for (size_t i = 0; i < string->line_count; i++)
            string->lines[i].baseline -= (int)get_baseline_offset(atlas, string, i);
        string->height = vertical_fit.has_height ? string->height : (int)height;
        return true;
    }
    const char *remedy =
        vertical_fit.is_lowered
            ? "remove valign and the align box; a line height that fills the box centres the text"
            : "change the line height, or the string's height or max lines";
    return !has_displaced ||
           TXB_FAIL(encoder->env, TEXBAKE_ERROR_TEXT,
                    "'%.80s' in %.80s: an engine draws a placeholder's value at its own line "
                    "height, and %zu line%s of %d pixels cannot %s a box of %d; %s",
                    string->key, locale, string->line_count, string->line_count == 1 ? "" : "s",
                    atlas->line_height, vertical_fit.is_lowered ? "be lowered in" : "fit",
                    string->height, remedy);
}

static bool encode_string(pua_encoder *encoder, texbake_atlas_string *string)
{
    encoder->text.count = 0;
    encoder->unaligned_text.count = 0;
    for (size_t i = 0; i < string->line_count; i++) {
        encoder->baseline_offset = (int)get_baseline_offset(encoder->atlas, string, i);
        if ((i && (!txb_append(encoder->env, &encoder->text, "\n", 1) ||
                   !txb_append(encoder->env, &encoder->unaligned_text, "\n", 1))) ||
            !encode_line(encoder, &string->lines[i]))
            return false;
    }
    string->visual = txb_atlas_store_string(encoder->env, encoder->atlas,
                                            (txb_slice){encoder->text.items, encoder->text.count});
    txb_slice unaligned = {encoder->unaligned_text.items, encoder->unaligned_text.count};
    string->unaligned_visual =
        unaligned.length == encoder->text.count
            ? string->visual
            : txb_atlas_store_string(encoder->env, encoder->atlas, unaligned);
    return string->visual && string->unaligned_visual;
}

static bool encode_locales(pua_encoder *encoder, const txb_vertical_fit *vertical_fits)
{
    for (size_t i = 0; i < encoder->atlas->locale_count; i++) {
        const texbake_atlas_locale *locale = &encoder->atlas->locales[i];
        for (size_t k = 0; k < locale->string_count; k++, vertical_fits++) {
            texbake_atlas_string *string = &locale->strings[k];
            if (string->line_count &&
                (!choose_lines(encoder, locale->name, *vertical_fits, string) ||
                 !encode_string(encoder, string)))
                return false;
        }
    }
    return true;
}

/* `first_supplementary` is the index of the first of `glyphs` above U+FFFF. */
static bool rebuild_glyph_list(const pua_encoder *encoder, size_t first_supplementary,
                               txb_baked_glyph_image_list *glyphs)
{
    txb_baked_glyph_image_list merged = {};
    for (size_t code_point = 0; code_point < PLANE_CODE_POINTS; code_point++) {
        if (encoder->glyph_by_code_point[code_point] &&
            !TXB_PUSH(encoder->env, &merged, *encoder->glyph_by_code_point[code_point]))
            return false;
    }
    for (size_t i = first_supplementary; i < glyphs->count; i++) {
        if (!TXB_PUSH(encoder->env, &merged, glyphs->items[i]))
            return false;
    }
    *glyphs = merged;
    return true;
}

bool txb_encode_pua_strings(txb_env *env, const txb_glyph_variant_set *variant_set,
                            const txb_baked_glyph_images *drawn, txb_baked_glyph_image_list *glyphs,
                            texbake_atlas *atlas)
{
    pua_encoder encoder = {.env = env,
                           .shapes = variant_set->shapes.items,
                           .drawn = drawn,
                           .atlas = atlas,
                           .glyph_by_code_point = txb_scratch_allocate_zeroed(
                               env, PLANE_CODE_POINTS, sizeof(txb_baked_glyph_images *)),
                           .next_pua_code_point = TXB_FIRST_PRIVATE};
    if (!encoder.glyph_by_code_point)
        return false;
    size_t count = 0;
    for (; count < glyphs->count && glyphs->items[count].glyph.code_point < PLANE_CODE_POINTS;
         count++)
        encoder.glyph_by_code_point[glyphs->items[count].glyph.code_point] = &glyphs->items[count];
    return encode_locales(&encoder, variant_set->vertical_fits.items) &&
           rebuild_glyph_list(&encoder, count, glyphs);
}
