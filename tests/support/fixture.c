#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/math.h"

typedef union header {
    size_t size;
    max_align_t alignment;
} header;

static void *allocate(void *user, size_t size)
{
    heap *counted = user;
    size_t count = ++counted->allocations;
    bool fails = counted->keeps_failing ? counted->fail_at && count >= counted->fail_at
                                        : count == counted->fail_at;
    header *block = fails ? nullptr : malloc(sizeof *block + size);
    if (!block)
        return nullptr;
    block->size = size;
    counted->live_blocks++;
    counted->live_bytes += size;
    return memset(block + 1, 0xA5, size); /* nothing may rely on zeros */
}

static void release(void *user, void *bytes)
{
    heap *counted = user;
    header *block = (header *)bytes - 1;
    counted->live_blocks--;
    counted->live_bytes -= block->size;
    free(block);
}

texbake_allocator get_counting_allocator(heap *counted)
{
    return (texbake_allocator){allocate, release, counted};
}

texbake_context *create_counted_context(heap *counted, size_t cache_budget)
{
    return texbake_context_create(
        &(texbake_context_options){get_counting_allocator(counted), cache_budget});
}

texbake_font *open_font(texbake_context *context, const char *path)
{
    texbake_font *font = nullptr;
    assert_ok(context, texbake_font_open_file(context, path, nullptr, &font));
    return font;
}

texbake_style create_multiscript_style(texbake_context *context,
                                       texbake_font *fallbacks[MULTISCRIPT_FALLBACK_COUNT])
{
    const char *const paths[MULTISCRIPT_FALLBACK_COUNT] = {NOTO("SansArabic-Regular"),
                                                           NOTO("SansHebrew-Regular"),
                                                           NOTO("SansDevanagari-Regular"),
                                                           NOTO("SansThai-Regular"),
                                                           CJK_FONT,
                                                           NOTO("ColorEmoji")};
    for (int i = 0; i < MULTISCRIPT_FALLBACK_COUNT; i++)
        fallbacks[i] = open_font(context, paths[i]);
    texbake_style style = texbake_style_default();
    assert_ok(context, texbake_font_open_builtin_sans(context, nullptr, &style.font));
    style.fallbacks = fallbacks;
    style.fallback_count = MULTISCRIPT_FALLBACK_COUNT;
    style.size = 24;
    return style;
}

texbake_image render(texbake_context *context, const char *text, const texbake_style *style)
{
    texbake_image image;
    assert_ok(context, texbake_render(context, text, strlen(text), style, &image));
    return image;
}

void assert_same_image(texbake_image a, texbake_image b)
{
    assert_int_equal(a.width, b.width);
    assert_int_equal(a.height, b.height);
    assert_true(memcmp(a.pixels, b.pixels, 4 * (size_t)a.width * (size_t)a.height) == 0);
    texbake_image_free(&a);
    texbake_image_free(&b);
}

int random_below(uint64_t *seed, int limit)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (int)((*seed >> 33) % (uint64_t)limit);
}

void random_text(uint64_t *seed, char text[RANDOM_TEXT_BYTES])
{
    static const char *const words[] = {"Jiff",
                                        "AVATAR",
                                        "office",
                                        "Ỗ Ắ",
                                        "e\u0301\u0323",
                                        "Schiff\u00adfahrt",
                                        "Привет",
                                        "12,5",
                                        "(HP)",
                                        "مرحلة",
                                        "السَّلَامُ",
                                        "שלב",
                                        "करें",
                                        "क्षत्रिय",
                                        "สวัสดีครับ",
                                        "今日は晴れ。",
                                        "「雨」",
                                        "한국어",
                                        "🎯",
                                        "👨\u200d👩\u200d👧",
                                        "🇩🇪",
                                        "1\ufe0f\u20e3",
                                        "\t",
                                        "\n",
                                        "\r\n",
                                        "\u200d",
                                        "  ",
                                        "\U00010450"};
    int length = 0;
    text[0] = '\0';
    for (int count = random_below(seed, 10); count > 0; count--)
        length +=
            snprintf(text + length, (size_t)(RANDOM_TEXT_BYTES - length), "%s%s",
                     words[random_below(seed, TXB_COUNT(words))], random_below(seed, 4) ? " " : "");
}

static texbake_color random_color(uint64_t *seed)
{
    return (texbake_color){(uint8_t)random_below(seed, 256), (uint8_t)random_below(seed, 256),
                           (uint8_t)random_below(seed, 256),
                           (uint8_t)(255 - random_below(seed, 2) * 100)};
}

/* 0 half of the time, so that each feature is tried both alone and with the others. */
static int random_or_zero(uint64_t *seed, int limit)
{
    return random_below(seed, 2) ? random_below(seed, limit) : 0;
}

void randomize_style(uint64_t *seed, texbake_style *style)
{
    style->size = 9 + (float)random_below(seed, 8) * 3.25F;
    style->emphasis = (unsigned)random_or_zero(seed, 16);
    style->direction = (texbake_direction)random_or_zero(seed, 3);
    style->width = random_or_zero(seed, 200);
    style->align = (texbake_align)random_below(seed, 6);
    style->line_scale = 1 - (float)random_or_zero(seed, 6) / 10;
    style->letter_spacing = (float)random_or_zero(seed, 8) / 2 - (float)random_or_zero(seed, 2);
    style->hinting = (texbake_hinting)random_or_zero(seed, 3);
    style->color = random_color(seed);
    style->gradient = random_or_zero(seed, 2)
                          ? (texbake_gradient){random_color(seed), random_color(seed)}
                          : (texbake_gradient){};
    style->outline = (float)random_or_zero(seed, 8) / 2;
    style->outline_color = random_color(seed);
    style->shadow.x = random_or_zero(seed, 17) - random_or_zero(seed, 9);
    style->shadow.y = random_or_zero(seed, 9) - random_or_zero(seed, 17);
    style->shadow.blur = (float)random_or_zero(seed, 9);
    style->shadow.color = random_color(seed);
    style->bounds = (texbake_bounds)random_or_zero(seed, 2);
}

void randomize_typography(uint64_t *seed, const char *text, texbake_span spans[RANDOM_SPAN_COUNT],
                          texbake_style *style)
{
    static const char *const readings[] = {"あ", "よみがな", "a long reading", "قراءة", "12", "🎯"};
    style->writing_mode = (texbake_writing_mode)random_below(seed, 2);
    style->align_box = (texbake_align_box)random_or_zero(seed, 3);
    style->digits = (texbake_digits)random_below(seed, 2);
    style->word_break = (texbake_word_break)random_below(seed, 2);
    style->height = random_or_zero(seed, 200);
    style->spans = spans;
    style->span_count = 0;
    for (size_t start = 0; text[start] && style->span_count < RANDOM_SPAN_COUNT;) {
        size_t end = start + strcspn(text + start, " \t\r\n");
        if (end > start && random_below(seed, 2))
            spans[style->span_count++] = (texbake_span){
                .start = start,
                .end = end,
                .ruby = random_below(seed, 4) ? readings[random_below(seed, TXB_COUNT(readings))]
                                              : nullptr,
                .baseline_shift = (float)(random_or_zero(seed, 12) - random_or_zero(seed, 6))};
        start = end + (text[end] != '\0');
    }
}
