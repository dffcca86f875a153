/* The shape cache must equal HarfBuzz in every field of every glyph, or decline. */
#include "installed_fonts.h"

#include <stdlib.h>
#include <string.h>

#include "api/context.h"
#include "base/utf8.h"
#include "shaping/cache/pair_cache.h"
#include "shaping/cache/word_cache.h"
#include "unicode/unicode.h"

#define FONTS(path) TXB_TEST_FONTS "/truetype/" path

static const char latin[] =
    "ffffiiilllttt    AAVVTTWYPLFJ aeoeoyrjxx 012/3:..,,'\"()-->=!?*éïĩǰÇß\u0301\u200d⁄";
static const char cyrillic[] = "АУГТЧауготлд    бiї.,«»-1\u0306";
static const char arabic[] = "للااامببنيرهكسعوةى     َِّ،.ـ1\u200d";
static const char hebrew[] = "שלבוךדא    ִּׁ.(";
static const char thai[] = "กปฟสวดคฐญเาำ่้ีุ    ๆ.";
static const char bengali[] = "করতযষয়\u09DF্্িাোেং    ।\u200d";
static const char devanagari[] = "करतयष\u0929\u0958््िाोीं    ।\u200c";
static const char burmese[] = "ကခငရဥဦါိီု္်    ။";
static const char japanese[] = "今日はアィテトン。「」、ー   ";

/* Amiri Bold lacks the precomposed letters, so HarfBuzz decomposes them. */
static const char vietnamese[] = "Vitxeoaệộẫờ     \u0301\u0323";
static const char korean[] = "한국어게임가나    .1\u1100\u1161\u11A8";

#define AMIRI(style) TXB_TEST_FONTS "/opentype/fonts-hosny-amiri/Amiri-" style ".ttf"
#define ROBOTO(style) FONTS("roboto/unhinted/RobotoTTF/Roboto-" style ".ttf")

enum { BY_PAIRS = 1, BY_WORDS = 2, BY_BOTH = BY_PAIRS | BY_WORDS };

typedef struct sample {
    const char *path, *alphabet;
    hb_script_t script;
    int fast_paths; /* each must shape at least MIN_FAST_PATH_PERCENT of the runs */
    const char *features, *language, *variations;
    bool is_vertical;
} sample;

#define SAMPLE(font, letters, script_name, paths, ...) \
    {.path = font,                                     \
     .alphabet = letters,                              \
     .script = HB_SCRIPT_##script_name,                \
     .fast_paths = paths,                              \
     __VA_ARGS__}

static const sample samples[] = {
    SAMPLE(NOTO("Sans-Regular"), latin, LATIN, BY_BOTH),
    SAMPLE(NOTO("Sans-Regular"), latin, LATIN, BY_PAIRS, .features = "smcp,frac,onum",
           .language = "tr"),
    SAMPLE(NOTO("Sans-Regular"), latin, COMMON, BY_BOTH, .features = "-liga,-kern"),
    SAMPLE(NOTO("Serif-Italic"), latin, LATIN, BY_BOTH, .language = "ca"),
    SAMPLE(NOTO("Serif-Italic"), cyrillic, CYRILLIC, BY_BOTH, .language = "sr"),
    SAMPLE(ROBOTO("Regular"), latin, LATIN, BY_BOTH),
    SAMPLE(ROBOTO("Italic"), cyrillic, CYRILLIC, BY_BOTH, .features = "dlig"),
    SAMPLE(INTER_FONT, latin, LATIN, BY_PAIRS),
    SAMPLE(INTER_FONT, latin, LATIN, BY_PAIRS, .features = "dlig,tnum,ss01",
           .variations = "wght=800"),
    SAMPLE(FONTS("dejavu/DejaVuSans.ttf"), latin, LATIN, BY_BOTH),
    SAMPLE(FONTS("dejavu/DejaVuSerif.ttf"), latin, LATIN, BY_BOTH, .features = "dlig"),
    SAMPLE(FONTS("open-sans/OpenSans-Regular.ttf"), latin, LATIN, BY_BOTH),
    SAMPLE(FONTS("liberation2/LiberationSerif-Regular.ttf"), latin, LATIN, BY_BOTH),
    SAMPLE(TXB_SOURCE_DIR "/fonts/Tiny5-Regular.ttf", latin, LATIN, BY_BOTH),
    SAMPLE(AMIRI("Bold"), vietnamese, LATIN, BY_BOTH),
    SAMPLE(CJK_FONT, latin, LATIN, BY_PAIRS),
    SAMPLE(CJK_FONT, japanese, HIRAGANA, BY_PAIRS),
    SAMPLE(CJK_FONT, japanese, HIRAGANA, BY_PAIRS, .features = "palt", .language = "ja"),
    SAMPLE(CJK_FONT, japanese, HIRAGANA, BY_PAIRS, .is_vertical = true),
    SAMPLE(CJK_FONT, japanese, HIRAGANA, BY_PAIRS, .features = "vpal,vkrn", .is_vertical = true),
    SAMPLE(CJK_FONT, japanese, HAN, BY_PAIRS, .language = "zh-TW"),
    SAMPLE(CJK_FONT, korean, HANGUL, BY_PAIRS, .language = "ko"),
    SAMPLE(NOTO("SansArabic-Regular"), arabic, ARABIC, BY_WORDS),
    SAMPLE(NOTO("NaskhArabic-Regular"), arabic, ARABIC, BY_WORDS, .language = "ur"),
    SAMPLE(NOTO("NastaliqUrdu-Regular"), arabic, ARABIC, BY_WORDS),
    SAMPLE(AMIRI("Regular"), arabic, ARABIC, BY_WORDS),
    SAMPLE(FONTS("dejavu/DejaVuSans.ttf"), arabic, ARABIC, BY_WORDS),
    SAMPLE(NOTO("SansHebrew-Regular"), hebrew, HEBREW, BY_WORDS),
    SAMPLE(NOTO("SansThai-Regular"), thai, THAI, BY_WORDS),
    SAMPLE(NOTO("SerifBengali-Regular"), bengali, BENGALI, BY_WORDS),
    SAMPLE(NOTO("SansDevanagari-Regular"), devanagari, DEVANAGARI, BY_WORDS),
    SAMPLE(NOTO("SansMyanmar-Regular"), burmese, MYANMAR, BY_WORDS),
};

