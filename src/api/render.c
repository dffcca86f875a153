#include "api/render.h"

#include "api/style.h"
#include "base/memory.h"
#include "layout/public_layout.h"
#include "layout/words.h"
#include "render/compositor.h"

static txb_slice make_text_slice(const char *text, size_t length)
{
    return (txb_slice){length ? text : "", length};
}

static const txb_display_list *build_display_list(texbake_context *context, txb_slice source,
                                                  const txb_style *style, txb_slice cache_key,
                                                  txb_layout *layout)
{
    if (!txb_check_font_files(style) ||
        !txb_lay_out(&context->engine, source, &style->options, layout))
        return nullptr;
    return txb_display_list_build(&context->glyphs, style, layout, cache_key);
}

const txb_display_list *txb_find_display_list(texbake_context *context, const char *text,
                                              size_t length, const texbake_style *style,
                                              txb_style *resolved)
{
    txb_slice source = make_text_slice(text, length);
    txb_slice key;
    if (!txb_resolve_arguments(context, text, length, style, resolved) ||
        !txb_serialize_cache_key(&context->env, source, resolved, &key))
        return nullptr;
    /* Players choose some text, so the whole key is compared and not only its hash. */
    txb_hash128 hash = txb_hash(key.text, key.length);
    const txb_display_list *display_list = txb_cache_find(&context->display_lists, hash);
    if (display_list && display_list->cache_key_size == key.length &&
        memcmp(txb_display_list_get_cache_key(display_list), key.text, key.length) == 0)
        return display_list;

    txb_layout layout;
    display_list = build_display_list(context, source, resolved, key, &layout);
    if (display_list)
        txb_cache_store(&context->display_lists, hash, display_list, display_list->size);
    return display_list;
}

static const txb_display_list *find_drawable_display_list(texbake_context *context,
                                                          const char *text, size_t length,
                                                          const texbake_style *style,
                                                          txb_style *resolved)
{
    const txb_display_list *display_list =
        txb_find_display_list(context, text, length, style, resolved);
    if (!display_list || TXB_MAX(display_list->metrics.width, display_list->metrics.height) <=
                             TEXBAKE_MAX_IMAGE_SIDE)
        return display_list;
    txb_record_failure(&context->env, TEXBAKE_ERROR_LIMIT,
                       "the image would be %d x %d pixels, past the limit of %d a side",
                       display_list->metrics.width, display_list->metrics.height,
                       TEXBAKE_MAX_IMAGE_SIDE);
    return nullptr;
}

static bool render(texbake_context *context, const char *text, size_t length,
                   const texbake_style *style, texbake_image *image)
{
    txb_style resolved;
    const txb_display_list *display_list =
        find_drawable_display_list(context, text, length, style, &resolved);
    if (!display_list)
        return false;
    texbake_metrics metrics = display_list->metrics;
    uint8_t *pixels =
        txb_heap_allocate(&context->env, 4 * (size_t)metrics.width * (size_t)metrics.height);
    if (!pixels || !txb_composite(&context->glyphs, display_list, &resolved, nullptr,
                                  (txb_render_target){pixels, 4 * metrics.width})) {
        txb_release(&context->env.allocator, pixels);
        return false;
    }
    *image = (texbake_image){pixels,      metrics.width, metrics.height,
                             style->type, metrics,       context->env.allocator};
    return true;
}

texbake_status texbake_render(texbake_context *context, const char *text, size_t length,
                              const texbake_style *style, texbake_image *image)
{
    if (image)
        *image = (texbake_image){};
    return txb_call_end(context, txb_call_begin(context) && TXB_REQUIRE(context, image) &&
                                     render(context, text, length, style, image));
}

void texbake_image_free(texbake_image *image)
{
    if (!image)
        return;
    txb_release(&image->allocator, image->pixels);
    *image = (texbake_image){};
}

texbake_status texbake_measure(texbake_context *context, const char *text, size_t length,
                               const texbake_style *style, texbake_metrics *metrics)
{
    txb_style resolved;
    const txb_display_list *display_list =
        txb_call_begin(context) && TXB_REQUIRE(context, metrics)
            ? txb_find_display_list(context, text, length, style, &resolved)
            : nullptr;
    if (metrics)
        *metrics = display_list ? display_list->metrics : (texbake_metrics){};
    return txb_call_end(context, display_list);
}

static bool check_surface(txb_env *env, const texbake_surface *surface, texbake_metrics needed)
{
    if (surface->width < needed.width || surface->height < needed.height)
        return TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT,
                        "the text needs %d x %d pixels, and the surface has %d x %d", needed.width,
                        needed.height, surface->width, surface->height);
    ptrdiff_t row_bytes = 4 * (ptrdiff_t)surface->width;
    return surface->stride >= row_bytes || surface->stride <= -row_bytes ||
           TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT, "a stride of %td bytes cannot hold %d pixels",
                    surface->stride, surface->width);
}

texbake_status texbake_render_into(texbake_context *context, const char *text, size_t length,
                                   const texbake_style *style, const texbake_surface *surface,
                                   texbake_metrics *metrics)
{
    txb_style resolved;
    const txb_display_list *display_list =
        txb_call_begin(context) && TXB_REQUIRE(context, surface) &&
                TXB_REQUIRE(context, surface->pixels)
            ? find_drawable_display_list(context, text, length, style, &resolved)
            : nullptr;
    if (metrics)
        *metrics = display_list ? display_list->metrics : (texbake_metrics){};
    return txb_call_end(
        context, display_list && check_surface(&context->env, surface, display_list->metrics) &&
                     txb_composite(&context->glyphs, display_list, &resolved, nullptr,
                                   (txb_render_target){surface->pixels, surface->stride}));
}

static bool lay_out(texbake_context *context, const char *text, size_t length,
                    const texbake_style *style, bool marks_words, texbake_layout *exported)
{
    txb_layout layout;
    txb_style resolved;
    const txb_display_list *display_list =
        txb_resolve_arguments(context, text, length, style, &resolved)
            ? build_display_list(context, make_text_slice(text, length), &resolved,
                                 txb_slice_of(""), &layout)
            : nullptr;
    if (!display_list ||
        !txb_layout_export(&context->env, &layout, &display_list->metrics, exported))
        return false;
    if (!marks_words || txb_mark_words(&layout.text, exported))
        return true;
    texbake_layout_free(exported);
    return false;
}

texbake_status texbake_lay_out(texbake_context *context, const char *text, size_t length,
                               const texbake_style *style, texbake_layout *layout)
{
    if (layout)
        *layout = (texbake_layout){};
    return txb_call_end(context, txb_call_begin(context) && TXB_REQUIRE(context, layout) &&
                                     lay_out(context, text, length, style, false, layout));
}

texbake_status texbake_lay_out_with_words(texbake_context *context, const char *text, size_t length,
                                          const texbake_style *style, texbake_layout *layout)
{
    if (layout)
        *layout = (texbake_layout){};
    return txb_call_end(context, txb_call_begin(context) && TXB_REQUIRE(context, layout) &&
                                     lay_out(context, text, length, style, true, layout));
}
