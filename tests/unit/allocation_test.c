/* Every allocation of every public function fails in turn: alone, and with all that follow it.
 * A call must then report just that, and work when it is made again, or else succeed regardless.
 * Either way the scenario must give its usual bytes, and leak nothing. */
#include "fixture.h"

#include <string.h>

#include <ft2build.h>
#include FT_CONFIG_OPTIONS_H
#include <hb.h>

#include <texbake/atlas.h>
#include <texbake/baked.h>
#include <texbake/labels.h>
#include <texbake/live.h>
#include <texbake/table.h>

#include "base/hash.h"

/* An arena seldom calls the hooks, which would leave most failure paths untried. This program links
 * its own, in which each request first has to get a byte from them. */
#define txb_arena_allocate take_from_blocks
#include "base/arena.c" /* NOLINT(bugprone-suspicious-include) */
#undef txb_arena_allocate

void *txb_arena_allocate(txb_arena *arena, const texbake_allocator *allocator, size_t size);
void *txb_arena_allocate(txb_arena *arena, const texbake_allocator *allocator, size_t size)
{
    void *toll = txb_allocate(allocator, 1);
    txb_release(allocator, toll);
    return toll ? take_from_blocks(arena, allocator, size) : nullptr;
}

#define SMALL_FONT(name) TXB_SMALL_FONTS "/" name

typedef struct trial {
    heap memory;
    size_t nth;    /* the allocation to fail, counted from start_failing(); 0 for none */
    size_t spared; /* the allocations before that */
    bool has_failed;
    texbake_context *context;
    texbake_style style;
    txb_hash128 digest; /* of all results */
} trial;

typedef struct scenario {
    void (*play)(trial *run, const char *argument);
    const char *argument;
} scenario;

static void start_failing(trial *run)
{
    run->spared = run->memory.allocations;
    run->memory.fail_at = run->nth ? run->spared + run->nth : 0;
}

static bool must_repeat(trial *run, texbake_status status, const char *message)
{
    if (status == TEXBAKE_OK)
        return false;
    if (status != TEXBAKE_ERROR_MEMORY || !run->memory.fail_at || !strstr(message, "out of memory"))
        fail_msg("after allocation %zu failed: %s", run->nth, message);
    /* A lasting shortage spoils the second try too, which is when fonts are opened again. */
    if (!run->memory.keeps_failing || run->has_failed)
        run->memory.fail_at = 0;
    run->has_failed = true;
    return true;
}

static bool context_must_repeat(trial *run, texbake_status status)
{
    return must_repeat(run, status, texbake_error(run->context));
}

#define RETRY_UNTIL_OK(run, call) while (context_must_repeat(run, call))

static void note(trial *run, const void *bytes, size_t size)
{
    const txb_hash128 both[] = {run->digest, txb_hash(bytes, size)};
    run->digest = txb_hash(both, sizeof both);
}

static void note_file(trial *run, texbake_buffer *file)
{
    note(run, file->bytes, file->size);
    texbake_buffer_free(file);
}

static void note_image(trial *run, const texbake_image *image)
{
    note(run, &image->width, sizeof image->width);
    note(run, image->pixels, 4 * (size_t)image->width * (size_t)image->height);
}

static void draw(trial *run, const char *text)
{
    texbake_image image;
    RETRY_UNTIL_OK(run, texbake_render(run->context, text, strlen(text), &run->style, &image));
    note_image(run, &image);
    texbake_image_free(&image);
}

static void describe_layout(trial *run, texbake_layout *layout)
{
    texbake_buffer json;
    RETRY_UNTIL_OK(run, texbake_encode_metrics(run->context, layout, &json));
    note_file(run, &json);
    texbake_layout_free(layout);
}

/* What most scenarios need before they begin to fail. */
static void prepare(trial *run)
{
    const uint8_t pixels[] = {255, 0, 0, 255, 0, 0, 255, 128};
    run->style.font = open_font(run->context, SMALL_FONT("sans.ttf"));
    assert_ok(run->context, texbake_icon_add_pixels(run->context, "a", pixels, 2, 1));
    start_failing(run);
}

