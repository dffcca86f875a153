#include "atlas/charset.h"

#include <string.h>

#include "base/utf8.h"
#include "font/cmap_cache.h"
#include "font/describe.h"
#include "font/image_font.h"
#include "layout/fallback.h"
#include "unicode/national_sets.h"
#include "unicode/sequences.h"

constexpr int MAX_CODE_POINT = 0x10FFFF;
constexpr int BYTE_ORDER_MARK = 0xFEFF;

/* clang-format off */
static const struct {
    const char *name;
    texbake_code_range ranges[5];
    txb_national_set national_set;
} named_sets[] = {
    {"ascii", .ranges = {{0x20, 0x7E}}},
    {"latin1", .ranges = {{0x20, 0x7E}, {0xA0, 0xFF}}},
    {"latin-ext", .ranges = {{0x20, 0x7E}, {0xA0, 0x17F}, {0x218, 0x21B}, {0x1E9E, 0x1E9E}}},
    {"vietnamese",
     .ranges = {{0x20, 0x7E}, {0xC0, 0x169}, {0x1A0, 0x1A1}, {0x1AF, 0x1B0}, {0x1EA0, 0x1EF9}}},
    {"greek", .ranges = {{0x370, 0x3FF}}},
    {"cyrillic", .ranges = {{0x400, 0x4FF}}},
    {"hebrew", .ranges = {{0x590, 0x5FF}}},
    {"arabic", .ranges = {{0x600, 0x6FF}, {0xFE70, 0xFEFC}}},
    {"thai", .ranges = {{0xE00, 0xE7F}}},
    {"punctuation", .ranges = {{0x2010, 0x2027}, {0x2030, 0x203A}, {0x20AC, 0x20AC}, {0x2122, 0x2122}}},
    {"kana", .ranges = {{0x3000, 0x30FF}, {0xFF01, 0xFF9F}}},
    {"hangul", .ranges = {{0x3131, 0x318E}, {0xAC00, 0xD7A3}}},
    {"han", .ranges = {{0x4E00, 0x9FFF}}},
    {"gb2312", {{0x20, 0x7E}}, TXB_NATIONAL_SET_GB2312},
    {"big5", {{0x20, 0x7E}}, TXB_NATIONAL_SET_BIG5},
    {"jis-x-0208", {{0x20, 0x7E}}, TXB_NATIONAL_SET_JIS_X_0208},
    {"ks-x-1001", {{0x20, 0x7E}}, TXB_NATIONAL_SET_KS_X_1001},
};
/* clang-format on */

typedef struct charset_builder {
    txb_env *env;
    const texbake_style *style;
    hb_set_t *requested;
    hb_set_t *required; /* those of `requested` that were given one by one */
} charset_builder;

/* The engine has one glyph for each code point, so only a sequence that composes can be drawn. */
static bool add_sequences(charset_builder *builder, txb_slice text, bool allow_unshaped)
{
    for (txb_sequence sequence; txb_find_next_sequence(&text, &sequence);) {
        if (sequence.composed)
            hb_set_add(allow_unshaped ? builder->requested : builder->required, sequence.composed);
        else if (!allow_unshaped)
            return TXB_FAIL_CODE(
                builder->env, TEXBAKE_ERROR_TEXT, "needs-shaping",
                "'%.*s' needs shaping, so an atlas of characters would misspell it",
                TXB_SLICE_ARGS(sequence.text));
    }
    return true;
}

static bool add_characters(charset_builder *builder, const texbake_atlas_options *options)
{
    const char *text = options->characters;
    for (size_t at = 0, size = 0, length = strlen(text); at < length; at += size) {
        uint32_t code_point = 0;
        if (!(size = txb_utf8_decode(text + at, length - at, &code_point)))
            return TXB_FAIL(builder->env, TEXBAKE_ERROR_TEXT,
                            "the characters are not valid UTF-8: byte 0x%02X at offset %zu",
                            (uint8_t)text[at], at);
        hb_set_add(builder->required, code_point);
    }
    /* A shaped atlas has its own glyphs for its strings. */
    if (!add_sequences(builder, txb_slice_of(text),
                       options->allow_unshaped || options->locale_count))
        return false;
    hb_set_union(builder->requested, builder->required);
    return true;
}

