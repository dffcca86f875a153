/* Turns the native JSON into an atlas, and checks all that layout relies on. */
#include <limits.h>
#include <string.h>

#include "baked/loader.h"
#include "base/math.h"
#include "base/memory.h"
#include "style/distance_field.h"
#include "style/writing_mode.h"

constexpr int NEWEST_VERSION = 2;
constexpr int MAX_MIP_LEVELS = 15; /* of the largest page */

static void check_order(txb_baked_loader *load, uint32_t major, uint32_t minor)
{
    int64_t key = (int64_t)major << 32 | minor;
    if (key <= load->last_key)
        txb_baked_fail(&load->reader, TEXBAKE_ERROR_DATA, "it is repeated or out of order");
    load->last_key = key;
}

static uint32_t read_code_point(txb_baked_loader *load, const txb_baked_row *row, const char *name)
{
    return (uint32_t)txb_baked_read_integer(&load->reader, &row->fields, name, 0,
                                            TXB_BAKED_MAX_CODE_POINT);
}

static txb_baked_glyph *require_glyph(txb_baked_loader *load, uint32_t code)
{
    const txb_baked_glyph *glyph = txb_baked_find(load->atlas, code);
    if (!glyph)
        txb_baked_fail(&load->reader, TEXBAKE_ERROR_DATA, "U+%04X is not among the glyphs",
                       (unsigned)code);
    return glyph ? load->glyphs + (glyph - load->glyphs) : nullptr;
}

static void read_page(txb_baked_loader *load, const txb_baked_row *row, void *item)
{
    txb_baked_reader *reader = &load->reader;
    texbake_baked_page *page = item;
    page->pixels = nullptr;
    page->file = txb_baked_load_string(load, &row->fields, "file");
    page->width = txb_baked_read_integer(reader, &row->fields, "width", 1, TEXBAKE_MAX_IMAGE_SIDE);
    page->height =
        txb_baked_read_integer(reader, &row->fields, "height", 1, TEXBAKE_MAX_IMAGE_SIDE);
}

static void read_shape(txb_baked_loader *load, const txb_baked_row *row, void *item)
{
    txb_baked_reader *reader = &load->reader;
    bool is_icon = txb_baked_read_integer(reader, &row->fields, "font_index", -1, INT_MAX) < 0;
    bool is_color = txb_baked_has_member(&row->fields, "is_color") &&
                    txb_baked_read_boolean(reader, &row->fields, "is_color");
    *(txb_baked_glyph *)item = (txb_baked_glyph){.is_color = is_icon || is_color};
}

static void read_glyph(txb_baked_loader *load, const txb_baked_row *row, void *item)
{
    txb_baked_glyph *glyph = item;
    read_shape(load, row, glyph);
    glyph->code = read_code_point(load, row, "code_point");
    glyph->advance = txb_baked_load_length(load, &row->fields, "advance");
    check_order(load, glyph->code, 0);
}

static void read_image(txb_baked_loader *load, const txb_baked_row *row, void *item)
{
    txb_baked_reader *reader = &load->reader;
    const texbake_baked *atlas = load->atlas;
    txb_baked_image *image = item;
    int index = txb_baked_read_integer(reader, &row->fields, "glyph", 0,
                                       (int)(atlas->glyph_count + atlas->shape_count) - 1);
    image->layer =
        (texbake_layer)txb_baked_read_integer(reader, &row->fields, "layer", 0, TEXBAKE_LAYER_FILL);
    image->page =
        txb_baked_read_integer(reader, &row->fields, "page", 0, (int)atlas->info.page_count - 1);
    image->layer_index =
        txb_baked_has_member(&row->fields, "layer_index")
            ? txb_baked_read_integer(reader, &row->fields, "layer_index", 0, TXB_BAKED_LAYERS - 1)
            : (int)image->layer;
    check_order(load, (uint32_t)index, (uint32_t)image->layer_index);
    if (txb_baked_has_failed(load))
        return;
    const texbake_baked_page *page = &atlas->info.pages[image->page];
    image->x = txb_baked_read_integer(reader, &row->fields, "x", 0, page->width - 1);
    image->y = txb_baked_read_integer(reader, &row->fields, "y", 0, page->height - 1);
    image->width = txb_baked_read_integer(reader, &row->fields, "width", 1, page->width - image->x);
    image->height =
        txb_baked_read_integer(reader, &row->fields, "height", 1, page->height - image->y);
    image->left = txb_baked_load_length(load, &row->fields, "left");
    image->top = txb_baked_load_length(load, &row->fields, "top");
    size_t at = (size_t)index;
    txb_baked_glyph *glyph =
        at < atlas->glyph_count ? &load->glyphs[at] : &load->shapes[at - atlas->glyph_count];
    if (glyph->image_count++ == 0)
        glyph->images = image;
}

