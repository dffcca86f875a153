#include "font/describe.h"

#include <hb-ot.h>

#include "base/array.h"
#include "base/math.h"
#include "font/axes.h"
#include "font/ft_font_funcs.h"
#include "font/image_font.h"

/* A font may give one long name to each of 65,535 faces or instances. */
constexpr unsigned MAX_NAME_LENGTH = 1023;
constexpr int MAX_FACE_COUNT = 1 << 16;

static void collect_features(hb_face_t *face, hb_tag_t table, hb_set_t *tags)
{
    for (unsigned i = 0, count = 1;; i++) {
        hb_tag_t tag = 0;
        hb_ot_layout_table_get_feature_tags(face, table, i, &count, &tag);
        if (!count)
            return;
        hb_set_add(tags, tag);
    }
}

static bool list_features(txb_env *env, const texbake_font *font, hb_set_t *tags,
                          texbake_font_info *info)
{
    collect_features(hb_font_get_face(font->hb_font), HB_OT_TAG_GSUB, tags);
    collect_features(hb_font_get_face(font->hb_font), HB_OT_TAG_GPOS, tags);
    texbake_tag *features =
        txb_scratch_allocate_zeroed(env, hb_set_get_population(tags), sizeof *features);
    for (hb_tag_t tag = HB_SET_VALUE_INVALID; features && hb_set_next(tags, &tag);)
        hb_tag_to_string(tag, features[info->feature_count++].text);
    info->features = features;
    return features;
}

static bool list_ranges(txb_env *env, const texbake_font *font, hb_set_t *code_points,
                        texbake_font_info *info)
{
    hb_face_collect_unicodes(hb_font_get_face(font->hb_font), code_points);
    FT_UInt glyph = 0;
    if (font->images) {
        hb_set_add(code_points, ' ');
        for (size_t i = 0; i < font->images->count; i++)
            hb_set_add(code_points, font->images->images[i].code_point);
    } else if (hb_set_is_empty(code_points)) {
        for (FT_ULong code_point = FT_Get_First_Char(font->face, &glyph); glyph;
             code_point = FT_Get_Next_Char(font->face, code_point, &glyph))
            hb_set_add(code_points, (hb_codepoint_t)code_point);
    }
    for (hb_codepoint_t code_point = HB_SET_VALUE_INVALID; hb_set_next(code_points, &code_point);) {
        if (!hb_font_get_nominal_glyph(font->hb_font, code_point, &glyph))
            hb_set_del(code_points, code_point); /* a blank glyph */
    }
    TXB_ARRAY(texbake_code_range) ranges = {};
    texbake_code_range range = {HB_SET_VALUE_INVALID, HB_SET_VALUE_INVALID};
    while (hb_set_next_range(code_points, &range.first, &range.last)) {
        if (!TXB_PUSH(env, &ranges, range))
            return false;
    }
    info->ranges = ranges.items;
    info->range_count = ranges.count;
    return true;
}

static bool list_bitmap_sizes(txb_env *env, const texbake_font *font, texbake_font_info *info)
{
    bool has_sizes = font->face && font->kind == TXB_FONT_BITMAPS;
    size_t count = has_sizes ? (size_t)font->face->num_fixed_sizes : 0;
    float *sizes = txb_scratch_allocate(env, count, sizeof *sizes);
    for (size_t i = 0; sizes && i < count; i++)
        sizes[i] = (float)txb_get_bitmap_size(font->face, (int)i);
    info->bitmap_sizes = sizes;
    info->bitmap_size_count = count;
    return sizes;
}

/* Returns the English string of the `name` table in scratch memory, or `absent_value` if the table
 * has none. Returns NULL on failure. */
static const char *read_name(txb_env *env, hb_face_t *face, hb_ot_name_id_t id,
                             const char *absent_value)
{
    unsigned length = hb_ot_name_get_utf8(face, id, HB_LANGUAGE_INVALID, nullptr, nullptr);
    if (!length)
        return absent_value;
    unsigned capacity = TXB_MIN(length, MAX_NAME_LENGTH) + 1;
    char *name = txb_scratch_allocate_zeroed(env, capacity, 1);
    if (name)
        hb_ot_name_get_utf8(face, id, HB_LANGUAGE_INVALID, &capacity, name);
    return name;
}

