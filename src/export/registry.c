#include "export/registry.h"

#include "atlas/pages.h"
#include "base/math.h"

static const txb_descriptor_format registry[] = {
    {.id = TEXBAKE_ATLAS_JSON,
     .name = "json",
     .suffix = ".json",
     .requirements = {.layer_images = true},
     .supports_vertical_text = true,
     .write = txb_atlas_json_write},
    {.id = TEXBAKE_ATLAS_FNT,
     .name = "fnt",
     .suffix = ".fnt",
     .requirements = {.merged_images = true, .pua_strings = true},
     .page_support = TXB_PAGES_ONE_IN_SOME_ENGINES,
     .write = txb_bmfont_text_write},
    {.id = TEXBAKE_ATLAS_XML,
     .name = "xml",
     .suffix = ".xml",
     .requirements = {.merged_images = true, .pua_strings = true},
     .page_support = TXB_PAGES_ONE_IN_SOME_ENGINES,
     .write = txb_bmfont_xml_write},
    {.id = TEXBAKE_ATLAS_MSDF_JSON,
     .name = "msdf-json",
     .suffix = ".msdf.json",
     .requirements = {.merged_images = true, .pua_strings = true},
     .page_support = TXB_PAGES_ONE,
     .write = txb_msdf_json_write},
    {.id = TEXBAKE_ATLAS_C,
     .name = "c",
     .suffix = ".c",
     .requirements = {.layer_images = true},
     .reads_pixels = true,
     .supports_vertical_text = true,
     .write = txb_c_source_write},
    {.id = TEXBAKE_ATLAS_PREVIEW,
     .requirements = {.layer_images = true},
     .reads_pixels = true,
     .write = txb_preview_html_write},
};

const txb_descriptor_format *txb_next_descriptor_format(unsigned formats,
                                                        const txb_descriptor_format *previous)
{
    for (size_t i = previous ? (size_t)(previous - registry) + 1 : 0; i < TXB_COUNT(registry);
         i++) {
        if (formats & registry[i].id)
            return &registry[i];
    }
    return nullptr;
}

const txb_descriptor_format *txb_find_descriptor_format(txb_slice name)
{
    for (size_t i = 0; i < TXB_COUNT(registry); i++) {
        if (registry[i].name && txb_slice_is(name, registry[i].name))
            return &registry[i];
    }
    return nullptr;
}

unsigned txb_get_descriptor_format_mask(void)
{
    unsigned mask = 0;
    for (size_t i = 0; i < TXB_COUNT(registry); i++)
        mask |= registry[i].id;
    return mask;
}

txb_atlas_requirements txb_get_atlas_requirements(unsigned formats)
{
    txb_atlas_requirements result = {};
    TXB_FOR_EACH_DESCRIPTOR_FORMAT (format, formats) {
        result.layer_images |= format->requirements.layer_images;
        result.merged_images |= format->requirements.merged_images;
        result.pua_strings |= format->requirements.pua_strings;
    }
    return result;
}

bool txb_check_formats_support_vertical_text(txb_env *env, unsigned formats)
{
    TXB_FOR_EACH_DESCRIPTOR_FORMAT (format, formats) {
        if (!format->supports_vertical_text)
            return TXB_FAIL(env, TEXBAKE_ERROR_UNSUPPORTED,
                            "%s describes only horizontal text; for vertical text, use the format "
                            "json or c, or bake labels",
                            format->name ? format->name : "an atlas's preview");
    }
    return true;
}

/* Folds `atlas->merged` into the metrics of a shallow copy, so that no writer needs to know of it.
 */
static bool apply_merged_spacing(txb_env *env, texbake_atlas *atlas)
{
    texbake_merged_spacing merged = atlas->merged;
    texbake_atlas_glyph *glyphs = txb_scratch_allocate(env, atlas->glyph_count, sizeof *glyphs);
    for (size_t i = 0; glyphs && i < atlas->glyph_count; i++) {
        glyphs[i] = atlas->glyphs[i];
        glyphs[i].advance += glyphs[i].advance != 0 ? (float)merged.letter_spacing : 0;
    }
    atlas->glyphs = glyphs;
    atlas->kerning = merged.kerning;
    atlas->kerning_count = merged.kerning_count;
    atlas->line_height += merged.line_spacing;
    return glyphs;
}

static bool check_color_support(txb_env *env, const texbake_atlas *atlas,
                                const txb_descriptor_format *format, texbake_channels channels)
{
    if (!txb_atlas_mixes_color_and_fields(atlas))
        return true;
    if (format->requirements.merged_images)
        return TXB_FAIL(env, TEXBAKE_ERROR_UNSUPPORTED,
                        "%s cannot describe colour glyphs or icons beside distance fields; use the "
                        "format json or c, or put them in an atlas of their own",
                        format->name);
    return channels == TEXBAKE_CHANNELS_RGBA ||
           TXB_FAIL(
               env, TEXBAKE_ERROR_UNSUPPORTED,
               "colour glyphs and icons beside distance fields need RGBA pages, not one channel");
}

bool txb_write_descriptor(txb_env *env, const texbake_atlas *atlas,
                          const texbake_descriptor_options *options, txb_slice *text)
{
    const txb_descriptor_format *format = txb_next_descriptor_format(options->format, nullptr);
    if (!format || format->id != options->format)
        return TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT, "a descriptor has just one format");
    if (format->page_support == TXB_PAGES_ONE && atlas->page_count > 1)
        return TXB_FAIL(env, TEXBAKE_ERROR_LIMIT,
                        "%s can describe one page, and the atlas needs %zu; allow a larger one",
                        format->name, atlas->page_count);
    if (!check_color_support(env, atlas, format, options->image.channels))
        return false;
    texbake_atlas spaced = *atlas;
    bool is_spaced = format->requirements.merged_images && atlas->merged.kerning;
    return (!is_spaced || apply_merged_spacing(env, &spaced)) &&
           format->write(env, &spaced, options, text);
}
