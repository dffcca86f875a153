#include "atlas/bake.h"

#include "atlas/budget.h"
#include "atlas/kerning.h"
#include "atlas/merged_spacing.h"
#include "atlas/pages.h"
#include "atlas/pua_encoder.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "font/image_font.h"
#include "layout/fallback.h"
#include "render/ink_bounds.h"

constexpr int MIN_MIP_FONT_SIZE = 4; /* text is not read below this many pixels to the em */
constexpr int MAX_MIP_LEVELS = 5;

typedef struct baker {
    txb_atlas_requirements requirements;
    txb_charset set;
    txb_baked_glyph_image_list entries;
    txb_glyph_variant_set variant_set;
    txb_baked_glyph_images *variant_entries;
    txb_part_list parts;
    txb_part_list profile_parts; /* none unless merged images must be spaced apart */
    txb_glyph_profile *profiles; /* of the characters, and later of the variants */
    txb_atlas_budget budget;
} baker;

/* The style for one character on its own. An atlas has no glyphs for ligatures or contextual forms,
 * so the pairs that would make them must be kerned as they are. */
static bool make_single_glyph_style(txb_env *env, const texbake_style *source, texbake_style *style)
{
    *style = *source;
    style->span_count = 0;
    style->markup = style->power_of_two = false;
    style->width = style->height = style->max_lines = style->padding = 0;
    style->emphasis &= TEXBAKE_EMPHASIS_BOLD | TEXBAKE_EMPHASIS_ITALIC;
    style->direction = TEXBAKE_DIRECTION_LTR;
    style->align = TEXBAKE_ALIGN_LEFT;
    style->align_box = TEXBAKE_ALIGN_BOX_LINE;
    style->overflow = TEXBAKE_OVERFLOW_GROW;
    style->bounds = TEXBAKE_BOUNDS_INK;
    style->background = (texbake_color){};
    style->features =
        txb_format(env, "%s,-liga,-clig,-dlig,-calt", source->features ? source->features : "");
    return style->features;
}

/* Appends one character of each image font of `style`, since an atlas has all of their images. */
static bool append_image_samples(txb_env *env, const texbake_style *style, txb_string *text)
{
    for (size_t i = 0; i <= style->fallback_count; i++) {
        const txb_image_set *set = txb_style_get_font(style, i)->images;
        char bytes[4];
        if (set && !txb_append(env, text, bytes,
                               txb_utf8_encode(set->images[set->count - 1].code_point, bytes)))
            return false;
    }
    return true;
}

/* An engine has one height for all lines, so it must suit the fonts of every locale. */
static bool measure_line(txb_layout_engine *engine, const texbake_style *style, baker *bake,
                         texbake_atlas *atlas)
{
    txb_layout layout;
    txb_scaled_font scaled_font;
    txb_string sample = {};
    if (!append_image_samples(engine->unicode.env, style, &sample) ||
        !txb_lay_out(engine, txb_slice_of(sample.items), style, &layout) ||
        !txb_scaled_font_init(style->font, style->size, style->emphasis, style, &scaled_font))
        return false;
    const txb_line *line = layout.lines.items;
    if (bake->variant_set.tallest.height > line->height)
        line = &bake->variant_set.tallest;
    txb_decoration_metrics underline =
        txb_get_decoration_metrics(&scaled_font, TEXBAKE_EMPHASIS_UNDERLINE);
    atlas->size = layout.size;
    atlas->ascent = (float)line->ascent;
    atlas->descent = (float)line->descent;
    atlas->leading = (float)line->leading;
    atlas->line_height = line->height;
    atlas->baseline = line->baseline - line->top;
    atlas->is_aliased = layout.is_aliased && !txb_is_distance_field(layout.text.style->type);
    atlas->underline_top = underline.top;
    atlas->underline_thickness = underline.thickness;
    atlas->letter_spacing = (float)txb_scaled_font_snap_length(&scaled_font, style->letter_spacing);
    txb_box box = txb_extend_unit_box(bake->parts.style, bake->parts.layers, layout.is_aliased);
    box = txb_box_grow(box, bake->budget.padding);
    atlas->margins = (texbake_margins){-box.top, box.right - 1, box.bottom - 1, -box.left};
    txb_atlas_budget_init(&bake->budget, &bake->parts, layout.is_aliased);
    return true;
}

static int count_mip_levels(float size)
{
    int levels = 2;
    while (levels < MAX_MIP_LEVELS && size >= (float)(MIN_MIP_FONT_SIZE << levels))
        levels++;
    return levels;
}

