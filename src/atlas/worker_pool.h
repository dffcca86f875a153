/* The threads of a bake. A font belongs to one thread at a time, so each worker has copies. */
#ifndef TXB_ATLAS_WORKER_POOL_H
#define TXB_ATLAS_WORKER_POOL_H

#include <texbake/atlas.h>

#include "glyph/glyph_cache.h"
#include "layout/layout.h"
#include "platform/task_pool.h"

typedef struct txb_worker {
    txb_env env; /* its scratch memory is given back after each task */
    txb_fonts fonts;
    txb_glyph_cache glyphs;
    txb_layout_engine engine;
    texbake_style style; /* with this worker's fonts */
    txb_arena results;
} txb_worker;

typedef struct txb_worker_pool {
    txb_env *env; /* of the caller */
    txb_task_pool tasks;
    txb_worker *workers;
    size_t count;
} txb_worker_pool;

/* The workers borrow the icons. Deinitialize the pool even if this fails. */
bool txb_worker_pool_init(txb_worker_pool *pool, txb_env *env, const texbake_style *style,
                          txb_icons icons, const texbake_atlas_options *options,
                          size_t glyph_count);
void txb_worker_pool_deinit(txb_worker_pool *pool);

/* A task's result must not depend on which worker does it. */
typedef bool txb_worker_task(txb_worker *worker, void *shared, size_t index);

/* Reports progress under the name of `stage`, and passes a worker's failure on to the caller. */
bool txb_worker_pool_run(txb_worker_pool *pool, const char *stage, txb_worker_task *task,
                         void *shared, size_t task_count);

/* Uninitialised memory that lasts until the pool is deinitialized. */
void *txb_worker_allocate_result(txb_worker *worker, size_t size);

#endif
