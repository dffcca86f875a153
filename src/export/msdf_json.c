/* The descriptor of msdf-atlas-gen, with its default of y growing upwards. Metrics are in ems. */
#include "base/json_write.h"
#include "base/math.h"
#include "export/descriptor.h"
#include "style/distance_field.h"

static void add_atlas(txb_json *json, const texbake_atlas *atlas)
{
    bool is_field = txb_is_distance_field(atlas->type);
    const txb_json_field distances[] = {TXB_NUMBER("distanceRange", atlas->range),
                                        TXB_NUMBER("distanceRangeMiddle", 0)};
    const txb_json_field sizes[] = {TXB_NUMBER("size", atlas->size),
                                    TXB_NUMBER("width", atlas->pages->width),
                                    TXB_NUMBER("height", atlas->pages->height)};
    cJSON *object = txb_json_add_object(json, json->root, "atlas");
    txb_json_add_string(json, object, "type",
                        is_field ? txb_get_type_name(atlas->type) : "softmask");
    txb_json_add_fields(json, object, distances, is_field ? TXB_COUNT(distances) : 0);
    txb_json_add_fields(json, object, sizes, TXB_COUNT(sizes));
    txb_json_add_string(json, object, "yOrigin", "bottom");
}

static void add_metrics(txb_json *json, const texbake_atlas *atlas)
{
    double em = atlas->size;
    const txb_json_field fields[] = {
        TXB_NUMBER("emSize", 1),
        TXB_NUMBER("lineHeight", atlas->line_height / em),
        TXB_NUMBER("ascender", atlas->ascent / em),
        TXB_NUMBER("descender", -atlas->descent / em),
        TXB_NUMBER("underlineY", -(atlas->underline_top + atlas->underline_thickness / 2.0) / em),
        TXB_NUMBER("underlineThickness", atlas->underline_thickness / em),
    };
    txb_json_add_fields(json, txb_json_add_object(json, json->root, "metrics"), fields,
                        TXB_COUNT(fields));
}

/* The image with its top left corner at a point, in multiples of `unit`. */
static void add_bounds(txb_json *json, cJSON *glyph, const char *name,
                       const texbake_atlas_image *image, int left, int top, double unit)
{
    const txb_json_field sides[] = {
        TXB_NUMBER("left", left / unit),
        TXB_NUMBER("bottom", (top - image->height) / unit),
        TXB_NUMBER("right", (left + image->width) / unit),
        TXB_NUMBER("top", top / unit),
    };
    txb_json_add_fields(json, txb_json_add_object(json, glyph, name), sides, TXB_COUNT(sides));
}

/* The format has no missing-glyph box, which is the first glyph. */
static void add_glyphs(txb_json *json, const texbake_atlas *atlas, texbake_part part)
{
    cJSON *glyphs = txb_json_add_array(json, json->root, "glyphs");
    for (size_t i = 1, next = 0; i < atlas->glyph_count; i++) {
        cJSON *glyph = txb_json_append_object(json, glyphs);
        const txb_json_field fields[] = {
            TXB_NUMBER("unicode", atlas->glyphs[i].code_point),
            TXB_NUMBER("advance", atlas->glyphs[i].advance / atlas->size)};
        txb_json_add_fields(json, glyph, fields, TXB_COUNT(fields));
        const texbake_atlas_image *image = txb_descriptor_image(atlas, i, part, &next);
        if (!image)
            continue;
        add_bounds(json, glyph, "planeBounds", image, image->left, -image->top, atlas->size);
        add_bounds(json, glyph, "atlasBounds", image, image->x, atlas->pages->height - image->y, 1);
    }
}

static txb_json_row get_kerning_row(const void *source, size_t index)
{
    const texbake_atlas *atlas = source;
    const texbake_kerning *pair = &atlas->kerning[index];
    return (txb_json_row){{TXB_NUMBER("unicode1", pair->first),
                           TXB_NUMBER("unicode2", pair->second),
                           TXB_NUMBER("advance", pair->amount / atlas->size)}};
}

bool txb_msdf_json_write(txb_env *env, const texbake_atlas *atlas,
                         const texbake_descriptor_options *options, txb_slice *text)
{
    txb_json json = {.env = env, .root = cJSON_CreateObject()};
    add_atlas(&json, atlas);
    txb_json_add_string(&json, json.root, "name", options->name);
    add_metrics(&json, atlas);
    add_glyphs(&json, atlas, txb_descriptor_part(atlas, options));
    txb_json_add_table(&json, json.root, "kerning",
                       (txb_json_table){get_kerning_row, atlas, atlas->kerning_count});
    return txb_json_finish(&json, text);
}
