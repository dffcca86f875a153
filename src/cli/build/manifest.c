/* The file is a header and then a record for each entry, each followed by its path and a zero byte.
 * Numbers are stored in the machine's byte order. */
#include "cli/build/manifest.h"

#include <string.h>

constexpr int LAYOUT_VERSION = 1; /* changes when the structs below do */

typedef struct stored_header {
    txb_hash128 checksum; /* of all that follows it */
    uint64_t layout_version, entry_count;
    txb_hash128 fingerprint;
} stored_header;

typedef struct stored_entry {
    txb_hash128 hash;
    uint64_t stat_signature;
    uint32_t role : 2, owner : 30;
    uint32_t path_size;
} stored_entry;

static txb_hash128 compute_checksum(const void *bytes, size_t size)
{
    return txb_hash((const uint8_t *)bytes + sizeof(txb_hash128), size - sizeof(txb_hash128));
}

static bool parse_manifest(txb_env *env, build_manifest *manifest)
{
    const uint8_t *bytes = manifest->file.bytes;
    size_t size = manifest->file.size;
    stored_header header;
    if (size < sizeof header)
        return true;
    memcpy(&header, bytes, sizeof header);
    if (header.layout_version != LAYOUT_VERSION ||
        header.entry_count > size / sizeof(stored_entry) ||
        !txb_hash128_equals(header.checksum, compute_checksum(bytes, size)))
        return true;
    if (!TXB_RESERVE(env, &manifest->entries, (size_t)header.entry_count))
        return false;
    size_t offset = sizeof header;
    while (manifest->entries.count < header.entry_count) {
        stored_entry stored;
        if (size - offset < sizeof stored)
            return true;
        memcpy(&stored, bytes + offset, sizeof stored);
        offset += sizeof stored;
        if (!stored.path_size || stored.path_size > size - offset ||
            bytes[offset + stored.path_size - 1])
            return true;
        manifest->entries.items[manifest->entries.count++] =
            (manifest_entry){(const char *)bytes + offset, stored.hash, stored.stat_signature,
                             (file_role)stored.role, stored.owner};
        offset += stored.path_size;
    }
    manifest->fingerprint = header.fingerprint;
    return true;
}

bool manifest_load(txb_env *env, const char *path, build_manifest *manifest)
{
    *manifest = (build_manifest){};
    return txb_file_get_status(path).kind == TXB_FILE_ABSENT ||
           (txb_file_open_replaceable(env, path, SIZE_MAX, &manifest->file) &&
            parse_manifest(env, manifest));
}

void manifest_close(txb_env *env, build_manifest *manifest)
{
    txb_file_close(env, &manifest->file);
}

bool manifest_serialize(txb_env *env, const build_manifest *manifest, txb_slice *bytes)
{
    stored_header header = {.layout_version = LAYOUT_VERSION,
                            .entry_count = manifest->entries.count,
                            .fingerprint = manifest->fingerprint};
    txb_string file = {};
    if (!txb_append(env, &file, &header, sizeof header))
        return false;
    for (size_t i = 0; i < manifest->entries.count; i++) {
        const manifest_entry *entry = &manifest->entries.items[i];
        stored_entry stored = {entry->hash, entry->stat_signature, entry->role & 3U,
                               entry->owner & MANIFEST_OWNER_MASK,
                               (uint32_t)strlen(entry->path) + 1};
        if (!txb_append(env, &file, &stored, sizeof stored) ||
            !txb_append(env, &file, entry->path, stored.path_size))
            return false;
    }
    header.checksum = compute_checksum(file.items, file.count);
    memcpy(file.items, &header, sizeof header);
    *bytes = (txb_slice){file.items, file.count};
    return true;
}

/* A sum of the names' hashes, which does not depend on their order. Hidden names are left out, as
 * texbake's own are among them. */
static bool hash_directory(txb_env *env, const char *path, txb_hash128 *hash)
{
    txb_paths names = {};
    *hash = (txb_hash128){.high = 1};
    if (!txb_directory_list(env, path, &names))
        return false;
    for (size_t i = 0; i < names.count; i++)
        hash->low += names.items[i][0] == '.' ? 0 : txb_hash_text(names.items[i]).low;
    return true;
}

bool manifest_entry_update(txb_env *env, manifest_entry *entry)
{
    txb_file_status status = txb_file_get_status(entry->path);
    if (!status.version || status.version != entry->stat_signature) {
        bool is_hashed =
            status.kind == TXB_FILE_DIRECTORY
                ? hash_directory(env, entry->path, &entry->hash)
                : status.kind == TXB_FILE_REGULAR && txb_file_hash(env, entry->path, &entry->hash);
        if (!is_hashed)
            return false;
    }
    entry->stat_signature = status.version;
    return true;
}

bool manifest_entry_verify(txb_env *env, manifest_entry *entry)
{
    manifest_entry current = *entry;
    if (!manifest_entry_update(env, &current) || !txb_hash128_equals(current.hash, entry->hash))
        return false;
    *entry = current;
    return true;
}

bool manifest_entry_is_removable(txb_env *env, manifest_entry *entry)
{
    return !txb_file_get_status(entry->path).is_link && manifest_entry_verify(env, entry);
}
