#include "job/string_check.h"

#include <string.h>

#include "atlas/messages.h"
#include "base/math.h"
#include "font/font.h"
#include "job/diagnostics.h"
#include "job/fit.h"
#include "job/html_report.h"
#include "job/messages.h"
#include "job/string_messages.h"
#include "layout/fallback.h"
#include "style/distance_field.h"

typedef struct string_checker {
    texbake_job *job;
    const char *locale;
    const txb_table_string *string; /* that is being checked */
    txb_html_report *report;        /* may be NULL */
    size_t first_diagnostic;        /* of the report's next row */
    size_t error_count;
    bool has_missing, has_untranslated, has_mismatch, has_malformed, has_label_placeholder;
} string_checker;

static bool lacks_glyphs(const txb_job_config *config, const texbake_metrics *metrics)
{
    return metrics->missing_count && config->missing == TXB_MISSING_ERROR;
}

static bool lacks_translation(const txb_job_config *config, const txb_table_string *string)
{
    return string->is_untranslated && config->untranslated == TXB_UNTRANSLATED_ERROR;
}

bool txb_string_passes_checks(const txb_job_config *config, const txb_table_string *string,
                              const texbake_metrics *metrics)
{
    return !txb_overflows_box(&config->style, metrics) && !string->finding &&
           !txb_is_spreadsheet_error(string->text) && !lacks_glyphs(config, metrics) &&
           !lacks_translation(config, string);
}

/* A NULL message means that formatting it has failed. */
static bool add_error(string_checker *checker, const char *code, const char *message)
{
    const txb_table_string *string = checker->string;
    txb_diagnostic error = {TEXBAKE_SEVERITY_ERROR, code,
                            .file = string->file,   .line = string->line,
                            .key = string->key,     .locale = checker->locale};
    checker->error_count++;
    return message && txb_job_add_diagnostic(checker->job, error, "%s", message);
}

static bool check_translation(string_checker *checker)
{
    bool is_untranslated = lacks_translation(&checker->job->config, checker->string);
    const char *text = checker->string->text;
    const char *code = checker->string->finding_code;
    checker->has_untranslated |= is_untranslated;
    checker->has_malformed |= checker->string->is_malformed;
    checker->has_mismatch |= code && strcmp(code, "placeholder-mismatch") == 0;
    checker->has_label_placeholder |= code && strcmp(code, TXB_LABEL_PLACEHOLDER_CODE) == 0;
    return (!is_untranslated || add_error(checker, "untranslated", "it is not translated")) &&
           (!txb_is_spreadsheet_error(text) ||
            add_error(checker, "spreadsheet-error",
                      txb_format(&checker->job->env, "its text is %s, the error value of a formula",
                                 text))) &&
           (!code || add_error(checker, code, checker->string->finding));
}

static bool check_metrics(string_checker *checker, const texbake_style *style,
                          const texbake_layout *layout)
{
    texbake_job *job = checker->job;
    const texbake_metrics *metrics = &layout->metrics;
    bool has_missing = lacks_glyphs(&job->config, metrics);
    bool is_too_large = job->config.mode == TXB_MODE_LABELS &&
                        TXB_MAX(metrics->width, metrics->height) > TEXBAKE_MAX_IMAGE_SIDE;
    checker->has_missing |= has_missing;
    return (!has_missing ||
            add_error(checker, "missing-glyph", txb_describe_missing_in_layout(job, layout))) &&
           (!txb_overflows_box(style, metrics) ||
            add_error(
                checker, "overflow",
                txb_describe_overflow(&job->env, style, checker->string->text, layout, ""))) &&
           (!is_too_large ||
            add_error(checker, "limit-exceeded",
                      "its image is past the limit of 16384 pixels a side; wrap it with --width"));
}

static bool may_have_color_glyphs(const texbake_style *style, const texbake_layout *layout)
{
    for (size_t i = 0; i < layout->glyph_count; i++) {
        int font_index = layout->glyphs[i].font_index;
        if (font_index < 0 || txb_font_has_color(txb_style_get_font(style, (size_t)font_index)))
            return true;
    }
    return false;
}

/* An atlas can store colour glyphs beside distance fields, but a label cannot. Only drawing it
 * tells whether it has one. */
static bool check_field_label(string_checker *checker, const texbake_style *style,
                              const texbake_layout *layout)
{
    texbake_job *job = checker->job;
    if (job->config.mode != TXB_MODE_LABELS || !txb_is_distance_field(style->type) ||
        !may_have_color_glyphs(style, layout))
        return true;
    const txb_table_string *string = checker->string;
    texbake_image image;
    texbake_status status =
        texbake_render(job->context, string->text, string->length, style, &image);
    texbake_image_free(&image);
    return status != TEXBAKE_ERROR_UNSUPPORTED ||
           add_error(checker, texbake_error_code(job->context), texbake_error(job->context));
}

