#ifndef TXB_JOB_LABEL_SHEETS_H
#define TXB_JOB_LABEL_SHEETS_H

#include "job/label_batch.h"

/* Packs each locale's labels, and adds their pages and descriptors to the job's outputs. */
bool txb_add_label_sheets(txb_label_batch *batch);

/* Packs them in the same way, but draws nothing. Fails if a label does not fit a page. */
bool txb_check_label_sheets(txb_label_batch *batch);

#endif
