#include "shaping/ot_lookup_reader.h"

#include <hb-ot.h>

enum { GSUB_SINGLE = 1, GSUB_MULTIPLE, GSUB_ALTERNATE, GSUB_LIGATURE, GSUB_CONTEXT, GSUB_CHAIN };
enum { GSUB_EXTENSION = 7, GSUB_REVERSE_CHAIN };
enum { GPOS_SINGLE = 1, GPOS_PAIR, GPOS_CURSIVE, GPOS_MARK_TO_BASE, GPOS_MARK_TO_LIGATURE };
enum { GPOS_MARK_TO_MARK = 6, GPOS_CONTEXT, GPOS_CHAIN, GPOS_EXTENSION };
enum { FORMAT_GLYPHS = 1, FORMAT_CLASSES, FORMAT_COVERAGES };
enum { IGNORE_BASE_GLYPHS = 2, IGNORE_LIGATURES = 4 };

/* Subtables can be shared, so a small font can describe any number of rules. */
constexpr size_t MAX_STEP_COUNT = 1 << 18;

typedef enum rule_form { LIGATURE_RULE, CONTEXT_RULE, CHAIN_RULE } rule_form;

typedef struct lookup_reader {
    txb_env *env;
    txb_lookup_rules *rules;
    bool is_substitution, is_variable;
    hb_set_t *pending_indices; /* of nested lookups */
    size_t step_count;
    bool has_failed;

    /* The state of the current subtable. */
    txb_bytes subtable;
    unsigned lookup_flags;
    bool is_nested, is_ligature;
    txb_rule_element_kind kind;
    txb_bytes backtrack_classes, input_classes, lookahead_classes;
    size_t rule_length;
} lookup_reader;

/* Marks the rules as incomplete unless `condition` holds. Returns whether reading continues. */
static bool require(lookup_reader *reader, bool condition)
{
    reader->rules->is_incomplete |= !condition;
    return !reader->rules->is_incomplete;
}

static bool count_step(lookup_reader *reader)
{
    return require(reader, ++reader->step_count <= MAX_STEP_COUNT && !reader->has_failed);
}

static void record_lookup_flags(lookup_reader *reader)
{
    reader->rules->ignores_bases |= (reader->lookup_flags & IGNORE_BASE_GLYPHS) != 0;
    reader->rules->ignores_ligatures |= (reader->lookup_flags & IGNORE_LIGATURES) != 0;
}

static void add_element(lookup_reader *reader, txb_rule_element element, bool is_input)
{
    if (!count_step(reader))
        return;
    element.is_input = is_input;
    element.starts_rule = reader->rule_length++ == 0;
    element.ends_rule = true;
    element.is_ligature = reader->is_ligature;
    element.is_substitution = reader->is_substitution;
    reader->has_failed = !TXB_PUSH(reader->env, &reader->rules->elements, element);
    if (!reader->has_failed && !element.starts_rule) {
        reader->rules->elements.items[reader->rules->elements.count - 2].ends_rule = false;
        record_lookup_flags(reader);
    }
}

static void add_any_context(lookup_reader *reader)
{
    add_element(reader, (txb_rule_element){.kind = TXB_MATCH_ANY}, false);
}

/* `offset` is that of the Coverage table, from the start of the subtable. */
static void add_coverage(lookup_reader *reader, unsigned offset, bool is_input)
{
    txb_bytes coverage = txb_bytes_at(reader->subtable, offset);
    if (require(reader, txb_coverage_is_supported(coverage)))
        add_element(reader, (txb_rule_element){.table = coverage, .kind = TXB_MATCH_COVERAGE},
                    is_input);
}

static void add_subtable_coverage(lookup_reader *reader)
{
    add_coverage(reader, txb_bytes_u16(reader->subtable, 2), true);
}

/* `value` is a glyph, a class or an offset, according to reader->kind. */
static void add_value(lookup_reader *reader, unsigned value, txb_bytes classes, bool is_input)
{
    if (reader->kind == TXB_MATCH_COVERAGE)
        add_coverage(reader, value, is_input);
    else
        add_element(
            reader,
            (txb_rule_element){.table = reader->kind == TXB_MATCH_CLASS ? classes : (txb_bytes){},
                               .kind = reader->kind,
                               .value = (uint16_t)value},
            is_input);
}

