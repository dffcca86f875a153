/* A layout as the data that users see. */
#ifndef TXB_LAYOUT_PUBLIC_LAYOUT_H
#define TXB_LAYOUT_PUBLIC_LAYOUT_H

#include "layout/layout.h"

/* The arrays are one allocation, which starts with the lines. `metrics` say where the layout lies
 * in its image. */
bool txb_layout_export(txb_env *env, txb_layout *layout, const texbake_metrics *metrics,
                       texbake_layout *exported);

#endif
