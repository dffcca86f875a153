#include "shaping/cache/pair_cache.h"

#include <stdlib.h>
#include <string.h>

#include "shaping/cache/link_index.h"

constexpr int MAX_SEGMENT_LENGTH = 12; /* in characters, and in glyphs */
constexpr int CHARACTER_SLOT_COUNT = 2048;
constexpr int PAIR_SLOT_BITS = 12;
constexpr int MAX_MASKS_COUNT = 128;

/* The result of shaping a segment in isolation. */
typedef struct segment_entry {
    bool has_masks; /* it may have had glyphs that the masks of its characters do not cover */
    txb_context_masks masks;
    uint32_t glyph_count; /* 0 if the segment cannot be used */
    txb_shaped_glyph glyphs[MAX_SEGMENT_LENGTH];
} segment_entry;

typedef struct character_entry {
    uint32_t tag;            /* the code point plus one */
    uint16_t glyph, advance; /* 0 unless the character alone is one glyph with no offset */
    uint8_t masks_index;
    bool is_supported;
    bool starts_pair; /* false if no pair table has `glyph` as a first glyph */
} character_entry;

/* What kerning adds to the last glyph of one segment and to the first glyph of the next, in font
 * units. A pair is supported only if `unsafe_to_break` is set exactly when one of these is not 0.
 */
typedef struct pair_entry {
    int16_t advance;
    int16_t next_shift; /* a `kern` table adds half to the next glyph's advance and offset */
} pair_entry;

constexpr pair_entry UNSUPPORTED_PAIR = {.advance = INT16_MIN};

/* Direct-mapped caches in front of config->entries, and the distinct masks of characters. */
typedef struct txb_pair_cache {
    character_entry characters[CHARACTER_SLOT_COUNT];
    struct {
        uint32_t glyphs;
        pair_entry entry;
    } pairs[1 << PAIR_SLOT_BITS];
    size_t masks_count;
    txb_context_masks masks[MAX_MASKS_COUNT];
} txb_pair_cache;

typedef struct run_assembler {
    const txb_shape_cache_config *config;
    txb_pair_cache *cache;
    const txb_shape_request *request;
    txb_shaped *shaped;
    txb_context_bitset enabled; /* by any character of the run */
} run_assembler;

typedef struct segment {
    size_t start, end;
    size_t first_glyph, glyph_count;                   /* in the output */
    const txb_context_masks *first_masks, *last_masks; /* of the glyphs at its two ends */
    bool starts_pair;
    bool has_own_masks;
} segment;

/* Two adjacent segments. */
typedef struct segment_pair {
    size_t start, split, end;
    txb_shaped_glyph *next; /* the glyphs of the second, in the output */
    size_t next_count;
    bool depends_only_on_glyphs; /* the kerning depends only on next[-1] and next[0] */
} segment_pair;

/* Hashes a segment, or with `second_start`, two segments. */
static txb_hash128 build_text_key(const run_assembler *run, size_t start, size_t second_start,
                                  size_t end)
{
    uint32_t key[2 + 2 * MAX_SEGMENT_LENGTH];
    key[0] = run->config->serial;
    key[1] = TXB_SHAPE_ENTRY_SEGMENTS + (uint32_t)(second_start - start);
    memcpy(key + 2, run->request->code_points + start, (end - start) * sizeof *key);
    return txb_hash(key, (2 + end - start) * sizeof *key);
}

static txb_hash128 build_number_key(const run_assembler *run, txb_shape_entry_kind kind,
                                    uint64_t number)
{
    return (txb_hash128){number, (uint64_t)run->config->serial << 32 | kind};
}

static bool shape_range(const run_assembler *run, size_t start, size_t end,
                        txb_shaped_glyph glyphs[2 * MAX_SEGMENT_LENGTH], size_t *glyph_count)
{
    txb_shaped shaped = {glyphs, 0, 2 * (size_t)MAX_SEGMENT_LENGTH};
    bool is_shaped = txb_shape_alone(run->config->shaper, *run->request,
                                     run->request->code_points + start, end - start, &shaped);
    *glyph_count = shaped.items == glyphs ? shaped.count : 0; /* 0 if they do not fit */
    return is_shaped;
}

static size_t count_clusters(const txb_shaped_glyph *glyphs, size_t glyph_count)
{
    size_t count = 0;
    for (size_t i = 0; i < glyph_count; i++)
        count += i == 0 || glyphs[i].cluster != glyphs[i - 1].cluster;
    return count;
}

/* The masks of a character cover all that it can become, except by reverse chaining and by a
 * ligature, which shows as merged clusters. */
