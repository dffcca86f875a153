/* Runs a job in memory, and packs its outputs into one stream, as a game's asset pipeline might.
 *
 *     texbake-example-job JSON [INPUT_FILE...] >outputs.pack
 *
 * For each output it writes a line with the size and the name, and then the bytes. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <texbake/job.h>

static bool add_file(texbake_job *job, const char *path)
{
    FILE *file = fopen(path, "rb");
    long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    void *bytes = size >= 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)size + 1) : nullptr;
    bool is_read = bytes && fread(bytes, 1, (size_t)size, file) == (size_t)size;
    if (!is_read)
        perror(path);
    bool is_added = is_read && texbake_job_add_input(job, path, bytes, (size_t)size) == TEXBAKE_OK;
    free(bytes);
    if (file)
        (void)fclose(file);
    return is_added;
}

static bool write_outputs(const texbake_job *job)
{
    for (size_t i = 0; i < texbake_job_get_output_count(job); i++) {
        size_t size = texbake_job_get_output_size(job, i);
        printf("%zu %s\n", size, texbake_job_get_output_name(job, i));
        if (fwrite(texbake_job_get_output_bytes(job, i), 1, size, stdout) != size)
            return false;
    }
    return true;
}

int main(int count, char **arguments)
{
    const char *json =
        count > 1 ? arguments[1] : "{\"text\": \"Hello\", \"output\": \"hello.png\"}";
    texbake_job *job = texbake_job_create(nullptr);
    bool is_done = texbake_job_set_json(job, json, strlen(json)) == TEXBAKE_OK;
    for (int i = 2; is_done && i < count; i++)
        is_done = add_file(job, arguments[i]);
    is_done = is_done && texbake_job_run(job) == TEXBAKE_OK && write_outputs(job);
    for (size_t i = 0; i < texbake_job_get_diagnostic_count(job); i++)
        (void)fprintf(stderr, "%s: %s\n",
                      texbake_job_get_diagnostic_text(job, i, TEXBAKE_DIAGNOSTIC_CODE),
                      texbake_job_get_diagnostic_text(job, i, TEXBAKE_DIAGNOSTIC_MESSAGE));
    texbake_job_destroy(job);
    return !is_done;
}
