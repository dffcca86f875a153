#include "layout/fallback.h"

#include "font/cmap_cache.h"
#include "font/font_instance.h"
#include "font/image_font.h"

constexpr int TEXT_SELECTOR = 0xFE0E;
constexpr int EMOJI_SELECTOR = 0xFE0F;
constexpr int KEYCAP = 0x20E3;
constexpr int MAX_CLUSTER_LENGTH = 32;

typedef enum presentation { ANY_FONT, TEXT_FONT, EMOJI_FONT } presentation;

/* The characters of a cluster that need glyphs. */
typedef struct cluster {
    uint32_t code_points[MAX_CLUSTER_LENGTH];
    size_t count;
} cluster;

static texbake_font *get_first_font(const txb_text *text, const txb_span_style *span_style)
{
    return span_style->font ? span_style->font : text->style->font;
}

static texbake_font *find_image_font(const texbake_style *style, const txb_span_style *span_style,
                                     uint32_t code_point)
{
    for (size_t i = !span_style->font; i <= style->fallback_count + 1; i++) {
        texbake_font *font = i ? txb_style_get_font(style, i - 1) : span_style->font;
        if (font->kind == TXB_FONT_IMAGES && txb_image_font_has_image(font, code_point))
            return font;
    }
    return nullptr;
}

/* An image takes precedence wherever its font is in the chain. */
static texbake_font *search_chain(const txb_text *text, const txb_span_style *span_style,
                                  const uint32_t *code_points, size_t count, presentation requested)
{
    texbake_font *image_font =
        count == 1 ? find_image_font(text->style, span_style, code_points[0]) : nullptr;
    if (image_font)
        return image_font;
    for (size_t i = !span_style->font; i <= text->style->fallback_count + 1; i++) {
        texbake_font *font = i ? txb_style_get_font(text->style, i - 1) : span_style->font;
        if (requested != ANY_FONT && font->is_emoji != (requested == EMOJI_FONT))
            continue;
        if (count == 1 ? txb_font_has_code_point(font, code_points[0])
                       : txb_font_has_cluster(font, code_points, count))
            return font;
    }
    return nullptr;
}

texbake_font *txb_fallback_find(const txb_text *text, const txb_span_style *span_style,
                                uint32_t code_point)
{
    return search_chain(text, span_style, &code_point, 1, ANY_FONT);
}

/* Emoji fonts also map digits and the space, so those ask for a text font. */
static presentation get_presentation(const txb_text *text, size_t start, size_t end)
{
    if (!(text->chars[start].flags & (TXB_CHAR_EMOJI | TXB_CHAR_SPACE)))
        return ANY_FONT;
    presentation requested = TEXT_FONT;
    for (size_t i = start; i < end; i++) {
        uint32_t code_point = text->code_points[i];
        if (code_point == TEXT_SELECTOR)
            return TEXT_FONT;
        if (code_point == EMOJI_SELECTOR || code_point == KEYCAP ||
            text->chars[i].flags & TXB_CHAR_EMOJI_PRESENTATION)
            requested = EMOJI_FONT;
    }
    return requested;
}

static texbake_font *find_cluster_font(const txb_text *text, size_t start, size_t end)
{
    cluster visible;
    visible.count = 0;
    for (size_t i = start; i < end && visible.count < MAX_CLUSTER_LENGTH; i++) {
        if (!(text->chars[i].flags & TXB_CHAR_DEFAULT_IGNORABLE))
            visible.code_points[visible.count++] = text->code_points[i];
    }
    const txb_span_style *span_style = txb_text_get_span_style(text, start);
    if (!visible.count) /* staying in the run keeps joining and kerning across it */
        return start ? text->chars[start - 1].font : get_first_font(text, span_style);
    presentation requested = get_presentation(text, start, end);
    texbake_font *font =
        search_chain(text, span_style, visible.code_points, visible.count, requested);
    if (!font && requested != ANY_FONT)
        font = search_chain(text, span_style, visible.code_points, visible.count, ANY_FONT);
    return font;
}

/* If no one font has the whole cluster, its parts come from several, so that none is lost. */
static void choose_for_cluster(txb_text *text, size_t start, size_t end)
{
    texbake_font *whole = find_cluster_font(text, start, end);
    for (size_t i = start; i < end; i++) {
        texbake_font *font = whole ? whole : find_cluster_font(text, i, i + 1);
        if (!font)
            font = i > start ? text->chars[i - 1].font
                             : get_first_font(text, txb_text_get_span_style(text, i));
        text->chars[i].font = font;
    }
}

