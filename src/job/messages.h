/* Messages and notes that several modes share. Each string is in scratch memory, or NULL on
 * failure.
 */
#ifndef TXB_JOB_MESSAGES_H
#define TXB_JOB_MESSAGES_H

#include "job/job.h"

/* Such as "U+00E9 'é'". */
const char *txb_describe_code_point(txb_env *env, uint32_t code_point);

/* Such as "no font has a glyph for U+00E9 'é'". */
const char *txb_describe_missing(texbake_job *job, const uint32_t *code_points, size_t count);
const char *txb_describe_missing_in_layout(texbake_job *job, const texbake_layout *layout);

/* Records such a description as a failure, with what to do, and returns false. Accepts NULL. */
bool txb_reject_missing(txb_env *env, const char *description);

/* Such as "menu.csv:3". */
const char *txb_describe_location(txb_env *env, const char *file, size_t line);

/* Such as "menu.csv:3: 'play' (de)", or with a NULL `file` just "'play' (de)". */
const char *txb_describe_string(txb_env *env, const char *file, size_t line, const char *key,
                                const char *locale);

/* Counts strings for a note. All zero is empty. */
typedef struct txb_string_summary {
    txb_string names; /* of the first few */
    size_t count;
} txb_string_summary;

bool txb_string_summary_add(txb_env *env, txb_string_summary *summary, const char *key,
                            const char *locale);

/* Whether the style's font is a pixel font whose pixels are uneven at `size`. */
bool txb_has_uneven_pixels(const texbake_style *style, float size);

/* If it is, adds a note that names the nearest even sizes. */
bool txb_note_uneven_pixels(texbake_job *job, const texbake_style *style, float size);

#endif
