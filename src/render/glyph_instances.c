#include "render/glyph_instances.h"

#include "layout/baseline.h"

constexpr int MAX_RULE_LENGTH = 128; /* a longer rule is split, so that its images stay small */
constexpr int MAX_ROTATED_RULE_LENGTH = 24; /* a tall image takes a tall shelf of a live atlas */

txb_layer_overrides txb_get_layer_overrides(const txb_span_style *span_style)
{
    const texbake_color zero = {};
    return (txb_layer_overrides){
        .color = span_style->has_color ? span_style->color : zero,
        .outline_color = span_style->has_outline_color ? span_style->outline_color : zero,
        .outline_width = span_style->has_outline ? span_style->outline : 0,
        .has_color = span_style->has_color,
        .has_outline_color = span_style->has_outline_color,
        .has_outline_width = span_style->has_outline,
    };
}

static bool is_same_brush(const txb_brush *a, const txb_brush *b)
{
    return txb_hash128_equals(a->source.key, b->source.key) &&
           txb_layer_overrides_equal(&a->overrides, &b->overrides) &&
           txb_box_equals(a->paint_box, b->paint_box);
}

bool txb_select_brush(txb_env *env, txb_instance_list *list, const txb_style *style,
                      txb_glyph_source source, txb_layer_overrides overrides, txb_paint_line line)
{
    if (!TXB_RESERVE(env, &list->brushes, 1))
        return false;
    txb_brush *brush = &list->brushes.items[list->brushes.count];
    *brush = (txb_brush){.source = source, .overrides = overrides};
    const txb_layer_stack *stack = &style->stack;
    brush->overrides.color = txb_apply_opacity(overrides.color, stack->text_fill->opacity);
    if (stack->text_outline)
        brush->overrides.outline_color =
            txb_apply_opacity(overrides.outline_color, stack->text_outline->opacity);
    const texbake_font *font = source.scaled_font.font;
    txb_paint paint = txb_get_layer_paint(stack, stack->text_fill, &overrides);
    brush->source.gamma = style->options.gamma;
    brush->source.foreground = paint.pattern ? style->options.color : paint.color;
    brush->source.scaled_font.snap_to_pixel |= source.rule.thickness || source.icon ||
                                               font->is_emoji ||
                                               font->kind == TXB_FONT_COLOR_BITMAP;
    txb_glyph_source_update_hash(&brush->source);
    if (stack->has_pattern) {
        int height = (int)txb_round(txb_scaled_font_get_cap_height(&source.scaled_font));
        txb_box box = {line.left, line.baseline - TXB_MAX(height, 2), line.right, line.baseline};
        brush->paint_box = source.is_rotated ? txb_box_rotate(box) : box;
    }
    list->brushes.count += !list->brushes.count || !is_same_brush(brush - 1, brush);
    return true;
}

static inline txb_glyph_instance position_instance(txb_glyph_instance instance, size_t brush,
                                                   bool snap_to_pixel, double x)
{
    int64_t quarters =
        snap_to_pixel ? txb_round(x) * TXB_SUBPIXEL_COUNT : txb_round(x * TXB_SUBPIXEL_COUNT);
    unsigned subpixel_offset = (unsigned)quarters % TXB_SUBPIXEL_COUNT;
    instance.x += (int)((quarters - subpixel_offset) / TXB_SUBPIXEL_COUNT);
    instance.brush = brush & 0x3FFFFFFF;
    instance.subpixel_offset = subpixel_offset & 3;
    return instance;
}

bool txb_add_glyph_instance(txb_env *env, txb_instance_list *list, txb_glyph_instance instance,
                            double x)
{
    size_t brush = list->brushes.count - 1;
    bool snap_to_pixel = list->brushes.items[brush].source.scaled_font.snap_to_pixel;
    return TXB_PUSH(env, &list->instances, position_instance(instance, brush, snap_to_pixel, x));
}

bool txb_add_rule_instances(txb_env *env, txb_instance_list *list, txb_glyph_instance instance,
                            int end)
{
    bool is_rotated = list->brushes.items[list->brushes.count - 1].source.is_rotated;
    int max_length = is_rotated ? MAX_ROTATED_RULE_LENGTH : MAX_RULE_LENGTH;
    for (; instance.x < end; instance.x += max_length) {
        instance.id = (uint32_t)TXB_MIN(end - instance.x, max_length);
        if (!txb_add_glyph_instance(env, list, instance, 0))
            return false;
    }
    return true;
}

