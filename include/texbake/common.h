/* Types that every part of texbake shares: the version, statuses, memory hooks and colours. */
#ifndef TEXBAKE_COMMON_H
#define TEXBAKE_COMMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TEXBAKE_VERSION_MAJOR 0
#define TEXBAKE_VERSION_MINOR 2
#define TEXBAKE_VERSION_PATCH 0

/* CMake defines TEXBAKE_SHARED for the users of a DLL. Without it a call takes one more jump. */
#if defined(_WIN32) && defined(TEXBAKE_BUILDING_SHARED)
#define TEXBAKE_VISIBLE __declspec(dllexport)
#elif defined(_WIN32) && defined(TEXBAKE_SHARED)
#define TEXBAKE_VISIBLE __declspec(dllimport)
#elif defined(__GNUC__) && defined(TEXBAKE_BUILDING_SHARED)
#define TEXBAKE_VISIBLE __attribute__((visibility("default")))
#else
#define TEXBAKE_VISIBLE
#endif

#ifdef __cplusplus
#define TEXBAKE_API extern "C" TEXBAKE_VISIBLE
#else
#define TEXBAKE_API TEXBAKE_VISIBLE
#endif

/* Input past one of these gives TEXBAKE_ERROR_LIMIT. */
enum {
    TEXBAKE_MAX_TEXT_BYTES = 1 << 20,
    TEXBAKE_MAX_FILE_BYTES = 256 << 20,
    TEXBAKE_MAX_FONT_SIZE = 4096,
    TEXBAKE_MAX_IMAGE_SIDE = 16384,
    TEXBAKE_MAX_OUTLINE = 512,
    TEXBAKE_MAX_BLUR = 255,
    TEXBAKE_MAX_SCALE = 16,
    TEXBAKE_MAX_RANGE = 256,
    TEXBAKE_MAX_MARKUP_DEPTH = 64
};

/* Every status but TEXBAKE_OK comes with a message that names the cause. */
typedef enum texbake_status {
    TEXBAKE_OK,
    TEXBAKE_ERROR_ARGUMENT,    /* a value is out of range, malformed or NULL */
    TEXBAKE_ERROR_MEMORY,      /* an allocation failed */
    TEXBAKE_ERROR_FILE,        /* a file could not be read or written */
    TEXBAKE_ERROR_DATA,        /* a font or other file is damaged, or is of another kind */
    TEXBAKE_ERROR_TEXT,        /* the text is not UTF-8, or its markup is wrong */
    TEXBAKE_ERROR_LIMIT,       /* the input or the result is too large */
    TEXBAKE_ERROR_UNSUPPORTED, /* the input is valid, in a format that texbake cannot draw */
    TEXBAKE_ERROR_CANCELLED    /* the caller's callback asked to stop */
} texbake_status;

/* Called often, on the calling thread. `stage` is a word such as "glyphs". */
typedef void texbake_progress(void *user, const char *stage, size_t done, size_t total);

/* Called after each progress report. Returning true ends the call with TEXBAKE_ERROR_CANCELLED. */
typedef bool texbake_cancellation(void *user);

/* Memory hooks. Leave both functions NULL for malloc and free. */
typedef struct texbake_allocator {
    void *(*allocate)(void *user, size_t size); /* aligned as by malloc; NULL on failure */
    void (*release)(void *user, void *block);   /* never given NULL */
    void *user;
} texbake_allocator;

/* sRGB with straight alpha, as a colour picker shows it. */
typedef struct texbake_color {
    uint8_t r, g, b, a;
} texbake_color;

#endif
