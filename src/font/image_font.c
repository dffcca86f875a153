#include "font/image_font.h"

#include <stdlib.h>

#include "base/math.h"
#include "base/memory.h"
#include "font/ft_font_funcs.h"

static int compare_code_points(const void *left, const void *right)
{
    uint32_t a = ((const txb_font_image *)left)->code_point;
    uint32_t b = ((const txb_font_image *)right)->code_point;
    return (a > b) - (a < b);
}

static size_t count_pixels(const texbake_character_image *image)
{
    return (size_t)image->width * (size_t)image->height;
}

static void copy_images(txb_image_set *set, const texbake_character_image *images)
{
    txb_pixel *next = (void *)(set->images + set->count);
    for (size_t i = 0; i < set->count; i++) {
        const texbake_character_image *image = &images[i];
        set->images[i] = (txb_font_image){image->code_point, image->width, image->height, next};
        set->max_height = TXB_MAX(set->max_height, image->height);
        const uint8_t *end = image->pixels + 4 * count_pixels(image);
        for (const uint8_t *rgba = image->pixels; rgba < end; rgba += 4) {
            set->is_pixel_art &= rgba[3] == 0 || rgba[3] == 255;
            *next++ = txb_premultiply((texbake_color){rgba[0], rgba[1], rgba[2], rgba[3]});
        }
    }
    qsort(set->images, set->count, sizeof *set->images, compare_code_points);
}

static bool check_image_set(txb_env *env, const txb_image_set *set)
{
    for (size_t i = 1; i < set->count; i++) {
        if (set->images[i].code_point == set->images[i - 1].code_point)
            return TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT, "U+%04X has more than one image",
                            (unsigned)set->images[i].code_point);
    }
    return set->descent <= set->max_height ||
           TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT,
                    "the descent is %d pixels, and the tallest image is only %d high", set->descent,
                    set->max_height);
}

txb_image_set *txb_image_set_create(txb_env *env, const texbake_character_image *images,
                                    size_t count, const texbake_image_font_options *options)
{
    size_t size = sizeof(txb_image_set);
    for (size_t i = 0; i < count; i++)
        size += sizeof(txb_font_image) + count_pixels(&images[i]) * sizeof(txb_pixel);
    txb_image_set *set = txb_heap_allocate(env, size);
    if (!set)
        return nullptr;
    *set = (txb_image_set){.descent = options->descent, .is_pixel_art = true, .count = count};
    copy_images(set, images);
    set->size = options->size != 0 ? options->size : (float)set->max_height;
    if (check_image_set(env, set))
        return set;
    txb_release(&env->allocator, set);
    return nullptr;
}

static const txb_font_image *find_image(const txb_image_set *set, uint32_t code_point)
{
    return bsearch(&(txb_font_image){.code_point = code_point}, set->images, set->count,
                   sizeof *set->images, compare_code_points);
}

bool txb_image_font_has_image(const texbake_font *font, uint32_t code_point)
{
    return find_image(font->images, code_point) != nullptr;
}

const txb_font_image *txb_image_font_get_image(const texbake_font *font, uint32_t glyph)
{
    return glyph && glyph <= font->images->count ? &font->images->images[glyph - 1] : nullptr;
}

static hb_bool_t get_nominal_glyph(hb_font_t *hb_font, void *font_data, hb_codepoint_t code_point,
                                   hb_codepoint_t *glyph, void *user)
{
    (void)hb_font, (void)user;
    const txb_image_set *set = ((const texbake_font *)font_data)->images;
    const txb_font_image *image = find_image(set, code_point);
    if (image)
        *glyph = (hb_codepoint_t)(image - set->images) + 1;
    else
        *glyph = code_point == ' ' ? (hb_codepoint_t)set->count + 1 : 0;
    return *glyph != 0;
}

/* The default space is a quarter of an em wide, and the missing-glyph box is half of one. */
static hb_position_t get_advance(hb_font_t *hb_font, void *font_data, hb_codepoint_t glyph,
                                 void *user)
{
    (void)hb_font, (void)user;
    const texbake_font *font = font_data;
    const txb_font_image *image = txb_image_font_get_image(font, glyph);
    int64_t width = image ? image->width : txb_round(font->images->size / (glyph ? 4.0 : 2.0));
    return (hb_position_t)TXB_MAX(width, 1) * TXB_IMAGE_FONT_UNITS_PER_PIXEL;
}

static hb_bool_t get_extents(hb_font_t *, void *font_data, hb_codepoint_t glyph,
                             hb_glyph_extents_t *extents, void *)
{
    const int unit_count = TXB_IMAGE_FONT_UNITS_PER_PIXEL;
    const texbake_font *font = font_data;
    const txb_font_image *image = txb_image_font_get_image(font, glyph);
    *extents = (hb_glyph_extents_t){};
    if (image)
        *extents = (hb_glyph_extents_t){0, (image->height - font->images->descent) * unit_count,
                                        image->width * unit_count, -image->height * unit_count};
    return true;
}

bool txb_image_font_init(texbake_font *font)
{
    const txb_image_set *set = font->images;
    const int unit_count = TXB_IMAGE_FONT_UNITS_PER_PIXEL;
    font->kind = TXB_FONT_IMAGES;
    font->units_per_em = (int)TXB_MAX(txb_round((double)set->size * unit_count), 1);
    font->ascent = (float)((set->max_height - set->descent) * unit_count);
    font->descent = (float)(set->descent * unit_count);
    font->em_ascent = font->ascent / (font->ascent + font->descent);
    font->pixel_grid_units = set->is_pixel_art ? unit_count : 0;
    bool is_created =
        txb_font_create_hb_font_from_funcs(font, get_nominal_glyph, get_advance, get_extents);
    font->unfiltered_hb_font = font->hb_font;
    return is_created;
}
