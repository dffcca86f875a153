#include "glyph/resize.h"

#include "base/math.h"

#define STB_IMAGE_RESIZE_STATIC
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STBIR_ASSERT(condition) ((void)0)
#define STBIR_MALLOC(size, env) txb_scratch_allocate(env, size, 1)
#define STBIR_FREE(block, env) ((void)(block), (void)(env))

#ifdef TXB_HAS_STB_RESIZE_2
#define STBIR_NO_SIMD /* its vector paths round differently from one another */
#include <stb_image_resize2.h>
#else
#include <stb_image_resize.h>
#endif

bool txb_resize(txb_env *env, const uint8_t *pixels, int width, int height, int stride,
                uint8_t *resized, int new_width, int new_height, int new_stride, txb_filter filter)
{
    stbir_filter kernel = filter == TXB_FILTER_SMOOTH ? STBIR_FILTER_CATMULLROM : STBIR_FILTER_BOX;
#ifdef TXB_HAS_STB_RESIZE_2
    STBIR_RESIZE job;
    stbir_resize_init(&job, pixels, width, height, stride, resized, new_width, new_height,
                      new_stride, STBIR_RGBA_PM, STBIR_TYPE_UINT8);
    stbir_set_user_data(&job, env);
    stbir_set_filters(&job, kernel, kernel);
    bool is_done = stbir_resize_extended(&job);
#else
    bool is_done = stbir_resize_uint8_generic(
        pixels, width, height, stride, resized, new_width, new_height, new_stride, 4, 3,
        STBIR_FLAG_ALPHA_PREMULTIPLIED, STBIR_EDGE_CLAMP, kernel, STBIR_COLORSPACE_LINEAR, env);
#endif
    /* A sharp filter can overshoot, and a premultiplied colour must not pass its alpha. */
    for (int y = 0; is_done && filter == TXB_FILTER_SMOOTH && y < new_height; y++) {
        uint8_t *row = resized + (size_t)y * (size_t)new_stride;
        for (int i = 0; i < 4 * new_width; i++)
            row[i] = TXB_MIN(row[i], row[i | 3]);
    }
    return is_done || TXB_FAIL_MEMORY(env);
}
