#include "job/diagnostics.h"

#include "base/json_write.h"
#include "base/utf8.h"

bool txb_job_add_diagnostic(texbake_job *job, txb_diagnostic diagnostic, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = txb_format_list(&job->env, format, arguments);
    va_end(arguments);
    if (!message)
        return false;
    txb_utf8_sanitize(message);
    diagnostic.message = message;
    return TXB_PUSH(&job->env, &job->diagnostics, diagnostic);
}

const txb_diagnostic *txb_job_get_diagnostic(const texbake_job *job, size_t index)
{
    if (index < job->diagnostics.count)
        return &job->diagnostics.items[index];
    return index == job->diagnostics.count && job->failure.code ? &job->failure : nullptr;
}

/* A file name need not be UTF-8, as JSON must be. */
static void add_optional_string(txb_json *json, cJSON *object, const char *name, const char *value)
{
    char *copy = value ? txb_copy_text(json->env, value) : nullptr;
    json->failed |= value && !copy;
    if (!copy)
        return;
    txb_utf8_sanitize(copy);
    txb_json_add_string(json, object, name, copy);
}

bool txb_job_format_report(txb_env *env, const texbake_job *job, txb_slice *text)
{
    txb_json json = txb_json_start(env, "texbake-report", 1);
    cJSON *list = txb_json_add_array(&json, json.root, "diagnostics");
    const txb_diagnostic *diagnostic = nullptr;
    for (size_t i = 0; (diagnostic = txb_job_get_diagnostic(job, i)); i++) {
        cJSON *object = txb_json_append_object(&json, list);
        txb_json_add_string(&json, object, "severity",
                            diagnostic->severity == TEXBAKE_SEVERITY_ERROR ? "error" : "note");
        txb_json_add_string(&json, object, "code", diagnostic->code);
        txb_json_add_string(&json, object, "message", diagnostic->message);
        add_optional_string(&json, object, "option", diagnostic->option);
        add_optional_string(&json, object, "file", diagnostic->file);
        if (diagnostic->line)
            txb_json_add_fields(&json, object,
                                &(txb_json_field)TXB_NUMBER("line", diagnostic->line), 1);
        add_optional_string(&json, object, "key", diagnostic->key);
        add_optional_string(&json, object, "locale", diagnostic->locale);
    }
    return txb_json_finish(&json, text);
}
