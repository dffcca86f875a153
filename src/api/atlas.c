#include "api/style.h"
#include "atlas/bake.h"
#include "atlas/messages.h"
#include "atlas/strings.h"
#include "base/map.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "catalog/message_compare.h"
#include "catalog/placeholder.h"
#include "export/registry.h"
#include "layout/public_layout.h"
#include "render/display_list.h"

texbake_atlas_options texbake_atlas_options_default(void)
{
    return (texbake_atlas_options){.formats = TEXBAKE_ATLAS_JSON, .max_size = 4096, .spacing = 2};
}

/* A descriptor is UTF-8, so all that goes into one must be. */
static bool check_name(txb_env *env, const char *what, const char *name)
{
    if (!name)
        return TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT, "%s is NULL", what);
    uint32_t code = 0;
    for (size_t at = 0, size = 0, length = strlen(name); at < length; at += size) {
        if (!(size = txb_utf8_decode(name + at, length - at, &code)))
            return TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT, "%s is not valid UTF-8 after '%.*s'", what,
                            (int)at, name);
    }
    return true;
}

static bool check_options(texbake_context *context, const texbake_atlas_options *options)
{
    txb_env *env = &context->env;
    if (options->icon_count && !TXB_REQUIRE(context, options->icons))
        return false;
    for (size_t i = 0; i < options->icon_count; i++) {
        if (!check_name(env, "an icon's name", options->icons[i]))
            return false;
    }
    return txb_check_range(env, "formats", options->formats, 1, txb_get_descriptor_format_mask()) &&
           txb_check_range(env, "max_size", options->max_size, 1, TEXBAKE_MAX_IMAGE_SIDE) &&
           txb_check_range(env, "spacing", options->spacing, 0, TEXBAKE_MAX_SPACING) &&
           txb_check_range(env, "threads", options->threads, 0, TEXBAKE_MAX_THREADS);
}

static bool check_unique(txb_env *env, txb_map *seen, const char *what, const char *name)
{
    size_t count = seen->count;
    return txb_map_add(env, seen, txb_hash_text(name), &(size_t){1}) &&
           (seen->count > count ||
            TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT, "the %s '%.80s' is given twice", what, name));
}

static bool check_string(texbake_context *context, const texbake_style *style,
                         const texbake_source_string *string)
{
    txb_env *env = &context->env;
    return check_name(env, "a string's key", string->key) && TXB_REQUIRE(context, string->text) &&
           (!string->plural.kind ||
            check_name(env, "a string's base_key", string->plural.base_key)) &&
           txb_check_text(context, string->text, strlen(string->text)) &&
           txb_check_style_fonts(&context->fonts, style) &&
           txb_check_range(env, "a string's width", string->width, 0, TEXBAKE_MAX_IMAGE_SIDE) &&
           txb_check_range(env, "a string's height", string->height, 0, TEXBAKE_MAX_IMAGE_SIDE) &&
           txb_check_range(env, "a string's max_lines", string->max_lines, 0,
                           TEXBAKE_MAX_TEXT_BYTES);
}

static bool check_locale(texbake_context *context, texbake_style style,
                         const texbake_source_locale *locale, txb_map *names)
{
    txb_env *env = &context->env;
    txb_map keys = {};
    style = txb_get_locale_style(style, locale);
    if (!check_name(env, "a locale's name", locale->name) ||
        !check_unique(env, names, "locale", locale->name) ||
        (locale->string_count && !TXB_REQUIRE(context, locale->strings)))
        return false;
    for (size_t i = 0; i < locale->string_count; i++) {
        if (!check_string(context, &style, &locale->strings[i]) ||
            !check_unique(env, &keys, "key", locale->strings[i].key))
            return false;
    }
    return true;
}

static bool check_placeholder_width(txb_env *env, int width)
{
    return txb_check_range(env, "placeholder_width", width, 0, TEXBAKE_MAX_IMAGE_SIDE);
}

static bool check_locales(texbake_context *context, const texbake_style *style,
                          const texbake_atlas_options *options)
{
    txb_map names = {};
    bool is_valid = (!options->locale_count || TXB_REQUIRE(context, options->locales)) &&
                    check_placeholder_width(&context->env, options->placeholder_width);
    for (size_t i = 0; is_valid && i < options->locale_count; i++)
        is_valid = check_locale(context, *style, &options->locales[i], &names);
    return is_valid;
}

/* Wider spacing changes a string's ligatures, rounding and wrapping, so it may take several passes.
 */
static bool bake_until_spaced(texbake_context *context, txb_style *style,
                              const texbake_atlas_options *options, texbake_atlas *atlas)
{
    constexpr int MAX_PASS_COUNT = 8;
    txb_atlas_requirements requirements = txb_get_atlas_requirements(options->formats);
    for (int pass = 0; pass < MAX_PASS_COUNT; pass++) {
        if (!txb_atlas_bake(&context->engine, style, options, requirements, atlas))
            return false;
        if (!atlas->locale_count || !atlas->merged.letter_spacing)
            return true;
        /* Later steps grow, because a pixel font rounds the spacing to its grid. */
        style->options.letter_spacing += (float)(atlas->merged.letter_spacing << pass / 2);
        texbake_atlas_free(atlas);
    }
    return TXB_FAIL_CODE(&context->env, TEXBAKE_ERROR_TEXT, "joined-letters",
                         "no letter spacing keeps each outline off the letter before it");
}

