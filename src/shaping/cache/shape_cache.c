#include "shaping/cache/shape_cache.h"

#include "base/memory.h"
#include "shaping/cache/pair_cache.h"
#include "shaping/cache/word_cache.h"

/* Analyzing a font's lookups costs more than shaping a few runs. */
constexpr int MIN_RUN_COUNT_FOR_ANALYSIS = 16;

void txb_shape_cache_init(txb_shape_cache *cache, txb_env *env, size_t budget)
{
    *cache = (txb_shape_cache){.entries = {.allocator = &env->allocator, .budget = budget}};
    txb_shaper_init(&cache->shaper, env);
}

static void free_config(txb_env *env, txb_shape_cache_config *config)
{
    if (!config)
        return;
    txb_lookup_analysis_free(env, config->analysis);
    txb_release(&env->allocator, config->link_index);
    txb_release(&env->allocator, config->pair_cache);
    txb_release(&env->allocator, config);
}

void txb_shape_cache_deinit(txb_shape_cache *cache)
{
    for (size_t i = 0; i < TXB_MAX_SHAPE_CACHE_CONFIG_COUNT; i++)
        free_config(cache->shaper.env, cache->configs[i]);
    txb_cache_clear(&cache->entries);
    txb_shaper_deinit(&cache->shaper);
}

static txb_shape_cache_config *find_or_add_config(txb_shape_cache *cache,
                                                  const txb_shape_request *request)
{
    const txb_shape_settings *settings = request->settings;
    for (size_t i = 0; i < TXB_MAX_SHAPE_CACHE_CONFIG_COUNT && cache->configs[i]; i++) {
        txb_shape_cache_config *config = cache->configs[i];
        if (config->font_serial == request->font->serial && config->script == request->script &&
            config->direction == txb_get_shape_direction(request) &&
            config->language == settings->language &&
            txb_hash128_equals(config->features, settings->key))
            return config;
    }
    txb_shape_cache_config *config = txb_heap_allocate(cache->shaper.env, sizeof *config);
    if (!config)
        return nullptr;
    *config = (txb_shape_cache_config){.font_serial = request->font->serial,
                                       .script = request->script,
                                       .direction = txb_get_shape_direction(request),
                                       .language = settings->language,
                                       .features = settings->key,
                                       .shaper = &cache->shaper,
                                       .entries = &cache->entries,
                                       .serial = cache->next_config_serial++};
    txb_shape_cache_config **oldest =
        &cache->configs[config->serial % TXB_MAX_SHAPE_CACHE_CONFIG_COUNT];
    free_config(cache->shaper.env, *oldest);
    *oldest = config;
    return config;
}

/* Returns NULL unless the request's lookups have been analyzed. */
static txb_shape_cache_config *find_analyzed_config(txb_shape_cache *cache,
                                                    const txb_shape_request *request)
{
    txb_shape_cache_config *config = find_or_add_config(cache, request);
    if (config && config->run_count < MIN_RUN_COUNT_FOR_ANALYSIS &&
        ++config->run_count == MIN_RUN_COUNT_FOR_ANALYSIS)
        config->analysis = txb_lookup_analysis_create(cache->shaper.env, request);
    return config && config->analysis ? config : nullptr;
}

bool txb_shape_cached(txb_shape_cache *cache, const txb_shape_request *request, txb_shaped *shaped)
{
    /* If a fast path fails, the shaper gives the result or reports the cause. */
    txb_shape_cache_config *config =
        cache->entries.budget ? find_analyzed_config(cache, request) : nullptr;
    return (config && (txb_pair_cache_shape(config, request, shaped) ||
                       txb_word_cache_shape(config, request, shaped))) ||
           txb_shape(&cache->shaper, request, shaped);
}