constexpr int MIN_FAST_PATH_PERCENT = 10;
constexpr int MAX_RUN_LENGTH = 12;
constexpr int MAX_ALPHABET_SIZE = 128;

typedef struct comparison {
    const char *path;
    txb_shape_cache *cache;
    txb_shape_request request; /* without its characters */
    uint32_t alphabet[MAX_ALPHABET_SIZE];
    int alphabet_size;
    int pair_run_count, word_run_count;
} comparison;

static void add_to_alphabet(comparison *test, const char *text)
{
    while (*text)
        text += txb_utf8_decode(text, strlen(text), &test->alphabet[test->alphabet_size++]);
}

static void assert_same_glyphs(const char *path, const txb_shape_request *request,
                               const txb_shaped *actual, const txb_shaped *expected)
{
    bool is_same = actual->count == expected->count;
    for (size_t i = 0; is_same && i < expected->count; i++)
        is_same = memcmp(&actual->items[i], &expected->items[i],
                         offsetof(txb_shaped_glyph, unsafe_to_break)) == 0 &&
                  actual->items[i].unsafe_to_break == expected->items[i].unsafe_to_break;
    for (size_t i = request->start; !is_same && i < request->end; i++)
        print_error("U+%04X ", request->code_points[i]);
    if (!is_same)
        fail_msg("the shape cache differs from HarfBuzz in %s", path);
}

static void compare_run(comparison *test, const txb_shape_request *request)
{
    txb_shape_cache *cache = test->cache;
    txb_shaped actual = {};
    txb_shaped expected = {};
    assert_true(txb_shape(&cache->shaper, request, &expected));
    assert_true(txb_shape_cached(cache, request, &actual));
    assert_same_glyphs(test->path, request, &actual, &expected);

    txb_shape_cache_config *config =
        cache->configs[(cache->next_config_serial - 1) % TXB_MAX_SHAPE_CACHE_CONFIG_COUNT];
    if (config->analysis && txb_pair_cache_shape(config, request, &actual)) {
        assert_same_glyphs(test->path, request, &actual, &expected);
        test->pair_run_count++;
    }
    if (config->analysis && txb_word_cache_shape(config, request, &actual)) {
        assert_same_glyphs(test->path, request, &actual, &expected);
        test->word_run_count++;
    }
}

/* Some runs have a character of context before or after them. */
static void compare_random_runs(comparison *test, int run_count, uint64_t *seed)
{
    txb_arena *scratch = &test->cache->shaper.env->scratch;
    txb_mark mark = scratch->top;
    uint32_t code_points[MAX_RUN_LENGTH];
    txb_shape_request request = test->request;
    request.right_to_left = hb_script_get_horizontal_direction(request.script) == HB_DIRECTION_RTL;
    request.code_points = code_points;
    for (int run = 0; run < run_count; run++) {
        request.count = 2 + (size_t)random_below(seed, MAX_RUN_LENGTH - 1);
        request.start = run % 8 == 0;
        request.end = request.count - (run % 8 == 1);
        for (size_t i = 0; i < request.count; i++)
            code_points[i] = test->alphabet[random_below(seed, test->alphabet_size)];
        compare_run(test, &request);
        txb_arena_rewind(scratch, mark);
    }
}

