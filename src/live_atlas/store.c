#include "live_atlas/store.h"

#include <string.h>

#include "base/memory.h"

constexpr int BORDER = 1; /* of clear texels, so that filtering reads no neighbour */
constexpr int TEXELS_PER_REGION =
    128; /* smaller images run out of regions before they fill the pages */
constexpr int EXTRA_REGIONS = 16;

bool txb_live_store_init(txb_env *env, txb_live_store *store, texbake_live_options options)
{
    *store = (txb_live_store){.options = options};
    uint64_t texels =
        (uint64_t)options.page_size * (uint64_t)options.page_size * (uint64_t)options.page_count;
    if (texels > PTRDIFF_MAX / 8)
        return TXB_FAIL_MEMORY(env);
    size_t count = (size_t)texels / TEXELS_PER_REGION + EXTRA_REGIONS;
    store->bucket_count = (size_t)txb_power_of_two_above((int)count);
    if (!(store->pixels = txb_heap_allocate(env, 4 * (size_t)texels)) ||
        !(store->shelves.regions = txb_heap_allocate(env, count * sizeof(txb_region))) ||
        !(store->images = txb_heap_allocate(env, count * sizeof(txb_live_image))) ||
        !(store->buckets = txb_heap_allocate(env, store->bucket_count * sizeof(txb_live_image *))))
        return false;
    for (size_t i = 0; i < store->bucket_count; i++)
        store->buckets[i] = nullptr;
    txb_list_init(&store->by_age);
    txb_list_init(&store->to_upload);
    txb_shelves_init(&store->shelves, store->shelves.regions, count, options.page_size,
                     options.page_count);
    return true;
}

void txb_live_store_deinit(const texbake_allocator *allocator, txb_live_store *store)
{
    txb_release(allocator, store->buckets);
    txb_release(allocator, store->images);
    txb_release(allocator, store->shelves.regions);
    txb_release(allocator, store->pixels);
}

static txb_live_image **get_bucket(const txb_live_store *store, txb_hash128 key)
{
    uint64_t mixed = (key.low ^ key.high) * 0x9E3779B97F4A7C15U >> 32;
    return &store->buckets[mixed & (store->bucket_count - 1)];
}

static txb_live_image *get_region_image(const txb_live_store *store, const txb_region *cell)
{
    return &store->images[cell - store->shelves.regions];
}

/* An image on a closed shelf is passed over, so that it is drawn anew elsewhere and ages here. */
const txb_live_image *txb_live_store_find(txb_live_store *store, txb_hash128 key)
{
    for (txb_live_image *image = *get_bucket(store, key); image; image = image->next_in_bucket) {
        if (image->key.low != key.low || image->key.high != key.high)
            continue;
        if (image->frame == store->frame)
            return image;
        if (store->shelves.closed_count && image->cell->shelf->is_closed)
            continue;
        image->frame = store->frame;
        txb_list_append(&store->by_age, &image->by_age);
        return image;
    }
    return nullptr;
}

const txb_region *txb_live_store_remove(txb_live_store *store, txb_live_image *image)
{
    txb_live_image **link = get_bucket(store, image->key);
    while (*link != image)
        link = &(*link)->next_in_bucket;
    *link = image->next_in_bucket;
    txb_list_remove(&image->by_age);
    txb_list_remove(&image->to_upload);
    return txb_shelf_free(&store->shelves, image->cell);
}

/* NULL if every image is in flight. */
static const txb_region *evict_oldest(txb_live_store *store)
{
    if (txb_list_is_empty(&store->by_age))
        return nullptr;
    txb_live_image *oldest = TXB_LIST_OWNER(store->by_age.next, txb_live_image, by_age);
    bool is_in_flight = store->frame - oldest->frame < (uint64_t)store->options.frames_in_flight;
    return is_in_flight ? nullptr : txb_live_store_remove(store, oldest);
}

