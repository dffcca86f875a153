/* Reads a baked atlas from standard input, and prints how many quads "Hello" takes. */
#include <stdio.h>

#include <texbake/baked.h>

int main(void)
{
    static const char text[] = "Hello";
    static char json[1 << 16];
    size_t size = fread(json, 1, sizeof json, stdin);
    texbake_baked *atlas;
    texbake_baked_error error;
    if (texbake_baked_load(json, size, nullptr, &atlas, &error) != TEXBAKE_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    texbake_baked_metrics metrics = texbake_baked_measure(atlas, text, sizeof text - 1, nullptr);
    printf("%zu quads, %zu missing\n", metrics.quad_count, metrics.missing_count);
    texbake_baked_free(atlas);
    return 0;
}
