#include "layout/markup_builder.h"

#include <stdio.h>

#include "base/utf8.h"
#include "layout/text_append.h"
#include "unicode/case_mapping.h"

constexpr uint32_t NO_STYLE = UINT32_MAX;
constexpr uint32_t LINE_SEPARATOR = 0x2028; /* from a br tag, which starts no list item */
constexpr uint32_t NO_BREAK_SPACE = 0xA0;
constexpr float SMALL_CAPS_SCALE = 0.8F; /* as in TextMeshPro */
constexpr int MAX_MARKER_BYTES = 24;
/* Where tags may overlap they need not be closed, so only this many of one type stay open. */
constexpr size_t MAX_OPEN_TAGS_PER_TYPE = 16;

static txb_markup_scope *get_scope(const txb_markup_builder *builder)
{
    return &builder->scopes.items[builder->scopes.count - 1];
}

static bool is_at_line_start(const txb_text *text)
{
    return !text->count || text->chars[text->count - 1].flags & TXB_CHAR_NEWLINE;
}

/* Adds `span_style` to the text unless `*index` already refers to it. */
static bool store_style(txb_markup_builder *builder, const txb_span_style *span_style,
                        uint32_t *index)
{
    if (*index != NO_STYLE)
        return true;
    builder->text->has_highlights |= span_style->background.a || span_style->foreground.a;
    *index = (uint32_t)builder->text->span_styles.count;
    return TXB_PUSH(builder->context.env, &builder->text->span_styles, *span_style);
}

static bool add_styled_character(txb_markup_builder *builder, uint32_t code_point,
                                 const txb_tag *tag, const txb_span_style *span_style)
{
    uint32_t index = NO_STYLE;
    return store_style(builder, span_style, &index) &&
           txb_text_append_code_point(builder->text, code_point, tag->start, tag->end, index);
}

/* Starts a new paragraph, unless one has just started. The line break stands for `tag`. */
static bool break_paragraph(txb_markup_builder *builder, txb_tag tag)
{
    builder->closed_block.end = 0;
    return is_at_line_start(builder->text) ||
           add_styled_character(builder, '\n', &tag, &get_scope(builder)->state.span_style);
}

static size_t format_roman_numeral(size_t number, char *marker)
{
    static const struct {
        size_t value;
        char digits[3];
    } numerals[] = {{1000, "m"}, {900, "cm"}, {500, "d"}, {400, "cd"}, {100, "c"},
                    {90, "xc"},  {50, "l"},   {40, "xl"}, {10, "x"},   {9, "ix"},
                    {5, "v"},    {4, "iv"},   {1, "i"}};
    size_t length = 0;
    for (size_t i = 0; i < TXB_COUNT(numerals); i++) {
        for (; number >= numerals[i].value; number -= numerals[i].value) {
            for (const char *digit = numerals[i].digits; *digit; digit++)
                marker[length++] = *digit;
        }
    }
    return length;
}

/* Counts a, b, ... z, aa, ab. */
static size_t format_letters(size_t number, char *marker)
{
    size_t length = 0;
    for (size_t rest = number; rest; rest = (rest - 1) / 26)
        length++;
    for (size_t i = length; i-- > 0; number = (number - 1) / 26)
        marker[i] = (char)('a' + (number - 1) % 26);
    return length;
}

static txb_slice format_item_number(size_t number, char numbering, char marker[MAX_MARKER_BYTES])
{
    size_t length = 0;
    if (txb_is_one_of(numbering, "iI") && number < 4000)
        length = format_roman_numeral(number, marker);
    else if (txb_is_one_of(numbering, "aA"))
        length = format_letters(number, marker);
    else
        length = (size_t)snprintf(marker, MAX_MARKER_BYTES, "%zu", number);
    for (size_t i = 0; txb_is_one_of(numbering, "AI") && i < length; i++)
        marker[i] = (char)(marker[i] >= 'a' ? marker[i] - 'a' + 'A' : marker[i]);
    marker[length] = '.';
    return (txb_slice){marker, length + 1};
}

/* The marker's characters stand for no source bytes, at `offset`. It has the list's style, and the
 * paragraph properties of its item. */
static bool add_list_marker(txb_markup_builder *builder, size_t offset)
{
    const txb_markup_scope *item = get_scope(builder);
    txb_markup_scope *list = &builder->scopes.items[item->list_depth];
    char buffer[MAX_MARKER_BYTES];
    txb_slice marker = list->state.numbering
                           ? format_item_number(++list->item_count, list->state.numbering, buffer)
                           : list->state.bullet;
    txb_span_style span_style = list->state.span_style;
    span_style.indent = item->state.span_style.indent;
    span_style.direction = item->state.span_style.direction;
    span_style.is_list_marker = true;
    uint32_t index = NO_STYLE;
    if (!store_style(builder, &span_style, &index))
        return false;
    for (size_t i = 0; i < TXB_MIN(marker.length, (size_t)MAX_MARKER_BYTES);) {
        uint32_t code_point = 0;
        i += txb_utf8_decode(marker.text + i, marker.length - i, &code_point);
        if (!txb_text_append_code_point(builder->text, code_point, offset, offset, index))
            return false;
    }
    return txb_text_append_code_point(builder->text, NO_BREAK_SPACE, offset, offset, index);
}

