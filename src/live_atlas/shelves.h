/* Rectangles of pages, taken and given back in any order.
 *
 * A page is cut from top to bottom into shelves, and a shelf from left to right into cells. Free
 * neighbours merge at both levels, so an emptied shelf can be cut anew for another size. */
#ifndef TXB_LIVE_ATLAS_SHELVES_H
#define TXB_LIVE_ATLAS_SHELVES_H

#include "base/math.h"
#include "live_atlas/list.h"

/* A shelf or a cell. */
typedef struct txb_region {
    txb_box box;
    int page;
    bool is_free;
    bool is_closed;                    /* a shelf that takes nothing more until it is empty */
    int cells_taken;                   /* of a shelf */
    struct txb_region *shelf;          /* NULL for a shelf */
    struct txb_region *before, *after; /* its neighbours on the page or the shelf */
    txb_list_node link;                /* among the free or the spare ones */
} txb_region;

typedef struct txb_shelves {
    txb_region *regions; /* the first are the top shelves of the pages */
    int page_size, page_count;
    txb_list_node free, spare; /* a spare region stands for no part of a page */
    size_t spare_count;
    size_t area_taken;
    int closed_count;
} txb_shelves;

/* Borrows the regions, of which there are more than pages. */
void txb_shelves_init(txb_shelves *shelves, txb_region *regions, size_t region_count, int page_size,
                      int page_count);

/* The size of a cell to allocate. */
typedef struct txb_allocation_request {
    int width, height;
    bool allows_any_shelf; /* even one far too high, which it may then keep from taller images */
} txb_allocation_request;

/* Whether the request can be cut from a free region. */
bool txb_region_fits(const txb_region *region, txb_allocation_request request);

/* Whether enough regions are spare to take a cell. */
bool txb_shelves_can_split(const txb_shelves *shelves);

/* A cell as wide as needed and at least as high, or NULL if there is no room. */
txb_region *txb_shelf_allocate(txb_shelves *shelves, txb_allocation_request request);

/* Returns the free region that the cell has become a part of. */
const txb_region *txb_shelf_free(txb_shelves *shelves, txb_region *cell);

/* A few cells on each shelf can keep a tall one out of pages that are mostly free. This then closes
 * the run of shelves of that height with the fewest cells, for their owner to move elsewhere. */
void txb_shelf_begin_defragment(txb_shelves *shelves, int height);

#endif
