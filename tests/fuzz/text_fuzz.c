/* Text into layout, pictures and shaped atlases. Each of the input's first bytes picks a part of
 * the style, and '0' picks its default. The rest is the text. */
#include "fuzz.h"

#include <stdlib.h>
#include <string.h>

#include "base/math.h"

constexpr int MAX_TEXT_LENGTH = 400;

typedef struct input {
    const uint8_t *bytes;
    size_t size;
} input;

/* From 0 up to `count`. */
static int pick(input *rest, int count)
{
    if (!rest->size)
        return 0;
    rest->size--;
    return (uint8_t)(*rest->bytes++ - '0') % count;
}

static texbake_font *pixel_font(void)
{
    static texbake_font *font;
    if (!font)
        REQUIRE(succeeded(texbake_font_open_builtin_pixel(shared_context(), nullptr, &font)));
    return font;
}

/* 8 bytes. */
static void pick_letters(input *rest, texbake_style *style)
{
    static const char *const languages[] = {nullptr, "ja", "ar", "th", "tr", "de"};
    static const char *const features[] = {nullptr, "-liga,-kern", "smcp,frac"};
    static const float sizes[] = {12, 8, 16, 10.3F, 20.75F, 0.5F};
    texbake_font *const fonts[] = {style->font, pixel_font(), style->fallbacks[0]};
    style->font = fonts[pick(rest, 3)];
    style->size = sizes[pick(rest, TXB_COUNT(sizes))];
    style->emphasis = (unsigned)pick(rest, 16);
    style->language = languages[pick(rest, TXB_COUNT(languages))];
    style->features = features[pick(rest, TXB_COUNT(features))];
    style->direction = (texbake_direction)pick(rest, 3);
    style->missing = (texbake_missing)pick(rest, 2);
    style->pixel = (texbake_pixel)pick(rest, 3);
}

/* 8 bytes. */
static void pick_box(input *rest, texbake_style *style)
{
    static const float spacings[] = {0, 1.5F, -1, -20};
    static const float line_scales[] = {1, 0.1F, 1.5F};
    style->width = pick(rest, 256);
    style->height = pick(rest, 64);
    style->max_lines = pick(rest, 4);
    style->align = (texbake_align)pick(rest, 6);
    style->valign = (texbake_valign)pick(rest, 3);
    style->overflow = (texbake_overflow)pick(rest, 3);
    style->letter_spacing = spacings[pick(rest, TXB_COUNT(spacings))];
    style->line_scale = line_scales[pick(rest, TXB_COUNT(line_scales))];
}

/* 6 bytes. */
static void pick_look(input *rest, texbake_style *style)
{
    static const texbake_gradient gradients[] = {{{}, {}}, {{255, 0, 0, 255}, {0, 0, 255, 90}}};
    static const texbake_shadow shadows[] = {
        {}, {1, 2, 0, {0, 0, 0, 255}}, {-3, 0, 2.5F, {9, 9, 9, 99}}};
    style->hinting = (texbake_hinting)pick(rest, 3);
    style->bounds = (texbake_bounds)pick(rest, 2);
    int type = pick(rest, 16); /* fields are slow, so they are rare */
    style->type = type <= TEXBAKE_TYPE_MTSDF ? (texbake_type)type : TEXBAKE_TYPE_COVERAGE;
    texbake_style plain = *style;
    style->gradient = gradients[pick(rest, TXB_COUNT(gradients))];
    style->outline = (float)pick(rest, 4) * 0.75F;
    style->shadow = shadows[pick(rest, TXB_COUNT(shadows))];
    if (style->type != TEXBAKE_TYPE_COVERAGE)
        *style = plain;
}

static void bake_string(const char *text, size_t length, const texbake_style *style)
{
    char *copy = strndup(text, length);
    texbake_source_string string = {.key = "key", .text = copy};
    texbake_source_locale locale = {
        .name = "und", .language = style->language, .strings = &string, .string_count = 1};
    texbake_atlas_options options = texbake_atlas_options_default();
    options.characters = "AV";
    options.locales = &locale;
    options.locale_count = 1;
    check_atlas(style, options);
    free(copy);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    input rest = {data, size};
    texbake_style style = shared_style();
    pick_letters(&rest, &style);
    pick_box(&rest, &style);
    pick_look(&rest, &style);
    int flags = pick(&rest, 48);
    style.markup = flags % 2;
    style.writing_mode = (texbake_writing_mode)(flags / 2 % 2);
    style.digits = (texbake_digits)(flags / 4 % 2);
    style.word_break = (texbake_word_break)(flags / 8 % 2);
    style.align_box = (texbake_align_box)(flags / 16);
    bool bakes = pick(&rest, 8) == 1;

    const char *text = (const char *)rest.bytes;
    size_t length = TXB_MIN(rest.size, (size_t)MAX_TEXT_LENGTH);
    if (style.markup && memchr(text, '=', length))
        return 0; /* a tag's value may ask for huge letters; markup_fuzz.c has those */
    bool may_be_refused = style.markup || style.type != TEXBAKE_TYPE_COVERAGE;
    if (!check_text(text, length, &style))
        REQUIRE(may_be_refused || !is_utf8(text, length));
    else if (bakes)
        bake_string(text, length, &style);
    return 0;
}
