#include "cli/build/output_history.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/map.h"
#include "base/math.h"
#include "cli/build/label_index.h"
#include "cli/build/manifest.h"
#include "cli/terminal.h"
#include "job/label_names.h"
#include "job/scales.h"
#include "platform/file_path.h"

/* Paths in its manifests are relative to `directory`, so that the directory can be moved. */
typedef struct history {
    txb_env *env;
    output_batch *batch;
    const txb_job_config *config;
    const identity_list *inputs;
    const char *directory; /* empty, or ends with a separator */
    const char *manifest_path;
    uint32_t owner;

    build_manifest old_manifest;
    manifest_entries entries; /* of the new manifest; this run's come first */
    size_t new_count, new_image_count;
    txb_map index_by_path; /* of this run's entries, from 1 */
    txb_paths stale_paths;
} history;

/* Runs that differ in their tables, filters or key prefix add to one directory of labels. */
static uint32_t get_owner(const txb_job_config *config)
{
    const txb_string_list *lists[] = {&config->tables, &config->locales, &config->keys,
                                      &config->excluded_keys};
    if (config->mode != TXB_MODE_LABELS)
        return 0;
    uint64_t sum = config->key_prefix ? txb_hash_text("key-prefix").low : 0;
    for (size_t i = 0; i < TXB_COUNT(lists); i++) {
        for (size_t j = 0; j < lists[i]->count; j++)
            sum += txb_hash_text(lists[i]->items[j]).low * (2 * i + 1);
    }
    return (uint32_t)(sum >> 32) & MANIFEST_OWNER_MASK;
}

/* Runs with other factors of --scale write other files, so each list has its own manifest. */
static uint64_t hash_manifest_name(const txb_job_config *config)
{
    const char *name = config->mode == TXB_MODE_LABELS ? "" : txb_path_get_name(config->output);
    uint64_t sum = txb_hash_text(name).low;
    for (size_t i = 0; i < config->scales.count; i++) {
        const float *scale = &config->scales.items[i];
        sum += *scale == 1 ? 0 : txb_hash(scale, sizeof *scale).low;
    }
    /* A list with 1 among other factors differs from the same list without it. */
    return config->scales.count > 1 ? sum + config->scales.count : sum;
}

/* Only files that are named after the output count. Others, such as --metrics in a directory of its
 * own, may describe an image that has since been copied elsewhere. */
static bool list_new_entries(history *self, const output_records *records)
{
    txb_env *env = self->env;
    const char *output = self->config->output;
    bool is_labels = self->config->mode == TXB_MODE_LABELS;
    self->directory =
        is_labels ? txb_path_join(env, output, "") : txb_path_get_directory(env, output);
    if (!self->directory ||
        !(self->manifest_path = txb_format(env, "%s.texbake-%016" PRIx64 ".manifest",
                                           self->directory, hash_manifest_name(self->config))))
        return false;
    size_t directory_length = strlen(self->directory);
    size_t stem_length =
        is_labels ? directory_length : (size_t)(txb_path_get_extension(output) - output);
    for (size_t i = 0; i < records->count; i++) {
        output_record record = records->items[i];
        bool is_image = record.role == TEXBAKE_OUTPUT_IMAGE;
        if (record.role == TEXBAKE_OUTPUT_REPORT ||
            (self->config->preview && strcmp(record.path, self->config->preview) == 0) ||
            (!is_image && !is_labels &&
             (strncmp(record.path, output, stem_length) != 0 ||
              !txb_is_one_of(record.path[stem_length], ".@"))))
            continue;
        manifest_entry entry = {record.path + directory_length, record.hash, .role = ROLE_OUTPUT,
                                .owner = self->owner};
        size_t position = self->entries.count + 1;
        self->new_image_count += is_image;
        if (!TXB_PUSH(env, &self->entries, entry) ||
            !txb_map_add(env, &self->index_by_path, txb_hash_text(entry.path), &position))
            return false;
    }
    self->new_count = self->entries.count;
    return true;
}

static manifest_entry *find_new_entry(const history *self, const char *path)
{
    size_t position = txb_map_get(&self->index_by_path, txb_hash_text(path));
    return position ? &self->entries.items[position - 1] : nullptr;
}