static const char *read_preferred_name(txb_env *env, hb_face_t *face, hb_ot_name_id_t preferred_id,
                                       hb_ot_name_id_t id, const char *absent_value)
{
    const char *name = read_name(env, face, id, absent_value);
    return name ? read_name(env, face, preferred_id, name) : nullptr;
}

/* HarfBuzz reads only the names, while FreeType would open each face whole. */
static bool list_faces(txb_env *env, const texbake_font *font, texbake_font_info *info)
{
    texbake_face_name *faces = txb_scratch_allocate(env, (size_t)info->face_count, sizeof *faces);
    hb_blob_t *file = hb_blob_create((const char *)font->bytes, (unsigned)font->size,
                                     HB_MEMORY_MODE_READONLY, nullptr, nullptr);
    bool is_listed = faces != nullptr;
    for (int i = 0; is_listed && i < info->face_count; i++) {
        faces[i] = (texbake_face_name){info->family, info->style};
        if (i == font->face_index)
            continue;
        hb_face_t *face = hb_face_create(file, (unsigned)i);
        faces[i].family = read_preferred_name(env, face, HB_OT_NAME_ID_TYPOGRAPHIC_FAMILY,
                                              HB_OT_NAME_ID_FONT_FAMILY, info->family);
        faces[i].style = read_preferred_name(env, face, HB_OT_NAME_ID_TYPOGRAPHIC_SUBFAMILY,
                                             HB_OT_NAME_ID_FONT_SUBFAMILY, "");
        is_listed = faces[i].family && faces[i].style;
        hb_face_destroy(face);
    }
    hb_blob_destroy(file);
    info->faces = faces;
    return is_listed;
}

static bool list_instances(txb_env *env, const texbake_font *font, texbake_font_info *info)
{
    hb_face_t *face = hb_font_get_face(font->hb_font);
    unsigned count = info->axis_count ? hb_ot_var_get_named_instance_count(face) : 0;
    texbake_named_instance *instances = txb_scratch_allocate(env, count, sizeof *instances);
    for (unsigned i = 0; instances && i < count; i++) {
        unsigned axis_count = (unsigned)info->axis_count;
        float *values = txb_scratch_allocate_zeroed(env, axis_count, sizeof *values);
        const char *name =
            read_name(env, face, hb_ot_var_named_instance_get_subfamily_name_id(face, i), "");
        if (!values || !name)
            return false;
        hb_ot_var_named_instance_get_design_coords(face, i, &axis_count, values);
        instances[i] = (texbake_named_instance){name, values};
    }
    info->instances = instances;
    info->instance_count = count;
    return instances;
}

bool txb_font_describe(texbake_font *font, texbake_font_info *info)
{
    txb_env *env = font->owner->env;
    if (!txb_font_check_file(font) || (!font->images && !txb_font_load_face(font)))
        return false;
    FT_Face face = font->face;
    float em = (float)font->units_per_em;
    *info = (texbake_font_info){
        .name = font->name,
        .family = font->family,
        .style = face && face->style_name ? face->style_name : "",
        .face_count = face ? (int)TXB_CLAMP(face->num_faces, 1, MAX_FACE_COUNT) : 1,
        .glyph_count = face ? (int)face->num_glyphs : (int)font->images->count + 2,
        .units_per_em = font->units_per_em,
        .ascent = font->ascent / em,
        .descent = font->descent / em,
        .leading = font->leading / em,
        .has_color = txb_font_has_color(font),
        .pixel_size = font->pixel_grid_units != 0 ? (float)(em / font->pixel_grid_units) : 0,
    };
    info->axes = txb_axes_list(env, font, &info->axis_count);
    hb_set_t *tags = hb_set_create();
    hb_set_t *code_points = hb_set_create();
    bool is_listed = info->axes && list_bitmap_sizes(env, font, info) &&
                     list_faces(env, font, info) && list_instances(env, font, info) &&
                     list_features(env, font, tags, info) &&
                     list_ranges(env, font, code_points, info);
    hb_set_destroy(tags);
    hb_set_destroy(code_points);
    return is_listed;
}
