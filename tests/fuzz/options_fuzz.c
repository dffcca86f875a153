/* Command lines. Each line of the input is an argument. */
#include "fuzz.h"

#include "catalog/table_builder.h"
#include "cli/arguments.h"

/* the most memory that reading takes */
constexpr int FIXED_BYTES = 48 << 10;
constexpr int BYTES_PER_BYTE = 32;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    txb_env env = {};
    txb_string text = {};
    char **arguments = calloc(size + 1, sizeof *arguments);
    REQUIRE(arguments && txb_append(&env, &text, data, size));
    for (char **next = arguments; (*next = txb_take_line(&text.items));)
        next++;

    txb_job_config config;
    if (!command_succeeded(&env, parse_arguments(&env, arguments, &config)))
        REQUIRE(env.status == TEXBAKE_ERROR_ARGUMENT);
    else if (config.mode < TXB_MODE_HELP)
        check_job(&config);
    REQUIRE(env.scratch.held <= FIXED_BYTES + BYTES_PER_BYTE * size);
    txb_env_deinit(&env);
    free(arguments);
    return 0;
}
