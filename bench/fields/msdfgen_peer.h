/* msdfgen behind the same interface as txb_sdf_draw(). */
#ifndef TXB_BENCH_MSDFGEN_PEER_H
#define TXB_BENCH_MSDFGEN_PEER_H

#ifdef __cplusplus
extern "C" {
#endif

#include "sdf/sdf.h"

/* Overlap support and error correction are on. `mend_signs` adds msdfgen's scanline pass between
 * measuring and correcting, which contours that cross themselves need. */
bool txb_msdfgen_draw(const FT_Outline *outline, const txb_sdf *field, bool mend_signs);

#ifdef __cplusplus
}
#endif

#endif
