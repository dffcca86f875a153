/* A pair is kerned only if it keeps the glyphs of its two characters and their positions change.
 * That takes a pair table's record, a GPOS rule, or a case in classify_members(). GSUB can only
 * cancel kerning, so it affects grouping but adds no candidates. */
#include "atlas/kerning_index.h"

#include "base/math.h"

/* Limits the time spent on rules. Beyond it, the index is that of a font with unknown rules. */
constexpr size_t MAX_STEP_COUNT = 1 << 24;

enum { IS_UNGROUPED = 1, HAS_SINGLE_POSITIONING = 2 };

typedef struct character_node {
    uint32_t character;
    struct character_node *next;
} character_node;

typedef struct candidate_node {
    const uint32_t *seconds;
    size_t count;
    struct candidate_node *next;
} candidate_node;

struct txb_kerning_index {
    txb_env *env;
    const txb_kerning_character *characters;
    size_t character_count;
    txb_character_indices members;
    txb_lookup_rules rules;
    size_t step_count;

    uint8_t *flags;                       /* by character */
    character_node **characters_by_glyph; /* the members that have it among their glyphs */
    size_t glyph_limit, node_count;
    bool has_multiple_glyph_member;
    character_node ***characters_by_class; /* by pair table and second class; built on first use */
    candidate_node **rule_candidates;      /* by first character; NULL if there are none */
};

/* Takes the next of `nodes`. */
static void insert_character(character_node **nodes, character_node **list, uint32_t character)
{
    **nodes = (character_node){character, *list};
    *list = (*nodes)++;
}

static bool index_glyphs(txb_kerning_index *index)
{
    for (size_t i = 0; i < index->members.count; i++) {
        const txb_shaped *glyphs = &index->characters[index->members.items[i]].isolated;
        index->node_count += glyphs->count;
        index->has_multiple_glyph_member |= glyphs->count > 1;
        for (size_t j = 0; j < glyphs->count; j++)
            index->glyph_limit = TXB_MAX(index->glyph_limit, (uint16_t)glyphs->items[j].id + 1U);
    }
    character_node **lists =
        txb_scratch_allocate_zeroed(index->env, index->glyph_limit, sizeof(character_node *));
    character_node *nodes = txb_scratch_allocate(index->env, index->node_count, sizeof *nodes);
    if (!lists || !nodes)
        return false;
    for (size_t i = 0; i < index->members.count; i++) {
        uint32_t member = index->members.items[i];
        const txb_shaped *glyphs = &index->characters[member].isolated;
        for (size_t j = 0; j < glyphs->count; j++)
            insert_character(&nodes, &lists[(uint16_t)glyphs->items[j].id], member);
    }
    index->characters_by_glyph = lists;
    return true;
}

/* Appends the members that have a glyph from `first_glyph` to `last_glyph` which `filter` accepts.
 * `filter` may be NULL. */
static bool collect_range(txb_kerning_index *index, size_t first_glyph, size_t last_glyph,
                          const txb_rule_element *filter, txb_character_indices *matches)
{
    for (size_t glyph = first_glyph; glyph <= last_glyph && glyph < index->glyph_limit; glyph++) {
        const character_node *node = index->characters_by_glyph[glyph];
        index->step_count++;
        if (node && filter && !txb_rule_element_accepts(filter, (uint32_t)glyph))
            continue;
        for (; node; node = node->next) {
            if (!TXB_PUSH(index->env, matches, node->character))
                return false;
        }
    }
    return true;
}

/* Appends the members that have a glyph which `element` accepts. */
static bool collect_matches(txb_kerning_index *index, const txb_rule_element *element,
                            txb_character_indices *matches)
{
    if (element->kind == TXB_MATCH_GLYPH)
        return collect_range(index, element->value, element->value, nullptr, matches);
    bool is_coverage = element->kind == TXB_MATCH_COVERAGE;
    if (!is_coverage && element->value == 0) /* class 0, or any glyph */
        return collect_range(index, 0, UINT16_MAX, element, matches);
    size_t range_count = (is_coverage ? txb_coverage_get_range_count
                                      : txb_class_def_get_range_count)(element->table);
    for (size_t i = 0; i < range_count && index->step_count++ < MAX_STEP_COUNT; i++) {
        txb_glyph_range range =
            (is_coverage ? txb_coverage_get_range : txb_class_def_get_range)(element->table, i);
        if ((is_coverage || range.value == element->value) &&
            !collect_range(index, range.first_glyph, range.last_glyph, nullptr, matches))
            return false;
    }
    return true;
}

