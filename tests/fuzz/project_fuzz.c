/* Project files, as far as complete jobs. No job is run. */
#include "fuzz.h"

#include <unistd.h>

#include "base/slice.h"
#include "cli/build/project_file.h"

/* The file has no name in any directory, so nothing is left of it after a crash. */
static const char *store(txb_env *env, const uint8_t *data, size_t size)
{
    static FILE *file;
    if (!file)
        file = tmpfile();
    REQUIRE(file && pwrite(fileno(file), data, size, 0) == (ssize_t)size);
    REQUIRE(ftruncate(fileno(file), (off_t)size) == 0);
    return txb_format(env, "/dev/fd/%d", fileno(file));
}

static void check_jobs(const project_jobs *jobs)
{
    for (size_t i = 0; i < jobs->count; i++) {
        const project_job *read = &jobs->items[i];
        REQUIRE(read->name[0] && is_utf8(read->name, strlen(read->name)));
        REQUIRE(read->config.mode <= TXB_MODE_SHAPED_ATLAS);
        for (size_t j = 0; j < i; j++)
            REQUIRE(strcmp(jobs->items[j].name, read->name) != 0);
        for (size_t j = 0; j < read->inputs.count; j++)
            REQUIRE(!txb_is_standard_stream(read->inputs.items[j]));
        check_job(&read->config);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    txb_env env = {};
    const char *path = store(&env, data, size);
    project_jobs jobs = {};
    if (command_succeeded(&env, read_project_file(&env, shared_context(), path, "/out", &jobs)))
        check_jobs(&jobs);
    else
        REQUIRE(txb_starts_with(env.message, path));
    txb_env_deinit(&env);
    return 0;
}
