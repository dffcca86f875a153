#include "job/config.h"

#include <string.h>

#include "base/math.h"
#include "base/slice.h"
#include "platform/thread.h"

txb_job_config txb_config_get_default(void)
{
    txb_job_config config = {.mode = TXB_MODE_TEXTURE,
                             .style = texbake_style_default(),
                             .atlas = texbake_atlas_options_default()};
    config.atlas.formats = 0; /* --format adds to it */
    return config;
}

size_t txb_config_get_thread_count(const txb_job_config *config, size_t task_count)
{
    size_t count = config->threads ? (size_t)config->threads : txb_get_core_count();
    return TXB_MAX(TXB_MIN(TXB_MIN(count, task_count), (size_t)TEXBAKE_MAX_THREADS), 1U);
}

bool txb_is_standard_stream(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

bool txb_is_builtin_font(const char *path)
{
    return txb_starts_with(path, "builtin:");
}
