/* The registry of descriptor formats. Baking, validation, --format and output naming all read it,
 * so a new format is a writer, a row in registry.c and a bit of texbake_atlas_format. */
#ifndef TXB_EXPORT_REGISTRY_H
#define TXB_EXPORT_REGISTRY_H

#include "atlas/bake.h"
#include "export/descriptor.h"

typedef enum txb_page_support {
    TXB_PAGES_ANY,
    TXB_PAGES_ONE_IN_SOME_ENGINES, /* the format has several, but some readers load the first */
    TXB_PAGES_ONE
} txb_page_support;

typedef struct txb_descriptor_format {
    /* The value of --format, and what replaces the extension of the output's path. Both are NULL
     * if an option of its own selects and names the file. */
    const char *name, *suffix;
    txb_descriptor_writer *write;
    texbake_atlas_format id;
    txb_page_support page_support;
    txb_atlas_requirements requirements;
    bool supports_vertical_text;
    bool reads_pixels; /* so it must be written before a page is freed */
} txb_descriptor_format;

/* Returns the next row whose id is in the bit set `formats`, or NULL. Pass NULL for the first. */
const txb_descriptor_format *txb_next_descriptor_format(unsigned formats,
                                                        const txb_descriptor_format *previous);

constexpr unsigned TXB_ANY_DESCRIPTOR_FORMAT = ~0U;

/* NOLINTBEGIN(bugprone-macro-parentheses): `format` is a declarator */
#define TXB_FOR_EACH_DESCRIPTOR_FORMAT(format, formats)                                      \
    for (const txb_descriptor_format *format = txb_next_descriptor_format(formats, nullptr); \
         (format); (format) = txb_next_descriptor_format(formats, format))
/* NOLINTEND(bugprone-macro-parentheses) */

/* Matches `name` without regard to case. Returns NULL if no row has it. */
const txb_descriptor_format *txb_find_descriptor_format(txb_slice name);

/* The bit set of every registered id. */
unsigned txb_get_descriptor_format_mask(void);

/* The union of the requirements of the rows in `formats`. */
txb_atlas_requirements txb_get_atlas_requirements(unsigned formats);
bool txb_check_formats_support_vertical_text(txb_env *env, unsigned formats);

/* Writes the descriptor that options->format selects. The atlas and the other options must be
 * valid. */
txb_descriptor_writer txb_write_descriptor;

#endif
