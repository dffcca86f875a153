/* Font files. Whatever opens is described, drawn and baked, and each step works or says why not. */
#include "fuzz.h"

#include <math.h>

#include "base/math.h"

static const char text[] = "SORA fiK\u00e9 A\u0301\n\u0644\u0627 \u0915\u093f \U0001F3AF";

static void check_description(texbake_font *font)
{
    texbake_font_info info;
    REQUIRE(succeeded(texbake_font_describe(font, &info)));
    REQUIRE(info.units_per_em > 0);
    REQUIRE(isfinite(info.ascent + info.descent + info.leading + info.pixel_size));
    REQUIRE(is_utf8(info.family, strlen(info.family)) && is_utf8(info.style, strlen(info.style)));
    for (size_t i = 0; i < info.range_count; i++) {
        const texbake_code_range *range = &info.ranges[i];
        REQUIRE(range->first <= range->last && range->last <= 0x10FFFF);
        REQUIRE(i == 0 || range[-1].last < range->first);
    }
    REQUIRE(texbake_font_snap_size(font, 10) > 0);
}

static void draw(texbake_style plain)
{
    check_text(text, strlen(text), &plain);

    texbake_style fancy = plain;
    fancy.emphasis = TEXBAKE_EMPHASIS_BOLD | TEXBAKE_EMPHASIS_ITALIC | TEXBAKE_EMPHASIS_UNDERLINE |
                     TEXBAKE_EMPHASIS_STRIKE;
    fancy.hinting = TEXBAKE_HINTING_FULL;
    fancy.outline = 1;
    fancy.shadow.blur = 1;
    fancy.gradient.top.a = 255;
    fancy.width = 30;
    fancy.max_lines = 1;
    fancy.overflow = TEXBAKE_OVERFLOW_ELLIPSIS;
    check_text("AK SO R", strlen("AK SO R"), &fancy);

    texbake_style field = plain;
    field.type = TEXBAKE_TYPE_MTSDF;
    check_text("AO", strlen("AO"), &field);
}

/* texbake reads a font's rules itself only after it has shaped 16 runs in one script. */
static void shape_many_runs(texbake_style style)
{
#define FOUR(lines) lines lines lines lines
    static const char *const texts[] = {FOUR(FOUR("A\n\u0644\n")), "SORA K fi", "A\u0301 KO S KO S",
                                        "\u0644\u0627 \u0644"};
    texbake_metrics metrics;
    for (size_t i = 0; i < TXB_COUNT(texts); i++)
        succeeded(texbake_measure(shared_context(), texts[i], strlen(texts[i]), &style, &metrics));
}

static void bake(texbake_style style)
{
    texbake_atlas_options options = texbake_atlas_options_default();
    options.characters = "AKO";
    style.hinting = TEXBAKE_HINTING_LIGHT;
    check_atlas(&style, options);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    texbake_style style = texbake_style_default();
    style.size = 8;
    if (!succeeded(texbake_font_open_memory(shared_context(), data, size, nullptr, &style.font))) {
        REQUIRE(!style.font);
        return 0;
    }
    check_description(style.font);
    draw(style);
    shape_many_runs(style);
    bake(style);
    texbake_font_close(style.font);
    return 0;
}
