/* Every amount comes from HarfBuzz. kerning_index.h says which pairs can have one, and which of
 * those have the same, so that one pair of each group is shaped. */
#include "atlas/kerning.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

#include "atlas/kerning_index.h"
#include "base/bits.h"
#include "base/map.h"
#include "layout/fallback.h"
#include "layout/orientation.h"

/* Each task indexes the fonts and shapes its groups anew, so more tasks would gain little. */
constexpr size_t MAX_TASK_COUNT = 4;
constexpr size_t MIN_ROWS_PER_TASK = 128;
constexpr size_t ROWS_PER_CLAIM = 32; /* adjacent characters tend to share their groups */

/* The pairs that start with one character. */
typedef struct pair_row {
    texbake_kerning *pairs;
    size_t count;
} pair_row;

typedef struct kerning_search {
    const texbake_atlas *atlas;
    pair_row *rows; /* indexed like atlas->glyphs */
    atomic_size_t next_row;
} kerning_search;

/* What shaping adds to the two glyphs of each pair in a group, in font units. */
typedef struct adjustment {
    int32_t first_advance, first_x_offset, second_x_offset;
} adjustment;

/* The pairs of one font that are shaped in one script. */
typedef struct script_state {
    txb_kerning_script script;
    txb_kerning_index *index;   /* NULL if there can be no pairs */
    txb_map adjustment_numbers; /* by signature; they count from 1 */
} script_state;

typedef struct font_state {
    txb_run run;
    txb_shape_settings settings;
    txb_character_indices characters;
    TXB_ARRAY(script_state) scripts;
} font_state;

typedef struct kerning_finder {
    txb_env *env;
    txb_shaper *shaper;
    const texbake_atlas *atlas;
    font_state *fonts;
    TXB_ARRAY(adjustment) adjustments;
    txb_shaped pair;

    /* These are indexed like atlas->glyphs. */
    txb_kerning_character *characters;
    txb_kerning_row row;
    float *amounts;       /* for the current first character */
    uint64_t *has_amount; /* a bitset */
} kerning_finder;

static bool is_kerning_disabled(const txb_shape_settings *settings)
{
    for (size_t i = settings->features.count; i-- > 0;) {
        if (settings->features.items[i].tag == HB_TAG('k', 'e', 'r', 'n'))
            return !settings->features.items[i].value;
    }
    return false;
}

/* The result is valid until the next call. */
static const txb_kerning_script *find_or_add_script(kerning_finder *finder, font_state *font,
                                                    hb_script_t script)
{
    for (size_t i = font->scripts.count; i-- > 0;) {
        if (font->scripts.items[i].script.request.script == script)
            return &font->scripts.items[i].script;
    }
    txb_shape_request request = {
        .font = font->run.scaled_font.font, .settings = &font->settings, .script = script};
    if (!TXB_PUSH(finder->env, &font->scripts, (script_state){}))
        return nullptr;
    txb_kerning_script *added = &font->scripts.items[font->scripts.count - 1].script;
    return txb_kerning_script_init(added, finder->shaper, request) ? added : nullptr;
}

/* Whether layout gives the character a run of its own kind, in which it is not kerned. */
static bool is_unkerned(const texbake_style *style, uint32_t code_point)
{
    bool is_digit = code_point >= '0' && code_point <= '9';
    if (!txb_is_vertical(style))
        return is_digit && style->digits == TEXBAKE_DIGITS_TABULAR;
    return txb_can_combine_upright(code_point) ||
           txb_unicode_get_vertical_orientation(code_point) != TXB_VERTICAL_ROTATED;
}

/* Lists the font's characters that can be kerned, and the scripts that their pairs can have. */
static bool add_characters(kerning_finder *finder, const texbake_style *style, font_state *font,
                           int font_index)
{
    for (uint32_t i = 0; i < finder->atlas->glyph_count; i++) {
        const texbake_atlas_glyph *glyph = &finder->atlas->glyphs[i];
        if (glyph->font_index != font_index || !glyph->id || glyph->advance == 0)
            continue;
        txb_properties properties = txb_unicode_look_up(glyph->code_point);
        if (properties.tagged_flags & TXB_CHAR_DEFAULT_IGNORABLE ||
            is_unkerned(style, glyph->code_point))
            continue;
        hb_script_t japanese = HB_SCRIPT_HIRAGANA; /* the script of a pair that mixes its three */
        bool is_japanese =
            properties.script != HB_SCRIPT_COMMON && txb_script_merge(&japanese, properties.script);
        const txb_kerning_script *script = find_or_add_script(finder, font, properties.script);
        if (!script ||
            !txb_kerning_character_init(&finder->characters[i], script, glyph->code_point) ||
            !TXB_PUSH(finder->env, &font->characters, i) ||
            (is_japanese && !find_or_add_script(finder, font, japanese)))
            return false;
    }
    return true;
}

static bool has_merged_script(hb_script_t first, hb_script_t second, hb_script_t expected)
{
    return (first == second || txb_script_merge(&first, second)) && first == expected;
}

