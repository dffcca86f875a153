#include "api/context.h"
#include "atlas/pack.h"
#include "base/math.h"
#include "export/labels_json.h"

texbake_sheet_options texbake_sheet_options_default(void)
{
    texbake_atlas_options atlas = texbake_atlas_options_default();
    return (texbake_sheet_options){.max_size = atlas.max_size, .spacing = atlas.spacing};
}

static bool check_labels(texbake_context *context, const texbake_label *labels, size_t count)
{
    if (count && !TXB_REQUIRE(context, labels))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!TXB_REQUIRE(context, labels[i].locale) || !TXB_REQUIRE(context, labels[i].key))
            return false;
    }
    return true;
}

static bool check_size(txb_env *env, const texbake_label *label, int longest)
{
    int width = txb_box_width(txb_get_label_frame(label));
    int height = txb_box_height(txb_get_label_frame(label));
    if (TXB_MIN(width, height) < 1)
        return TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT, "the label '%.80s' has no size", label->key);
    return TXB_MAX(width, height) <= longest ||
           TXB_FAIL(env, TEXBAKE_ERROR_LIMIT,
                    "the label '%.80s' (%s) is %d x %d pixels, and a page holds sides of up to %d",
                    label->key, label->locale, width, height, longest);
}

static bool pack(txb_env *env, texbake_label *labels, size_t count, texbake_sheet_options options,
                 texbake_sheet *sheet)
{
    if (!txb_check_range(env, "max_size", options.max_size, 1, TEXBAKE_MAX_IMAGE_SIDE) ||
        !txb_check_range(env, "spacing", options.spacing, 0, TEXBAKE_MAX_SPACING))
        return false;
    txb_pack_options rules = {options.max_size, options.spacing, 1, options.power_of_two};
    txb_pack_rect *slots = txb_scratch_allocate(env, count, sizeof *slots);
    for (size_t i = 0; slots && i < count; i++) {
        labels[i].is_trimmed = options.trim;
        if (!check_size(env, &labels[i], txb_pack_get_max_side(rules)))
            return false;
        txb_box frame = txb_get_label_frame(&labels[i]);
        slots[i] = (txb_pack_rect){.width = txb_box_width(frame), .height = txb_box_height(frame)};
    }
    txb_pack_result packing;
    if (!slots || !txb_pack(env, rules, slots, count, &packing))
        return false;
    for (size_t i = 0; i < count; i++) {
        labels[i].page = slots[i].page;
        labels[i].x = slots[i].x;
        labels[i].y = slots[i].y;
    }
    *sheet = (texbake_sheet){packing.width, packing.height, packing.page_count};
    return true;
}

texbake_status texbake_sheet_pack(texbake_context *context, texbake_label *labels, size_t count,
                                  const texbake_sheet_options *options, texbake_sheet *sheet)
{
    return txb_call_end(context,
                        txb_call_begin(context) && check_labels(context, labels, count) &&
                            TXB_REQUIRE(context, sheet) &&
                            pack(&context->env, labels, count,
                                 options ? *options : texbake_sheet_options_default(), sheet));
}

static bool begin_listing(texbake_context *context, const texbake_label *labels, size_t count,
                          texbake_buffer *file)
{
    if (file)
        *file = (texbake_buffer){};
    return txb_call_begin(context) && TXB_REQUIRE(context, file) &&
           check_labels(context, labels, count);
}

static bool check_page(texbake_context *context, const texbake_sheet_page *page)
{
    if (!TXB_REQUIRE(context, page) || !TXB_REQUIRE(context, page->image_file))
        return false;
    for (int i = 1; i < page->sheet.page_count; i++) {
        if (!TXB_REQUIRE(context, page->json_files) || !TXB_REQUIRE(context, page->json_files[i]))
            return false;
    }
    return true;
}

texbake_status texbake_encode_sheet(texbake_context *context, const texbake_label *labels,
                                    size_t count, const texbake_sheet_page *page,
                                    texbake_buffer *file)
{
    txb_slice json;
    return txb_call_end(context,
                        begin_listing(context, labels, count, file) && check_page(context, page) &&
                            txb_sheet_json_write(&context->env, labels, count, page, &json) &&
                            txb_copy_to_buffer(context, json, file));
}

static bool check_files(texbake_context *context, const texbake_label *labels, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!TXB_REQUIRE(context, labels[i].file))
            return false;
    }
    return true;
}

texbake_status texbake_encode_labels(texbake_context *context, const texbake_label *labels,
                                     size_t count, texbake_buffer *file)
{
    txb_slice json;
    return txb_call_end(context, begin_listing(context, labels, count, file) &&
                                     check_files(context, labels, count) &&
                                     txb_labels_json_write(&context->env, labels, count, &json) &&
                                     txb_copy_to_buffer(context, json, file));
}