static void create_context(trial *run, const char *text)
{
    texbake_context_destroy(run->context);
    start_failing(run);
    while (!(run->context = create_counted_context(&run->memory, 1 << 20)))
        must_repeat(run, TEXBAKE_ERROR_MEMORY, "out of memory");
    RETRY_UNTIL_OK(run, texbake_font_open_builtin_pixel(run->context, nullptr, &run->style.font));
    draw(run, text);
}

static void use_font(trial *run, const char *path)
{
    start_failing(run);
    const texbake_font_options options = {.variations =
                                              strstr(path, "variable.") ? "wght=500" : nullptr};
    RETRY_UNTIL_OK(run, texbake_font_open_file(run->context, path, &options, &run->style.font));
    texbake_font_info info;
    RETRY_UNTIL_OK(run, texbake_font_describe(run->style.font, &info));
    note(run, info.family, strlen(info.family));
    note(run, &info.pixel_size, sizeof info.pixel_size);
    note(run, info.ranges, info.range_count * sizeof *info.ranges);
    note(run, &info.axis_count, sizeof info.axis_count);
    run->style.markup = true;
    run->style.outline = 1;
    const char *text = strstr(path, "Emoji") ? "🔥" : "S[b]A[/b]";
    for (texbake_hinting hinting = 0; hinting <= TEXBAKE_HINTING_FULL; hinting++) {
        run->style.hinting = hinting;
        draw(run, text);
    }
}

static void draw_effects(trial *run, const char *text)
{
    prepare(run);
    run->style.markup = true;
    run->style.outline = 1.5F;
    run->style.gradient = (texbake_gradient){{255, 0, 0, 255}, {0, 0, 255, 255}};
    run->style.shadow = (texbake_shadow){1, 2, 3, {0, 0, 0, 255}};
    run->style.gamma = 1.5F;
    draw(run, text);
    run->style.shadow.blur = 24;
    draw(run, text);
    RETRY_UNTIL_OK(run, texbake_font_open_builtin_pixel(run->context, nullptr, &run->style.font));
    run->style.shadow.blur = 2;
    draw(run, "[b]H");
}

static void draw_layers(trial *run, const char *text)
{
    static const char *const layers[] = {"extrude offset=3,1 paint=url(a)",
                                         "outline join=miter paint=radial-gradient(red, blue)",
                                         "fill",
                                         "fill paint=linear-gradient(90deg, red, #0000)",
                                         "inner-shadow spread=1 blur=2",
                                         "inner-outline",
                                         "bevel blur=1"};
    prepare(run);
    texbake_layer_list list;
    RETRY_UNTIL_OK(run, texbake_parse_layers(run->context, layers, TXB_COUNT(layers), &list));
    run->style.layers = list.layers;
    run->style.layer_count = list.count;
    run->style.scale = 1.5F;
    draw(run, text);
    texbake_layer_list_free(&list);
}

static void draw_with_no_cache(trial *run, const char *text)
{
    texbake_context_destroy(run->context);
    run->context = create_counted_context(&run->memory, 0);
    prepare(run);
    run->style.emphasis = TEXBAKE_EMPHASIS_UNDERLINE | TEXBAKE_EMPHASIS_STRIKE;
    run->style.overflow = TEXBAKE_OVERFLOW_SHRINK;
    draw(run, text);
    texbake_live *live = nullptr;
    RETRY_UNTIL_OK(run,
                   texbake_live_create(run->context, &(texbake_live_options){128, 1, 1}, &live));
    RETRY_UNTIL_OK(run, texbake_live_warm(live, "V", 1, &run->style));
    texbake_live_destroy(live);
}

