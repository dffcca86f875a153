#include "catalog/table.h"

#include <string.h>

#include "base/math.h"
#include "catalog/readers/readers.h"
#include "catalog/table_path.h"
#include "unicode/locale.h"
#include "unicode/unicode.h"

typedef struct table_format {
    const char *name;       /* for texbake_table_options.format */
    const char *extensions; /* separated by | */
    bool (*read)(txb_table *table, char *text);
    txb_slice (*find_encoding)(txb_slice bytes); /* NULL if the format cannot declare one */
    const char *default_locale;                  /* replaces texbake_table_options.locale */
    bool has_base_file; /* a file that names no locale has the texts that the others translate */
} table_format;

static const table_format formats[] = {
    {"csv", "csv", .read = txb_read_csv_table},
    {"tsv", "tsv", .read = txb_read_tsv_table},
    {"verbatim-csv", "", .read = txb_read_verbatim_csv_table},
    {"po", "po", txb_read_po_table, .find_encoding = txb_find_po_encoding},
    {"pot", "pot", txb_read_pot_table, txb_find_po_encoding, .default_locale = "en"},
    {"json", "json|jsonc", .read = txb_read_json_table},
    {"arb", "arb", .read = txb_read_arb_table},
    {"yaml", "yaml|yml", .read = txb_read_yaml_table},
    {"properties", "properties", txb_read_properties_table, .has_base_file = true},
    {"lang", "lang", .read = txb_read_lang_table},
    {"xliff", "xliff|xlf", txb_read_xliff_table, .find_encoding = txb_find_xml_encoding},
    {"android", "xml", txb_read_android_table, txb_find_xml_encoding, .has_base_file = true},
    {"resx", "resx|resw", txb_read_resx_table, txb_find_xml_encoding, .has_base_file = true},
    {"strings", "strings", txb_read_strings_table, .has_base_file = true},
    {"stringsdict", "stringsdict", txb_read_stringsdict_table, txb_find_xml_encoding,
     .has_base_file = true},
    {"xcstrings", "xcstrings", .read = txb_read_xcstrings_table},
    {"fluent", "ftl", .read = txb_read_fluent_table},
    {"text", "txt", .read = txb_read_text_table},
    {"lines", "", .read = txb_read_lines_table},
};

/* Selects a format by `name`, or by `extension` if that is NULL. */
static const table_format *find_format(const char *name, txb_slice extension)
{
    if (!extension.length)
        extension = txb_slice_of("txt");
    for (size_t i = 0; i < TXB_COUNT(formats); i++) {
        if (name ? strcmp(name, formats[i].name) == 0
                 : txb_slice_find_keyword(extension, formats[i].extensions))
            return &formats[i];
    }
    return nullptr;
}

static bool reject_format(const txb_table *table, const char *name, txb_slice extension)
{
    txb_env *env = table->env;
    if (!name && txb_slice_find_keyword(extension, "xlsx|xlsm|xls|ods"))
        return TXB_TABLE_FAIL(table, 0, "a workbook cannot be read; export its sheet as CSV");
    txb_string list = {};
    for (size_t i = 0; i < TXB_COUNT(formats); i++) {
        for (txb_slice rest = txb_slice_of(name ? formats[i].name : formats[i].extensions);
             rest.length;) {
            txb_slice item = txb_slice_split(&rest, "|");
            if (!txb_append_format(env, &list, "%s%s%.*s", list.count ? ", " : "", name ? "" : ".",
                                   TXB_SLICE_ARGS(item)))
                return false;
        }
    }
    if (name)
        return TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT,
                        "unknown table format '%.80s'; the formats are %s", name, list.items);
    return TXB_TABLE_FAIL(table, 0,
                          "a .%.*s file cannot be read unless --table-format names its format; the "
                          "extensions of tables are %s",
                          TXB_SLICE_ARGS(extension), list.items);
}

static void normalize_line_endings(txb_string *text)
{
    size_t length = 0;
    for (size_t i = 0; i < text->count; i++) {
        if (text->items[i] != '\r')
            text->items[length++] = text->items[i];
        else if (i + 1 == text->count || text->items[i + 1] != '\n')
            text->items[length++] = '\n';
    }
    text->items[text->count = length] = '\0';
}

