#include "atlas/strings.h"

#include <stdio.h>
#include <string.h>

#include "atlas/messages.h"
#include "base/map.h"
#include "catalog/placeholder.h"
#include "layout/baseline.h"
#include "layout/fallback.h"
#include "style/style.h"

typedef struct string_baker {
    txb_env *env;     /* its scratch memory is rewound after each string */
    txb_env *storage; /* of the atlas */
    txb_layout_engine *engine;
    txb_glyph_variant_set *variant_set;
    txb_map shape_numbers; /* from 1 */
    int placeholder_width;
    texbake_atlas *atlas;

    TXB_ARRAY(texbake_atlas_string) strings; /* of the current locale, in `storage` */
    size_t first_vertical_fit;               /* the index of that of strings[0] */

    txb_variant_layout current;
    TXB_ARRAY(texbake_placement) placements; /* of the current line */
    bool is_reordered;                       /* the string's unnamed placeholders need numbers */
} string_baker;

static bool add_font(string_baker *baker, texbake_font *font)
{
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    return TXB_PUSH(baker->storage, &baker->variant_set->fonts, font) ||
           TXB_FAIL_MEMORY(baker->env);
}

static bool find_font(string_baker *baker, texbake_font *font, uint32_t *index)
{
    txb_glyph_variant_set *variant_set = baker->variant_set;
    for (*index = 0; *index < variant_set->fonts.count; ++*index) {
        if (variant_set->fonts.items[*index] == font)
            return true;
    }
    return add_font(baker, font);
}

static bool place_shape(string_baker *baker, txb_glyph_variant_key shape, texbake_font *font,
                        texbake_placement placement)
{
    txb_glyph_variant_set *variant_set = baker->variant_set;
    size_t number = variant_set->shapes.count + 1;
    if (!find_font(baker, font, &shape.font))
        return false;
    if (!txb_map_add(baker->storage, &baker->shape_numbers, txb_hash(&shape, sizeof shape),
                     &number) ||
        (number > variant_set->shapes.count &&
         !TXB_PUSH(baker->storage, &variant_set->shapes, shape)))
        return TXB_FAIL_MEMORY(baker->env);
    placement.shape = (uint32_t)number - 1;
    return TXB_PUSH(baker->env, &baker->placements, placement);
}

/* A decoration has a segment for each glyph, so that few lengths are needed. The segments of a
 * distance field overlap, since a shader would show a seam between two edges. */
static bool place_decoration(string_baker *baker, const txb_line *line, const txb_glyph *glyph,
                             unsigned decoration, texbake_placement placement)
{
    const txb_text *text = &baker->current.layout.text;
    const txb_glyph *last =
        &baker->current.layout.glyphs.items[line->first_glyph + line->glyph_count - 1];
    int start = (int)txb_round(glyph->pen);
    int end = (int)txb_round(glyph < last ? glyph[1].pen : line->width);
    if (!(txb_text_get_span_style(text, glyph->cluster)->emphasis & decoration) || end <= start)
        return true;
    if (txb_is_distance_field(text->style->type) && glyph < last &&
        txb_text_get_span_style(text, glyph[1].cluster)->emphasis & decoration)
        end += 2;
    txb_scaled_font scaled_font;
    int y_offset = 0;
    if (!txb_place_decoration(text, glyph, decoration, &scaled_font, &y_offset))
        return false;
    placement = (texbake_placement){
        .x = (float)(line->x + start), .y = (float)y_offset, .cluster = placement.cluster};
    return place_shape(
        baker,
        txb_glyph_variant_from_decoration(&baker->current.layout, glyph, decoration, end - start),
        text->style->font, placement);
}

static bool place_placeholder(string_baker *baker, const txb_placeholder *source,
                              texbake_placement placement)
{
    txb_slice written = source->argument.written;
    if (source->ordinal && baker->is_reordered)
        written = txb_slice_of(txb_format(baker->env, "%%%zu$%.*s", source->ordinal,
                                          (int)written.length - 1, written.text + 1));
    texbake_placeholder *stored = txb_atlas_allocate(baker->env, baker->atlas, 1, sizeof *stored);
    if (!stored || !written.length)
        return false;
    stored->name = txb_atlas_store_string(baker->env, baker->atlas, source->argument.name);
    stored->written = txb_atlas_store_string(baker->env, baker->atlas, written);
    stored->offset = source->argument.offset;
    placement.placeholder = stored;
    baker->variant_set->has_placeholders = true;
    return stored->name && stored->written && TXB_PUSH(baker->env, &baker->placements, placement);
}

