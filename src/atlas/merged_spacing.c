/* Spacing every glyph for the worst pair, such as "f" before "]", would set all text far too
 * loosely. So all advances grow by what most pairs need, and kerning makes up the rest. */
#include "atlas/merged_spacing.h"

#include <stdlib.h>

#include "layout/paragraph.h"
#include "unicode/unicode.h"

constexpr int MAX_ADDED_PAIRS_PER_GLYPH = 16;
constexpr int MAX_COMPARISON_COUNT = 1 << 20; /* for each spacing that is tried */
constexpr int MIN_JOINED_LETTER_COUNT = 4;    /* fewer may touch by chance */

typedef struct spaced_glyph {
    uint32_t code_point;
    float advance;
    const txb_glyph_profile *profile;
} spaced_glyph;

typedef TXB_ARRAY(texbake_kerning) pair_list;

typedef struct pair_finder {
    spaced_glyph *glyphs; /* those with an advance, by the left edge of their effects */
    size_t glyph_count;
    size_t max_pair_count;
    pair_list pairs; /* has room for `max_pair_count` */
} pair_finder;

static bool reject_joined_letters(txb_env *env, const char *subject)
{
    return subject &&
           TXB_FAIL_CODE(env, TEXBAKE_ERROR_TEXT, "joined-letters",
                         "%s join, so in an engine each outline would cover the letter before it",
                         subject);
}

/* A letter joins if it touches a copy of itself. In a script face, most small letters do. */
static bool check_characters_are_separate(txb_env *env, const txb_glyph_profile *profiles,
                                          const texbake_atlas *atlas)
{
    size_t letter_count = 0;
    size_t joined_count = 0;
    for (size_t i = 0; i < atlas->glyph_count; i++) {
        uint32_t code_point = atlas->glyphs[i].code_point;
        hb_unicode_general_category_t category =
            hb_unicode_general_category(hb_unicode_funcs_get_default(), code_point);
        bool is_lowercase = category == HB_UNICODE_GENERAL_CATEGORY_LOWERCASE_LETTER;
        if (!is_lowercase && category != HB_UNICODE_GENERAL_CATEGORY_OTHER_LETTER)
            continue;
        bool is_joined =
            !txb_box_is_empty(profiles[i].effects) &&
            txb_do_fills_touch(&profiles[i], &profiles[i], atlas->glyphs[i].advance, 0);
        if (is_joined && txb_script_is_cursive(txb_unicode_look_up(code_point).script))
            return reject_joined_letters(
                env, txb_format(env, "letters such as U+%04X", (unsigned)code_point));
        letter_count += is_lowercase;
        joined_count += is_lowercase && is_joined;
    }
    return joined_count < MIN_JOINED_LETTER_COUNT || 2 * joined_count <= letter_count ||
           reject_joined_letters(env, "the font's letters");
}

/* BMFont rounds the advance and the kerning, and msdf-json does not. This is the lesser distance.
 */
static int get_pen_distance(float advance, float kerning)
{
    return (int)TXB_MIN(txb_floor(advance + kerning), txb_round(advance) + txb_round(kerning));
}

/* Lists the unkerned pairs that `spacing` leaves too close. Returns false if there are too many. */
static bool find_close_pairs(pair_finder *finder, int spacing)
{
    const spaced_glyph *end = finder->glyphs + finder->glyph_count;
    size_t comparison_count = 0;
    finder->pairs.count = 0;
    for (const spaced_glyph *first = finder->glyphs; first < end; first++) {
        int distance = get_pen_distance(first->advance, 0) + spacing;
        for (const spaced_glyph *second = finder->glyphs;
             second < end && first->profile->fill.right - second->profile->effects.left > distance;
             second++) {
            int shortfall =
                txb_get_min_glyph_distance(first->profile, second->profile, 0) - distance;
            if (++comparison_count > MAX_COMPARISON_COUNT ||
                (shortfall > 0 && finder->pairs.count == finder->max_pair_count))
                return false;
            if (shortfall > 0)
                finder->pairs.items[finder->pairs.count++] =
                    (texbake_kerning){first->code_point, second->code_point, (float)shortfall};
        }
    }
    return true;
}

