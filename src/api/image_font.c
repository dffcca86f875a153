#include "api/context.h"
#include "image/png.h"

static bool check_code_point(txb_env *env, uint32_t code_point)
{
    constexpr uint32_t MAX_CODE_POINT = 0x10FFFF;
    hb_unicode_general_category_t category =
        hb_unicode_general_category(hb_unicode_funcs_get_default(), code_point);
    return (code_point <= MAX_CODE_POINT && category != HB_UNICODE_GENERAL_CATEGORY_CONTROL &&
            category != HB_UNICODE_GENERAL_CATEGORY_SURROGATE) ||
           TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT,
                    "U+%04X is not a printable character, so it cannot have an image",
                    (unsigned)code_point);
}

/* Validates `image`, and sets its `pixels`, `width` and `height` if it is a PNG. */
static bool decode_image(txb_env *env, texbake_character_image *image)
{
    const char *name = txb_format(env, "the image of U+%04X", (unsigned)image->code_point);
    if (!name || !check_code_point(env, image->code_point))
        return false;
    if (!image->png == !image->pixels)
        return TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT, "%s must have either png or pixels", name);
    if (image->pixels)
        return (TXB_CHECK_RANGE(env, image->width, 1, TEXBAKE_MAX_FONT_SIZE) &&
                TXB_CHECK_RANGE(env, image->height, 1, TEXBAKE_MAX_FONT_SIZE)) ||
               txb_prefix_failure(env, name);
    txb_image_view view;
    if (!txb_png_read(env, image->png, image->png_size, name, &view))
        return false;
    image->pixels = view.bytes;
    image->width = view.width;
    image->height = view.height;
    return true;
}

static texbake_font *open_images(texbake_context *context, const texbake_character_image *images,
                                 size_t image_count, const texbake_image_font_options *options)
{
    constexpr int MAX_IMAGE_COUNT = UINT16_MAX - 1; /* with the box and the space, 2^16 glyphs */
    txb_env *env = &context->env;
    if (!txb_check_range(env, "image_count", (double)image_count, 1, MAX_IMAGE_COUNT) ||
        !TXB_CHECK_RANGE(env, options->size, 0, TEXBAKE_MAX_FONT_SIZE) ||
        !TXB_CHECK_RANGE(env, options->descent, 0, TEXBAKE_MAX_FONT_SIZE))
        return nullptr;
    texbake_character_image *decoded = txb_scratch_allocate(env, image_count, sizeof *decoded);
    if (!decoded)
        return nullptr;
    for (size_t i = 0, byte_count = 0; i < image_count; i++) {
        decoded[i] = images[i];
        if (!decode_image(env, &decoded[i]))
            return nullptr;
        byte_count += 4 * (size_t)decoded[i].width * (size_t)decoded[i].height;
        if (byte_count > TEXBAKE_MAX_FILE_BYTES) {
            txb_record_failure(env, TEXBAKE_ERROR_LIMIT,
                               "the pixels of the images exceed the limit of %d MiB",
                               TEXBAKE_MAX_FILE_BYTES >> 20);
            return nullptr;
        }
    }
    return txb_font_open_images(&context->fonts, decoded, image_count, options);
}

texbake_status texbake_font_open_images(texbake_context *context,
                                        const texbake_character_image *images, size_t image_count,
                                        const texbake_image_font_options *options,
                                        texbake_font **font)
{
    const texbake_image_font_options defaults = {};
    if (font)
        *font = nullptr;
    return txb_call_end(
        context,
        txb_call_begin(context) && TXB_REQUIRE(context, font) && TXB_REQUIRE(context, images) &&
            (*font = open_images(context, images, image_count, options ? options : &defaults)));
}
