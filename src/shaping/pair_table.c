#include "shaping/pair_table.h"

#include "base/math.h"

enum { PAIR_SET_COUNT = 8, PAIR_SET_OFFSETS = 10 };
enum {
    FIRST_CLASS_DEF = 8,
    SECOND_CLASS_DEF = 10,
    FIRST_CLASS_COUNT = 12,
    SECOND_CLASS_COUNT = 14
};
enum { CLASS_RECORDS = 16 };
enum { KERN_RECORD_COUNT = 6, KERN_RECORDS = 14, KERN_RECORD_SIZE = 6 };

static size_t get_class_row_offset(const txb_pair_table *table, size_t first_class)
{
    return CLASS_RECORDS +
           first_class * txb_bytes_u16(table->bytes, SECOND_CLASS_COUNT) * 2 * table->value_count;
}

bool txb_pair_table_init_gpos(txb_pair_table *table, txb_bytes subtable, bool is_variable)
{
    constexpr unsigned DEVICE_BITS = 0xF0;
    constexpr unsigned RESERVED_BITS = 0xFF00FF00;
    unsigned format = txb_bytes_u16(subtable, 0);
    *table = (txb_pair_table){.kind = format == 1 ? TXB_PAIR_TABLE_GLYPHS : TXB_PAIR_TABLE_CLASSES,
                              .bytes = subtable,
                              .coverage = txb_bytes_follow(subtable, 2),
                              .is_variable = is_variable};
    for (size_t offset = 4; offset <= 6; offset += 2) {
        for (unsigned bits = txb_bytes_u16(subtable, offset); bits; bits &= bits - 1)
            table->device_fields |= (uint32_t)((bits & -bits & DEVICE_BITS) != 0)
                                    << table->value_count++;
    }
    if (txb_bytes_u32(subtable, 4) & RESERVED_BITS || !txb_coverage_is_supported(table->coverage))
        return false;
    if (format != 2)
        return format == 1;
    table->second_classes = txb_bytes_follow(subtable, SECOND_CLASS_DEF);
    return txb_class_def_is_supported(txb_bytes_follow(subtable, FIRST_CLASS_DEF)) &&
           txb_class_def_is_supported(table->second_classes) &&
           get_class_row_offset(table, txb_bytes_u16(subtable, FIRST_CLASS_COUNT)) <= subtable.size;
}

bool txb_pair_table_init_kern(txb_pair_table *table, txb_bytes subtable)
{
    constexpr unsigned FORMAT_OR_CROSS_STREAM = 0xFF04;
    *table = (txb_pair_table){.kind = TXB_PAIR_TABLE_KERN, .bytes = subtable, .value_count = 1};
    size_t end =
        KERN_RECORDS + KERN_RECORD_SIZE * (size_t)txb_bytes_u16(subtable, KERN_RECORD_COUNT);
    for (size_t offset = KERN_RECORDS + KERN_RECORD_SIZE; offset < end;
         offset += KERN_RECORD_SIZE) {
        if (txb_bytes_u32(subtable, offset) < txb_bytes_u32(subtable, offset - KERN_RECORD_SIZE))
            return false;
    }
    return !(txb_bytes_u16(subtable, 4) & FORMAT_OR_CROSS_STREAM) && end <= subtable.size;
}