static bool create_index(kerning_finder *finder, const font_state *font, script_state *state)
{
    txb_mark mark = finder->env->scratch.top;
    txb_character_indices members = {};
    for (size_t i = 0; i < font->characters.count; i++) {
        uint32_t character = font->characters.items[i];
        if (has_merged_script(state->script.request.script, finder->characters[character].script,
                              state->script.request.script) &&
            !TXB_PUSH(finder->env, &members, character))
            return false;
    }
    state->index = txb_kerning_index_create(&state->script, finder->characters,
                                            finder->atlas->glyph_count, members, &finder->row);
    if (!state->index)
        return false;
    if (txb_kerning_index_is_empty(state->index)) {
        state->index = nullptr;
        txb_arena_rewind(&finder->env->scratch, mark);
    }
    return true;
}

static bool init_font(kerning_finder *finder, const texbake_style *style, size_t font_index)
{
    font_state *font = &finder->fonts[font_index];
    txb_scaled_font *scaled_font = &font->run.scaled_font;
    if (!txb_shape_settings_read(finder->env, style->features, style->language, false,
                                 &font->settings))
        return false;
    if (is_kerning_disabled(&font->settings))
        return true;
    if (!txb_scaled_font_init(txb_style_get_font(style, font_index), style->size, style->emphasis,
                              style, scaled_font) ||
        !add_characters(finder, style, font, (int)font_index))
        return false;
    font->run.boldness = txb_scaled_font_get_bold_offset(scaled_font);
    for (size_t i = 0; i < font->scripts.count; i++) {
        if (!create_index(finder, font, &font->scripts.items[i]))
            return false;
    }
    return true;
}

static bool starts_with_glyphs(const txb_shaped_glyph *glyphs, const txb_shaped *prefix)
{
    for (size_t i = 0; i < prefix->count; i++) {
        if (glyphs[i].id != prefix->items[i].id)
            return false;
    }
    return prefix->count > 0;
}

/* False if shaping replaced glyphs, as it does Arabic letters. Such a pair has no amount. */
static bool keeps_glyphs(const txb_shaped *pair, const txb_shaped *first, const txb_shaped *second)
{
    return pair->count == first->count + second->count && starts_with_glyphs(pair->items, first) &&
           starts_with_glyphs(pair->items + first->count, second);
}

/* How many pixels farther `second` is from `first` in `pair` than by their advances. */
static float compute_amount(const txb_run *run, const txb_shaped_glyph *pair,
                            const txb_shaped *first, const txb_shaped *second)
{
    const double min_amount = 0.0001; /* a descriptor writes anything smaller as 0 */
    const txb_scaled_font *scaled_font = &run->scaled_font;
    double amount =
        txb_scaled_font_to_pixels(scaled_font,
                                  (double)pair[first->count].x_offset - second->items->x_offset) -
        txb_scaled_font_to_pixels(scaled_font, (double)pair->x_offset - first->items->x_offset);
    for (size_t i = 0; i < first->count; i++)
        amount += txb_run_get_advance(run, &pair[i]) - txb_run_get_advance(run, &first->items[i]);
    return fabs(amount) < min_amount ? 0 : (float)amount;
}

static bool measure_pair(kerning_finder *finder, const font_state *font, script_state *state,
                         const txb_kerning_character *first, const txb_kerning_character *second,
                         uint64_t signature, float *amount)
{
    const txb_shaped_glyph *left = first->isolated.items;
    txb_hash128 key = {signature ^ signature >> 32, signature};
    size_t number = txb_map_get(&state->adjustment_numbers, key);
    if (number) { /* a grouped character is one glyph with no offset */
        adjustment added = finder->adjustments.items[number - 1];
        const txb_shaped_glyph pair[] = {
            {.advance = left->advance + added.first_advance, .x_offset = added.first_x_offset},
            {.x_offset = added.second_x_offset}};
        *amount = compute_amount(&font->run, pair, &first->isolated, &second->isolated);
        return true;
    }
    const uint32_t code_points[] = {first->code_point, second->code_point};
    if (!txb_shape_alone(finder->shaper, state->script.request, code_points, 2, &finder->pair))
        return false;
    *amount = 0;
    if (!keeps_glyphs(&finder->pair, &first->isolated, &second->isolated))
        return true;
    const txb_shaped_glyph *pair = finder->pair.items;
    *amount = compute_amount(&font->run, pair, &first->isolated, &second->isolated);
    number = finder->adjustments.count + 1;
    return signature == TXB_UNGROUPED_SIGNATURE ||
           (TXB_PUSH(
                finder->env, &finder->adjustments,
                (adjustment){pair->advance - left->advance, pair->x_offset, pair[1].x_offset}) &&
            txb_map_add(finder->env, &state->adjustment_numbers, key, &number));
}

