#include "job/string_lint.h"

#include <string.h>

#include "job/diagnostics.h"
#include "job/messages.h"
#include "layout/markup_tokenizer.h"

typedef struct literal_syntax {
    txb_string_summary bbcode_tags, tmp_tags, escapes;
} literal_syntax;

/* A standard tag that closes, or that has a value, is not likely to be meant as text. */
static bool has_unread_tag(const texbake_style *style, texbake_markup_syntax syntax, txb_slice text)
{
    if (style->markup && style->markup_syntax == syntax)
        return false;
    for (txb_tag tag = {}; txb_find_tag(txb_get_markup_syntax(syntax), text, tag.end, &tag);) {
        if (tag.type && (tag.is_closing || tag.value.length || tag.attributes.length))
            return true;
    }
    return false;
}

static bool find_literal_syntax(texbake_job *job, const char *locale,
                                const txb_table_string *string, literal_syntax *found)
{
    txb_env *env = &job->env;
    const char *text = string->text;
    return (!has_unread_tag(&job->config.style, TEXBAKE_MARKUP_BBCODE, txb_slice_of(text)) ||
            txb_string_summary_add(env, &found->bbcode_tags, string->key, locale)) &&
           (!has_unread_tag(&job->config.style, TEXBAKE_MARKUP_TMP, txb_slice_of(text)) ||
            txb_string_summary_add(env, &found->tmp_tags, string->key, locale)) &&
           (!strstr(text, "\\n") ||
            txb_string_summary_add(env, &found->escapes, string->key, locale));
}

static bool add_note(texbake_job *job, const char *code, const txb_string_summary *summary,
                     const char *subject, const char *advice)
{
    return !summary->count || TXB_JOB_NOTE(job, code, "%s drawn as typed in %zu string%s: %s; %s",
                                           subject, summary->count, summary->count == 1 ? "" : "s",
                                           summary->names.items, advice);
}

bool txb_lint_strings(texbake_job *job, const txb_string_set *set)
{
    literal_syntax found = {};
    for (size_t i = 0; i < set->locale_count; i++) {
        const txb_table_locale *locale = &set->locales[i];
        for (size_t k = 0; k < locale->count; k++) {
            if (!find_literal_syntax(job, locale->name, &locale->strings[k], &found))
                return false;
        }
    }
    return add_note(job, "literal-tags", &found.bbcode_tags, "tags are",
                    job->config.style.markup ? "--markup-syntax bbcode reads them"
                                             : "--markup reads them") &&
           add_note(job, "literal-tags", &found.tmp_tags, "TextMeshPro tags are",
                    "--markup-syntax tmp reads them") &&
           add_note(job, "literal-escapes", &found.escapes, "\\n is",
                    "a line break in the table starts a new line");
}