/* `status` is that of the call that made `layout`. */
static bool check_layout(string_checker *checker, const texbake_style *style, texbake_status status,
                         texbake_layout *layout)
{
    texbake_job *job = checker->job;
    if (status == TEXBAKE_ERROR_TEXT || status == TEXBAKE_ERROR_LIMIT)
        return add_error(checker, texbake_error_code(job->context), texbake_error(job->context));
    bool is_checked = txb_check_status(&job->env, job->context, status) &&
                      check_metrics(checker, style, layout) &&
                      check_field_label(checker, style, layout);
    texbake_layout_free(layout);
    return is_checked;
}

/* The row has the errors that were added since the last row. */
static bool add_report_row(string_checker *checker, const txb_table_string *string,
                           const texbake_style *style)
{
    size_t first_diagnostic = checker->first_diagnostic;
    checker->first_diagnostic = checker->job->diagnostics.count;
    return !checker->report ||
           txb_html_report_add_string(checker->report, string, style, first_diagnostic);
}

/* Lays out each variant as a shaped atlas does, with room for its placeholders. */
static bool check_variants(string_checker *checker, const txb_table_string *message,
                           const texbake_style *style)
{
    texbake_job *job = checker->job;
    texbake_source_string source = txb_get_source_string(message);
    txb_variant_set set;
    if (!txb_expand_message(&job->env, txb_slice_of(source.text),
                            txb_get_source_message_options(&source, nullptr), &set))
        return false;
    for (size_t i = 0; i < set.variants.count; i++) {
        txb_table_string variant = *message;
        variant.key = txb_format_variant_key(&job->env, message->key, &set, &set.variants.items[i]);
        variant.text = set.variants.items[i].text.text;
        variant.length = set.variants.items[i].text.length;
        checker->string = &variant;
        texbake_layout layout;
        bool is_checked =
            variant.key &&
            check_layout(checker, style,
                         texbake_lay_out_variant(job->context, &source, i, style,
                                                 job->config.placeholder_width, &layout, nullptr),
                         &layout) &&
            add_report_row(checker, set.selectors.count ? &variant : message, style);
        checker->string = message;
        if (!is_checked)
            return false;
    }
    return true;
}

static bool check_string(string_checker *checker, const txb_table_string *string,
                         const texbake_style *style)
{
    texbake_job *job = checker->job;
    checker->string = string;
    checker->first_diagnostic = job->diagnostics.count;
    if (!check_translation(checker))
        return false;
    if (string->is_malformed)
        return add_report_row(checker, string, style);
    if (job->config.mode == TXB_MODE_SHAPED_ATLAS || string->has_placeholders)
        return check_variants(checker, string, style);
    texbake_layout layout;
    texbake_status status =
        texbake_lay_out(job->context, string->text, string->length, style, &layout);
    return check_layout(checker, style, status, &layout) && add_report_row(checker, string, style);
}

static bool check_locale(string_checker *checker, const txb_table_locale *locale,
                         const texbake_style *locale_style)
{
    texbake_job *job = checker->job;
    checker->locale = locale->name;
    if (checker->report)
        checker->report->locale = locale->name;
    for (size_t i = 0; i < locale->count; i++) {
        texbake_style style = txb_get_string_style(locale_style, &locale->strings[i]);
        if (!txb_report_progress(&job->env, txb_job_get_progress_callbacks(job), "checks", i,
                                 locale->count) ||
            !check_string(checker, &locale->strings[i], &style))
            return false;
    }
    return true;
}

bool txb_check_strings(texbake_job *job, const txb_string_set *set, const texbake_style *styles)
{
    txb_html_report preview = {.job = job};
    txb_html_report *report = job->config.preview ? &preview : nullptr;
    string_checker checker = {.job = job, .report = report};
    for (size_t i = 0; i < set->locale_count; i++) {
        if (!check_locale(&checker, &set->locales[i], &styles[i]))
            return false;
    }
    if (report && !txb_html_report_write(report))
        return false;
    return !checker.error_count ||
           TXB_FAIL_CODE(
               &job->env, TEXBAKE_ERROR_TEXT, TXB_STRING_ERRORS_CODE,
               "%zu problem%s in the strings%s%s%s%s%s", checker.error_count,
               checker.error_count == 1 ? "" : "s",
               checker.has_missing ? "; --locale-font or --missing settles a missing glyph" : "",
               checker.has_untranslated
                   ? "; --untranslated source or skip settles an untranslated string"
                   : "",
               checker.has_mismatch ? "; --placeholders any allows placeholders to differ" : "",
               checker.has_malformed ? "; --placeholder-syntax names the syntax of the messages"
                                     : "",
               checker.has_label_placeholder
                   ? "; --atlas keeps room for placeholders, --label-placeholders skip leaves "
                     "their strings out, and --placeholder-syntax none draws them as typed"
                   : "");
}

bool txb_note_check_passed(texbake_job *job, const txb_string_set *set)
{
    size_t string_count = 0;
    for (size_t i = 0; i < set->locale_count; i++)
        string_count += set->locales[i].count;
    return !job->config.check ||
           TXB_JOB_NOTE(job, "check-passed",
                        "checked %zu string%s in %zu locale%s, and found no problems", string_count,
                        string_count == 1 ? "" : "s", set->locale_count,
                        set->locale_count == 1 ? "" : "s");
}