/* Whether the run changes no earlier file and adds no image, so that every old descriptor holds. */
static bool only_adds_descriptors(const history *self)
{
    size_t unchanged_image_count = 0;
    for (size_t i = 0; i < self->old_manifest.entries.count; i++) {
        const manifest_entry *old = &self->old_manifest.entries.items[i];
        const manifest_entry *entry = find_new_entry(self, old->path);
        if (entry && !txb_hash128_equals(entry->hash, old->hash))
            return false;
        unchanged_image_count +=
            entry && (size_t)(entry - self->entries.items) < self->new_image_count;
    }
    return unchanged_image_count == self->new_image_count;
}

static bool remove_stale_file(history *self, manifest_entry entry)
{
    if (!(entry.path = txb_format(self->env, "%s%s", self->directory, entry.path)))
        return false;
    txb_file_status status = txb_file_get_status(entry.path);
    for (size_t i = 0; i < self->inputs->count; i++) {
        if (txb_hash128_equals(self->inputs->items[i], status.identity))
            return true;
    }
    if (manifest_entry_is_removable(self->env, &entry))
        return TXB_PUSH(self->env, &self->stale_paths, entry.path);
    if (status.kind == TXB_FILE_REGULAR)
        print_note(self->config->quiet,
                   "kept %s, which has been edited; it belongs to an earlier run's images",
                   entry.path);
    return true;
}

/* Tells apart the files of a label or a sheet from those of others: de_1.png goes with de_1.json.
 */
static txb_hash128 hash_stem(const char *path)
{
    return txb_hash(path, (size_t)(txb_path_get_extension(path) - path));
}

/* An old label stays unless its image is replaced, is gone, or is one that this job no longer
 * makes. */
typedef struct label_filter {
    const history *history;
    txb_map owned_paths, retained_stems;
} label_filter;

static bool retain_label(txb_env *env, void *user, const char *file, bool *is_retained)
{
    label_filter *filter = user;
    *is_retained = false;
    if (find_new_entry(filter->history, file) ||
        txb_map_get(&filter->owned_paths, txb_hash_text(file)))
        return true;
    const char *path = txb_format(env, "%s%s", filter->history->directory, file);
    *is_retained = path && txb_file_get_status(path).kind == TXB_FILE_REGULAR;
    return path && (!*is_retained ||
                    txb_map_add(env, &filter->retained_stems, hash_stem(file), &(size_t){1}));
}

static bool merge_index_files(history *self, const char *path, label_filter *filter,
                              txb_slice *merged)
{
    txb_file old_index = {};
    txb_file new_index = {};
    bool is_merged =
        txb_file_open(self->env, path, SIZE_MAX, &old_index) &&
        outputs_read(self->env, self->batch, path, &new_index) &&
        merge_label_indexes(self->env, &old_index, &new_index, retain_label, filter, merged);
    txb_file_close(self->env, &old_index);
    txb_file_close(self->env, &new_index);
    return is_merged;
}

/* Adds to the new index the labels of other runs. Only then is the old index parsed. */
static bool merge_index(history *self, label_filter *filter, float scale)
{
    txb_env *env = self->env;
    const manifest_entries *old = &self->old_manifest.entries;
    bool has_other_owner = !old->count;
    for (size_t i = 0; i < old->count; i++) {
        if (old->items[i].owner != self->owner)
            has_other_owner = true;
        else if (!txb_map_add(env, &filter->owned_paths, txb_hash_text(old->items[i].path),
                              &(size_t){1}))
            return false;
    }
    const char *name = txb_get_scaled_name(env, TXB_LABEL_INDEX_NAME, scale);
    if (!name)
        return false;
    manifest_entry *entry = find_new_entry(self, name);
    output_file index = {txb_format(env, "%s%s", self->directory, name),
                         .role = TEXBAKE_OUTPUT_DESCRIPTOR};
    if (!index.path)
        return false;
    if (!entry || !has_other_owner || txb_file_get_status(index.path).kind != TXB_FILE_REGULAR)
        return true;
    if (!merge_index_files(self, index.path, filter, &index.contents))
        return false;
    if (!index.contents.length)
        return true;
    entry->hash = txb_hash(index.contents.text, index.contents.length);
    entry->owner = ~self->owner & MANIFEST_OWNER_MASK; /* so that the next run merges too */
    return outputs_replace(env, self->batch, index, false);
}

