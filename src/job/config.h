/* The parsed options of a job. Strings are borrowed, and arrays are in scratch memory. */
#ifndef TXB_JOB_CONFIG_H
#define TXB_JOB_CONFIG_H

#include <texbake/texbake.h>

#include "base/array.h"

/* Bit flags, so that an option can list the modes that it applies to. */
typedef enum txb_job_mode {
    TXB_MODE_TEXTURE = 1 << 0,
    TXB_MODE_LABELS = 1 << 1,
    TXB_MODE_ATLAS = 1 << 2,
    TXB_MODE_SHAPED_ATLAS = 1 << 3,
    TXB_MODE_INFO = 1 << 4,
    /* The command handles these itself. */
    TXB_MODE_PROJECT = 1 << 5,
    TXB_MODE_HELP = 1 << 6,
    TXB_MODE_VERSION = 1 << 7
} txb_job_mode;

typedef struct txb_job_font {
    const char *path;
    texbake_font_options options;
    const char *locale; /* NULL if the font is for every locale */
    bool is_image_font; /* it is made from the --glyph options, and `path` is only a name */
} txb_job_font;

typedef struct txb_job_icon {
    const char *name, *path;
} txb_job_icon;

typedef struct txb_job_glyph {
    uint32_t code_point;
    const char *path;
} txb_job_glyph;

/* The values of choice options, in the order of their keywords. */
typedef enum txb_missing_policy {
    TXB_MISSING_ERROR,
    TXB_MISSING_BOX,
    TXB_MISSING_SKIP
} txb_missing_policy;

typedef enum txb_untranslated_policy {
    TXB_UNTRANSLATED_SOURCE,
    TXB_UNTRANSLATED_SKIP,
    TXB_UNTRANSLATED_ERROR
} txb_untranslated_policy;

typedef enum txb_key_prefix { TXB_KEY_PREFIX_NONE, TXB_KEY_PREFIX_FILE } txb_key_prefix;

typedef enum txb_placeholder_policy {
    TXB_PLACEHOLDERS_SAME,
    TXB_PLACEHOLDERS_ANY
} txb_placeholder_policy;

typedef enum txb_label_placeholder_policy {
    TXB_LABEL_PLACEHOLDERS_ERROR,
    TXB_LABEL_PLACEHOLDERS_SKIP
} txb_label_placeholder_policy;

typedef TXB_ARRAY(const char *) txb_string_list;

constexpr int TXB_MAX_OPTION_COUNT = 128;

typedef enum txb_option_origin : uint8_t {
    TXB_ORIGIN_UNSET,
    TXB_ORIGIN_DEFAULTS, /* of a project */
    TXB_ORIGIN_JOB
} txb_option_origin;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): its fields are grouped by topic */
typedef struct txb_job_config {
    txb_job_mode mode;
    txb_option_origin origins[TXB_MAX_OPTION_COUNT]; /* by index in txb_options */
    struct {
        txb_string variations, chars, charsets;
    } joined; /* storage for options whose repeated values are concatenated */

    TXB_ARRAY(txb_job_font) fonts;
    TXB_ARRAY(txb_job_icon) icons;
    TXB_ARRAY(txb_job_glyph) glyphs;
    int glyph_descent;
    const char *text, *text_file, *encoding;
    txb_missing_policy missing;
    texbake_style style;                   /* without its fonts */
    TXB_ARRAY(texbake_style_layer) layers; /* which `style` points to */
    TXB_ARRAY(float) scales;               /* empty without --scale */

    const char *chars;
    txb_string_list chars_files, charset_files;
    texbake_atlas_options atlas; /* without its characters and icons */

    txb_string_list tables;
    txb_string_list locales;  /* empty for all */
    const char *table_format; /* NULL to select it by extension */
    TXB_ARRAY(texbake_table_column) columns;
    txb_key_prefix key_prefix;
    txb_string_list keys, excluded_keys; /* glob patterns; `keys` is empty for all */
    txb_untranslated_policy untranslated;
    txb_placeholder_policy placeholders;
    txb_label_placeholder_policy label_placeholders;
    unsigned placeholder_syntax; /* texbake_placeholder_syntax bits; 0 if not set */
    int placeholder_width;       /* 0 if not set */
    const char *label_format;    /* an extension, such as "png" */
    bool sheet, pseudo_locale, check;

    const char *project, *output_directory, *depfile, *stamp;
    txb_string_list job_names; /* empty for all */
    bool force;

    const char *output, *metrics, *preview, *report;
    texbake_encode_options image;
    int threads; /* 0 for one on each core */
    bool quiet;
} txb_job_config;

txb_job_config txb_config_get_default(void);

/* The number of threads to run `task_count` tasks on; at least 1. */
size_t txb_config_get_thread_count(const txb_job_config *config, size_t task_count);

/* Whether a path is "-", which stands for standard input or output. Accepts NULL. */
bool txb_is_standard_stream(const char *path);

/* Whether a font's path is a name such as "builtin:sans". */
bool txb_is_builtin_font(const char *path);

#endif
