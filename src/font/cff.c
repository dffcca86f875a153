/* See Adobe Technical Note 5176, "The Compact Font Format Specification", sections 4 to 9. */
#include "font/cff.h"

constexpr int INDEX_HEADER_SIZE = 3;

/* A big-endian number of `size` bytes. Bytes past the end of `data` are 0. */
static uint32_t read_unsigned(txb_bytes data, size_t offset, size_t size)
{
    uint32_t value = 0;
    for (size_t i = offset; i < offset + size; i++)
        value = value << 8 | (i < data.size ? data.bytes[i] : 0U);
    return value;
}

/* The offset of an item from the start of its INDEX. The item count gives the end of the INDEX. */
static size_t get_item_offset(txb_bytes index, size_t item)
{
    size_t offset_size = read_unsigned(index, 2, 1);
    size_t data_offset = INDEX_HEADER_SIZE + (txb_bytes_u16(index, 0) + 1) * offset_size;
    return data_offset - 1 +
           read_unsigned(index, INDEX_HEADER_SIZE + item * offset_size, offset_size);
}

bool txb_cff_may_be_blank(txb_bytes charstring_index, size_t glyph)
{
    constexpr size_t MAX_BLANK_SIZE = 16;
    return get_item_offset(charstring_index, glyph + 1) -
               get_item_offset(charstring_index, glyph) <=
           MAX_BLANK_SIZE;
}

/* Returns the size of the DICT token at `offset`. Sets `*operand` if it is a positive integer. */
static size_t read_dict_token(txb_bytes dict, size_t offset, uint32_t *operand)
{
    enum { ESCAPE = 12, INT16 = 28, INT32 = 29, REAL = 30, INT8 = 32, POSITIVE = 247 };
    uint32_t first_byte = read_unsigned(dict, offset, 1);
    size_t size = first_byte == ESCAPE ? 2 : 1;
    if (first_byte == INT16 || first_byte == INT32) {
        size = first_byte == INT16 ? 3 : 5;
        *operand = read_unsigned(dict, offset + 1, size - 1);
    } else if (first_byte == REAL) {
        while (offset + size < dict.size && (dict.bytes[offset + size] & 0xF) != 0xF)
            size++;
        size++;
    } else if (first_byte >= POSITIVE) {
        size = 2;
        *operand = read_unsigned(dict, offset, 2) - (POSITIVE << 8) + 108;
    } else if (first_byte >= INT8) {
        *operand = first_byte - 139;
    }
    return size;
}

txb_bytes txb_cff_find_charstring_index(const texbake_font *font)
{
    constexpr int CHARSTRINGS_OPERATOR = 17;
    txb_bytes table = txb_sfnt_get_table(font, HB_TAG('C', 'F', 'F', ' '));
    txb_bytes names = txb_bytes_at(table, read_unsigned(table, 2, 1));
    txb_bytes top_dicts = txb_bytes_at(names, get_item_offset(names, txb_bytes_u16(names, 0)));
    size_t end = get_item_offset(top_dicts, 1);
    uint32_t operand = 0;
    for (size_t offset = get_item_offset(top_dicts, 0); offset < end && offset < top_dicts.size;
         offset += read_dict_token(top_dicts, offset, &operand)) {
        if (top_dicts.bytes[offset] == CHARSTRINGS_OPERATOR)
            return txb_bytes_at(table, operand);
    }
    return (txb_bytes){};
}
