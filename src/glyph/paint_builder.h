/* Builds a paint tree from COLRv1's operations, which come from back to front, in font units with y
 * growing upwards. Each push needs its pop. After a failure the operations do nothing. */
#ifndef TXB_GLYPH_PAINT_BUILDER_H
#define TXB_GLYPH_PAINT_BUILDER_H

#include "geometry/polyline.h"
#include "geometry/transform.h"
#include "glyph/paint_tree.h"

constexpr int TXB_MAX_PAINT_STOP_COUNT = 256;      /* of one gradient */
constexpr int TXB_MAX_PAINT_POINT_COUNT = 1 << 20; /* of a tree's outlines, for each use */
constexpr int TXB_MAX_PAINT_EM_COUNT = 4096;       /* the total area of its nodes, in em squares */
constexpr int TXB_MAX_PAINT_PIXEL_COUNT = 1 << 30; /* and in pixels */

/* What the operations of one nesting level apply to. */
typedef struct txb_paint_state {
    txb_transform transform; /* from font units to pixels */
    txb_clip_path *clip;
    txb_box clip_box;
} txb_paint_state;

typedef struct txb_paint_builder {
    txb_env *env;
    texbake_font *font;
    double size; /* of the em, in pixels */
    txb_paint_state state;
    TXB_ARRAY(txb_paint_state) saved_states;
    txb_paint_list group;
    TXB_ARRAY(txb_paint_list) outer_groups;
    size_t point_count;
    size_t fill_count; /* including those that have no effect */
    bool has_failed;
} txb_paint_builder;

/* The origin lies `x_offset` pixels right of (0, 0). */
txb_paint_builder txb_paint_builder_create(texbake_font *font, double pixels_per_unit,
                                           double x_offset);

/* Fails if an operation has, or if the tree exceeds a limit. The tree is in scratch memory. */
bool txb_paint_builder_finish(txb_paint_builder *builder, txb_paint_list *tree);

/* txb_paint_pop_state() undoes each of these three. */
void txb_paint_push_transform(txb_paint_builder *builder, txb_transform transform);
void txb_paint_push_glyph_clip(txb_paint_builder *builder, uint32_t glyph);
void txb_paint_push_rectangle_clip(txb_paint_builder *builder, txb_point min, txb_point max);
void txb_paint_pop_state(txb_paint_builder *builder);

/* The backdrop of a group is what precedes it in the enclosing group. */
void txb_paint_push_group(txb_paint_builder *builder);
void txb_paint_pop_group(txb_paint_builder *builder, txb_blend_mode mode);

/* A colour line. Its stops have straight alpha and any order, and need not outlive the call. Only
 * the first TXB_MAX_PAINT_STOP_COUNT need exist, since more are an error. */
typedef struct txb_color_line {
    const txb_color_stop *stops;
    size_t stop_count;
    txb_extend_mode extend_mode;
} txb_color_line;

/* These fill the current clip. The parameters are those of the OpenType specification, with angles
 * in radians. */
void txb_paint_fill_solid(txb_paint_builder *builder, texbake_color color);
void txb_paint_fill_linear(txb_paint_builder *builder, txb_color_line line, txb_point start,
                           txb_point end, txb_point rotation);
void txb_paint_fill_radial(txb_paint_builder *builder, txb_color_line line, txb_point start,
                           double start_radius, txb_point end, double end_radius);
void txb_paint_fill_sweep(txb_paint_builder *builder, txb_color_line line, txb_point center,
                          txb_gradient_sweep sweep);

#endif
