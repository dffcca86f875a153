#include "font/sfnt.h"

constexpr int DIRECTORY_HEADER = 12;
constexpr int RECORD_SIZE = 16;
constexpr int RECORD_OFFSET = 8;
constexpr int RECORD_LENGTH = 12;

/* The table directory of the font's face, or nothing for a format that has none. */
static txb_bytes get_table_directory(const texbake_font *font)
{
    txb_bytes file = {font->bytes, font->size};
    switch (txb_bytes_u32(file, 0)) {
    case HB_TAG('t', 't', 'c', 'f'):
        if ((uint32_t)font->face_index >= txb_bytes_u32(file, 8))
            return (txb_bytes){};
        return txb_bytes_at(file, txb_bytes_u32(file, 12 + 4 * (size_t)font->face_index));
    case HB_TAG(0, 1, 0, 0):
    case HB_TAG('O', 'T', 'T', 'O'):
    case HB_TAG('t', 'r', 'u', 'e'):
        return file;
    default:
        return (txb_bytes){};
    }
}

txb_bytes txb_sfnt_get_table(const texbake_font *font, hb_tag_t tag)
{
    txb_bytes records = get_table_directory(font);
    for (size_t i = 0; i < txb_bytes_u16(records, 4); i++) {
        size_t record = DIRECTORY_HEADER + i * RECORD_SIZE;
        if (txb_bytes_u32(records, record) != tag)
            continue;
        txb_bytes table = txb_bytes_at((txb_bytes){font->bytes, font->size},
                                       txb_bytes_u32(records, record + RECORD_OFFSET));
        size_t length = txb_bytes_u32(records, record + RECORD_LENGTH);
        return (txb_bytes){table.bytes, length < table.size ? length : table.size};
    }
    return (txb_bytes){};
}

bool txb_sfnt_check_complete(const texbake_font *font)
{
    constexpr int PADDING = 3; /* some tools count it in the last table without writing it */
    txb_bytes records = get_table_directory(font);
    for (size_t i = 0; i < txb_bytes_u16(records, 4); i++) {
        size_t record = DIRECTORY_HEADER + i * RECORD_SIZE;
        uint64_t length = txb_bytes_u32(records, record + RECORD_LENGTH);
        uint64_t end = txb_bytes_u32(records, record + RECORD_OFFSET) + length;
        bool is_signature = txb_bytes_u32(records, record) == HB_TAG('D', 'S', 'I', 'G');
        if (record + RECORD_SIZE > records.size ||
            (length && end > font->size + PADDING && !is_signature))
            return TXB_FAIL(font->owner->env, TEXBAKE_ERROR_DATA,
                            "%s is damaged or cut short: its tables reach past its %zu bytes",
                            font->name, font->size);
    }
    return true;
}
