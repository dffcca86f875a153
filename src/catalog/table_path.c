#include "catalog/table_path.h"

#include <string.h>

#include "catalog/table_builder.h"
#include "unicode/locale.h"

/* Removes from `rest` what follows the last of `separators`, or all of it if there is none. */
static txb_slice split_last(txb_slice *rest, const char *separators)
{
    size_t start = rest->length;
    while (start && !txb_is_one_of(rest->text[start - 1], separators))
        start--;
    txb_slice part = {rest->text + start, rest->length - start};
    rest->length = start ? start - 1 : 0;
    return part;
}

/* Removes a tag that is the whole of `stem`, or that follows one of `separators` at its end. */
static txb_slice remove_locale_suffix(txb_slice *stem, const char *separators)
{
    for (size_t start = 0; start < stem->length; start++) {
        txb_slice tag = {stem->text + start, stem->length - start};
        if ((!start || txb_is_one_of(tag.text[-1], separators)) && txb_locale_is_known(tag)) {
            stem->length = start ? start - 1 : 0;
            return tag;
        }
    }
    return txb_slice_of(nullptr);
}

/* Parses what follows "values-", such as fr, pt-rBR-land or b+sr+Latn, and leaves in `qualifiers`
 * those after the locale. Returns an empty string if there is no locale, and NULL on failure. */
static const char *take_android_locale(txb_env *env, txb_slice *qualifiers)
{
    txb_slice rest = *qualifiers;
    txb_slice language = txb_slice_split(&rest, "-");
    if (language.length > 2 && txb_starts_with(language.text, "b+")) {
        *qualifiers = rest;
        char *tag = txb_copy_slice(env, (txb_slice){language.text + 2, language.length - 2});
        for (char *plus = tag; plus && (plus = strchr(plus, '+'));)
            *plus = '-';
        return tag;
    }
    if (!txb_locale_is_valid(language) || txb_slice_is(language, "car"))
        return "";
    *qualifiers = rest;
    txb_slice region = txb_slice_split(&rest, "-");
    if (region.length != strlen("rBR") || region.text[0] != 'r')
        return txb_copy_slice(env, language);
    *qualifiers = rest;
    return txb_format(env, "%.*s-%.2s", TXB_SLICE_ARGS(language), region.text + 1);
}

/* Sets `tag` for a directory that a platform's convention names, and otherwise leaves it. */
static bool parse_platform_directory(txb_env *env, txb_slice directory, txb_table_path *result,
                                     txb_slice *tag)
{
    txb_slice qualifiers = directory;
    if (txb_slice_is(txb_slice_split(&qualifiers, "-"), "values")) {
        const char *locale = take_android_locale(env, &qualifiers);
        *tag = txb_slice_of(locale);
        result->is_android_values = !qualifiers.length;
        return locale;
    }
    if (txb_slice_is(split_last(&directory, "."), "lproj"))
        *tag = txb_locale_is_valid(directory) ? directory : txb_locale_find_by_name(directory);
    return true;
}

bool txb_parse_table_path(txb_env *env, const char *path, txb_table_path *result)
{
    txb_slice rest = txb_slice_of(path);
    *result = (txb_table_path){txb_slice_of(nullptr), .name = split_last(&rest, "/\\")};
    if (memchr(result->name.text, '.', result->name.length))
        result->extension = split_last(&result->name, ".");
    txb_slice directory = split_last(&rest, "/\\");
    if (txb_slice_is(directory, "LC_MESSAGES"))
        directory = split_last(&rest, "/\\");

    txb_slice platform_tag = txb_slice_of(nullptr);
    if (!parse_platform_directory(env, directory, result, &platform_tag))
        return false;
    txb_slice tag = remove_locale_suffix(&result->name, ".");
    if (!tag.length && txb_locale_is_valid(platform_tag))
        tag = platform_tag;
    result->is_locale_inferred = !tag.length;
    if (!tag.length && txb_locale_is_known(directory))
        tag = directory;
    else if (!tag.length)
        tag = remove_locale_suffix(&result->name, "_-");
    if (!result->name.length)
        result->name = directory;
    return !tag.length || (result->locale = txb_locale_canonicalize(env, tag));
}
