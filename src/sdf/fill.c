/* Which texels are inside, by the non-zero rule along each row of centres. Only texels that are far
 * from the boundary keep this answer, so it does not matter which way a tie goes. */
#include <string.h>

#include "base/rgba32.h"
#include "sdf/shape.h"

typedef struct crossing {
    int column; /* the first texel to its right */
    int32_t weight;
    size_t next; /* in the same row, counted from 1; 0 ends the list */
} crossing;

typedef struct scanlines {
    int width, height;
    size_t *first_crossings; /* for each row */
    TXB_ARRAY(crossing) crossings;
} scanlines;

static int get_first_texel(double units, int texel_count)
{
    int64_t texel = txb_ceil(units / TXB_SDF_UNITS_PER_TEXEL);
    return (int)TXB_CLAMP(texel, 0, texel_count);
}

static bool add_crossings(txb_env *env, scanlines *lines, txb_segment s)
{
    if (s.from.y > s.to.y)
        s = txb_segment_reverse(s);
    int top = get_first_texel(s.from.y, lines->height);
    int bottom = get_first_texel(s.to.y, lines->height);
    if (top == bottom)
        return true;
    if (!TXB_RESERVE(env, &lines->crossings, (size_t)(bottom - top)))
        return false;

    double slope = (double)(s.to.x - s.from.x) / (s.to.y - s.from.y);
    for (int y = top; y < bottom; y++) {
        int column = get_first_texel(s.from.x + slope * (y * TXB_SDF_UNITS_PER_TEXEL - s.from.y),
                                     lines->width);
        lines->crossings.items[lines->crossings.count++] =
            (crossing){column, s.weight, lines->first_crossings[y]};
        lines->first_crossings[y] = lines->crossings.count;
    }
    return true;
}

/* `winding_changes` holds the change in the winding number before each texel. */
static void fill_row(const txb_sdf *field, int y, const int32_t *winding_changes)
{
    size_t width = (size_t)txb_box_width(field->box);
    uint8_t *row = txb_sdf_get_texel(field, 0, y);
    int32_t winding = 0;
    if (field->type == TEXBAKE_TYPE_SDF) {
        for (size_t x = 0; x < width; x++)
            row[x] = (winding += winding_changes[x]) ? UINT8_MAX : 0;
        return;
    }
    for (size_t x = 0; x < width; x++)
        txb_rgba32_store(row + 4 * x, (winding += winding_changes[x]) ? UINT32_MAX : 0);
}

bool txb_sdf_shape_fill(txb_env *env, const txb_sdf_shape *shape, const txb_sdf *field)
{
    scanlines lines = {.width = txb_box_width(field->box), .height = txb_box_height(field->box)};
    size_t change_count = (size_t)lines.width + 1;
    int32_t *winding_changes = txb_scratch_allocate(env, change_count, sizeof *winding_changes);
    lines.first_crossings = txb_scratch_allocate_zeroed(env, (size_t)lines.height, sizeof(size_t));
    if (!winding_changes || !lines.first_crossings ||
        !TXB_RESERVE(env, &lines.crossings, shape->segments.count))
        return false;
    for (size_t i = 0; i < shape->segments.count; i++)
        if (!add_crossings(env, &lines, shape->segments.items[i]))
            return false;

    for (int y = 0; y < lines.height; y++) {
        memset(winding_changes, 0, change_count * sizeof *winding_changes);
        for (size_t link = lines.first_crossings[y]; link;) {
            const crossing *at = &lines.crossings.items[link - 1];
            winding_changes[at->column] += at->weight;
            link = at->next;
        }
        fill_row(field, y, winding_changes);
    }
    return true;
}
