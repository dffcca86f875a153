#include <errno.h>
#include <stdio.h>

#include "cli/arguments.h"
#include "cli/build/depfile.h"
#include "cli/build/project.h"
#include "cli/help.h"
#include "cli/system/process.h"
#include "job/option.h"

enum { EXIT_DONE, EXIT_JOB_FAILED, EXIT_WRONG_USAGE };

static bool run_config(txb_env *env, const txb_job_config *config)
{
    switch (config->mode) {
    case TXB_MODE_HELP:
        print_help();
        return true;
    case TXB_MODE_VERSION:
        return print_versions(env);
    case TXB_MODE_PROJECT:
        return run_project(env, config);
    default:
        if (txb_is_standard_stream(config->output) && txb_is_terminal(stdout))
            return TXB_USAGE_ERROR(env, "-o - would write an image to the terminal; redirect it");
        return config->depfile ? run_with_depfile(env, config)
                               : run_job(env, config, &(build_hooks){});
    }
}

static bool flush_standard_output(txb_env *env)
{
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           txb_file_fail(env, "write", "standard output", errno);
}

static int run_command(char *const *arguments)
{
    txb_env env = {};
    txb_job_config config;
    bool is_done = parse_arguments(&env, arguments, &config) && run_config(&env, &config) &&
                   flush_standard_output(&env);
    txb_env_deinit(&env);
    if (is_done)
        return EXIT_DONE;
    (void)fprintf(stderr, "texbake: %s\n", env.message);
    return env.status == TEXBAKE_ERROR_ARGUMENT ? EXIT_WRONG_USAGE : EXIT_JOB_FAILED;
}

int main(int count, char **arguments)
{
    (void)count;
    return txb_process_run(run_command, arguments);
}