static bool bake(texbake_context *context, texbake_style style, texbake_atlas_options options,
                 texbake_atlas *atlas)
{
    style.span_count = 0;
    options.keep_advances |= style.letter_spacing != 0;
    txb_style resolved;
    if (txb_resolve_arguments(context, nullptr, 0, &style, &resolved) &&
        txb_check_font_files(&resolved) && check_options(context, &options) &&
        (!txb_is_vertical(&style) ||
         txb_check_formats_support_vertical_text(&context->env, options.formats)) &&
        check_locales(context, &style, &options) &&
        bake_until_spaced(context, &resolved, &options, atlas))
        return true;
    texbake_atlas_free(atlas);
    return false;
}

texbake_status texbake_atlas_bake(texbake_context *context, const texbake_style *style,
                                  const texbake_atlas_options *options, texbake_atlas *atlas)
{
    if (atlas)
        *atlas = (texbake_atlas){};
    return txb_call_end(
        context,
        txb_call_begin(context) && TXB_REQUIRE(context, atlas) && TXB_REQUIRE(context, style) &&
            bake(context, *style, options ? *options : texbake_atlas_options_default(), atlas));
}

void texbake_atlas_free(texbake_atlas *atlas)
{
    if (!atlas)
        return;
    for (size_t i = 0; i < atlas->page_count; i++)
        texbake_image_free(&atlas->pages[i]);
    for (size_t i = 0; i < atlas->icon_count; i++)
        txb_release(&atlas->allocator, atlas->icons[i].name);
    if (atlas->storage)
        txb_env_deinit(&atlas->storage->env);
    void *const arrays[] = {atlas->pages,   atlas->glyphs,  atlas->images,
                            atlas->kerning, atlas->icons,   atlas->missing,
                            atlas->omitted, atlas->storage, atlas->merged.kerning};
    for (size_t i = 0; i < TXB_COUNT(arrays); i++)
        txb_release(&atlas->allocator, arrays[i]);
    *atlas = (texbake_atlas){};
}

static bool export_variant_layout(texbake_context *context, const txb_variant *variant,
                                  texbake_style style, int placeholder_width,
                                  texbake_layout *exported)
{
    style.span_count = 0;
    txb_style resolved;
    txb_variant_layout result;
    texbake_metrics metrics;
    if (!txb_resolve_arguments(context, variant->text.text, variant->text.length, &style,
                               &resolved) ||
        !txb_check_font_files(&resolved) ||
        !check_placeholder_width(&context->env, placeholder_width) ||
        !txb_lay_out_variant(&context->engine, variant, &resolved.options, placeholder_width,
                             &result) ||
        !txb_display_list_measure(&context->glyphs, &resolved, &result.layout, &metrics) ||
        !txb_layout_export(&context->env, &result.layout, &metrics, exported))
        return false;
    exported->placeholder_count = variant->placeholders.count;
    return true;
}

static bool lay_out_default_variant(texbake_context *context, txb_slice text, texbake_style style,
                                    int placeholder_width, texbake_layout *layout)
{
    txb_env *env = &context->env;
    txb_string copy = {};
    txb_variant_set set;
    return txb_check_text(context, text.text, text.length) &&
           txb_append(env, &copy, text.length ? text.text : "", text.length) &&
           txb_expand_message(env, (txb_slice){copy.items, copy.count},
                              (txb_message_options){.preserves_offsets = true}, &set) &&
           export_variant_layout(context, &set.variants.items[set.variants.count - 1], style,
                                 placeholder_width, layout);
}

static bool lay_out_variant(texbake_context *context, const texbake_source_string *string,
                            size_t index, texbake_style style, int placeholder_width,
                            texbake_layout *layout, size_t *variant_count)
{
    style.span_count = 0;
    txb_variant_set set;
    if (!check_string(context, &style, string) ||
        !txb_expand_message(&context->env, txb_slice_of(string->text),
                            txb_get_source_message_options(string, nullptr), &set))
        return false;
    if (variant_count)
        *variant_count = set.variants.count;
    if (index >= set.variants.count)
        return TXB_FAIL(&context->env, TEXBAKE_ERROR_ARGUMENT,
                        "variant_index is %zu, and the string has %zu variants", index,
                        set.variants.count);
    return export_variant_layout(context, &set.variants.items[index],
                                 txb_apply_string_box(style, string), placeholder_width, layout);
}