static void add_ranges(charset_builder *builder, const texbake_code_range *ranges, size_t count)
{
    for (size_t i = 0; i < count; i++)
        hb_set_add_range(builder->requested, ranges[i].first,
                         TXB_MIN(ranges[i].last, MAX_CODE_POINT));
}

static bool add_all(charset_builder *builder)
{
    for (size_t i = 0; i <= builder->style->fallback_count; i++) {
        texbake_font_info info;
        if (!txb_font_describe(txb_style_get_font(builder->style, i), &info))
            return false;
        add_ranges(builder, info.ranges, info.range_count);
    }
    return true;
}

static void add_font_images(charset_builder *builder)
{
    for (size_t i = 0; i <= builder->style->fallback_count; i++) {
        const txb_image_set *set = txb_style_get_font(builder->style, i)->images;
        for (size_t k = 0; set && k < set->count; k++)
            hb_set_add(builder->requested, set->images[k].code_point);
    }
}

static bool skip_prefix(txb_slice *text, const char *prefix)
{
    size_t length = strlen(prefix);
    if (text->length < length || !txb_slice_is((txb_slice){text->text, length}, prefix))
        return false;
    *text = (txb_slice){text->text + length, text->length - length};
    return true;
}

bool txb_parse_code_point(txb_slice text, bool is_hex, uint32_t *code_point)
{
    uint32_t base = skip_prefix(&text, "U+") || skip_prefix(&text, "0x") || is_hex ? 16 : 10;
    *code_point = 0;
    for (size_t i = 0; i < text.length && *code_point <= MAX_CODE_POINT; i++) {
        uint32_t digit = (uint32_t)txb_hex_digit(text.text[i]);
        if (digit >= base)
            return false;
        *code_point = *code_point * base + digit;
    }
    return text.length && *code_point <= MAX_CODE_POINT;
}

/* After "U+", both ends are hexadecimal. */
static bool add_numeric_range(charset_builder *builder, txb_slice item, bool is_hex)
{
    txb_slice rest = item;
    txb_slice first = txb_slice_split(&rest, "-");
    txb_slice last = memchr(item.text, '-', item.length) ? txb_slice_split(&rest, "") : first;
    texbake_code_range range;
    if (!txb_parse_code_point(first, is_hex, &range.first) ||
        !txb_parse_code_point(last, is_hex, &range.last) || range.first > range.last)
        return TXB_FAIL(builder->env, TEXBAKE_ERROR_ARGUMENT,
                        "'%.*s' is not a range of code points up to U+10FFFF, such as U+0400-04FF, "
                        "0x400-0x4ff or 32-126",
                        TXB_SLICE_ARGS(item));
    add_ranges(builder, &range, 1);
    return true;
}

static bool add_charset(charset_builder *builder, txb_slice item)
{
    bool is_hex = skip_prefix(&(txb_slice){item.text, item.length}, "U+");
    if (is_hex || (*item.text >= '0' && *item.text <= '9'))
        return add_numeric_range(builder, item, is_hex);
    if (txb_slice_is(item, "all"))
        return add_all(builder);
    txb_string names = {};
    for (size_t i = 0; i < TXB_COUNT(named_sets); i++) {
        if (txb_slice_is(item, named_sets[i].name)) {
            add_ranges(builder, named_sets[i].ranges, TXB_COUNT(named_sets[i].ranges));
            return !named_sets[i].national_set ||
                   txb_add_national_set(builder->env, named_sets[i].national_set,
                                        builder->requested);
        }
        if (!txb_append_format(builder->env, &names, "%s, ", named_sets[i].name))
            return false;
    }
    return TXB_FAIL(builder->env, TEXBAKE_ERROR_ARGUMENT,
                    "there is no character set '%.*s'; there are %sall, and ranges such as "
                    "U+0400-04FF",
                    TXB_SLICE_ARGS(item), names.items);
}

static bool add_charsets(charset_builder *builder, const char *list)
{
    for (txb_slice rest = txb_slice_of(list); rest.length;) {
        txb_slice item = txb_slice_split(&rest, ",");
        if (item.length && !add_charset(builder, item))
            return false;
    }
    return true;
}

static bool has_glyph(const texbake_style *style, uint32_t code_point)
{
    for (size_t i = 0; i <= style->fallback_count; i++) {
        if (txb_font_has_code_point(txb_style_get_font(style, i), code_point))
            return true;
    }
    return false;
}

static hb_unicode_general_category_t get_category(uint32_t code_point)
{
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), code_point);
}

