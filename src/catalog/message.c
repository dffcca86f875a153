#include "catalog/message.h"

#include <string.h>

#include "catalog/message_parser.h"

/* In the order of the texbake_placeholder_syntax bits. */
#define SYNTAX_NAMES \
    "auto|none|printf|qt|ruby|dollar|braces|i18next|icu|unity|unreal|fluent|no-percent"

static const txb_syntax_row syntax_rows[] = {
    {TEXBAKE_PLACEHOLDERS_PRINTF, "%", txb_read_printf},
    {TEXBAKE_PLACEHOLDERS_QT, "%", txb_read_qt},
    {TEXBAKE_PLACEHOLDERS_RUBY, "%", txb_read_ruby},
    {TEXBAKE_PLACEHOLDERS_I18NEXT, "{$", txb_read_i18next},
    {TEXBAKE_PLACEHOLDERS_DOLLAR, "$", txb_read_dollar},
    {TEXBAKE_PLACEHOLDERS_FLUENT, "{}", txb_read_fluent},
    {TEXBAKE_PLACEHOLDERS_UNREAL, "{`", txb_read_unreal},
    {TEXBAKE_PLACEHOLDERS_UNITY, "{\\", txb_read_unity},
    {TEXBAKE_PLACEHOLDERS_ICU, "{#'", txb_read_icu},
    {TEXBAKE_PLACEHOLDERS_BRACES | TEXBAKE_PLACEHOLDERS_UNITY, "{}", txb_read_braces},
    {}};

bool txb_is_percent_sign_leading(const char *locale)
{
    txb_slice subtags = txb_slice_of(locale);
    return txb_slice_find_keyword(txb_slice_split(&subtags, "-_"), "tr|eu|ku");
}

static unsigned get_detected_syntaxes(txb_message_options options)
{
    constexpr unsigned PERCENT_AND_NAME = TEXBAKE_PLACEHOLDERS_QT | TEXBAKE_PLACEHOLDERS_RUBY;
    if (options.syntax && !(options.syntax & TEXBAKE_PLACEHOLDERS_AUTO))
        return 0;
    if (options.syntax & TEXBAKE_PLACEHOLDERS_NO_PERCENT)
        return ~(PERCENT_AND_NAME | TEXBAKE_PLACEHOLDERS_PRINTF);
    return txb_is_percent_sign_leading(options.locale) ? ~PERCENT_AND_NAME : ~0U;
}

bool txb_parse_message(txb_env *env, txb_slice text, txb_message_options options,
                       txb_message *message)
{
    *message = (txb_message){};
    txb_message_parser parser = {.env = env,
                                 .options = options,
                                 .rows = syntax_rows,
                                 .enabled_syntaxes =
                                     options.syntax | get_detected_syntaxes(options),
                                 .message = message,
                                 .start = text.text,
                                 .end = text.text + text.length,
                                 .cursor = text.text};
    if (!strpbrk(text.text, "%{}$`\\'") && strlen(text.text) == text.length)
        return txb_parser_add_text(&parser, &message->pattern, text);
    parser.has_icu_selector = strstr(text.text, "plural,") || strstr(text.text, "select,") ||
                              strstr(text.text, "selectordinal,");
    return txb_parser_read_pattern(&parser, "", &message->pattern);
}

bool txb_parse_syntax_list(txb_env *env, txb_slice list, unsigned *syntax)
{
    *syntax = 0;
    do {
        txb_slice name = txb_slice_split(&list, ",");
        size_t position = txb_slice_find_keyword(name, SYNTAX_NAMES);
        if (!position)
            return TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT,
                            "the placeholder syntax '%.*s' is not one of " SYNTAX_NAMES,
                            TXB_SLICE_ARGS(name));
        *syntax |= 1U << (position - 1);
    } while (list.length);
    return true;
}
