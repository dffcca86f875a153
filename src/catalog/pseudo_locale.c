#include "catalog/pseudo_locale.h"

#include <string.h>

#include "base/math.h"
#include "base/utf8.h"
#include "layout/markup_tokenizer.h"

constexpr size_t MIN_GROWTH_PERCENT = 30;

/* The accented letters are all in Latin-1, which nearly every font for English has. */
static const char plain_letters[] = "aeiouAEIOUcnyCDNY";
static const uint8_t accented_letters[] = {0xE5, 0xE9, 0xEE, 0xF6, 0xFB, 0xC5, 0xC9, 0xCE, 0xD6,
                                           0xDB, 0xE7, 0xF1, 0xFD, 0xC7, 0xD0, 0xD1, 0xDD};

/* Sets `is_literal` for the bytes of `source` that are in text nodes. A node's text may lie
 * elsewhere, as that of an escape sequence does. */
/* NOLINTNEXTLINE(misc-no-recursion): the parser limits the depth to TEXBAKE_MAX_MESSAGE_DEPTH */
static void mark_text_nodes(const txb_message_node *node, txb_slice source, bool *is_literal)
{
    for (; node; node = node->next) {
        size_t offset = (uintptr_t)node->text.text - (uintptr_t)source.text;
        if (node->kind == TXB_NODE_TEXT && offset < source.length)
            memset(is_literal + offset, true, node->text.length);
        for (size_t i = 0; i < node->branches.count; i++)
            mark_text_nodes(node->branches.items[i].pattern.first, source, is_literal);
    }
}

/* A game may read tags that the job does not, so this keeps unknown ones too. */
static void unmark_tags(const txb_markup_syntax *syntax, txb_slice source, bool *is_literal)
{
    for (txb_tag previous = {}, tag; txb_find_tag(syntax, source, previous.end, &tag);
         previous = tag) {
        bool follows_icon_name =
            previous.type && previous.type->kind == TXB_TAG_IMAGE && !previous.is_closing;
        size_t start = follows_icon_name ? previous.end : tag.start;
        memset(is_literal + start, false, tag.end - start);
    }
}

static bool is_letter(uint32_t code_point)
{
    uint32_t lower_case = code_point | 0x20;
    return (lower_case >= 'a' && lower_case <= 'z') || code_point >= 0xC0;
}

/* Doubles the vowels. Text with too few of them, as in another script, is padded with tildes. */
static bool append_literal(txb_env *env, txb_string *output, txb_slice text)
{
    size_t character_count = 0;
    size_t added_count = 0;
    bool has_letter = false;
    for (size_t i = 0, size = 0; i < text.length; i += size, character_count++) {
        uint32_t code_point = 0;
        size = txb_utf8_decode(text.text + i, text.length - i, &code_point);
        size = TXB_MAX(size, 1);
        has_letter |= is_letter(code_point);
        bool is_escaped = i && text.text[i - 1] == '\\'; /* as in a \n that the game expands */
        const char *plain =
            is_escaped ? nullptr : memchr(plain_letters, text.text[i], sizeof accented_letters);
        char bytes[4];
        txb_slice character = {text.text + i, size};
        if (plain)
            character =
                (txb_slice){bytes, txb_utf8_encode(accented_letters[plain - plain_letters], bytes)};
        bool is_vowel = plain && txb_is_one_of(*plain, "aeiouAEIOU");
        added_count += is_vowel;
        if (!txb_append(env, output, character.text, character.length) ||
            (is_vowel && !txb_append(env, output, character.text, character.length)))
            return false;
    }
    for (; has_letter && 100 * added_count < MIN_GROWTH_PERCENT * character_count; added_count++) {
        if (!txb_append_text(env, output, "~"))
            return false;
    }
    return true;
}

bool txb_pseudo_localize(txb_env *env, txb_slice message, txb_message_options options,
                         txb_slice *result)
{
    *result = message;
    txb_message tree;
    if (!txb_parse_message(env, message, options, &tree))
        return env->status != TEXBAKE_ERROR_MEMORY;
    bool *is_literal = txb_scratch_allocate_zeroed(env, message.length, sizeof *is_literal);
    if (!is_literal)
        return false;
    mark_text_nodes(tree.pattern.first, message, is_literal);
    unmark_tags(&txb_bbcode_syntax, message, is_literal);
    unmark_tags(&txb_textmeshpro_syntax, message, is_literal);

    txb_string output = {};
    for (size_t start = 0, end = 0; start < message.length; start = end) {
        while (end < message.length && is_literal[end] == is_literal[start])
            end++;
        txb_slice part = {message.text + start, end - start};
        if (!(is_literal[start] ? append_literal(env, &output, part)
                                : txb_append(env, &output, part.text, part.length)))
            return false;
        *result = (txb_slice){output.items, output.count};
    }
    return true;
}
