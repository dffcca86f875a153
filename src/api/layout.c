#include <texbake/layout.h>

#include "base/memory.h"

void texbake_layout_free(texbake_layout *layout)
{
    if (!layout)
        return;
    txb_release(&layout->allocator, layout->lines); /* the other arrays follow in the same block */
    *layout = (texbake_layout){};
}