/* An image of one colour has its own compressor, and one past the limit is measured from boxes. */
static void draw_large(trial *run, const char *text)
{
    prepare(run);
    run->style.size = 300;
    texbake_image image;
    texbake_buffer png;
    RETRY_UNTIL_OK(run, texbake_render(run->context, text, strlen(text), &run->style, &image));
    RETRY_UNTIL_OK(run, texbake_encode_image(run->context, &image, nullptr, &png));
    note_file(run, &png);
    texbake_image_free(&image);
    run->style.padding = TEXBAKE_MAX_IMAGE_SIDE;
    texbake_metrics metrics;
    RETRY_UNTIL_OK(run, texbake_measure(run->context, text, strlen(text), &run->style, &metrics));
    note(run, &metrics.width, sizeof metrics.width);
}

static void draw_vertically(trial *run, const char *text)
{
    prepare(run);
    run->style.markup = true;
    run->style.writing_mode = TEXBAKE_WRITING_MODE_VERTICAL_RL;
    run->style.align_box = TEXBAKE_ALIGN_BOX_INK;
    run->style.digits = TEXBAKE_DIGITS_TABULAR;
    run->style.gradient = (texbake_gradient){{255, 0, 0, 255}, {0, 0, 255, 255}};
    draw(run, text);
}

static void fit_in_box(trial *run, const char *text)
{
    prepare(run);
    run->style.markup = true;
    run->style.features = "-liga";
    run->style.language = "de";
    run->style.letter_spacing = 1;
    run->style.align = TEXBAKE_ALIGN_JUSTIFY;
    run->style.width = 40;
    run->style.height = 30;
    run->style.min_size = 14;
    for (texbake_overflow overflow = 0; overflow <= TEXBAKE_OVERFLOW_SHRINK; overflow++) {
        run->style.overflow = overflow;
        texbake_layout layout;
        RETRY_UNTIL_OK(run,
                       texbake_lay_out(run->context, text, strlen(text), &run->style, &layout));
        describe_layout(run, &layout);
    }
    texbake_layout layout;
    RETRY_UNTIL_OK(
        run, texbake_lay_out_with_words(run->context, text, strlen(text), &run->style, &layout));
    note(run, &layout.clusters->starts_word, sizeof(bool));
    texbake_layout_free(&layout);
}

/* Enough text comes first for the shaper to remember pairs and words. */
static void shape_repeatedly(trial *run, const char *text)
{
    texbake_font *fallback = open_font(run->context, SMALL_FONT("arabic.ttf"));
    const texbake_span span = {.end = 1, .size = 20};
    prepare(run);
    run->style.fallbacks = &fallback;
    run->style.fallback_count = 1;
    run->style.spans = &span;
    run->style.span_count = 1;
    for (int i = 0; i < 20; i++) {
        texbake_metrics metrics;
        run->style.padding = i;
        RETRY_UNTIL_OK(run,
                       texbake_measure(run->context, text, strlen(text), &run->style, &metrics));
        note(run, &metrics.advance, sizeof metrics.advance);
    }
    uint8_t pixels[80][256][4] = {};
    const texbake_surface surface = {**pixels, 256, 80, sizeof *pixels};
    RETRY_UNTIL_OK(
        run, texbake_render_into(run->context, text, strlen(text), &run->style, &surface, nullptr));
    note(run, pixels, sizeof pixels);
}

static void draw_fields(trial *run, const char *text)
{
    prepare(run);
    run->style.letter_spacing = -5; /* so that contours cross */
    for (run->style.type = TEXBAKE_TYPE_SDF; run->style.type <= TEXBAKE_TYPE_MTSDF;
         run->style.type++)
        draw(run, text);
}