/* A block is one texel of the last level. With a clear one between images, even filtering at that
 * level reads nothing of a neighbour. */
static txb_pack_options get_pack_options(const texbake_style *style,
                                         const texbake_atlas_options *options, int mip_levels)
{
    return (txb_pack_options){.max_size = options->max_size,
                              .spacing = TXB_MAX(options->spacing, options->mipmaps),
                              .block = 1 << (mip_levels - 1),
                              .power_of_two = style->power_of_two};
}

/* An outline with no width is there only for spans, and most atlases have none that widens it. */
static txb_layer_set select_visible_layers(const txb_layer_stack *stack,
                                           const txb_glyph_variant_set *variants)
{
    bool has_span_outline = false;
    for (size_t i = 0; i < variants->shapes.count; i++)
        has_span_outline |= variants->shapes.items[i].overrides.outline_width != 0;
    txb_layer_set layers = 0;
    for (size_t i = 0; i < stack->count; i++) {
        const txb_layer *layer = &stack->layers[i];
        if (layer->role != TEXBAKE_LAYER_OUTLINE || layer->dilation.radius != 0 || has_span_outline)
            layers |= 1U << i;
    }
    return layers;
}

static void add_part(txb_part_list *parts, texbake_part part, int layer_index, txb_layer_set layers)
{
    size_t source = part == TEXBAKE_PART_BACK ? parts->count : 0;
    while (source < parts->count && parts->items[source].layers != layers)
        source++;
    bool is_listed = source < parts->count && parts->items[source].part == part;
    if (layers && !is_listed)
        parts->items[parts->count++] = (txb_atlas_part){part, layers, source, layer_index};
}

static void select_parts(const txb_style *style, bool split_effects, baker *bake)
{
    const txb_layer_stack *stack = &style->stack;
    txb_part_list *parts = &bake->parts;
    *parts =
        (txb_part_list){.style = style, .layers = select_visible_layers(stack, &bake->variant_set)};
    for (size_t i = 0; bake->requirements.layer_images && i < stack->count; i++)
        add_part(parts, (texbake_part)stack->layers[i].role, stack->layers[i].drawing_index,
                 parts->layers & 1U << i);
    txb_layer_set fills = txb_select_layers(stack, TEXBAKE_LAYER_FILL);
    if (bake->requirements.merged_images && split_effects) {
        bool is_one_layer = !(fills & (fills - 1));
        add_part(parts, is_one_layer ? TEXBAKE_PART_FILL : TEXBAKE_PART_FRONT,
                 is_one_layer ? stack->text_fill->drawing_index : -1, fills);
        add_part(parts, TEXBAKE_PART_BACK, -1, parts->layers & ~fills);
    } else if (bake->requirements.merged_images) {
        add_part(parts, TEXBAKE_PART_WHOLE, -1, parts->layers);
    }
}

static bool draw_character(txb_worker *worker, void *shared, size_t index)
{
    baker *bake = shared;
    txb_charset_entry character = bake->set.members.items[index];
    txb_baked_glyph_images *entry = &bake->entries.items[index];
    return txb_draw_charset_entry(worker, character, &bake->parts, entry) &&
           txb_atlas_budget_add_glyph(&worker->env, &bake->budget, character.code, entry);
}

static bool draw_variant(txb_worker *worker, void *shared, size_t index)
{
    baker *bake = shared;
    txb_baked_glyph_images *entry = &bake->variant_entries[index];
    return txb_glyph_variant_draw(worker, &bake->variant_set.shapes.items[index], &bake->parts,
                                  entry) &&
           txb_atlas_budget_add_glyph(&worker->env, &bake->budget, TXB_NO_CODE, entry);
}

static bool profile_character(txb_worker *worker, void *shared, size_t index)
{
    baker *bake = shared;
    txb_mark mark = worker->results.top;
    txb_baked_glyph_images glyph;
    return txb_draw_charset_entry(worker, bake->set.members.items[index], &bake->profile_parts,
                                  &glyph) &&
           txb_build_glyph_profile(worker, mark, &glyph, &bake->profiles[index]);
}

static bool profile_variant(txb_worker *worker, void *shared, size_t index)
{
    baker *bake = shared;
    const txb_glyph_variant_key *variant = &bake->variant_set.shapes.items[index];
    if (variant->emphasis & (TEXBAKE_EMPHASIS_UNDERLINE | TEXBAKE_EMPHASIS_STRIKE))
        return true;
    txb_mark mark = worker->results.top;
    txb_baked_glyph_images glyph;
    if (!txb_glyph_variant_draw(worker, variant, &bake->profile_parts, &glyph) ||
        !txb_build_glyph_profile(worker, mark, &glyph, &bake->profiles[index]))
        return false;
    bake->profiles[index].is_cursive = variant->is_joined;
    return true;
}

