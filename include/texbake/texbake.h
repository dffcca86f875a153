/* texbake turns text into game textures. This header brings in string textures and baked atlases.
 */
#ifndef TEXBAKE_TEXBAKE_H
#define TEXBAKE_TEXBAKE_H

#include <texbake/atlas.h>
#include <texbake/context.h>
#include <texbake/encode.h>
#include <texbake/font.h>
#include <texbake/icon.h>
#include <texbake/input.h>
#include <texbake/job.h>
#include <texbake/labels.h>
#include <texbake/layout.h>
#include <texbake/render.h>
#include <texbake/style.h>
#include <texbake/table.h>

#endif
