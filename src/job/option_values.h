/* The parsers of option values. */
#ifndef TXB_JOB_OPTION_VALUES_H
#define TXB_JOB_OPTION_VALUES_H

#include "job/option.h"

/* Calls the option's own parser, or else the default one of its type. */
txb_option_parser txb_parse_option;

txb_option_parser txb_parse_mode, txb_parse_emphasis, txb_parse_markup_syntax;
txb_option_parser txb_parse_font, txb_parse_locale_font, txb_parse_variations, txb_parse_icon;
txb_option_parser txb_parse_line_height, txb_parse_gradient, txb_parse_shadow;
txb_option_parser txb_parse_chars, txb_parse_charset, txb_parse_formats,
    txb_parse_placeholder_syntax, txb_parse_column, txb_parse_glyph;

#endif
