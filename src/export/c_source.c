/* An atlas as C source: the structures that texbake::baked loads from the native JSON, printed as
 * static data. Initializers are positional, which C++11 requires, and which makes a member that is
 * missing here a -Wmissing-field-initializers error in the tests. */
#include <string.h>

#include <texbake/baked_data.h>

#include "base/array.h"
#include "base/decimal.h"
#include "export/descriptor.h"
#include "image/image_file.h"

constexpr size_t MAX_LITERAL_LENGTH = 4095; /* the longest that C11 guarantees */
constexpr size_t BYTES_PER_LINE = 32;

/* The arrays of the output. Each refers only to those before it. */
typedef enum table_id {
    IMAGES,
    PAIRS,
    GLYPHS,
    SHAPES,
    ICONS,
    PLACEMENTS,
    PLACEHOLDERS,
    LINES,
    SELECTORS,
    KEYS,
    VARIANTS,
    MESSAGES,
    STRINGS,
    LOCALES,
    PAGES,
    TABLE_COUNT
} table_id;

static const struct {
    const char *name, *type;
} declarations[TABLE_COUNT] = {
    [IMAGES] = {"images", "txb_baked_image"},
    [PAIRS] = {"pairs", "txb_baked_pair"},
    [GLYPHS] = {"glyphs", "txb_baked_glyph"},
    [SHAPES] = {"shapes", "txb_baked_glyph"},
    [ICONS] = {"icons", "txb_baked_icon"},
    [PLACEMENTS] = {"placements", "txb_baked_placement"},
    [PLACEHOLDERS] = {"placeholders", "txb_baked_placeholder"},
    [LINES] = {"lines", "txb_baked_run"},
    [SELECTORS] = {"selectors", "texbake_selector"},
    [KEYS] = {"keys", "texbake_variant_key"},
    [VARIANTS] = {"variants", "texbake_variant"},
    [MESSAGES] = {"messages", "texbake_message"},
    [STRINGS] = {"strings", "texbake_baked_string"},
    [LOCALES] = {"locales", "texbake_baked_locale"},
    [PAGES] = {"pages", "texbake_baked_page"},
};

typedef struct source_writer {
    txb_env *env;
    const char *identifier; /* of the atlas, and the prefix of every other name */
    txb_string output;
    txb_string rows[TABLE_COUNT];
    size_t row_counts[TABLE_COUNT];
    bool has_failed;
} source_writer;

/* A member of an initializer. An all-zero one is a null pointer. */
typedef struct member {
    enum { NULL_MEMBER, INTEGER_MEMBER, FLOAT_MEMBER, STRING_MEMBER, ROW_MEMBER, CODE_MEMBER } kind;
    double number;
    const char *text; /* a string, C code, or the name of the table whose row is `number` */
} member;

#define INTEGER(value) ((member){INTEGER_MEMBER, (double)(value), nullptr})
#define FLOAT(value) ((member){FLOAT_MEMBER, value, nullptr})
#define STRING(value) ((member){(value) ? STRING_MEMBER : NULL_MEMBER, 0, value})
#define CODE(...) ((member){CODE_MEMBER, 0, txb_format(writer->env, __VA_ARGS__)})
#define ENUM(type, value) CODE("(" #type ")%d", (int)(value))
#define MEMBERS(...) (const member[]){__VA_ARGS__}, sizeof((member[]){__VA_ARGS__}) / sizeof(member)
#define ADD_ROW(table, ...) add_row(writer, table, MEMBERS(__VA_ARGS__))

/* Octal escapes have at most three digits, so they cannot absorb the next character. A question
 * mark is escaped because of trigraphs. */
static bool append_literal(txb_env *env, txb_string *output, const char *text)
{
    if (strlen(text) > MAX_LITERAL_LENGTH)
        return TXB_FAIL(env, TEXBAKE_ERROR_LIMIT,
                        "a name or key has %zu bytes, and a C string literal may have %zu",
                        strlen(text), MAX_LITERAL_LENGTH);
    bool is_appended = txb_append_text(env, output, "\"");
    for (; is_appended && *text; text++) {
        unsigned char byte = (unsigned char)*text;
        is_appended = byte < ' ' || byte > '~' || strchr("\"\\?", byte)
                          ? txb_append_format(env, output, "\\%03o", byte)
                          : txb_append(env, output, text, 1);
    }
    return is_appended && txb_append_text(env, output, "\"");
}

