/* The files that list labels. The text is in scratch memory. */
#ifndef TXB_EXPORT_LABELS_JSON_H
#define TXB_EXPORT_LABELS_JSON_H

#include <texbake/labels.h>

#include "base/env.h"
#include "base/math.h"
#include "base/slice.h"

/* Returns the part of a label's image that its file holds. */
txb_box txb_get_label_frame(const texbake_label *label);

bool txb_labels_json_write(txb_env *env, const texbake_label *labels, size_t count,
                           txb_slice *text);
bool txb_sheet_json_write(txb_env *env, const texbake_label *labels, size_t count,
                          const texbake_sheet_page *page, txb_slice *text);

#endif