static bool build_profiles(txb_worker_pool *pool, txb_worker_task *task, baker *bake, size_t count)
{
    bake->profiles = txb_scratch_allocate_zeroed(pool->env, count, sizeof *bake->profiles);
    return bake->profiles && txb_worker_pool_run(pool, "spacing", task, bake, count);
}

static bool space_characters(txb_worker_pool *pool, const texbake_style *style, baker *bake,
                             texbake_atlas *atlas)
{
    bool has_only_box_and_space = atlas->glyph_count == 2;
    if (!bake->profile_parts.count || has_only_box_and_space)
        return true;
    txb_env *env = pool->env;
    if (!build_profiles(pool, profile_character, bake, atlas->glyph_count) ||
        !txb_space_characters(env, bake->profiles, atlas))
        return false;
    texbake_merged_spacing *merged = &atlas->merged;
    if (style->line_height != 0)
        merged->line_spacing = 0;
    if (atlas->locale_count) { /* its strings are encoded for the atlas's own metrics */
        txb_release(&env->allocator, atlas->kerning);
        atlas->kerning = merged->kerning;
        atlas->kerning_count = merged->kerning_count;
        *merged = (texbake_merged_spacing){.letter_spacing = merged->letter_spacing};
    }
    return true;
}

/* A set that may be too large is first estimated, which draws nothing. */
static bool draw_all(txb_worker_pool *pool, const char *stage, txb_worker_task *draw, baker *bake,
                     float size, size_t count)
{
    if (txb_atlas_may_exceed_budget(&bake->budget, size, count)) {
        bake->parts.is_estimate = true;
        if (!txb_worker_pool_run(pool, "sizes", draw, bake, count))
            return false;
        bake->parts.is_estimate = false;
    }
    return txb_worker_pool_run(pool, stage, draw, bake, count);
}

static float get_max_variant_size(const txb_glyph_variant_set *variants)
{
    float size = 0;
    for (size_t i = 0; i < variants->shapes.count; i++)
        size = TXB_MAX(size, variants->shapes.items[i].size);
    return size;
}

static void *copy_to_heap(txb_env *env, const void *bytes, size_t size)
{
    void *copy = txb_heap_allocate(env, size);
    return copy && size ? memcpy(copy, bytes, size) : copy;
}

static bool list_glyphs(txb_env *env, const txb_baked_glyph_image_list *entries,
                        texbake_atlas *atlas)
{
    txb_release(&env->allocator, atlas->glyphs);
    atlas->glyph_count = entries->count - atlas->shape_count;
    atlas->glyphs = txb_heap_allocate(env, entries->count * sizeof *atlas->glyphs);
    for (size_t i = 0; atlas->glyphs && i < entries->count; i++)
        atlas->glyphs[i] = entries->items[i].glyph;
    return atlas->glyphs;
}

static bool list_characters(txb_env *env, const baker *bake, size_t icon_count,
                            texbake_atlas *atlas)
{
    const txb_charset *set = &bake->set;
    atlas->missing_count = set->missing.count;
    atlas->omitted_count = set->omitted.count;
    atlas->missing = copy_to_heap(env, set->missing.items, set->missing.count * sizeof(uint32_t));
    atlas->omitted = copy_to_heap(env, set->omitted.items, set->omitted.count * sizeof(uint32_t));
    atlas->icons = txb_heap_allocate(env, icon_count * sizeof *atlas->icons);
    if (!atlas->missing || !atlas->omitted || !atlas->icons ||
        !list_glyphs(env, &bake->entries, atlas))
        return false;
    for (size_t i = 0; i < set->members.count; i++) {
        txb_charset_entry character = set->members.items[i];
        if (!character.icon)
            continue;
        char *name = copy_to_heap(env, character.icon, strlen(character.icon) + 1);
        if (!name)
            return false;
        atlas->icons[atlas->icon_count++] = (texbake_atlas_icon){name, character.code};
    }
    return true;
}