static bool append_member(const source_writer *writer, txb_string *output, member value)
{
    txb_env *env = writer->env;
    switch (value.kind) {
    case NULL_MEMBER:
        return txb_append_text(env, output, "NULL");
    case STRING_MEMBER:
        return append_literal(env, output, value.text);
    case ROW_MEMBER:
        return txb_append_format(env, output, "%s_%s + %zu", writer->identifier, value.text,
                                 (size_t)value.number);
    case CODE_MEMBER:
        return value.text && txb_append_text(env, output, value.text);
    case INTEGER_MEMBER:
    case FLOAT_MEMBER:
        break;
    }
    /* The JSON has the same number of decimal places, so the float is reproduced exactly. */
    char digits[TXB_MAX_DECIMAL_LENGTH];
    size_t length = (size_t)(txb_write_decimal(digits, value.number) - digits);
    return txb_append(env, output, digits, length) &&
           (value.kind == INTEGER_MEMBER ||
            txb_append_text(env, output, memchr(digits, '.', length) ? "f" : ".0f"));
}

static void append_initializer(source_writer *writer, txb_string *output, const member *members,
                               size_t count)
{
    for (size_t i = 0; i < count && !writer->has_failed; i++)
        writer->has_failed = !txb_append_text(writer->env, output, i ? ", " : "{") ||
                             !append_member(writer, output, members[i]);
    writer->has_failed = writer->has_failed || !txb_append_text(writer->env, output, "}");
}

static void add_row(source_writer *writer, table_id table, const member *members, size_t count)
{
    txb_string *rows = &writer->rows[table];
    writer->has_failed = writer->has_failed || !txb_append_text(writer->env, rows, "    ");
    append_initializer(writer, rows, members, count);
    writer->has_failed = writer->has_failed || !txb_append_text(writer->env, rows, ",\n");
    writer->row_counts[table]++;
}

/* A pointer to the first of the last `count` rows of `table`, or NULL if `count` is 0. */
static member get_last_rows(const source_writer *writer, table_id table, size_t count)
{
    return (member){count ? ROW_MEMBER : NULL_MEMBER, (double)(writer->row_counts[table] - count),
                    declarations[table].name};
}

static void add_glyph(source_writer *writer, table_id table, const txb_baked_glyph *glyph)
{
    for (size_t i = 0; i < glyph->image_count; i++) {
        const txb_baked_image *image = &glyph->images[i];
        ADD_ROW(IMAGES, ENUM(texbake_layer, image->layer), INTEGER(image->layer_index),
                INTEGER(image->page), INTEGER(image->x), INTEGER(image->y), INTEGER(image->width),
                INTEGER(image->height), FLOAT(image->left), FLOAT(image->top));
    }
    for (size_t i = 0; i < glyph->pair_count; i++)
        ADD_ROW(PAIRS, INTEGER(glyph->pairs[i].second), FLOAT(glyph->pairs[i].amount));
    ADD_ROW(table, INTEGER(glyph->code), FLOAT(glyph->advance), INTEGER(glyph->is_color),
            INTEGER(glyph->image_count), INTEGER(glyph->pair_count),
            get_last_rows(writer, IMAGES, glyph->image_count),
            get_last_rows(writer, PAIRS, glyph->pair_count));
}

static void add_line(source_writer *writer, const txb_baked_run *line)
{
    for (size_t i = 0; i < line->placement_count; i++) {
        const txb_baked_placement *placement = &line->placements[i];
        ADD_ROW(PLACEMENTS, INTEGER(placement->shape_index), FLOAT(placement->x),
                FLOAT(placement->y), INTEGER(placement->cluster));
    }
    for (size_t i = 0; i < line->placeholder_count; i++) {
        const txb_baked_placeholder *placeholder = &line->placeholders[i];
        ADD_ROW(PLACEHOLDERS, STRING(placeholder->name), INTEGER(placeholder->run_index),
                FLOAT(placeholder->x), FLOAT(placeholder->width), INTEGER(placeholder->cluster),
                INTEGER(placeholder->offset));
    }
    ADD_ROW(LINES, FLOAT(line->x), FLOAT(line->baseline), FLOAT(line->width),
            FLOAT(line->align_factor), get_last_rows(writer, PLACEMENTS, line->placement_count),
            get_last_rows(writer, PLACEHOLDERS, line->placeholder_count),
            INTEGER(line->placement_count), INTEGER(line->placeholder_count));
}

