#include "layout/markup.h"

#include <string.h>

#include "base/map.h"
#include "base/utf8.h"
#include "layout/markup_builder.h"
#include "layout/text_append.h"

typedef struct parser {
    txb_markup_builder builder;
    size_t offset; /* of the first source byte that is not yet in the text */
    /* The names of the source's unknown tags, indexed on meeting the first. */
    txb_map opening_names, closing_names;
} parser;

static bool find_tag(const parser *markup, size_t offset, txb_tag *tag)
{
    return txb_find_tag(markup->builder.context.syntax, markup->builder.context.source, offset,
                        tag);
}

static bool index_unknown_tags(parser *markup, txb_tag tag)
{
    do {
        size_t is_present = 1;
        if (!tag.type &&
            !txb_map_add(markup->builder.context.env,
                         tag.is_closing ? &markup->closing_names : &markup->opening_names,
                         txb_hash(tag.name.text, tag.name.length), &is_present))
            return false;
    } while (find_tag(markup, tag.end, &tag));
    return true;
}

/* An unknown name is a tag only if the source both opens and closes it, so [Q] is text. */
static bool read_unknown_tag(parser *markup, const txb_tag *tag)
{
    const txb_markup_context *context = &markup->builder.context;
    if (!markup->opening_names.count && !markup->closing_names.count &&
        !index_unknown_tags(markup, *tag))
        return false;
    txb_hash128 key = txb_hash(tag->name.text, tag->name.length);
    bool is_paired =
        txb_map_get(&markup->opening_names, key) && txb_map_get(&markup->closing_names, key);
    if (!is_paired || context->style->unknown_tags == TEXBAKE_UNKNOWN_TAGS_TEXT)
        return txb_markup_add_text(&markup->builder, tag->start, tag->end);
    return context->style->unknown_tags == TEXBAKE_UNKNOWN_TAGS_STRIP ||
           txb_reject_tag(context, tag, "unknown-markup",
                          "is not a known tag; set unknown-tags to strip or text to allow it");
}

static bool read_image(parser *markup, const txb_tag *tag)
{
    const txb_markup_context *context = &markup->builder.context;
    txb_tag closing;
    if (!find_tag(markup, tag->end, &closing) || !closing.is_closing || closing.type != tag->type)
        return txb_reject_tag(context, tag, "invalid-markup", "must be followed by NAME[/img]");
    txb_tag element = *tag;
    markup->offset = element.end = closing.end;
    txb_slice content = {context->source.text + tag->end, closing.start - tag->end};
    return txb_markup_add_void_tag(&markup->builder, &element, txb_slice_split(&content, ""));
}

static bool read_verbatim(parser *markup, const txb_tag *tag)
{
    size_t end = markup->offset = markup->builder.context.source.length;
    for (txb_tag next = *tag; find_tag(markup, next.start + 1, &next);) {
        if (next.is_closing && next.type == tag->type) {
            end = next.start;
            markup->offset = next.end;
            break;
        }
    }
    return txb_markup_add_text(&markup->builder, tag->end, end);
}

static bool read_tag(parser *markup, const txb_tag *tag)
{
    if (!tag->type)
        return read_unknown_tag(markup, tag);
    if (tag->type->kind == TXB_TAG_UNSUPPORTED)
        return txb_reject_tag(&markup->builder.context, tag, "unsupported-markup",
                              "cannot be drawn; texbake does not support this tag");
    if (tag->is_closing)
        return txb_markup_close_tag(&markup->builder, tag);
    switch (tag->type->kind) {
    case TXB_TAG_VOID:
        return txb_markup_add_void_tag(&markup->builder, tag, (txb_slice){});
    case TXB_TAG_IMAGE:
        return read_image(markup, tag);
    case TXB_TAG_VERBATIM:
        return read_verbatim(markup, tag);
    default:
        return txb_markup_open_tag(&markup->builder, tag);
    }
}

static size_t measure_valid_utf8(txb_slice source)
{
    size_t length = 0;
    uint32_t code_point = 0;
    for (size_t size = 1; size && length < source.length; length += size)
        size = txb_utf8_decode(source.text + length, source.length - length, &code_point);
    return length;
}

bool txb_markup_read(txb_text *text, const txb_icons *icons, txb_slice source)
{
    size_t valid_length = measure_valid_utf8(source);
    if (valid_length < source.length) /* fails, with the message that plain text gets */
        return txb_text_append_source(text, source.text, valid_length, source.length, 0);

    txb_markup_context context = {text->unicode->env,
                                  txb_get_markup_syntax(text->style->markup_syntax), text->style,
                                  icons, source};
    parser markup = {};
    if (!txb_markup_builder_init(&markup.builder, context, text))
        return false;
    for (txb_tag tag; find_tag(&markup, markup.offset, &tag);) {
        size_t text_start = markup.offset;
        markup.offset = tag.end;
        if (!txb_markup_add_text(&markup.builder, text_start, tag.start) ||
            !read_tag(&markup, &tag))
            return false;
    }
    return txb_markup_add_text(&markup.builder, markup.offset, source.length) &&
           txb_markup_builder_finish(&markup.builder);
}
