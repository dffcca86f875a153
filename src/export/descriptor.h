/* The files that describe an atlas. Each text is in scratch memory. */
#ifndef TXB_EXPORT_DESCRIPTOR_H
#define TXB_EXPORT_DESCRIPTOR_H

#include <texbake/atlas.h>

#include "base/env.h"
#include "base/json_write.h"
#include "base/slice.h"

/* The atlas and the options must be valid. */
typedef bool txb_descriptor_writer(txb_env *env, const texbake_atlas *atlas,
                                   const texbake_descriptor_options *options, txb_slice *text);

txb_descriptor_writer txb_atlas_json_write, txb_bmfont_text_write, txb_bmfont_xml_write,
    txb_msdf_json_write, txb_preview_html_write, txb_c_source_write;

/* The part of texbake's own descriptor that holds the strings' runs. */
void txb_atlas_json_add_locales(txb_json *json, const texbake_atlas *atlas);

/* Whether a string has variants, which version 1 of the descriptor cannot express. */
bool txb_atlas_has_variants(const texbake_atlas *atlas);

/* Whether a string has variants or placeholders. */
bool txb_atlas_takes_values(const texbake_atlas *atlas);

/* See texbake_encode_strings() and texbake_encode_messages(). */
bool txb_pua_messages_write(txb_env *env, const texbake_atlas_locale *locale, txb_slice *text);
bool txb_pua_strings_write(txb_env *env, const texbake_atlas_locale *locale, txb_slice *text);

/* Such as "msdf". */
const char *txb_get_type_name(texbake_type type);

/* The part that a format with one image for each glyph shows. */
texbake_part txb_descriptor_part(const texbake_atlas *atlas,
                                 const texbake_descriptor_options *options);

/* A glyph's image of that part, or NULL. Start `next` at 0, and ask for the glyphs in order. */
const texbake_atlas_image *txb_descriptor_image(const texbake_atlas *atlas, size_t glyph,
                                                texbake_part part, size_t *next);

#endif