static bool shape_segment(const run_assembler *run, size_t start, size_t end, segment_entry *entry)
{
    txb_shaped_glyph glyphs[2 * MAX_SEGMENT_LENGTH];
    size_t count = 0;
    if (!shape_range(run, start, end, glyphs, &count))
        return false;
    *entry = (segment_entry){.has_masks = count_clusters(glyphs, count) != end - start ||
                                          run->config->analysis->rules.has_reverse_chaining};
    if (count <= MAX_SEGMENT_LENGTH &&
        (!entry->has_masks ||
         txb_link_index_add_masks(run->config->link_index, run->request->code_points + start,
                                  end - start, &entry->masks))) {
        entry->glyph_count = (uint32_t)count;
        memcpy(entry->glyphs, glyphs, count * sizeof *glyphs);
    }
    return true;
}

static bool get_segment_entry(const run_assembler *run, size_t start, size_t end,
                              segment_entry *entry)
{
    txb_hash128 key = build_text_key(run, start, start, end);
    const segment_entry *cached = txb_cache_find(run->config->entries, key);
    if (!cached && !shape_segment(run, start, end, entry))
        return false;
    size_t size = offsetof(segment_entry, glyphs) +
                  (cached ? cached : entry)->glyph_count * sizeof *entry->glyphs;
    if (cached)
        memcpy(entry, cached, size);
    else
        txb_cache_store(run->config->entries, key, entry, size);
    return entry->glyph_count;
}

/* Returns false if there are already MAX_MASKS_COUNT others. */
static bool intern_masks(txb_pair_cache *cache, const txb_context_masks *masks, uint8_t *index)
{
    size_t i = 0;
    while (i < cache->masks_count && memcmp(&cache->masks[i], masks, sizeof *masks) != 0)
        i++;
    if (i == MAX_MASKS_COUNT)
        return false;
    if (i == cache->masks_count)
        cache->masks[cache->masks_count++] = *masks;
    *index = (uint8_t)i;
    return true;
}

static bool create_character_entry(const run_assembler *run, size_t index, character_entry *entry)
{
    uint32_t code_point = run->request->code_points[index];
    txb_context_masks masks = {};
    segment_entry alone = {};
    *entry = (character_entry){.tag = code_point + 1};
    entry->is_supported =
        txb_is_context_independent(code_point) &&
        txb_link_index_add_masks(run->config->link_index, &code_point, 1, &masks) &&
        intern_masks(run->cache, &masks, &entry->masks_index);
    if (entry->is_supported && !shape_segment(run, index, index + 1, &alone))
        return false;
    const txb_shaped_glyph *glyph = alone.glyphs;
    if (alone.glyph_count == 1 && !glyph->x_offset && !glyph->y_offset &&
        (glyph->id | (uint32_t)glyph->advance) <= UINT16_MAX) {
        entry->glyph = (uint16_t)glyph->id;
        entry->advance = (uint16_t)glyph->advance;
        entry->starts_pair =
            txb_pair_tables_have_first_glyph(&run->config->analysis->rules.pair_tables, glyph->id);
    }
    return true;
}

static void load_character_entry(const run_assembler *run, size_t index, character_entry *slot)
{
    txb_hash128 key =
        build_number_key(run, TXB_SHAPE_ENTRY_CHARACTER, run->request->code_points[index]);
    const character_entry *cached = txb_cache_find(run->config->entries, key);
    if (cached)
        *slot = *cached;
    else if (create_character_entry(run, index, slot))
        txb_cache_store(run->config->entries, key, slot, sizeof *slot);
    else
        *slot = (character_entry){};
}

static inline character_entry get_character_entry(const run_assembler *run, size_t index)
{
    uint32_t code_point = run->request->code_points[index];
    character_entry *slot = &run->cache->characters[code_point % CHARACTER_SLOT_COUNT];
    if (slot->tag != code_point + 1)
        load_character_entry(run, index, slot);
    return *slot;
}

/* Checks what the analysis predicts: `pair` is its two segments, adjusted only where they meet. */
static pair_entry compare_pair(const segment_entry *left, const segment_entry *right,
                               const txb_shaped_glyph *pair, size_t glyph_count, size_t left_length)
{
    size_t split = left->glyph_count;
    if (glyph_count != split + right->glyph_count)
        return UNSUPPORTED_PAIR;
    int64_t advance = (int64_t)pair[split - 1].advance - left->glyphs[split - 1].advance;
    int64_t shift = (int64_t)pair[split].advance - right->glyphs->advance;
    bool is_supported = llabs(advance) <= INT16_MAX && llabs(shift) <= INT16_MAX &&
                        pair[split].unsafe_to_break == (advance || shift);
    for (size_t i = 0; i < glyph_count && is_supported; i++) {
        const txb_shaped_glyph *alone = i < split ? &left->glyphs[i] : &right->glyphs[i - split];
        is_supported = pair[i].id == alone->id && pair[i].y_offset == alone->y_offset &&
                       pair[i].cluster == alone->cluster + (i < split ? 0 : left_length) &&
                       pair[i].x_offset == alone->x_offset + (i == split ? shift : 0) &&
                       (pair[i].advance == alone->advance || i == split || i + 1 == split);
    }
    return is_supported ? (pair_entry){(int16_t)advance, (int16_t)shift} : UNSUPPORTED_PAIR;
}

