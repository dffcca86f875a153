#include "cli/json_overwrite.h"

#include <string.h>

#include "base/math.h"
#include "job/option.h"
#include "platform/file.h"

constexpr int HEAD_BYTES = 40;

static bool contains(const void *bytes, size_t size, const char *text)
{
    for (size_t at = 0, length = strlen(text); at + length <= size; at++) {
        if (memcmp((const char *)bytes + at, text, length) == 0)
            return true;
    }
    return false;
}

/* What tells a file of that kind from others, however it has been reformatted; or NULL. */
static const char *find_signature(txb_slice contents)
{
    static const char *const signatures[] = {"\"texbake-atlas\"", "\"texbake-labels\"",
                                             "\"frames\""};
    for (size_t i = 0; i < TXB_COUNT(signatures); i++) {
        if (contains(contents.text, TXB_MIN(contents.length, (size_t)HEAD_BYTES), signatures[i]))
            return signatures[i];
    }
    return nullptr;
}

bool check_json_overwrite(txb_env *env, const char *path, txb_slice contents)
{
    const char *signature = find_signature(contents);
    txb_file old;
    if (!signature)
        return true;
    /* A concurrent run may have removed the file since the caller saw it. */
    if (!txb_file_open_if_present(env, path, SIZE_MAX, &old))
        return false;
    /* In any encoding, and after any byte-order mark. */
    size_t head = TXB_MIN(old.size, (size_t)HEAD_BYTES);
    bool is_json = contains(old.bytes, head, "{") || contains(old.bytes, head, "[");
    bool is_foreign =
        is_json && !contains(old.bytes, old.size, signature) &&
        !contains(old.bytes, head, "\"texbake-metrics\""); /* which can be made again */
    txb_file_close(env, &old);
    return !is_foreign ||
           TXB_USAGE_ERROR(env,
                           "%s is another kind of file, and would be overwritten; move it, or name "
                           "another output",
                           path);
}
