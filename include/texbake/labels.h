/* Labels: many string textures, the sheets that they are packed into, and the files that list them.
 */
#ifndef TEXBAKE_LABELS_H
#define TEXBAKE_LABELS_H

#include <texbake/encode.h>

/* The strings are UTF-8. */
typedef struct texbake_label {
    const char *locale, *key;
    const char *file; /* the image that holds it */
    texbake_metrics metrics;
    int page, x, y;              /* its place in a sheet */
    texbake_direction direction; /* the style's; by default, the index gives the locale's own */
    bool is_trimmed; /* the sheet holds only `metrics.ink`, whose top left corner is at (x, y) */
} texbake_label;

typedef struct texbake_sheet_options {
    int max_size; /* of a page's side; 4096 by default */
    int spacing;  /* clear texels between labels; 2 by default */
    bool power_of_two;
    bool trim; /* pack only the `metrics.ink` of each label; false by default */
} texbake_sheet_options;

TEXBAKE_API texbake_sheet_options texbake_sheet_options_default(void);

typedef struct texbake_sheet {
    int width, height; /* of every page */
    int page_count;    /* at least 1 */
} texbake_sheet;

/* Sets each label's place from the size in its metrics. texbake_render_into() then draws it there;
 * with `trim`, copy that rectangle of its image there instead. Takes NULL for the default options.
 */
TEXBAKE_API texbake_status texbake_sheet_pack(texbake_context *context, texbake_label *labels,
                                              size_t count, const texbake_sheet_options *options,
                                              texbake_sheet *sheet);

typedef struct texbake_sheet_page {
    texbake_sheet sheet;
    int page;
    const char *image_file;
    const char *const *json_files; /* of every page; the first lists the others, for PixiJS */
    float scale;                   /* the style's; 0 stands for 1 */
} texbake_sheet_page;

/* TexturePacker's "JSON (Hash)" for the labels on one page. On failure the buffer is all zero. */
TEXBAKE_API texbake_status texbake_encode_sheet(texbake_context *context,
                                                const texbake_label *labels, size_t count,
                                                const texbake_sheet_page *page,
                                                texbake_buffer *file);

/* The command's index.json. A locale's labels must be together. On failure the buffer is all zero.
 */
TEXBAKE_API texbake_status texbake_encode_labels(texbake_context *context,
                                                 const texbake_label *labels, size_t count,
                                                 texbake_buffer *file);

#endif
