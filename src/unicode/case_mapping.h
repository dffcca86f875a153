#ifndef TXB_UNICODE_CASE_MAPPING_H
#define TXB_UNICODE_CASE_MAPPING_H

#include <stddef.h>
#include <stdint.h>

constexpr int TXB_MAX_CASE_MAPPING_LENGTH = 3;

/* Writes the full upper- or lower-case mapping of `code_point` in `language`, which may be NULL,
 * and returns its length. */
size_t txb_map_case(uint32_t code_point, bool to_upper, const char *language,
                    uint32_t mapping[TXB_MAX_CASE_MAPPING_LENGTH]);

#endif