static txb_region *allocate_with_eviction(txb_live_store *store, txb_allocation_request request)
{
    txb_shelves *shelves = &store->shelves;
    while (!txb_shelves_can_split(shelves)) {
        if (!evict_oldest(store))
            return nullptr;
    }
    txb_region *cell = txb_shelf_allocate(shelves, request);
    while (!cell && !request.allows_any_shelf) {
        const txb_region *freed = evict_oldest(store);
        request.allows_any_shelf = !freed;
        if (!freed || txb_region_fits(freed, request))
            cell = txb_shelf_allocate(shelves, request);
    }
    return cell;
}

static txb_region *allocate_cell(txb_env *env, txb_live_store *store, int width, int height)
{
    const texbake_live_options *options = &store->options;
    if (TXB_MAX(width, height) > options->page_size) {
        txb_record_failure(env, TEXBAKE_ERROR_LIMIT,
                           "a glyph needs %d x %d pixels, and the live atlas's page_size is %d",
                           width, height, options->page_size);
        return nullptr;
    }
    txb_region *cell =
        allocate_with_eviction(store, (txb_allocation_request){width, height, false});
    if (cell)
        return cell;
    txb_shelf_begin_defragment(&store->shelves, height);
    txb_record_failure(env, TEXBAKE_ERROR_LIMIT,
                       "the live atlas is full: the frames in flight leave no room for a glyph of "
                       "%d x %d pixels; raise page_size from %d, or page_count from %d",
                       width, height, options->page_size, options->page_count);
    return nullptr;
}

txb_live_image *txb_live_store_add(txb_env *env, txb_live_store *store, txb_hash128 key,
                                   txb_box box)
{
    txb_box bordered = txb_box_grow(box, BORDER);
    txb_region *cell = allocate_cell(env, store, txb_box_width(bordered), txb_box_height(bordered));
    if (!cell)
        return nullptr;
    for (int y = cell->box.top; y < cell->box.bottom; y++)
        memset(txb_live_store_texel(store, cell->page, cell->box.left, y), 0,
               4 * (size_t)txb_box_width(cell->box));

    txb_live_image *image = get_region_image(store, cell);
    txb_live_image **bucket = get_bucket(store, key);
    *image = (txb_live_image){.key = key,
                              .next_in_bucket = *bucket,
                              .frame = store->frame,
                              .cell = cell,
                              .box = box,
                              .page = cell->page,
                              .x = cell->box.left + BORDER,
                              .y = cell->box.top + BORDER};
    *bucket = image;
    txb_list_init(&image->by_age);
    txb_list_append(&store->by_age, &image->by_age);
    txb_list_init(&image->to_upload);
    txb_list_append(&store->to_upload, &image->to_upload);
    return image;
}

static bool has_pending_upload(const txb_live_store *store, const txb_region *cell)
{
    return cell && !cell->is_free && !txb_list_is_empty(&get_region_image(store, cell)->to_upload);
}

/* Neighbours on a shelf go as one rectangle. */
bool txb_live_store_next_upload(txb_live_store *store, texbake_live_upload *upload)
{
    if (txb_list_is_empty(&store->to_upload))
        return false;
    const txb_region *cell = TXB_LIST_OWNER(store->to_upload.next, txb_live_image, to_upload)->cell;
    while (has_pending_upload(store, cell->before))
        cell = cell->before;
    int page = cell->page;
    txb_box box = cell->box;
    for (; has_pending_upload(store, cell); cell = cell->after) {
        box.right = cell->box.right;
        txb_list_remove(&get_region_image(store, cell)->to_upload);
    }
    *upload = (texbake_live_upload){.page = page,
                                    .x = box.left,
                                    .y = box.top,
                                    .width = txb_box_width(box),
                                    .height = txb_box_height(box),
                                    .pixels = txb_live_store_texel(store, page, box.left, box.top),
                                    .stride = txb_live_store_stride(store)};
    return true;
}

void txb_live_store_upload_again(txb_live_store *store)
{
    for (txb_list_node *link = store->by_age.next; link != &store->by_age; link = link->next)
        txb_list_append(&store->to_upload,
                        &TXB_LIST_OWNER(link, txb_live_image, by_age)->to_upload);
}