/* Each of these three takes the offset of a sequence in `rule`, and returns that of its end. */
static size_t add_input(lookup_reader *reader, txb_bytes rule, size_t offset, size_t count)
{
    for (size_t i = 0; i < count && require(reader, true); i++)
        add_value(reader, txb_bytes_u16(rule, offset + 2 * i), reader->input_classes, true);
    return offset + 2 * count;
}

static size_t add_backtrack(lookup_reader *reader, txb_bytes rule, size_t offset)
{
    size_t count = txb_bytes_u16(rule, offset);
    for (size_t i = count; i > 0 && require(reader, true); i--) /* it is stored in reverse */
        add_value(reader, txb_bytes_u16(rule, offset + 2 * i), reader->backtrack_classes, false);
    return offset + 2 + 2 * count;
}

static size_t add_lookahead(lookup_reader *reader, txb_bytes rule, size_t offset)
{
    size_t count = txb_bytes_u16(rule, offset);
    for (size_t i = 1; i <= count && require(reader, true); i++)
        add_value(reader, txb_bytes_u16(rule, offset + 2 * i), reader->lookahead_classes, false);
    return offset + 2 + 2 * count;
}

/* A rule of glyphs or classes omits its first input, which is passed as `first_value`. */
static void add_rule(lookup_reader *reader, txb_bytes rule, size_t offset, rule_form form,
                     unsigned first_value)
{
    reader->rule_length = 0;
    if (form == CHAIN_RULE)
        offset = add_backtrack(reader, rule, offset);
    size_t input_count = txb_bytes_u16(rule, form == LIGATURE_RULE ? 2 : offset);
    size_t lookup_count = form == CONTEXT_RULE ? txb_bytes_u16(rule, offset + 2) : 0;
    offset += form == CHAIN_RULE ? 2 : 4;
    if (reader->kind == TXB_MATCH_CLASS && first_value == 0)
        add_subtable_coverage(reader); /* also necessary, and far smaller than class 0 */
    else if (reader->kind != TXB_MATCH_COVERAGE)
        add_value(reader, first_value, reader->input_classes, true);
    input_count -= reader->kind != TXB_MATCH_COVERAGE && input_count > 0;
    offset = add_input(reader, rule, offset, input_count);
    if (form == CHAIN_RULE) {
        offset = add_lookahead(reader, rule, offset) + 2;
        lookup_count = txb_bytes_u16(rule, offset - 2);
    }
    for (size_t i = 0; i < lookup_count && count_step(reader); i++)
        hb_set_add(reader->pending_indices, txb_bytes_u16(rule, offset + 4 * i + 2));
}

typedef void set_reader(lookup_reader *reader, txb_bytes set, rule_form form, unsigned first_value);

static void add_rule_set(lookup_reader *reader, txb_bytes set, rule_form form, unsigned first_value)
{
    for (size_t i = 0; i < txb_bytes_u16(set, 0) && count_step(reader); i++)
        add_rule(reader, txb_bytes_follow(set, 2 + 2 * i), 0, form, first_value);
}

/* Deleting a glyph merges its cluster with the previous one, and makes its neighbors adjacent. */
static void add_deletion(lookup_reader *reader, txb_bytes sequence, rule_form form, unsigned glyph)
{
    (void)form;
    if (txb_bytes_u16(sequence, 0))
        return;
    reader->rule_length = 0;
    add_any_context(reader);
    add_value(reader, glyph, (txb_bytes){}, true);
}

/* Reads a subtable that has a Coverage table and an array of offsets, one for each glyph. */
static void read_glyph_sets(lookup_reader *reader, set_reader *read_set, rule_form form)
{
    txb_bytes coverage = txb_bytes_follow(reader->subtable, 2);
    size_t set_count = txb_bytes_u16(reader->subtable, 4);
    reader->kind = TXB_MATCH_GLYPH;
    require(reader, txb_coverage_is_supported(coverage));
    for (size_t i = 0; i < txb_coverage_get_range_count(coverage) && count_step(reader); i++) {
        txb_glyph_range range = txb_coverage_get_range(coverage, i);
        for (size_t glyph = range.first_glyph, index = range.value;
             glyph <= range.last_glyph && index < set_count && count_step(reader); glyph++, index++)
            read_set(reader, txb_bytes_follow(reader->subtable, 6 + 2 * index), form,
                     (unsigned)glyph);
    }
}