static bool build_charset(txb_env *env, const texbake_style *style, texbake_atlas_options options,
                          baker *bake)
{
    if (options.locale_count &&
        !(options.charsets =
              txb_format(env, "%s,%s", bake->variant_set.has_placeholders ? "ascii" : "",
                         options.charsets ? options.charsets : "")))
        return false;
    if (!txb_charset_build(env, style, &options, &bake->set) ||
        !TXB_RESERVE(env, &bake->entries, bake->set.members.count))
        return false;
    bake->entries.count = bake->set.members.count;
    return true;
}

/* The shapes get a worker pool of their own, since no character may fall back on a locale's font.
 */
static bool add_variants(txb_layout_engine *engine, texbake_style style,
                         const texbake_atlas_options *options, txb_worker_pool *pool, baker *bake,
                         texbake_atlas *atlas)
{
    txb_env *env = engine->unicode.env;
    const txb_glyph_variant_set *variants = &bake->variant_set;
    size_t count = variants->shapes.count;
    style.fallbacks = variants->fonts.items + 1;
    style.fallback_count = variants->fonts.count - 1;
    bake->variant_entries = txb_scratch_allocate(env, count, sizeof *bake->variant_entries);
    if (!bake->variant_entries ||
        !txb_worker_pool_init(pool, env, &style, engine->icons, options, count) ||
        !draw_all(pool, "shapes", draw_variant, bake, get_max_variant_size(variants), count))
        return false;
    if (bake->profile_parts.count &&
        (!build_profiles(pool, profile_variant, bake, count) ||
         !txb_space_strings(env, bake->profiles, atlas, &atlas->merged.letter_spacing)))
        return false;
    if (atlas->merged.letter_spacing)
        return true;
    if (bake->requirements.pua_strings &&
        !txb_encode_pua_strings(env, variants, bake->variant_entries, &bake->entries, atlas))
        return false;
    for (; atlas->shape_count < count; atlas->shape_count++) {
        if (!TXB_PUSH(env, &bake->entries, bake->variant_entries[atlas->shape_count]))
            return false;
    }
    return list_glyphs(env, &bake->entries, atlas);
}

bool txb_atlas_bake(txb_layout_engine *engine, const txb_style *resolved,
                    const texbake_atlas_options *options, txb_atlas_requirements requirements,
                    texbake_atlas *atlas)
{
    txb_env *env = engine->unicode.env;
    const texbake_style *style = &resolved->options;
    *atlas = (texbake_atlas){.type = style->type,
                             .range = style->range,
                             .formats = options->formats,
                             .split_effects = options->split_effects,
                             .spacing = options->spacing,
                             .mip_levels = options->mipmaps ? count_mip_levels(style->size) : 1,
                             .allocator = env->allocator,
                             .writing_mode = style->writing_mode};
    baker bake = {.requirements = requirements,
                  .budget = {.pack_options = get_pack_options(style, options, atlas->mip_levels),
                             .padding = style->padding}};
    if (txb_pack_get_max_side(bake.budget.pack_options) < 1)
        return TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT,
                        "the maximum page size of %d leaves no room beside the spacing",
                        options->max_size);
    texbake_style glyph_style;
    bool is_shaped = options->locale_count;
    if ((is_shaped &&
         !txb_layout_atlas_strings(engine, style, options, &bake.variant_set, atlas)) ||
        !make_single_glyph_style(env, style, &glyph_style))
        return false;
    select_parts(resolved, options->split_effects, &bake);
    if (requirements.merged_images && !options->split_effects && !options->keep_advances)
        bake.profile_parts = txb_select_profile_parts(&bake.parts);
    if (!measure_line(engine, &glyph_style, &bake, atlas) ||
        !build_charset(env, style, *options, &bake))
        return false;

    size_t count = bake.entries.count;
    txb_worker_pool pool = {};
    txb_worker_pool variant_pool = {};
    bool is_baked =
        txb_worker_pool_init(&pool, env, &glyph_style, engine->icons, options, count) &&
        draw_all(&pool, "glyphs", draw_character, &bake, atlas->size, count) &&
        list_characters(env, &bake, options->icon_count, atlas) && txb_kerning_find(&pool, atlas) &&
        space_characters(&pool, style, &bake, atlas) &&
        (!is_shaped || add_variants(engine, glyph_style, options, &variant_pool, &bake, atlas)) &&
        ((is_shaped && atlas->merged.letter_spacing) ||
         txb_pages_create(is_shaped ? &variant_pool : &pool, bake.entries.items, &bake.parts,
                          bake.budget.pack_options, style->padding, atlas));
    txb_worker_pool_deinit(&variant_pool);
    txb_worker_pool_deinit(&pool);
    return is_baked;
}
