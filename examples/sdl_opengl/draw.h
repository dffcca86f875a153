/* One renderer for string textures, live text and baked text. It keeps to OpenGL 1.1 calls, which
 * need no loader. All pixels are premultiplied RGBA8. */
#ifndef DRAW_H
#define DRAW_H

#include <SDL_opengl.h>
#include <texbake/live.h>

/* Clears the window. Coordinates are then pixels from its top left corner. */
void draw_begin(int width, int height);

/* `pixels` may be NULL. */
GLuint create_texture(int width, int height, const void *pixels);

/* Copies the glyphs that are new to the atlas's textures. */
void upload_changes(texbake_live *live, const GLuint *pages);

void draw_quads(const texbake_quad *quads, size_t count, const GLuint *pages, float x, float y);

/* `color` is opaque. */
void fill_box(texbake_rect box, texbake_color color);

/* Limits drawing to `box`, or to the whole window if it is NULL. */
void set_clip_box(const texbake_rect *box);

/* Saves what has been drawn as a BMP file. */
bool save_picture(const char *path, int width, int height);

#endif