static txb_bytes read_class_def(lookup_reader *reader, size_t *offset)
{
    txb_bytes class_def = txb_bytes_follow(reader->subtable, *offset);
    require(reader, txb_class_def_is_supported(class_def));
    *offset += 2;
    return class_def;
}

static void read_class_sets(lookup_reader *reader, rule_form form)
{
    size_t offset = 4;
    reader->kind = TXB_MATCH_CLASS;
    if (form == CHAIN_RULE)
        reader->backtrack_classes = read_class_def(reader, &offset);
    reader->input_classes = read_class_def(reader, &offset);
    if (form == CHAIN_RULE)
        reader->lookahead_classes = read_class_def(reader, &offset);
    for (unsigned i = 0; i < txb_bytes_u16(reader->subtable, offset) && count_step(reader); i++)
        add_rule_set(reader, txb_bytes_follow(reader->subtable, offset + 2 + 2 * (size_t)i), form,
                     i);
}

static void read_context(lookup_reader *reader, unsigned format, rule_form form)
{
    if (format == FORMAT_GLYPHS)
        read_glyph_sets(reader, add_rule_set, form);
    else if (format == FORMAT_CLASSES)
        read_class_sets(reader, form);
    else if (require(reader, format == FORMAT_COVERAGES))
        add_rule(reader, reader->subtable, 2, form, 0);
}

/* A nested lookup that matches one glyph applies only where the rule that invokes it matches. */
static void read_single(lookup_reader *reader)
{
    if (!reader->is_nested)
        add_subtable_coverage(reader);
}

static void read_substitution(lookup_reader *reader, unsigned type, unsigned format)
{
    if (type == GSUB_CONTEXT || type == GSUB_CHAIN) {
        read_context(reader, format, type == GSUB_CHAIN ? CHAIN_RULE : CONTEXT_RULE);
        return;
    }
    require(reader, format == 1 || (format == 2 && type == GSUB_SINGLE));
    if (type == GSUB_LIGATURE) {
        read_glyph_sets(reader, add_rule_set, LIGATURE_RULE);
    } else if (type == GSUB_REVERSE_CHAIN) {
        reader->rules->has_reverse_chaining = true;
        size_t offset = add_backtrack(reader, reader->subtable, 4);
        add_subtable_coverage(reader);
        add_lookahead(reader, reader->subtable, offset);
    } else if (require(reader, type >= GSUB_SINGLE && type <= GSUB_ALTERNATE)) {
        read_single(reader);
        if (type == GSUB_MULTIPLE)
            read_glyph_sets(reader, add_deletion, CONTEXT_RULE);
    }
}

static void read_pair_adjustment(lookup_reader *reader)
{
    txb_pair_table table;
    if (!require(reader,
                 reader->rules->pair_tables.count < TXB_MAX_PAIR_TABLE_COUNT &&
                     txb_pair_table_init_gpos(&table, reader->subtable, reader->is_variable)))
        return;
    record_lookup_flags(reader);
    reader->has_failed = !TXB_PUSH(reader->env, &reader->rules->pair_tables, table);
    /* A value for the second glyph keeps it from starting the next pair, so it affects a third. */
    bool has_second_value = txb_bytes_u16(reader->subtable, 6);
    reader->rules->has_dependent_positioning |= has_second_value;
    if (has_second_value || reader->is_nested) {
        add_subtable_coverage(reader);
        add_element(reader,
                    (txb_rule_element){.table = reader->subtable, .kind = TXB_MATCH_PAIR_SECOND},
                    true);
    }
    if (has_second_value)
        add_any_context(reader);
}

