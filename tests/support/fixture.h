/* What the unit tests of the core share. */
#ifndef TXB_SUPPORT_FIXTURE_H
#define TXB_SUPPORT_FIXTURE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <texbake/texbake.h>

#define NOTO(name) TXB_TEST_FONTS "/truetype/noto/Noto" name ".ttf"
#define CJK_FONT TXB_TEST_FONTS "/opentype/noto/NotoSansCJK-Regular.ttc"
#define INTER_FONT TXB_TEST_FONTS "/truetype/inter-vf/Inter.var.ttf"

/* Fails the test with the context's message unless the call succeeds. */
#define assert_ok(context, call)                    \
    do {                                            \
        if ((call) != TEXBAKE_OK)                   \
            fail_msg("%s", texbake_error(context)); \
    } while (0)

/* Counts what goes through the hooks, and can fail allocations. Threads may share it. */
typedef struct heap {
    _Atomic size_t allocations, live_blocks, live_bytes;
    size_t fail_at;     /* the count of `allocations` that fails; 0 for none */
    bool keeps_failing; /* so do all after it */
} heap;

texbake_allocator get_counting_allocator(heap *counted);

texbake_context *create_counted_context(heap *counted, size_t cache_budget);

texbake_font *open_font(texbake_context *context, const char *path);

constexpr int MULTISCRIPT_FALLBACK_COUNT = 6;

/* builtin:sans at 24 px, with fallbacks for every script of random_text(). */
texbake_style create_multiscript_style(texbake_context *context,
                                       texbake_font *fallbacks[MULTISCRIPT_FALLBACK_COUNT]);

texbake_image render(texbake_context *context, const char *text, const texbake_style *style);

/* Frees both. */
void assert_same_image(texbake_image a, texbake_image b);

/* From 0 up to `limit`, from a seed that it advances. */
int random_below(uint64_t *seed, int limit);

constexpr int RANDOM_TEXT_BYTES = 512;

/* Words of many scripts, emoji and awkward characters. */
void random_text(uint64_t *seed, char text[RANDOM_TEXT_BYTES]);

/* Changes the size, the box and the looks. */
void randomize_style(uint64_t *seed, texbake_style *style);

constexpr int RANDOM_SPAN_COUNT = 3;

/* Changes the writing mode, the align box, the digits and the word breaks. It gives some words of
 * `text` a reading or a baseline shift, through `spans`. */
void randomize_typography(uint64_t *seed, const char *text, texbake_span spans[RANDOM_SPAN_COUNT],
                          texbake_style *style);

#endif
