/* texbake's own descriptor; docs/atlas.schema.json defines it. */
#include "atlas/pages.h"
#include "base/json_write.h"
#include "base/math.h"
#include "export/descriptor.h"
#include "export/metrics_json.h"
#include "image/image_file.h"
#include "style/distance_field.h"

static const char *get_alpha_name(const texbake_atlas *atlas, const texbake_encode_options *image)
{
    static const char *const names[] = {
        [TEXBAKE_ALPHA_STRAIGHT] = "straight",
        [TEXBAKE_ALPHA_PREMULTIPLIED] = "premultiplied",
        [TEXBAKE_ALPHA_PREMULTIPLIED_LINEAR] = "premultiplied-linear",
    };
    return !txb_is_distance_field(atlas->type) ? names[txb_image_file_alpha(image)] : "data";
}

static void add_number(txb_json *json, const char *name, double value)
{
    txb_json_add_fields(json, json->root, &(txb_json_field){name, value, false}, 1);
}

static void add_header(txb_json *json, const texbake_atlas *atlas,
                       const texbake_descriptor_options *options)
{
    txb_json_add_string(json, json->root, "name", options->name);
    add_number(json, "size", atlas->size);
    txb_json_add_string(json, json->root, "type", txb_get_type_name(atlas->type));
    if (txb_is_distance_field(atlas->type))
        add_number(json, "range", atlas->range);
    txb_json_add_string(json, json->root, "alpha", get_alpha_name(atlas, &options->image));
    txb_json_add_string(json, json->root, "channels",
                        options->image.channels == TEXBAKE_CHANNELS_ALPHA ? "alpha" : "rgba");
    if (atlas->mip_levels > 1)
        add_number(json, "mip_levels", atlas->mip_levels);
    const txb_json_field line[] = {
        TXB_NUMBER("ascent", atlas->ascent),
        TXB_NUMBER("descent", atlas->descent),
        TXB_NUMBER("leading", atlas->leading),
        TXB_NUMBER("line_height", atlas->line_height),
        TXB_NUMBER("baseline", atlas->baseline),
        TXB_NUMBER("letter_spacing", atlas->letter_spacing),
    };
    txb_json_add_fields(json, json->root, line, TXB_COUNT(line));
    txb_json_add_writing_mode(json, json->root, atlas->writing_mode);
}

static void add_pages(txb_json *json, const texbake_atlas *atlas, const char *const *files)
{
    cJSON *pages = txb_json_add_array(json, json->root, "pages");
    for (size_t i = 0; i < atlas->page_count; i++) {
        cJSON *page = txb_json_append_object(json, pages);
        const txb_json_field size[] = {TXB_NUMBER("width", atlas->pages[i].width),
                                       TXB_NUMBER("height", atlas->pages[i].height)};
        txb_json_add_string(json, page, "file", files[i]);
        txb_json_add_fields(json, page, size, TXB_COUNT(size));
    }
}

/* A field with no name ends its row, so other glyphs have no such member. */
static txb_json_field get_color_field(const texbake_atlas_glyph *glyph)
{
    return (txb_json_field)TXB_BOOLEAN(glyph->is_color ? "is_color" : nullptr, true);
}

static txb_json_row get_glyph_row(const void *source, size_t index)
{
    const texbake_atlas_glyph *glyph = (const texbake_atlas_glyph *)source + index;
    return (txb_json_row){{TXB_NUMBER("code_point", glyph->code_point),
                           TXB_NUMBER("font_index", glyph->font_index), TXB_NUMBER("id", glyph->id),
                           TXB_NUMBER("advance", glyph->advance), get_color_field(glyph)}};
}

static txb_json_row get_shape_row(const void *source, size_t index)
{
    const texbake_atlas_glyph *shape = (const texbake_atlas_glyph *)source + index;
    return (txb_json_row){{TXB_NUMBER("font_index", shape->font_index), TXB_NUMBER("id", shape->id),
                           get_color_field(shape)}};
}

/* Whether the image belongs to a stack that the three values of "layer" cannot describe. */
static bool needs_layer_index(const texbake_atlas_image *image)
{
    return image->part <= TEXBAKE_PART_FILL && image->layer_index != (int)image->part;
}

static bool has_layer_stack(const texbake_atlas *atlas)
{
    for (size_t i = 0; i < atlas->image_count; i++) {
        if (needs_layer_index(&atlas->images[i]))
            return true;
    }
    return false;
}

static txb_json_row get_image_row(const void *source, size_t index)
{
    const texbake_atlas_image *image = (const texbake_atlas_image *)source + index;
    if (image->part > TEXBAKE_PART_FILL)
        return (txb_json_row){};
    return (txb_json_row){{TXB_NUMBER("glyph", image->glyph), TXB_NUMBER("layer", image->part),
                           TXB_NUMBER("page", image->page), TXB_NUMBER("x", image->x),
                           TXB_NUMBER("y", image->y), TXB_NUMBER("width", image->width),
                           TXB_NUMBER("height", image->height), TXB_NUMBER("left", image->left),
                           TXB_NUMBER("top", image->top)}};
}

static txb_json_row get_stack_image_row(const void *source, size_t index)
{
    txb_json_row row = get_image_row(source, index);
    int layer_index = ((const texbake_atlas_image *)source)[index].layer_index;
    if (row.fields->name)
        txb_json_row_append(&row, (txb_json_field)TXB_NUMBER("layer_index", layer_index));
    return row;
}

static txb_json_row get_kerning_row(const void *source, size_t index)
{
    const texbake_kerning *pair = (const texbake_kerning *)source + index;
    return (txb_json_row){{TXB_NUMBER("first", pair->first), TXB_NUMBER("second", pair->second),
                           TXB_NUMBER("amount", pair->amount)}};
}

bool txb_atlas_json_write(txb_env *env, const texbake_atlas *atlas,
                          const texbake_descriptor_options *options, txb_slice *text)
{
    bool has_stack = has_layer_stack(atlas);
    bool needs_version_2 = has_stack || atlas->writing_mode || txb_atlas_has_variants(atlas) ||
                           txb_atlas_mixes_color_and_fields(atlas);
    txb_json json = txb_json_start(env, "texbake-atlas", needs_version_2 ? 2 : 1);
    add_header(&json, atlas, options);
    add_pages(&json, atlas, options->page_files);
    txb_json_add_table(&json, json.root, "glyphs",
                       (txb_json_table){get_glyph_row, atlas->glyphs, atlas->glyph_count});
    txb_json_add_table(&json, json.root, "images",
                       (txb_json_table){has_stack ? get_stack_image_row : get_image_row,
                                        atlas->images, atlas->image_count});
    txb_json_add_table(&json, json.root, "kerning",
                       (txb_json_table){get_kerning_row, atlas->kerning, atlas->kerning_count});
    cJSON *icons = txb_json_add_object(&json, json.root, "icons");
    for (size_t i = 0; i < atlas->icon_count; i++)
        json.failed |=
            !cJSON_AddNumberToObject(icons, atlas->icons[i].name, atlas->icons[i].code_point);
    if (atlas->locale_count) {
        txb_json_add_table(&json, json.root, "shapes",
                           (txb_json_table){get_shape_row, atlas->glyphs + atlas->glyph_count,
                                            atlas->shape_count});
        txb_atlas_json_add_locales(&json, atlas);
    }
    return txb_json_finish(&json, text);
}
