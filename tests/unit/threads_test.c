/* Threads that each have a context. tests/threads/run puts this under ThreadSanitizer. */
#include "fixture.h"

#include <string.h>

#include <texbake/atlas.h>
#include <texbake/baked.h>
#include <texbake/table.h>

#include "platform/file.h"
#include "platform/thread.h"

constexpr int THREADS = 4;
constexpr int TASKS = 8;
constexpr int FONTS = 3;

typedef struct result {
    texbake_image image;
    texbake_buffer png;
    texbake_table table;
    texbake_atlas atlas;
} result;

typedef struct workshop {
    txb_file fonts[FONTS];
    result results[TASKS];
} workshop;

static texbake_status make_all(texbake_context *context, const txb_file *files, result *made)
{
    const char text[] = "[b]AVATAR[/b] office مرحلة 🎯 Schiff\u00adfahrt";
    const char json[] = "{\"en\": {\"a\": \"b\"}}";
    texbake_font *fonts[FONTS] = {};
    texbake_status status = TEXBAKE_OK;
    for (int i = 0; i < FONTS && !status; i++)
        status =
            texbake_font_open_memory(context, files[i].bytes, files[i].size, nullptr, &fonts[i]);
    texbake_style style = texbake_style_default();
    style.font = fonts[0];
    style.fallbacks = fonts + 1;
    style.fallback_count = FONTS - 1;
    style.language = "de";
    style.markup = true;
    style.width = 90;
    style.outline = 1;
    style.hinting = TEXBAKE_HINTING_LIGHT;
    texbake_atlas_options options = texbake_atlas_options_default();
    options.threads = 2;
    const texbake_table_options table = {.path = "a.json"};
    status = status ? status : texbake_render(context, text, strlen(text), &style, &made->image);
    status = status ? status : texbake_encode_image(context, &made->image, nullptr, &made->png);
    status =
        status ? status : texbake_table_read(context, json, strlen(json), &table, &made->table);
    return status ? status : texbake_atlas_bake(context, &style, &options, &made->atlas);
}

static bool make(void *shared, size_t thread, size_t index)
{
    (void)thread;
    workshop *shop = shared;
    texbake_context *context = texbake_context_create(nullptr);
    bool is_made = make_all(context, shop->fonts, &shop->results[index]) == TEXBAKE_OK;
    texbake_context_destroy(context);
    return is_made;
}

static bool discard(void *shared, size_t thread, size_t index)
{
    (void)thread;
    result *made = (result *)shared + index;
    texbake_image_free(&made->image);
    texbake_buffer_free(&made->png);
    texbake_table_free(&made->table);
    texbake_atlas_free(&made->atlas);
    return true;
}

static void run_together(txb_task *task, void *shared)
{
    size_t failed = 0;
    assert_true(txb_run_tasks(task, shared, TASKS, THREADS, &failed));
}

static void contexts_share_fonts_and_results_go_to_other_threads(void **state)
{
    (void)state;
    const char *const paths[FONTS] = {TXB_SOURCE_DIR "/fonts/NotoSans-Regular.ttf",
                                      NOTO("SansArabic-Regular"), NOTO("ColorEmoji")};
    txb_env env = {};
    workshop shop = {};
    for (int i = 0; i < FONTS; i++)
        assert_true(txb_file_open(&env, paths[i], SIZE_MAX, &shop.fonts[i]));
    run_together(make, &shop);
    const result *first = shop.results;
    const texbake_image *page = first->atlas.pages;
    for (const result *other = first + 1; other < first + TASKS; other++) {
        assert_int_equal(other->png.size, first->png.size);
        assert_memory_equal(other->png.bytes, first->png.bytes, first->png.size);
        assert_string_equal(other->table.entries->text, "b");
        assert_memory_equal(other->atlas.pages->pixels, page->pixels,
                            4 * (size_t)page->width * (size_t)page->height);
    }
    run_together(discard, shop.results);
    for (int i = 0; i < FONTS; i++)
        txb_file_close(&env, &shop.fonts[i]);
}

static bool is_set_as_usual(void *atlas, size_t thread, size_t index)
{
    (void)thread, (void)index;
    texbake_quad quads[2];
    return texbake_baked_lay_out(atlas, "A V", 3, nullptr, quads, 2).quad_count == 2 &&
           quads[0].x < quads[1].x;
}

static void threads_share_a_baked_atlas(void **state)
{
    (void)state;
    texbake_context *context = texbake_context_create(nullptr);
    texbake_style style = texbake_style_default();
    assert_ok(context, texbake_font_open_builtin_sans(context, nullptr, &style.font));
    texbake_atlas atlas;
    assert_ok(context, texbake_atlas_bake(context, &style, nullptr, &atlas));
    const texbake_descriptor_options options = {
        .format = TEXBAKE_ATLAS_JSON, .name = "a", .page_files = (const char *const[]){"a.png"}};
    texbake_buffer json;
    assert_ok(context, texbake_encode_atlas(context, &atlas, &options, &json));
    texbake_baked *baked = nullptr;
    assert_int_equal(texbake_baked_load(json.bytes, json.size, nullptr, &baked, nullptr),
                     TEXBAKE_OK);
    run_together(is_set_as_usual, baked);
    texbake_baked_free(baked);
    texbake_buffer_free(&json);
    texbake_atlas_free(&atlas);
    texbake_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contexts_share_fonts_and_results_go_to_other_threads),
        cmocka_unit_test(threads_share_a_baked_atlas),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
