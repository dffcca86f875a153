#include "job/string_tables.h"

#include <string.h>

#include "base/math.h"
#include "catalog/catalog_fluent.h"
#include "catalog/table.h"
#include "job/diagnostics.h"
#include "job/inputs.h"

constexpr int MAX_DIRECTORY_DEPTH = 16;

typedef struct table_loader {
    texbake_job *job;
    txb_catalog *catalog;
    bool has_several_tables;
    size_t entry_count;
} table_loader;

static bool add_table(table_loader *loader, const txb_job_input *input)
{
    texbake_job *job = loader->job;
    txb_env *env = &job->env;
    const txb_job_config *config = &job->config;
    texbake_table_options options = {
        .path = input->name,
        .encoding = config->encoding,
        .locale = config->locales.count == 1 ? config->locales.items[0] : config->style.language,
        .format = config->table_format,
        .columns = config->columns.items,
        .column_count = config->columns.count,
    };
    txb_slice bytes = {input->file.size ? (const char *)input->file.bytes : "", input->file.size};
    txb_table table;
    if (!txb_table_read(env, bytes, options, loader->has_several_tables, &table) ||
        !txb_catalog_add_table(env, loader->catalog, &table,
                               config->key_prefix ? table.name : (txb_slice){})) {
        if (env->status == TEXBAKE_ERROR_TEXT)
            txb_suggest_encoding(env);
        return txb_job_blame_input(job, input->name);
    }
    loader->entry_count += table.entries.count;
    return !table.unknown_columns.count ||
           txb_job_add_diagnostic(
               job, (txb_diagnostic){.code = "unknown-columns", .file = input->name},
               "%s: ignored the columns %s; head a locale with its tag, such as de or German (de), "
               "or name it with --column",
               input->name, table.unknown_columns.items);
}

/* Without a leading ./ or a trailing slash. */
static txb_slice normalize_path(const char *path)
{
    txb_slice result = txb_slice_of(path && txb_starts_with(path, "./") ? path + 2 : path);
    result.length -= result.length && result.text[result.length - 1] == '/';
    return result;
}

/* Such as a project, or the descriptor of an earlier run. Each names its format near its start. */
static bool is_texbake_json(const txb_file *file)
{
    constexpr size_t PREFIX_LENGTH = 256;
    char prefix[PREFIX_LENGTH + 1] = "";
    if (file->size)
        memcpy(prefix, file->bytes, TXB_MIN(file->size, PREFIX_LENGTH));
    return strstr(prefix, "\"format\"") && strstr(prefix, "\"texbake-");
}

static bool should_read_entry(const table_loader *loader, const char *path, const char *name,
                              bool *should_read)
{
    const txb_job_config *config = &loader->job->config;
    *should_read =
        name[0] != '.' && !txb_slice_equals(normalize_path(path), normalize_path(config->output));
    bool is_directory = name[strlen(name) - 1] == '/';
    return !*should_read || is_directory || config->table_format ||
           txb_is_table_path(&loader->job->env, path, should_read);
}

/* NOLINTNEXTLINE(misc-no-recursion): bounded by MAX_DIRECTORY_DEPTH */
static bool add_directory(table_loader *loader, const txb_job_input *directory, int depth)
{
    txb_env *env = &loader->job->env;
    if (depth > MAX_DIRECTORY_DEPTH)
        return TXB_FAIL(env, TEXBAKE_ERROR_LIMIT, "%s is past the limit of %d nested directories",
                        directory->name, MAX_DIRECTORY_DEPTH);
    const char *separator =
        txb_is_one_of(directory->name[strlen(directory->name) - 1], "/\\") ? "" : "/";
    for (size_t i = 0; i < directory->entries.count; i++) {
        const char *name = directory->entries.items[i];
        const char *path =
            txb_format(env, "%s%s%.*s", directory->name, separator, (int)strcspn(name, "/"), name);
        bool should_read = false;
        if (!path || !should_read_entry(loader, path, name, &should_read))
            return false;
        if (!should_read)
            continue;
        const txb_job_input *input = txb_job_get_input(loader->job, path, TEXBAKE_MAX_FILE_BYTES);
        if (!input ||
            !(input->is_directory ? add_directory(loader, input, depth + 1)
                                  : is_texbake_json(&input->file) || add_table(loader, input)))
            return false;
    }
    return true;
}

bool txb_job_read_tables(texbake_job *job, txb_catalog *catalog)
{
    const txb_string_list *paths = &job->config.tables;
    *catalog = (txb_catalog){};
    bool starts_with_directory = false;
    for (size_t i = 0; i < paths->count; i++) {
        const txb_job_input *input =
            txb_job_get_input(job, paths->items[i], TEXBAKE_MAX_FILE_BYTES);
        if (!input)
            return false;
        starts_with_directory |= i == 0 && input->is_directory;
        table_loader loader = {job, catalog,
                               .has_several_tables = paths->count > 1 || input->is_directory};
        if (!(input->is_directory ? add_directory(&loader, input, 1) : add_table(&loader, input)))
            return false;
        if (!loader.entry_count) {
            txb_record_failure(&job->env, TEXBAKE_ERROR_DATA, "%s holds no %s", input->name,
                               input->is_directory ? "string tables" : "strings");
            return txb_job_blame_input(job, input->name);
        }
    }
    /* A directory's files are in alphabetical order, which says nothing about the source. */
    return txb_catalog_inline_fluent(&job->env, catalog) &&
           txb_catalog_finish(&job->env, catalog, starts_with_directory ? "en" : nullptr);
}
