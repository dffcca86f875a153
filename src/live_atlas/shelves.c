#include "live_atlas/shelves.h"

#include <limits.h>

constexpr int MAX_REGIONS_PER_CELL =
    3; /* the rest of the page, the cell, and the rest of its shelf */

static size_t get_area(txb_box box)
{
    return (size_t)txb_box_width(box) * (size_t)txb_box_height(box);
}

/* A spare region, made free. */
static txb_region *add_region(txb_shelves *shelves, txb_box box, int page, txb_region *shelf)
{
    txb_region *region = TXB_LIST_OWNER(shelves->spare.next, txb_region, link);
    /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): callers see to it that one is spare */
    txb_list_node link = region->link;
    *region = (txb_region){.box = box, .page = page, .is_free = true, .shelf = shelf, .link = link};
    txb_list_append(&shelves->free, &region->link);
    shelves->spare_count--;
    return region;
}

static void drop_region(txb_shelves *shelves, txb_region *region)
{
    txb_list_append(&shelves->spare, &region->link);
    shelves->spare_count++;
}

void txb_shelves_init(txb_shelves *shelves, txb_region *regions, size_t region_count, int page_size,
                      int page_count)
{
    *shelves = (txb_shelves){.regions = regions, .page_size = page_size, .page_count = page_count};
    txb_list_init(&shelves->free);
    txb_list_init(&shelves->spare);
    for (size_t i = 0; i < region_count; i++) {
        txb_list_init(&regions[i].link);
        drop_region(shelves, &regions[i]);
    }
    for (int page = 0; page < page_count; page++)
        add_region(shelves, (txb_box){0, 0, page_size, page_size}, page, nullptr);
}

/* Heights come in steps of an eighth to a quarter, so that similar glyphs share a shelf. */
static int get_shelf_height(int height)
{
    int step = TXB_MAX(txb_power_of_two_above(height) / 8, 4);
    return (int)txb_round_up((size_t)height, (size_t)step);
}

bool txb_region_fits(const txb_region *region, txb_allocation_request request)
{
    int height = txb_box_height(region->box);
    if (txb_box_width(region->box) < request.width || height < request.height)
        return false;
    return !region->shelf ||
           (!region->shelf->is_closed &&
            (request.allows_any_shelf || height <= get_shelf_height(request.height) * 3 / 2));
}

/* Prefers a shelf of the right height, then a new one, then the lowest of those that are too high;
 * and among equals the narrowest gap. */
static txb_region *find_free_region(const txb_shelves *shelves, txb_allocation_request request)
{
    int requested = get_shelf_height(request.height);
    txb_region *best = nullptr;
    int64_t least_cost = INT64_MAX;
    for (txb_list_node *link = shelves->free.next; link != &shelves->free; link = link->next) {
        txb_region *region = TXB_LIST_OWNER(link, txb_region, link);
        if (!txb_region_fits(region, request))
            continue;
        int region_height = txb_box_height(region->box);
        int64_t rank = !region->shelf ? 1 : 2 * (region_height > requested);
        int64_t cost = rank << 32 | region_height << 16 | txb_box_width(region->box);
        if (cost < least_cost) {
            least_cost = cost;
            best = region;
        }
    }
    return best;
}

/* Takes the first `length` pixels of a free region, and leaves the rest free. */
static void cut(txb_shelves *shelves, txb_region *region, int length)
{
    txb_box rest = region->box;
    if (region->shelf)
        region->box.right = rest.left += length;
    else
        region->box.bottom = rest.top = TXB_MIN(rest.top + length, rest.bottom);
    region->is_free = false;
    txb_list_remove(&region->link);
    if (txb_box_is_empty(rest))
        return;
    txb_region *added = add_region(shelves, rest, region->page, region->shelf);
    added->before = region;
    added->after = region->after;
    if (region->after)
        region->after->before = added;
    region->after = added;
}

bool txb_shelves_can_split(const txb_shelves *shelves)
{
    return shelves->spare_count >= MAX_REGIONS_PER_CELL;
}

txb_region *txb_shelf_allocate(txb_shelves *shelves, txb_allocation_request request)
{
    txb_region *region =
        txb_shelves_can_split(shelves) ? find_free_region(shelves, request) : nullptr;
    if (!region)
        return nullptr;
    if (!region->shelf) {
        cut(shelves, region, get_shelf_height(request.height));
        region = add_region(shelves, region->box, region->page, region);
    }
    cut(shelves, region, request.width);
    region->shelf->cells_taken++;
    shelves->area_taken += get_area(region->box);
    return region;
}

static void absorb_next(txb_shelves *shelves, txb_region *region)
{
    txb_region *next = region->after;
    region->box = txb_box_union(region->box, next->box);
    region->after = next->after;
    if (next->after)
        next->after->before = region;
    drop_region(shelves, next);
}

/* Returns the free region that it has become a part of. */
static txb_region *set_free(txb_shelves *shelves, txb_region *region)
{
    region->is_free = true;
    txb_list_append(&shelves->free, &region->link);
    if (region->after && region->after->is_free)
        absorb_next(shelves, region);
    if (region->before && region->before->is_free) {
        region = region->before;
        absorb_next(shelves, region);
    }
    return region;
}

const txb_region *txb_shelf_free(txb_shelves *shelves, txb_region *cell)
{
    txb_region *shelf = cell->shelf;
    shelves->area_taken -= get_area(cell->box);
    cell = set_free(shelves, cell);
    if (--shelf->cells_taken)
        return cell;
    drop_region(shelves, cell);
    shelves->closed_count -= shelf->is_closed;
    shelf->is_closed = false;
    return set_free(shelves, shelf);
}

static int count_cells(const txb_region *first, int height)
{
    int count = 0;
    for (const txb_region *shelf = first; shelf; shelf = shelf->after) {
        count += shelf->cells_taken;
        if (shelf->box.bottom - first->box.top >= height)
            return count;
    }
    return INT_MAX;
}

void txb_shelf_begin_defragment(txb_shelves *shelves, int height)
{
    size_t side = (size_t)shelves->page_size;
    if (shelves->closed_count ||
        shelves->area_taken > side * side * (size_t)shelves->page_count / 2)
        return;
    txb_region *best = nullptr;
    int fewest = INT_MAX;
    for (int page = 0; page < shelves->page_count; page++) {
        for (txb_region *first = &shelves->regions[page]; first; first = first->after) {
            int count = count_cells(first, height);
            if (count < fewest) {
                fewest = count;
                best = first;
            }
        }
    }
    for (txb_region *shelf = best; shelf && shelf->box.top < best->box.top + height;
         shelf = shelf->after) {
        shelf->is_closed = !shelf->is_free;
        shelves->closed_count += shelf->is_closed;
    }
}