/* Makes each of `seconds`, which must outlive the index, a candidate after each of `firsts`. */
static bool add_candidates(txb_kerning_index *index, txb_character_indices firsts,
                           txb_character_indices seconds)
{
    if (!firsts.count || !seconds.count)
        return true;
    if (!index->rule_candidates)
        index->rule_candidates = txb_scratch_allocate_zeroed(index->env, index->character_count,
                                                             sizeof(candidate_node *));
    candidate_node *nodes = txb_scratch_allocate(index->env, firsts.count, sizeof *nodes);
    if (!index->rule_candidates || !nodes)
        return false;
    for (size_t i = 0; i < firsts.count; i++) {
        candidate_node **list = &index->rule_candidates[firsts.items[i]];
        nodes[i] = (candidate_node){seconds.items, seconds.count, *list};
        *list = &nodes[i];
    }
    return true;
}

static void set_flags(txb_kerning_index *index, txb_character_indices members, unsigned flags)
{
    for (size_t i = 0; i < members.count; i++)
        index->flags[members.items[i]] |= (uint8_t)flags;
}

/* Handles a rule matching across the two characters of a pair between `first` and first[1]. */
static bool add_link(txb_kerning_index *index, const txb_rule_element *first)
{
    txb_character_indices firsts = {};
    txb_character_indices seconds = {};
    if (!collect_matches(index, first + 1, &seconds) ||
        (seconds.count && !collect_matches(index, first, &firsts)))
        return false;
    if (!first->is_substitution)
        return add_candidates(index, firsts, seconds);
    set_flags(index, firsts.count < seconds.count ? firsts : seconds, IS_UNGROUPED);
    return true;
}

/* A GPOS rule of more than two elements needs a character of several glyphs on one side. */
static bool add_long_rule_link(txb_kerning_index *index, const txb_rule_element *first)
{
    txb_character_indices matches[2] = {{}};
    txb_character_indices multiple[2] = {{}};
    for (size_t side = 0; side < 2; side++) {
        if (!collect_matches(index, first + side, &matches[side]))
            return false;
        for (size_t i = 0; i < matches[side].count; i++) {
            uint32_t member = matches[side].items[i];
            if (index->characters[member].isolated.count > 1 &&
                !TXB_PUSH(index->env, &multiple[side], member))
                return false;
        }
    }
    return add_candidates(index, multiple[0], matches[1]) &&
           add_candidates(index, matches[0], multiple[1]);
}

static bool add_rules(txb_kerning_index *index, bool can_group)
{
    const txb_rule_element *element = index->rules.elements.items;
    bool is_added = true;
    for (size_t i = 0; is_added && i < index->rules.elements.count; i++, element++) {
        index->rules.is_incomplete |= index->step_count >= MAX_STEP_COUNT;
        if (index->rules.is_incomplete || (element->is_substitution && !can_group))
            continue;
        if (element->starts_rule && element->ends_rule) {
            txb_character_indices matches = {};
            is_added = collect_matches(index, element, &matches);
            set_flags(index, matches,
                      IS_UNGROUPED | (element->is_substitution ? 0 : HAS_SINGLE_POSITIONING));
        } else if (element->ends_rule || element->kind == TXB_MATCH_PAIR_SECOND ||
                   element[1].kind == TXB_MATCH_PAIR_SECOND) {
            continue; /* a pair table's candidates come from its records */
        } else if (element->starts_rule && element[1].ends_rule) {
            is_added = add_link(index, element);
        } else if (index->has_multiple_glyph_member && !element->is_substitution) {
            is_added = add_long_rule_link(index, element);
        }
    }
    index->rules.is_incomplete |= index->step_count >= MAX_STEP_COUNT;
    return is_added;
}

static bool classify_members(txb_kerning_index *index, const txb_kerning_script *script,
                             bool can_group)
{
    txb_env *env = index->env;
    txb_character_indices free_members = {};
    txb_character_indices fallback_members = {};
    for (size_t i = 0; i < index->members.count; i++) {
        uint32_t member = index->members.items[i];
        const txb_kerning_character *character = &index->characters[member];
        if (!can_group || !character->is_independent || !character->is_nominal)
            index->flags[member] |= IS_UNGROUPED;
        bool moves_freely = false;
        /* Where the rules are unknown, all pairs are tried except in the largest scripts. */
        bool needs_fallback = index->rules.is_incomplete && character->script != HB_SCRIPT_HAN &&
                              character->script != HB_SCRIPT_HANGUL;
        if (!txb_kerning_character_moves_freely(
                character, script, index->flags[member] & HAS_SINGLE_POSITIONING, &moves_freely) ||
            (moves_freely && !TXB_PUSH(env, &free_members, member)) ||
            (needs_fallback && !TXB_PUSH(env, &fallback_members, member)))
            return false;
    }
    return add_candidates(index, fallback_members, fallback_members) &&
           add_candidates(index, free_members, index->members) &&
           add_candidates(index, index->members, free_members);
}

