/* Reads the character set files of msdf-atlas-gen and of BMFont (.bmfc). */
#ifndef TXB_ATLAS_CHARSET_FILE_H
#define TXB_ATLAS_CHARSET_FILE_H

#include "base/array.h"
#include "base/slice.h"

/* Appends the set to `ranges`, in the syntax of texbake_atlas_options.charsets. `text` is valid
 * UTF-8. A failure sets env->line. */
bool txb_parse_charset_file(txb_env *env, txb_slice text, txb_string *ranges);

/* Whether `text` is a character set file that no one would mean as literal text. */
bool txb_is_charset_file(txb_env *env, txb_slice text);

#endif
