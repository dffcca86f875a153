/* What the self-contained preview pages share. */
#ifndef TXB_EXPORT_HTML_H
#define TXB_EXPORT_HTML_H

#include "base/env.h"
#include "base/slice.h"

typedef struct txb_html_page {
    const unsigned char *frame; /* an HTML document, ending with a zero byte */
    txb_slice elements;         /* HTML to add at the end of its body; may be empty */
    const char *data_id;        /* of the script element that holds `json` */
    txb_slice json;
    const unsigned char *script; /* a JavaScript module, ending with a zero byte */
} txb_html_page;

/* `html` is in scratch memory. */
bool txb_html_write(txb_env *env, const txb_html_page *page, txb_slice *html);

#endif
