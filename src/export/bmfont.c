/* BMFont descriptors. The text and the XML hold the same records.
 *
 * Engines read the text in their own ways, so it keeps to what all of them take: the usual order of
 * lines and keys, single spaces, whole numbers, no other lines, and strings without escapes. */
#include <string.h>

#include "base/array.h"
#include "base/decimal.h"
#include "base/math.h"
#include "base/utf8.h"
#include "export/descriptor.h"
#include "image/image_file.h"
#include "style/distance_field.h"

constexpr int MAX_FACE_LENGTH = 96;       /* keeps its line within raylib's 255 bytes */
constexpr int MAX_FILE_NAME_LENGTH = 128; /* raylib's limit too */
constexpr int MAX_BMP_CODE_POINT = 0xFFFF;

typedef struct writer {
    txb_env *env;
    const texbake_atlas *atlas;
    const texbake_descriptor_options *options;
    bool is_xml;
    int base;
    txb_string text;
    bool failed; /* reported at the end, so that no call in between needs a check */
} writer;

/* These are inline so that the length of each literal is a constant. */
static inline bool reserve(writer *out, size_t size)
{
    out->failed = out->failed || !TXB_RESERVE(out->env, &out->text, size);
    return !out->failed;
}

static inline void put(writer *out, const char *text)
{
    size_t length = strlen(text);
    if (!reserve(out, length))
        return;
    memcpy(out->text.items + out->text.count, text, length);
    out->text.count += length;
}

static inline void put_xml(writer *out, const char *text)
{
    if (out->is_xml)
        put(out, text);
}

static inline void start_record(writer *out, const char *tag)
{
    put_xml(out, "  <");
    put(out, tag);
}

static inline void end_record(writer *out)
{
    put_xml(out, "/>");
    put(out, "\n");
}

static inline void put_key(writer *out, const char *key)
{
    put(out, " ");
    put(out, key);
    put(out, "=");
}

[[gnu::always_inline]] static inline void put_numbers(writer *out, const char *key,
                                                      const int64_t *values, size_t count)
{
    put_key(out, key);
    put_xml(out, "\"");
    for (size_t i = 0; i < count && reserve(out, 1 + TXB_MAX_DECIMAL_LENGTH); i++) {
        char *at = out->text.items + out->text.count;
        *at = ',';
        out->text.count = (size_t)(txb_write_integer(at + (i > 0), values[i]) - out->text.items);
    }
    put_xml(out, "\"");
}

[[gnu::always_inline]] static inline void put_number(writer *out, const char *key, int64_t value)
{
    put_numbers(out, key, &value, 1);
}

static bool is_control(char c)
{
    return (unsigned char)c < ' ' || c == 0x7F;
}

static bool can_encode(const writer *out, char c)
{
    return !is_control(c) && (out->is_xml || (c != '"' && c != '='));
}

/* Leaves out what the format cannot hold. */
static void put_string(writer *out, const char *key, txb_slice value)
{
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
    put_key(out, key);
    put(out, "\"");
    for (size_t i = 0; i < value.length; i++) {
        const char plain[] = {value.text[i], '\0'};
        const char *escaped = out->is_xml ? strchr(special, *plain) : nullptr;
        if (can_encode(out, *plain))
            put(out, escaped ? entities[escaped - special] : plain);
    }
    put(out, "\"");
}

/* Some engines need a face that is not empty. */
static txb_slice get_face_name(const writer *out)
{
    txb_slice name = txb_slice_of(out->options->name);
    if (!out->is_xml && name.length > MAX_FACE_LENGTH) {
        name.length = MAX_FACE_LENGTH;
        while ((name.text[name.length] & 0xC0) == 0x80)
            name.length--;
    }
    for (size_t i = 0; i < name.length; i++) {
        if (can_encode(out, name.text[i]))
            return name;
    }
    return txb_slice_of("font");
}