static void compare_sample(texbake_context *context, const sample *input, uint64_t seed)
{
    constexpr int RUN_COUNT = 3000;
    constexpr int MIN_RUN_COUNT = RUN_COUNT * MIN_FAST_PATH_PERCENT / 100;
    texbake_font *font = nullptr;
    texbake_font_options options = {.variations = input->variations};
    assert_ok(context, texbake_font_open_file(context, input->path, &options, &font));
    txb_shape_settings settings;
    assert_true(
        txb_shape_settings_read(&context->env, input->features, input->language, false, &settings));
    comparison test = {.path = input->path,
                       .cache = &context->engine.shape_cache,
                       .request = {.font = font,
                                   .settings = &settings,
                                   .script = input->script,
                                   .is_vertical = input->is_vertical}};
    add_to_alphabet(&test, input->alphabet);
    compare_random_runs(&test, RUN_COUNT, &seed);
    if ((input->fast_paths & BY_PAIRS && test.pair_run_count < MIN_RUN_COUNT) ||
        (input->fast_paths & BY_WORDS && test.word_run_count < MIN_RUN_COUNT))
        fail_msg("the pair cache shaped %d runs and the word cache %d, of %d in %s",
                 test.pair_run_count, test.word_run_count, RUN_COUNT, input->path);
    texbake_font_close(font);
}

static void fast_paths_equal_harfbuzz(void **state)
{
    (void)state;
    texbake_context *context = texbake_context_create(nullptr);
    for (size_t i = 0; i < TXB_COUNT(samples); i++)
        compare_sample(context, &samples[i], i);
    texbake_context_destroy(context);
}

/* Each alphabet has characters of the font, spaces, a mark, and letters that most fonts lack. */
static void compare_installed_font(texbake_context *context, texbake_font *font, const char *path)
{
    constexpr int ALPHABET_COUNT = 2;
    constexpr int RUN_COUNT = 150;
    constexpr int SAMPLE_SIZE = 40;
    uint64_t seed = font->size;
    for (int i = 0; i < ALPHABET_COUNT; i++) {
        /* A new language gives the alphabet a new config. */
        txb_shape_settings settings = {.language = hb_language_from_string(i ? "en" : "und", -1)};
        comparison test = {.path = path,
                           .cache = &context->engine.shape_cache,
                           .request = {.font = font, .settings = &settings}};
        test.alphabet_size = (int)sample_code_points(font, &seed, test.alphabet, SAMPLE_SIZE);
        add_to_alphabet(&test, "          \u0301ệऩ");
        test.request.script = txb_unicode_look_up(test.alphabet[test.alphabet_size / 2]).script;
        compare_random_runs(&test, RUN_COUNT, &seed);
    }
}

static void every_installed_font_equals_harfbuzz(void **state)
{
    (void)state;
    visit_installed_fonts(compare_installed_font);
}

/* Shapes with a copy of `original` in which the 16-bit field at `field` is `value`. */
static int count_fast_path_runs(texbake_context *context, const texbake_font *original,
                                const uint8_t *field, uint8_t value)
{
    uint8_t *bytes = malloc(original->size);
    assert_non_null(bytes);
    memcpy(bytes, original->bytes, original->size);
    bytes[field - original->bytes + 1] = value;
    texbake_font *font = nullptr;
    assert_ok(context, texbake_font_open_memory(context, bytes, original->size, nullptr, &font));
    comparison test = {
        .path = "the modified font",
        .cache = &context->engine.shape_cache,
        .request = {.font = font, .settings = &(txb_shape_settings){}, .script = HB_SCRIPT_LATIN}};
    add_to_alphabet(&test, "AVfi ");
    compare_random_runs(&test, 50, &(uint64_t){1});
    texbake_font_close(font);
    free(bytes);
    return test.pair_run_count + test.word_run_count;
}

static void unknown_versions_and_formats_disable_the_cache(void **state)
{
    (void)state;
    texbake_context *context = texbake_context_create(nullptr);
    texbake_font *font = open_font(context, NOTO("Sans-Regular"));
    txb_bytes gsub = txb_sfnt_get_table(font, HB_TAG('G', 'S', 'U', 'B'));
    txb_bytes gpos = txb_sfnt_get_table(font, HB_TAG('G', 'P', 'O', 'S'));
    assert_true(count_fast_path_runs(context, font, gsub.bytes + 2, 0) > 0);
    txb_lookup_analysis *analysis = txb_lookup_analysis_create(
        &context->env, &(txb_shape_request){.font = font,
                                            .settings = &(txb_shape_settings){},
                                            .script = HB_SCRIPT_LATIN});
    const txb_pair_table *kerning = analysis->rules.pair_tables.items;
    assert_int_equal(count_fast_path_runs(context, font, gsub.bytes + 2, 2), 0);
    assert_int_equal(count_fast_path_runs(context, font, gpos.bytes + 2, 2), 0);
    assert_int_equal(count_fast_path_runs(context, font, kerning->bytes.bytes, 3), 0);
    assert_int_equal(count_fast_path_runs(context, font, kerning->coverage.bytes, 3), 0);
    txb_lookup_analysis_free(&context->env, analysis);
    texbake_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fast_paths_equal_harfbuzz),
        cmocka_unit_test(unknown_versions_and_formats_disable_the_cache),
        cmocka_unit_test(every_installed_font_equals_harfbuzz)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
