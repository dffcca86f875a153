/* A manifest lists the files that a job read and wrote, with their hashes. It is how texbake knows
 * that a job is up to date, and that a file is its own and unedited, and so may be deleted. */
#ifndef TXB_CLI_BUILD_MANIFEST_H
#define TXB_CLI_BUILD_MANIFEST_H

#include "base/slice.h"
#include "cli/system/file_write.h"

typedef enum file_role {
    ROLE_INPUT,
    ROLE_OUTPUT,
    ROLE_STALE /* an earlier run's output, still to be removed */
} file_role;

constexpr uint32_t MANIFEST_OWNER_MASK = (1U << 30) - 1;

typedef struct manifest_entry {
    const char *path;
    txb_hash128 hash;
    uint64_t stat_signature; /* while the file has this one, it need not be read; 0 for none */
    file_role role;
    uint32_t owner; /* tells apart the jobs that share a directory of labels */
} manifest_entry;

typedef TXB_ARRAY(manifest_entry) manifest_entries;

typedef struct build_manifest {
    txb_hash128 fingerprint; /* of a project job's options; zero until all outputs are in place */
    manifest_entries entries;
    txb_file file; /* holds the paths that were loaded */
} build_manifest;

/* A manifest that is absent or damaged is empty. Call manifest_close() even after a failure. */
bool manifest_load(txb_env *env, const char *path, build_manifest *manifest);

void manifest_close(txb_env *env, build_manifest *manifest);

/* The bytes of its file, in scratch memory. */
bool manifest_serialize(txb_env *env, const build_manifest *manifest, txb_slice *bytes);

/* Sets the entry's hash and signature from its file, or from the names in its directory. */
bool manifest_entry_update(txb_env *env, manifest_entry *entry);

/* Whether the file still has the entry's hash. If so, the entry takes its present signature. */
bool manifest_entry_verify(txb_env *env, manifest_entry *entry);

/* Whether the file is one that texbake wrote, and that nobody has edited or made a link since. */
bool manifest_entry_is_removable(txb_env *env, manifest_entry *entry);

#endif
