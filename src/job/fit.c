#include "job/fit.h"

#include <math.h>

#include <hb.h>

#include "base/math.h"
#include "base/utf8.h"
#include "style/writing_mode.h"

bool txb_overflows_box(const texbake_style *style, const texbake_metrics *metrics)
{
    return metrics->overflowed ||
           (metrics->split_word && style->overflow != TEXBAKE_OVERFLOW_ELLIPSIS);
}

/* Returns the split word without its markup, cut to the length of a quotation, or NULL. */
static const char *quote_split_word(txb_env *env, const char *text, const texbake_layout *layout)
{
    txb_string word = {};
    for (size_t i = 0; i < layout->cluster_count; i++) {
        const texbake_cluster *cluster = &layout->clusters[i];
        if (cluster->start >= layout->split_start && cluster->end <= layout->split_end &&
            !txb_append(env, &word, text + cluster->start, cluster->end - cluster->start))
            return nullptr;
    }
    txb_string quotation = {};
    if (!txb_append_format(env, &quotation, "%.80s", word.count ? word.items : ""))
        return nullptr;
    txb_utf8_sanitize(quotation.items);
    return quotation.items;
}

/* Whether valid UTF-8 has a character of a script whose breaks keep-all removes. */
static bool has_cjk_script(const char *text)
{
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t code_point = 0;
        text += txb_utf8_decode(text, (size_t)(end - text), &code_point);
        hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), code_point);
        if (script == HB_SCRIPT_HAN || script == HB_SCRIPT_HIRAGANA ||
            script == HB_SCRIPT_KATAKANA || script == HB_SCRIPT_HANGUL)
            return true;
    }
    return false;
}

static const char *describe_split(txb_env *env, const texbake_style *style, const char *text,
                                  const texbake_layout *layout, const char *option_prefix)
{
    const char *word = quote_split_word(env, text, layout);
    if (!word)
        return nullptr;
    bool is_kept_whole = style->word_break == TEXBAKE_WORD_BREAK_KEEP_ALL && has_cjk_script(word);
    bool is_vertical = txb_is_vertical(style);
    return txb_format(env,
                      "the word '%s' does not fit %s%s %d at size %g, and would be split; %s, %s "
                      "the box, or pass %s",
                      word, option_prefix, is_vertical ? "height" : "width",
                      txb_get_inline_limit(style), layout->metrics.size,
                      is_kept_whole
                          ? "remove --word-break keep-all, give it a zero-width space (U+200B)"
                          : "give it a soft hyphen (U+00AD)",
                      is_vertical ? "lengthen" : "widen",
                      style->overflow ? "a smaller --min-size" : "--overflow shrink");
}

static bool has_too_tall_line(const texbake_style *style, const texbake_layout *layout)
{
    int limit = txb_get_block_limit(style);
    for (size_t i = 0; limit && !style->align_box && i < layout->line_count; i++) {
        texbake_rect box = layout->lines[i].box;
        if ((txb_is_vertical(style) ? box.width : box.height) > (float)limit)
            return true;
    }
    return false;
}

static const char *suggest_options(txb_env *env, const texbake_style *style,
                                   const texbake_layout *layout)
{
    bool is_shrunk = style->overflow == TEXBAKE_OVERFLOW_SHRINK;
    if (has_too_tall_line(style, layout))
        return txb_format(env, ", or pass --align-box cap, --line-height %dpx or %s",
                          txb_get_block_limit(style),
                          is_shrunk ? "a smaller --min-size" : "--overflow shrink");
    const char *values = layout->placeholder_count ? ", lower --placeholder-width" : "";
    return txb_format(env, "%s%s", values,
                      is_shrunk         ? ", or pass a smaller --min-size"
                      : style->overflow ? ""
                                        : ", or pass --overflow ellipsis or shrink");
}

/* The size of the lines. With an align box it is that of the typographic box, which they fill. */
static texbake_rect measure_text(const texbake_style *style, const texbake_layout *layout)
{
    texbake_rect size = layout->metrics.box;
    texbake_rect first = layout->lines[0].box;
    texbake_rect last = layout->lines[layout->line_count - 1].box;
    if (!style->align_box) {
        size.width = first.x + first.width - last.x;
        size.height = last.y + last.height - first.y;
    }
    *(txb_is_vertical(style) ? &size.height : &size.width) = ceilf(layout->metrics.advance);
    return size;
}

const char *txb_describe_overflow(txb_env *env, const texbake_style *style, const char *text,
                                  const texbake_layout *layout, const char *option_prefix)
{
    if (!layout->metrics.overflowed)
        return describe_split(env, style, text, layout, option_prefix);
    const char *const names[] = {"width", "height", "max-lines"};
    const int limits[] = {style->width, style->height, style->max_lines};
    txb_string box = {};
    for (size_t i = 0; i < TXB_COUNT(limits); i++) {
        if (limits[i] &&
            !txb_append_format(env, &box, " %s%s %d", option_prefix, names[i], limits[i]))
            return nullptr;
    }
    const char *suggestion = suggest_options(env, style, layout);
    if (!suggestion)
        return nullptr;
    texbake_rect size = measure_text(style, layout);
    return txb_format(env,
                      "the text does not fit%s: at size %g it takes %zu %s%s and %g x %g pixels; "
                      "enlarge the box%s",
                      box.items, layout->metrics.size, layout->line_count,
                      txb_is_vertical(style) ? "column" : "line",
                      layout->line_count == 1 ? "" : "s", size.width, size.height, suggestion);
}
