/* Converts FreeType's errors and allocation failures to recorded failures. Declared in font.h. */
#include "font/font.h"

#include <stdio.h>

bool txb_font_fail_unpacked_size(const texbake_font *font)
{
    return TXB_FAIL(font->owner->env, TEXBAKE_ERROR_LIMIT,
                    "%s unpacks to more than the limit of %d MiB", font->name,
                    TEXBAKE_MAX_FILE_BYTES >> 20);
}

bool txb_font_check_memory(texbake_font *font)
{
    txb_fonts *fonts = font->owner;
    if (fonts->memory.allocation_error) {
        font->allocation_error = fonts->memory.allocation_error;
        fonts->memory.allocation_error = TEXBAKE_OK;
        fonts->needs_recovery = true;
    }
    if (font->allocation_error == TEXBAKE_ERROR_LIMIT)
        return txb_font_fail_unpacked_size(font);
    return !font->allocation_error || TXB_FAIL_MEMORY(fonts->env);
}

bool txb_font_check(texbake_font *font, FT_Error error, const char *what)
{
    txb_env *env = font->owner->env;
    if (!txb_font_check_memory(font))
        return false;
    switch (FT_ERROR_BASE(error)) {
    case FT_Err_Ok:
        return true;
    case FT_Err_Unknown_File_Format:
        return TXB_FAIL(env, TEXBAKE_ERROR_DATA,
                        "%s is not a font, or is damaged; texbake reads TTF, OTF, TTC, WOFF, "
                        "WOFF2, BDF, PCF and OTB",
                        font->name);
    case FT_Err_Unimplemented_Feature:
        return TXB_FAIL(env, TEXBAKE_ERROR_UNSUPPORTED,
                        "%s needs a feature that this build of FreeType lacks, to read %s",
                        font->name, what);
    default:
        return TXB_FAIL(env, TEXBAKE_ERROR_DATA,
                        "%s is damaged: cannot read %s (FreeType error %d)", font->name, what,
                        error);
    }
}

bool txb_glyph_check(texbake_font *font, FT_Error error, uint32_t glyph)
{
    if (!error)
        return txb_font_check_memory(font);
    char what[32];
    (void)snprintf(what, sizeof what, "glyph %lu", (unsigned long)glyph);
    return txb_font_check(font, error, what);
}

bool txb_font_check_file(texbake_font *font)
{
    texbake_font *root = font->root;
    if (!root->file.mapping || root->verified_call_index == root->owner->call_index)
        return true;
    if (txb_file_is_modified(&root->file))
        return TXB_FAIL(root->owner->env, TEXBAKE_ERROR_FILE,
                        "%s was rewritten while it was open; close the font and open it again",
                        root->name);
    root->verified_call_index = root->owner->call_index;
    return true;
}