static void add_message(source_writer *writer, const texbake_message *message)
{
    for (size_t i = 0; i < message->selector_count; i++) {
        const texbake_selector *selector = &message->selectors[i];
        ADD_ROW(SELECTORS, STRING(selector->argument), STRING(selector->plural_rule),
                INTEGER(selector->offset));
    }
    for (size_t i = 0; i < message->variant_count; i++) {
        const texbake_variant *variant = &message->variants[i];
        for (size_t k = 0; k < message->selector_count; k++)
            ADD_ROW(KEYS, STRING(variant->keys[k].value), INTEGER(variant->keys[k].form));
        ADD_ROW(VARIANTS, get_last_rows(writer, KEYS, message->selector_count),
                INTEGER(variant->string));
    }
    ADD_ROW(MESSAGES, get_last_rows(writer, SELECTORS, message->selector_count),
            INTEGER(message->selector_count),
            get_last_rows(writer, VARIANTS, message->variant_count),
            INTEGER(message->variant_count));
}

static void add_string(source_writer *writer, const texbake_baked_string *string)
{
    for (size_t i = 0; i < string->line_count; i++)
        add_line(writer, &string->lines[i]);
    if (string->message)
        add_message(writer, string->message);
    ADD_ROW(STRINGS, STRING(string->locale), STRING(string->key), FLOAT(string->width),
            FLOAT(string->height), get_last_rows(writer, LINES, string->line_count),
            INTEGER(string->line_count), INTEGER(string->right_to_left),
            get_last_rows(writer, MESSAGES, string->message != nullptr));
}

static void add_rows(source_writer *writer, const texbake_baked *atlas)
{
    const texbake_baked_info *info = &atlas->info;
    for (size_t i = 0; i < atlas->glyph_count; i++)
        add_glyph(writer, GLYPHS, &atlas->glyphs[i]);
    for (size_t i = 0; i < atlas->shape_count; i++)
        add_glyph(writer, SHAPES, &atlas->shapes[i]);
    for (size_t i = 0; i < atlas->icon_count; i++)
        ADD_ROW(ICONS, STRING(atlas->icons[i].name), INTEGER(atlas->icons[i].code));
    for (size_t i = 0; i < atlas->string_count; i++)
        add_string(writer, &atlas->strings[i]);
    for (size_t i = 0; i < info->locale_count; i++)
        ADD_ROW(LOCALES, STRING(info->locales[i].name), INTEGER(info->locales[i].right_to_left));
    for (size_t i = 0; i < info->page_count; i++)
        ADD_ROW(PAGES, STRING(info->pages[i].file), INTEGER(info->pages[i].width),
                INTEGER(info->pages[i].height), CODE("%s_pixels%zu", writer->identifier, i));
}

static bool append_tables(source_writer *writer, const texbake_baked *atlas)
{
    add_rows(writer, atlas);
    for (size_t i = 0; i < TABLE_COUNT && !writer->has_failed; i++) {
        const txb_string *rows = &writer->rows[i];
        writer->has_failed =
            rows->count &&
            !(txb_append_format(writer->env, &writer->output, "static const %s %s_%s[] = {\n",
                                declarations[i].type, writer->identifier, declarations[i].name) &&
              txb_append(writer->env, &writer->output, rows->items, rows->count) &&
              txb_append_text(writer->env, &writer->output, "};\n\n"));
    }
    return !writer->has_failed;
}

static bool append_definition(source_writer *writer, const texbake_baked *atlas)
{
    const texbake_baked_info *info = &atlas->info;
    txb_string info_text = {};
    append_initializer(
        writer, &info_text,
        MEMBERS(STRING(info->name), FLOAT(info->size), ENUM(texbake_type, info->type),
                FLOAT(info->range), ENUM(texbake_alpha, info->alpha),
                ENUM(texbake_channels, info->channels), INTEGER(info->mip_levels),
                FLOAT(info->ascent), FLOAT(info->descent), FLOAT(info->leading),
                INTEGER(info->line_height), INTEGER(info->baseline), FLOAT(info->letter_spacing),
                get_last_rows(writer, PAGES, info->page_count), INTEGER(info->page_count),
                get_last_rows(writer, LOCALES, info->locale_count), INTEGER(info->locale_count),
                ENUM(texbake_writing_mode, info->writing_mode)));
    if (writer->has_failed ||
        !txb_append_format(writer->env, &writer->output,
                           "#ifdef __cplusplus\nextern \"C\" {\n#endif\n"
                           "extern const texbake_baked %s;\n"
                           "#ifdef __cplusplus\n}\n#endif\n\nconst texbake_baked %s = ",
                           writer->identifier, writer->identifier))
        return false;
    size_t space_index = (size_t)(atlas->space - atlas->glyphs);
    append_initializer(
        writer, &writer->output,
        MEMBERS(CODE("%s", info_text.items), get_last_rows(writer, GLYPHS, atlas->glyph_count),
                INTEGER(atlas->glyph_count),
                get_last_rows(writer, GLYPHS, atlas->glyph_count - space_index),
                get_last_rows(writer, ICONS, atlas->icon_count), INTEGER(atlas->icon_count),
                get_last_rows(writer, SHAPES, atlas->shape_count), INTEGER(atlas->shape_count),
                get_last_rows(writer, STRINGS, atlas->string_count), INTEGER(atlas->string_count),
                CODE("{NULL, NULL, NULL}"), CODE("NULL")));
    return !writer->has_failed && txb_append_text(writer->env, &writer->output, ";\n");
}

