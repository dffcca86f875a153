#include "cli/system/path.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "platform/file.h"

const char *txb_path_resolve(txb_env *env, const char *path)
{
    char resolved[PATH_MAX];
    const char *current = realpath(path[0] == '/' ? "/" : ".", resolved) ? resolved : ".";
    while (current && *path) {
        int length = (int)strcspn(path, "/");
        if (length == 2 && strncmp(path, "..", 2) == 0)
            current =
                txb_format(env, "%.*s", (int)(txb_path_get_name(current) - current) - 1, current);
        else if (length > 1 || (length == 1 && path[0] != '.'))
            current = txb_format(env, "%s/%.*s", current, length, path);
        if (current && current != resolved && realpath(current, resolved))
            current = resolved;
        path += length + (path[length] == '/');
    }
    return current ? txb_copy_text(env, *current ? current : "/") : nullptr;
}

txb_hash128 txb_path_get_key(const char *path)
{
    return txb_hash_text(path);
}

bool txb_directory_set_current(txb_env *env, const char *directory)
{
    return !*directory || chdir(directory) == 0 ||
           txb_file_fail(env, "enter the directory", directory, errno);
}
