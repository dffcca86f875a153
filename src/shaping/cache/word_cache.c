#include "shaping/cache/word_cache.h"

#include <string.h>

constexpr int MAX_WORD_LENGTH = 24;
constexpr int MAX_WORD_GLYPH_COUNT = 2 * MAX_WORD_LENGTH;

/* With TXB_SPACE_CONTEXT_AROUND, a word includes the space before it. Otherwise a space is a word
 * of its own, so that one entry serves a word at any position in a run. */
typedef struct word_entry {
    uint16_t glyph_count;
    bool next_is_unsafe; /* the `unsafe_to_break` of the space that follows */
    txb_shaped_glyph glyphs[MAX_WORD_GLYPH_COUNT]; /* in logical order; stored up to the count */
} word_entry;

typedef struct run_assembler {
    const txb_shape_cache_config *config;
    const txb_shape_request *request;
    txb_shaped *shaped; /* in logical order until the run is complete */
    txb_space_context context;
    bool next_is_unsafe; /* from the last word appended */
} run_assembler;

static void reverse_glyphs(txb_shaped *shaped)
{
    for (size_t i = 0; i < shaped->count / 2; i++) {
        txb_shaped_glyph swapped = shaped->items[i];
        shaped->items[i] = shaped->items[shaped->count - 1 - i];
        shaped->items[shaped->count - 1 - i] = swapped;
    }
}

/* A space that is the base of a mark is part of a word. */
static bool is_separator(const txb_shape_request *request, size_t index)
{
    return request->code_points[index] == ' ' &&
           (index + 1 == request->end ||
            txb_is_context_independent(request->code_points[index + 1]));
}

static size_t find_word_end(const run_assembler *run, size_t start)
{
    size_t end = start + 1;
    if (run->context != TXB_SPACE_CONTEXT_AROUND && is_separator(run->request, start))
        return end;
    while (end < run->request->end && !is_separator(run->request, end))
        end++;
    return end;
}

static bool needs_following_space(const run_assembler *run, size_t end)
{
    return run->context != TXB_SPACE_CONTEXT_NONE && end < run->request->end &&
           run->request->code_points[end] == ' ';
}

/* Returns false if the word is longer than MAX_WORD_LENGTH. */
static bool build_word_key(const run_assembler *run, size_t start, size_t end, txb_hash128 *key)
{
    uint32_t words[2 + MAX_WORD_LENGTH];
    if (end - start > MAX_WORD_LENGTH)
        return false;
    words[0] = run->config->serial;
    words[1] =
        needs_following_space(run, end) ? TXB_SHAPE_ENTRY_WORD_BEFORE_SPACE : TXB_SHAPE_ENTRY_WORD;
    memcpy(words + 2, run->request->code_points + start, (end - start) * sizeof *words);
    *key = txb_hash(words, (2 + end - start) * sizeof *words);
    return true;
}

static const word_entry *find_word(const run_assembler *run, size_t start, size_t end)
{
    txb_hash128 key;
    return build_word_key(run, start, end, &key) ? txb_cache_find(run->config->entries, key)
                                                 : nullptr;
}

/* The word's glyphs are the last of the output, from `first_glyph`. */
static void insert_word(const run_assembler *run, size_t start, size_t end, size_t first_glyph)
{
    txb_hash128 key;
    size_t count = run->shaped->count - first_glyph;
    if (count > MAX_WORD_GLYPH_COUNT || !build_word_key(run, start, end, &key))
        return;
    word_entry entry;
    entry.glyph_count = (uint16_t)count;
    entry.next_is_unsafe = run->next_is_unsafe;
    for (size_t i = 0; i < count; i++) {
        entry.glyphs[i] = run->shaped->items[first_glyph + i];
        entry.glyphs[i].cluster -= (uint32_t)start;
    }
    txb_cache_store(run->config->entries, key, &entry,
                    offsetof(word_entry, glyphs) + count * sizeof *entry.glyphs);
}

/* A space may be kerned with the word after it, but the word before must not change it. A `kern`
 * table does: it gives the right glyph of a pair an offset, and changes the advance of the left. */
static bool is_unchanged_space(const run_assembler *run, const txb_shaped_glyph *glyph,
                               size_t cluster)
{
    const txb_lookup_analysis *analysis = run->config->analysis;
    bool may_be_left_glyph = run->request->right_to_left && analysis->rules.has_kern_table;
    return glyph->id == analysis->space_rules.space && glyph->cluster == cluster &&
           !glyph->x_offset && !glyph->y_offset &&
           (!may_be_left_glyph ||
            glyph->advance == hb_font_get_glyph_h_advance(analysis->font->hb_font, glyph->id));
}

/* The word before a separator was shaped on the assumption that the separator stays a space. */
static bool starts_with_ligated_space(const run_assembler *run, size_t start,
                                      const txb_shaped_glyph *glyphs, size_t glyph_count)
{
    return (glyphs->id != run->config->analysis->space_rules.space ||
            (glyph_count > 1 && glyphs[1].cluster == glyphs->cluster)) &&
           is_separator(run->request, start);
}

/* HarfBuzz decomposes a character that the font lacks, and in a syllabic script every character.
 * Before version 15.2 it then reorders and recomposes the parts only if a mark follows another
 * character anywhere in the run. */