/* Returns UNSUPPORTED_PAIR on a failure. */
static pair_entry load_pair_entry(const run_assembler *run, segment_pair pair)
{
    uint64_t signature = txb_pair_tables_get_signature(&run->config->analysis->rules.pair_tables,
                                                       pair.next[-1].id, pair.next->id);
    if (!signature)
        return (pair_entry){};
    txb_hash128 key = pair.depends_only_on_glyphs
                          ? build_number_key(run, TXB_SHAPE_ENTRY_SIGNATURE, signature)
                          : build_text_key(run, pair.start, pair.split, pair.end);
    const pair_entry *cached = txb_cache_find(run->config->entries, key);
    if (cached)
        return *cached;
    segment_entry left_entry;
    segment_entry right_entry;
    txb_shaped_glyph glyphs[2 * MAX_SEGMENT_LENGTH];
    size_t count = 0;
    if (!get_segment_entry(run, pair.start, pair.split, &left_entry) ||
        !get_segment_entry(run, pair.split, pair.end, &right_entry) ||
        !shape_range(run, pair.start, pair.end, glyphs, &count))
        return UNSUPPORTED_PAIR;
    pair_entry entry =
        compare_pair(&left_entry, &right_entry, glyphs, count, pair.split - pair.start);
    txb_cache_store(run->config->entries, key, &entry, sizeof entry);
    return entry;
}

static inline bool apply_kerning(const run_assembler *run, segment_pair pair)
{
    txb_shaped_glyph *next = pair.next;
    uint32_t glyphs = next[-1].id << 16 | next->id;
    auto slot = &run->cache->pairs[glyphs * 0x9E3779B1U >> (32 - PAIR_SLOT_BITS)];
    pair_entry entry = slot->entry;
    if (!pair.depends_only_on_glyphs || slot->glyphs != glyphs) {
        entry = load_pair_entry(run, pair);
        if (entry.advance == UNSUPPORTED_PAIR.advance)
            return false;
        if (pair.depends_only_on_glyphs)
            *slot = (typeof(*slot)){glyphs, entry};
    }
    next[-1].advance += entry.advance;
    next->advance += entry.next_shift;
    next->x_offset += entry.next_shift;
    for (size_t i = 0; i < pair.next_count && next[i].cluster == next->cluster; i++)
        next[i].unsafe_to_break = entry.advance || entry.next_shift;
    return true;
}

/* Appends a segment that is not one plain glyph. If it has its own masks, they go in `masks`. */
static bool append_segment(const run_assembler *run, segment *added, txb_context_masks *masks)
{
    segment_entry entry;
    txb_env *env = run->config->shaper->env;
    if (added->end - added->start > MAX_SEGMENT_LENGTH ||
        !get_segment_entry(run, added->start, added->end, &entry) ||
        !txb_shaped_append(env, run->shaped, entry.glyphs, entry.glyph_count, added->start,
                           false) ||
        !TXB_RESERVE(env, run->shaped, run->request->end - added->end))
        return false;
    added->glyph_count = entry.glyph_count;
    added->starts_pair = true;
    if (!entry.has_masks)
        return true;
    *masks = entry.masks;
    added->first_masks = added->last_masks = masks;
    added->has_own_masks = true;
    /* A ligature may enable rules that none of its characters does. */
    txb_context_bitset_add(&entry.masks.enabled, &run->enabled);
    return memcmp(&entry.masks.enabled, &run->enabled, sizeof run->enabled) == 0;
}

static segment_pair join_segments(const run_assembler *run, const segment *left,
                                  const segment *right)
{
    return (segment_pair){left->start,
                          right->start,
                          right->end,
                          &run->shaped->items[right->first_glyph],
                          right->glyph_count,
                          left->glyph_count + right->glyph_count == 2 ||
                              !run->config->analysis->rules.has_dependent_positioning};
}