static void read_pair(txb_baked_loader *load, const txb_baked_row *row, void *item)
{
    txb_baked_pair *pair = item;
    uint32_t code = read_code_point(load, row, "first");
    pair->second = read_code_point(load, row, "second");
    pair->amount = txb_baked_load_length(load, &row->fields, "amount");
    check_order(load, code, pair->second);
    txb_baked_glyph *first = require_glyph(load, code);
    if (first && require_glyph(load, pair->second) && first->pair_count++ == 0)
        first->pairs = pair;
}

static void read_icon(txb_baked_loader *load, const txb_baked_row *row, void *item)
{
    txb_baked_icon *icon = item;
    icon->name = txb_baked_load_key(load, row->value);
    icon->code =
        (uint32_t)txb_baked_to_integer(&load->reader, row->value, 1, TXB_BAKED_MAX_CODE_POINT);
    require_glyph(load, icon->code);
}

static void read_icons(txb_baked_loader *load, const txb_baked_object *root)
{
    texbake_baked *atlas = load->atlas;
    txb_baked_value rows = txb_baked_read_member(&load->reader, root, "icons", TXB_BAKED_OBJECT);
    txb_baked_icon *icons =
        txb_baked_load_rows(load, rows, read_icon, sizeof *atlas->icons, &atlas->icon_count);
    if (txb_baked_has_failed(load))
        return;
    atlas->icons = icons;
    qsort(icons, atlas->icon_count, sizeof *atlas->icons, txb_baked_compare_icons);
    for (size_t i = 1; i < atlas->icon_count; i++) {
        if (txb_baked_compare_icons(&atlas->icons[i - 1], &atlas->icons[i]) == 0)
            txb_baked_fail(&load->reader, TEXBAKE_ERROR_DATA, "the icon \"%s\" is given twice",
                           atlas->icons[i].name);
    }
}

static void check_format(txb_baked_reader *reader, const txb_baked_object *root)
{
    static const char *const formats[] = {"texbake-atlas"};
    txb_baked_reader probe = {};
    txb_baked_read_keyword(&probe, root, "format", formats, TXB_COUNT(formats));
    if (probe.status != TEXBAKE_OK)
        txb_baked_fail(reader, TEXBAKE_ERROR_DATA,
                       "this is not an atlas: its \"format\" is not \"texbake-atlas\"");
    int version = txb_baked_read_integer(reader, root, "version", 1, INT_MAX);
    if (version > NEWEST_VERSION)
        txb_baked_fail(reader, TEXBAKE_ERROR_UNSUPPORTED,
                       "the atlas has version %d, and this library reads up to %d: update it",
                       version, NEWEST_VERSION);
}

static void read_info(txb_baked_loader *load, const txb_baked_object *root)
{
    /* Each is in the order of its enum. */
    static const char *const types[] = {"coverage", "sdf", "msdf", "mtsdf"};
    static const char *const alphas[] = {"data", "straight", "premultiplied",
                                         "premultiplied-linear"};
    static const char *const channels[] = {"rgba", "alpha"};
    static const char *const writing_modes[] = {"horizontal", TXB_VERTICAL_RL_NAME};

    txb_baked_reader *reader = &load->reader;
    texbake_baked_info *info = &load->atlas->info;
    info->name = txb_baked_load_string(load, root, "name");
    info->size = txb_baked_read_number(reader, root, "size", 0, TXB_BAKED_MAX_LENGTH);
    info->type =
        (texbake_type)txb_baked_read_keyword(reader, root, "type", types, TXB_COUNT(types));
    if (txb_is_distance_field(info->type))
        info->range = txb_baked_read_number(reader, root, "range", 0, TEXBAKE_MAX_RANGE);
    info->alpha =
        (texbake_alpha)txb_baked_read_keyword(reader, root, "alpha", alphas, TXB_COUNT(alphas));
    info->channels = (texbake_channels)txb_baked_read_keyword(reader, root, "channels", channels,
                                                              TXB_COUNT(channels));
    info->mip_levels = txb_baked_has_member(root, "mip_levels")
                           ? txb_baked_read_integer(reader, root, "mip_levels", 1, MAX_MIP_LEVELS)
                           : 1;
    info->ascent = txb_baked_load_length(load, root, "ascent");
    info->descent = txb_baked_load_length(load, root, "descent");
    info->leading = txb_baked_load_length(load, root, "leading");
    info->line_height =
        txb_baked_read_integer(reader, root, "line_height", 1, TXB_BAKED_MAX_LENGTH);
    info->baseline = txb_baked_read_integer(reader, root, "baseline", -TXB_BAKED_MAX_LENGTH,
                                            TXB_BAKED_MAX_LENGTH);
    info->letter_spacing = txb_baked_load_length(load, root, "letter_spacing");
    if (txb_baked_has_member(root, "writing_mode"))
        info->writing_mode = (texbake_writing_mode)txb_baked_read_keyword(
            reader, root, "writing_mode", writing_modes, TXB_COUNT(writing_modes));
}