static void encode_images(trial *run, const char *text)
{
    prepare(run);
    run->style.markup = true;
    texbake_image image;
    RETRY_UNTIL_OK(run, texbake_render(run->context, text, strlen(text), &run->style, &image));
    texbake_buffer file;
    for (unsigned i = 0; i < 3 * 4 * 2; i++) {
        texbake_encode_options options = {i % 3, i / 3 % 4, i / 12, i % 3 == TEXBAKE_CONTAINER_KTX2,
                                          0,     0};
        RETRY_UNTIL_OK(run, texbake_encode_image(run->context, &image, &options, &file));
        note_file(run, &file);
    }
    RETRY_UNTIL_OK(run, texbake_encode_image(run->context, &image, nullptr, &file));
    RETRY_UNTIL_OK(run, texbake_icon_add_memory(run->context, "a", file.bytes, file.size));
    RETRY_UNTIL_OK(run, texbake_icon_add_pixels(run->context, "b", image.pixels, 3, image.height));
    RETRY_UNTIL_OK(
        run, texbake_icon_add_file(run->context, "c", TXB_SOURCE_DIR "/docs/images/pixel.png"));
    const texbake_character_image digits[] = {
        {'1', .png = file.bytes, .png_size = file.size},
        {'2', .pixels = image.pixels, .width = 3, .height = image.height}};
    RETRY_UNTIL_OK(run,
                   texbake_font_open_images(run->context, digits, 2, nullptr, &run->style.font));
    note_file(run, &file);
    texbake_image_free(&image);
    draw(run, "[img]a[/img][img]b[/img][img]c[/img]12");
}

static void describe_atlas(trial *run, const texbake_atlas *atlas)
{
    const char *const page_files[] = {"a.png"};
    assert_int_equal(atlas->page_count, 1);
    note_image(run, atlas->pages);
    texbake_buffer file;
    for (unsigned format = 1; format <= TEXBAKE_ATLAS_C; format *= 2) {
        texbake_descriptor_options options = {
            .format = format, .name = "a<b", .page_files = page_files};
        if (!(atlas->formats & format))
            continue;
        RETRY_UNTIL_OK(run, texbake_encode_atlas(run->context, atlas, &options, &file));
        note_file(run, &file);
    }
    for (size_t i = 0; i < atlas->locale_count; i++) {
        RETRY_UNTIL_OK(run, texbake_encode_strings(run->context, atlas, i, &file));
        note_file(run, &file);
        RETRY_UNTIL_OK(run, texbake_encode_messages(run->context, atlas, i, &file));
        note_file(run, &file);
    }
}

static void bake(trial *run, const texbake_atlas_options *options)
{
    texbake_atlas atlas;
    RETRY_UNTIL_OK(run, texbake_atlas_bake(run->context, &run->style, options, &atlas));
    describe_atlas(run, &atlas);
    texbake_atlas_free(&atlas);
}

static texbake_atlas_options make_options(const char *characters, unsigned formats)
{
    texbake_atlas_options options = texbake_atlas_options_default();
    options.characters = characters;
    options.formats = formats;
    return options;
}

static void bake_coverage(trial *run, const char *characters)
{
    prepare(run);
    texbake_atlas_options options =
        make_options(characters, TEXBAKE_ATLAS_JSON | TEXBAKE_ATLAS_FNT | TEXBAKE_ATLAS_XML |
                                     TEXBAKE_ATLAS_PREVIEW | TEXBAKE_ATLAS_C);
    options.charsets = "U+0100-0101";
    options.icons = (const char *const[]){"a"};
    options.icon_count = 1;
    options.mipmaps = true;
    run->style.outline = 1;
    bake(run, &options);
}

static void bake_field(trial *run, const char *type)
{
    prepare(run);
    run->style.type = strcmp(type, "sdf") == 0    ? TEXBAKE_TYPE_SDF
                      : strcmp(type, "msdf") == 0 ? TEXBAKE_TYPE_MSDF
                                                  : TEXBAKE_TYPE_MTSDF;
    texbake_atlas_options options = make_options("A", TEXBAKE_ATLAS_MSDF_JSON);
    bake(run, &options);
}

/* Blank glyphs make up the number that a second thread needs. */
static void bake_on_threads(trial *run, const char *characters)
{
    prepare(run);
    texbake_atlas_options options = make_options(characters, TEXBAKE_ATLAS_JSON);
    options.charsets = "U+0400-041F";
    options.threads = 2;
    bake(run, &options);
}

