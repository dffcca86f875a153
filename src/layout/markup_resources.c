#include "layout/markup_resources.h"

#include "base/css.h"
#include "layout/fallback.h"

static txb_slice get_file_name(txb_slice path)
{
    for (txb_slice rest = path; rest.length;)
        path = txb_slice_split(&rest, "/\\");
    return path;
}

static txb_slice get_file_stem(txb_slice path)
{
    txb_slice file_name = get_file_name(path);
    return txb_slice_split(&file_name, ".");
}

/* `name` may be a resource path such as res://fonts/Body.tres, or an asset such as "Body SDF". */
static bool matches_font(const texbake_font *font, txb_slice name)
{
    txb_slice path = txb_slice_of(font->name);
    txb_remove_css_unit(&name, " SDF");
    return txb_slice_equals(get_file_stem(name), get_file_stem(path)) ||
           (font->family[0] && txb_slice_is(name, font->family));
}

texbake_font *txb_find_font_by_name(const texbake_style *style, txb_slice name)
{
    for (size_t i = 0; i <= style->fallback_count; i++) {
        texbake_font *font = txb_style_get_font(style, i);
        txb_slice path = txb_slice_of(font->name);
        if (txb_slice_equals(name, path) || txb_slice_equals(name, get_file_name(path)))
            return font;
    }
    for (size_t i = 0; i <= style->fallback_count; i++) {
        if (matches_font(txb_style_get_font(style, i), name))
            return txb_style_get_font(style, i);
    }
    return nullptr;
}

double txb_get_character_advance(const texbake_font *font, uint32_t code_point)
{
    hb_codepoint_t glyph = 0;
    if (!hb_font_get_nominal_glyph(font->hb_font, code_point, &glyph))
        return 0;
    return (double)hb_font_get_glyph_h_advance(font->hb_font, glyph) / font->units_per_em *
           font->size_scale;
}

texbake_font *txb_find_monospace_font(const texbake_style *style)
{
    for (size_t i = 0; i <= style->fallback_count; i++) {
        texbake_font *font = txb_style_get_font(style, i);
        double advance = txb_get_character_advance(font, 'i');
        if (advance > 0 && advance == txb_get_character_advance(font, 'M'))
            return font;
    }
    return nullptr;
}

const txb_icon *txb_find_icon_by_name(const txb_icons *icons, txb_slice name)
{
    const txb_icon *icon = txb_icons_find(icons, name);
    icon = icon ? icon : txb_icons_find(icons, get_file_name(name));
    return icon ? icon : txb_icons_find(icons, get_file_stem(name));
}