/* Sets finder->amounts for the pairs of one script, and adds their number to `pair_count`. */
static bool measure_row(kerning_finder *finder, const font_state *font, script_state *state,
                        uint32_t first_index, size_t *pair_count)
{
    const txb_kerning_character *first = &finder->characters[first_index];
    txb_kerning_row *row = &finder->row;
    if (!state->index || !has_merged_script(state->script.request.script, first->script,
                                            state->script.request.script))
        return true;
    if (!txb_kerning_index_get_row(state->index, first_index, row))
        return false;
    uint64_t signature = TXB_UNGROUPED_SIGNATURE;
    float amount = 0;
    for (size_t i = 0; i < row->count; i++) {
        uint32_t index = row->seconds[i];
        const txb_kerning_character *second = &finder->characters[index];
        if (!has_merged_script(first->script, second->script, state->script.request.script))
            continue;
        bool is_same_group =
            signature != TXB_UNGROUPED_SIGNATURE && signature == row->signatures[index];
        signature = row->signatures[index];
        if (!is_same_group && !measure_pair(finder, font, state, first, second, signature, &amount))
            return false;
        finder->amounts[index] = amount;
        bool is_kerned = amount != 0;
        finder->has_amount[index / 64] |= (uint64_t)is_kerned << index % 64;
        *pair_count += is_kerned;
    }
    return true;
}

/* Lists the pairs that start with one character, sorted by their second. */
static bool find_row(kerning_finder *finder, txb_worker *worker, uint32_t first_index,
                     pair_row *row)
{
    font_state *font = &finder->fonts[finder->atlas->glyphs[first_index].font_index];
    size_t pair_count = 0;
    for (size_t i = 0; i < font->scripts.count; i++) {
        if (!measure_row(finder, font, &font->scripts.items[i], first_index, &pair_count))
            return false;
    }
    if (pair_count &&
        !(row->pairs = txb_worker_allocate_result(worker, pair_count * sizeof *row->pairs)))
        return false;
    uint32_t first = finder->characters[first_index].code_point;
    for (size_t word = 0; pair_count; word++) {
        for (uint64_t *bits = &finder->has_amount[word]; *bits; *bits &= *bits - 1, pair_count--) {
            size_t index = 64 * word + txb_lowest_bit(*bits);
            row->pairs[row->count++] = (texbake_kerning){
                first, finder->characters[index].code_point, finder->amounts[index]};
        }
    }
    return true;
}

static bool find_pairs(txb_worker *worker, void *shared, size_t)
{
    kerning_search *search = shared;
    txb_env *env = &worker->env;
    size_t count = search->atlas->glyph_count;
    size_t font_count = worker->style.fallback_count + 1;
    kerning_finder finder = {
        .env = env,
        .shaper = &worker->engine.shape_cache.shaper,
        .atlas = search->atlas,
        .fonts = txb_scratch_allocate_zeroed(env, font_count, sizeof(font_state)),
        .characters = txb_scratch_allocate_zeroed(env, count, sizeof(txb_kerning_character)),
        .row = {.seconds = txb_scratch_allocate(env, count, sizeof(uint32_t)),
                .signatures = txb_scratch_allocate_zeroed(env, count, sizeof(uint64_t))},
        .amounts = txb_scratch_allocate(env, count, sizeof(float)),
        .has_amount = txb_scratch_allocate_zeroed(env, count / 64 + 1, sizeof(uint64_t))};
    bool is_found = finder.fonts && finder.characters && finder.row.seconds &&
                    finder.row.signatures && finder.amounts && finder.has_amount;
    for (size_t i = 0; is_found && i < font_count; i++)
        is_found = init_font(&finder, &worker->style, i);
    for (size_t first = 0;
         is_found && (first = atomic_fetch_add(&search->next_row, ROWS_PER_CLAIM)) < count;) {
        for (size_t i = first; is_found && i < TXB_MIN(first + ROWS_PER_CLAIM, count); i++)
            is_found = !finder.characters[i].isolated.count ||
                       find_row(&finder, worker, (uint32_t)i, &search->rows[i]);
    }
    return is_found;
}

bool txb_kerning_find(txb_worker_pool *pool, texbake_atlas *atlas)
{
    size_t row_count = atlas->glyph_count;
    size_t task_count =
        TXB_CLAMP(row_count / MIN_ROWS_PER_TASK, 1U, TXB_MIN(pool->count, MAX_TASK_COUNT));
    kerning_search search = {
        atlas, txb_scratch_allocate_zeroed(pool->env, row_count, sizeof(pair_row)), 0};
    if (!search.rows || !txb_worker_pool_run(pool, "kerning", find_pairs, &search, task_count))
        return false;
    size_t pair_count = 0;
    for (size_t i = 0; i < row_count; i++)
        pair_count += search.rows[i].count;
    atlas->kerning = txb_heap_allocate(pool->env, pair_count * sizeof *atlas->kerning);
    for (size_t i = 0; atlas->kerning && i < row_count; i++) {
        pair_row row = search.rows[i];
        if (row.count)
            memcpy(atlas->kerning + atlas->kerning_count, row.pairs, row.count * sizeof *row.pairs);
        atlas->kerning_count += row.count;
    }
    return atlas->kerning;
}
