/* Times frames of 200 labels, of which a tenth change to text that has never been drawn.
 *
 * The live atlas lays out every label and copies its uploads. SDL2_ttf draws every label to a
 * surface, or, for a game that keeps a texture for each, just those that changed. They take turns
 * frame by frame, so that a busy machine slows them alike. No GPU takes part. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <texbake/live.h>
#include <texbake/texbake.h>

#include "corpus.h"
#include "process.h"
#include "renderer.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

constexpr int LABELS = 200;
constexpr int CHANGE_EVERY = 10;
constexpr int FRAMES =
    600; /* after the first, which starts with empty caches and is reported apart */
constexpr int LABEL_BYTES = 160;
constexpr int PAGE_SIZE = 1024;

static const span_style label_look = {
    .font_path = TXB_TEST_FONTS "/truetype/noto/NotoSans-Regular.ttf", .size = 24};

typedef struct live_state {
    texbake_context *context;
    texbake_style style;
    texbake_live *live;
    texbake_quad quads[LABEL_BYTES];
    uint8_t texture[PAGE_SIZE][4 * PAGE_SIZE];
} live_state;

static void close_live(void *opened)
{
    live_state *state = opened;
    texbake_live_destroy(state->live);
    texbake_context_destroy(state->context);
    free(state);
}

static void *open_live(const span_style *requested)
{
    live_state *state = calloc(1, sizeof *state);
    if (!state)
        return nullptr;
    texbake_live_options options = texbake_live_options_default();
    options.page_size = PAGE_SIZE;
    state->context = texbake_context_create(nullptr);
    state->style = texbake_style_default();
    state->style.size = (float)requested->size;
    if (texbake_font_open_file(state->context, requested->font_path, nullptr, &state->style.font) ==
            TEXBAKE_OK &&
        texbake_live_create(state->context, &options, &state->live) == TEXBAKE_OK)
        return state;
    close_live(state);
    return nullptr;
}

static int draw_live(void *opened, const char *text)
{
    live_state *state = opened;
    texbake_live_text result;
    texbake_live_lay_out(state->live, text, strlen(text), &state->style, state->quads,
                         COUNT(state->quads), &result);
    return result.metrics.width;
}

static void end_live_frame(void *opened)
{
    live_state *state = opened;
    for (texbake_live_upload part; texbake_live_next_upload(state->live, &part);) {
        for (int y = 0; y < part.height; y++)
            memcpy(&state->texture[part.y + y][4 * part.x], part.pixels + y * part.stride,
                   4 * (size_t)part.width);
    }
    texbake_live_begin_frame(state->live);
}

static const renderer with_live = {"live atlas", open_live, draw_live, close_live, nullptr};

typedef struct contender {
    const renderer *with;
    bool draws_all;
    void (*end_frame)(void *state); /* may be NULL */
} contender;

static const contender contenders[] = {
    {&with_live, true, end_live_frame},
#ifdef BENCH_HAS_SDL
    {&with_sdl, true, nullptr},
    {&with_sdl, false, nullptr},
#endif
};

static bool changes(size_t label, size_t frame)
{
    return frame == 0 || (label + frame) % CHANGE_EVERY == 0;
}

/* 0 on failure. */
static double time_frame(const contender *who, void *state, char labels[LABELS][LABEL_BYTES],
                         size_t frame)
{
    double start = get_microseconds();
    for (size_t i = 0; i < LABELS; i++) {
        if ((who->draws_all || changes(i, frame)) && !who->with->draw(state, labels[i]))
            return 0;
    }
    if (who->end_frame)
        who->end_frame(state);
    return get_microseconds() - start;
}

static bool play(corpus words, void *const *states, double times[][FRAMES + 1])
{
    static char labels[LABELS][LABEL_BYTES];
    size_t written = 0;
    for (size_t frame = 0; frame <= FRAMES; frame++) {
        for (size_t i = 0; i < LABELS; i++) {
            if (!changes(i, frame))
                continue;
            (void)snprintf(labels[i], LABEL_BYTES, "%s %zu", words.strings[written % words.count],
                           written);
            written++;
        }
        for (size_t i = 0; i < COUNT(contenders); i++) {
            times[i][frame] = states[i] ? time_frame(&contenders[i], states[i], labels, frame) : 0;
            if (times[i][frame] == 0)
                return false;
        }
    }
    return true;
}

static int compare_times(const void *a, const void *b)
{
    double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

static void report(double times[][FRAMES + 1])
{
    printf("Microseconds for a frame of %d labels, %d of them new; %d frames after the first\n",
           LABELS, LABELS / CHANGE_EVERY, FRAMES);
    printf("%-26s %8s %8s %8s %8s %14s\n", "", "first", "median", "99%", "worst", "median / live");
    for (size_t i = 0; i < COUNT(contenders); i++) {
        double *all = times[i];
        qsort(all + 1, FRAMES, sizeof *all, compare_times);
        printf("%-11s %-14s %8.0f %8.0f %8.0f %8.0f %13.1fx\n", contenders[i].with->name,
               contenders[i].draws_all ? "all labels" : "changed labels", all[0], all[FRAMES / 2],
               all[FRAMES * 99 / 100], all[FRAMES], all[FRAMES / 2] / times[0][FRAMES / 2]);
    }
    if (COUNT(contenders) == 1)
        puts("SDL2_ttf was not found, so there is no ratio.");
}

int main(void)
{
    static double times[COUNT(contenders)][FRAMES + 1];
    corpus words = corpus_load("de/LC_MESSAGES/freeciv-core.mo", label_look.font_path, 4, 24);
    void *states[COUNT(contenders)];
    for (size_t i = 0; i < COUNT(contenders); i++)
        states[i] = contenders[i].with->open(&label_look);
    bool has_run = words.count && play(words, states, times);
    if (has_run)
        report(times);
    else
        (void)fputs("no labels were drawn; are fonts-noto-core and freeciv-data installed?\n",
                    stderr);
    for (size_t i = 0; i < COUNT(contenders); i++) {
        if (states[i])
            contenders[i].with->close(states[i]);
    }
    corpus_free(&words);
    return has_run ? EXIT_SUCCESS : EXIT_FAILURE;
}
