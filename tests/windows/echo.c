/* Prints each argument and a zero byte, and then copies standard input to standard output. */
#include <stdio.h>

#include "cli/system/file_write.h"
#include "cli/system/process.h"

static int echo(char *const *arguments)
{
    for (; *arguments; arguments++)
        printf("%s%c", *arguments, '\0');
    (void)fprintf(stderr, "terminal: %d\n", txb_is_terminal(stdout));
    txb_env env = {};
    txb_file input = {};
    bool is_copied = fflush(stdout) == 0 && txb_file_open(&env, nullptr, SIZE_MAX, &input) &&
                     txb_file_write_through(
                         &env, nullptr,
                         txb_get_slice_source(&(txb_slice){(const char *)input.bytes, input.size}));
    txb_file_close(&env, &input);
    txb_env_deinit(&env);
    return is_copied ? 0 : 1;
}

int main(int count, char **arguments)
{
    (void)count;
    return txb_process_run(echo, arguments);
}