static bool depends_on_normalization(const txb_shape_request *request, size_t index)
{
    constexpr uint32_t FIRST_DECOMPOSABLE = 0xC0;
    uint32_t code_point = request->code_points[index];
    hb_codepoint_t parts[2];
    hb_codepoint_t glyph = 0;
    if (code_point < FIRST_DECOMPOSABLE ||
        (txb_get_script_model(request->script) != TXB_SCRIPT_SYLLABIC &&
         hb_font_get_nominal_glyph(request->font->hb_font, code_point, &glyph)) ||
        !hb_unicode_decompose(hb_unicode_funcs_get_default(), code_point, &parts[0], &parts[1]))
        return false;
    hb_unicode_general_category_t category =
        hb_unicode_general_category(hb_unicode_funcs_get_default(), code_point);
    return index == request->start || category < HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category > HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK;
}

static bool can_shape_in_isolation(const txb_shape_request *request, size_t start, size_t end)
{
    for (size_t i = start; i < end; i++) {
        if (request->code_points[i] == TXB_FRACTION_SLASH || depends_on_normalization(request, i))
            return false;
    }
    return true;
}

/* Shapes adjacent uncached words in one call, which costs little more than a call for one. */
static bool shape_and_cache_words(run_assembler *run, size_t start, size_t end)
{
    const txb_shape_request *request = run->request;
    txb_shaper *shaper = run->config->shaper;
    txb_shaped words = {};
    if (!can_shape_in_isolation(request, start, end) ||
        !txb_shape_alone(shaper, *request, request->code_points + start,
                         end - start + needs_following_space(run, end), &words))
        return false;
    if (request->right_to_left)
        reverse_glyphs(&words);
    if (txb_space_context_rules_match(&run->config->analysis->space_rules, words.items,
                                      words.count))
        return false;

    bool is_start_independent = true;
    for (size_t from = start, to = 0, first = 0, last = 0; from < end; from = to, first = last) {
        to = find_word_end(run, from);
        while (last < words.count && start + words.items[last].cluster < to)
            last++;
        size_t first_added = run->shaped->count;
        if (first == last ||
            starts_with_ligated_space(run, from, words.items + first, last - first) ||
            !txb_shaped_append(shaper->env, run->shaped, words.items + first, last - first, start,
                               run->next_is_unsafe))
            return false;
        run->next_is_unsafe = last < words.count && words.items[last].unsafe_to_break;
        bool is_end_independent =
            !needs_following_space(run, to) ||
            (last < words.count && is_unchanged_space(run, &words.items[last], to - start));
        if (!is_end_independent && to == end)
            return false;
        if (is_start_independent && is_end_independent)
            insert_word(run, from, to, first_added);
        is_start_independent = is_end_independent;
    }
    return true;
}

/* Returns the end of the uncached words that follow an uncached word which ends at `end`. */
static size_t find_uncached_end(const run_assembler *run, size_t end)
{
    for (size_t next = end; next < run->request->end;) {
        size_t start = next;
        next = find_word_end(run, start);
        if (next == start + 1 && run->request->code_points[start] == ' ')
            continue;
        if (find_word(run, start, next))
            break;
        end = next;
    }
    return end;
}

static bool assemble_run(run_assembler *run)
{
    const txb_shape_request *request = run->request;
    for (size_t start = request->start, end = 0; start < request->end; start = end) {
        end = find_word_end(run, start);
        const word_entry *entry = find_word(run, start, end);
        if (entry) {
            if (!txb_shaped_append(run->config->shaper->env, run->shaped, entry->glyphs,
                                   entry->glyph_count, start, run->next_is_unsafe))
                return false;
            run->next_is_unsafe = entry->next_is_unsafe;
            continue;
        }
        end = find_uncached_end(run, end);
        if (!shape_and_cache_words(run, start, end))
            return false;
    }
    return true;
}

/* No ASCII character joins. */
static bool may_join_at(const txb_shape_request *request, size_t index)
{
    return index > 0 && index < request->count && request->code_points[index - 1] >= 0x80 &&
           request->code_points[index] >= 0x80;
}

/* Whether HarfBuzz may read the characters outside the run: to join Arabic letters, and from
 * version 15.2, to decide if an Indic syllable starts a word. */
static bool depends_on_outer_context(const txb_shape_request *request)
{
    if (request->script == HB_SCRIPT_ARABIC)
        return may_join_at(request, request->start) || may_join_at(request, request->end);
    return txb_get_script_model(request->script) == TXB_SCRIPT_SYLLABIC && request->start > 0 &&
           request->code_points[request->start - 1] >= 'A';
}

bool txb_word_cache_shape(const txb_shape_cache_config *config, const txb_shape_request *request,
                          txb_shaped *shaped)
{
    txb_lookup_analysis *analysis = config->analysis;
    if (analysis->space_context == TXB_SPACE_CONTEXT_FULL || depends_on_outer_context(request))
        return false;
    shaped->count = 0;
    if (!TXB_RESERVE(config->shaper->env, shaped, request->end - request->start) ||
        !assemble_run(&(run_assembler){config, request, shaped, analysis->space_context, false}) ||
        txb_space_context_rules_match(&analysis->space_rules, shaped->items, shaped->count))
        return false;
    if (request->right_to_left)
        reverse_glyphs(shaped);
    return true;
}
