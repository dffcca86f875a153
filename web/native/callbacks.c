/* Connects a job's callbacks to JavaScript. The bodies of EM_JS serve only the command, which never
 * calls them; src/module.ts supplies the API's. */
#include <emscripten.h>

#include <texbake/job.h>

void connect_job_callbacks(texbake_job *job);

EM_JS(bool, host_read_input, (void *job, const char *name, texbake_reply *reply), {})
EM_JS(bool, host_report_progress, (void *job, const char *stage, size_t done, size_t total), {})

EMSCRIPTEN_KEEPALIVE void connect_job_callbacks(texbake_job *job)
{
    texbake_job_set_input_callback(job, host_read_input, job);
    texbake_job_set_progress_callback(job, host_report_progress, job);
}