static bool place_glyph(string_baker *baker, const txb_line *line, const txb_glyph *glyph)
{
    const txb_layout *layout = &baker->current.layout;
    double x = line->x + glyph->pen + glyph->x_offset;
    texbake_placement placement = {.x = (float)x,
                                   .y = glyph->y_offset,
                                   .advance = glyph->advance,
                                   .cluster = layout->text.chars[glyph->cluster].start};
    const txb_placeholder *placeholder = txb_get_glyph_placeholder(&baker->current, glyph);
    if (placeholder)
        return place_placeholder(baker, placeholder, placement);
    if (!place_decoration(baker, line, glyph, TEXBAKE_EMPHASIS_UNDERLINE, placement) ||
        !place_decoration(baker, line, glyph, TEXBAKE_EMPHASIS_STRIKE, placement))
        return false;
    if (!txb_run_shows(&layout->text, glyph->run, glyph->id))
        return true;
    txb_glyph_variant_key shape = txb_glyph_variant_from_glyph(layout, glyph, &x);
    placement.x = (float)x;
    return place_shape(baker, shape, glyph->run->scaled_font.font->root, placement);
}

static bool is_tall(const txb_text *text, const txb_line *line)
{
    for (size_t i = line->start; i < line->end; i++) {
        const txb_span_style *span_style = txb_text_get_span_style(text, i);
        if (span_style->size > text->style->size || span_style->icon_width != 0 ||
            span_style->icon_height != 0 || span_style->line_height != text->style->line_height ||
            span_style->line_scale != text->style->line_scale)
            return true;
    }
    return false;
}

static bool has_baseline_shift(const txb_text *text, const txb_line *line)
{
    for (size_t i = line->start; i < line->end; i++) {
        if (txb_text_get_span_style(text, i)->baseline_shift != 0)
            return true;
    }
    return false;
}

static void record_vertical_fit(string_baker *baker, size_t string_index)
{
    const txb_layout *layout = &baker->current.layout;
    txb_glyph_variant_set *variant_set = baker->variant_set;
    const txb_line *last = &layout->lines.items[layout->lines.count - 1];
    txb_vertical_fit vertical_fit = {
        .size = layout->size,
        .spare_height = layout->height - last->top - last->height,
        .has_height = layout->text.style->height && !layout->overflowed,
        .is_lowered = layout->lines.items[0].top > 0 || layout->text.style->align_box};
    for (const txb_line *line = layout->lines.items; line <= last; line++) {
        if (is_tall(&layout->text, line))
            vertical_fit.is_tall = true;
        /* Readings raise the atlas's line height, unless the style gives it in pixels. */
        else if (line->ruby_ascent != 0 ? layout->text.style->line_height != 0
                                        : has_baseline_shift(&layout->text, line))
            vertical_fit.max_shifted_line_height =
                TXB_MAX(vertical_fit.max_shifted_line_height, line->height);
        else if (line->height > variant_set->tallest.height)
            variant_set->tallest = *line;
    }
    variant_set->vertical_fits.items[baker->first_vertical_fit + string_index] = vertical_fit;
}

static bool bake_line(string_baker *baker, const txb_line *line, texbake_atlas_line *baked_line)
{
    baker->placements.count = 0;
    for (size_t i = 0; i < line->glyph_count; i++) {
        if (!place_glyph(baker, line, &baker->current.layout.glyphs.items[line->first_glyph + i]))
            return false;
    }
    size_t count = baker->placements.count;
    texbake_placement *placements =
        txb_atlas_allocate(baker->env, baker->atlas, count, sizeof *placements);
    if (placements && count)
        memcpy(placements, baker->placements.items, count * sizeof *placements);
    *baked_line = (texbake_atlas_line){
        .x = line->x,
        .baseline = line->baseline,
        .width = (float)line->width,
        .align_factor = (float)txb_get_align_factor(&baker->current.layout.text, line),
        .placements = placements,
        .placement_count = count};
    return placements;
}

static bool has_reordered_placeholders(const txb_variant_layout *current)
{
    size_t seen_count = 0;
    for (size_t i = 0; i < current->layout.glyphs.count; i++) {
        const txb_placeholder *placeholder =
            txb_get_glyph_placeholder(current, &current->layout.glyphs.items[i]);
        if (placeholder && placeholder->ordinal && placeholder->ordinal != ++seen_count)
            return true;
    }
    return false;
}

