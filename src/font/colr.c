#include "font/colr.h"

#include <hb-ot.h>

#include "font/sfnt.h"

enum paint_format {
    PAINT_LAYERS = 1,
    FIRST_FILL = 2,
    LAST_FILL = 9,
    PAINT_COLOR_GLYPH = 11,
    PAINT_COMPOSITE = 32
};

typedef struct paint_graph {
    txb_bytes base_glyph_list, layer_list;
    size_t paint_count, fill_count;
} paint_graph;

bool txb_colr_select_palette(texbake_font *font, int palette)
{
    int count = palette ? (int)hb_ot_color_palette_get_count(hb_font_get_face(font->hb_font)) : 1;
    font->palette = (uint16_t)palette;
    if (!count)
        return TXB_FAIL(font->owner->env, TEXBAKE_ERROR_ARGUMENT,
                        "%s has no palette %d; it has no palettes", font->name, palette);
    return (palette >= 0 && palette < count) ||
           TXB_FAIL(font->owner->env, TEXBAKE_ERROR_ARGUMENT,
                    "%s has no palette %d; its palettes are 0 to %d", font->name, palette,
                    count - 1);
}

static paint_graph open_graph(const texbake_font *font)
{
    enum { BASE_GLYPH_LIST_OFFSET = 14, LAYER_LIST_OFFSET = 18 };
    txb_bytes colr = txb_sfnt_get_table(font, HB_TAG('C', 'O', 'L', 'R'));
    if (txb_bytes_u16(colr, 0) < 1)
        return (paint_graph){};
    return (paint_graph){.base_glyph_list =
                             txb_bytes_at(colr, txb_bytes_u32(colr, BASE_GLYPH_LIST_OFFSET)),
                         .layer_list = txb_bytes_at(colr, txb_bytes_u32(colr, LAYER_LIST_OFFSET))};
}

/* The result is empty if the glyph has no graph. */
static txb_bytes find_root_paint(const paint_graph *graph, uint32_t glyph)
{
    constexpr size_t RECORD_SIZE = 6;
    txb_bytes list = graph->base_glyph_list;
    for (size_t low = 0, high = txb_bytes_u32(list, 0); low < high;) {
        size_t middle = low + (high - low) / 2;
        size_t offset = 4 + RECORD_SIZE * middle;
        unsigned candidate = txb_bytes_u16(list, offset);
        if (candidate == glyph)
            return txb_bytes_at(list, txb_bytes_u32(list, offset + 2));
        if (candidate < glyph)
            low = middle + 1;
        else
            high = middle;
    }
    return (txb_bytes){};
}

/* Follows the 24-bit offset that comes after the byte at `position`. */
static txb_bytes get_child_paint(txb_bytes paint, size_t position)
{
    return txb_bytes_at(paint, txb_bytes_u32(paint, position) & 0xFFFFFF);
}

/* NOLINTNEXTLINE(misc-no-recursion): bounded by TXB_MAX_PAINT_DEPTH */
static bool visit_paint(paint_graph *graph, txb_bytes paint, int depth)
{
    if (++graph->paint_count > TXB_MAX_PAINT_COUNT || depth > TXB_MAX_PAINT_DEPTH)
        return false;
    unsigned format = txb_bytes_u16(paint, 0) >> 8;
    if (format == PAINT_LAYERS) {
        size_t first = txb_bytes_u32(paint, 2);
        for (size_t i = 0; i < (txb_bytes_u16(paint, 0) & 0xFF); i++) {
            size_t offset = txb_bytes_u32(graph->layer_list, 4 + 4 * (first + i));
            if (!visit_paint(graph, txb_bytes_at(graph->layer_list, offset), depth + 1))
                return false;
        }
        return true;
    }
    if (format <= LAST_FILL || format > PAINT_COMPOSITE) { /* an unknown format paints nothing */
        graph->fill_count += format >= FIRST_FILL && format <= LAST_FILL;
        return true;
    }
    if (format == PAINT_COLOR_GLYPH)
        return visit_paint(graph, find_root_paint(graph, txb_bytes_u16(paint, 1)), depth + 1);
    return visit_paint(graph, get_child_paint(paint, 0), depth + 1) &&
           (format != PAINT_COMPOSITE || visit_paint(graph, get_child_paint(paint, 4), depth + 1));
}

bool txb_colr_has_paint_graph(const texbake_font *font, uint32_t glyph)
{
    paint_graph graph = open_graph(font);
    return find_root_paint(&graph, glyph).size > 0;
}

bool txb_colr_count_fills(const texbake_font *font, uint32_t glyph, size_t *fill_count)
{
    paint_graph graph = open_graph(font);
    bool is_within_limits = visit_paint(&graph, find_root_paint(&graph, glyph), 1);
    *fill_count = graph.fill_count;
    return is_within_limits ||
           TXB_FAIL(font->owner->env, TEXBAKE_ERROR_LIMIT,
                    "glyph %u of %s exceeds the COLRv1 limit of %d paints or %d levels of nesting",
                    (unsigned)glyph, font->name, TXB_MAX_PAINT_COUNT, TXB_MAX_PAINT_DEPTH);
}