/* The index lacks the lookups that HarfBuzz enables for a fraction slash and the digits beside it.
 */
static bool add_fraction_candidates(txb_kerning_index *index)
{
    size_t slash_index = 0;
    while (slash_index < index->members.count &&
           index->characters[index->members.items[slash_index]].code_point != TXB_FRACTION_SLASH)
        slash_index++;
    if (slash_index == index->members.count)
        return true;
    txb_character_indices slash = {&index->members.items[slash_index], 1, 1};
    txb_character_indices neighbors = {};
    for (size_t i = 0; i < index->members.count; i++) {
        uint32_t member = index->members.items[i];
        hb_unicode_general_category_t category = hb_unicode_general_category(
            hb_unicode_funcs_get_default(), index->characters[member].code_point);
        if ((i == slash_index || category == HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER) &&
            !TXB_PUSH(index->env, &neighbors, member))
            return false;
    }
    return add_candidates(index, slash, neighbors) && add_candidates(index, neighbors, slash);
}

/* HarfBuzz reverses a left-to-right run of a right-to-left script, unless it is a number. */
static bool add_reversed_candidates(txb_kerning_index *index, txb_kerning_row *row)
{
    txb_character_indices *reversed =
        txb_scratch_allocate_zeroed(index->env, index->character_count, sizeof *reversed);
    for (size_t i = 0; reversed && i < index->members.count; i++) {
        if (!txb_kerning_index_get_row(index, index->members.items[i], row))
            return false;
        for (size_t j = 0; j < row->count; j++) {
            if (!TXB_PUSH(index->env, &reversed[row->seconds[j]], index->members.items[i]))
                return false;
        }
    }
    for (size_t i = 0; reversed && i < index->members.count; i++) {
        txb_character_indices first = {&index->members.items[i], 1, 1};
        if (!add_candidates(index, first, reversed[*first.items]))
            return false;
    }
    return reversed;
}

txb_kerning_index *txb_kerning_index_create(const txb_kerning_script *script,
                                            const txb_kerning_character *characters,
                                            size_t character_count, txb_character_indices members,
                                            txb_kerning_row *row)
{
    txb_env *env = script->shaper->env;
    txb_kerning_index *index = txb_scratch_allocate(env, 1, sizeof *index);
    if (!index)
        return nullptr;
    *index = (txb_kerning_index){.env = env,
                                 .characters = characters,
                                 .character_count = character_count,
                                 .members = members,
                                 .rules = script->rules};
    if (index->rules.is_incomplete)
        index->rules.pair_tables.count = 0;
    bool can_group =
        script->is_simple && !index->rules.ignores_bases && !index->rules.ignores_ligatures;
    index->flags = txb_scratch_allocate_zeroed(env, character_count, sizeof *index->flags);
    index->characters_by_class =
        txb_scratch_allocate_zeroed(env, index->rules.pair_tables.count, sizeof(character_node **));
    bool is_created = index->flags && index->characters_by_class && index_glyphs(index) &&
                      add_rules(index, can_group) &&
                      classify_members(index, script, can_group && !index->rules.is_incomplete) &&
                      add_fraction_candidates(index) &&
                      (!script->is_right_to_left || add_reversed_candidates(index, row));
    return is_created ? index : nullptr;
}

bool txb_kerning_index_is_empty(const txb_kerning_index *index)
{
    return !index->rules.pair_tables.count && !index->rule_candidates;
}

/* Adds a matching record to a candidate's signature. TXB_UNGROUPED_SIGNATURE is final. */
static void add_to_row(txb_kerning_row *row, uint32_t second, uint64_t record_hash)
{
    uint64_t *signature = &row->signatures[second];
    if (!*signature)
        row->seconds[row->count++] = second;
    if (record_hash == TXB_UNGROUPED_SIGNATURE)
        *signature = TXB_UNGROUPED_SIGNATURE;
    else if (*signature != TXB_UNGROUPED_SIGNATURE)
        *signature = (*signature * 31 + record_hash) | 2;
}