static void bake_strings(trial *run, const char *text)
{
    texbake_font *arabic = open_font(run->context, SMALL_FONT("arabic.ttf"));
    prepare(run);
    run->style.markup = true;
    texbake_layout layout;
    RETRY_UNTIL_OK(run, texbake_lay_out_with_placeholders(run->context, text, strlen(text),
                                                          &run->style, 0, &layout));
    describe_layout(run, &layout);
    const texbake_source_string strings[] = {
        {.key = "key", .text = text, .width = 40},
        {.key = "variants", .text = "{n, plural, =0 {A} other {%*d{0:p:A|{}}{$a}}}"},
        {.key = "form[0]",
         .text = "A",
         .plural = {TEXBAKE_PLURAL_GETTEXT, 0, "form", "nplurals=1; plural=0;", nullptr, nullptr}},
        {.key = "key", .text = "بَب"}};
    RETRY_UNTIL_OK(run, texbake_lay_out_variant(run->context, &strings[1], 1, &run->style, 0,
                                                &layout, nullptr));
    describe_layout(run, &layout);
    const texbake_source_locale locales[] = {{"en", nullptr, nullptr, nullptr, 0, &strings[0], 3},
                                             {"ar", nullptr, arabic, nullptr, 0, &strings[3], 1}};
    texbake_atlas_options options = make_options("A", TEXBAKE_ATLAS_JSON | TEXBAKE_ATLAS_FNT);
    options.charsets = "";
    options.locales = locales;
    options.locale_count = TXB_COUNT(locales);
    bake(run, &options);
}

static void note_quads(trial *run, const texbake_quad *quads, size_t count)
{
    assert_true(count > 0);
    for (size_t i = 0; i < count; i++)
        note(run, &quads[i], offsetof(texbake_quad, u0));
}

static void load_baked(trial *run, const char *text)
{
    run->style.font = open_font(run->context, SMALL_FONT("sans.ttf"));
    const texbake_source_string string = {.key = "key", .text = text};
    texbake_atlas_options options = make_options("AV", TEXBAKE_ATLAS_JSON);
    options.locales = &(texbake_source_locale){.name = "en", .strings = &string, .string_count = 1};
    options.locale_count = 1;
    const texbake_descriptor_options descriptor = {
        .format = TEXBAKE_ATLAS_JSON, .name = "a", .page_files = (const char *const[]){"a.png"}};
    texbake_atlas atlas;
    texbake_buffer json;
    assert_ok(run->context, texbake_atlas_bake(run->context, &run->style, &options, &atlas));
    assert_ok(run->context, texbake_encode_atlas(run->context, &atlas, &descriptor, &json));

    start_failing(run);
    texbake_baked *baked = nullptr;
    texbake_baked_error error;
    while (must_repeat(run,
                       texbake_baked_load(json.bytes, json.size, &json.allocator, &baked, &error),
                       error.message))
        assert_null(baked);
    RETRY_UNTIL_OK(run, texbake_compare_placeholders(run->context, "%s {n} %d", "%2$d %1$s", true));
    texbake_quad quads[8];
    const texbake_baked_string *found = texbake_baked_find_string(baked, "en", "key");
    note_quads(
        run, quads,
        texbake_baked_lay_out_string(baked, found, nullptr, 0, nullptr, quads, 8).quad_count);
    texbake_baked_free(baked);
    texbake_buffer_free(&json);
    texbake_atlas_free(&atlas);
}

static void use_live_atlas(trial *run, const char *text)
{
    prepare(run);
    run->style.markup = true;
    run->style.outline = 1;
    run->style.shadow.blur = 2;
    texbake_live *live = nullptr;
    RETRY_UNTIL_OK(run,
                   texbake_live_create(run->context, &(texbake_live_options){128, 2, 1}, &live));
    texbake_quad quads[16];
    texbake_live_text result;
    RETRY_UNTIL_OK(run,
                   texbake_live_lay_out(live, text, strlen(text), &run->style, quads, 16, &result));
    note_quads(run, quads, result.quad_count);
    RETRY_UNTIL_OK(run, texbake_live_warm(live, "V", 1, &run->style));
    texbake_live_upload upload;
    while (texbake_live_next_upload(live, &upload)) {
        for (int y = 0; y < upload.height; y++)
            note(run, upload.pixels + y * upload.stride, 4 * (size_t)upload.width);
    }
    texbake_live_destroy(live);
}

