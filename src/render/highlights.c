#include "render/highlights.h"

static bool add_line_highlights(txb_env *env, const txb_layout *layout, const txb_line *line,
                                bool is_in_front, txb_highlights *highlights)
{
    size_t first_index = highlights->count;
    for (size_t i = 0; i < line->glyph_count; i++) {
        const txb_glyph *glyph = &layout->glyphs.items[line->first_glyph + i];
        const txb_span_style *span_style = txb_text_get_span_style(&layout->text, glyph->cluster);
        txb_highlight highlight = {{line->x + (int)txb_round(glyph->pen), line->top,
                                    line->x + (int)txb_round(glyph->pen + glyph->advance),
                                    line->top + line->height},
                                   is_in_front ? span_style->foreground : span_style->background,
                                   is_in_front};
        if (!highlight.color.a || txb_box_is_empty(highlight.box))
            continue;
        txb_highlight *last =
            highlights->count > first_index ? &highlights->items[highlights->count - 1] : nullptr;
        /* Advances are less precise than pen positions, so neighbours may be a pixel apart. */
        if (last && txb_color_equals(last->color, highlight.color) &&
            highlight.box.left <= last->box.right + 1)
            last->box = txb_box_union(last->box, highlight.box);
        else if (!TXB_PUSH(env, highlights, highlight))
            return false;
    }
    return true;
}

bool txb_find_highlights(txb_env *env, const txb_layout *layout, txb_highlights *highlights,
                         txb_box *bounds)
{
    *highlights = (txb_highlights){};
    *bounds = (txb_box){};
    for (size_t i = 0; layout->text.has_highlights && i < layout->lines.count; i++) {
        if (!add_line_highlights(env, layout, &layout->lines.items[i], false, highlights) ||
            !add_line_highlights(env, layout, &layout->lines.items[i], true, highlights))
            return false;
    }
    for (size_t i = 0; i < highlights->count; i++) {
        highlights->items[i].box = txb_layout_map_box(layout, highlights->items[i].box);
        *bounds = txb_box_union(*bounds, highlights->items[i].box);
    }
    return true;
}

static txb_pixel blend_source_over(txb_pixel front, txb_pixel back)
{
    uint8_t transparency = 255 - front.a;
    return (txb_pixel){(uint8_t)(front.r + txb_multiply_255(back.r, transparency)),
                       (uint8_t)(front.g + txb_multiply_255(back.g, transparency)),
                       (uint8_t)(front.b + txb_multiply_255(back.b, transparency)),
                       (uint8_t)(front.a + txb_multiply_255(back.a, transparency))};
}

void txb_blend_highlight(txb_highlight highlight, txb_pixel *pixels, int width)
{
    txb_pixel color = txb_premultiply(highlight.color);
    for (int y = highlight.box.top; y < highlight.box.bottom; y++) {
        txb_pixel *row = pixels + (ptrdiff_t)y * width;
        for (int x = highlight.box.left; x < highlight.box.right; x++)
            row[x] = highlight.is_in_front ? blend_source_over(color, row[x])
                                           : blend_source_over(row[x], color);
    }
}