static bool partition_old_entries(history *self)
{
    bool is_labels = self->config->mode == TXB_MODE_LABELS;
    bool retains_all = !is_labels && only_adds_descriptors(self);
    label_filter filter = {.history = self};
    size_t scale_count = self->config->scales.count;
    for (size_t i = 0; is_labels && i < TXB_MAX(scale_count, 1U); i++) {
        if (!merge_index(self, &filter, scale_count ? self->config->scales.items[i] : 1))
            return false;
    }
    for (size_t i = 0; i < self->old_manifest.entries.count; i++) {
        manifest_entry entry = self->old_manifest.entries.items[i];
        if (find_new_entry(self, entry.path))
            continue;
        bool is_retained =
            retains_all || txb_map_get(&filter.retained_stems, hash_stem(entry.path));
        if (is_retained ? !TXB_PUSH(self->env, &self->entries, entry)
                        : !remove_stale_file(self, entry))
            return false;
    }
    /* Descriptors are removed first, so that a kill leaves none without its images. */
    for (size_t pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < self->stale_paths.count; i++) {
            const char *path = self->stale_paths.items[i];
            bool is_image = txb_slice_find_keyword(txb_slice_of(txb_path_get_extension(path)),
                                                   ".png|.ktx2|.rgba");
            if (is_image == pass && !outputs_remove(self->env, self->batch, path))
                return false;
        }
    }
    return true;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(((const manifest_entry *)a)->path, ((const manifest_entry *)b)->path);
}

static bool stage_manifest(history *self, bool is_project)
{
    bool has_retained = self->entries.count > self->new_count;
    if (!has_retained && (is_project || self->entries.count < 2))
        return !self->old_manifest.file.size ||
               outputs_remove(self->env, self->batch, self->manifest_path);
    /* Sorted, so that its bytes do not depend on the order in which threads finish. */
    qsort(self->entries.items, self->entries.count, sizeof *self->entries.items, compare_paths);
    output_file file = {self->manifest_path, .role = TEXBAKE_OUTPUT_DESCRIPTOR};
    if (!manifest_serialize(self->env, &(build_manifest){.entries = self->entries}, &file.contents))
        return false;
    const txb_file *old = &self->old_manifest.file;
    return (old->size == file.contents.length &&
            memcmp(old->bytes, file.contents.text, old->size) == 0) ||
           outputs_replace(self->env, self->batch, file, true);
}

static bool prune_directories(history *self)
{
    for (size_t i = 0; self->config->mode == TXB_MODE_LABELS && i < self->stale_paths.count; i++) {
        const char *directory = txb_path_get_directory(self->env, self->stale_paths.items[i]);
        if (!directory)
            return false;
        txb_directory_prune(directory);
    }
    return true;
}

bool commit_with_history(txb_env *env, output_batch *batch, const txb_job_config *config,
                         const identity_list *inputs, bool is_project)
{
    history self = {
        .env = env, .batch = batch, .config = config, .inputs = inputs, .owner = get_owner(config)};
    output_records records = {};
    if (!outputs_prepare(env, batch, &records) ||
        (config->output && !list_new_entries(&self, &records)))
        return false;
    if (!self.entries.count || (!self.new_image_count && config->mode != TXB_MODE_LABELS) ||
        (records.count == 1 && txb_file_get_status(self.manifest_path).kind == TXB_FILE_ABSENT))
        return outputs_commit(env, batch);
    if (!outputs_lock(env, batch, self.directory))
        return false;
    if (is_project && config->mode == TXB_MODE_LABELS)
        return outputs_commit(env, batch);
    bool is_staged = manifest_load(env, self.manifest_path, &self.old_manifest) &&
                     partition_old_entries(&self) && stage_manifest(&self, is_project);
    manifest_close(env, &self.old_manifest);
    return is_staged && outputs_commit(env, batch) && prune_directories(&self);
}
