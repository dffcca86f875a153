#include "baked/line.h"

#include "base/math.h"
#include "base/utf8.h"

constexpr int SPACES_PER_TAB = 8;
constexpr int NOT_A_CHARACTER = TXB_BAKED_MAX_CODE_POINT + 1;

/* CR LF is read as one character, and each byte that is not UTF-8 as one that no atlas has. */
static uint32_t read_code(const txb_baked_text *text, size_t *offset)
{
    uint32_t code = 0;
    size_t size = txb_utf8_decode(text->bytes + *offset, text->length - *offset, &code);
    *offset += size ? size : 1;
    if (code == '\r' && *offset < text->length && text->bytes[*offset] == '\n')
        ++*offset;
    return size ? code : NOT_A_CHARACTER;
}

static double get_next_tab_stop(const texbake_baked *atlas, double x)
{
    double space = atlas->space->advance - atlas->info.letter_spacing;
    double interval = (double)TXB_MAX(txb_round(SPACES_PER_TAB * space), 1);
    return (double)(txb_floor(x / interval) + 1) * interval;
}

static void choose_glyph(const texbake_baked *atlas, uint32_t code, txb_baked_character *character)
{
    character->glyph = txb_baked_find(atlas, code);
    if (character->glyph)
        return;
    character->is_missing = character->kind != TXB_BAKED_SPACE && character->kind != TXB_BAKED_GLUE;
    character->glyph = character->is_missing ? txb_baked_find(atlas, 0) : atlas->space;
}

txb_baked_character txb_baked_step(const txb_baked_text *text, txb_baked_pen *pen)
{
    txb_baked_character character = {.offset = pen->offset};
    uint32_t code = read_code(text, &pen->offset);
    character.kind = txb_baked_classify(code);
    if (code == '\t') {
        pen->x = pen->width = get_next_tab_stop(text->atlas, pen->x);
        pen->previous = nullptr;
    } else if (character.kind < TXB_BAKED_ZERO_WIDTH_SPACE) {
        choose_glyph(text->atlas, code, &character);
    }
    const txb_baked_glyph *glyph = character.glyph;
    if (!glyph)
        return character;
    character.x = pen->x + (pen->previous ? txb_baked_kerning(pen->previous, glyph->code) : 0);
    pen->x = character.x + glyph->advance;
    if (glyph->advance != 0) { /* a mark leaves the letters around it as they were */
        pen->width = pen->x - text->atlas->info.letter_spacing;
        pen->previous = glyph;
    }
    return character;
}

/* How good a place to break is. A worse one is taken only if the line has no better. */
typedef enum quality { BEFORE_WIDE_CLOSER, INSIDE_WORD, BETWEEN_WORDS } quality;

/* What stands before a place in a line. */
typedef struct history {
    txb_baked_class last, before_last; /* of the characters that show; a space at the start */
    bool has_gap;                      /* whether a space has followed `last` */
} history;

static quality get_break_priority(history before, txb_baked_class next)
{
    txb_baked_class last = before.last;
    if (next == TXB_BAKED_WIDE_CLOSE_PUNCTUATION)
        return BEFORE_WIDE_CLOSER;
    if (next == TXB_BAKED_CLOSE_PUNCTUATION || last == TXB_BAKED_OPEN_PUNCTUATION ||
        last == TXB_BAKED_WIDE_OPEN_PUNCTUATION)
        return INSIDE_WORD;
    if (before.has_gap)
        return BETWEEN_WORDS;
    if (last == TXB_BAKED_GLUE || next == TXB_BAKED_GLUE || next == TXB_BAKED_HYPHEN)
        return INSIDE_WORD;
    if (last == TXB_BAKED_IDEOGRAPH || last == TXB_BAKED_WIDE_CLOSE_PUNCTUATION ||
        next == TXB_BAKED_IDEOGRAPH || next == TXB_BAKED_WIDE_OPEN_PUNCTUATION)
        return BETWEEN_WORDS;
    /* A hyphen that begins a word or a number is a sign. */
    bool is_compound = last == TXB_BAKED_HYPHEN && before.before_last != TXB_BAKED_SPACE &&
                       next != TXB_BAKED_DIGIT;
    return is_compound ? BETWEEN_WORDS : INSIDE_WORD;
}

typedef struct wrapper {
    double limit;
    txb_baked_line shown; /* the line so far, without its last spaces */
    txb_baked_line best;  /* its `next` is 0 until there is a place to break */
    quality best_quality;
    history before;
} wrapper;

static bool must_break(const wrapper *wrap, double width)
{
    return width > wrap->limit + TXB_BAKED_FIT_TOLERANCE && wrap->best.next;
}

/* Notes the place before a character that takes room. */
static void consider_break(wrapper *wrap, const txb_baked_character *next)
{
    history before = wrap->before;
    quality here = get_break_priority(before, next->kind);
    bool is_first = before.last == TXB_BAKED_SPACE && !before.has_gap;
    if (!is_first && here >= wrap->best_quality) {
        wrap->best = (txb_baked_line){wrap->shown.end, next->offset, wrap->shown.width};
        wrap->best_quality = here;
    }
    wrap->before = (history){next->kind, before.has_gap ? TXB_BAKED_SPACE : before.last, false};
}

txb_baked_line txb_baked_find_line(const txb_baked_text *text, size_t start, double limit)
{
    wrapper wrap = {
        .limit = limit, .shown.end = start, .before = {TXB_BAKED_SPACE, TXB_BAKED_SPACE, false}};
    for (txb_baked_pen pen = {.offset = start}; pen.offset < text->length;) {
        txb_baked_character next = txb_baked_step(text, &pen);
        if (next.kind == TXB_BAKED_NEWLINE)
            return (txb_baked_line){wrap.shown.end, pen.offset, wrap.shown.width};
        /* As in the full library, a character must also fit with the kerning that follows it. */
        if (!wrap.before.has_gap && must_break(&wrap, next.x - text->atlas->info.letter_spacing))
            return wrap.best;
        if (limit > 0 &&
            (next.kind == TXB_BAKED_SPACE || next.kind == TXB_BAKED_ZERO_WIDTH_SPACE)) {
            wrap.before.has_gap = true;
        } else if (next.kind != TXB_BAKED_INVISIBLE) {
            if (limit > 0 && next.glyph && next.glyph->advance != 0)
                consider_break(&wrap, &next);
            if (must_break(&wrap, pen.width))
                return wrap.best;
            wrap.shown = (txb_baked_line){.end = pen.offset, .width = TXB_MAX(pen.width, 0)};
        }
    }
    return (txb_baked_line){wrap.shown.end, text->length + 1, wrap.shown.width};
}
