/* A skyline packer takes the slots from the tallest down. It works in blocks, on cells that hold a
 * slot and its spacing. A few page sizes are tried, and the one of least area wins. */
#include "atlas/pack.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/math.h"

constexpr int COMPRESSION_BLOCK = 4; /* sides that are multiples of it suit compressed textures */
constexpr int MAX_TRIALS = 16;
/* The cells placed in all trials. A large set packs well at any width. */
constexpr int TRIAL_BUDGET = 16000;

typedef struct cell {
    int width, height;
    txb_pack_rect *slot;
} cell;

typedef struct packer {
    txb_pack_options options;
    int side; /* the longest that a page may have */
    int gap;
    cell *cells;
    size_t count;
    double area;
    int widest, tallest;
} packer;

typedef struct position {
    int page, x, y; /* in blocks */
} position;

/* One page size that the cells are placed on. */
typedef struct trial {
    int width, height;
    position *positions; /* for each cell */
    txb_pack_result result;
} trial;

/* A level part of the skyline, which extends to the next segment's `x`. */
typedef struct segment {
    int x, y;
} segment;

/* Adjacent segments differ in `y`, which keeps the list short: stb_rect_pack gives the same
 * positions, but does not merge them and takes several times as long. */
typedef struct skyline {
    segment *segments; /* segments[count].x is the page's width */
    size_t count;
} skyline;

static int to_blocks(txb_pack_options options, int length)
{
    return (length + options.block - 1) / options.block;
}

static int get_max_page_side(txb_pack_options options)
{
    int side =
        options.power_of_two ? txb_power_of_two_above(options.max_size + 1) / 2 : options.max_size;
    return side / options.block;
}

int txb_pack_get_max_side(txb_pack_options options)
{
    return (get_max_page_side(options) - to_blocks(options, options.spacing)) * options.block;
}

/* The order is total, so that every qsort() gives the same. */
static int compare_cells(const void *left, const void *right)
{
    const cell *a = left;
    const cell *b = right;
    if (a->height != b->height)
        return b->height - a->height;
    return a->width != b->width ? b->width - a->width : (a->slot > b->slot) - (a->slot < b->slot);
}

static int round_side(const packer *state, int side)
{
    size_t step = (size_t)to_blocks(state->options, COMPRESSION_BLOCK);
    side = state->options.power_of_two ? txb_power_of_two_above(side)
                                       : (int)txb_round_up((size_t)side, step);
    return TXB_MIN(side, state->side);
}

static void reset_skyline(skyline *line, int width)
{
    line->segments[0] = (segment){0, 0};
    line->segments[1] = (segment){width, -1};
    line->count = 1;
}

/* Returns the index of the first segment at which a cell of `width` gets the least `y`. */
static size_t find_lowest_segment(const skyline *line, int width, int *y)
{
    const segment *segments = line->segments;
    size_t best = 0;
    int best_y = INT32_MAX;
    for (size_t i = 0; segments[i].x + width <= segments[line->count].x; i++) {
        int max_y = 0;
        for (size_t j = i; max_y < best_y && segments[j].x < segments[i].x + width; j++)
            max_y = TXB_MAX(max_y, segments[j].y);
        best = max_y < best_y ? i : best;
        best_y = TXB_MIN(best_y, max_y);
    }
    *y = best_y;
    return best;
}

/* Sets the skyline to `y` over `width`, from the start of segment `first`. */
static void raise_skyline(skyline *line, size_t first, int width, int y)
{
    segment *segments = line->segments;
    int left = segments[first].x;
    size_t last = first; /* the segment that continues on the right */
    while (last < line->count && segments[last + 1].x <= left + width)
        last++;
    segment added[2] = {{left, y}, {left + width, segments[last].y}};
    size_t start = first > 0 && segments[first - 1].y == y;
    size_t added_count = (added[1].y == y ? 1U : 2U) - start;
    memmove(segments + first + added_count, segments + last + 1,
            (line->count - last) * sizeof *segments);
    for (size_t i = 0; i < added_count; i++)
        segments[first + i] = added[start + i];
    line->count = first + added_count + line->count - last - 1;
}

