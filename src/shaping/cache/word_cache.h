/* Shapes a run from cached words.
 *
 * Where lookup_analysis.h proves that no rule crosses a space, a word needs no more context than
 * the space on each side of it. HarfBuzz shapes only the words that are not cached. */
#ifndef TXB_SHAPING_CACHE_WORD_CACHE_H
#define TXB_SHAPING_CACHE_WORD_CACHE_H

#include "shaping/cache/config.h"

/* Returns false if the result cannot be proved equal to HarfBuzz's, or on a failure. */
bool txb_word_cache_shape(const txb_shape_cache_config *config, const txb_shape_request *request,
                          txb_shaped *shaped);

#endif
