#include "font/vertical_forms.h"

#include <hb-ot.h>

const hb_set_t *txb_font_get_vertical_form_inputs(texbake_font *font)
{
    if (font->vertical_form_inputs)
        return font->vertical_form_inputs;
    const hb_tag_t features[] = {HB_TAG('v', 'e', 'r', 't'), HB_TAG_NONE};
    hb_face_t *face = hb_font_get_face(font->hb_font);
    hb_set_t *lookups = hb_set_create();
    hb_set_t *inputs = hb_set_create();
    hb_ot_layout_collect_lookups(face, HB_OT_TAG_GSUB, nullptr, nullptr, features, lookups);
    for (hb_codepoint_t index = HB_SET_VALUE_INVALID; hb_set_next(lookups, &index);)
        hb_ot_layout_lookup_collect_glyphs(face, HB_OT_TAG_GSUB, index, nullptr, inputs, nullptr,
                                           nullptr);
    if (hb_set_allocation_successful(lookups) && hb_set_allocation_successful(inputs))
        font->vertical_form_inputs = hb_set_reference(inputs);
    else
        (void)TXB_FAIL_MEMORY(font->owner->env);
    hb_set_destroy(lookups);
    hb_set_destroy(inputs);
    return font->vertical_form_inputs;
}
