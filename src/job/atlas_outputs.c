/* Names and encodes the files of a baked atlas. */
#include "export/descriptor.h"
#include "export/registry.h"
#include "job/atlas.h"
#include "job/diagnostics.h"
#include "job/messages.h"
#include "job/outputs.h"
#include "job/workers.h"
#include "platform/file_path.h"

typedef struct pending_descriptor {
    size_t index; /* in `descriptors` */
    texbake_descriptor_options options;
} pending_descriptor;

typedef struct atlas_files {
    texbake_job *job;
    texbake_atlas *atlas;
    const char *stem; /* the output's path without its extension */
    const char **page_paths, **page_names;
    TXB_ARRAY(txb_job_output) descriptors;
    TXB_ARRAY(pending_descriptor) pending; /* encoded in parallel with the pages */
} atlas_files;

static bool name_pages(atlas_files *files)
{
    txb_env *env = &files->job->env;
    const char *output = files->job->config.output;
    const char *extension = txb_path_get_extension(output);
    size_t count = files->atlas->page_count;
    files->stem = txb_format(env, "%.*s", (int)(extension - output), output);
    files->page_paths = (const char **)txb_scratch_allocate(env, count, sizeof(char *));
    files->page_names = (const char **)txb_scratch_allocate(env, count, sizeof(char *));
    if (!files->stem || !files->page_paths || !files->page_names)
        return false;
    for (size_t i = 0; i < count; i++) {
        files->page_paths[i] =
            count > 1 ? txb_format(env, "%s_%zu%s", files->stem, i, extension) : output;
        if (!files->page_paths[i])
            return false;
        files->page_names[i] = txb_path_get_name(files->page_paths[i]);
    }
    return true;
}

/* Returns the buffer to encode the descriptor into, or NULL. Accepts a NULL path. */
static texbake_buffer *append_descriptor(atlas_files *files, const char *path)
{
    if (!path || !TXB_PUSH(&files->job->env, &files->descriptors, (txb_job_output){.name = path}))
        return nullptr;
    return &files->descriptors.items[files->descriptors.count - 1].contents;
}

static bool add_descriptor(atlas_files *files, const txb_descriptor_format *format, bool is_back)
{
    texbake_job *job = files->job;
    const char *stem = txb_format(&job->env, "%s%s", files->stem, is_back ? ".back" : "");
    if (!stem)
        return false;
    texbake_descriptor_options options = {.format = format->id,
                                          .name = txb_path_get_name(stem),
                                          .page_files = files->page_names,
                                          .image = job->config.image,
                                          .back = is_back};
    texbake_buffer *file = append_descriptor(
        files,
        format->suffix ? txb_format(&job->env, "%s%s", stem, format->suffix) : job->config.preview);
    if (file && !format->reads_pixels)
        return TXB_PUSH(&job->env, &files->pending,
                        (pending_descriptor){files->descriptors.count - 1, options});
    /* add_page() frees the pixels, so this format cannot be encoded in parallel with it. */
    return file &&
           txb_check_status(&job->env, job->context,
                            texbake_encode_atlas(job->context, files->atlas, &options, file));
}

typedef texbake_status locale_encoder(texbake_context *context, const texbake_atlas *atlas,
                                      size_t locale, texbake_buffer *file);

/* Encodes STEM.KIND.LOCALE.json for each locale. */
static bool encode_locales(atlas_files *files, const char *kind, locale_encoder *encode)
{
    texbake_job *job = files->job;
    const texbake_atlas *atlas = files->atlas;
    for (size_t i = 0; i < atlas->locale_count; i++) {
        texbake_buffer *file =
            append_descriptor(files, txb_format(&job->env, "%s.%s.%s.json", files->stem, kind,
                                                atlas->locales[i].name));
        if (!file ||
            !txb_check_status(&job->env, job->context, encode(job->context, atlas, i, file)))
            return false;
    }
    return true;
}