/* Returns the index of the first record whose first glyph is at least `glyph`. */
static size_t find_kern_lower_bound(txb_bytes subtable, uint32_t glyph)
{
    size_t low = 0;
    for (size_t high = txb_bytes_u16(subtable, KERN_RECORD_COUNT); low < high;) {
        size_t middle = (low + high) / 2;
        if (txb_bytes_u16(subtable, KERN_RECORDS + middle * KERN_RECORD_SIZE) < glyph)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static txb_pair_row get_kern_row(const txb_pair_table *table, size_t start, size_t end)
{
    return (txb_pair_row){table, table->bytes, KERN_RECORDS + start * KERN_RECORD_SIZE + 4,
                          KERN_RECORD_SIZE, end - start};
}

/* `index` is a coverage index, or a first class. */
static txb_pair_row get_gpos_row(const txb_pair_table *table, size_t index)
{
    if (table->kind == TXB_PAIR_TABLE_CLASSES)
        return (txb_pair_row){table, table->bytes, get_class_row_offset(table, index),
                              2 * table->value_count,
                              txb_bytes_u16(table->bytes, SECOND_CLASS_COUNT)};
    txb_bytes pair_set = txb_bytes_follow(table->bytes, PAIR_SET_OFFSETS + 2 * index);
    return (txb_pair_row){table, pair_set, 4, 2 + 2 * table->value_count,
                          txb_bytes_u16(pair_set, 0)};
}

static size_t get_gpos_row_count(const txb_pair_table *table)
{
    bool has_classes = table->kind == TXB_PAIR_TABLE_CLASSES;
    return txb_bytes_u16(table->bytes, has_classes ? FIRST_CLASS_COUNT : PAIR_SET_COUNT);
}

bool txb_pair_table_find_row(const txb_pair_table *table, uint32_t first_glyph, txb_pair_row *row)
{
    if (table->kind == TXB_PAIR_TABLE_KERN) {
        *row = get_kern_row(table, find_kern_lower_bound(table->bytes, first_glyph),
                            find_kern_lower_bound(table->bytes, first_glyph + 1));
        return row->record_count;
    }
    int index = txb_coverage_find(table->coverage, first_glyph);
    if (index < 0)
        return false;
    if (table->kind == TXB_PAIR_TABLE_CLASSES)
        index = (int)txb_class_def_get_class(txb_bytes_follow(table->bytes, FIRST_CLASS_DEF),
                                             first_glyph);
    *row = get_gpos_row(table, (size_t)index);
    return (size_t)index < get_gpos_row_count(table);
}

bool txb_pair_row_is_valid(const txb_pair_row *row)
{
    for (size_t i = 1; i < row->record_count; i++) {
        if (txb_pair_row_get_second_glyph(row, i) <= txb_pair_row_get_second_glyph(row, i - 1))
            return false;
    }
    return !row->record_count || row->values_offset + (row->record_count - 1) * row->record_size +
                                         2 * row->table->value_count <=
                                     row->base.size;
}

uint64_t txb_pair_row_hash_values(const txb_pair_row *row, size_t index)
{
    const txb_pair_table *table = row->table;
    size_t offset = row->values_offset + index * row->record_size;
    uint64_t hash = 0;
    for (size_t i = 0; i < table->value_count; i++) {
        uint64_t value = txb_bytes_u16(row->base, offset + 2 * i);
        if (value && table->device_fields >> i & 1) {
            /* The header identifies a VariationIndex table. The other kinds need a ppem. */
            txb_bytes device = txb_bytes_at(row->base, value);
            uint64_t header = (uint64_t)txb_bytes_u32(device, 0) << 16 | txb_bytes_u16(device, 4);
            value = table->is_variable ? header + 1 : 0;
        }
        if (value)
            hash = txb_pair_signature_add(hash, i, value);
    }
    return hash;
}

/* Returns the index of the record for `second_glyph`, or at least row->record_count if none. */
static size_t find_record(const txb_pair_row *row, uint32_t second_glyph)
{
    if (row->table->kind == TXB_PAIR_TABLE_CLASSES)
        return txb_class_def_get_class(row->table->second_classes, second_glyph);
    for (size_t low = 0, high = row->record_count; low < high;) {
        size_t middle = (low + high - 1) / 2; /* as in HarfBuzz */
        uint32_t glyph = txb_pair_row_get_second_glyph(row, middle);
        if (glyph == second_glyph)
            return middle;
        if (glyph < second_glyph)
            low = middle + 1;
        else
            high = middle;
    }
    return row->record_count;
}

uint64_t txb_pair_tables_get_signature(const txb_pair_tables *tables, uint32_t first_glyph,
                                       uint32_t second_glyph)
{
    uint64_t signature = 0;
    bool has_value = false;
    for (size_t i = 0; i < tables->count; i++) {
        txb_pair_row row;
        if (!txb_pair_table_find_row(&tables->items[i], first_glyph, &row))
            continue;
        size_t index = find_record(&row, second_glyph);
        if (index >= row.record_count)
            continue;
        uint64_t value_hash = txb_pair_row_hash_values(&row, index);
        has_value |= value_hash != 0;
        signature = txb_pair_signature_add(signature, i, value_hash);
    }
    return has_value ? TXB_MAX(signature, 1U) : 0;
}

bool txb_pair_tables_have_first_glyph(const txb_pair_tables *tables, uint32_t glyph)
{
    txb_pair_row row;
    for (size_t i = 0; i < tables->count; i++) {
        if (txb_pair_table_find_row(&tables->items[i], glyph, &row))
            return true;
    }
    return false;
}

static bool has_second_glyph(const txb_pair_table *table, uint32_t glyph, bool needs_value)
{
    for (size_t i = 0; i < get_gpos_row_count(table); i++) {
        txb_pair_row row = get_gpos_row(table, i);
        size_t index = find_record(&row, glyph);
        if (index < row.record_count && (!needs_value || txb_pair_row_hash_values(&row, index)))
            return true;
    }
    return false;
}

bool txb_pair_pos_matches_second_glyph(txb_bytes subtable, uint32_t glyph)
{
    txb_pair_table table;
    txb_pair_table_init_gpos(&table, subtable, false);
    return has_second_glyph(&table, glyph, false);
}

bool txb_pair_tables_have_second_glyph(const txb_pair_tables *tables, uint32_t glyph)
{
    constexpr size_t MAX_SEARCHED_TABLE_COUNT = 256; /* each may have 65,535 rows */
    for (size_t i = 0; i < tables->count; i++) {
        if (i == MAX_SEARCHED_TABLE_COUNT || has_second_glyph(&tables->items[i], glyph, true))
            return true;
    }
    return false;
}
