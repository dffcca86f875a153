#include "glyph/dilate_kernels.h"

#include <math.h>

constexpr int LANES = 8;

static void update_min_distances(float *squares, size_t stride, txb_box box,
                                 txb_line_segment segment)
{
    float length_squared = segment.dx * segment.dx + segment.dy * segment.dy;
    float inverse = length_squared > 1e-12F ? 1 / length_squared : 0;
    int left = box.left / LANES * LANES;
    int right = (box.right + LANES - 1) / LANES * LANES;
    for (int row = box.top; row < box.bottom; row++) {
        float *line = squares + (size_t)row * stride;
        float y = (float)row - segment.y;
        for (int column = left; column < right; column++) {
            float x = (float)column - segment.x;
            float along = (x * segment.dx + y * segment.dy) * inverse;
            along = along > 0 ? along : 0;
            along = along < 1 ? along : 1;
            float off_x = x - along * segment.dx;
            float off_y = y - along * segment.dy;
            float square = off_x * off_x + off_y * off_y;
            line[column] = TXB_MIN(square, line[column]);
        }
    }
}

static void encode_depths(uint8_t *restrict depths, const float *restrict squares, size_t count,
                          float max_distance)
{
    for (size_t i = 0; i < count; i++)
        depths[i] = txb_encode_depth((int)((max_distance - sqrtf(squares[i])) * 255 + 0.5F));
}

const txb_dilate_kernels TXB_THIS_BUILD(txb_dilate_kernels) = {update_min_distances, encode_depths};