static void put_info(writer *out)
{
    const texbake_atlas *atlas = out->atlas;
    const texbake_margins none = {};
    const texbake_margins *sides =
        txb_descriptor_part(atlas, out->options) == TEXBAKE_PART_FILL ? &none : &atlas->margins;
    const int64_t padding[] = {TXB_MIN(sides->top, 255), TXB_MIN(sides->right, 255),
                               TXB_MIN(sides->bottom, 255), TXB_MIN(sides->left, 255)};
    const int64_t spacing[] = {atlas->spacing, atlas->spacing};
    start_record(out, "info");
    put_string(out, "face", get_face_name(out));
    put_number(out, "size", TXB_MAX(txb_round(atlas->size), 1));
    put_number(out, "bold", 0);
    put_number(out, "italic", 0);
    put_string(out, "charset", txb_slice_of(""));
    put_number(out, "unicode", 1);
    put_number(out, "stretchH", 100);
    put_number(out, "smooth", !atlas->is_aliased);
    put_number(out, "aa", 1);
    put_numbers(out, "padding", padding, TXB_COUNT(padding));
    put_numbers(out, "spacing", spacing, TXB_COUNT(spacing));
    put_number(out, "outline", 0);
    end_record(out);
}

static void put_common(writer *out)
{
    enum { HOLDS_GLYPH = 0, HOLDS_ONE = 4 };
    const texbake_atlas *atlas = out->atlas;
    const texbake_encode_options *image = &out->options->image;
    bool is_colorless = image->channels == TEXBAKE_CHANNELS_ALPHA ||
                        (atlas->is_white && txb_image_file_alpha(image) == TEXBAKE_ALPHA_STRAIGHT);
    int color = is_colorless ? HOLDS_ONE : HOLDS_GLYPH;
    start_record(out, "common");
    put_number(out, "lineHeight", atlas->line_height);
    put_number(out, "base", out->base);
    put_number(out, "scaleW", atlas->pages->width);
    put_number(out, "scaleH", atlas->pages->height);
    put_number(out, "pages", (int64_t)atlas->page_count);
    put_number(out, "packed", 0);
    put_number(out, "alphaChnl", HOLDS_GLYPH);
    put_number(out, "redChnl", color);
    put_number(out, "greenChnl", color);
    put_number(out, "blueChnl", color);
    end_record(out);
}

static void put_pages(writer *out)
{
    put_xml(out, "  <pages>\n");
    for (size_t i = 0; i < out->atlas->page_count; i++) {
        put_xml(out, "  ");
        start_record(out, "page");
        put_number(out, "id", (int64_t)i);
        put_string(out, "file", txb_slice_of(out->options->page_files[i]));
        end_record(out);
    }
    put_xml(out, "  </pages>\n");
}

static void start_list(writer *out, const char *tag, size_t count)
{
    start_record(out, tag);
    put_number(out, "count", (int64_t)count);
    put(out, out->is_xml ? ">\n" : "\n");
}

/* `image` is NULL for a blank glyph. */
static void put_char(writer *out, const texbake_atlas_glyph *glyph,
                     const texbake_atlas_image *image)
{
    const texbake_atlas_image blank = {.top = -out->base};
    image = image ? image : &blank;
    put_xml(out, "  ");
    start_record(out, "char");
    put_number(out, "id", glyph->code_point);
    put_number(out, "x", image->x);
    put_number(out, "y", image->y);
    put_number(out, "width", image->width);
    put_number(out, "height", image->height);
    put_number(out, "xoffset", image->left);
    put_number(out, "yoffset", out->base + image->top);
    put_number(out, "xadvance", TXB_MAX(txb_round(glyph->advance), 0));
    put_number(out, "page", image->page);
    put_number(out, "chnl", 15);
    char bytes[4];
    if (glyph->code_point > MAX_BMP_CODE_POINT) /* or PixiJS takes it for another character */
        put_string(out, "char", (txb_slice){bytes, txb_utf8_encode(glyph->code_point, bytes)});
    end_record(out);
}

static void put_chars(writer *out)
{
    const texbake_atlas *atlas = out->atlas;
    texbake_part part = txb_descriptor_part(atlas, out->options);
    start_list(out, "chars", atlas->glyph_count);
    for (size_t i = 0, next = 0; i < atlas->glyph_count; i++)
        put_char(out, &atlas->glyphs[i], txb_descriptor_image(atlas, i, part, &next));
    put_xml(out, "  </chars>\n");
}

static inline char *append_field(char *at, const char *prefix, int64_t value)
{
    size_t length = strlen(prefix);
    return txb_write_integer((char *)memcpy(at, prefix, length + 1) + length, value);
}