static void read_tables(trial *run, const char *encoding)
{
    static const char *const files[][2] = {
        {"a.csv", "key,en,de,width,what is this\na,\"A \"\"b\"\"\",,9,c\n"},
        {"a.tsv", "key\ten\na\tb\xE9\n"},
        {"a.json", "{\"en\": {\"a\": [\"b\", {\"c\": \"d\"}]}}"},
        {"de.json", "{\"a\": \"b\"}"},
        {"pt_BR/a.txt", "a\nb\n"},
        {"b.csv", "en,?plural,?context,de\n?pluralrule,,,n\na,as,c,b\n,,,bs\n"},
        {"de.yml", "a: &a {b: c}\nd: {<<: *a, e: [f]}\n"},
        {"a_de.properties", "a = b\\\n c\n"},
        {"de.lproj/a.strings", "\"a\" = \"b\";"},
        {"a.de.resx", "<root><data name='a'><value>b</value></data></root>"},
        {"values-pt-rBR/a.xml",
         "<resources><plurals name='a'><item quantity='one'>b</item></plurals>"
         "<string-array name='c'><item>d</item></string-array></resources>"},
        {"a.xlf", "<xliff srcLang='en' trgLang='de'><file><unit id='a'><originalData><data id='d'>b"
                  "</data></originalData><segment><source><ph dataRef='d'/></source></segment>"
                  "</unit></file></xliff>"},
        {"a.xcstrings",
         "{\"sourceLanguage\": \"en\", \"strings\": {\"a\": {\"localizations\": {\"de\": "
         "{\"stringUnit\": {\"value\": \"%#@n@\"}, \"substitutions\": {\"n\": "
         "{\"variations\": {\"plural\": {\"one\": {}}}}}}}}}}"},
        {"a.po",
         "msgid \"\"\nmsgstr \"Language: de\\nContent-Type: text/plain; charset=UTF-8\\n\"\n"
         "\nmsgctxt \"c\"\nmsgid \"a\"\nmsgid_plural \"as\"\nmsgstr[0] \"b\\n\"\n"
         "msgstr[1] \"\"\n"}};
    start_failing(run);
    for (size_t i = 0; i < TXB_COUNT(files); i++) {
        const texbake_table_options options = {
            files[i][0], .encoding = strstr(files[i][0], ".po") ? nullptr : encoding};
        texbake_table table;
        RETRY_UNTIL_OK(run, texbake_table_read(run->context, files[i][1], strlen(files[i][1]),
                                               &options, &table));
        note(run, table.unknown_columns, strlen(table.unknown_columns));
        for (size_t j = 0; j < table.entry_count; j++) {
            const texbake_table_entry *entry = &table.entries[j];
            const char *const strings[] = {entry->locale, entry->key, entry->text, entry->source};
            for (size_t k = 0; k < TXB_COUNT(strings); k++)
                note(run, strings[k], strlen(strings[k]));
        }
        texbake_table_free(&table);
    }
    texbake_buffer text;
    RETRY_UNTIL_OK(run, texbake_decode_text(run->context, "caf\xE9", 4, encoding, &text));
    note_file(run, &text);
}

static void list_labels(trial *run, const char *key)
{
    start_failing(run);
    const texbake_metrics size = {.width = 9, .height = 9};
    texbake_label labels[] = {{"en", key, "a.png", .metrics = size},
                              {"de", key, "b.png", .metrics = size}};
    texbake_sheet_page page = {.image_file = "a.png",
                               .json_files = (const char *const[]){"a.json", "b.json"}};
    const texbake_sheet_options options = {.max_size = 16};
    RETRY_UNTIL_OK(run, texbake_sheet_pack(run->context, labels, 2, &options, &page.sheet));
    texbake_buffer json;
    RETRY_UNTIL_OK(run, texbake_encode_sheet(run->context, labels, 2, &page, &json));
    note_file(run, &json);
    RETRY_UNTIL_OK(run, texbake_encode_labels(run->context, labels, 2, &json));
    note_file(run, &json);
}

