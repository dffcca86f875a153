#include "catalog/placeholder.h"

#include "style/style.h"

/* Values do not shrink, so a box holds no more lines of them than it does at the full size. */
static bool limit_lines(txb_layout_engine *engine, texbake_style *style)
{
    texbake_style unboxed = *style;
    unboxed.width = unboxed.height = 0;
    unboxed.align_box = TEXBAKE_ALIGN_BOX_LINE;
    unboxed.overflow = TEXBAKE_OVERFLOW_GROW;
    txb_layout line;
    if (!txb_lay_out(engine, txb_slice_of(""), &unboxed, &line))
        return false;
    int max_lines = TXB_MAX(txb_get_block_limit(style) / line.block_size, 1);
    style->max_lines = style->max_lines ? TXB_MIN(style->max_lines, max_lines) : max_lines;
    return true;
}

bool txb_lay_out_variant(txb_layout_engine *engine, const txb_variant *variant,
                         const texbake_style *style, int placeholder_width,
                         txb_variant_layout *result)
{
    size_t count = variant->placeholders.count;
    result->style = *style;
    result->style.span_count = 0;
    result->variant = variant;
    result->objects = txb_scratch_allocate(engine->unicode.env, count, sizeof *result->objects);
    if (!result->objects ||
        (count && txb_get_block_limit(style) && style->overflow == TEXBAKE_OVERFLOW_SHRINK &&
         !limit_lines(engine, &result->style)))
        return false;
    int width = placeholder_width ? txb_scale_length(placeholder_width, style->scale)
                                  : (int)txb_ceil(2 * style->size);
    for (size_t i = 0; i < count; i++) {
        const txb_placeholder *placeholder = &variant->placeholders.items[i];
        result->objects[i] = (txb_inline_object){placeholder->start, placeholder->end, width};
    }
    return txb_lay_out_with_objects(engine, variant->text, &result->style, result->objects, count,
                                    &result->layout);
}

const txb_placeholder *txb_get_glyph_placeholder(const txb_variant_layout *result,
                                                 const txb_glyph *glyph)
{
    if (glyph->run->kind != TXB_RUN_INLINE_OBJECT)
        return nullptr;
    const txb_inline_object *object =
        txb_text_get_span_style(&result->layout.text, glyph->cluster)->inline_object;
    return &result->variant->placeholders.items[object - result->objects];
}