/* These records are most of a file, so each reserves its space once. */
static void put_kerning(writer *out, const texbake_kerning *pair, int64_t amount)
{
    constexpr int MAX_MARKUP_LENGTH = 48;
    if (!reserve(out, MAX_MARKUP_LENGTH + 3 * TXB_MAX_DECIMAL_LENGTH))
        return;
    char *at = out->text.items + out->text.count;
    if (out->is_xml) {
        at = append_field(at, "    <kerning first=\"", pair->first);
        at = append_field(at, "\" second=\"", pair->second);
        at = append_field(at, "\" amount=\"", amount);
    } else {
        at = append_field(at, "kerning first=", pair->first);
        at = append_field(at, " second=", pair->second);
        at = append_field(at, " amount=", amount);
    }
    out->text.count = (size_t)(at - out->text.items);
    put_xml(out, "\"");
    end_record(out);
}

static void put_kernings(writer *out)
{
    const texbake_atlas *atlas = out->atlas;
    size_t count = 0;
    for (size_t i = 0; i < atlas->kerning_count; i++)
        count += txb_round(atlas->kerning[i].amount) != 0;
    if (!count)
        return;
    start_list(out, "kernings", count);
    for (size_t i = 0; i < atlas->kerning_count; i++) {
        int64_t amount = txb_round(atlas->kerning[i].amount);
        if (amount != 0)
            put_kerning(out, &atlas->kerning[i], amount);
    }
    put_xml(out, "  </kernings>\n");
}

/* It comes last, where readers that go by position do not meet it. */
static void put_distance_field(writer *out)
{
    const char *type = out->atlas->type == TEXBAKE_TYPE_SDF ? "sdf" : "msdf";
    start_record(out, "distanceField");
    put_key(out, "fieldType");
    put_xml(out, "\"");
    put(out, type);
    put_xml(out, "\"");
    put_number(out, "distanceRange", txb_round(out->atlas->range));
    end_record(out);
}

static bool check_file_name(const writer *out, const char *name)
{
    const char *reason = nullptr;
    if (!out->is_xml && *name >= '0' && *name <= '9')
        reason = "starts with a digit";
    if (!out->is_xml && strlen(name) > MAX_FILE_NAME_LENGTH)
        reason = "is longer than 128 bytes";
    for (const char *c = name; *c; c++) {
        if (is_control(*c))
            return TXB_FAIL(out->env, TEXBAKE_ERROR_ARGUMENT,
                            "BMFont cannot hold the control character after '%.*s' in a page name",
                            (int)(c - name), name);
        if (!can_encode(out, *c))
            reason = "has a \" or an =";
    }
    return !reason ||
           TXB_FAIL(out->env, TEXBAKE_ERROR_ARGUMENT,
                    "engines cannot read a page name that %s from BMFont; rename %s", reason, name);
}

static bool write_bmfont(txb_env *env, const texbake_atlas *atlas,
                         const texbake_descriptor_options *options, bool is_xml, txb_slice *text)
{
    writer out = {.env = env,
                  .atlas = atlas,
                  .options = options,
                  .is_xml = is_xml,
                  .base = TXB_MAX(atlas->baseline, 0)};
    bool is_field = txb_is_distance_field(atlas->type);
    if (is_field && atlas->range != (float)txb_round(atlas->range))
        return TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT,
                        "BMFont needs a whole number for a field's range, not %g", atlas->range);
    for (size_t i = 0; i < atlas->page_count; i++) {
        if (!check_file_name(&out, options->page_files[i]))
            return false;
    }
    /* An estimate, so that the text is seldom copied to grow. */
    reserve(&out, 160 * atlas->glyph_count + 60 * atlas->kerning_count);
    put_xml(&out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<font>\n");
    put_info(&out);
    put_common(&out);
    put_pages(&out);
    put_chars(&out);
    put_kernings(&out);
    if (is_field)
        put_distance_field(&out);
    put_xml(&out, "</font>\n");
    *text = (txb_slice){out.text.items, out.text.count};
    return !out.failed;
}

bool txb_bmfont_text_write(txb_env *env, const texbake_atlas *atlas,
                           const texbake_descriptor_options *options, txb_slice *text)
{
    return write_bmfont(env, atlas, options, false, text);
}

bool txb_bmfont_xml_write(txb_env *env, const texbake_atlas *atlas,
                          const texbake_descriptor_options *options, txb_slice *text)
{
    return write_bmfont(env, atlas, options, true, text);
}
