#include "layout/align_box.h"

#include <limits.h>

#include "font/glyph_extents.h"

/* A range of the block axis, in whole pixels. */
typedef struct block_range {
    int top, bottom;
} block_range;

/* As in CSS, the capital height is that of the style's own font, so that fallbacks and readings
 * move no line. It is taken at the line's largest size. A column has its em box instead. */
static block_range get_cap_range(const txb_scaled_font *primary, const txb_layout *layout,
                                 const txb_line *line)
{
    float size = line->glyph_count ? 0 : primary->nominal_size;
    for (size_t i = 0; i < line->glyph_count; i++)
        size = TXB_MAX(size,
                       layout->glyphs.items[line->first_glyph + i].run->scaled_font.nominal_size);
    bool is_vertical = txb_is_vertical(layout->text.style);
    double ascent = is_vertical ? primary->size / 2 : txb_scaled_font_get_cap_height(primary);
    ascent *= size / primary->nominal_size;
    return (block_range){line->baseline - (int)txb_round(ascent),
                         line->baseline + (is_vertical ? (int)txb_round(ascent) : 0)};
}

/* Sets `range` from the glyph's line's baseline. It is empty if the glyph has no ink. */
static bool get_ink_range(const txb_text *text, const txb_glyph *glyph, block_range *range)
{
    const txb_run *run = glyph->run;
    txb_box box = {0, -run->icon_height, run->icon_width, 0};
    *range = (block_range){};
    if (run->kind == TXB_RUN_TEXT && !txb_run_skips(text, run, glyph->id) &&
        !txb_font_get_glyph_box(run->scaled_font.font, glyph->id, &box))
        return false;
    if (txb_box_is_empty(box))
        return true;
    bool is_upright = txb_run_is_upright(run);
    box = is_upright ? txb_box_unrotate(box) : box;
    double top = run->icon ? box.top : txb_scaled_font_to_pixels(&run->scaled_font, box.top);
    double bottom =
        run->icon ? box.bottom : txb_scaled_font_to_pixels(&run->scaled_font, box.bottom);
    double offset = is_upright ? glyph->y_offset : (double)txb_round(glyph->y_offset);
    *range = (block_range){(int)txb_floor(offset + top), (int)txb_ceil(offset + bottom)};
    return true;
}

/* Leaves `total` as it is if there is no ink. */
static bool find_ink_range(const txb_layout *layout, block_range *total)
{
    block_range ink = {INT_MAX, INT_MIN};
    for (size_t i = 0; i < layout->lines.count; i++) {
        const txb_line *line = &layout->lines.items[i];
        for (size_t k = 0; k < line->glyph_count; k++) {
            block_range range;
            if (!get_ink_range(&layout->text, &layout->glyphs.items[line->first_glyph + k], &range))
                return false;
            if (range.top < range.bottom)
                ink = (block_range){TXB_MIN(ink.top, line->baseline + range.top),
                                    TXB_MAX(ink.bottom, line->baseline + range.bottom)};
        }
    }
    *total = ink.top < ink.bottom ? ink : *total;
    return true;
}

bool txb_trim_to_align_box(const txb_scaled_font *primary, txb_layout *layout)
{
    txb_line *lines = layout->lines.items;
    block_range range = {get_cap_range(primary, layout, lines).top,
                         get_cap_range(primary, layout, &lines[layout->lines.count - 1]).bottom};
    if (layout->text.style->align_box == TEXBAKE_ALIGN_BOX_INK && !find_ink_range(layout, &range))
        return false;
    for (size_t i = 0; i < layout->lines.count; i++) {
        lines[i].top -= range.top;
        lines[i].baseline -= range.top;
    }
    layout->block_size = TXB_MAX(range.bottom - range.top, 1);
    return true;
}
