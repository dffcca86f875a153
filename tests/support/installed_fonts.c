#include "installed_fonts.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "font/font.h"

static bool is_font_name(const char *name)
{
    const char *extension = strrchr(name, '.');
    return extension && strlen(extension) == 4 && strstr(".ttf.otf.ttc", extension);
}

/* Returns the number of fonts visited. */
static size_t visit_path(const char *path, font_visitor *visit) // NOLINT(misc-no-recursion)
{
    size_t font_count = 0;
    if (is_font_name(path)) {
        texbake_context *context = texbake_context_create(nullptr);
        texbake_font *font = nullptr;
        font_count = texbake_font_open_file(context, path, nullptr, &font) == TEXBAKE_OK;
        if (font_count)
            visit(context, font, path);
        texbake_context_destroy(context);
        return font_count;
    }
    DIR *directory = opendir(path);
    if (!directory)
        return 0;
    for (const struct dirent *entry = nullptr; (entry = readdir(directory));) {
        char child[1024];
        (void)snprintf(child, sizeof child, "%s/%s", path, entry->d_name);
        font_count += entry->d_name[0] == '.' ? 0 : visit_path(child, visit);
    }
    (void)closedir(directory);
    return font_count;
}

void visit_installed_fonts(font_visitor *visit)
{
    const char *root = getenv("TEXBAKE_SWEEP_FONTS");
    assert_true(visit_path(root ? root : TXB_TEST_FONTS, visit) > 0);
}

size_t sample_code_points(const texbake_font *font, uint64_t *seed, uint32_t *code_points,
                          size_t capacity)
{
    constexpr int WINDOW_SIZE = 8;
    hb_set_t *mapped = hb_set_create();
    hb_face_collect_unicodes(hb_font_get_face(font->hb_font), mapped);
    int remaining_count = (int)hb_set_get_population(mapped);
    size_t count = 0;
    bool is_selected = false;
    hb_codepoint_t code_point = HB_SET_VALUE_INVALID;
    for (int i = 0; count < capacity && hb_set_next(mapped, &code_point); i++, remaining_count--) {
        if (i % WINDOW_SIZE == 0)
            is_selected = (size_t)random_below(seed, remaining_count) < capacity - count;
        if (is_selected)
            code_points[count++] = code_point;
    }
    hb_set_destroy(mapped);
    return count;
}