/* Appends a string that has only its key, which is NULL if formatting it has failed. */
static bool append_string(string_baker *baker, const char *key)
{
    texbake_atlas_string string = {
        .key = key ? txb_atlas_store_string(baker->env, baker->atlas, txb_slice_of(key)) : nullptr};
    return string.key &&
           ((TXB_PUSH(baker->storage, &baker->strings, string) &&
             TXB_PUSH(baker->storage, &baker->variant_set->vertical_fits, (txb_vertical_fit){})) ||
            TXB_FAIL_MEMORY(baker->env));
}

static bool bake_variant(string_baker *baker, const texbake_style *style,
                         const txb_variant *variant, size_t string_index)
{
    const txb_layout *layout = &baker->current.layout;
    if (!txb_lay_out_variant(baker->engine, variant, style, baker->placeholder_width,
                             &baker->current))
        return false;
    if (layout->text.has_highlights)
        return TXB_FAIL_CODE(baker->env, TEXBAKE_ERROR_TEXT, "unsupported-markup",
                             "an atlas cannot hold a highlight, such as bgcolor or mark");
    baker->is_reordered = has_reordered_placeholders(&baker->current);
    record_vertical_fit(baker, string_index);
    texbake_atlas_string *string = &baker->strings.items[string_index];
    *string = (texbake_atlas_string){.key = string->key,
                                     .width = layout->width,
                                     .height = layout->height,
                                     .lines = txb_atlas_allocate(baker->env, baker->atlas,
                                                                 layout->lines.count,
                                                                 sizeof *string->lines),
                                     .line_count = layout->lines.count,
                                     .missing_count = layout->missing.count,
                                     .overflowed = layout->overflowed,
                                     .split_word = layout->split_word};
    for (size_t i = 0; string->lines && i < layout->lines.count; i++) {
        if (!bake_line(baker, &layout->lines.items[i], &string->lines[i]))
            return false;
    }
    return string->lines;
}

static bool bake_string(string_baker *baker, texbake_style style,
                        const texbake_source_locale *locale, size_t index)
{
    const texbake_source_string *source = &locale->strings[index];
    texbake_source_string scaled = *source; /* the style is already scaled */
    scaled.width = txb_scale_length(scaled.width, style.scale);
    scaled.height = txb_scale_length(scaled.height, style.scale);
    style = txb_apply_string_box(style, &scaled);
    txb_variant_set variants;
    if (!txb_expand_message(baker->env, txb_slice_of(source->text),
                            txb_get_source_message_options(source, locale->name), &variants))
        return false;
    if (!variants.selectors.count)
        return bake_variant(baker, &style, variants.variants.items, index);
    if (!txb_store_message(baker->env, baker->atlas, &variants, baker->strings.count,
                           &baker->strings.items[index].message))
        return false;
    for (size_t i = 0; i < variants.variants.count; i++) {
        const txb_variant *variant = &variants.variants.items[i];
        if (!append_string(baker,
                           txb_format_variant_key(baker->env, source->key, &variants, variant)) ||
            !bake_variant(baker, &style, variant, baker->strings.count - 1))
            return false;
        const texbake_atlas_string *baked = &baker->strings.items[baker->strings.count - 1];
        texbake_atlas_string *summary = &baker->strings.items[index];
        summary->missing_count += baked->missing_count;
        summary->overflowed |= baked->overflowed;
        summary->split_word |= baked->split_word;
    }
    return true;
}

static bool add_plural_groups(string_baker *baker, const texbake_source_locale *locale)
{
    txb_plural_group_list groups;
    if (!txb_group_plural_forms(baker->env, baker->atlas, locale, &groups))
        return false;
    for (size_t i = 0; i < groups.count; i++) {
        size_t index = groups.items[i].plain_string;
        if (index == SIZE_MAX || baker->strings.items[index].message.variant_count) {
            index = baker->strings.count;
            if (!append_string(baker, groups.items[i].key))
                return false;
        }
        baker->strings.items[index].message = groups.items[i].message;
    }
    return true;
}