texbake_status texbake_lay_out_variant(texbake_context *context,
                                       const texbake_source_string *string, size_t variant_index,
                                       const texbake_style *style, int placeholder_width,
                                       texbake_layout *layout, size_t *variant_count)
{
    if (layout)
        *layout = (texbake_layout){};
    return txb_call_end(context, txb_call_begin(context) && TXB_REQUIRE(context, string) &&
                                     TXB_REQUIRE(context, style) && TXB_REQUIRE(context, layout) &&
                                     lay_out_variant(context, string, variant_index, *style,
                                                     placeholder_width, layout, variant_count));
}

texbake_status texbake_lay_out_with_placeholders(texbake_context *context, const char *text,
                                                 size_t length, const texbake_style *style,
                                                 int placeholder_width, texbake_layout *layout)
{
    if (layout)
        *layout = (texbake_layout){};
    return txb_call_end(context, txb_call_begin(context) && TXB_REQUIRE(context, layout) &&
                                     TXB_REQUIRE(context, style) &&
                                     lay_out_default_variant(context, (txb_slice){text, length},
                                                             *style, placeholder_width, layout));
}

static bool compare_texts(txb_env *env, const char *source, const char *translation, bool is_plural)
{
    txb_variant_set source_set;
    txb_variant_set translation_set;
    return txb_expand_message(env, txb_slice_of(source), (txb_message_options){}, &source_set) &&
           txb_expand_message(env, txb_slice_of(translation), (txb_message_options){},
                              &translation_set) &&
           txb_compare_messages(env, &source_set, &translation_set, is_plural);
}

texbake_status texbake_compare_placeholders(texbake_context *context, const char *source,
                                            const char *translation, bool is_plural)
{
    return txb_call_end(context, txb_call_begin(context) && TXB_REQUIRE(context, source) &&
                                     TXB_REQUIRE(context, translation) &&
                                     compare_texts(&context->env, source, translation, is_plural));
}

static bool check_descriptor(texbake_context *context, const texbake_atlas *atlas,
                             const texbake_descriptor_options *options)
{
    txb_env *env = &context->env;
    if (!TXB_REQUIRE(context, atlas) || !TXB_REQUIRE(context, atlas->pages) ||
        !TXB_REQUIRE(context, options) || !TXB_REQUIRE(context, options->page_files) ||
        !check_name(env, "the atlas's name", options->name) ||
        !txb_check_choice(env, "container", options->image.container, TEXBAKE_CONTAINER_RAW) ||
        !txb_check_choice(env, "alpha", options->image.alpha, TEXBAKE_ALPHA_PREMULTIPLIED_LINEAR))
        return false;
    for (size_t i = 0; i < atlas->page_count; i++) {
        if (!check_name(env, "a page's file name", options->page_files[i]))
            return false;
    }
    if (options->back && !atlas->split_effects)
        return TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT, "the atlas was baked without split_effects");
    return atlas->formats & options->format ||
           TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT,
                    "the format is not among those that the atlas was baked for");
}

texbake_status texbake_encode_atlas(texbake_context *context, const texbake_atlas *atlas,
                                    const texbake_descriptor_options *options, texbake_buffer *file)
{
    if (file)
        *file = (texbake_buffer){};
    txb_slice text;
    return txb_call_end(context, txb_call_begin(context) && TXB_REQUIRE(context, file) &&
                                     check_descriptor(context, atlas, options) &&
                                     txb_write_descriptor(&context->env, atlas, options, &text) &&
                                     txb_copy_to_buffer(context, text, file));
}

typedef bool locale_writer(txb_env *env, const texbake_atlas_locale *locale, txb_slice *text);

static bool check_engine_locale(txb_env *env, const texbake_atlas *atlas, size_t locale)
{
    if (!txb_get_atlas_requirements(atlas->formats).pua_strings)
        return TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT,
                        "the atlas was not baked for BMFont or msdf-json");
    return locale < atlas->locale_count ||
           TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT, "there is no locale %zu; the atlas has %zu",
                    locale, atlas->locale_count);
}

static texbake_status encode_locale(texbake_context *context, const texbake_atlas *atlas,
                                    size_t locale, locale_writer *write, texbake_buffer *file)
{
    if (file)
        *file = (texbake_buffer){};
    txb_slice text;
    return txb_call_end(context, txb_call_begin(context) && TXB_REQUIRE(context, file) &&
                                     TXB_REQUIRE(context, atlas) &&
                                     check_engine_locale(&context->env, atlas, locale) &&
                                     write(&context->env, &atlas->locales[locale], &text) &&
                                     txb_copy_to_buffer(context, text, file));
}

texbake_status texbake_encode_strings(texbake_context *context, const texbake_atlas *atlas,
                                      size_t locale, texbake_buffer *file)
{
    return encode_locale(context, atlas, locale, txb_pua_strings_write, file);
}

texbake_status texbake_encode_messages(texbake_context *context, const texbake_atlas *atlas,
                                       size_t locale, texbake_buffer *file)
{
    return encode_locale(context, atlas, locale, txb_pua_messages_write, file);
}
