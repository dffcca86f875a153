/* Both markup syntaxes, with each way of handling unknown tags. */
#include "fuzz.h"

#include <math.h>

#include "api/context.h"
#include "layout/ruby.h"
#include "layout/text.h"

constexpr int MAX_DRAWN_SIZE = 64;
constexpr int MAX_DRAWN_LENGTH = 256;

static bool is_quick_to_draw(const txb_text *text)
{
    for (size_t i = 0; i < text->span_styles.count; i++) {
        txb_span_style span_style = text->span_styles.items[i];
        const float lengths[] = {span_style.size,
                                 span_style.icon_width,
                                 span_style.icon_height,
                                 span_style.letter_spacing,
                                 span_style.tab_length,
                                 span_style.indent,
                                 span_style.first_line_indent,
                                 span_style.margin_left,
                                 span_style.margin_right,
                                 span_style.line_height,
                                 span_style.baseline_shift};
        for (size_t k = 0; k < TXB_COUNT(lengths); k++) {
            if (fabsf(lengths[k]) > MAX_DRAWN_SIZE)
                return false;
        }
    }
    return text->count <= MAX_DRAWN_LENGTH;
}

static void check_characters(const txb_text *text, size_t size)
{
    for (size_t i = 0; i < text->count; i++) {
        const txb_char *read = &text->chars[i];
        REQUIRE(read->start <= read->end && read->end <= size);
        REQUIRE(i == 0 || read[-1].end <= read->start);
        REQUIRE(read->span_style < text->span_styles.count);
    }
}

static void check_syntax(txb_slice source, texbake_markup_syntax syntax)
{
    size_t size = source.length;
    texbake_style style = shared_style();
    style.markup = true;
    style.markup_syntax = syntax;
    style.unknown_tags = (texbake_unknown_tags)(size % (TEXBAKE_UNKNOWN_TAGS_TEXT + 1));
    style.width = 100;
    style.writing_mode = (texbake_writing_mode)(size % 2);

    texbake_context *context = shared_context();
    txb_layout_engine *engine = &context->engine;
    txb_text text;
    bool is_read = txb_call_begin(context) &&
                   txb_text_read(&engine->unicode, &engine->icons, source, &style, &text) &&
                   txb_text_prepare_rubies(&text);
    if (is_read)
        check_characters(&text, size);
    bool is_quick = is_read && is_quick_to_draw(&text);
    if (succeeded(txb_call_end(context, is_read)))
        REQUIRE(is_utf8(source.text, size));
    if (is_quick)
        REQUIRE(check_text(source.text, size, &style));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_syntax((txb_slice){(const char *)data, size}, TEXBAKE_MARKUP_BBCODE);
    check_syntax((txb_slice){(const char *)data, size}, TEXBAKE_MARKUP_TMP);
    return 0;
}