/* Returns the least spacing that find_close_pairs() accepts, and leaves its pairs in the finder. */
static int find_spacing(pair_finder *finder)
{
    int min = 0;
    int max = 0;
    for (; !find_close_pairs(finder, max); max = 2 * max + 1)
        min = max + 1;
    while (min < max) {
        int middle = (min + max) / 2;
        if (find_close_pairs(finder, middle))
            max = middle;
        else
            min = middle + 1;
    }
    find_close_pairs(finder, max);
    return max;
}

static int compare_effect_edges(const void *left, const void *right)
{
    const spaced_glyph *a = left;
    const spaced_glyph *b = right;
    int order = a->profile->effects.left - b->profile->effects.left;
    return order ? order : (int)a->code_point - (int)b->code_point;
}

static int compare_pairs(const void *left, const void *right)
{
    const texbake_kerning *a = left;
    const texbake_kerning *b = right;
    return a->first != b->first ? (int)a->first - (int)b->first : (int)a->second - (int)b->second;
}

/* `key` is a code point. */
static int compare_with_glyph(const void *key, const void *glyph)
{
    return (int)*(const uint32_t *)key - (int)((const texbake_atlas_glyph *)glyph)->code_point;
}

static texbake_kerning loosen_pair(const texbake_atlas *atlas, const txb_glyph_profile *profiles,
                                   texbake_kerning pair)
{
    const texbake_atlas_glyph *first =
        bsearch(&pair.first, atlas->glyphs, atlas->glyph_count, sizeof *first, compare_with_glyph);
    const texbake_atlas_glyph *second = bsearch(&pair.second, atlas->glyphs, atlas->glyph_count,
                                                sizeof *second, compare_with_glyph);
    if (!first || !second || first->advance == 0 || second->advance == 0)
        return pair;
    int shortfall = txb_get_min_glyph_distance(&profiles[first - atlas->glyphs],
                                               &profiles[second - atlas->glyphs], 0) -
                    (get_pen_distance(first->advance, pair.amount) + atlas->merged.letter_spacing);
    pair.amount += (float)TXB_MAX(shortfall, 0);
    return pair;
}

/* Merges the font's pairs, loosened where necessary, with `added`. A font's pair takes precedence.
 */
static bool merge_kerning(txb_env *env, const txb_glyph_profile *profiles, pair_list added,
                          texbake_atlas *atlas)
{
    texbake_merged_spacing *merged = &atlas->merged;
    merged->kerning =
        txb_heap_allocate(env, (atlas->kerning_count + added.count) * sizeof *merged->kerning);
    if (!merged->kerning)
        return false;
    qsort(added.items, added.count, sizeof *added.items, compare_pairs);
    for (size_t i = 0, k = 0; i < atlas->kerning_count || k < added.count;) {
        int order = k == added.count ? -1
                    : i == atlas->kerning_count
                        ? 1
                        : compare_pairs(&atlas->kerning[i], &added.items[k]);
        texbake_kerning pair =
            order <= 0 ? loosen_pair(atlas, profiles, atlas->kerning[i]) : added.items[k];
        i += order <= 0;
        k += order >= 0;
        if (pair.amount != 0)
            merged->kerning[merged->kerning_count++] = pair;
    }
    return true;
}

/* Makes up only for what the effects add, since the fills of tall letters may overlap as it is. */
static int find_line_spacing(const pair_finder *finder, int line_height)
{
    txb_box fills = {};
    txb_box effects = {};
    for (size_t i = 0; i < finder->glyph_count; i++) {
        fills = txb_box_union(fills, finder->glyphs[i].profile->fill);
        effects = txb_box_union(effects, finder->glyphs[i].profile->effects);
    }
    int shortfall = fills.bottom - effects.top - TXB_MAX(line_height, txb_box_height(fills));
    return txb_box_is_empty(effects) ? 0 : TXB_MAX(shortfall, 0);
}

