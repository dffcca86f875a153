/* A plain key is its own name. Any other becomes what is safe of it, a tilde and its hash. No plain
 * key has a tilde, and every name is ASCII, which no file system normalises. */
#include "job/label_names.h"

#include <inttypes.h>
#include <string.h>

#include "base/map.h"
#include "base/math.h"
#include "base/slice.h"

constexpr int MAX_PLAIN_LENGTH = 100;
constexpr int MAX_HINT_LENGTH = 40;

static bool is_word_character(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

/* Windows reserves these whatever follows the first dot. */
static bool is_device(txb_slice name)
{
    txb_slice stem = txb_slice_split(&name, ".");
    txb_slice start = {stem.text, TXB_MIN(stem.length, 3U)};
    if (stem.length == 4 && stem.text[3] >= '0' && stem.text[3] <= '9')
        return txb_slice_find_keyword(start, "com|lpt");
    return txb_slice_find_keyword(stem, "con|prn|aux|nul");
}

/* Gives the key as a file system that ignores case sees it, or false if it is not plain. */
static bool fold_plain(const char *key, char folded[MAX_PLAIN_LENGTH + 1])
{
    size_t length = 0;
    for (; key[length]; length++) {
        char c = key[length];
        if (length == MAX_PLAIN_LENGTH || !(is_word_character(c) || (length && strchr("-. ", c))))
            return false;
        folded[length] = (char)(c >= 'A' && c <= 'Z' ? c | ' ' : c);
    }
    folded[length] = '\0';
    return length && !is_device(txb_slice_of(key));
}

static const char *get_hashed_name(txb_env *env, const texbake_label *label, const char *extension)
{
    char hint[MAX_HINT_LENGTH + 1] = "";
    for (size_t i = 0; i < MAX_HINT_LENGTH && label->key[i]; i++)
        hint[i] = (char)(is_word_character(label->key[i]) ? label->key[i] : '_');
    return txb_format(env, "%s/%s~%016" PRIx64 ".%s", label->locale, hint,
                      txb_hash_text(label->key).low, extension);
}

bool txb_assign_label_names(txb_env *env, texbake_label *labels, size_t count,
                            const char *extension)
{
    txb_map first_by_name = {}; /* by folded name, counted from 1 */
    for (size_t i = 0; i < count; i++) {
        char folded[MAX_PLAIN_LENGTH + 1];
        size_t first = i + 1;
        bool is_plain = fold_plain(labels[i].key, folded);
        if (is_plain && !txb_map_add(env, &first_by_name, txb_hash_text(folded), &first))
            return false;
        bool is_shared = first <= i;
        labels[i].file = is_plain && !is_shared ? txb_format(env, "%s/%s.%s", labels[i].locale,
                                                             labels[i].key, extension)
                                                : get_hashed_name(env, &labels[i], extension);
        if (!labels[i].file || (is_shared && !(labels[first - 1].file = get_hashed_name(
                                                   env, &labels[first - 1], extension))))
            return false;
    }
    return true;
}