static bool append_pixels(source_writer *writer, const texbake_image *page, size_t page_index,
                          const texbake_encode_options *file_options)
{
    txb_env *env = writer->env;
    txb_string *output = &writer->output;
    texbake_encode_options options = {.container = TEXBAKE_CONTAINER_RAW,
                                      .alpha = txb_image_file_alpha(file_options),
                                      .channels = file_options->channels};
    txb_slice pixels;
    if (!txb_image_file_write(env, (txb_image_view){page->pixels, page->width, page->height, 4},
                              options, page->type != TEXBAKE_TYPE_COVERAGE, &pixels) ||
        !txb_append_format(env, output, "static const uint8_t %s_pixels%zu[] = {",
                           writer->identifier, page_index) ||
        !TXB_RESERVE(env, output, pixels.length * sizeof "255,"))
        return false;
    char *end = output->items + output->count;
    for (size_t i = 0; i < pixels.length; i++) {
        if (i % BYTES_PER_LINE == 0)
            *end++ = '\n';
        end = txb_write_integer(end, (uint8_t)pixels.text[i]);
        *end++ = ',';
    }
    output->count = (size_t)(end - output->items);
    return txb_append_text(env, output, "\n};\n\n");
}

/* Keeps ASCII letters and digits, writes other ASCII as an underscore, and each other byte as two
 * hexadecimal digits. Underscores never repeat or come last, because C++ reserves "__". */
static const char *make_identifier(txb_env *env, const char *name)
{
    txb_string identifier = {};
    bool is_appended = txb_append_text(env, &identifier, "baked_atlas");
    for (const char *separator = "_"; is_appended && *name; name++) {
        unsigned char byte = (unsigned char)*name;
        bool is_kept = (byte >= '0' && byte <= '9') || ((byte | 32) >= 'a' && (byte | 32) <= 'z');
        if (is_kept || byte > 127)
            is_appended =
                txb_append_format(env, &identifier, is_kept ? "%s%c" : "%s%02x", separator, byte);
        separator = is_kept || byte > 127 ? "" : "_";
    }
    return is_appended ? identifier.items : nullptr;
}

static bool append_preamble(source_writer *writer)
{
    return txb_append_format(
        writer->env, &writer->output,
        "/* Generated by texbake. Compile it as C or C++, and link texbake::baked. */\n"
        "#include <texbake/baked_data.h>\n\n"
        "#if TEXBAKE_VERSION_MAJOR != %d || TEXBAKE_VERSION_MINOR != %d\n"
        "#error \"This atlas is for another version of texbake::baked. Bake it again.\"\n"
        "#endif\n\n",
        TEXBAKE_VERSION_MAJOR, TEXBAKE_VERSION_MINOR);
}

bool txb_c_source_write(txb_env *env, const texbake_atlas *atlas,
                        const texbake_descriptor_options *options, txb_slice *text)
{
    txb_slice json;
    if (!txb_atlas_json_write(env, atlas, options, &json))
        return false;
    texbake_baked *loaded = nullptr;
    texbake_baked_error error;
    texbake_status status =
        texbake_baked_load(json.text, json.length, &env->allocator, &loaded, &error);
    if (status != TEXBAKE_OK)
        return TXB_FAIL(env, status, "%s", error.message);
    source_writer writer = {.env = env, .identifier = make_identifier(env, loaded->info.name)};
    bool is_written = writer.identifier && append_preamble(&writer);
    for (size_t i = 0; is_written && i < atlas->page_count; i++)
        is_written = append_pixels(&writer, &atlas->pages[i], i, &options->image);
    is_written = is_written && append_tables(&writer, loaded) && append_definition(&writer, loaded);
    texbake_baked_free(loaded);
    *text = (txb_slice){writer.output.items, writer.output.count};
    return is_written;
}
