#include "draw.h"

#include <SDL.h>

void draw_begin(int width, int height)
{
    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glTranslatef(-1, 1, 0);
    glScalef(2 / (float)width, -2 / (float)height, 1);
    glClearColor(0.2F, 0.2F, 0.4F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

GLuint create_texture(int width, int height, const void *pixels)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return texture;
}

void upload_changes(texbake_live *live, const GLuint *pages)
{
    for (texbake_live_upload part; texbake_live_next_upload(live, &part);) {
        glBindTexture(GL_TEXTURE_2D, pages[part.page]);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, (GLint)(part.stride / 4));
        glTexSubImage2D(GL_TEXTURE_2D, 0, part.x, part.y, part.width, part.height, GL_RGBA,
                        GL_UNSIGNED_BYTE, part.pixels);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    }
}

static void add_quad(const texbake_quad *quad, float x, float y)
{
    /* The colour has straight alpha, so it is premultiplied to match the texels. */
    texbake_color color = quad->color;
    float scale = (float)color.a / (255 * 255);
    glColor4f((float)color.r * scale, (float)color.g * scale, (float)color.b * scale, 255 * scale);
    for (int corner = 0; corner < 4; corner++) {
        bool is_right = corner == 1 || corner == 2;
        bool is_bottom = corner >= 2;
        glTexCoord2f(is_right ? quad->u1 : quad->u0, is_bottom ? quad->v1 : quad->v0);
        glVertex2f(x + quad->x + (is_right ? quad->width : 0),
                   y + quad->y + (is_bottom ? quad->height : 0));
    }
}

/* Quads come in drawing order, so each run on one page is one batch. */
void draw_quads(const texbake_quad *quads, size_t count, const GLuint *pages, float x, float y)
{
    for (size_t i = 0; i < count;) {
        int page = quads[i].page;
        glBindTexture(GL_TEXTURE_2D, pages[page]);
        glBegin(GL_QUADS);
        for (; i < count && quads[i].page == page; i++)
            add_quad(&quads[i], x, y);
        glEnd();
    }
}

void fill_box(texbake_rect box, texbake_color color)
{
    glDisable(GL_TEXTURE_2D);
    glColor3ub(color.r, color.g, color.b);
    glRectf(box.x, box.y, box.x + box.width, box.y + box.height);
    glEnable(GL_TEXTURE_2D);
}

void set_clip_box(const texbake_rect *box)
{
    if (!box) {
        glDisable(GL_SCISSOR_TEST);
        return;
    }
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    glScissor((GLint)box->x, viewport[3] - (GLint)(box->y + box->height), (GLsizei)box->width,
              (GLsizei)box->height);
    glEnable(GL_SCISSOR_TEST);
}

bool save_picture(const char *path, int width, int height)
{
    SDL_Surface *picture =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24);
    for (int y = 0; picture && y < height; y++)
        glReadPixels(0, height - 1 - y, width, 1, GL_RGB, GL_UNSIGNED_BYTE,
                     (char *)picture->pixels + (ptrdiff_t)y * picture->pitch);
    bool is_saved = picture && SDL_SaveBMP(picture, path) == 0;
    SDL_FreeSurface(picture);
    return is_saved;
}