/* Adds what must come before the character at `offset`: a line break after a block, and the marker
 * of a list item. */
static bool start_character(txb_markup_builder *builder, size_t offset, bool is_line_break)
{
    const txb_text *text = builder->text;
    builder->skips_line_break = false;
    if (is_line_break)
        builder->closed_block.end = 0;
    if (builder->closed_block.end && !break_paragraph(builder, builder->closed_block))
        return false;
    bool starts_item = get_scope(builder)->list_depth && !is_line_break && is_at_line_start(text) &&
                       !(text->count && text->code_points[text->count - 1] == LINE_SEPARATOR);
    return !starts_item || add_list_marker(builder, offset);
}

/* If the mapping has several characters, the first stands for the source bytes. */
static bool add_case_mapped(txb_markup_builder *builder, uint32_t code_point, size_t start,
                            size_t end)
{
    txb_markup_scope *scope = get_scope(builder);
    txb_span_style span_style = scope->state.span_style;
    uint32_t mapping[TXB_MAX_CASE_MAPPING_LENGTH];
    size_t length = txb_map_case(code_point, scope->state.letter_case != TXB_CASE_LOWER,
                                 span_style.language, mapping);
    txb_text *text = builder->text;
    uint32_t index = scope->style_index;
    if (scope->state.letter_case == TXB_CASE_SMALL_CAPS) {
        span_style.size *= SMALL_CAPS_SCALE;
        if (!store_style(builder, &span_style, &scope->small_caps_index))
            return false;
        bool is_mark_of_small_capital =
            text->count && text->chars[text->count - 1].span_style == scope->small_caps_index &&
            txb_unicode_get_properties(text->unicode, code_point).tagged_flags &
                TXB_CHAR_GRAPHEME_EXTEND;
        if (mapping[0] != code_point || is_mark_of_small_capital)
            index = scope->small_caps_index;
    }
    for (size_t i = 0; i < length; i++) {
        if (!txb_text_append_code_point(text, mapping[i], i ? end : start, end, index))
            return false;
    }
    return true;
}

bool txb_markup_add_text(txb_markup_builder *builder, size_t start, size_t end)
{
    const char *source = builder->context.source.text;
    txb_markup_scope *scope = get_scope(builder);
    bool is_plain = !scope->list_depth && scope->state.letter_case == TXB_CASE_UNCHANGED;
    for (size_t next = 0; start < end; start = next) {
        uint32_t code_point = 0;
        next = start + txb_utf8_decode(source + start, end - start, &code_point);
        next += code_point == '\r' && next < end && source[next] == '\n';
        next = is_plain ? end : next;
        bool is_line_break = code_point == '\r' || code_point == '\n';
        if (is_line_break && builder->skips_line_break) {
            builder->skips_line_break = false;
            continue;
        }
        if (!start_character(builder, start, is_line_break) ||
            !store_style(builder, &scope->state.span_style, &scope->style_index) ||
            !(scope->state.letter_case == TXB_CASE_UNCHANGED
                  ? txb_text_append_source(builder->text, source, start, next, scope->style_index)
                  : add_case_mapped(builder, code_point, start, next)))
            return false;
    }
    return true;
}

bool txb_markup_add_void_tag(txb_markup_builder *builder, const txb_tag *tag, txb_slice content)
{
    txb_markup_scope *scope = get_scope(builder);
    txb_markup_state state = scope->state;
    if (!txb_apply_tag(&builder->context, tag, &state) ||
        (tag->type->kind == TXB_TAG_IMAGE &&
         !txb_apply_property(&builder->context, tag, TXB_PROPERTY_ICON, content, &state)) ||
        !start_character(builder, tag->start, state.code_point == LINE_SEPARATOR))
        return false;
    if (state.span_style.tab_kind == TXB_TAB_TO_POSITION)
        builder->position_tag = *tag;
    if (tag->type->property != TXB_PROPERTY_CODE_POINT)
        return add_styled_character(builder, state.code_point, tag, &state.span_style);
    return store_style(builder, &state.span_style, &scope->style_index) &&
           txb_text_append_code_point(builder->text, state.code_point, tag->start, tag->end,
                                      scope->style_index);
}

/* Sets the scope at `depth` from its tag and the scope that encloses it. */
static bool resolve_scope(txb_markup_builder *builder, size_t depth)
{
    txb_markup_scope *scope = &builder->scopes.items[depth];
    txb_tag tag = scope->tag;
    *scope = scope[-1];
    scope->tag = tag;
    if (tag.type->kind == TXB_TAG_IGNORED)
        return true;
    scope->style_index = scope->small_caps_index = NO_STYLE;
    if (!txb_apply_tag(&builder->context, &tag, &scope->state))
        return false;
    if (tag.type->kind != TXB_TAG_LIST)
        return true;
    scope->list_depth = depth;
    scope->item_count = 0;
    scope->first_character = builder->text->count;
    for (int level = scope->state.numbering ? 2 : 1; level > 0; level--) /* numbers are wider */
        txb_apply_property(&builder->context, &tag, TXB_PROPERTY_INDENT_LEVEL, tag.value,
                           &scope->state);
    return true;
}

