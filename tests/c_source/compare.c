/* usage: texbake-compare-c-source LIBRARY SYMBOL TEXT [KEY...] <ATLAS.json >PIXELS
 *
 * Compares the atlas SYMBOL of a shared library with the loaded JSON: their descriptions, and their
 * quads for TEXT and for each KEY in each locale. Writes the pixels of SYMBOL's pages. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <texbake/baked.h>

#define REQUIRE(condition) require_at_line(condition, #condition, __LINE__)
#define REQUIRE_EQUAL(member) REQUIRE(actual->member == expected->member)
#define REQUIRE_EQUAL_TEXT(member) REQUIRE(strcmp(actual->member, expected->member) == 0)

constexpr size_t MAX_QUAD_COUNT = 1024;

typedef struct text_layout {
    texbake_baked_metrics metrics;
    texbake_quad quads[MAX_QUAD_COUNT];
} text_layout;

static void require_at_line(bool is_true, const char *condition, int line)
{
    if (!is_true) {
        (void)fprintf(stderr, "compare.c:%d: %s is false\n", line, condition);
        _Exit(1);
    }
}

static void compare_quads(const texbake_quad *actual, const texbake_quad *expected)
{
    REQUIRE(actual->x == expected->x && actual->y == expected->y);
    REQUIRE(actual->width == expected->width && actual->height == expected->height);
    REQUIRE(actual->u0 == expected->u0 && actual->v0 == expected->v0);
    REQUIRE(actual->u1 == expected->u1 && actual->v1 == expected->v1);
    REQUIRE(memcmp(&actual->color, &expected->color, sizeof actual->color) == 0);
    REQUIRE_EQUAL(layer);
    REQUIRE_EQUAL(layer_index);
    REQUIRE_EQUAL(kind);
    REQUIRE_EQUAL(page);
    REQUIRE_EQUAL(cluster);
}

static void compare_layouts(const text_layout *actual, const text_layout *expected)
{
    REQUIRE(expected->metrics.quad_count > 0 && expected->metrics.quad_count <= MAX_QUAD_COUNT);
    REQUIRE_EQUAL(metrics.quad_count);
    REQUIRE_EQUAL(metrics.width);
    REQUIRE_EQUAL(metrics.height);
    REQUIRE_EQUAL(metrics.advance);
    REQUIRE_EQUAL(metrics.baseline);
    REQUIRE_EQUAL(metrics.line_count);
    REQUIRE_EQUAL(metrics.missing_count);
    for (size_t i = 0; i < expected->metrics.quad_count; i++)
        compare_quads(&actual->quads[i], &expected->quads[i]);
}

static void compare_info(const texbake_baked_info *actual, const texbake_baked_info *expected)
{
    REQUIRE_EQUAL_TEXT(name);
    REQUIRE_EQUAL(size);
    REQUIRE_EQUAL(type);
    REQUIRE_EQUAL(range);
    REQUIRE_EQUAL(alpha);
    REQUIRE_EQUAL(channels);
    REQUIRE_EQUAL(mip_levels);
    REQUIRE_EQUAL(ascent);
    REQUIRE_EQUAL(descent);
    REQUIRE_EQUAL(leading);
    REQUIRE_EQUAL(letter_spacing);
    REQUIRE_EQUAL(page_count);
    REQUIRE_EQUAL(locale_count);
    for (size_t i = 0; i < expected->page_count; i++) {
        REQUIRE_EQUAL_TEXT(pages[i].file);
        REQUIRE(!expected->pages[i].pixels);
    }
    for (size_t i = 0; i < expected->locale_count; i++) {
        REQUIRE_EQUAL_TEXT(locales[i].name);
        REQUIRE_EQUAL(locales[i].right_to_left);
    }
}

static void compare_text(const texbake_baked *const atlases[2], const char *text)
{
    static text_layout layouts[2];
    texbake_baked_style style = texbake_baked_style_default();
    style.width = 150;
    style.color.g = 0;
    for (size_t i = 0; i < 2; i++)
        layouts[i].metrics = texbake_baked_lay_out(atlases[i], text, strlen(text), &style,
                                                   layouts[i].quads, MAX_QUAD_COUNT);
    compare_layouts(&layouts[0], &layouts[1]);
    REQUIRE(texbake_baked_icon(atlases[0], "coin") == texbake_baked_icon(atlases[1], "coin"));
}

static void compare_string(const texbake_baked *const atlases[2], const char *locale,
                           const char *key)
{
    static const char *const numbers[] = {"0", "1", "2", "3", "11", "100"};
    static text_layout layouts[2];
    for (size_t k = 0; k < sizeof numbers / sizeof *numbers; k++) {
        texbake_baked_value value = {.name = "count", .text = numbers[k]};
        for (size_t i = 0; i < 2; i++)
            layouts[i].metrics = texbake_baked_lay_out_string(
                atlases[i], texbake_baked_find_string(atlases[i], locale, key), &value, 1, nullptr,
                layouts[i].quads, MAX_QUAD_COUNT);
        compare_layouts(&layouts[0], &layouts[1]);
    }
}

int main(int count, char **arguments)
{
    static char json[1 << 20];
    REQUIRE(count >= 4);
    texbake_baked *loaded = nullptr;
    size_t json_size = fread(json, 1, sizeof json, stdin);
    REQUIRE(texbake_baked_load(json, json_size, nullptr, &loaded, nullptr) == TEXBAKE_OK);
    void *library = dlopen(arguments[1], RTLD_NOW);
    REQUIRE(library);
    const texbake_baked *const atlases[2] = {dlsym(library, arguments[2]), loaded};
    REQUIRE(atlases[0]);

    const texbake_baked_info *info = texbake_baked_describe(atlases[0]);
    compare_info(info, texbake_baked_describe(loaded));
    compare_text(atlases, arguments[3]);
    for (size_t i = 0; i < info->locale_count; i++) {
        for (int k = 4; k < count; k++)
            compare_string(atlases, info->locales[i].name, arguments[k]);
    }
    for (size_t i = 0; i < info->page_count; i++) {
        size_t size = (size_t)info->pages[i].width * (size_t)info->pages[i].height *
                      (info->channels == TEXBAKE_CHANNELS_ALPHA ? 1 : 4);
        REQUIRE(fwrite(info->pages[i].pixels, 1, size, stdout) == size);
    }
    texbake_baked_free(loaded);
    return 0;
}