static bool decode_text(txb_table *table, const table_format *format, txb_slice bytes,
                        txb_string *text)
{
    txb_env *env = table->env;
    txb_slice declared = format->find_encoding ? format->find_encoding(bytes) : (txb_slice){};
    if (declared.length && !(table->options.encoding = txb_copy_slice(env, declared)))
        return false;
    if (txb_unicode_decode(env, bytes.text, bytes.length, table->options.encoding, text)) {
        normalize_line_endings(text);
        return true;
    }
    if (declared.length && env->status != TEXBAKE_ERROR_MEMORY)
        return TXB_TABLE_FAIL(table, 0, "%s, the charset that its header declares", env->message);
    return txb_prefix_failure(env, table->options.path);
}

static bool check_locale_argument(txb_env *env, const char *locale)
{
    return txb_locale_is_valid(txb_slice_of(locale)) ||
           TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT, "'%.80s' is not a locale, such as de or pt-BR",
                    txb_slice_of(locale).text);
}

static bool check_options(txb_env *env, const texbake_table_options *options)
{
    for (size_t i = 0; i < options->column_count; i++) {
        if (!check_locale_argument(env, options->columns[i].locale))
            return false;
    }
    return !options->locale || check_locale_argument(env, options->locale);
}

static const char *choose_locale(const txb_table *table, const table_format *format,
                                 const txb_table_path *path, bool is_one_of_several)
{
    const char *requested = table->options.locale;
    if (is_one_of_several && (path->locale || format->has_base_file))
        requested = nullptr;
    if (format->default_locale)
        requested = format->default_locale;
    if (path->locale && !(path->is_locale_inferred && requested))
        return path->locale;
    return requested ? txb_locale_canonicalize(table->env, txb_slice_of(requested)) : "und";
}

/* Rejects a locale such as tw, which is Twi, if most of its texts are in the script of the country
 * with that code. They would be drawn in the wrong letter forms. */
static bool reject_country_codes(const txb_table *table)
{
    for (const txb_ambiguous_code *code = txb_ambiguous_codes; code->language; code++) {
        size_t text_count = 0;
        size_t match_count = 0;
        size_t line = 0;
        for (size_t i = 0; i < table->entries.count; i++) {
            const texbake_table_entry *entry = &table->entries.items[i];
            if (!entry->text[0] || strcmp(entry->locale, code->language) != 0)
                continue;
            text_count++;
            if (txb_locale_text_has_script(entry->text, code) && !match_count++)
                line = entry->line;
        }
        if (2 * match_count > text_count)
            return TXB_TABLE_FAIL(table, line,
                                  "the locale %s is %s, which is not written in this script; name "
                                  "it %s, or for a column pass --column %s=%s",
                                  code->language, code->language_name, code->likely_tag,
                                  code->language, code->likely_tag);
    }
    return true;
}

bool txb_table_read(txb_env *env, txb_slice bytes, texbake_table_options options,
                    bool is_one_of_several, txb_table *table)
{
    if (bytes.length > TEXBAKE_MAX_FILE_BYTES)
        return TXB_FAIL(env, TEXBAKE_ERROR_LIMIT, "%s is larger than the limit of %d MiB",
                        options.path, TEXBAKE_MAX_FILE_BYTES >> 20);
    *table = txb_table_create(env, options, bytes.length);
    txb_table_path path;
    if (!check_options(env, &options) || !txb_parse_table_path(env, options.path, &path))
        return false;
    const table_format *format = find_format(options.format, path.extension);
    if (!format)
        return reject_format(table, options.format, path.extension);
    table->name = path.name;
    table->is_base_file = format->has_base_file && !path.locale;
    txb_string text;
    return (table->locale = choose_locale(table, format, &path, is_one_of_several)) &&
           decode_text(table, format, bytes, &text) && format->read(table, text.items) &&
           reject_country_codes(table);
}

/* Most .txt and .xml files are something else, such as a README or a layout. */
bool txb_is_table_path(txb_env *env, const char *path, bool *is_table)
{
    txb_table_path parts;
    if (!txb_parse_table_path(env, path, &parts))
        return false;
    *is_table = parts.extension.length && find_format(nullptr, parts.extension);
    if (txb_slice_is(parts.extension, "txt"))
        *is_table = parts.locale;
    if (txb_slice_is(parts.extension, "xml"))
        *is_table = parts.is_android_values;
    return true;
}
