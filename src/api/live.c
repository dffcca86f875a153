#include "api/render.h"
#include "base/memory.h"
#include "live_atlas/quads.h"

constexpr int MIN_PAGE_SIZE = 16;

struct texbake_live {
    texbake_context *context;
    texbake_allocator allocator;
    txb_live_store store;
};

texbake_live_options texbake_live_options_default(void)
{
    return (texbake_live_options){.page_size = 1024, .page_count = 1, .frames_in_flight = 2};
}

static bool create_live_atlas(texbake_context *context, texbake_live_options options,
                              texbake_live **created)
{
    txb_env *env = &context->env;
    if (!txb_check_range(env, "page_size", options.page_size, MIN_PAGE_SIZE,
                         TEXBAKE_MAX_IMAGE_SIDE) ||
        !txb_check_range(env, "page_count", options.page_count, 1, TEXBAKE_MAX_LIVE_PAGES) ||
        !txb_check_range(env, "frames_in_flight", options.frames_in_flight, 1, INT_MAX))
        return false;
    texbake_live *live = txb_heap_allocate(env, sizeof *live);
    if (!live)
        return false;
    *live = (texbake_live){.context = context, .allocator = env->allocator};
    if (!txb_live_store_init(env, &live->store, options)) {
        texbake_live_destroy(live);
        return false;
    }
    *created = live;
    return true;
}

texbake_status texbake_live_create(texbake_context *context, const texbake_live_options *options,
                                   texbake_live **live)
{
    if (live)
        *live = nullptr;
    texbake_live_options resolved_options = options ? *options : texbake_live_options_default();
    return txb_call_end(context, txb_call_begin(context) && TXB_REQUIRE(context, live) &&
                                     create_live_atlas(context, resolved_options, live));
}

void texbake_live_destroy(texbake_live *live)
{
    if (!live)
        return;
    texbake_allocator allocator = live->allocator;
    txb_live_store_deinit(&allocator, &live->store);
    txb_release(&allocator, live);
}

void texbake_live_begin_frame(texbake_live *live)
{
    if (live)
        live->store.frame++;
}

static bool init_job(texbake_live *live, const char *text, size_t length,
                     const texbake_style *style, txb_live_job *job)
{
    texbake_context *context = live->context;
    job->glyphs = &context->glyphs;
    job->store = &live->store;
    job->display_list = txb_find_display_list(context, text, length, style, &job->style);
    return job->display_list && (!(style->background.a || job->display_list->highlight_count) ||
                                 TXB_FAIL(&context->env, TEXBAKE_ERROR_ARGUMENT,
                                          "a live atlas draws no background or highlight; draw a "
                                          "rectangle behind the quads"));
}

static bool lay_out(texbake_live *live, const char *text, size_t length, const texbake_style *style,
                    texbake_quad *quads, size_t capacity, texbake_live_text *result)
{
    txb_live_job job;
    size_t count = 0;
    if (!init_job(live, text, length, style, &job) ||
        !txb_live_make_quads(&job, quads, capacity, &count))
        return false;
    txb_box box = job.display_list->text_box;
    const texbake_metrics *metrics = &job.display_list->metrics;
    *result = (texbake_live_text){
        .quad_count = count,
        .width = (float)txb_box_width(box),
        .height = (float)txb_box_height(box),
        .image = {(float)-box.left, (float)-box.top, (float)metrics->width, (float)metrics->height},
        .metrics = *metrics,
    };
    return true;
}

texbake_status texbake_live_lay_out(texbake_live *live, const char *text, size_t length,
                                    const texbake_style *style, texbake_quad *quads,
                                    size_t capacity, texbake_live_text *result)
{
    if (result)
        *result = (texbake_live_text){};
    if (!live)
        return TEXBAKE_ERROR_ARGUMENT;
    texbake_context *context = live->context;
    return txb_call_end(context, txb_call_begin(context) && TXB_REQUIRE(context, result) &&
                                     (!capacity || TXB_REQUIRE(context, quads)) &&
                                     lay_out(live, text, length, style, quads, capacity, result));
}

texbake_status texbake_live_warm(texbake_live *live, const char *text, size_t length,
                                 const texbake_style *style)
{
    if (!live)
        return TEXBAKE_ERROR_ARGUMENT;
    txb_live_job job;
    return txb_call_end(live->context, txb_call_begin(live->context) &&
                                           init_job(live, text, length, style, &job) &&
                                           txb_live_warm(&job));
}

bool texbake_live_next_upload(texbake_live *live, texbake_live_upload *upload)
{
    return live && upload && txb_live_store_next_upload(&live->store, upload);
}

void texbake_live_upload_again(texbake_live *live)
{
    if (live)
        txb_live_store_upload_again(&live->store);
}
