#include "font/font_instance.h"

#include <math.h>
#include <string.h>

#include <hb-ot.h>

#include "base/math.h"
#include "font/ft_font_funcs.h"

/* A font has axes or bitmap sizes, never both, so an id is an emphasis or a size's index. */
static texbake_font *get_instance(texbake_font *font, unsigned id, txb_font_changes changes)
{
    for (texbake_font *instance = font->instances; instance; instance = instance->next) {
        if (instance->instance_id == id)
            return instance;
    }
    texbake_font *copy = txb_font_copy(font->owner, font, changes);
    if (copy) {
        copy->root = font;
        copy->instance_id = id;
        copy->next = font->instances;
        font->instances = copy;
    }
    return copy;
}

unsigned txb_font_get_emphasis(const texbake_font *font)
{
    return (font->is_bold ? TEXBAKE_EMPHASIS_BOLD : 0U) |
           (font->is_italic ? TEXBAKE_EMPHASIS_ITALIC : 0U);
}

bool txb_font_is_same_family(const texbake_font *a, const texbake_font *b)
{
    return a->family[0] && strcmp(a->family, b->family) == 0;
}

/* Whether `font` is already as bold as emphasis makes it: it is bold, and either has no weight axis
 * or is the bold counterpart of another font of `style`. */
static bool satisfies_bold(const texbake_font *font, const texbake_style *style)
{
    if (!font->is_bold || font->weight == 0)
        return font->is_bold;
    for (size_t i = 0; i <= style->fallback_count; i++) {
        const texbake_font *other = i ? style->fallbacks[i - 1] : style->font;
        if (!other->is_bold && txb_font_is_same_family(font, other))
            return true;
    }
    return false;
}

texbake_font *txb_font_get_instance_with_emphasis(texbake_font *font, const texbake_style *style,
                                                  unsigned *emphasis)
{
    constexpr int MIN_VISIBLE_WEIGHT_GAIN = 100;
    *emphasis &= (satisfies_bold(font, style) ? 0U : TEXBAKE_EMPHASIS_BOLD) |
                 (font->is_italic ? 0U : TEXBAKE_EMPHASIS_ITALIC);
    if (!*emphasis || !font->is_variable || font->kind == TXB_FONT_BITMAPS)
        return font;

    /* Values are clamped to each axis, and an axis that the font lacks is ignored. The weights are
     * those of `font-weight: bolder` in CSS, but never less than bold. */
    hb_variation_t variations[2];
    size_t count = 0;
    hb_ot_var_axis_info_t axis;
    if (*emphasis & TEXBAKE_EMPHASIS_BOLD) {
        float weight = font->weight < 550 ? 700 : TXB_MAX(font->weight + 100, 900);
        variations[count++] = (hb_variation_t){HB_OT_TAG_VAR_AXIS_WEIGHT, weight};
    }
    if (*emphasis & TEXBAKE_EMPHASIS_ITALIC) {
        hb_face_t *face = hb_font_get_face(font->hb_font);
        variations[count++] = hb_ot_var_find_axis_info(face, HB_OT_TAG_VAR_AXIS_ITALIC, &axis)
                                  ? (hb_variation_t){HB_OT_TAG_VAR_AXIS_ITALIC, 1}
                                  : (hb_variation_t){HB_OT_TAG_VAR_AXIS_SLANT, -12};
    }
    texbake_font *instance =
        get_instance(font, *emphasis, (txb_font_changes){variations, count, 0});
    if (instance && instance->is_bold && instance->weight >= font->weight + MIN_VISIBLE_WEIGHT_GAIN)
        *emphasis &= ~(unsigned)TEXBAKE_EMPHASIS_BOLD;
    if (instance && instance->is_italic)
        *emphasis &= ~(unsigned)TEXBAKE_EMPHASIS_ITALIC;
    return instance;
}

/* A size that divides evenly is best, then the largest that fits, then the smallest. */
static double score_bitmap_size(double bitmap_size, double size)
{
    enum { EVEN_BONUS = 1 << 16 };
    if (bitmap_size > size)
        return -bitmap_size;
    return bitmap_size + (fmod(size, bitmap_size) == 0 ? EVEN_BONUS : 0);
}

texbake_font *txb_font_get_instance_for_size(texbake_font *font, float size)
{
    if (font->kind != TXB_FONT_BITMAPS)
        return font;
    int best = 0;
    for (int i = 1; i < font->face->num_fixed_sizes; i++) {
        if (score_bitmap_size(txb_get_bitmap_size(font->face, i), size) >
            score_bitmap_size(txb_get_bitmap_size(font->face, best), size))
            best = i;
    }
    return best ? get_instance(font, (unsigned)best, (txb_font_changes){.bitmap_size_index = best})
                : font;
}
