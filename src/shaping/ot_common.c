#include "shaping/ot_common.h"

enum { FORMAT_ARRAY = 1, FORMAT_RANGES };
enum { HEADER_SIZE = 4, GLYPH_SIZE = 2, RANGE_SIZE = 6 };

static size_t get_record_size(txb_bytes table)
{
    return txb_bytes_u16(table, 0) == FORMAT_ARRAY ? GLYPH_SIZE : RANGE_SIZE;
}

bool txb_coverage_is_supported(txb_bytes coverage)
{
    unsigned format = txb_bytes_u16(coverage, 0);
    return !coverage.size ||
           ((format == FORMAT_ARRAY || format == FORMAT_RANGES) &&
            HEADER_SIZE + txb_bytes_u16(coverage, 2) * get_record_size(coverage) <= coverage.size);
}

bool txb_class_def_is_supported(txb_bytes class_def)
{
    if (txb_bytes_u16(class_def, 0) == FORMAT_ARRAY)
        return 6 + 2 * (size_t)txb_bytes_u16(class_def, 4) <= class_def.size;
    return txb_coverage_is_supported(class_def); /* the ranges have the same layout */
}

/* Returns the offset of the glyph or range record that contains `glyph`, or 0. It probes the same
 * records as HarfBuzz, so the two agree even if the table is not sorted. */
static inline size_t find_record(txb_bytes table, size_t record_size, uint32_t glyph)
{
    for (size_t low = 0, high = txb_bytes_u16(table, 2); low < high;) {
        size_t middle = (low + high - 1) / 2;
        size_t offset = HEADER_SIZE + middle * record_size;
        if (glyph < txb_bytes_u16(table, offset))
            high = middle;
        else if (glyph > txb_bytes_u16(table, record_size == GLYPH_SIZE ? offset : offset + 2))
            low = middle + 1;
        else
            return offset;
    }
    return 0;
}

int txb_coverage_find(txb_bytes coverage, uint32_t glyph)
{
    if (txb_bytes_u16(coverage, 0) == FORMAT_ARRAY) {
        size_t offset = find_record(coverage, GLYPH_SIZE, glyph);
        return offset ? (int)(offset - HEADER_SIZE) / GLYPH_SIZE : -1;
    }
    size_t offset = find_record(coverage, RANGE_SIZE, glyph);
    if (!offset)
        return -1;
    return (int)(txb_bytes_u16(coverage, offset + 4) + glyph - txb_bytes_u16(coverage, offset));
}

size_t txb_coverage_get_range_count(txb_bytes coverage)
{
    return txb_bytes_u16(coverage, 2);
}

txb_glyph_range txb_coverage_get_range(txb_bytes coverage, size_t range_index)
{
    size_t offset = HEADER_SIZE + range_index * get_record_size(coverage);
    uint32_t first_glyph = txb_bytes_u16(coverage, offset);
    if (txb_bytes_u16(coverage, 0) == FORMAT_ARRAY)
        return (txb_glyph_range){first_glyph, first_glyph, (uint32_t)range_index};
    return (txb_glyph_range){first_glyph, txb_bytes_u16(coverage, offset + 2),
                             txb_bytes_u16(coverage, offset + 4)};
}

unsigned txb_class_def_get_class(txb_bytes class_def, uint32_t glyph)
{
    if (txb_bytes_u16(class_def, 0) == FORMAT_ARRAY) {
        size_t index = glyph - txb_bytes_u16(class_def, 2);
        return index < txb_bytes_u16(class_def, 4) ? txb_bytes_u16(class_def, 6 + 2 * index) : 0;
    }
    size_t offset = find_record(class_def, RANGE_SIZE, glyph);
    return offset ? txb_bytes_u16(class_def, offset + 4) : 0;
}

size_t txb_class_def_get_range_count(txb_bytes class_def)
{
    return txb_bytes_u16(class_def, txb_bytes_u16(class_def, 0) == FORMAT_ARRAY ? 4 : 2);
}

txb_glyph_range txb_class_def_get_range(txb_bytes class_def, size_t range_index)
{
    if (txb_bytes_u16(class_def, 0) != FORMAT_ARRAY)
        return txb_coverage_get_range(class_def, range_index);
    uint32_t glyph = txb_bytes_u16(class_def, 2) + (uint32_t)range_index;
    return (txb_glyph_range){glyph, glyph, txb_bytes_u16(class_def, 6 + 2 * range_index)};
}
