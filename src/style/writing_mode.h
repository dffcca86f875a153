/* Layout works in line space, where the inline axis x runs along a line and the block axis y from
 * one line to the next. Horizontal text is drawn as it is there, and vertical text is rotated a
 * quarter turn clockwise, which takes (x, y) to (-y, x). */
#ifndef TXB_STYLE_WRITING_MODE_H
#define TXB_STYLE_WRITING_MODE_H

#include <texbake/style.h>

static inline bool txb_is_vertical(const texbake_style *style)
{
    return style->writing_mode == TEXBAKE_WRITING_MODE_VERTICAL_RL;
}

/* The length that lines wrap to; 0 for none. */
static inline int txb_get_inline_limit(const texbake_style *style)
{
    return txb_is_vertical(style) ? style->height : style->width;
}

/* The room for all lines together; 0 for any. */
static inline int txb_get_block_limit(const texbake_style *style)
{
    return txb_is_vertical(style) ? style->width : style->height;
}

/* As options and JSON spell it. */
constexpr char TXB_VERTICAL_RL_NAME[] = "vertical-rl";

#endif