static bool add_descriptors(atlas_files *files)
{
    const texbake_atlas *atlas = files->atlas;
    if (txb_get_atlas_requirements(atlas->formats).pua_strings &&
        (!encode_locales(files, "strings", texbake_encode_strings) ||
         (txb_atlas_takes_values(atlas) &&
          !encode_locales(files, "messages", texbake_encode_messages))))
        return false;
    TXB_FOR_EACH_DESCRIPTOR_FORMAT (format, atlas->formats) {
        bool has_back = atlas->split_effects && format->requirements.merged_images;
        if (!add_descriptor(files, format, false) ||
            (has_back && !add_descriptor(files, format, true)))
            return false;
    }
    return true;
}

/* Frees the page's pixels as soon as it is encoded, which lowers peak memory. */
static bool add_page(txb_job_worker *worker, const atlas_files *files, size_t index)
{
    /* The atlas keeps the page's size, which descriptors read meanwhile. */
    texbake_image page = files->atlas->pages[index];
    files->atlas->pages[index].pixels = nullptr;
    texbake_encode_options options = files->job->config.image;
    options.mip_levels = files->atlas->mip_levels;
    /* The pages are encoded at once, and share the job's threads. */
    size_t thread_count = txb_config_get_thread_count(&files->job->config, SIZE_MAX);
    options.threads = (int)((thread_count - 1) / files->atlas->page_count + 1);
    texbake_buffer file;
    texbake_status status = texbake_encode_image(worker->context, &page, &options, &file);
    texbake_image_free(&page);
    return txb_check_status(&worker->env, worker->context, status) &&
           txb_job_add_output(&worker->env, files->job, files->page_paths[index],
                              TEXBAKE_OUTPUT_IMAGE, &file);
}

static bool encode_file(txb_job_worker *worker, void *shared, size_t index)
{
    const atlas_files *files = shared;
    if (index >= files->pending.count)
        return add_page(worker, files, index - files->pending.count);
    const pending_descriptor *pending = &files->pending.items[index];
    return txb_check_status(
        &worker->env, worker->context,
        texbake_encode_atlas(worker->context, files->atlas, &pending->options,
                             &files->descriptors.items[pending->index].contents));
}

static bool note_page_count(texbake_job *job, const texbake_atlas *atlas)
{
    TXB_FOR_EACH_DESCRIPTOR_FORMAT (format, atlas->formats) {
        if (atlas->page_count > 1 && format->page_support == TXB_PAGES_ONE_IN_SOME_ENGINES)
            return TXB_JOB_NOTE(job, "several-pages",
                                "the atlas has %zu pages, and some engines read only one; a larger "
                                "--max-size may hold it",
                                atlas->page_count);
    }
    return true;
}

static bool note_omitted(texbake_job *job, const texbake_atlas *atlas)
{
    if (!atlas->omitted_count)
        return true;
    const char *description = txb_describe_missing(job, atlas->omitted, atlas->omitted_count);
    return description &&
           TXB_JOB_NOTE(job, "omitted-characters", "left out %zu of --charset's characters: %s",
                        atlas->omitted_count, description);
}

bool txb_job_add_atlas_outputs(texbake_job *job, const texbake_style *style, texbake_atlas *atlas)
{
    /* --check encodes the descriptors, which may reject the atlas, and discards them. */
    bool is_check = job->config.check;
    atlas_files files = {.job = job, .atlas = atlas};
    bool is_added = name_pages(&files) && add_descriptors(&files) &&
                    txb_job_run_tasks(job, "files", encode_file, &files,
                                      files.pending.count + (is_check ? 0 : atlas->page_count));
    for (size_t i = 0; i < files.descriptors.count; i++) {
        txb_job_output *file = &files.descriptors.items[i];
        is_added = is_added &&
                   (is_check || txb_job_add_output(&job->env, job, file->name,
                                                   TEXBAKE_OUTPUT_DESCRIPTOR, &file->contents));
        texbake_buffer_free(&file->contents);
    }
    return is_added && txb_note_uneven_pixels(job, style, atlas->size) &&
           note_page_count(job, atlas) && note_omitted(job, atlas);
}