static bool can_be_member(uint32_t code_point)
{
    switch (get_category(code_point)) {
    case HB_UNICODE_GENERAL_CATEGORY_CONTROL:
    case HB_UNICODE_GENERAL_CATEGORY_LINE_SEPARATOR:
    case HB_UNICODE_GENERAL_CATEGORY_PARAGRAPH_SEPARATOR:
    case HB_UNICODE_GENERAL_CATEGORY_SURROGATE:
        return false;
    default:
        return code_point != BYTE_ORDER_MARK;
    }
}

/* Adds `code_point` to the members, or to the missing or omitted ones. */
static bool classify_code_point(const charset_builder *builder, uint32_t code_point,
                                txb_charset *set)
{
    if (!can_be_member(code_point))
        return true;
    if (code_point == ' ' || has_glyph(builder->style, code_point))
        return TXB_PUSH(builder->env, &set->members, (txb_charset_entry){code_point, nullptr});
    bool is_invisible = txb_unicode_look_up(code_point).tagged_flags & TXB_CHAR_DEFAULT_IGNORABLE;
    if (hb_set_has(builder->required, code_point))
        return is_invisible
                   ? TXB_PUSH(builder->env, &set->members, (txb_charset_entry){code_point, nullptr})
                   : TXB_PUSH(builder->env, &set->missing, code_point);
    return is_invisible || get_category(code_point) == HB_UNICODE_GENERAL_CATEGORY_UNASSIGNED ||
           TXB_PUSH(builder->env, &set->omitted, code_point);
}

static int compare_members(const void *left, const void *right)
{
    uint32_t a = ((const txb_charset_entry *)left)->code;
    uint32_t b = ((const txb_charset_entry *)right)->code;
    return (a > b) - (a < b);
}

static bool is_repeated(const char *const *names, size_t index)
{
    for (size_t i = 0; i < index; i++) {
        if (strcmp(names[i], names[index]) == 0)
            return true;
    }
    return false;
}

static bool add_icons(const charset_builder *builder, const texbake_atlas_options *options,
                      txb_charset *set)
{
    uint32_t code_point = TXB_FIRST_PRIVATE;
    for (size_t i = 0; i < options->icon_count; i++) {
        if (is_repeated(options->icons, i))
            continue;
        while (
            hb_set_has(builder->required, code_point) ||
            (hb_set_has(builder->requested, code_point) && has_glyph(builder->style, code_point)))
            code_point++;
        if (code_point > TXB_LAST_PRIVATE)
            return TXB_FAIL(builder->env, TEXBAKE_ERROR_LIMIT,
                            "no private-use code point is left for the icon '%s'",
                            options->icons[i]);
        if (!TXB_PUSH(builder->env, &set->members,
                      (txb_charset_entry){code_point++, options->icons[i]}))
            return false;
    }
    if (options->icon_count)
        qsort(set->members.items, set->members.count, sizeof(txb_charset_entry), compare_members);
    return true;
}

static bool build(charset_builder *builder, const texbake_atlas_options *options, txb_charset *set)
{
    bool has_source =
        options->characters || options->charsets || builder->style->font->kind == TXB_FONT_IMAGES;
    hb_set_add(builder->requested, ' ');
    add_font_images(builder);
    if ((options->characters && !add_characters(builder, options)) ||
        !add_charsets(builder, has_source ? options->charsets : "ascii") ||
        !TXB_PUSH(builder->env, &set->members, (txb_charset_entry){TXB_BOX_CODE, nullptr}))
        return false;
    if (!hb_set_allocation_successful(builder->requested) ||
        !hb_set_allocation_successful(builder->required))
        return TXB_FAIL_MEMORY(builder->env);
    for (hb_codepoint_t code_point = HB_SET_VALUE_INVALID;
         hb_set_next(builder->requested, &code_point);) {
        if (!classify_code_point(builder, code_point, set))
            return false;
    }
    return add_icons(builder, options, set);
}

bool txb_charset_build(txb_env *env, const texbake_style *style,
                       const texbake_atlas_options *options, txb_charset *set)
{
    *set = (txb_charset){};
    charset_builder builder = {env, style, hb_set_create(), hb_set_create()};
    bool is_built = build(&builder, options, set);
    hb_set_destroy(builder.requested);
    hb_set_destroy(builder.required);
    return is_built;
}
