/* String tables and sheets through the C API. */
#include "fixture.h"

#include <string.h>

#include "base/array.h"
#include "base/math.h"

static const struct sample {
    const char *path, *contents;
} samples[] = {
    {"t.csv", "Title\r\nKey,Id,English(en),pt_BR,Max width,Who\r\nquit,7,\"Quit\",,90,me\r\n"
              "say,8,\"A \"\"b\"\",\nc\",d,,\r\n"},
    {"t.tsv", "keys\ten\tid\nquit\tQuit\\n\t\"x\" y\n"},
    {"t.po",
     "msgid \"\"\nmsgstr \"Language: sr@latin\\n\"\n\"Content-Type: a; charset=UTF-8\\n\"\n"
     "#, fuzzy\nmsgctxt \"a\"\nmsgid \"b\\x41\"\nmsgid_plural \"c\"\nmsgstr[0] \"\\101\"\n"},
    {"t.json", "{\"de\": {\"a\": [\"b\\u00e9\", null], \"@a\": {}}, \"es-419\": {\"c\": \"d\"}}"},
    {"de/t.txt", "one\n\ntwo"},
};

static texbake_status read_sample(texbake_context *context, struct sample given, size_t size,
                                  texbake_table *table)
{
    texbake_table_options options = {.path = given.path};
    return texbake_table_read(context, given.contents, size, &options, table);
}

static void a_table_outlives_its_context(void **state)
{
    (void)state;
    heap counted = {};
    texbake_context *context = create_counted_context(&counted, 1 << 20);
    texbake_table table;
    assert_ok(context, read_sample(context, samples[0], strlen(samples[0].contents), &table));
    texbake_context_destroy(context);

    assert_int_equal(table.entry_count, 4);
    const texbake_table_entry *untranslated = &table.entries[1];
    assert_string_equal(untranslated->locale, "pt-BR");
    assert_string_equal(untranslated->key, "quit");
    assert_string_equal(untranslated->text, "");
    assert_string_equal(untranslated->source, "Quit");
    assert_int_equal(untranslated->line, 3);
    assert_int_equal(untranslated->width, 90);
    assert_string_equal(table.entries[2].text, "A \"b\",\nc");
    assert_string_equal(table.unknown_columns, "'Who'");
    texbake_table_free(&table);
    assert_int_equal(counted.live_blocks, 0);
}

static void entries_carry_their_plural_form_and_syntax(void **state)
{
    (void)state;
    static const struct {
        struct sample file;
        const char *key, *rule;
        texbake_plural_kind kind;
        int index;
    } cases[] = {
        {{"fr.po", "msgid \"\" msgstr \"Plural-Forms: nplurals=2; plural=n>1;\\n\"\n#, c-format\n"
                   "msgid \"a[0]\" msgid_plural \"as\" msgstr[0] \"b\" msgstr[1] \"bs\""},
         "a[0][1]",
         "nplurals=2; plural=n>1;",
         TEXBAKE_PLURAL_GETTEXT,
         1},
        {{"values-pl/s.xml", "<resources><plurals name='a[0]'><item quantity='few'>b</item>"
                             "</plurals></resources>"},
         "a[0][few]",
         "",
         TEXBAKE_PLURAL_CLDR,
         3},
    };
    texbake_context *context = texbake_context_create(nullptr);
    for (size_t i = 0; i < TXB_COUNT(cases); i++) {
        struct sample file = cases[i].file;
        texbake_table table;
        assert_ok(context, read_sample(context, file, strlen(file.contents), &table));
        const texbake_table_entry *entry = &table.entries[table.entry_count - 1];
        assert_string_equal(entry->key, cases[i].key);
        assert_string_equal(entry->plural.base_key, "a[0]");
        assert_string_equal(entry->plural.rule, cases[i].rule);
        assert_int_equal(entry->plural.kind, cases[i].kind);
        assert_int_equal(entry->plural.index, cases[i].index);
        assert_int_equal(entry->syntax, TEXBAKE_SYNTAX_PRINTF);
        texbake_table_free(&table);
    }
    texbake_context_destroy(context);
}

static void options_name_the_format_and_the_columns(void **state)
{
    (void)state;
    static const char contents[] = "key,Deutsch\na,b\n";
    texbake_context *context = texbake_context_create(nullptr);
    texbake_table_column column = {"Deutsch", "de_at"};
    texbake_table_options options = {"t.dat", .format = "csv", .columns = &column,
                                     .column_count = 1};
    texbake_table table;
    assert_ok(context, texbake_table_read(context, contents, strlen(contents), &options, &table));
    assert_int_equal(table.entry_count, 1);
    assert_string_equal(table.entries[0].locale, "de-AT");
    texbake_table_free(&table);
    column.locale = nullptr;
    assert_int_equal(texbake_table_read(context, contents, strlen(contents), &options, &table),
                     TEXBAKE_ERROR_ARGUMENT);
    texbake_context_destroy(context);
}