static void play(const scenario *script, trial *run)
{
    run->context = create_counted_context(&run->memory, 4 << 20);
    run->style = texbake_style_default();
    script->play(run, script->argument);
    texbake_context_destroy(run->context);
    if (run->memory.live_blocks)
        fail_msg("a leak after allocation %zu failed", run->nth);
}

static void fail_each_allocation(void **state)
{
    trial usual = {};
    play(*state, &usual);
    size_t count = usual.memory.allocations - usual.spared;
    assert_true(count > 0);
    for (size_t i = 0; i < 2 * count; i++) {
        trial run = {.memory = {.keeps_failing = i % 2}, .nth = 1 + i / 2};
        play(*state, &run);
        if (!txb_hash128_equals(run.digest, usual.digest))
            fail_msg("other bytes after allocation %zu failed", run.nth);
    }
}

#define SCENARIO(play, argument)                                                \
    {                                                                           \
        #play " " argument, fail_each_allocation, nullptr, nullptr, &(scenario) \
        {                                                                       \
            play, argument                                                      \
        }                                                                       \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENARIO(create_context, "A"),
        SCENARIO(use_font, SMALL_FONT("sans.ttf")),
        SCENARIO(use_font, SMALL_FONT("sans.woff")),
#ifdef FT_CONFIG_OPTION_USE_BROTLI
        SCENARIO(use_font, SMALL_FONT("sans.woff2")),
#endif
        SCENARIO(use_font, SMALL_FONT("cff.otf")),
        SCENARIO(use_font, SMALL_FONT("collection.ttc")),
        SCENARIO(use_font, SMALL_FONT("variable.ttf")),
        SCENARIO(use_font, SMALL_FONT("hinted.ttf")),
        SCENARIO(use_font, SMALL_FONT("colr.ttf")),
#if HB_VERSION_ATLEAST(7, 0, 0)
        SCENARIO(use_font, TXB_SOURCE_DIR "/examples/emoji/NotoColorEmoji-subset.ttf"),
#endif
        SCENARIO(use_font, SMALL_FONT("sbix.ttf")),
        SCENARIO(use_font, SMALL_FONT("bitmap.bdf")),
        SCENARIO(use_font, TXB_TEST_FONTS "/opentype/terminus/terminus-normal.otb"),
        SCENARIO(use_font, NOTO("ColorEmoji")),
        SCENARIO(draw_effects, "[b][i]A[/i][/b][img]a[/img][u][color=red]V"),
        SCENARIO(draw_layers, "A\nV"),
        SCENARIO(draw_vertically, "[u][ruby=VA关]A[b]V[/b][/ruby]「12"),
        SCENARIO(draw_with_no_cache, "A\u0301V"),
        SCENARIO(draw_large, "AV"),
        SCENARIO(fit_in_box, "[font_size=20]AV[/font_size] A\u00adVAVAVA\tS 关"),
        SCENARIO(shape_repeatedly, "AVA SAV بب بَب"),
        SCENARIO(draw_fields, "AS"),
        SCENARIO(draw_effects,
                 "[ol type=I]A\nA\nA\nA\nA\nA\nA\nA\n[otf=tnum][lang=de][bgcolor=red][Q]"),
        SCENARIO(encode_images, "A[color=red]V"),
        SCENARIO(bake_coverage, "AV关"),
        SCENARIO(bake_field, "sdf"),
        SCENARIO(bake_field, "msdf"),
        SCENARIO(bake_field, "mtsdf"),
        SCENARIO(bake_on_threads, "AV"),
        SCENARIO(bake_strings, "[u]AV[/u] {n} %d[img]a[/img]"),
        SCENARIO(load_baked, "AV {n, plural, =0 {A} other {#}}"),
        SCENARIO(use_live_atlas, "A[img]a[/img]"),
        SCENARIO(read_tables, "windows-1252"),
        SCENARIO(list_labels, "key"),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
