/* One view of PairPos subtables and `kern` subtables. It does not interpret their values. It gives
 * each pair of glyphs a signature, a hash of the records that match it, so that HarfBuzz is asked
 * once for all pairs with the same signature, and never for a pair with no record. */
#ifndef TXB_SHAPING_PAIR_TABLE_H
#define TXB_SHAPING_PAIR_TABLE_H

#include "base/array.h"
#include "shaping/ot_common.h"

typedef enum txb_pair_table_kind {
    TXB_PAIR_TABLE_GLYPHS,  /* PairPos format 1 */
    TXB_PAIR_TABLE_CLASSES, /* PairPos format 2 */
    TXB_PAIR_TABLE_KERN     /* `kern` format 0 */
} txb_pair_table_kind;

typedef struct txb_pair_table {
    txb_pair_table_kind kind;
    txb_bytes bytes;
    txb_bytes coverage;       /* of first glyphs; null in a `kern` subtable */
    txb_bytes second_classes; /* the ClassDef of a TXB_PAIR_TABLE_CLASSES */
    size_t value_count;       /* 16-bit fields in the values of one record */
    uint32_t device_fields;   /* a bit for each field that is the offset of a Device table */
    bool is_variable;         /* whether Device tables apply */
} txb_pair_table;

typedef TXB_ARRAY(txb_pair_table) txb_pair_tables;

/* These return false if the subtable has an unsupported format or is truncated. */
bool txb_pair_table_init_gpos(txb_pair_table *table, txb_bytes subtable, bool is_variable);
bool txb_pair_table_init_kern(txb_pair_table *table, txb_bytes subtable);

/* The records for one first glyph. In a TXB_PAIR_TABLE_CLASSES, record N is for the second glyphs
 * of class N. Otherwise each record is for one second glyph. */
typedef struct txb_pair_row {
    const txb_pair_table *table;
    txb_bytes base; /* what offsets to Device tables count from */
    size_t values_offset, record_size, record_count;
} txb_pair_row;

/* Returns false if the table does not cover `first_glyph`. */
bool txb_pair_table_find_row(const txb_pair_table *table, uint32_t first_glyph, txb_pair_row *row);

static inline uint32_t txb_pair_row_get_second_glyph(const txb_pair_row *row, size_t index)
{
    return txb_bytes_u16(row->base, row->values_offset + index * row->record_size - 2);
}

/* Whether a row that lists glyphs is complete and strictly ascending. If it is not, HarfBuzz may
 * ignore any of its records. */
bool txb_pair_row_is_valid(const txb_pair_row *row);

/* Returns 0 if all values of the record are 0. */
uint64_t txb_pair_row_hash_values(const txb_pair_row *row, size_t index);

/* Mixes into a signature that the table or field at `index` has `value`. */
static inline uint64_t txb_pair_signature_add(uint64_t signature, size_t index, uint64_t value)
{
    signature = (signature + index + 1) * 0x9E3779B97F4A7C15U;
    signature = (signature ^ signature >> 32 ^ value) * 0xD6E8FEB86659FD93U;
    return signature ^ signature >> 32;
}

/* Returns 0 if no record with a nonzero value matches the pair. */
uint64_t txb_pair_tables_get_signature(const txb_pair_tables *tables, uint32_t first_glyph,
                                       uint32_t second_glyph);

bool txb_pair_tables_have_first_glyph(const txb_pair_tables *tables, uint32_t glyph);

/* Whether a supported PairPos subtable has a record for `glyph` as a second glyph. */
bool txb_pair_pos_matches_second_glyph(txb_bytes subtable, uint32_t glyph);

/* Whether such a record has a nonzero value. `tables` must have no `kern` subtable. May return true
 * in error, but never false. */
bool txb_pair_tables_have_second_glyph(const txb_pair_tables *tables, uint32_t glyph);

#endif