static void check_damaged(texbake_context *context, struct sample given, size_t size)
{
    texbake_table table;
    if (read_sample(context, given, size, &table) != TEXBAKE_OK) {
        assert_memory_equal(texbake_error(context), given.path, strlen(given.path));
        assert_int_equal(table.entry_count, 0);
    }
    for (size_t i = 0; i < table.entry_count; i++) {
        const char *locale = table.entries[i].locale;
        assert_true(locale[0] && !locale[strspn(locale, "abcdefghijklmnopqrstuvwxyz0123456789-"
                                                        "ABCDEFGHIJKLMNOPQRSTUVWXYZ")]);
        assert_in_range(strlen(table.entries[i].text), 0, size);
    }
    texbake_table_free(&table);
}

static void a_damaged_table_is_read_or_refused_by_name(void **state)
{
    (void)state;
    static const char marks[] = "\"\"\\\n\r\t ,;:#@_-()[]{}/.x0\xff";
    uint64_t seed = 1;
    texbake_context *context = texbake_context_create(nullptr);
    for (size_t i = 0; i < 20000; i++) {
        struct sample given = samples[i % TXB_COUNT(samples)];
        char bytes[256];
        int size = (int)strlen(given.contents);
        given.contents = memcpy(bytes, given.contents, (size_t)size);
        for (int changes = random_below(&seed, 4); changes > 0; changes--)
            bytes[random_below(&seed, size)] = marks[random_below(&seed, sizeof marks)];
        check_damaged(context, given, (size_t)(i % 3 ? size : random_below(&seed, size)));
    }
    texbake_context_destroy(context);
}

constexpr int REPEATS = 5000;

/* Reads a table made of five parts, whose second and fourth are repeated. A %d counts the repeats.
 * `peak` gets the most memory that was in use. */
static texbake_status read_repeating(const char *path, const char *const parts[5], size_t *peak)
{
    txb_env env = {};
    txb_string text = {};
    for (int part = 0; part < 5; part++) {
        const char *number = strstr(parts[part], "%d");
        for (int i = 0; i < (part % 2 ? REPEATS : 1); i++)
            assert_true(number ? txb_append_format(&env, &text, "%.*s%d%s",
                                                   (int)(number - parts[part]), parts[part], i,
                                                   number + 2)
                               : txb_append(&env, &text, parts[part], strlen(parts[part])));
    }
    heap counted = {};
    texbake_context *context =
        create_counted_context(&counted, SIZE_MAX); /* so it keeps its scratch memory */
    texbake_table table;
    texbake_status status =
        read_sample(context, (struct sample){path, text.items}, text.count, &table);
    *peak = counted.live_bytes;
    texbake_table_free(&table);
    texbake_context_destroy(context);
    txb_env_deinit(&env);
    return status;
}

static void memory_grows_in_line_with_the_file(void **state)
{
    (void)state;
    static const struct {
        const char *path, *parts[5];
        texbake_status status;
    } tables[] = {
        {"t.csv", {"key", ",no", ",en\na", ",1", ",b"}, TEXBAKE_OK},
        {"t.tsv",
         {"key", "\t(en-a%d)", "\n", "a key of a usual length, as in gettext\tb\n", ""},
         TEXBAKE_ERROR_LIMIT},
        {"t.po",
         {"msgid \"", "long", "\"\nmsgid_plural \"\"\n", "msgstr[%d] \"\"\n", ""},
         TEXBAKE_ERROR_LIMIT},
        {"t.json", {"{\"", "long", "\": [", "null,", "null]}"}, TEXBAKE_ERROR_LIMIT},
    };
    for (size_t i = 0; i < TXB_COUNT(tables); i++) {
        size_t peak = 0;
        assert_int_equal(read_repeating(tables[i].path, tables[i].parts, &peak), tables[i].status);
        /* A refusal comes at 32 MiB of entries, and growing an array takes up to six times that. */
        assert_in_range(peak, 0, (tables[i].status == TEXBAKE_OK ? 4U : 6U * 32) << 20);
    }
}

static void a_sheet_refuses_what_it_cannot_pack_or_list(void **state)
{
    (void)state;
    texbake_context *context = texbake_context_create(nullptr);
    texbake_label labels[] = {{"en", "a", .metrics = {.width = 60, .height = 40}},
                              {"en", "b", .metrics = {.width = 60, .height = 40}}};
    texbake_sheet_options options = {.max_size = 64};
    texbake_sheet sheet;
    assert_ok(context, texbake_sheet_pack(context, labels, 2, &options, &sheet));
    assert_int_equal(sheet.page_count, 2);
    assert_int_not_equal(labels[0].page, labels[1].page);

    texbake_buffer json;
    texbake_sheet_page page = {.sheet = sheet, .image_file = "a.png"};
    assert_int_equal(texbake_encode_sheet(context, labels, 2, &page, &json),
                     TEXBAKE_ERROR_ARGUMENT);
    assert_int_equal(texbake_encode_labels(context, labels, 2, &json), TEXBAKE_ERROR_ARGUMENT);
    options.max_size = 59;
    assert_int_equal(texbake_sheet_pack(context, labels, 2, &options, &sheet), TEXBAKE_ERROR_LIMIT);
    texbake_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_outlives_its_context),
        cmocka_unit_test(entries_carry_their_plural_form_and_syntax),
        cmocka_unit_test(options_name_the_format_and_the_columns),
        cmocka_unit_test(a_damaged_table_is_read_or_refused_by_name),
        cmocka_unit_test(memory_grows_in_line_with_the_file),
        cmocka_unit_test(a_sheet_refuses_what_it_cannot_pack_or_list),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
