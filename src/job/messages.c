#include "job/messages.h"

#include <math.h>

#include "base/utf8.h"
#include "job/diagnostics.h"

const char *txb_describe_code_point(txb_env *env, uint32_t code_point)
{
    char bytes[4];
    int size = (int)txb_utf8_encode(code_point, bytes);
    return txb_format(env, "U+%04X '%.*s'", (unsigned)code_point, size, bytes);
}

/* Names the first few distinct characters. */
static bool list_characters(txb_env *env, const uint32_t *code_points, size_t code_point_count,
                            txb_string *list)
{
    constexpr int MAX_LISTED_COUNT = 12;
    uint32_t listed[MAX_LISTED_COUNT];
    size_t count = 0;
    for (size_t i = 0; i < code_point_count; i++) {
        size_t index = 0;
        while (index < count && listed[index] != code_points[i])
            index++;
        if (index < count)
            continue;
        if (count == MAX_LISTED_COUNT)
            return txb_append_text(env, list, " and more");
        const char *name = txb_describe_code_point(env, code_points[i]);
        if (!name || !txb_append_format(env, list, "%s%s", count ? ", " : "", name))
            return false;
        listed[count++] = code_points[i];
    }
    return true;
}

const char *txb_describe_missing(texbake_job *job, const uint32_t *code_points, size_t count)
{
    txb_string list = {};
    if (!list_characters(&job->env, code_points, count, &list))
        return nullptr;
    if (job->config.fonts.count == 1)
        return txb_format(&job->env, "%s has no glyph for %s", job->config.fonts.items[0].path,
                          list.items);
    return txb_format(&job->env, "no font has a glyph for %s", list.items);
}

const char *txb_describe_missing_in_layout(texbake_job *job, const texbake_layout *layout)
{
    uint32_t *code_points =
        txb_scratch_allocate(&job->env, layout->missing_count, sizeof *code_points);
    for (size_t i = 0; code_points && i < layout->missing_count; i++)
        code_points[i] = layout->missing[i].code_point;
    return code_points ? txb_describe_missing(job, code_points, layout->missing_count) : nullptr;
}

bool txb_reject_missing(txb_env *env, const char *description)
{
    return description &&
           TXB_FAIL_CODE(env, TEXBAKE_ERROR_TEXT, "missing-glyph",
                         "%s; add a fallback with another --font, or pass --missing box or skip",
                         description);
}

const char *txb_describe_location(txb_env *env, const char *file, size_t line)
{
    return line ? txb_format(env, "%s:%zu", file, line) : file;
}

const char *txb_describe_string(txb_env *env, const char *file, size_t line, const char *key,
                                const char *locale)
{
    /* A gettext key can be a whole paragraph, and a diagnostic is one line. */
    constexpr int MAX_KEY_LENGTH = 100;
    size_t length = 0;
    while ((uint8_t)key[length] >= ' ' && (length < MAX_KEY_LENGTH || (key[length] & 0xC0) == 0x80))
        length++;
    const char *location = file ? txb_describe_location(env, file, line) : "";
    return location ? txb_format(env, "%s%s'%.*s%s' (%s)", location, file ? ": " : "", (int)length,
                                 key, key[length] ? "..." : "", locale)
                    : nullptr;
}

bool txb_string_summary_add(txb_env *env, txb_string_summary *summary, const char *key,
                            const char *locale)
{
    constexpr int MAX_LISTED_COUNT = 3;
    if (++summary->count > MAX_LISTED_COUNT)
        return summary->count > MAX_LISTED_COUNT + 1 ||
               txb_append_text(env, &summary->names, " and more");
    const char *name = txb_describe_string(env, nullptr, 0, key, locale);
    return name &&
           txb_append_format(env, &summary->names, "%s%s", summary->count > 1 ? ", " : "", name);
}

/* The nearest even size below `size` for a `direction` of -1, or above it for 1; 0 if none. */
static float find_even_size(const texbake_font *font, float size, int direction)
{
    constexpr int MAX_DISTANCE = 64;
    for (int step = 0; step <= MAX_DISTANCE; step++) {
        float candidate = size + (float)(step * direction);
        float even = texbake_font_snap_size(font, candidate);
        if (candidate > 0 && (even - size) * (float)direction > 0)
            return even;
    }
    return 0;
}

bool txb_has_uneven_pixels(const texbake_style *style, float size)
{
    return style->pixel == TEXBAKE_PIXEL_AUTO &&
           fabsf(texbake_font_snap_size(style->font, size) - size) >= 0.02F;
}

bool txb_note_uneven_pixels(texbake_job *job, const texbake_style *style, float size)
{
    if (!txb_has_uneven_pixels(style, size))
        return true;
    const char *name = job->config.fonts.items[0].path;
    float below = find_even_size(style->font, size, -1);
    float above = find_even_size(style->font, size, 1);
    if (below == 0)
        return TXB_JOB_NOTE(job, "uneven-pixels",
                            "%s is a pixel font, and is blurred below size %g", name, above);
    return TXB_JOB_NOTE(job, "uneven-pixels",
                        "%s is a pixel font, and its pixels are uneven at size %g; they are even "
                        "at %g and %g, and --pixel snap takes the nearest",
                        name, size, below, above);
}
