#include "cli/build/depfile.h"

#include <string.h>

#include "cli/system/file_write.h"
#include "cli/system/path.h"
#include "job/option.h"

bool dependencies_add_output(txb_env *env, dependencies *files, const char *path)
{
    if (!files->directory && !(files->directory = txb_path_resolve(env, ".")))
        return false;
    const char *copy = txb_copy_text(env, path);
    const char *absolute = copy ? txb_path_join(env, files->directory, copy) : nullptr;
    return absolute && TXB_PUSH(env, &files->outputs, absolute);
}

/* The first character that is not plain to Make, Ninja and CMake, nor one of `escapable`. */
static const char *find_special_character(const char *path, const char *escapable)
{
    for (path += txb_path_get_drive_length(path); *path; path++) {
        char lower = (char)(*path | 0x20);
        bool is_plain =
            (*path & 0x80) || (lower >= 'a' && lower <= 'z') || strchr("0123456789/._-+,@", *path);
        if (!is_plain && !strchr(escapable, *path))
            return path;
    }
    return nullptr;
}

static bool append_escaped(txb_env *env, txb_string *text, const char *path)
{
    for (;;) {
        size_t length = strcspn(path, " #$");
        if (!txb_append(env, text, path, length))
            return false;
        path += length;
        if (!*path)
            return true;
        if (!txb_append_format(env, text, "%c%c", *path == '$' ? '$' : '\\', *path))
            return false;
        path++;
    }
}

static bool name_stamp(txb_env *env, const txb_job_config *command, const char **stamp)
{
    const char *depfile = command->depfile;
    size_t length = strlen(depfile);
    length -= length > 2 && strcmp(depfile + length - 2, ".d") == 0 ? 2 : 0;
    *stamp = command->stamp ? command->stamp : txb_format(env, "%.*s.stamp", (int)length, depfile);
    if (!*stamp || !(*stamp = txb_path_with_slashes(env, *stamp)))
        return false;
    if (txb_is_standard_stream(depfile) || txb_is_standard_stream(*stamp))
        return TXB_USAGE_ERROR(env, "--depfile and --stamp take files, not -");
    const char *special = find_special_character(*stamp, " #$");
    return !special ||
           TXB_USAGE_ERROR(env,
                           "Make and Ninja cannot read the '%c' in %s; name another with --stamp",
                           *special, *stamp);
}

typedef struct make_rule {
    const char *link_directory;
    size_t link_count;
    txb_string text;
    txb_string empty_rules; /* without these, Make stops at a file that has gone */
    TXB_ARRAY(txb_hash128) identities;
} make_rule;

/* No escape of a character such as ' or % suits every tool, so an alias stands for such a path. */
static const char *get_portable_path(txb_env *env, make_rule *rule, const char *path)
{
    path = txb_path_with_slashes(env, path);
    if (!path || (!find_special_character(path, " ") && path[strlen(path) - 1] != ' '))
        return path;
    const char *link = txb_format(env, "%s/%zu", rule->link_directory, rule->link_count++);
    return link ? txb_file_alias(env, path, link) : nullptr;
}

static bool add_prerequisites(txb_env *env, make_rule *rule, const txb_string_list *paths)
{
    for (size_t i = 0; i < paths->count; i++) {
        txb_file_status status = txb_file_get_status(paths->items[i]);
        if (txb_is_standard_stream(paths->items[i]) || status.kind == TXB_FILE_STREAM)
            continue;
        const char *path = get_portable_path(env, rule, paths->items[i]);
        if (!path || !TXB_PUSH(env, &rule->identities, status.identity) ||
            !txb_append_text(env, &rule->text, " \\\n  ") ||
            !append_escaped(env, &rule->text, path) ||
            !append_escaped(env, &rule->empty_rules, path) ||
            !txb_append_text(env, &rule->empty_rules, ":\n"))
            return false;
    }
    return true;
}

static bool reject_prerequisite(txb_env *env, void *user, const char *path, txb_hash128 identity)
{
    const make_rule *rule = user;
    for (size_t i = 0; i < rule->identities.count; i++) {
        if (txb_hash128_equals(rule->identities.items[i], identity))
            return TXB_USAGE_ERROR(
                env, "%s is in use; a depfile and a stamp need files of their own", path);
    }
    return true;
}

bool depfile_write(txb_env *env, const txb_job_config *command, const dependencies *files)
{
    const char *stamp = nullptr;
    make_rule rule = {};
    if (!name_stamp(env, command, &stamp) ||
        !(rule.link_directory = txb_format(env, "%s.texbake-links", stamp)))
        return false;
    txb_directory_remove(rule.link_directory);
    if (!append_escaped(env, &rule.text, stamp) || !txb_append_text(env, &rule.text, ":") ||
        !txb_append_text(env, &rule.empty_rules, "\n") ||
        !add_prerequisites(env, &rule, &files->inputs) ||
        !add_prerequisites(env, &rule, &files->outputs) ||
        !txb_append(env, &rule.text, rule.empty_rules.items, rule.empty_rules.count))
        return false;

    const output_file outputs[] = {
        {.path = command->depfile, .contents = {rule.text.items, rule.text.count}},
        {.path = stamp, .contents = {"", 0}}};
    build_hooks hooks = {.user = &rule, .on_before_replace = reject_prerequisite};
    return outputs_write(env, outputs, 2, nullptr, &hooks);
}

static bool record_input(txb_env *env, void *files, const char *path)
{
    const char *copy = txb_copy_text(env, path);
    return copy && TXB_PUSH(env, &((dependencies *)files)->inputs, copy);
}

static bool record_outputs(txb_env *env, void *files, const output_records *outputs)
{
    for (size_t i = 0; i < outputs->count; i++) {
        if (!dependencies_add_output(env, files, outputs->items[i].path))
            return false;
    }
    return true;
}

bool run_with_depfile(txb_env *env, const txb_job_config *command)
{
    dependencies files = {};
    build_hooks hooks = {
        .user = &files, .on_before_read = record_input, .on_before_commit = record_outputs};
    const char *stamp = nullptr; /* a bad name is rejected before anything is written */
    return name_stamp(env, command, &stamp) && run_job(env, command, &hooks) &&
           depfile_write(env, command, &files);
}
