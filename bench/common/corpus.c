#include "corpus.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <texbake/texbake.h>

constexpr int LARGEST_CATALOGUE = 8 << 20;
constexpr int HEADER_SIZE = 20;

static size_t load_word(const char *bytes, size_t offset)
{
    uint32_t word = 0;
    memcpy(&word, bytes + offset, sizeof word);
    return word;
}

static size_t count_characters(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += (*text & 0xC0) != 0x80;
    return count;
}

static uint32_t scramble(const char *text)
{
    uint32_t hash = 2166136261U;
    for (; *text; text++)
        hash = (hash ^ (uint8_t)*text) * 16777619U;
    return hash * 2654435761U;
}

static int compare_scrambled(const void *a, const void *b)
{
    uint32_t first = scramble(*(char *const *)a);
    uint32_t second = scramble(*(char *const *)b);
    return (first > second) - (first < second);
}

static void shuffle_and_drop_repeats(corpus *loaded)
{
    qsort(loaded->strings, loaded->count, sizeof *loaded->strings, compare_scrambled);
    size_t kept = 0;
    for (size_t i = 0; i < loaded->count; i++) {
        if (kept && strcmp(loaded->strings[kept - 1], loaded->strings[i]) == 0)
            free(loaded->strings[i]);
        else
            loaded->strings[kept++] = loaded->strings[i];
    }
    loaded->count = kept;
}

static corpus select_strings(const char *bytes, const char *font_path, size_t shortest,
                             size_t longest)
{
    size_t count = load_word(bytes, 8);
    corpus loaded = {calloc(count + 1, sizeof(char *)), 0};
    texbake_context *context = texbake_context_create(nullptr);
    texbake_style style = texbake_style_default();
    texbake_font_open_file(context, font_path, nullptr, &style.font);
    for (size_t i = 1; loaded.strings && i < count; i++) { /* the first is the header */
        const char *text = bytes + load_word(bytes, load_word(bytes, 16) + 8 * i + 4);
        size_t length = count_characters(text);
        texbake_metrics metrics;
        if (length >= shortest && length <= longest && !strpbrk(text, "\n\t") &&
            texbake_measure(context, text, strlen(text), &style, &metrics) == TEXBAKE_OK &&
            !metrics.missing_count)
            loaded.strings[loaded.count++] = strdup(text);
    }
    texbake_context_destroy(context);
    if (loaded.strings)
        shuffle_and_drop_repeats(&loaded);
    return loaded;
}

corpus corpus_load(const char *catalogue, const char *font_path, size_t shortest, size_t longest)
{
    char path[256];
    (void)snprintf(path, sizeof path, "/usr/share/locale/%s", catalogue);
    FILE *file = fopen(path, "rb");
    if (!file)
        return (corpus){};
    char *bytes = malloc(LARGEST_CATALOGUE);
    size_t size = bytes ? fread(bytes, 1, LARGEST_CATALOGUE, file) : 0;
    (void)fclose(file);
    corpus loaded = {};
    if (size > HEADER_SIZE && size < LARGEST_CATALOGUE && load_word(bytes, 0) == 0x950412DE)
        loaded = select_strings(bytes, font_path, shortest, longest);
    free(bytes);
    return loaded;
}

void corpus_free(corpus *strings)
{
    for (size_t i = 0; i < strings->count; i++)
        free(strings->strings[i]);
    free(strings->strings);
}
