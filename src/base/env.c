#include "base/env.h"

#include <stdckdint.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/utf8.h"

static const char *const general_codes[] = {
    [TEXBAKE_OK] = "",
    [TEXBAKE_ERROR_ARGUMENT] = "invalid-argument",
    [TEXBAKE_ERROR_MEMORY] = "out-of-memory",
    [TEXBAKE_ERROR_FILE] = "file-error",
    [TEXBAKE_ERROR_DATA] = "invalid-data",
    [TEXBAKE_ERROR_TEXT] = "invalid-text",
    [TEXBAKE_ERROR_LIMIT] = "limit-exceeded",
    [TEXBAKE_ERROR_UNSUPPORTED] = "unsupported",
    [TEXBAKE_ERROR_CANCELLED] = "cancelled",
};

void txb_env_deinit(txb_env *env)
{
    txb_arena_reset(&env->scratch, &env->allocator, 0);
}

void txb_record_failure(txb_env *env, texbake_status status, const char *format, ...)
{
    char message[TXB_MESSAGE_BYTES] = "";
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    txb_utf8_sanitize(message);
    memcpy(env->message, message, sizeof message);
    env->status = status;
    env->code = general_codes[status];
    env->option = nullptr;
    env->line = 0;
}

static void *checked(txb_env *env, void *block)
{
    if (!block)
        (void)TXB_FAIL_MEMORY(env);
    return block;
}

void *txb_heap_allocate(txb_env *env, size_t size)
{
    return checked(env, txb_allocate(&env->allocator, size));
}

void *txb_scratch_allocate(txb_env *env, size_t count, size_t item_size)
{
    size_t size = 0;
    if (ckd_mul(&size, count, item_size))
        return checked(env, nullptr);
    return checked(env, txb_arena_allocate(&env->scratch, &env->allocator, size));
}

void *txb_scratch_allocate_zeroed(txb_env *env, size_t count, size_t item_size)
{
    void *items = txb_scratch_allocate(env, count, item_size);
    return items ? memset(items, 0, count * item_size) : nullptr;
}

char *txb_copy_text(txb_env *env, const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = txb_scratch_allocate(env, size, 1);
    return copy ? memcpy(copy, text, size) : nullptr;
}

char *txb_format_list(txb_env *env, const char *format, va_list arguments)
{
    va_list copy;
    va_copy(copy, arguments);
    int length = vsnprintf(nullptr, 0, format, copy);
    va_end(copy);
    char *text =
        length < 0 ? checked(env, nullptr) : txb_scratch_allocate(env, (size_t)length + 1, 1);
    if (text)
        (void)vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}

char *txb_format(txb_env *env, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = txb_format_list(env, format, arguments);
    va_end(arguments);
    return text;
}
