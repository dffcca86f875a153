/* Reads an atlas's JSON from standard input, and prints all that texbake::baked lays out from it.
 * Floats are printed as their bits, so that two systems can be compared exactly. */
#include <stdio.h>
#include <string.h>

#include <texbake/baked.h>

constexpr int MAX_QUADS = 512;

static void print_floats(const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &values[i], sizeof bits);
        printf(" %08x", (unsigned)bits);
    }
    printf("\n");
}

static void print_layout(texbake_baked_metrics metrics, const texbake_quad *quads)
{
    printf("layout of %zu lines, %zu missing", metrics.line_count, metrics.missing_count);
    print_floats((float[]){metrics.width, metrics.height, metrics.advance, metrics.baseline}, 4);
    for (size_t i = 0; i < metrics.quad_count && i < MAX_QUADS; i++) {
        texbake_quad q = quads[i];
        printf("quad %zu %d %d %d,%d,%d,%d", q.cluster, (int)q.layer, q.page, q.color.r, q.color.g,
               q.color.b, q.color.a);
        print_floats((float[]){q.x, q.y, q.width, q.height, q.u0, q.v0, q.u1, q.v1}, 8);
    }
}

static void print_atlas(const texbake_baked *atlas)
{
    static const char text[] = "AVATAR Привет, café!\nA line that has to wrap 骨";
    const texbake_baked_info *info = texbake_baked_describe(atlas);
    for (size_t i = 0; i < info->page_count; i++)
        printf("page %s\n", info->pages[i].file);

    texbake_quad quads[MAX_QUADS];
    texbake_baked_style style = texbake_baked_style_default();
    style.scale = 1.3F;
    style.width = 200;
    style.align = TEXBAKE_ALIGN_CENTER;
    print_layout(texbake_baked_lay_out(atlas, text, strlen(text), &style, quads, MAX_QUADS), quads);

    const texbake_baked_value hero = {.name = "hero", .text = "42"};
    for (size_t i = 0; i < info->locale_count; i++) {
        const texbake_baked_string *string =
            texbake_baked_find_string(atlas, info->locales[i].name, "greeting");
        print_layout(
            texbake_baked_lay_out_string(atlas, string, &hero, 1, &style, quads, MAX_QUADS), quads);
    }
}

int main(void)
{
    static char json[1 << 20];
    size_t size = fread(json, 1, sizeof json, stdin);
    texbake_baked *atlas = nullptr;
    texbake_baked_error error;
    if (texbake_baked_load(json, size, nullptr, &atlas, &error) != TEXBAKE_OK) {
        printf("error %s\n", error.message);
        return 0;
    }
    print_atlas(atlas);
    texbake_baked_free(atlas);
    return 0;
}