static bool assemble_run(const run_assembler *run)
{
    const txb_context_masks *masks = run->cache->masks;
    const size_t run_end = run->request->end;
    txb_shaped *shaped = run->shaped;
    txb_context_masks own_masks[2]; /* for `left` and `right` */
    segment left = {.end = run->request->start};
    for (character_entry next = get_character_entry(run, left.end); left.end < run_end;) {
        const character_entry first = next;
        segment right = {.start = left.end,
                         .end = left.end + 1,
                         .first_glyph = shaped->count,
                         .glyph_count = 1,
                         .first_masks = &masks[first.masks_index],
                         .starts_pair = first.starts_pair};
        for (; right.end < run_end; right.end++) {
            right.last_masks = &masks[next.masks_index];
            next = get_character_entry(run, right.end);
            if (!next.is_supported)
                return false;
            if (!txb_context_masks_connect(right.last_masks, &masks[next.masks_index],
                                           &run->enabled))
                break;
        }
        if (first.glyph && right.end - right.start == 1)
            shaped->items[shaped->count++] = (txb_shaped_glyph){
                .id = first.glyph, .cluster = (uint32_t)right.start, .advance = first.advance};
        else if (!append_segment(run, &right, &own_masks[left.last_masks == own_masks]))
            return false;
        /* The split was chosen by the links of characters, but a ligature may have others. */
        if ((left.has_own_masks || right.has_own_masks) && left.last_masks &&
            txb_context_masks_connect(left.last_masks, right.first_masks, &run->enabled))
            return false;
        if (left.starts_pair && !apply_kerning(run, join_segments(run, &left, &right)))
            return false;
        left = right;
    }
    return true;
}

/* Sets run->enabled, and returns false if a character is unsupported. In most runs every segment
 * is one character with a plain glyph: it then sets `is_plain`, and has written those glyphs, with
 * character_entry.starts_pair in their `unsafe_to_break`. */
static bool scan_run(run_assembler *run, bool *is_plain)
{
    const txb_context_masks *masks = run->cache->masks;
    txb_context_bitset enabled = {};
    txb_context_bitset starting = {};
    txb_context_bitset connecting = {};
    txb_shaped_glyph *glyph = run->shaped->items;
    bool has_only_plain_glyphs = true;
    for (size_t i = run->request->start, end = run->request->end; i < end; i++) {
        character_entry entry = get_character_entry(run, i);
        if (!entry.is_supported)
            return false;
        const txb_context_masks *own = &masks[entry.masks_index];
        for (int word = 0; word < TXB_CONTEXT_BITSET_WORDS; word++)
            connecting.words[word] |= starting.words[word] & own->ending.words[word];
        starting = own->starting;
        txb_context_bitset_add(&enabled, &own->enabled);
        has_only_plain_glyphs &= entry.glyph != 0;
        *glyph++ = (txb_shaped_glyph){.id = entry.glyph,
                                      .cluster = (uint32_t)i,
                                      .advance = entry.advance,
                                      .unsafe_to_break = entry.starts_pair};
    }
    run->enabled = enabled;
    for (int word = 0; word < TXB_CONTEXT_BITSET_WORDS; word++)
        has_only_plain_glyphs &= !(connecting.words[word] & enabled.words[word]);
    *is_plain = has_only_plain_glyphs;
    return true;
}

static bool kern_plain_run(const run_assembler *run)
{
    txb_shaped_glyph *glyphs = run->shaped->items;
    size_t start = run->request->start;
    size_t count = run->shaped->count = run->request->end - start;
    bool starts_pair = false;
    for (size_t i = 0; i < count; i++) {
        bool ends_pair = starts_pair;
        starts_pair = glyphs[i].unsafe_to_break;
        glyphs[i].unsafe_to_break = false;
        if (ends_pair && !apply_kerning(run, (segment_pair){start + i - 1, start + i, start + i + 1,
                                                            &glyphs[i], 1, true}))
            return false;
    }
    return true;
}

bool txb_pair_cache_shape(txb_shape_cache_config *config, const txb_shape_request *request,
                          txb_shaped *shaped)
{
    txb_env *env = config->shaper->env;
    if (txb_get_script_model(request->script) != TXB_SCRIPT_SIMPLE ||
        request->start == request->end)
        return false;
    if (!config->link_index && !(config->link_index = txb_link_index_create(env, config->analysis)))
        return false;
    if (!config->pair_cache) {
        if (!(config->pair_cache = txb_heap_allocate(env, sizeof *config->pair_cache)))
            return false;
        memset(config->pair_cache, 0, offsetof(txb_pair_cache, masks));
    }
    run_assembler run = {config, config->pair_cache, request, shaped, {}};
    size_t count = request->end - request->start;
    bool is_plain = false;
    shaped->count = 0;
    if (!TXB_RESERVE(env, shaped, count) || !scan_run(&run, &is_plain))
        return false;
    return is_plain ? kern_plain_run(&run) : assemble_run(&run);
}
