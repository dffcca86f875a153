/* What nearly every function needs: memory, scratch space and somewhere to put an error.
 *
 * A function that takes an env and returns false or NULL has recorded why, so its caller only
 * passes the failure up. Scratch memory lasts until the public call ends, so nothing frees it. */
#ifndef TXB_BASE_ENV_H
#define TXB_BASE_ENV_H

#include <stdarg.h>

#include "base/arena.h"

/* To MinGW's gcc, "printf" means Microsoft's, without %zu. */
#ifdef __clang__
#define TXB_PRINTF(at, first) __attribute__((format(printf, at, first)))
#else
#define TXB_PRINTF(at, first) __attribute__((format(gnu_printf, at, first)))
#endif

constexpr int TXB_MESSAGE_BYTES = 1024;

/* An all-zero env uses malloc and is ready. */
typedef struct txb_env {
    texbake_allocator allocator;
    txb_arena scratch;
    bool use_avx2; /* picks between the builds of each kernel; see platform/cpu.h */

    /* The last failure. The strings are static. */
    texbake_status status;
    const char *code;   /* see texbake_error_code() */
    const char *option; /* the name of the job option at fault, or NULL */
    size_t line;        /* of the input, from 1; 0 if there is none */
    char message[TXB_MESSAGE_BYTES];
} txb_env;

void txb_env_deinit(txb_env *env);

/* Sets `code` to the general one of `status`, and clears `option` and `line`. The arguments may
 * include env->message. */
void txb_record_failure(txb_env *env, texbake_status status, const char *format, ...)
    TXB_PRINTF(3, 4);

/* Records a failure and is false. A macro, so that static analysis sees the value. */
#define TXB_FAIL(env, status, ...) (txb_record_failure(env, status, __VA_ARGS__), false)
#define TXB_FAIL_CODE(env, status, specific_code, ...) \
    (txb_record_failure(env, status, __VA_ARGS__), (env)->code = (specific_code), false)
#define TXB_FAIL_MEMORY(env) TXB_FAIL(env, TEXBAKE_ERROR_MEMORY, "out of memory")

/* Copies the failure of `source` to `env`, and returns false. */
static inline bool txb_copy_failure(txb_env *env, const txb_env *source)
{
    txb_record_failure(env, source->status, "%s", source->message);
    env->code = source->code;
    env->option = source->option;
    env->line = source->line;
    return false;
}

/* Puts "PREFIX: " before the message of the recorded failure, and returns false. */
static inline bool txb_prefix_failure(txb_env *env, const char *prefix)
{
    txb_env failure = *env;
    txb_record_failure(env, env->status, "%s: %s", prefix, env->message);
    env->code = failure.code;
    env->option = failure.option;
    env->line = failure.line;
    return false;
}

/* Uninitialised memory that outlives the call; free it with txb_release(). */
void *txb_heap_allocate(txb_env *env, size_t size);

/* Scratch memory for `count` items, uninitialised or zeroed. */
void *txb_scratch_allocate(txb_env *env, size_t count, size_t item_size);
void *txb_scratch_allocate_zeroed(txb_env *env, size_t count, size_t item_size);

/* A copy of a string, or a formatted one, in scratch memory. */
char *txb_copy_text(txb_env *env, const char *text);
char *txb_format(txb_env *env, const char *format, ...) TXB_PRINTF(2, 3);
char *txb_format_list(txb_env *env, const char *format, va_list arguments) TXB_PRINTF(2, 0);

#endif
