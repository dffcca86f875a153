#include "cli/terminal.h"

#include <string.h>

#include "cli/system/process.h"
#include "job/messages.h"

constexpr size_t MAX_LISTED_ERRORS = 50;  /* in the strings; with more, each locale is summarized */
constexpr size_t MAX_ERRORS_PER_CODE = 3; /* in a locale's summary */

progress_line progress_line_create(bool is_quiet)
{
    return (progress_line){!is_quiet && txb_is_terminal(stderr), txb_get_monotonic_seconds() + 1,
                           0};
}

bool progress_line_update(void *user, const char *stage, size_t done, size_t total)
{
    constexpr double INTERVAL_SECONDS = 0.1;
    progress_line *line = user;
    if (!line->is_enabled || txb_get_monotonic_seconds() < line->next_time)
        return true;
    line->next_time = txb_get_monotonic_seconds() + INTERVAL_SECONDS;
    char text[80];
    int column_count = snprintf(text, sizeof text, "texbake: %s %zu/%zu", stage, done, total);
    (void)fprintf(stderr, "\r%-*s", line->column_count, text);
    txb_terminal_update();
    line->column_count = column_count;
    return true;
}

void progress_line_clear(progress_line *line)
{
    if (!line->column_count)
        return;
    (void)fprintf(stderr, "\r%*s\r", line->column_count, "");
    txb_terminal_update();
    line->column_count = 0;
}

void print_note(bool is_quiet, const char *format, ...)
{
    if (is_quiet)
        return;
    va_list arguments;
    va_start(arguments, format);
    (void)fputs("texbake: note: ", stderr);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
}

static bool print_diagnostic(txb_env *env, const texbake_job *job, const txb_diagnostic *diagnostic)
{
    if (diagnostic->severity == TEXBAKE_SEVERITY_NOTE) {
        print_note(job->config.quiet, "%s", diagnostic->message);
        return true;
    }
    const char *subject = diagnostic->key
                              ? txb_describe_string(env, diagnostic->file, diagnostic->line,
                                                    diagnostic->key, diagnostic->locale)
                              : "texbake";
    if (subject)
        (void)fprintf(stderr, "%s: %s\n", subject, diagnostic->message);
    return subject;
}

static bool is_string_error(const txb_diagnostic *diagnostic)
{
    return diagnostic->severity == TEXBAKE_SEVERITY_ERROR && diagnostic->locale;
}

/* Prints the first few of `errors` that have each code, and then how many have each. They are all
 * of one locale. */
static bool print_locale_summary(txb_env *env, const texbake_job *job, const txb_diagnostic *errors,
                                 size_t error_count)
{
    typedef struct code_total {
        const char *code;
        size_t count;
    } code_total;
    TXB_ARRAY(code_total) totals = {};
    bool has_omissions = false;
    for (const txb_diagnostic *error = errors; error < errors + error_count; error++) {
        size_t index = 0;
        while (index < totals.count && strcmp(totals.items[index].code, error->code) != 0)
            index++;
        if (index == totals.count && !TXB_PUSH(env, &totals, (code_total){error->code, 0}))
            return false;
        if (++totals.items[index].count > MAX_ERRORS_PER_CODE)
            has_omissions = true;
        else if (!print_diagnostic(env, job, error))
            return false;
    }
    (void)fprintf(stderr, "texbake: %s has", errors->locale);
    for (size_t i = 0; i < totals.count; i++)
        (void)fprintf(stderr, "%s %zu %s", i ? "," : "", totals.items[i].count,
                      totals.items[i].code);
    (void)fprintf(stderr, " error%s%s\n", error_count == 1 ? "" : "s",
                  has_omissions ? "; --report or --preview lists them all" : "");
    return true;
}

bool print_diagnostics(txb_env *env, const texbake_job *job)
{
    const txb_diagnostic *items = job->diagnostics.items;
    size_t count = job->diagnostics.count;
    size_t string_error_count = 0;
    for (size_t i = 0; i < count; i++)
        string_error_count += is_string_error(&items[i]);
    for (size_t start = 0, end = 1; start < count; start = end++) {
        bool is_summarized =
            string_error_count > MAX_LISTED_ERRORS && is_string_error(&items[start]);
        while (is_summarized && end < count && is_string_error(&items[end]) &&
               strcmp(items[end].locale, items[start].locale) == 0)
            end++;
        if (!(is_summarized ? print_locale_summary(env, job, &items[start], end - start)
                            : print_diagnostic(env, job, &items[start])))
            return false;
    }
    return true;
}
