#include "platform/file_path.h"

#include <string.h>

#ifdef _WIN32
constexpr bool IS_WINDOWS = true;
#else
constexpr bool IS_WINDOWS = false;
#endif

static bool is_separator(char c)
{
    return c == '/' || (IS_WINDOWS && c == '\\');
}

size_t txb_path_get_drive_length(const char *path)
{
    if (!IS_WINDOWS)
        return 0;
    char lower = (char)(path[0] | 0x20);
    return lower >= 'a' && lower <= 'z' && path[1] == ':' ? 2 : 0;
}

const char *txb_path_get_name(const char *path)
{
    const char *name = path + txb_path_get_drive_length(path);
    for (const char *at = name; *at; at++)
        name = is_separator(*at) ? at + 1 : name;
    return name;
}

const char *txb_path_get_extension(const char *path)
{
    const char *dot = strrchr(txb_path_get_name(path), '.');
    return dot ? dot : path + strlen(path);
}

char *txb_path_get_directory(txb_env *env, const char *path)
{
    return txb_format(env, "%.*s", (int)(txb_path_get_name(path) - path), path);
}

const char *txb_path_join(txb_env *env, const char *directory, const char *path)
{
    if (!*directory || is_separator(path[0]) || txb_path_get_drive_length(path))
        return path;
    return txb_format(env, "%s%s%s", directory, *txb_path_get_name(directory) ? "/" : "", path);
}

char *txb_path_with_slashes(txb_env *env, const char *path)
{
    char *copy = txb_copy_text(env, path);
    for (char *at = copy; at && *at; at++) {
        if (is_separator(*at))
            *at = '/';
    }
    return copy;
}
