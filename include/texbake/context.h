/* A context owns fonts, icons, caches and scratch memory. One thread at a time may use it.
 * Contexts share nothing, so give each thread its own. */
#ifndef TEXBAKE_CONTEXT_H
#define TEXBAKE_CONTEXT_H

#include <texbake/common.h>

typedef struct texbake_context texbake_context;

typedef struct texbake_context_options {
    /* Serves texbake and FreeType. HarfBuzz, ICU and cJSON have no per-context hook. */
    texbake_allocator allocator;
    /* The most bytes of caches and scratch memory kept between calls; open fonts and icons come on
     * top. It changes speed only, never a picture. The default is 32 MiB. */
    size_t cache_budget;
} texbake_context_options;

TEXBAKE_API texbake_context_options texbake_context_options_default(void);

/* Takes NULL for the default options. Returns NULL if memory runs out or only one hook is set. */
TEXBAKE_API texbake_context *texbake_context_create(const texbake_context_options *options);

/* Also closes the context's fonts. Images and layouts outlive it. Accepts NULL. */
TEXBAKE_API void texbake_context_destroy(texbake_context *context);

/* Why the last call on the context failed, or "" if it did not. Valid until the next call. */
TEXBAKE_API const char *texbake_error(const texbake_context *context);

/* A stable name for the cause of that failure, such as "invalid-markup", or "" if there was none.
 * It is more specific than the status, and unlike the message it is meant for programs. */
TEXBAKE_API const char *texbake_error_code(const texbake_context *context);

/* The line of the input at which that failure was found, from 1, or 0 if it has none. */
TEXBAKE_API size_t texbake_error_line(const texbake_context *context);

/* The bytes that count against the cache budget now. */
TEXBAKE_API size_t texbake_context_cache_bytes(const texbake_context *context);

typedef struct texbake_version {
    int major, minor, patch;
} texbake_version;

/* The same input gives the same bytes wherever these versions are the same. */
typedef struct texbake_versions {
    texbake_version texbake, freetype, harfbuzz, icu;
} texbake_versions;

TEXBAKE_API texbake_versions texbake_context_versions(const texbake_context *context);

#endif
