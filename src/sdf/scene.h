/* The distance field of a long text, at the cost of its distinct glyphs plus its texels. */
#ifndef TXB_SDF_SCENE_H
#define TXB_SDF_SCENE_H

#include "sdf/sdf.h"

/* One use of an outline. */
typedef struct txb_sdf_instance {
    uint32_t outline_index;
    int32_t x, y; /* the outline's origin in the field's coordinates, in whole texels */
} txb_sdf_instance;

typedef struct txb_sdf_scene {
    const FT_Outline *outlines; /* as for txb_sdf_draw() */
    size_t outline_count;
    const txb_sdf_instance *instances;
    size_t instance_count;
} txb_sdf_scene;

/* Like txb_sdf_draw(), for the union of the instances. field->box starts at (0, 0). */
bool txb_sdf_draw_scene(txb_env *env, const txb_sdf_scene *scene, const txb_sdf *field);

#endif
