#include "atlas/worker_pool.h"

#include "layout/fallback.h"
#include "platform/thread.h"

constexpr int GLYPHS_PER_WORKER = 32; /* fewer do not repay opening the fonts again */
constexpr int GLYPH_CACHE_BYTES =
    1 << 20; /* an image is used a few times in a row, and then never again */

static bool copy_fonts(txb_worker *worker, const texbake_style *style)
{
    size_t count = style->fallback_count + 1;
    texbake_font **copies = txb_worker_allocate_result(worker, count * sizeof(texbake_font *));
    if (!copies)
        return false;
    for (size_t i = 0; i < count; i++) {
        copies[i] =
            txb_font_copy(&worker->fonts, txb_style_get_font(style, i), (txb_font_changes){});
        if (!copies[i])
            return false;
        copies[i]->next = worker->fonts.first; /* so that it is closed with the others */
        worker->fonts.first = copies[i];
    }
    worker->style = *style;
    worker->style.font = copies[0];
    worker->style.fallbacks = copies + 1;
    return true;
}

static bool init_worker(txb_worker *worker, const texbake_style *style, txb_icons icons)
{
    txb_env *env = &worker->env;
    worker->glyphs =
        (txb_glyph_cache){env, {.allocator = &env->allocator, .budget = GLYPH_CACHE_BYTES}};
    worker->engine.icons = icons;
    worker->engine.unicode.env = env;
    txb_shape_cache_init(&worker->engine.shape_cache, env, 0);
    return txb_fonts_init(&worker->fonts, env) && copy_fonts(worker, style);
}

bool txb_worker_pool_init(txb_worker_pool *pool, txb_env *env, const texbake_style *style,
                          txb_icons icons, const texbake_atlas_options *options, size_t glyph_count)
{
    size_t count = (size_t)options->threads;
    if (!count)
        count = env->allocator.allocate ? 1 : txb_get_core_count();
    count = TXB_MIN(count, glyph_count / GLYPHS_PER_WORKER + 1);
    *pool = (txb_worker_pool){.env = env};
    txb_progress_callbacks progress = {options->progress, options->is_cancelled, options->user};
    if (!txb_task_pool_init(&pool->tasks, env, progress, sizeof(txb_worker), count))
        return false;
    pool->workers = pool->tasks.workers;
    while (pool->count < count) {
        txb_worker *worker = &pool->workers[pool->count++];
        if (!init_worker(worker, style, icons))
            return txb_copy_failure(env, &worker->env);
    }
    return true;
}

void txb_worker_pool_deinit(txb_worker_pool *pool)
{
    for (size_t i = 0; i < pool->count; i++) {
        txb_worker *worker = &pool->workers[i];
        txb_shape_cache_deinit(&worker->engine.shape_cache);
        txb_unicode_deinit(&worker->engine.unicode);
        txb_cache_clear(&worker->glyphs.cache);
        txb_fonts_deinit(&worker->fonts);
        txb_arena_reset(&worker->results, &worker->env.allocator, 0);
    }
    txb_task_pool_deinit(&pool->tasks);
}

typedef struct task_binding {
    txb_worker_task *task;
    void *shared;
} task_binding;

static bool run_bound_task(void *worker, void *shared, size_t index)
{
    const task_binding *binding = shared;
    return binding->task(worker, binding->shared, index);
}

bool txb_worker_pool_run(txb_worker_pool *pool, const char *stage, txb_worker_task *task,
                         void *shared, size_t task_count)
{
    return txb_task_pool_run(&pool->tasks, stage, run_bound_task, &(task_binding){task, shared},
                             task_count);
}

void *txb_worker_allocate_result(txb_worker *worker, size_t size)
{
    void *block = txb_arena_allocate(&worker->results, &worker->env.allocator, size);
    if (!block)
        (void)TXB_FAIL_MEMORY(&worker->env);
    return block;
}
