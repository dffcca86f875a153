#include "job/atlas_characters.h"

#include <string.h>

#include "atlas/charset_file.h"
#include "catalog/table.h"
#include "job/inputs.h"
#include "platform/file_path.h"

/* Ends each text with a line feed, so that no mark or joining letter reaches into the next. */
static bool append_line(txb_env *env, txb_string *characters, txb_slice text)
{
    return !text.length || (txb_append(env, characters, text.text, text.length) &&
                            txb_append_text(env, characters, "\n"));
}

static bool read_text_characters(texbake_job *job, const char *path, txb_string *characters)
{
    texbake_buffer file = {};
    bool is_read = txb_job_read_text(job, path, TEXBAKE_MAX_FILE_BYTES, &file);
    txb_slice text = {(const char *)file.bytes, file.size};
    if (is_read && txb_is_charset_file(&job->env, text))
        is_read = TXB_FAIL_CODE(&job->env, TEXBAKE_ERROR_DATA, "charset-as-text",
                                "%s lists code points, and --chars-file would bake its digits and "
                                "brackets; pass it as --charset-file",
                                path) ||
                  txb_job_blame_input(job, path);
    is_read = is_read && append_line(&job->env, characters, text);
    texbake_buffer_free(&file);
    return is_read;
}

static bool read_table_characters(texbake_job *job, const char *path, txb_string *characters)
{
    txb_env *env = &job->env;
    const txb_file *file = txb_job_read_file(job, path, TEXBAKE_MAX_FILE_BYTES);
    if (!file)
        return false;
    texbake_table_options options = {.path = path, .encoding = job->config.encoding};
    txb_slice bytes = {file->size ? (const char *)file->bytes : "", file->size};
    txb_table table;
    if (!txb_table_read(env, bytes, options, false, &table))
        return (env->status == TEXBAKE_ERROR_TEXT && txb_suggest_encoding(env)) ||
               txb_job_blame_input(job, path);
    for (size_t i = 0; i < table.entries.count; i++) {
        const texbake_table_entry *entry = &table.entries.items[i];
        if (!append_line(env, characters, txb_slice_of(*entry->text ? entry->text : entry->source)))
            return false;
    }
    /* A column that the reader does not recognize may hold text too. */
    return !table.unknown_columns.count || read_text_characters(job, path, characters);
}

static bool read_characters_file(texbake_job *job, const char *path, txb_string *characters)
{
    txb_slice extension = txb_slice_of(txb_path_get_extension(path));
    bool is_table = txb_slice_is(extension, ".xml");
    if (!is_table && !txb_slice_is(extension, ".txt") &&
        !txb_is_table_path(&job->env, path, &is_table))
        return false;
    return (is_table ? read_table_characters : read_text_characters)(job, path, characters);
}

static bool read_charset_file(texbake_job *job, const char *path, txb_string *ranges)
{
    texbake_buffer text = {};
    if (!txb_job_read_text(job, path, TEXBAKE_MAX_FILE_BYTES, &text))
        return false;
    bool is_parsed =
        txb_parse_charset_file(&job->env, (txb_slice){(const char *)text.bytes, text.size}, ranges);
    texbake_buffer_free(&text);
    return is_parsed || txb_prefix_failure(&job->env, path) || txb_job_blame_input(job, path);
}

bool txb_job_read_characters(texbake_job *job, texbake_atlas_options *options)
{
    txb_env *env = &job->env;
    const txb_job_config *config = &job->config;
    txb_string characters = {};
    txb_string charsets = {};
    if ((config->chars && !txb_append_format(env, &characters, "%s\n", config->chars)) ||
        (config->atlas.charsets &&
         !txb_append_format(env, &charsets, "%s,", config->atlas.charsets)))
        return false;
    for (size_t i = 0; i < config->charset_files.count; i++) {
        if (!read_charset_file(job, config->charset_files.items[i], &charsets))
            return false;
    }
    for (size_t i = 0; i < config->chars_files.count; i++) {
        if (!read_characters_file(job, config->chars_files.items[i], &characters))
            return false;
    }
    options->characters = characters.items;
    options->charsets = charsets.items;

    /* A failed export leaves an empty file, whose atlas would be useless. */
    const txb_string_list *files =
        config->chars_files.count ? &config->chars_files : &config->charset_files;
    return !files->count || characters.items || charsets.items ||
           TXB_FAIL(env, TEXBAKE_ERROR_DATA, "%s is empty, so there is nothing to bake",
                    files->items[0]);
}
