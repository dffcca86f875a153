/* One self-contained HTML page that shows an atlas, and draws text from it as the user types. */
#include "base/array.h"
#include "base/base64.h"
#include "export/descriptor.h"
#include "export/html.h"
#include "image/image_file.h"
#include "style/distance_field.h"

static const unsigned char frame_html[] = {
#embed "preview.html" suffix(, 0)
};

static const unsigned char script[] = {
#embed "preview.js" suffix(, 0)
};

static bool append_image(txb_env *env, txb_string *page, const texbake_image *image)
{
    txb_slice png;
    txb_image_view view = {image->pixels, image->width, image->height, 4};
    return txb_image_file_write(env, view, (texbake_encode_options){},
                                txb_is_distance_field(image->type), &png) &&
           txb_append_text(env, page, "<img hidden alt=\"\" src=\"data:image/png;base64,") &&
           txb_append_base64(env, page, png) && txb_append_text(env, page, "\">\n");
}

bool txb_preview_html_write(txb_env *env, const texbake_atlas *atlas,
                            const texbake_descriptor_options *options, txb_slice *text)
{
    /* The page embeds default PNGs, whatever the encoding of the page files. */
    texbake_descriptor_options json_options = *options;
    json_options.image = (texbake_encode_options){};
    txb_html_page page = {.frame = frame_html, .data_id = "atlas", .script = script};
    if (!txb_atlas_json_write(env, atlas, &json_options, &page.json))
        return false;
    txb_string images = {};
    for (size_t i = 0; i < atlas->page_count; i++) {
        if (!append_image(env, &images, &atlas->pages[i]))
            return false;
    }
    page.elements = (txb_slice){images.items, images.count};
    return txb_html_write(env, &page, text);
}
