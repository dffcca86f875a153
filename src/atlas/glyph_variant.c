#include "atlas/glyph_variant.h"

#include "layout/fallback.h"

constexpr int RULES = TEXBAKE_EMPHASIS_UNDERLINE | TEXBAKE_EMPHASIS_STRIKE;

static txb_glyph_variant_key create_variant_key(const txb_layout *layout, const txb_glyph *glyph)
{
    const txb_span_style *span_style = txb_text_get_span_style(&layout->text, glyph->cluster);
    return (txb_glyph_variant_key){.size = glyph->run->scaled_font.nominal_size,
                                   .overrides = txb_get_layer_overrides(span_style),
                                   .emphasis = span_style->emphasis &
                                               (TEXBAKE_EMPHASIS_BOLD | TEXBAKE_EMPHASIS_ITALIC),
                                   .is_aliased = layout->is_aliased};
}

/* Whether an engine would look the character up by itself, and may find it in a font. Percent signs
 * and braces are kept for placeholders, so that no other text can pass for one. */
static bool is_independent_character(const txb_text *text, size_t index)
{
    const unsigned excluded_flags = TXB_CHAR_GRAPHEME_EXTEND | TXB_CHAR_GRAPHEME_PREPEND |
                                    TXB_CHAR_BIDI | TXB_CHAR_DEFAULT_IGNORABLE;
    uint32_t code = text->code_points[index];
    bool is_marked =
        index + 1 < text->count && text->chars[index + 1].flags & TXB_CHAR_GRAPHEME_EXTEND;
    return !(text->chars[index].flags & excluded_flags) && !is_marked && code != '%' &&
           code != '{' && code != '}' &&
           (code < TXB_FIRST_PRIVATE || (code > TXB_LAST_PRIVATE && code <= UINT16_MAX));
}

static bool has_default_appearance(const txb_layout *layout, const txb_glyph *glyph)
{
    const txb_text *text = &layout->text;
    const txb_run *run = glyph->run;
    const txb_span_style *span_style = txb_text_get_span_style(text, glyph->cluster);
    hb_codepoint_t nominal_glyph = 0;
    return !(run->level & 1) && !glyph->is_suffix && !txb_script_is_cursive(run->script) &&
           !span_style->has_color && !span_style->has_outline_color && !span_style->has_outline &&
           span_style->size == text->style->size && span_style->emphasis == text->style->emphasis &&
           glyph->y_offset == 0 &&
           hb_font_get_nominal_glyph(run->scaled_font.font->hb_font,
                                     text->code_points[glyph->cluster], &nominal_glyph) &&
           nominal_glyph == glyph->id;
}

txb_glyph_variant_key txb_glyph_variant_from_glyph(const txb_layout *layout, const txb_glyph *glyph,
                                                   double *x)
{
    const txb_run *run = glyph->run;
    txb_glyph_variant_key variant = create_variant_key(layout, glyph);
    variant.is_rotated = txb_run_is_rotated(&layout->text, run);
    variant.size *= run->compression != 0 ? run->compression : 1;
    if (run->icon) {
        variant.icon = run->icon;
        variant.width = run->icon_width;
        variant.height = run->icon_height;
        return variant;
    }
    variant.id = glyph->id;
    if (is_independent_character(&layout->text, glyph->cluster) &&
        has_default_appearance(layout, glyph))
        variant.code = layout->text.code_points[glyph->cluster];
    variant.is_joined = txb_script_is_cursive(run->script) && glyph->advance != 0 &&
                        !txb_run_is_upright(run) && !run->scaled_font.snap_to_pixel &&
                        !run->scaled_font.font->is_emoji;
    if (variant.is_joined) {
        int64_t quarters = txb_round(*x * TXB_SUBPIXEL_COUNT);
        variant.subpixel_offset = (uint32_t)((uint64_t)quarters % TXB_SUBPIXEL_COUNT);
        *x = (double)(quarters - variant.subpixel_offset) / TXB_SUBPIXEL_COUNT;
    }
    return variant;
}

txb_glyph_variant_key txb_glyph_variant_from_decoration(const txb_layout *layout,
                                                        const txb_glyph *glyph, unsigned decoration,
                                                        int length)
{
    txb_glyph_variant_key variant = create_variant_key(layout, glyph);
    variant.emphasis = decoration;
    variant.width = length;
    variant.is_rotated = txb_is_vertical(layout->text.style);
    return variant;
}

/* With letter spacing, as a character of the set has it. */
static float get_nominal_advance(const txb_run *run, const txb_glyph_variant_key *variant,
                                 float letter_spacing)
{
    if (!variant->code)
        return 0;
    txb_shaped_glyph glyph = {
        .advance = hb_font_get_glyph_h_advance(run->scaled_font.font->hb_font, variant->id)};
    return (float)(txb_run_get_advance(run, &glyph) +
                   txb_scaled_font_snap_length(&run->scaled_font, letter_spacing));
}

static bool create_instances(txb_env *env, const txb_style *style,
                             const txb_glyph_variant_key *variant, txb_scaled_font scaled_font,
                             txb_instance_list *list)
{
    txb_glyph_source source = {.scaled_font = scaled_font, .is_rotated = variant->is_rotated};
    source.scaled_font.snap_to_pixel = !variant->is_joined;
    if (variant->emphasis & RULES) {
        source.rule = txb_get_decoration_metrics(&scaled_font, variant->emphasis);
    } else if (variant->icon) {
        source.icon = variant->icon;
        source.icon_width = variant->width;
        source.icon_height = variant->height;
    }
    *list = (txb_instance_list){.is_aliased = variant->is_aliased};
    if (!txb_select_brush(env, list, style, source, variant->overrides, (txb_paint_line){}))
        return false;
    bool is_added =
        variant->emphasis & RULES
            ? txb_add_rule_instances(env, list, (txb_glyph_instance){}, variant->width)
            : txb_add_glyph_instance(env, list, (txb_glyph_instance){.id = variant->id},
                                     (double)variant->subpixel_offset / TXB_SUBPIXEL_COUNT);
    if (variant->is_rotated)
        txb_rotate_instances(list, 0);
    return is_added;
}

bool txb_glyph_variant_draw(txb_worker *worker, const txb_glyph_variant_key *variant,
                            const txb_part_list *parts, txb_baked_glyph_images *entry)
{
    const texbake_style *options = &worker->style;
    txb_run run = {};
    if (!txb_scaled_font_init(txb_style_get_font(options, variant->font), variant->size,
                              variant->emphasis, options, &run.scaled_font))
        return false;
    run.boldness = txb_scaled_font_get_bold_offset(&run.scaled_font);
    *entry = (txb_baked_glyph_images){
        .glyph = {.font_index = variant->icon ? -1 : (int)variant->font,
                  .id = variant->id,
                  .advance = get_nominal_advance(&run, variant, options->letter_spacing)}};
    txb_instance_list glyph;
    return create_instances(&worker->env, parts->style, variant, run.scaled_font, &glyph) &&
           txb_font_check_memory(run.scaled_font.font) &&
           txb_draw_glyph_sprites(worker, &glyph, parts, entry);
}
