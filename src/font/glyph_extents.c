#include "font/glyph_extents.h"

#include <string.h>

#include "font/contours.h"

constexpr int SLOT_COUNT = 2048;

/* A slot of a direct-mapped cache. HarfBuzz interprets a CFF outline for each query. */
typedef struct txb_glyph_extents {
    uint32_t key; /* the glyph plus one */
    txb_box box;
} txb_glyph_extents;

static int clamp_units(double units)
{
    constexpr double LIMIT = 1 << 20;
    return (int)txb_round(TXB_CLAMP(units, -LIMIT, LIMIT));
}

/* For a font that HarfBuzz cannot read. A bitmap's own box may have blank rows. */
static bool read_contour_box(texbake_font *font, uint32_t glyph, txb_box *box)
{
    const double step = 1.0 / TXB_STEPS_PER_FONT_UNIT;
    FT_Outline outline;
    if (!txb_contours_load(font, glyph, &outline))
        return false;
    FT_BBox bounds;
    FT_Outline_Get_CBox(&outline, &bounds);
    *box = (txb_box){
        clamp_units((double)bounds.xMin * step), clamp_units((double)bounds.yMax * -step),
        clamp_units((double)bounds.xMax * step), clamp_units((double)bounds.yMin * -step)};
    return true;
}

static bool read_glyph_box(texbake_font *font, uint32_t glyph, txb_box *box)
{
    hb_glyph_extents_t extents = {};
    if (!hb_font_get_glyph_extents(font->hb_font, glyph, &extents) &&
        (font->kind == TXB_FONT_OUTLINES || font->kind == TXB_FONT_BITMAPS))
        return read_contour_box(font, glyph, box);
    double left = extents.x_bearing;
    double top = -(double)extents.y_bearing;
    *box = (txb_box){clamp_units(left), clamp_units(top), clamp_units(left + extents.width),
                     clamp_units(top - extents.height)};
    return true;
}

bool txb_font_get_glyph_box(texbake_font *font, uint32_t glyph, txb_box *box)
{
    if (!font->glyph_extents) {
        size_t size = SLOT_COUNT * sizeof *font->glyph_extents;
        if (!(font->glyph_extents = txb_heap_allocate(font->owner->env, size)))
            return false;
        memset(font->glyph_extents, 0, size);
    }
    txb_glyph_extents *slot = &font->glyph_extents[glyph % SLOT_COUNT];
    if (slot->key != glyph + 1) {
        if (!read_glyph_box(font, glyph, box))
            return false;
        *slot = (txb_glyph_extents){glyph + 1, *box};
    }
    *box = slot->box;
    return true;
}
