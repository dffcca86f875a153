#include "shaping/shaper.h"

#include <string.h>

#include "base/slice.h"
#include "font/cmap_cache.h"
#include "unicode/unicode.h"

void txb_shaper_init(txb_shaper *shaper, txb_env *env)
{
    *shaper = (txb_shaper){.env = env, .buffer = hb_buffer_create()};
}

void txb_shaper_deinit(txb_shaper *shaper)
{
    hb_buffer_destroy(shaper->buffer);
}

static bool add_features(txb_env *env, const char *list, txb_shape_settings *settings)
{
    for (txb_slice rest = txb_slice_of(list); rest.length;) {
        txb_slice item = txb_slice_split(&rest, ",");
        hb_feature_t feature;
        if (!item.length)
            continue;
        if (!hb_feature_from_string(item.text, (int)item.length, &feature) ||
            feature.start != HB_FEATURE_GLOBAL_START || feature.end != HB_FEATURE_GLOBAL_END)
            return TXB_FAIL(
                env, TEXBAKE_ERROR_ARGUMENT,
                "'%.*s' is not an OpenType feature; write it like tnum, -liga or salt=2",
                TXB_SLICE_ARGS(item));
        if (!TXB_PUSH(env, &settings->features, feature))
            return false;
    }
    return true;
}

static bool is_language_tag(const char *language)
{
    size_t length =
        strspn(language, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
    return !language[length] && length < TXB_LANGUAGE_BYTES;
}

static void update_key(txb_shape_settings *settings)
{
    if (settings->features.count)
        settings->key = txb_hash(settings->features.items,
                                 settings->features.count * sizeof *settings->features.items);
}

bool txb_shape_settings_read(txb_env *env, const char *features, const char *language,
                             bool is_spaced, txb_shape_settings *settings)
{
    *settings = (txb_shape_settings){};
    if (language && !is_language_tag(language))
        return TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT,
                        "'%.80s' is not a language tag; write it like ja or pt-BR", language);
    if (language)
        settings->language = hb_language_from_string(language, -1);
    if ((is_spaced && !add_features(env, "-liga,-clig", settings)) ||
        (features && !add_features(env, features, settings)))
        return false;
    update_key(settings);
    return true;
}

bool txb_shape_settings_extend(txb_env *env, const hb_feature_t *features, size_t count,
                               txb_shape_settings *settings)
{
    settings->features.capacity = settings->features.count; /* so that reserving makes a copy */
    if (!TXB_RESERVE(env, &settings->features, count))
        return false;
    for (size_t i = 0; i < count; i++)
        settings->features.items[settings->features.count++] = features[i];
    update_key(settings);
    return true;
}

/* HarfBuzz derives the vertical origin from a glyph's outline, which is empty for a COLRv1 emoji.
 * Such a glyph has the font's ascent and descent centred in its advance instead. */
static hb_glyph_position_t to_line_space(const texbake_font *font, hb_glyph_position_t vertical)
{
    hb_glyph_position_t position = {.x_advance = -vertical.y_advance,
                                    .x_offset = -vertical.y_offset,
                                    .y_offset = vertical.x_offset};
    if (font->is_emoji && font->has_colr && position.x_advance)
        position.x_offset = position.x_advance / 2 + (int)(font->ascent - font->descent) / 2;
    return position;
}

bool txb_shape(txb_shaper *shaper, const txb_shape_request *request, txb_shaped *shaped)
{
    hb_buffer_t *buffer = shaper->buffer;
    const txb_shape_settings *settings = request->settings;
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_direction(buffer, txb_get_shape_direction(request));
    hb_buffer_set_script(buffer, request->script);
    hb_buffer_set_language(buffer, settings->language);
    hb_buffer_add_codepoints(buffer, request->code_points, (int)request->count,
                             (unsigned)request->start, (int)(request->end - request->start));
    unsigned count = 0;
    hb_glyph_info_t *characters = hb_buffer_get_glyph_infos(buffer, &count);
    for (unsigned i = 0; i < count; i++)
        characters[i].codepoint = txb_font_substitute(request->font, characters[i].codepoint);
    /* Graphite is left out because only some builds of HarfBuzz have it. */
    const char *const shapers[] = {"ot", nullptr};
    if (!hb_shape_full(request->font->hb_font, buffer, settings->features.items,
                       (unsigned)settings->features.count, shapers) ||
        !hb_buffer_allocation_successful(buffer))
        return TXB_FAIL(shaper->env, TEXBAKE_ERROR_DATA,
                        "cannot shape the text with %s: HarfBuzz ran out of memory or exceeded its "
                        "operation limit",
                        request->font->name);

    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, nullptr);
    shaped->count = 0;
    if (!txb_font_check_memory(request->font) || !TXB_RESERVE(shaper->env, shaped, count))
        return false;
    for (unsigned i = 0; i < count; i++) {
        hb_glyph_position_t position =
            request->is_vertical ? to_line_space(request->font, positions[i]) : positions[i];
        shaped->items[i] = (txb_shaped_glyph){
            .id = infos[i].codepoint,
            .cluster = infos[i].cluster,
            .advance = position.x_advance,
            .x_offset = position.x_offset,
            .y_offset = position.y_offset,
            .unsafe_to_break =
                hb_glyph_info_get_glyph_flags(&infos[i]) & HB_GLYPH_FLAG_UNSAFE_TO_BREAK,
        };
    }
    shaped->count = count;
    return true;
}

bool txb_shape_alone(txb_shaper *shaper, txb_shape_request request, const uint32_t *code_points,
                     size_t count, txb_shaped *shaped)
{
    request.code_points = code_points;
    request.start = 0;
    request.end = request.count = count;
    return txb_shape(shaper, &request, shaped);
}