void txb_rotate_instances(txb_instance_list *list, size_t first_index)
{
    for (size_t i = first_index; i < list->instances.count; i++) {
        txb_glyph_instance *instance = &list->instances.items[i];
        int x = instance->x;
        instance->x = -instance->y;
        instance->y = x;
    }
}

/* Consecutive glyphs of a line that share a run and a span style. */
typedef struct glyph_group {
    txb_env *env;
    const txb_style *style;
    const txb_text *text;
    const txb_line *line;
    const txb_glyph *glyphs;
    size_t count;
    const txb_span_style *span_style;
    bool snap_to_pixel;
} glyph_group;

static size_t count_group_glyphs(const txb_text *text, const txb_glyph *glyphs, size_t max_count)
{
    uint32_t span_style = text->chars[glyphs->cluster].span_style;
    if (text->span_styles.count == 1 && glyphs[max_count - 1].run == glyphs->run)
        return max_count;
    size_t count = 1;
    while (count < max_count && glyphs[count].run == glyphs->run &&
           text->chars[glyphs[count].cluster].span_style == span_style)
        count++;
    return count;
}

static bool select_group_brush(txb_instance_list *list, const glyph_group *group,
                               txb_glyph_source source, int y_offset)
{
    const txb_line *line = group->line;
    txb_paint_line paint_line = {line->x, line->x + (int)txb_round(line->width),
                                 line->baseline + y_offset};
    return txb_select_brush(group->env, list, group->style, source,
                            txb_get_layer_overrides(group->span_style), paint_line);
}

/* A pattern is laid out on each upright glyph, as if it were a horizontal line one em long. */
static bool add_upright_glyphs(txb_instance_list *list, const glyph_group *group,
                               txb_glyph_source source)
{
    const txb_line *line = group->line;
    const txb_run *run = group->glyphs->run;
    int middle = -line->baseline - (run->icon ? 0 : (int)txb_round(run->y_offset));
    int half_em = (int)txb_round(run->scaled_font.size / 2);
    for (const txb_glyph *glyph = group->glyphs; glyph < group->glyphs + group->count; glyph++) {
        txb_glyph_instance instance = {.x = -line->baseline,
                                       .y = line->x + (int)txb_round(glyph->pen + glyph->x_offset),
                                       .id = glyph->id,
                                       .cluster = group->text->chars[glyph->cluster].start};
        txb_paint_line paint_line = {middle - half_em, middle + half_em, instance.y};
        if ((glyph == group->glyphs || group->style->stack.has_pattern) &&
            !txb_select_brush(group->env, list, group->style, source,
                              txb_get_layer_overrides(group->span_style), paint_line))
            return false;
        if (!txb_run_skips(group->text, run, glyph->id) &&
            !txb_add_glyph_instance(group->env, list, instance, -glyph->y_offset))
            return false;
    }
    return true;
}

static bool add_glyphs(txb_instance_list *list, const glyph_group *group)
{
    const txb_run *run = group->glyphs->run;
    if (run->kind == TXB_RUN_TAB || run->kind == TXB_RUN_INLINE_OBJECT)
        return true;
    txb_glyph_source source = {.scaled_font = run->scaled_font,
                               .icon = run->icon,
                               .icon_width = run->icon_width,
                               .icon_height = run->icon_height,
                               .is_rotated = txb_run_is_rotated(group->text, run)};
    source.scaled_font.snap_to_pixel |= group->snap_to_pixel;
    if (txb_run_is_upright(run))
        return add_upright_glyphs(list, group, source);
    size_t first_index = list->instances.count;
    if (!select_group_brush(list, group, source, (int)run->y_offset) ||
        !TXB_RESERVE(group->env, &list->instances, group->count))
        return false;
    size_t brush = list->brushes.count - 1;
    bool snap_to_pixel = list->brushes.items[brush].source.scaled_font.snap_to_pixel;
    const txb_line *line = group->line;
    txb_glyph_instance *next = list->instances.items + list->instances.count;
    for (const txb_glyph *glyph = group->glyphs; glyph < group->glyphs + group->count; glyph++) {
        if (txb_run_skips(group->text, run, glyph->id))
            continue;
        txb_glyph_instance instance = {
            .x = line->x,
            .y = line->baseline + (glyph->y_offset != 0 ? (int)txb_round(glyph->y_offset) : 0),
            .id = glyph->id,
            .cluster = group->text->chars[glyph->cluster].start,
        };
        *next++ = position_instance(instance, brush, snap_to_pixel, glyph->pen + glyph->x_offset);
    }
    list->instances.count = (size_t)(next - list->instances.items);
    if (source.is_rotated)
        txb_rotate_instances(list, first_index);
    return true;
}

