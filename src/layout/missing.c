#include "layout/missing.h"

#include "font/cmap_cache.h"

/* The glyph's cluster may hold several characters, of which the font has some. */
static bool record_missing(txb_env *env, txb_layout *layout, const txb_glyph *glyph,
                           bool *is_recorded)
{
    const txb_text *text = &layout->text;
    size_t index = glyph->cluster;
    while (index < glyph->run->end &&
           (is_recorded[index] || text->chars[index].flags & TXB_CHAR_DEFAULT_IGNORABLE ||
            txb_font_has_code_point(glyph->run->scaled_font.font, text->code_points[index])))
        index++;
    index = index < glyph->run->end ? index : glyph->cluster;
    if (is_recorded[index])
        return true;
    is_recorded[index] = true;
    texbake_missing_character missing = {glyph->is_suffix ? '.' : text->code_points[index],
                                         text->chars[index].start};
    return TXB_PUSH(env, &layout->missing, missing);
}

bool txb_layout_list_missing(txb_env *env, txb_layout *layout)
{
    bool *is_recorded = nullptr;
    for (size_t i = 0; i < layout->glyphs.count; i++) {
        const txb_glyph *glyph = &layout->glyphs.items[i];
        if (glyph->id || glyph->is_ruby || glyph->run->kind != TXB_RUN_TEXT)
            continue;
        if (!is_recorded)
            is_recorded = txb_scratch_allocate_zeroed(env, layout->text.count, sizeof *is_recorded);
        if (!is_recorded || !record_missing(env, layout, glyph, is_recorded))
            return false;
    }
    return true;
}