static void read_positioning(lookup_reader *reader, unsigned type, unsigned format)
{
    if (type == GPOS_CONTEXT || type == GPOS_CHAIN) {
        read_context(reader, format, type == GPOS_CHAIN ? CHAIN_RULE : CONTEXT_RULE);
    } else if (type == GPOS_PAIR) {
        read_pair_adjustment(reader);
    } else if (type == GPOS_SINGLE) {
        require(reader, format == 1 || format == 2);
        read_single(reader);
    } else if (require(reader, format == 1 && type >= GPOS_CURSIVE && type <= GPOS_MARK_TO_MARK)) {
        bool is_cursive = type == GPOS_CURSIVE;
        reader->rules->has_dependent_positioning |= is_cursive;
        if (!is_cursive) /* the search for a mark's base skips only marks */
            reader->lookup_flags = 0;
        add_coverage(reader, txb_bytes_u16(reader->subtable, is_cursive ? 2 : 4), is_cursive);
        add_subtable_coverage(reader);
    }
}

static void read_lookup(lookup_reader *reader, txb_bytes lookup_list, size_t lookup_index)
{
    if (lookup_index >= txb_bytes_u16(lookup_list, 0))
        return;
    txb_bytes lookup = txb_bytes_follow(lookup_list, 2 + 2 * lookup_index);
    for (size_t i = 0; i < txb_bytes_u16(lookup, 4) && count_step(reader); i++) {
        txb_bytes subtable = txb_bytes_follow(lookup, 6 + 2 * i);
        unsigned type = txb_bytes_u16(lookup, 0);
        if (type == (reader->is_substitution ? (unsigned)GSUB_EXTENSION : GPOS_EXTENSION)) {
            require(reader, txb_bytes_u16(subtable, 0) == 1);
            type = txb_bytes_u16(subtable, 2);
            subtable = txb_bytes_at(subtable, txb_bytes_u32(subtable, 4));
        }
        reader->subtable = subtable;
        reader->is_ligature = reader->is_substitution && type == GSUB_LIGATURE;
        reader->lookup_flags = txb_bytes_u16(lookup, 2);
        reader->kind = TXB_MATCH_COVERAGE;
        reader->rule_length = 0;
        if (reader->is_substitution)
            read_substitution(reader, type, txb_bytes_u16(subtable, 0));
        else
            read_positioning(reader, type, txb_bytes_u16(subtable, 0));
    }
}

/* Reading one lookup may add others to reader->pending_indices. */
static bool read_nested_lookups(lookup_reader *reader, txb_bytes lookup_list, hb_set_t *visited)
{
    reader->is_nested = true;
    while (!hb_set_is_empty(reader->pending_indices) && count_step(reader)) {
        hb_codepoint_t index = hb_set_get_min(reader->pending_indices);
        if (!hb_set_has(visited, index))
            read_lookup(reader, lookup_list, index);
        hb_set_add(visited, index);
        hb_set_del(reader->pending_indices, index);
        reader->has_failed |= !hb_set_allocation_successful(reader->pending_indices);
    }
    return (hb_set_allocation_successful(reader->pending_indices) &&
            hb_set_allocation_successful(visited)) ||
           TXB_FAIL_MEMORY(reader->env);
}

bool txb_read_lookups(txb_env *env, const texbake_font *font, hb_tag_t table,
                      const hb_set_t *lookup_indices, hb_set_t *nested_indices,
                      txb_lookup_rules *rules)
{
    txb_bytes header = txb_sfnt_get_table(font, table);
    txb_bytes lookup_list = txb_bytes_follow(header, 8);
    unsigned axis_count = 0;
    hb_font_get_var_coords_normalized(font->hb_font, &axis_count);
    lookup_reader reader = {.env = env,
                            .rules = rules,
                            .is_substitution = table == HB_OT_TAG_GSUB,
                            .is_variable = axis_count,
                            .pending_indices = hb_set_create()};
    uint32_t version = txb_bytes_u32(header, 0);
    require(&reader, !header.size || version == 0x00010000 || version == 0x00010001);
    for (hb_codepoint_t index = HB_SET_VALUE_INVALID; hb_set_next(lookup_indices, &index);)
        read_lookup(&reader, lookup_list, index);
    bool is_read = read_nested_lookups(&reader, lookup_list, nested_indices) && !reader.has_failed;
    hb_set_destroy(reader.pending_indices);
    return is_read;
}
