/* Merges the index of a directory of labels with the one that a new run has made. */
#ifndef TXB_CLI_BUILD_LABEL_INDEX_H
#define TXB_CLI_BUILD_LABEL_INDEX_H

#include "base/slice.h"
#include "platform/file.h"

/* Decides on an old label whose key the new index lacks. `file` is its image. */
typedef bool label_predicate(txb_env *env, void *user, const char *file, bool *is_retained);

/* Gives the new index with the retained labels of the old one, in scratch memory. `merged` is empty
 * if no label is retained. */
bool merge_label_indexes(txb_env *env, const txb_file *old_index, const txb_file *new_index,
                         label_predicate *retain, void *user, txb_slice *merged);

#endif
