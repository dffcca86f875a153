#include "formats.h"

#include <stdio.h>

#include "process.h"

/* A file is `start`, then each string as before_key KEY before_text TEXT after_text, then `end`. */
typedef struct table_format {
    const char *path;
    const char *start, *before_key, *before_text, *after_text, *end;
} table_format;

static const table_format formats[] = {
    {"de.csv", "key,de\n", "", ",", "\n", ""},
    {"de.po", "", "msgid \"", "\"\nmsgstr \"", "\"\n\n", ""},
    {"de.json", "{", "\"", "\": \"", "\",\n", "}"},
    {"de.arb", "{", "\"", "\": \"", "\",\n", "}"},
    {"de.yml", "de:\n", "  ", ": ", "\n", ""},
    {"de.properties", "", "", " = ", "\n", ""},
    {"de.lang", "", "", "=", "\n", ""},
    {"de.strings", "", "\"", "\" = \"", "\";\n", ""},
    {"de.xml", "<resources>", "<string name='", "'>", "</string>\n", "</resources>"},
    {"de.resx", "<root>", "<data name='", "'><value>", "</value></data>\n", "</root>"},
    {"de.xlf", "<xliff version='1.2'><file source-language='de'><body>", "<trans-unit id='",
     "'><source>", "</source></trans-unit>\n", "</body></file></xliff>"},
    {"de.xliff", "<xliff version='2.0' srcLang='de'><file id='f'>", "<unit id='",
     "'><segment><source>", "</source></segment></unit>\n", "</file></xliff>"},
    {"de.xcstrings", "{\"sourceLanguage\": \"de\", \"strings\": {", "\"",
     "\": {\"localizations\": {\"de\": {\"stringUnit\": {\"value\": \"", "\"}}}},\n", "}}"},
    {"de.stringsdict", "<plist><dict>", "<key>",
     "</key><dict><key>NSStringLocalizedFormatKey</key><string>", "</string></dict>\n",
     "</dict></plist>"},
};

static bool write_table(const table_format *format, int string_count)
{
    FILE *file = fopen(format->path, "w");
    if (!file)
        return false;
    (void)fputs(format->start, file);
    for (int i = 0; i < string_count; i++)
        (void)fprintf(file, "%skey%d%sSammle %d Münzen im Wald%s", format->before_key, i,
                      format->before_text, i, format->after_text);
    (void)fputs(format->end, file);
    return fclose(file) == 0;
}

/* Returns the least CPU time of several runs in seconds, or 0 on failure. */
static double measure_check(const char *command_path, const table_format *format, int string_count)
{
    constexpr int RUN_COUNT = 3;
    const char *const command[] = {command_path, "--quiet",    "--check",
                                   "--strings",  format->path, nullptr};
    double best_seconds = 0;
    bool is_written = write_table(format, string_count);
    for (int i = 0; i < RUN_COUNT && is_written; i++) {
        cost run = measure_process(command);
        double seconds = run.seconds > 0 ? run.user_seconds + run.system_seconds : 0;
        best_seconds = i == 0 || seconds < best_seconds ? seconds : best_seconds;
    }
    (void)remove(format->path);
    return best_seconds;
}

void print_format_scaling(const char *command_path, int string_count)
{
    printf("\n| --check | CPU seconds for %d strings | for %d | ratio |\n|---|---|---|---|\n",
           string_count, 10 * string_count);
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        double short_seconds = measure_check(command_path, &formats[i], string_count);
        double long_seconds = measure_check(command_path, &formats[i], 10 * string_count);
        if (short_seconds > 0 && long_seconds > 0)
            printf("| %s | %.3f | %.3f | %.1f |\n", formats[i].path, short_seconds, long_seconds,
                   long_seconds / short_seconds);
        else
            printf("| %s | failed | | |\n", formats[i].path);
        (void)fflush(stdout);
    }
}
