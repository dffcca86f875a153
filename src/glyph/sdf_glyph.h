/* Distance fields as glyph images. */
#ifndef TXB_GLYPH_SDF_GLYPH_H
#define TXB_GLYPH_SDF_GLYPH_H

#include "glyph/image.h"
#include "glyph/path.h"
#include "sdf/sdf.h"

/* The field of an outline over a box, in scratch memory. */
txb_glyph_image *txb_sdf_draw_glyph(txb_env *env, const FT_Outline *outline, txb_box box,
                                    texbake_type type, float range);

/* Records that a source's picture can have no field. */
void txb_sdf_reject_color_glyph(txb_env *env, const txb_glyph_source *source);

#endif