bool txb_space_characters(txb_env *env, const txb_glyph_profile *profiles, texbake_atlas *atlas)
{
    pair_finder finder = {.glyphs =
                              txb_scratch_allocate(env, atlas->glyph_count, sizeof *finder.glyphs)};
    if (!finder.glyphs || !check_characters_are_separate(env, profiles, atlas))
        return false;
    for (size_t i = 0; i < atlas->glyph_count; i++) {
        const texbake_atlas_glyph *glyph = &atlas->glyphs[i];
        if (glyph->advance != 0 && profiles[i].row_count)
            finder.glyphs[finder.glyph_count++] =
                (spaced_glyph){glyph->code_point, glyph->advance, &profiles[i]};
    }
    qsort(finder.glyphs, finder.glyph_count, sizeof *finder.glyphs, compare_effect_edges);
    /* An atlas without kerning gets none: it may be monospaced, or for an engine that cannot kern.
     */
    if (atlas->kerning_count)
        finder.max_pair_count =
            finder.glyph_count * TXB_MIN(finder.glyph_count / MAX_ADDED_PAIRS_PER_GLYPH,
                                         (size_t)MAX_ADDED_PAIRS_PER_GLYPH);
    if (!TXB_RESERVE(env, &finder.pairs, finder.max_pair_count))
        return false;
    atlas->merged.letter_spacing = find_spacing(&finder);
    atlas->merged.line_spacing = find_line_spacing(&finder, atlas->line_height);
    return merge_kerning(env, profiles, finder.pairs, atlas);
}

typedef struct string_statistics {
    int max_shortfall;
    size_t pair_count, touching_count;
    bool has_inseparable_pair; /* within a cluster, or in a cursive script */
} string_statistics;

static void measure_line(const txb_glyph_profile *profiles, const texbake_atlas_line *line,
                         string_statistics *statistics)
{
    constexpr size_t LOOKBEHIND = 4; /* marks may come between two letters */
    for (size_t i = 0; i < line->placement_count; i++) {
        const texbake_placement *second = &line->placements[i];
        for (size_t k = i - TXB_MIN(i, LOOKBEHIND); k < i && !second->placeholder; k++) {
            const texbake_placement *first = &line->placements[k];
            if (first->placeholder)
                continue;
            const txb_glyph_profile *a = &profiles[first->shape];
            const txb_glyph_profile *b = &profiles[second->shape];
            int y = (int)(txb_round(second->y) - txb_round(first->y));
            int shortfall = txb_get_min_glyph_distance(a, b, y) -
                            (int)(txb_round(second->x) - txb_round(first->x));
            statistics->max_shortfall = TXB_MAX(statistics->max_shortfall, shortfall);
            statistics->has_inseparable_pair |=
                shortfall > 0 &&
                (first->cluster == second->cluster || (a->is_cursive && b->is_cursive));
            if (k + 1 < i || !a->row_count || !b->row_count)
                continue;
            statistics->pair_count++;
            statistics->touching_count +=
                shortfall > 0 && txb_do_fills_touch(a, b, second->x - first->x, y);
        }
    }
}

bool txb_space_strings(txb_env *env, const txb_glyph_profile *profiles, const texbake_atlas *atlas,
                       int *spacing)
{
    for (size_t i = 0; i < atlas->locale_count; i++) {
        const texbake_atlas_locale *locale = &atlas->locales[i];
        string_statistics statistics = {};
        for (size_t k = 0; k < locale->string_count; k++) {
            for (size_t line = 0; line < locale->strings[k].line_count; line++)
                measure_line(profiles, &locale->strings[k].lines[line], &statistics);
        }
        if (statistics.has_inseparable_pair ||
            (statistics.touching_count >= MIN_JOINED_LETTER_COUNT &&
             3 * statistics.touching_count > statistics.pair_count))
            return reject_joined_letters(
                env, txb_format(env, "the letters, marks or ruby readings of %.80s", locale->name));
        *spacing = TXB_MAX(*spacing, statistics.max_shortfall);
    }
    return true;
}
