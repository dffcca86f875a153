/* A string texture, live text, baked text and a chat with an input field, in one window.
 *
 *     texbake --atlas --font FONT --size 24 --charset ascii --alpha premultiplied -o ui.png
 *     texbake-example-sdl FONT ui.json ui.png [SECONDS PICTURE.bmp [ACTION...]]
 *
 * With SECONDS, it performs each ACTION, plays that long as fast as it can, and saves the last
 * frame. The actions are receive:BYTES, type:TEXT, key:[Ctrl+][Shift+]NAME, and click:,
 * double-click: or drag: with X,Y. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <SDL.h>
#include <stb_image.h>
#include <texbake/baked.h>
#include <texbake/texbake.h>

#include "chat.h"
#include "draw.h"
#include "replay.h"

constexpr int WIDTH = 960;
constexpr int HEIGHT = 400;
constexpr int MARGIN = 20;
constexpr int CHAT_WIDTH = 400;
constexpr int MAX_QUAD_COUNT = 256;

static const char greeting[] = "Welcome, traveller. Mind the gap!";

typedef struct game {
    void *font_bytes; /* the font borrows them */
    texbake_context *context;
    texbake_style style;
    GLuint title;
    texbake_quad title_quad;
    texbake_live *live;
    GLuint live_page;
    texbake_baked *baked;
    GLuint baked_page;
    texbake_quad quads[MAX_QUAD_COUNT];
    chat chat;
} game;

[[noreturn]] static void fail(const char *message)
{
    (void)fprintf(stderr, "%s\n", message);
    exit(EXIT_FAILURE);
}

static void check(const game *g, texbake_status status)
{
    if (status != TEXBAKE_OK)
        fail(texbake_error(g->context));
}

static void *read_file(const char *path, size_t *size)
{
    void *bytes = SDL_LoadFile(path, size);
    if (!bytes)
        fail(SDL_GetError());
    return bytes;
}

static void load_font(game *g, const char *path)
{
    size_t size = 0;
    g->font_bytes = read_file(path, &size);
    g->context = texbake_context_create(nullptr);
    g->style = texbake_style_default();
    g->style.size = 24;
    check(g, texbake_font_open_memory(g->context, g->font_bytes, size, nullptr, &g->style.font));
}

static void load_title(game *g, const char *text)
{
    texbake_style style = g->style;
    style.size = 56;
    style.gradient = (texbake_gradient){{255, 240, 160, 255}, {255, 128, 0, 255}};
    style.outline = 3;
    texbake_image image;
    check(g, texbake_render(g->context, text, strlen(text), &style, &image));
    g->title = create_texture(image.width, image.height, image.pixels);
    g->title_quad = (texbake_quad){.width = (float)image.width,
                                   .height = (float)image.height,
                                   .u1 = 1,
                                   .v1 = 1,
                                   .color = {255, 255, 255, 255}};
    texbake_image_free(&image);
}

static void load_live(game *g)
{
    texbake_live_options options = texbake_live_options_default();
    check(g, texbake_live_create(g->context, &options, &g->live));
    check(g, texbake_live_warm(g->live, "0123456789", 10, &g->style));
    g->live_page = create_texture(options.page_size, options.page_size, nullptr);
}

static void load_baked(game *g, const char *json_path, const char *page_path)
{
    size_t size = 0;
    void *json = read_file(json_path, &size);
    texbake_baked_error error;
    if (texbake_baked_load(json, size, nullptr, &g->baked, &error) != TEXBAKE_OK)
        fail(error.message);
    SDL_free(json);
    const texbake_baked_info *info = texbake_baked_describe(g->baked);
    if (info->page_count != 1 || info->alpha != TEXBAKE_ALPHA_PREMULTIPLIED)
        fail("the atlas must have one page, baked with --alpha premultiplied");

    int width = 0;
    int height = 0;
    void *pixels = stbi_load(page_path, &width, &height, nullptr, 4);
    if (!pixels)
        fail("the atlas's page cannot be read as a PNG file");
    g->baked_page = create_texture(width, height, pixels);
    stbi_image_free(pixels);
}

static void load_chat(game *g)
{
    texbake_style style = g->style;
    style.size = 18;
    texbake_rect box = {WIDTH - MARGIN - CHAT_WIDTH, MARGIN, CHAT_WIDTH, HEIGHT - 2 * MARGIN};
    chat_init(&g->chat, g->context, &style, box);
    const char packet[] = "[b]Tags[/b], bad bytes \xff\xc0 and\ncontrols\0 stay harmless.";
    chat_add_message(&g->chat, "Mallory", packet, sizeof packet - 1);
}

