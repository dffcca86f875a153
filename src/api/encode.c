#include <texbake/atlas.h>

#include "api/context.h"
#include "base/memory.h"
#include "export/metrics_json.h"
#include "image/image_file.h"
#include "style/distance_field.h"

void texbake_buffer_free(texbake_buffer *buffer)
{
    if (!buffer)
        return;
    txb_release(&buffer->allocator, buffer->bytes);
    *buffer = (texbake_buffer){};
}

static bool begin_encoding(texbake_context *context, texbake_buffer *buffer)
{
    if (buffer)
        *buffer = (texbake_buffer){};
    return txb_call_begin(context) && TXB_REQUIRE(context, buffer);
}

static bool encode_image(texbake_context *context, const texbake_image *image,
                         texbake_encode_options options, texbake_buffer *file)
{
    txb_env *env = &context->env;
    if (TXB_MIN(image->width, image->height) < 1 ||
        TXB_MAX(image->width, image->height) > TEXBAKE_MAX_IMAGE_SIDE)
        return TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT,
                        "the image is %d x %d pixels, and a side must be from 1 to %d",
                        image->width, image->height, TEXBAKE_MAX_IMAGE_SIDE);
    if (!txb_check_choice(env, "container", options.container, TEXBAKE_CONTAINER_RAW) ||
        !txb_check_choice(env, "alpha", options.alpha, TEXBAKE_ALPHA_PREMULTIPLIED_LINEAR) ||
        !txb_check_choice(env, "channels", options.channels, TEXBAKE_CHANNELS_ALPHA) ||
        !txb_check_range(env, "threads", options.threads, 0, TEXBAKE_MAX_THREADS))
        return false;
    if (options.mipmaps && options.container != TEXBAKE_CONTAINER_KTX2)
        return TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT, "only KTX2 can hold mipmaps");
    bool is_field = txb_is_distance_field(image->type);
    if (is_field && options.alpha != TEXBAKE_ALPHA_DEFAULT)
        return TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT,
                        "a distance field is data, and has no alpha mode");
    if (image->type > TEXBAKE_TYPE_SDF && options.channels != TEXBAKE_CHANNELS_RGBA)
        return TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT,
                        "an MSDF or MTSDF does not fit in one channel");
    txb_slice bytes;
    txb_image_view texels = {image->pixels, image->width, image->height, 4};
    return txb_image_file_write(env, texels, options, is_field, &bytes) &&
           txb_copy_to_buffer(context, bytes, file);
}

texbake_status texbake_encode_image(texbake_context *context, const texbake_image *image,
                                    const texbake_encode_options *options, texbake_buffer *file)
{
    const texbake_encode_options defaults = {};
    return txb_call_end(context,
                        begin_encoding(context, file) && TXB_REQUIRE(context, image) &&
                            TXB_REQUIRE(context, image->pixels) &&
                            encode_image(context, image, options ? *options : defaults, file));
}

/* `user` is a texbake_buffer. If it has no bytes, this only counts. */
static bool append_chunk(void *user, txb_slice chunk)
{
    texbake_buffer *buffer = user;
    if (buffer->bytes)
        memcpy(buffer->bytes + buffer->size, chunk.text, chunk.length);
    buffer->size += chunk.length;
    return true;
}

/* Measures the file first, so that the buffer is its only copy. */
static bool encode_metrics(txb_env *env, const texbake_layout *layout, texbake_buffer *file)
{
    texbake_buffer counter = {};
    if (!txb_metrics_json_write(env, layout, append_chunk, &counter))
        return false;
    *file = (texbake_buffer){txb_heap_allocate(env, counter.size + 1), 0, env->allocator};
    if (!file->bytes || !txb_metrics_json_write(env, layout, append_chunk, file)) {
        texbake_buffer_free(file);
        return false;
    }
    file->bytes[file->size] = 0;
    return true;
}

texbake_status texbake_encode_metrics(texbake_context *context, const texbake_layout *layout,
                                      texbake_buffer *file)
{
    return txb_call_end(context, begin_encoding(context, file) && TXB_REQUIRE(context, layout) &&
                                     encode_metrics(&context->env, layout, file));
}

static bool decode_text(texbake_context *context, const char *bytes, size_t size,
                        const char *encoding, texbake_buffer *text)
{
    if (size > TEXBAKE_MAX_FILE_BYTES)
        return TXB_FAIL(&context->env, TEXBAKE_ERROR_LIMIT,
                        "the file is larger than the limit of %d MiB",
                        TEXBAKE_MAX_FILE_BYTES >> 20);
    txb_string decoded;
    return txb_unicode_decode(&context->env, size ? bytes : "", size, encoding, &decoded) &&
           txb_copy_to_buffer(context, (txb_slice){decoded.items, decoded.count}, text);
}

texbake_status texbake_decode_text(texbake_context *context, const void *bytes, size_t size,
                                   const char *encoding, texbake_buffer *text)
{
    return txb_call_end(context, begin_encoding(context, text) &&
                                     (!size || TXB_REQUIRE(context, bytes)) &&
                                     decode_text(context, bytes, size, encoding, text));
}
