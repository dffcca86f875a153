/* The built-in fonts and most of ICU's data, which compress-data.ts compresses to keep the download
 * small. Each file is decompressed once, and then kept. */
#include <stdlib.h>
#include <string.h>

#include <brotli/decode.h>
#include <texbake/font.h>
#include <unicode/ucnv.h>
#include <unicode/udata.h>

typedef struct file_data {
    uint8_t *bytes;
    size_t size;
} file_data;

/* `compressed` has the file's size in four bytes, and then a Brotli stream. Does nothing if `file`
 * is already set. Returns false if memory runs out. */
static bool decompress_once(const uint8_t *compressed, size_t compressed_size, file_data *file)
{
    if (file->bytes)
        return true;
    uint32_t size = 0;
    memcpy(&size, compressed, sizeof size);
    file_data result = {malloc(size), size};
    if (!result.bytes ||
        BrotliDecoderDecompress(compressed_size - sizeof size, compressed + sizeof size,
                                &result.size, result.bytes) != BROTLI_DECODER_RESULT_SUCCESS) {
        free(result.bytes);
        return false;
    }
    *file = result;
    return true;
}

texbake_status texbake_font_open_builtin_sans(texbake_context *context,
                                              const texbake_font_options *options,
                                              texbake_font **font)
{
    static const uint8_t compressed[] = {
#embed "sans.br"
    };
    static file_data file;
    return decompress_once(compressed, sizeof compressed, &file)
               ? texbake_font_open_memory(context, file.bytes, file.size, options, font)
               : TEXBAKE_ERROR_MEMORY;
}

texbake_status texbake_font_open_builtin_pixel(texbake_context *context,
                                               const texbake_font_options *options,
                                               texbake_font **font)
{
    static const uint8_t compressed[] = {
#embed "pixel.br"
    };
    static file_data file;
    return decompress_once(compressed, sizeof compressed, &file)
               ? texbake_font_open_memory(context, file.bytes, file.size, options, font)
               : TEXBAKE_ERROR_MEMORY;
}

/* If this fails, each use of ICU reports missing data. */
[[gnu::constructor]] static void load_required_icu_data(void)
{
    static const uint8_t compressed[] = {
#embed "icu_required.br"
    };
    static file_data package;
    if (decompress_once(compressed, sizeof compressed, &package))
        udata_setCommonData(package.bytes, &(UErrorCode){U_ZERO_ERROR});
}

/* The linker's --wrap option sends each call of ucnv_open() to the wrapper. ICU's macro appends its
 * version to both names, as it does to ucnv_open. */
typeof(ucnv_open) U_ICU_ENTRY_POINT_RENAME(__real_ucnv_open);
typeof(ucnv_open) U_ICU_ENTRY_POINT_RENAME(__wrap_ucnv_open);

UConverter *U_ICU_ENTRY_POINT_RENAME(__wrap_ucnv_open)(const char *name, UErrorCode *error)
{
    static const uint8_t compressed[] = {
#embed "icu_encodings.br"
    };
    static file_data package;
    /* ICU opens "UTF-8" without reading any data. */
    if (!package.bytes && U_SUCCESS(*error) && strcmp(name, "UTF-8") != 0) {
        if (decompress_once(compressed, sizeof compressed, &package))
            udata_setCommonData(package.bytes, error);
        else
            *error = U_MEMORY_ALLOCATION_ERROR;
    }
    return U_ICU_ENTRY_POINT_RENAME(__real_ucnv_open)(name, error);
}