/* A cell that does not fit starts the next page, so the time stays linear. */
static bool run_trial(txb_env *env, const packer *state, trial *attempt)
{
    txb_mark mark = env->scratch.top;
    skyline line = {txb_scratch_allocate(env, (size_t)attempt->width + 1, sizeof(segment)), 0};
    if (!line.segments)
        return false;
    txb_pack_result used = {1, 1, 1};
    reset_skyline(&line, attempt->width);
    for (size_t i = 0; i < state->count; i++) {
        cell next = state->cells[i];
        int y = 0;
        size_t index = find_lowest_segment(&line, next.width, &y);
        if (y > attempt->height - next.height) {
            used.page_count++;
            reset_skyline(&line, attempt->width);
            index = find_lowest_segment(&line, next.width, &y);
        }
        int x = line.segments[index].x;
        raise_skyline(&line, index, next.width, y + next.height);
        attempt->positions[i] = (position){used.page_count - 1, x, y};
        used.width = TXB_MAX(used.width, x + next.width);
        used.height = TXB_MAX(used.height, y + next.height);
    }
    txb_arena_rewind(&env->scratch, mark);
    attempt->result = (txb_pack_result){round_side(state, used.width),
                                        round_side(state, used.height), used.page_count};
    return true;
}

static bool is_better(txb_pack_result a, txb_pack_result b)
{
    if (a.page_count != b.page_count)
        return a.page_count < b.page_count;
    int saved = b.width * b.height - a.width * a.height;
    return saved ? saved > 0 : abs(a.width - a.height) < abs(b.width - b.height);
}

/* Replaces `best` if pages of `width` are better. */
static bool try_width(txb_env *env, const packer *state, int width, trial *best)
{
    trial attempt = {
        width, state->side, txb_scratch_allocate(env, state->count, sizeof(position)), {}};
    if (!attempt.positions || !run_trial(env, state, &attempt))
        return false;
    *best = !best->positions || is_better(attempt.result, best->result) ? attempt : *best;
    return true;
}

/* Tries widths from that of a square upwards, and lastly the widest if no other gives one page. */
static bool find_best_width(txb_env *env, const packer *state, trial *best)
{
    size_t max_count = state->options.power_of_two
                           ? 2
                           : TXB_CLAMP(TRIAL_BUDGET / (state->count + 1), 1U, (size_t)MAX_TRIALS);
    double growth = state->options.power_of_two ? 2 : 1.03;
    double target_width = TXB_MAX(sqrt(state->area), state->widest);
    *best = (trial){};
    int width = 0;
    for (size_t i = 0; !best->positions || (i < max_count && width < state->side);
         i++, target_width *= growth) {
        width = round_side(state, (int)TXB_MIN(ceil(target_width), state->side));
        if (!try_width(env, state, width, best))
            return false;
    }
    return best->result.page_count == 1 || width == state->side ||
           try_width(env, state, state->side, best);
}

/* Pages are equal in size, so lower ones save what the last would leave empty. */
static bool balance_pages(txb_env *env, const packer *state, trial *best)
{
    const double growth = 1.03;
    int page_count = best->result.page_count;
    best->width = state->side;
    best->height = TXB_MAX((int)(state->area / page_count / state->side), state->tallest);
    do {
        best->height = round_side(state, (int)ceil(best->height * growth));
        if (!run_trial(env, state, best))
            return false;
    } while (best->result.page_count > page_count && best->height < state->side);
    return true;
}

bool txb_pack(txb_env *env, txb_pack_options options, txb_pack_rect *slots, size_t count,
              txb_pack_result *packing)
{
    packer state = {.options = options,
                    .side = get_max_page_side(options),
                    .gap = to_blocks(options, options.spacing),
                    .cells = txb_scratch_allocate(env, count, sizeof(cell)),
                    .count = count,
                    .widest = 1};
    if (!state.cells)
        return false;
    for (size_t i = 0; i < count; i++) {
        cell *added = &state.cells[i];
        *added = (cell){to_blocks(options, slots[i].width) + state.gap,
                        to_blocks(options, slots[i].height) + state.gap, &slots[i]};
        state.area += (double)added->width * added->height;
        state.widest = TXB_MAX(state.widest, added->width);
        state.tallest = TXB_MAX(state.tallest, added->height);
    }
    qsort(state.cells, count, sizeof *state.cells, compare_cells);
    trial best;
    if (!find_best_width(env, &state, &best) ||
        (best.result.page_count > 1 && !balance_pages(env, &state, &best)))
        return false;
    int margin = (state.gap + 1) / 2;
    for (size_t i = 0; i < count; i++) {
        txb_pack_rect *slot = state.cells[i].slot;
        slot->page = best.positions[i].page;
        slot->x = (best.positions[i].x + margin) * options.block;
        slot->y = (best.positions[i].y + margin) * options.block;
    }
    *packing = best.result;
    packing->width *= options.block;
    packing->height *= options.block;
    return true;
}
