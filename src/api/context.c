#include "api/context.h"

#include "base/memory.h"
#include "platform/cpu.h"

/* Sixteenths of the cache budget. */
constexpr int GLYPH_SHARE = 8;
constexpr int SCRATCH_SHARE = 4;
constexpr int DISPLAY_LIST_SHARE = 3;
constexpr int SHAPING_SHARE = 1;
constexpr int ALL_SHARES = 16;

texbake_context_options texbake_context_options_default(void)
{
    return (texbake_context_options){.cache_budget = 32 << 20};
}

texbake_context *texbake_context_create(const texbake_context_options *options)
{
    texbake_context_options chosen = options ? *options : texbake_context_options_default();
    if (!chosen.allocator.allocate != !chosen.allocator.release)
        return nullptr;
    texbake_context *context = txb_allocate(&chosen.allocator, sizeof *context);
    if (!context)
        return nullptr;
    memset(context, 0, sizeof *context);
    txb_env *env = &context->env;
    env->allocator = chosen.allocator;
    env->use_avx2 = txb_cpu_has_avx2();

    size_t share = chosen.cache_budget / ALL_SHARES;
    context->scratch_budget = SCRATCH_SHARE * share;
    context->glyphs =
        (txb_glyph_cache){env, {.allocator = &env->allocator, .budget = GLYPH_SHARE * share}};
    context->display_lists =
        (txb_cache){.allocator = &env->allocator, .budget = DISPLAY_LIST_SHARE * share};
    context->engine.unicode.env = env;
    txb_shape_cache_init(&context->engine.shape_cache, env, SHAPING_SHARE * share);
    if (txb_fonts_init(&context->fonts, env))
        return context;
    texbake_context_destroy(context);
    return nullptr;
}

void texbake_context_destroy(texbake_context *context)
{
    if (!context)
        return;
    txb_shape_cache_deinit(&context->engine.shape_cache);
    txb_unicode_deinit(&context->engine.unicode);
    txb_icons_deinit(&context->env, &context->engine.icons);
    txb_cache_clear(&context->display_lists);
    txb_cache_clear(&context->glyphs.cache);
    txb_fonts_deinit(&context->fonts);
    txb_env_deinit(&context->env);
    texbake_allocator allocator = context->env.allocator;
    txb_release(&allocator, context);
}

const char *texbake_error(const texbake_context *context)
{
    if (!context)
        return "there is no context: texbake_context_create() failed, or was not called";
    return context->env.status == TEXBAKE_OK ? "" : context->env.message;
}

const char *texbake_error_code(const texbake_context *context)
{
    return context && context->env.status != TEXBAKE_OK ? context->env.code : "";
}

size_t texbake_error_line(const texbake_context *context)
{
    return context && context->env.status != TEXBAKE_OK ? context->env.line : 0;
}

size_t texbake_context_cache_bytes(const texbake_context *context)
{
    if (!context)
        return 0;
    return txb_cache_bytes(&context->glyphs.cache) + txb_cache_bytes(&context->display_lists) +
           txb_cache_bytes(&context->engine.shape_cache.entries) + context->env.scratch.held;
}

texbake_versions texbake_context_versions(const texbake_context *context)
{
    texbake_versions versions = {
        .texbake = {TEXBAKE_VERSION_MAJOR, TEXBAKE_VERSION_MINOR, TEXBAKE_VERSION_PATCH},
        .icu = txb_unicode_get_version(),
    };
    FT_Library_Version(context ? context->fonts.freetype : nullptr, &versions.freetype.major,
                       &versions.freetype.minor, &versions.freetype.patch);
    unsigned parts[3];
    hb_version(&parts[0], &parts[1], &parts[2]);
    versions.harfbuzz = (texbake_version){(int)parts[0], (int)parts[1], (int)parts[2]};
    return versions;
}

bool txb_call_begin(texbake_context *context)
{
    if (!context)
        return false;
    context->env.status = TEXBAKE_OK;
    txb_arena_rewind(&context->env.scratch, (txb_mark){});
    context->fonts.call_index++;
    return !context->fonts.needs_recovery || txb_fonts_recover(&context->fonts);
}

texbake_status txb_call_end(texbake_context *context, bool succeeded)
{
    if (!context)
        return TEXBAKE_ERROR_ARGUMENT;
    txb_arena_reset(&context->env.scratch, &context->env.allocator, context->scratch_budget);
    if (succeeded)
        context->env.status = TEXBAKE_OK;
    return context->env.status;
}

bool txb_copy_to_buffer(texbake_context *context, txb_slice bytes, texbake_buffer *buffer)
{
    uint8_t *copy = txb_heap_allocate(&context->env, bytes.length + 1);
    if (!copy)
        return false;
    memcpy(copy, bytes.text, bytes.length);
    copy[bytes.length] = 0;
    *buffer = (texbake_buffer){copy, bytes.length, context->env.allocator};
    return true;
}
