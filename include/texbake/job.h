/* Jobs: everything that the command can do, as a library. A job is a set of options. Its host gives
 * it inputs by name, and receives outputs, diagnostics and progress.
 *
 * This header uses only opaque handles, scalars, byte buffers and callbacks, so it suits a
 * foreign-function interface and stays binary compatible. Strings are UTF-8. One thread at a time
 * may use a job. Results stay valid until the next call that returns a texbake_status. */
#ifndef TEXBAKE_JOB_H
#define TEXBAKE_JOB_H

#include <texbake/style.h>

typedef struct texbake_job texbake_job;

/* Takes NULL for malloc and free; other hooks must be thread-safe. Returns NULL if memory runs out.
 */
TEXBAKE_API texbake_job *texbake_job_create(const texbake_allocator *allocator);

/* Accepts NULL. */
TEXBAKE_API void texbake_job_destroy(texbake_job *job);

/* Options. Their values are checked when the job is validated, run or drawn with. */

/* Replaces all options with those of a JSON object that has the keys of a project's job. */
TEXBAKE_API texbake_status texbake_job_set_json(texbake_job *job, const char *json, size_t length);

/* The same for a project's "defaults": each applies if the job lacks the key and has a use for it.
 */
TEXBAKE_API texbake_status texbake_job_set_defaults(texbake_job *job, const char *json,
                                                    size_t length);

/* Adds one option as the command line spells it, without the dashes: ("shadow", "2,2,4"). A flag
 * takes "true" or "false", and "text" names the text. A NULL value removes the option. */
TEXBAKE_API texbake_status texbake_job_set_option(texbake_job *job, const char *name,
                                                  const char *value);

/* Sets `*json` to an array that gives each option's name, group, type, range, choices and help. */
TEXBAKE_API texbake_status texbake_job_describe_options(texbake_job *job, const char **json);

/* Inputs: the fonts, tables, icons and text files that the options name. */

/* Copies an input, and replaces any of the same name. "text" is a directory of "text/de.po". */
TEXBAKE_API texbake_status texbake_job_add_input(texbake_job *job, const char *name,
                                                 const void *bytes, size_t size);

/* A callback's result. It is valid until the callback returns. Each setter returns false if it
 * fails, so that the callback can return its result. */
typedef struct texbake_reply texbake_reply;

/* Copies the input's bytes. */
TEXBAKE_API bool texbake_reply_set_bytes(texbake_reply *reply, const void *bytes, size_t size);

/* Reads the input from a file, or from standard input if `path` is NULL. */
TEXBAKE_API bool texbake_reply_set_file(texbake_reply *reply, const char *path);

/* Makes the input a directory, and adds an entry to it unless `name` is NULL. The name of a
 * subdirectory ends with a slash. */
TEXBAKE_API bool texbake_reply_add_entry(texbake_reply *reply, const char *name);

/* Gives the reason why the callback fails, and returns false. */
TEXBAKE_API bool texbake_reply_set_error(texbake_reply *reply, texbake_status status,
                                         const char *message);

/* Supplies an input that was not added. It is called once for each name, on the calling thread. */
typedef bool texbake_input_callback(void *user, const char *name, texbake_reply *reply);

TEXBAKE_API void texbake_job_set_input_callback(texbake_job *job, texbake_input_callback *callback,
                                                void *user);

/* Running. */

/* Called often, on the calling thread. Returning false cancels the job. */
typedef bool texbake_job_progress_callback(void *user, const char *stage, size_t done,
                                           size_t total);

TEXBAKE_API void texbake_job_set_progress_callback(texbake_job *job,
                                                   texbake_job_progress_callback *callback,
                                                   void *user);

/* Checks the options, and reads no input. */
TEXBAKE_API texbake_status texbake_job_validate(texbake_job *job);

/* A job that fails has no outputs but its reports, and one that is cancelled has none at all. */
TEXBAKE_API texbake_status texbake_job_run(texbake_job *job);

/* Outputs, named by the paths that the command would write. */

typedef enum texbake_output_role {
    TEXBAKE_OUTPUT_IMAGE,
    TEXBAKE_OUTPUT_DESCRIPTOR, /* describes the images, and is valid only beside them */
    TEXBAKE_OUTPUT_REPORT      /* stands alone, and is valid even if the job fails */
} texbake_output_role;

/* They are sorted by role and then by name. An index past the count gives NULL or 0. */
TEXBAKE_API size_t texbake_job_get_output_count(const texbake_job *job);
TEXBAKE_API const char *texbake_job_get_output_name(const texbake_job *job, size_t index);
TEXBAKE_API const uint8_t *texbake_job_get_output_bytes(const texbake_job *job, size_t index);
TEXBAKE_API size_t texbake_job_get_output_size(const texbake_job *job, size_t index);

/* Takes each output as soon as it is made, so that the job holds none. Calls come from any of the
 * job's threads, and overlap. The host discards the images and descriptors if the run fails. */
typedef bool texbake_output_callback(void *user, const char *name, texbake_output_role role,
                                     const uint8_t *bytes, size_t size, texbake_reply *reply);

TEXBAKE_API void texbake_job_set_output_callback(texbake_job *job,
                                                 texbake_output_callback *callback, void *user);

/* Diagnostics of the last call. If it failed, the last diagnostic says why. */

typedef enum texbake_severity { TEXBAKE_SEVERITY_NOTE, TEXBAKE_SEVERITY_ERROR } texbake_severity;

typedef enum texbake_diagnostic_field {
    TEXBAKE_DIAGNOSTIC_CODE, /* stable, such as "missing-glyph" */
    TEXBAKE_DIAGNOSTIC_MESSAGE,
    TEXBAKE_DIAGNOSTIC_OPTION, /* this and the rest are NULL where they do not apply */
    TEXBAKE_DIAGNOSTIC_FILE,
    TEXBAKE_DIAGNOSTIC_KEY,
    TEXBAKE_DIAGNOSTIC_LOCALE
} texbake_diagnostic_field;

TEXBAKE_API size_t texbake_job_get_diagnostic_count(const texbake_job *job);
TEXBAKE_API texbake_severity texbake_job_get_diagnostic_severity(const texbake_job *job,
                                                                 size_t index);
TEXBAKE_API const char *texbake_job_get_diagnostic_text(const texbake_job *job, size_t index,
                                                        texbake_diagnostic_field field);
/* From 1, or 0 where it does not apply. */
TEXBAKE_API size_t texbake_job_get_diagnostic_line(const texbake_job *job, size_t index);

/* The message of the diagnostic that says why the last call failed, or "" if it did not. */
TEXBAKE_API const char *texbake_job_get_error(const texbake_job *job);

/* A job as a style, for drawing strings at run time. It needs no text and no output. Its fonts stay
 * open and its caches warm until an option or an input changes, or the job is validated or run. */

/* Gives the job's own context and style, for texbake_render(), a live atlas and the like. */
TEXBAKE_API texbake_status texbake_job_open_style(texbake_job *job, texbake_context **context,
                                                  const texbake_style **style);

/* Draws a string as texbake_render() does. The job owns the pixels. */
TEXBAKE_API texbake_status texbake_job_draw(texbake_job *job, const char *text, size_t length,
                                            const uint8_t **pixels, int *width, int *height);

#endif