/* A key that a message adds may be one that the locale already has. */
static bool check_added_keys(const string_baker *baker, const texbake_source_locale *locale)
{
    txb_map keys = {};
    for (size_t i = 0; baker->strings.count > locale->string_count && i < baker->strings.count;
         i++) {
        const char *key = baker->strings.items[i].key;
        if (!txb_map_add(baker->env, &keys, txb_hash_text(key), &(size_t){1}))
            return false;
        if (keys.count <= i)
            return TXB_FAIL_CODE(baker->env, TEXBAKE_ERROR_DATA, "duplicate-key",
                                 "the key '%.80s' in %.80s is also that of a message's variant or "
                                 "plural forms; rename one of them",
                                 key, locale->name);
    }
    return true;
}

static bool bake_strings(string_baker *baker, const texbake_style *style,
                         const texbake_source_locale *locale)
{
    txb_env *env = baker->env;
    baker->strings = (typeof(baker->strings)){};
    baker->first_vertical_fit = baker->variant_set->vertical_fits.count;
    if (!TXB_RESERVE(baker->storage, &baker->strings, locale->string_count))
        return TXB_FAIL_MEMORY(env);
    for (size_t i = 0; i < locale->string_count; i++) {
        if (!append_string(baker, locale->strings[i].key))
            return false;
    }
    txb_mark mark = env->scratch.top;
    for (size_t i = 0; i < locale->string_count; i++) {
        if (!bake_string(baker, *style, locale, i)) {
            char prefix[2 * 80 + sizeof "'' in "];
            (void)snprintf(prefix, sizeof prefix, "'%.80s' in %.80s", locale->strings[i].key,
                           locale->name);
            return txb_prefix_failure(env, prefix);
        }
        txb_arena_rewind(&env->scratch, mark);
        baker->placements = (typeof(baker->placements)){};
    }
    return add_plural_groups(baker, locale) && check_added_keys(baker, locale);
}

static bool bake_locale(string_baker *baker, texbake_style style,
                        const texbake_source_locale *source, texbake_atlas_locale *locale)
{
    txb_env *env = baker->env;
    style = txb_get_locale_style(style, source);
    locale->name = txb_atlas_store_string(env, baker->atlas, txb_slice_of(source->name));
    locale->right_to_left = style.direction == TEXBAKE_DIRECTION_RTL;
    if (!locale->name ||
        (!style.direction &&
         !txb_unicode_find_direction(env, style.language, &locale->right_to_left)) ||
        !bake_strings(baker, &style, source))
        return false;
    locale->strings = baker->strings.items;
    locale->string_count = baker->strings.count;
    return true;
}

texbake_style txb_apply_string_box(texbake_style style, const texbake_source_string *string)
{
    style.width = string->width ? string->width : style.width;
    style.height = string->height ? string->height : style.height;
    style.max_lines = string->max_lines ? string->max_lines : style.max_lines;
    return style;
}

texbake_style txb_get_locale_style(texbake_style style, const texbake_source_locale *locale)
{
    style.language = locale->language ? locale->language : locale->name;
    if (locale->font) {
        style.font = locale->font;
        style.fallbacks = locale->fallbacks;
        style.fallback_count = locale->fallback_count;
    }
    return style;
}

static bool bake_locales(string_baker *baker, const texbake_style *style,
                         const texbake_atlas_options *options)
{
    texbake_atlas *atlas = baker->atlas;
    for (size_t i = 0; i <= style->fallback_count; i++) {
        if (!add_font(baker, txb_style_get_font(style, i)))
            return false;
    }
    atlas->locales =
        txb_atlas_allocate(baker->env, baker->atlas, options->locale_count, sizeof *atlas->locales);
    for (size_t i = 0; atlas->locales && i < options->locale_count; i++) {
        if (options->progress)
            options->progress(options->user, "locales", i, options->locale_count);
        if (!bake_locale(baker, *style, &options->locales[i],
                         &atlas->locales[atlas->locale_count++]))
            return false;
    }
    return atlas->locales;
}

bool txb_layout_atlas_strings(txb_layout_engine *engine, const texbake_style *style,
                              const texbake_atlas_options *options,
                              txb_glyph_variant_set *variant_set, texbake_atlas *atlas)
{
    txb_env *env = engine->unicode.env;
    if (!(atlas->storage = txb_heap_allocate(env, sizeof *atlas->storage)))
        return false;
    atlas->storage->env = (txb_env){.allocator = env->allocator};
    string_baker baker = {.env = env,
                          .storage = &atlas->storage->env,
                          .engine = engine,
                          .variant_set = variant_set,
                          .placeholder_width = options->placeholder_width,
                          .atlas = atlas};
    return bake_locales(&baker, style, options);
}
