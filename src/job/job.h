/* The state of a job. Its code uses no stdio and no file system: the host supplies every input, and
 * takes every output. Failures are recorded in `env`, where TEXBAKE_ERROR_ARGUMENT means wrong
 * usage. */
#ifndef TXB_JOB_JOB_H
#define TXB_JOB_JOB_H

#include "base/chunks.h"
#include "job/settings.h"
#include "platform/file.h"
#include "platform/task_pool.h"
#include "platform/thread.h"

/* See texbake_diagnostic_field. */
typedef struct txb_diagnostic {
    texbake_severity severity;
    const char *code, *message;
    const char *option, *file, *key, *locale;
    size_t line;
} txb_diagnostic;

typedef struct txb_job_input {
    const char *name;
    txb_file file;         /* its bytes; owns them only if the host named a file */
    const char *font_path; /* replaces `file` for a font that the library opens itself */
    bool is_directory;
    txb_string_list entries; /* of a directory, sorted; a subdirectory's name ends with a slash */
} txb_job_input;

/* An input of texbake_job_add_input(), in one allocation with its name and bytes. */
typedef struct txb_stored_input {
    struct txb_stored_input *next;
    const char *name;
    size_t size;
    alignas(max_align_t) uint8_t bytes[];
} txb_stored_input;

typedef struct txb_job_output {
    const char *name;
    texbake_output_role role;
    texbake_buffer contents;
} txb_job_output;

struct texbake_reply {
    txb_env *env;
    txb_job_input *input; /* NULL for an output */
    size_t max_size;
    bool is_font;
    const txb_chunk_source *chunks; /* an output that has no bytes; see `accepts_chunks` */
};

struct texbake_job {
    /* What the host has set. Each env owns the settings beside it. */
    txb_env settings_env, defaults_env;
    txb_settings settings, defaults;
    txb_stored_input *stored_inputs;
    struct {
        texbake_input_callback *read_input;
        texbake_output_callback *write_output;
        texbake_job_progress_callback *report_progress;
        void *input_user, *output_user, *progress_user;
        bool accepts_chunks; /* `write_output` can generate a large output from its reply */
    } host;

    /* The current call and its results, in the scratch memory of `env`. */
    txb_env env;
    txb_job_config config;
    texbake_context *context;
    TXB_ARRAY(txb_job_input *) inputs;
    TXB_ARRAY(txb_diagnostic) diagnostics; /* without the failure of the call */
    txb_diagnostic failure;                /* has no `code` unless the call failed */
    txb_task_pool workers;
    bool is_cancelled;

    txb_mutex output_mutex; /* guards the next two */
    txb_env output_env;
    TXB_ARRAY(txb_job_output) outputs;

    /* For texbake_job_open_style(); the style is open if it has a font. */
    texbake_style style;
    texbake_image image;
};

/* Frees the results of the last call, with its context and inputs. */
void txb_job_reset(texbake_job *job);

/* Returns the status of a call. If it failed, this turns `env`'s failure into a diagnostic. */
texbake_status txb_job_end_call(texbake_job *job, bool succeeded);

/* Returns NULL on failure. The context takes the allocator of `env`. */
texbake_context *txb_job_create_context(txb_env *env);

/* Records the context's failure in `env`, unless `status` is TEXBAKE_OK. */
bool txb_check_status(txb_env *env, const texbake_context *context, texbake_status status);

/* The host's progress callback, in the form that the library's task pools take. */
txb_progress_callbacks txb_job_get_progress_callbacks(texbake_job *job);

#endif
