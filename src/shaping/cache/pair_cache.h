/* Shapes a run of a TXB_SCRIPT_SIMPLE script from cached segments and the kerning between them.
 *
 * The run is split wherever link_index.h proves that only pair kerning crosses the split, so
 * most segments are one character, and a few are like "ffi". HarfBuzz shapes each segment once, and
 * one pair of segments for each signature (see pair_table.h). */
#ifndef TXB_SHAPING_CACHE_PAIR_CACHE_H
#define TXB_SHAPING_CACHE_PAIR_CACHE_H

#include "shaping/cache/config.h"

/* Returns false if the result cannot be proved equal to HarfBuzz's, or on a failure. */
bool txb_pair_cache_shape(txb_shape_cache_config *config, const txb_shape_request *request,
                          txb_shaped *shaped);

#endif
