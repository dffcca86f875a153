#include "job/inputs.h"

#include <stdlib.h>
#include <string.h>

#include "font/image_font.h"
#include "image/png.h"
#include "job/option.h"

/* A stored input is a file of its own name, and an entry of each directory above it. */
static bool read_stored_input(texbake_job *job, txb_job_input *input, bool *is_found)
{
    size_t length = strlen(input->name);
    length -= length && input->name[length - 1] == '/';
    for (const txb_stored_input *stored = job->stored_inputs; stored; stored = stored->next) {
        if (strcmp(stored->name, input->name) == 0) {
            *input = (txb_job_input){input->name,
                                     .file = {.bytes = stored->bytes, .size = stored->size}};
            return *is_found = true;
        }
        if (strncmp(stored->name, input->name, length) != 0 || stored->name[length] != '/')
            continue;
        const char *rest = stored->name + length + 1;
        const char *slash = strchr(rest, '/');
        const char *entry =
            slash ? txb_format(&job->env, "%.*s", (int)(slash + 1 - rest), rest) : rest;
        if (!entry || !TXB_PUSH(&job->env, &input->entries, entry))
            return false;
        *is_found = input->is_directory = true;
    }
    return true;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void sort_unique(txb_string_list *names)
{
    if (!names->count)
        return;
    qsort((void *)names->items, names->count, sizeof *names->items, compare_names);
    size_t count = 1;
    for (size_t i = 1; i < names->count; i++) {
        if (strcmp(names->items[i], names->items[count - 1]) != 0)
            names->items[count++] = names->items[i];
    }
    names->count = count;
}

static bool request_input(texbake_job *job, texbake_reply reply)
{
    txb_job_input *input = reply.input;
    bool is_found = false;
    if (!read_stored_input(job, input, &is_found))
        return false;
    if (!is_found) {
        /* The failure, unless the host supplies the input or gives its own reason. */
        (void)TXB_FAIL(&job->env, TEXBAKE_ERROR_FILE, "cannot open %s: the job has no such input",
                       input->name);
        if (!job->host.read_input ||
            !job->host.read_input(job->host.input_user, input->name, &reply) ||
            !(input->file.bytes || input->font_path || input->is_directory))
            return false;
    }
    sort_unique(&input->entries);
    return input->file.size <= reply.max_size ||
           TXB_FAIL(&job->env, TEXBAKE_ERROR_LIMIT, "%s is larger than the limit of %zu MiB",
                    input->name, reply.max_size >> 20);
}

bool txb_job_blame_input(texbake_job *job, const char *name)
{
    job->failure.file = name;
    return false;
}

static const txb_job_input *get_input(texbake_job *job, const char *name, size_t max_size,
                                      bool is_font)
{
    for (size_t i = 0; i < job->inputs.count; i++) {
        const txb_job_input *input = job->inputs.items[i];
        if (strcmp(input->name, name) == 0 && (is_font || !input->font_path))
            return input;
    }
    txb_job_input *input = txb_scratch_allocate_zeroed(&job->env, 1, sizeof *input);
    if (!input || !TXB_PUSH(&job->env, &job->inputs, input))
        return nullptr;
    input->name = name;
    return request_input(job, (texbake_reply){&job->env, input, max_size, is_font, nullptr}) ||
                   txb_job_blame_input(job, name)
               ? input
               : nullptr;
}

const txb_job_input *txb_job_get_input(texbake_job *job, const char *name, size_t max_size)
{
    return get_input(job, name, max_size, false);
}

static bool check_is_file(texbake_job *job, const txb_job_input *input)
{
    if (!input || !input->is_directory)
        return input != nullptr;
    (void)TXB_FAIL(&job->env, TEXBAKE_ERROR_FILE, "cannot read %s: Is a directory", input->name);
    return txb_job_blame_input(job, input->name);
}

const txb_file *txb_job_read_file(texbake_job *job, const char *name, size_t max_size)
{
    const txb_job_input *input = txb_job_get_input(job, name, max_size);
    return check_is_file(job, input) ? &input->file : nullptr;
}

bool txb_suggest_encoding(txb_env *env)
{
    size_t line = env->line;
    (void)TXB_FAIL_CODE(
        env, TEXBAKE_ERROR_TEXT, "invalid-encoding",
        "%s; save it as UTF-8, or name its encoding, such as --encoding windows-1252",
        env->message);
    env->line = line;
    return false;
}

bool txb_job_read_text(texbake_job *job, const char *name, size_t max_size, texbake_buffer *text)
{
    const txb_file *file = txb_job_read_file(job, name, max_size);
    if (!file)
        return false;
    texbake_status status =
        texbake_decode_text(job->context, file->bytes, file->size, job->config.encoding, text);
    if (txb_check_status(&job->env, job->context, status))
        return true;
    if (strcmp(job->env.code, "invalid-encoding") == 0) {
        txb_prefix_failure(&job->env, txb_is_standard_stream(name) ? "standard input" : name);
        txb_suggest_encoding(&job->env);
    }
    return txb_job_blame_input(job, name);
}

static bool open_builtin_font(txb_env *env, texbake_context *context, txb_job_font requested,
                              texbake_font **font)
{
    if (strcmp(requested.path, "builtin:sans") == 0)
        return txb_check_status(env, context,
                                texbake_font_open_builtin_sans(context, &requested.options, font));
    if (strcmp(requested.path, "builtin:pixel") == 0)
        return txb_check_status(env, context,
                                texbake_font_open_builtin_pixel(context, &requested.options, font));
    return TXB_USAGE_ERROR(env, "there is no %s; there are builtin:sans and builtin:pixel",
                           requested.path);
}

bool txb_job_open_font(txb_env *env, texbake_job *job, texbake_context *context,
                       txb_job_font requested, texbake_font **font)
{
    const char *name = requested.options.name = requested.path;
    if (txb_is_builtin_font(name))
        return open_builtin_font(env, context, requested, font);
    const txb_job_input *input = get_input(job, name, TEXBAKE_MAX_FILE_BYTES, true);
    if (!check_is_file(job, input))
        return env->status == TEXBAKE_ERROR_FILE && !strpbrk(name, "./\\") &&
               TXB_FAIL(env, TEXBAKE_ERROR_FILE,
                        "%s; give a font's file, since the system's are not searched",
                        env->message);
    texbake_status status =
        input->font_path
            ? texbake_font_open_file(context, input->font_path, &requested.options, font)
            : texbake_font_open_memory(context, input->file.bytes, input->file.size,
                                       &requested.options, font);
    return txb_check_status(env, context, status) ||
           (env == &job->env && txb_job_blame_input(job, name));
}

static bool add_icon(txb_env *env, texbake_job *job, texbake_context *context, txb_job_icon icon)
{
    const txb_file *file = txb_job_read_file(job, icon.path, TEXBAKE_MAX_FILE_BYTES);
    if (!file)
        return false;
    return txb_check_status(env, context,
                            texbake_icon_add_memory(context, icon.name, file->bytes, file->size)) ||
           txb_prefix_failure(env, icon.path) ||
           (env == &job->env && txb_job_blame_input(job, icon.path));
}

/* Replaces the recorded failure with one that names the first invalid PNG file. Returns false. */
static bool blame_glyph_file(texbake_job *job, const texbake_character_image *images)
{
    txb_mark mark = job->env.scratch.top;
    for (size_t i = 0; i < job->config.glyphs.count; i++) {
        const char *path = job->config.glyphs.items[i].path;
        txb_image_view view;
        if (!txb_png_read(&job->env, images[i].png, images[i].png_size, path, &view))
            return txb_job_blame_input(job, path);
        txb_arena_rewind(&job->env.scratch, mark);
    }
    return false;
}

/* Opens the images of --glyph, to be unscaled at `size`. */
static bool open_image_font(txb_env *env, texbake_job *job, texbake_context *context,
                            const char *name, float size, texbake_font **font)
{
    const txb_job_config *config = &job->config;
    texbake_character_image *images =
        txb_scratch_allocate(env, config->glyphs.count, sizeof *images);
    if (!images)
        return false;
    for (size_t i = 0; i < config->glyphs.count; i++) {
        txb_job_glyph glyph = config->glyphs.items[i];
        const txb_file *file = txb_job_read_file(job, glyph.path, TEXBAKE_MAX_FILE_BYTES);
        if (!file)
            return false;
        images[i] = (texbake_character_image){.code_point = glyph.code_point,
                                              .png = file->size ? (const void *)file->bytes : "",
                                              .png_size = file->size};
    }
    texbake_image_font_options options = {size, config->glyph_descent, name};
    return txb_check_status(
               env, context,
               texbake_font_open_images(context, images, config->glyphs.count, &options, font)) ||
           txb_prefix_failure(env, name) || (env == &job->env && blame_glyph_file(job, images));
}

/* Opens the job's fonts in order. Without --size, the first font determines `style->size`. */
static bool open_fonts(txb_env *env, texbake_job *job, texbake_context *context,
                       texbake_font **fonts, texbake_style *style)
{
    const txb_job_config *config = &job->config;
    for (size_t i = 0; i < config->fonts.count; i++) {
        txb_job_font requested = config->fonts.items[i];
        bool sets_size = i == 0 && !txb_config_get_origin(config, "size");
        if (requested.is_image_font ? !open_image_font(env, job, context, requested.path,
                                                       sets_size ? 0 : style->size, &fonts[i])
                                    : !txb_job_open_font(env, job, context, requested, &fonts[i]))
            return false;
        if (sets_size && requested.is_image_font)
            style->size = fonts[i]->images->size;
        else if (sets_size && style->pixel == TEXBAKE_PIXEL_AUTO)
            style->size = texbake_font_snap_size(fonts[i], style->size);
    }
    return true;
}

bool txb_job_open_style(txb_env *env, texbake_job *job, texbake_context *context,
                        texbake_style *style)
{
    const txb_job_config *config = &job->config;
    texbake_font **fonts =
        (texbake_font **)txb_scratch_allocate(env, config->fonts.count, sizeof *fonts);
    *style = config->style;
    if (!fonts || !open_fonts(env, job, context, fonts, style))
        return false;
    for (size_t i = 0; i < config->icons.count; i++) {
        if (!add_icon(env, job, context, config->icons.items[i]))
            return false;
    }
    for (size_t i = 0; i < config->layers.count; i++) {
        const char *image = config->layers.items[i].paint.image;
        if (image && !add_icon(env, job, context, (txb_job_icon){image, image}))
            return false;
    }
    style->font = fonts[0];
    style->fallbacks = fonts + 1;
    style->fallback_count = config->fonts.count - 1;
    return true;
}
