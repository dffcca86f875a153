#include "atlas/budget.h"

#include "render/ink_bounds.h"

constexpr int MAX_TEXELS = 1 << 29; /* 2 GiB of pages */
/* A glyph with a longer side is not drawn only to learn whether it fits a page. */
constexpr int LARGE_GLYPH_SIDE = 1024;

void txb_atlas_budget_init(txb_atlas_budget *budget, const txb_part_list *parts, bool is_aliased)
{
    budget->parts = parts;
    for (size_t i = 0; i < parts->count; i++) {
        if (parts->items[i].source == i)
            budget->unit_boxes[i] =
                txb_extend_unit_box(parts->style, parts->items[i].layers, is_aliased);
    }
}

static bool check_fit(txb_env *env, const txb_atlas_budget *budget, uint32_t code, int width,
                      int height)
{
    width += 2 * budget->padding;
    height += 2 * budget->padding;
    if (TXB_MAX(width, height) <= txb_pack_get_max_side(budget->pack_options))
        return true;
    const char *owner =
        code == TXB_NO_CODE ? "a string" : txb_format(env, "U+%04X", (unsigned)code);
    return owner &&
           TXB_FAIL(env, TEXBAKE_ERROR_LIMIT,
                    "the glyph for %s is %d x %d pixels, and with its spacing does not fit "
                    "the maximum page size of %d",
                    owner, width, height, budget->pack_options.max_size);
}

static size_t get_texel_count(const txb_atlas_budget *budget, int width, int height)
{
    int gap = 2 * budget->padding + budget->pack_options.spacing + budget->pack_options.block - 1;
    return (size_t)(width + gap) * (size_t)(height + gap);
}

static size_t get_max_texel_count(const txb_atlas_budget *budget)
{
    uint64_t side = (uint64_t)budget->pack_options.max_size;
    return (size_t)TXB_MIN(TEXBAKE_MAX_PAGES * side * side, (uint64_t)MAX_TEXELS);
}

static bool add_texels(txb_env *env, const txb_atlas_budget *budget, atomic_size_t *total,
                       int width, int height)
{
    size_t texels = get_texel_count(budget, width, height);
    if (atomic_fetch_add(total, texels) + texels <= get_max_texel_count(budget))
        return true;
    if (get_max_texel_count(budget) < MAX_TEXELS)
        return TXB_FAIL(env, TEXBAKE_ERROR_LIMIT,
                        "the atlas is past the limit of %d pages; allow larger ones",
                        TEXBAKE_MAX_PAGES);
    return TXB_FAIL(env, TEXBAKE_ERROR_LIMIT,
                    "the atlas is past the limit of 2 GiB; bake fewer characters, or smaller");
}

static bool add_sprite(txb_env *env, txb_atlas_budget *budget, uint32_t code,
                       const txb_sprite *sprite)
{
    return !sprite ||
           (check_fit(env, budget, code, sprite->width, sprite->height) &&
            add_texels(env, budget, &budget->drawn_texels, sprite->width, sprite->height));
}

static bool add_estimate(txb_env *env, txb_atlas_budget *budget, uint32_t code, txb_box ink,
                         txb_box unit_box)
{
    /* The estimated ink is a pixel wider than the glyph, to allow for a subpixel offset. */
    int width = (txb_box_width(ink) - 1) + (txb_box_width(unit_box) - 1);
    int height = txb_box_height(ink) + (txb_box_height(unit_box) - 1);
    return txb_box_is_empty(ink) ||
           ((TXB_MAX(width, height) <= LARGE_GLYPH_SIDE ||
             check_fit(env, budget, code, width, height)) &&
            add_texels(env, budget, &budget->estimated_texels, width, height));
}

bool txb_atlas_budget_add_glyph(txb_env *env, txb_atlas_budget *budget, uint32_t code,
                                const txb_baked_glyph_images *entry)
{
    for (size_t i = 0; i < budget->parts->count; i++) {
        if (txb_box_is_empty(budget->unit_boxes[i]))
            continue;
        if (budget->parts->is_estimate
                ? !add_estimate(env, budget, code, entry->estimated_ink, budget->unit_boxes[i])
                : !add_sprite(env, budget, code, entry->sprites[i]))
            return false;
    }
    return true;
}

bool txb_atlas_may_exceed_budget(const txb_atlas_budget *budget, float size, size_t count)
{
    const float max_mean_side = 1.25F; /* in ems, over the glyphs of any font */
    int side = (int)(size * max_mean_side);
    double texels = 0;
    for (size_t i = 0; i < budget->parts->count; i++) {
        txb_box box = budget->unit_boxes[i];
        if (!txb_box_is_empty(box))
            texels += (double)get_texel_count(budget, side + txb_box_width(box) - 1,
                                              side + txb_box_height(box) - 1);
    }
    return side > LARGE_GLYPH_SIDE || texels * (double)count > (double)get_max_texel_count(budget);
}
