#include "export/descriptor.h"

const char *txb_get_type_name(texbake_type type)
{
    static const char *const names[] = {"coverage", "sdf", "msdf", "mtsdf"};
    return names[type];
}

texbake_part txb_descriptor_part(const texbake_atlas *atlas,
                                 const texbake_descriptor_options *options)
{
    if (!atlas->split_effects)
        return TEXBAKE_PART_WHOLE;
    return options->back ? TEXBAKE_PART_BACK : TEXBAKE_PART_FILL;
}

const texbake_atlas_image *txb_descriptor_image(const texbake_atlas *atlas, size_t glyph,
                                                texbake_part part, size_t *next)
{
    const texbake_atlas_image *found = nullptr;
    for (; *next < atlas->image_count && atlas->images[*next].glyph <= glyph; ++*next) {
        /* A FRONT image follows the FILL images that it merges, and so replaces them. */
        const texbake_atlas_image *image = &atlas->images[*next];
        if (image->glyph == glyph &&
            (image->part == TEXBAKE_PART_FRONT ? TEXBAKE_PART_FILL : image->part) == part)
            found = image;
    }
    return found;
}