/* Takes characters that may form clusters. Only if they would not all get the same font does it
 * matter where the clusters lie, and ICU is slow to say. */
static bool choose_for_joined(txb_text *text, size_t start, size_t end)
{
    const txb_span_style *span_style = txb_text_get_span_style(text, start);
    texbake_font *font = txb_fallback_find(text, span_style, text->code_points[start]);
    bool has_one_font = font != nullptr;
    for (size_t i = start; i < end && has_one_font; i++) {
        unsigned flags = text->chars[i].flags;
        has_one_font = !(flags & (TXB_CHAR_EMOJI | TXB_CHAR_SPACE)) &&
                       (flags & TXB_CHAR_DEFAULT_IGNORABLE
                            ? i > start
                            : txb_fallback_find(text, span_style, text->code_points[i]) == font);
        text->chars[i].font = font;
    }
    if (has_one_font)
        return true;
    if (!txb_text_find_graphemes(text))
        return false;
    for (size_t next = start + 1; next <= end; next++) {
        if (next == end || txb_text_starts_grapheme(text, next)) {
            choose_for_cluster(text, start, next);
            start = next;
        }
    }
    return true;
}

/* A space between two words of one fallback font is that font's, as it would be on its own. */
static void assign_spaces_to_neighbors(txb_text *text)
{
    txb_char *chars = text->chars;
    for (size_t i = 1; i + 1 < text->count; i++) {
        if (text->code_points[i] == ' ' && chars[i - 1].font == chars[i + 1].font &&
            chars[i].span_style == chars[i - 1].span_style && !chars[i - 1].font->is_emoji &&
            chars[i - 1].font->kind != TXB_FONT_IMAGES && chars[i].font->kind != TXB_FONT_IMAGES &&
            txb_font_has_code_point(chars[i - 1].font, ' '))
            chars[i].font = chars[i - 1].font;
    }
}

/* The member of the font's family in the chain that has most of the emphasis, and no other. */
static texbake_font *find_emphasized_relative(const txb_text *text, texbake_font *font,
                                              unsigned emphasis)
{
    unsigned requested = emphasis | txb_font_get_emphasis(font);
    texbake_font *best = font;
    for (size_t i = 0; i <= text->style->fallback_count; i++) {
        texbake_font *other = txb_style_get_font(text->style, i);
        unsigned available = txb_font_get_emphasis(other);
        if (available > txb_font_get_emphasis(best) && !(available & ~requested) &&
            txb_font_is_same_family(font, other))
            best = other;
    }
    return best;
}

static void use_emphasized_relatives(txb_text *text)
{
    for (size_t i = 0; i < text->count;) {
        txb_char first = text->chars[i];
        unsigned emphasis = txb_text_get_span_style(text, i)->emphasis &
                            (TEXBAKE_EMPHASIS_BOLD | TEXBAKE_EMPHASIS_ITALIC);
        texbake_font *relative =
            emphasis ? find_emphasized_relative(text, first.font, emphasis) : first.font;
        for (; i < text->count && text->chars[i].font == first.font &&
               text->chars[i].span_style == first.span_style;
             i++) {
            if (text->chars[i].flags & TXB_CHAR_DEFAULT_IGNORABLE ||
                txb_font_has_code_point(relative, text->code_points[i]))
                text->chars[i].font = relative;
        }
    }
}

static bool may_join(const txb_text *text, size_t index)
{
    return text->chars[index].flags & TXB_CHAR_GRAPHEME_EXTEND ||
           text->chars[index - 1].flags & TXB_CHAR_GRAPHEME_PREPEND;
}

bool txb_fallback_choose_fonts(txb_text *text)
{
    const texbake_style *style = text->style;
    if (!style->fallback_count && text->span_styles.count == 1) {
        for (size_t i = 0; i < text->count; i++)
            text->chars[i].font = style->font;
        return true;
    }
    for (size_t start = 0, end = 1; start < text->count; start = end++) {
        while (end < text->count && may_join(text, end))
            end++;
        if (end == start + 1)
            choose_for_cluster(text, start, end);
        else if (!choose_for_joined(text, start, end))
            return false;
    }
    assign_spaces_to_neighbors(text);
    if (style->emphasis || text->span_styles.count > 1)
        use_emphasized_relatives(text);
    return true;
}
