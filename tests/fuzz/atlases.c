/* The properties of an atlas, as it is baked and as it is loaded. */
#include "fuzz.h"

#include <math.h>

#include "baked/atlas.h"
#include "base/math.h"

constexpr int MAX_QUADS = 64;
constexpr int MAX_PAGES = 4;

static void check_quads(const texbake_baked *atlas, texbake_baked_metrics measured,
                        texbake_baked_metrics drawn, const texbake_quad *quads)
{
    REQUIRE(drawn.quad_count == measured.quad_count && drawn.line_count == measured.line_count);
    REQUIRE(drawn.width == measured.width && drawn.missing_count == measured.missing_count);
    REQUIRE(isfinite(drawn.width + drawn.height + drawn.advance + drawn.baseline));
    for (size_t i = 0; i < TXB_MIN(drawn.quad_count, (size_t)MAX_QUADS); i++) {
        const texbake_quad *quad = &quads[i];
        REQUIRE(quad->page >= 0 && (size_t)quad->page < texbake_baked_describe(atlas)->page_count);
        REQUIRE(quad->u0 >= 0 && quad->u0 < quad->u1 && quad->u1 <= 1);
        REQUIRE(quad->v0 >= 0 && quad->v0 < quad->v1 && quad->v1 <= 1);
        REQUIRE(isfinite(quad->x + quad->y) && quad->width > 0 && quad->height > 0);
        REQUIRE(i == 0 || quad[-1].layer <= quad->layer);
    }
}

static void check_typing(const texbake_baked *atlas, const texbake_baked_style *style)
{
    static const char text[] = "AV A-V\t(1) \ue000\r\n「雨」。\u200bA\u00a0\u00adV\xff";
    texbake_quad quads[MAX_QUADS];
    check_quads(atlas, texbake_baked_measure(atlas, text, sizeof text - 1, style),
                texbake_baked_lay_out(atlas, text, sizeof text - 1, style, quads, MAX_QUADS),
                quads);
}

static void check_string(const texbake_baked *atlas, const texbake_baked_string *string)
{
    const texbake_baked_value number = {.name = "1", .text = "21.0"};
    const texbake_baked_value values[] = {
        {.name = "1", .text = "AV"},
        {.name = "n", .text = "2"},
        {.name = "hero", .string = atlas->strings, .values = &number, .value_count = 1}};
    size_t count = TXB_COUNT(values);
    texbake_quad quads[MAX_QUADS];
    REQUIRE(texbake_baked_find_string(atlas, string->locale, string->key) == string);
    check_quads(
        atlas, texbake_baked_lay_out_string(atlas, string, values, count, nullptr, nullptr, 0),
        texbake_baked_lay_out_string(atlas, string, values, count, nullptr, quads, MAX_QUADS),
        quads);
}

void check_baked(const texbake_baked *atlas)
{
    REQUIRE(texbake_baked_has(atlas, ' '));
    for (size_t i = 0; i < atlas->icon_count; i++)
        REQUIRE(texbake_baked_has(atlas, texbake_baked_icon(atlas, atlas->icons[i].name)));
    check_typing(atlas, nullptr);
    check_typing(atlas,
                 &(texbake_baked_style){.scale = 1.5F, .width = 30, .align = TEXBAKE_ALIGN_CENTER});
    for (size_t i = 0; i < atlas->string_count; i++)
        check_string(atlas, &atlas->strings[i]);
}

static void check_descriptor(const texbake_atlas *atlas, texbake_atlas_format format)
{
    static const char *const files[MAX_PAGES] = {"0.png", "1.png", "2.png", "3.png"};
    texbake_descriptor_options options = {.format = format, .name = "ui", .page_files = files};
    texbake_buffer file;
    if (!succeeded(texbake_encode_atlas(shared_context(), atlas, &options, &file))) {
        REQUIRE(format != TEXBAKE_ATLAS_JSON);
        return;
    }
    REQUIRE(is_utf8((const char *)file.bytes, file.size));
    if (format == TEXBAKE_ATLAS_JSON) {
        texbake_baked *loaded = nullptr;
        REQUIRE(texbake_baked_load(file.bytes, file.size, nullptr, &loaded, nullptr) == TEXBAKE_OK);
        check_baked(loaded);
        texbake_baked_free(loaded);
    }
    texbake_buffer_free(&file);
}

bool check_atlas(const texbake_style *style, texbake_atlas_options options)
{
    options.formats = TEXBAKE_ATLAS_JSON | TEXBAKE_ATLAS_XML;
    options.max_size = 256;
    options.threads = 1;
    texbake_atlas atlas;
    if (!succeeded(texbake_atlas_bake(shared_context(), style, &options, &atlas))) {
        REQUIRE(!atlas.pages && !atlas.glyph_count);
        return false;
    }
    if (atlas.page_count <= MAX_PAGES) {
        check_descriptor(&atlas, TEXBAKE_ATLAS_JSON);
        check_descriptor(&atlas, TEXBAKE_ATLAS_XML);
    }
    texbake_atlas_free(&atlas);
    return true;
}