static bool add_rule(txb_instance_list *list, const glyph_group *group, unsigned decoration)
{
    const txb_glyph *first = group->glyphs;
    if (!(group->span_style->emphasis & decoration) || first->is_ruby)
        return true;
    const txb_glyph *last = first + group->count - 1;
    const txb_line *line = group->line;
    txb_glyph_source source = {.is_rotated = txb_is_vertical(group->text->style)};
    int y_offset = 0;
    if (!txb_place_decoration(group->text, first, decoration, &source.scaled_font, &y_offset))
        return false;
    source.rule = txb_get_decoration_metrics(&source.scaled_font, decoration);
    txb_glyph_instance start = {.x = line->x + (int)txb_round(first->pen),
                                .y = line->baseline + y_offset,
                                .cluster = group->text->chars[first->cluster].start};
    int end = line->x + (int)txb_round(TXB_MIN(last->pen + last->advance, line->width));
    size_t first_index = list->instances.count;
    if (!select_group_brush(list, group, source, y_offset) ||
        !txb_add_rule_instances(group->env, list, start, end))
        return false;
    if (source.is_rotated)
        txb_rotate_instances(list, first_index);
    return true;
}

bool txb_build_instance_list(txb_env *env, const txb_style *style, const txb_layout *layout,
                             bool snap_to_pixel, txb_instance_list *list)
{
    *list = (txb_instance_list){.is_aliased = layout->is_aliased};
    if (!TXB_RESERVE(env, &list->instances, layout->glyphs.count))
        return false;
    glyph_group group = {
        .env = env, .style = style, .text = &layout->text, .snap_to_pixel = snap_to_pixel};
    for (size_t line_index = 0; line_index < layout->lines.count; line_index++) {
        const txb_line *line = group.line = &layout->lines.items[line_index];
        for (size_t i = 0; i < line->glyph_count; i += group.count) {
            group.glyphs = &layout->glyphs.items[line->first_glyph + i];
            group.count = count_group_glyphs(group.text, group.glyphs, line->glyph_count - i);
            group.span_style = txb_text_get_span_style(group.text, group.glyphs->cluster);
            if (!add_glyphs(list, &group) || !add_rule(list, &group, TEXBAKE_EMPHASIS_UNDERLINE) ||
                !add_rule(list, &group, TEXBAKE_EMPHASIS_STRIKE))
                return false;
        }
    }
    if (txb_is_vertical(layout->text.style))
        txb_move_instances(list, layout->block_size, 0);
    return true;
}

bool txb_get_uniform_color(const txb_layer_stack *stack, const txb_layer *layer,
                           const txb_brush *brushes, size_t brush_count, texbake_color *color)
{
    for (size_t i = 0; i < brush_count; i++) {
        txb_paint paint = txb_get_layer_paint(stack, layer, &brushes[i].overrides);
        if (paint.pattern || (i && !txb_color_equals(paint.color, *color)))
            return false;
        *color = paint.color;
    }
    return true;
}

void txb_move_instances(txb_instance_list *list, int x, int y)
{
    for (size_t i = 0; i < list->brushes.count; i++)
        list->brushes.items[i].paint_box = txb_box_move(list->brushes.items[i].paint_box, x, y);
    for (size_t i = 0; i < list->instances.count; i++) {
        list->instances.items[i].x += x;
        list->instances.items[i].y += y;
    }
}
