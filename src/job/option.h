/* The declaration of one option. */
#ifndef TXB_JOB_OPTION_H
#define TXB_JOB_OPTION_H

#include "job/config.h"

#define TXB_USAGE_ERROR(env, ...) TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT, __VA_ARGS__)

/* A usage error with a diagnostic code, about the txb_option `at_fault`. */
#define TXB_OPTION_ERROR(env, at_fault, code, ...)                    \
    (TXB_FAIL_CODE(env, TEXBAKE_ERROR_ARGUMENT, code, __VA_ARGS__) || \
     ((env)->option = (at_fault)->name, false))

/* Decides the option's form in JSON and in the schema, and its default parser. */
typedef enum txb_option_type {
    TXB_OPTION_FLAG,
    TXB_OPTION_INTEGER,
    TXB_OPTION_NUMBER,
    TXB_OPTION_CHOICE, /* one of the keywords in `syntax` */
    TXB_OPTION_COLOR,
    TXB_OPTION_STRING,
    TXB_OPTION_STRINGS, /* repeatable; in JSON, a string or an array of them */
    TXB_OPTION_LIST,    /* in JSON, a string with commas or an array of its parts */
    /* These have no default parser. */
    TXB_OPTION_LENGTH,      /* in JSON, a number or a string with a unit */
    TXB_OPTION_FONTS,       /* in JSON, a font or an array of them */
    TXB_OPTION_LAYERS,      /* in JSON, a string, an object with "kind", or an array of either */
    TXB_OPTION_NAMED_FILES, /* NAME=FILE; in JSON, an object of paths */
    TXB_OPTION_NAMED_FONTS  /* NAME=FILE; in JSON, an object of TXB_OPTION_FONTS */
} txb_option_type;

/* Where the option may stand, besides on the command line. */
typedef enum txb_option_scope {
    TXB_SCOPE_PROJECT, /* as a key of any job */
    TXB_SCOPE_FONT,    /* as a key of a font; it applies to the last font */
    TXB_SCOPE_JOB,     /* as a key of a job that is not in a project */
    TXB_SCOPE_COMMAND  /* nowhere else */
} txb_option_scope;

/* What the value of a TXB_OPTION_STRING or TXB_OPTION_STRINGS names. */
typedef enum txb_path_role {
    TXB_PATH_NONE,
    TXB_PATH_INPUT,
    TXB_PATH_OUTPUT,
    TXB_PATH_BUILD /* a file of the command, not of a job */
} txb_path_role;

typedef struct txb_option txb_option;

/* Parses `value`, which is NULL for a flag, into the config. */
typedef bool txb_option_parser(txb_env *env, const txb_option *option, const char *value,
                               txb_job_config *config);

struct txb_option {
    const char *group;
    const char *name;
    const char *syntax; /* of the value, as help shows it; NULL for a flag */
    const char *help;
    /* The offset of the field in txb_job_config, or in txb_job_font for TXB_SCOPE_FONT. */
    size_t offset;
    txb_option_parser *parse; /* NULL for the type's default parser */
    double min, max;
    const char *needs; /* options, as a|b, without any of which this one has no effect */
    txb_option_type type;
    unsigned constant; /* a choice's first value, or what a flag's parser stores */
    unsigned modes;
    txb_option_scope scope;
    txb_path_role path_role;
    bool is_output_neutral; /* it cannot change the bytes of any output */
    char letter;
};

#endif