static void read_atlas(txb_baked_loader *load, const txb_baked_object *root)
{
    texbake_baked *atlas = load->atlas;
    check_format(&load->reader, root);
    read_info(load, root);
    atlas->info.pages =
        txb_baked_load_rows(load, txb_baked_load_array(load, root, "pages"), read_page,
                            sizeof *atlas->info.pages, &atlas->info.page_count);
    atlas->glyphs = load->glyphs =
        txb_baked_load_rows(load, txb_baked_load_array(load, root, "glyphs"), read_glyph,
                            sizeof *atlas->glyphs, &atlas->glyph_count);
    if (txb_baked_has_failed(load))
        return;
    atlas->space = require_glyph(load, ' ');
    if (txb_baked_has_member(root, "locales")) {
        atlas->shapes = load->shapes =
            txb_baked_load_rows(load, txb_baked_load_array(load, root, "shapes"), read_shape,
                                sizeof *atlas->shapes, &atlas->shape_count);
        txb_baked_load_locales(load, root);
    }
    txb_baked_load_rows(load, txb_baked_load_array(load, root, "images"), read_image,
                        sizeof(txb_baked_image), nullptr);
    txb_baked_load_rows(load, txb_baked_load_array(load, root, "kerning"), read_pair,
                        sizeof(txb_baked_pair), nullptr);
    read_icons(load, root);
}

static void read_json(txb_baked_loader *load, txb_slice json, txb_baked_container *index)
{
    txb_json_error error = {};
    txb_baked_value value = txb_baked_index_json(json, index, &error);
    if (error.problem) {
        txb_baked_fail(&load->reader, TEXBAKE_ERROR_DATA, "the atlas at line %zu, column %zu: %s",
                       error.place.line, error.place.column, error.problem);
        return;
    }
    txb_baked_object root;
    txb_baked_read_object(&load->reader, value, &root);
    read_atlas(load, &root);
}

static void load_text(txb_baked_loader *load, txb_slice json, texbake_allocator allocator)
{
    txb_baked_container *index =
        txb_allocate(&allocator, txb_baked_count_containers(json) * sizeof *index);
    load->atlas = index ? txb_allocate(&allocator, sizeof *load->atlas) : nullptr;
    if (load->atlas) {
        *load->atlas = (texbake_baked){.allocator = allocator};
        read_json(load, json, index);
    } else {
        txb_baked_fail(&load->reader, TEXBAKE_ERROR_MEMORY, "out of memory");
    }
    txb_release(&allocator, index);
    if (txb_baked_has_failed(load)) {
        texbake_baked_free(load->atlas);
        load->atlas = nullptr;
    }
}

texbake_status texbake_baked_load(const void *json, size_t size, const texbake_allocator *allocator,
                                  texbake_baked **atlas, texbake_baked_error *error)
{
    txb_baked_loader load = {};
    texbake_allocator hooks = allocator ? *allocator : (texbake_allocator){};
    if (!json || !atlas)
        txb_baked_fail(&load.reader, TEXBAKE_ERROR_ARGUMENT, "%s is NULL", json ? "atlas" : "json");
    else if (!hooks.allocate != !hooks.release)
        txb_baked_fail(&load.reader, TEXBAKE_ERROR_ARGUMENT, "only one allocator hook is set");
    else if (size > TEXBAKE_MAX_FILE_BYTES)
        txb_baked_fail(&load.reader, TEXBAKE_ERROR_LIMIT, "the atlas is larger than %d MiB",
                       TEXBAKE_MAX_FILE_BYTES >> 20);
    else
        load_text(&load, (txb_slice){json, size}, hooks);
    if (atlas)
        *atlas = load.atlas;
    if (error)
        *error = load.reader.error;
    return load.reader.status;
}
