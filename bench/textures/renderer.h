/* One way of turning UTF-8 into a new RGBA buffer, which is then freed. */
#ifndef BENCH_RENDERER_H
#define BENCH_RENDERER_H

typedef struct span_style {
    const char *font_path, *family;
    int size;
    int wrap_width;  /* 0 for one line */
    int outline;     /* with it comes a shadow, at the same offset */
    int shadow_blur; /* the peers cannot blur, so they draw a hard shadow regardless */
    bool is_layered; /* the five layers that with_texbake.c lists; `outline` is the wider one's */
} span_style;

typedef struct renderer {
    const char *name;
    void *(*open)(const span_style *style);     /* NULL on failure */
    int (*draw)(void *state, const char *text); /* the width; 0 on failure */
    void (*close)(void *state);
    /* NULL, or a step before `open` that a system does once, when it installs the font. */
    void (*register_font)(const span_style *style);
} renderer;

extern const renderer with_texbake, with_sdl, with_pango;

#endif