static void add_list_to_row(txb_kerning_row *row, const character_node *node, uint64_t record_hash)
{
    for (; node; node = node->next)
        add_to_row(row, node->character, record_hash);
}

/* The last list has the members whose class is out of range. */
static character_node **get_characters_by_class(txb_kerning_index *index, size_t table_index,
                                                size_t class_count)
{
    character_node **lists = index->characters_by_class[table_index];
    if (lists)
        return lists;
    txb_bytes class_def = index->rules.pair_tables.items[table_index].second_classes;
    lists = txb_scratch_allocate_zeroed(index->env, class_count + 1, sizeof(character_node *));
    character_node *nodes = txb_scratch_allocate(index->env, index->node_count, sizeof *nodes);
    if (!lists || !nodes)
        return nullptr;
    for (uint32_t glyph = 0; glyph < index->glyph_limit; glyph++) {
        const character_node *node = index->characters_by_glyph[glyph];
        size_t glyph_class = node ? txb_class_def_get_class(class_def, glyph) : 0;
        for (; node; node = node->next)
            insert_character(&nodes, &lists[TXB_MIN(glyph_class, class_count)], node->character);
    }
    return index->characters_by_class[table_index] = lists;
}

static bool add_class_records(txb_kerning_index *index, size_t table_index,
                              const txb_pair_row *records, txb_kerning_row *row)
{
    character_node **lists = get_characters_by_class(index, table_index, records->record_count);
    if (!lists)
        return false;
    for (size_t i = 0; i < records->record_count; i++) {
        uint64_t value_hash = lists[i] ? txb_pair_row_hash_values(records, i) : 0;
        if (value_hash)
            add_list_to_row(row, lists[i], txb_pair_signature_add(0, table_index, value_hash));
    }
    add_list_to_row(row, lists[records->record_count], TXB_UNGROUPED_SIGNATURE);
    return true;
}

/* A record whose values are 0 counts too, as it overrides those of later subtables. */
static void add_glyph_records(const txb_kerning_index *index, size_t table_index,
                              const txb_pair_row *records, txb_kerning_row *row)
{
    bool is_valid = txb_pair_row_is_valid(records);
    for (size_t i = 0; i < records->record_count; i++) {
        uint32_t glyph = txb_pair_row_get_second_glyph(records, i);
        if (glyph >= index->glyph_limit || !index->characters_by_glyph[glyph])
            continue;
        uint64_t hash =
            txb_pair_signature_add(0, table_index, txb_pair_row_hash_values(records, i));
        add_list_to_row(row, index->characters_by_glyph[glyph],
                        is_valid ? hash : TXB_UNGROUPED_SIGNATURE);
    }
}

bool txb_kerning_index_get_row(txb_kerning_index *index, uint32_t first, txb_kerning_row *row)
{
    for (; row->count; row->count--)
        row->signatures[row->seconds[row->count - 1]] = 0;
    const txb_shaped *glyphs = &index->characters[first].isolated;
    uint64_t class_tables_hash = 0; /* stands for the class records whose values are 0 */
    for (size_t i = 0; i < index->rules.pair_tables.count; i++) {
        const txb_pair_table *table = &index->rules.pair_tables.items[i];
        for (size_t j = 0; j < glyphs->count; j++) {
            txb_pair_row records;
            if (!txb_pair_table_find_row(table, glyphs->items[j].id, &records))
                continue;
            if (table->kind != TXB_PAIR_TABLE_CLASSES)
                add_glyph_records(index, i, &records, row);
            else if (add_class_records(index, i, &records, row))
                class_tables_hash = txb_pair_signature_add(class_tables_hash, i, 0);
            else
                return false;
        }
    }
    const candidate_node *node = index->rule_candidates ? index->rule_candidates[first] : nullptr;
    for (; node; node = node->next) {
        for (size_t i = 0; i < node->count; i++)
            add_to_row(row, node->seconds[i], TXB_UNGROUPED_SIGNATURE);
    }
    for (size_t i = 0; i < row->count; i++) {
        uint32_t second = row->seconds[i];
        bool is_ungrouped = (index->flags[first] | index->flags[second]) & IS_UNGROUPED;
        add_to_row(row, second, is_ungrouped ? TXB_UNGROUPED_SIGNATURE : class_tables_hash);
    }
    return true;
}