/* A scope is resolved again at most once for each scope that encloses it. */
static bool remove_scope(txb_markup_builder *builder, size_t depth)
{
    builder->scopes.count--;
    for (; depth < builder->scopes.count; depth++) {
        builder->scopes.items[depth].tag = builder->scopes.items[depth + 1].tag;
        if (!resolve_scope(builder, depth))
            return false;
    }
    return true;
}

/* The depth of the `count`th innermost open tag of a type, or 0 if there are fewer. */
static size_t find_scope(const txb_markup_builder *builder, const txb_tag_type *type, size_t count)
{
    size_t depth = builder->scopes.count - 1;
    while (depth && !(builder->scopes.items[depth].tag.type == type && --count == 0))
        depth--;
    return depth;
}

static bool is_block(const txb_tag *tag)
{
    return tag->type->kind == TXB_TAG_BLOCK || tag->type->kind == TXB_TAG_LIST;
}

/* An indent that starts inside a line moves the pen, as in "1.<indent=2em>Item". */
static bool advance_to_indent(txb_markup_builder *builder, const txb_tag *tag)
{
    txb_span_style span_style = get_scope(builder)->state.span_style;
    span_style.tab_kind = TXB_TAB_TO_POSITION;
    span_style.tab_length = span_style.indent;
    builder->position_tag = *tag;
    return add_styled_character(builder, '\t', tag, &span_style);
}

bool txb_markup_open_tag(txb_markup_builder *builder, const txb_tag *tag)
{
    txb_env *env = builder->context.env;
    size_t superseded = builder->context.syntax->allows_overlap
                            ? find_scope(builder, tag->type, MAX_OPEN_TAGS_PER_TYPE)
                            : 0;
    if (superseded && !remove_scope(builder, superseded))
        return false;
    if (builder->scopes.count > TEXBAKE_MAX_MARKUP_DEPTH) {
        txb_reject_tag(&builder->context, tag, "markup-too-deep", "is past the limit of 64 levels");
        env->status = TEXBAKE_ERROR_LIMIT;
        return false;
    }
    if ((is_block(tag) && !break_paragraph(builder, *tag)) ||
        !TXB_PUSH(env, &builder->scopes, (txb_markup_scope){.tag = *tag}) ||
        !resolve_scope(builder, builder->scopes.count - 1))
        return false;
    builder->skips_line_break = tag->type->kind == TXB_TAG_LIST;
    builder->text->ruby_count += tag->type->property == TXB_PROPERTY_RUBY;
    return tag->type->property != TXB_PROPERTY_INDENT || is_at_line_start(builder->text) ||
           advance_to_indent(builder, tag);
}

bool txb_markup_close_tag(txb_markup_builder *builder, const txb_tag *tag)
{
    const txb_markup_context *context = &builder->context;
    if (tag->value.length || tag->attributes.length)
        return txb_reject_tag(context, tag, "invalid-markup", "takes no value");
    size_t depth = find_scope(builder, tag->type, 1);
    if (context->syntax->allows_overlap)
        return !depth || remove_scope(builder, depth);
    if (builder->scopes.count == 1)
        return txb_reject_tag(context, tag, "invalid-markup", "closes nothing");
    if (depth != builder->scopes.count - 1)
        return txb_reject_tag(context, tag, "invalid-markup", "does not close the last tag opened");

    /* A list's closing tag may stand on a line of its own. */
    txb_text *text = builder->text;
    if (tag->type->kind == TXB_TAG_LIST && text->count > get_scope(builder)->first_character &&
        is_at_line_start(text))
        text->count--;
    if (is_block(tag))
        builder->closed_block = *tag;
    builder->skips_line_break = false;
    return remove_scope(builder, depth);
}

bool txb_markup_builder_init(txb_markup_builder *builder, txb_markup_context context,
                             txb_text *text)
{
    *builder = (txb_markup_builder){.context = context, .text = text};
    txb_markup_scope outermost = {.state.span_style = text->span_styles.items[0],
                                  .small_caps_index = NO_STYLE};
    return TXB_PUSH(context.env, &builder->scopes, outermost);
}

bool txb_markup_builder_finish(const txb_markup_builder *builder)
{
    bool may_be_right_to_left = builder->text->all_flags & TXB_CHAR_BIDI ||
                                builder->context.style->direction == TEXBAKE_DIRECTION_RTL;
    return !builder->position_tag.end || !may_be_right_to_left ||
           txb_reject_tag(&builder->context, &builder->position_tag, "unsupported-markup",
                          "cannot be drawn inside a line of right-to-left text");
}