/* Fills g->quads, and gives how many there are. */
static size_t lay_out(game *g, const char *text)
{
    texbake_live_text result;
    check(g, texbake_live_lay_out(g->live, text, strlen(text), &g->style, g->quads, MAX_QUAD_COUNT,
                                  &result));
    upload_changes(g->live, &g->live_page);
    return SDL_min(result.quad_count, MAX_QUAD_COUNT);
}

/* A fade changes only the quads, so it needs no new layout and no upload. */
static void draw_credits(game *g, double seconds)
{
    double progress = 1 - SDL_fabs(SDL_fmod(seconds, 8) / 4 - 1); /* in, and out again */
    uint8_t level = (uint8_t)(255 * progress);
    size_t count = lay_out(g, "A game by Ada and Grace");
    for (size_t i = 0; i < count; i++)
        g->quads[i].color = (texbake_color){255, level, 64, level};
    draw_quads(g->quads, count, &g->live_page, MARGIN, 110);
}

/* All of the text is laid out, so that no word jumps as it is typed. */
static void draw_typewriter(game *g, double seconds)
{
    size_t typed_bytes = (size_t)(10 * seconds);
    size_t count = lay_out(g, greeting);
    size_t shown = 0;
    for (size_t i = 0; i < count; i++) {
        if (g->quads[i].cluster < typed_bytes)
            g->quads[shown++] = g->quads[i];
    }
    draw_quads(g->quads, shown, &g->live_page, MARGIN, 160);
}

static void draw_baked(game *g)
{
    texbake_baked_metrics metrics = texbake_baked_lay_out(g->baked, greeting, strlen(greeting),
                                                          nullptr, g->quads, MAX_QUAD_COUNT);
    draw_quads(g->quads, SDL_min(metrics.quad_count, MAX_QUAD_COUNT), &g->baked_page, MARGIN, 200);
}

/* A line comes each second, and lasts for three. Its glyphs need no freeing. */
static void draw_log(game *g, double seconds)
{
    int newest = (int)seconds;
    float y = 260;
    for (int event = SDL_max(newest - 2, 0); event <= newest; event++) {
        char line[64];
        (void)snprintf(line, sizeof line, "Wave %d: %d points", event + 1, 175 * event);
        draw_quads(g->quads, lay_out(g, line), &g->live_page, MARGIN, y);
        y += 40;
    }
}

static void draw_frame(game *g, double seconds)
{
    draw_begin(WIDTH, HEIGHT);
    texbake_live_begin_frame(g->live);
    draw_quads(&g->title_quad, 1, &g->title, MARGIN, MARGIN);
    draw_credits(g, seconds);
    draw_typewriter(g, seconds);
    draw_baked(g);
    draw_log(g, seconds);
    chat_draw(&g->chat, g->live, &g->live_page);
}

static void play(game *g, SDL_Window *window)
{
    SDL_GL_SetSwapInterval(1);
    while (!SDL_QuitRequested()) {
        for (SDL_Event event;
             SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_QUIT + 1, SDL_LASTEVENT) > 0;)
            chat_handle_event(&g->chat, &event);
        draw_frame(g, SDL_GetTicks() / 1000.0);
        SDL_GL_SwapWindow(window);
    }
}

static void record(game *g, double seconds, const char *path, char **actions)
{
    for (; *actions; actions++) {
        if (!replay_action(&g->chat, *actions))
            fail("an ACTION is malformed; main.c lists their forms");
    }
    for (int frame = 0; frame <= 10 * seconds; frame++)
        draw_frame(g, frame / 10.0);
    if (!save_picture(path, WIDTH, HEIGHT))
        fail(SDL_GetError());
}

int main(int argc, char **argv)
{
    if (argc != 4 && argc < 6)
        fail("usage: texbake-example-sdl FONT ATLAS.json ATLAS.png [SECONDS PICTURE.bmp "
             "[ACTION...]]");
    SDL_Window *window = SDL_CreateWindow("texbake", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    SDL_GLContext gl = window ? SDL_GL_CreateContext(window) : nullptr;
    if (!gl)
        fail(SDL_GetError());

    game g = {};
    load_font(&g, argv[1]);
    load_title(&g, "Dungeon Deep");
    load_live(&g);
    load_baked(&g, argv[2], argv[3]);
    load_chat(&g);
    if (argc >= 6)
        record(&g, SDL_atof(argv[4]), argv[5], argv + 6);
    else
        play(&g, window);

    chat_deinit(&g.chat);
    texbake_baked_free(g.baked);
    texbake_live_destroy(g.live);
    texbake_context_destroy(g.context);
    SDL_free(g.font_bytes);
    SDL_GL_DeleteContext(gl);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return EXIT_SUCCESS;
}
