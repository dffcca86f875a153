/* Real strings, from the gettext catalogues of Debian's packages. */
#ifndef BENCH_CORPUS_H
#define BENCH_CORPUS_H

#include <stddef.h>

typedef struct corpus {
    char **strings; /* distinct, in a fixed random order */
    size_t count;
} corpus;

/* The translations of `shortest` to `longest` characters that the font has every glyph for.
 * `catalogue` is such as "de/LC_MESSAGES/minetest.mo". It is empty if a file is missing. */
corpus corpus_load(const char *catalogue, const char *font_path, size_t shortest, size_t longest);

void corpus_free(corpus *strings);

#endif
