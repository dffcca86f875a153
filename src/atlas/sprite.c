#include "atlas/sprite.h"

#include "base/utf8.h"
#include "layout/fallback.h"
#include "render/glyph_layers.h"
#include "render/ink_bounds.h"

constexpr int DOTTED_CIRCLE = 0x25CC;
constexpr int NONCHARACTER = 0x10FFFF; /* no font has it, so it gives the box */

static bool lay_out_character(txb_worker *worker, txb_charset_entry character, texbake_style *style,
                              txb_layout *layout)
{
    char *bytes = txb_scratch_allocate(&worker->env, 4, 1);
    texbake_span *span = txb_scratch_allocate(&worker->env, 1, sizeof *span);
    if (!bytes || !span)
        return false;
    uint32_t code = character.code == TXB_BOX_CODE ? NONCHARACTER : character.code;
    txb_slice text = {bytes, txb_utf8_encode(code, bytes)};
    *span = (texbake_span){.end = text.length, .icon = character.icon};
    style->spans = span;
    style->span_count = character.icon != nullptr;
    style->letter_spacing = 0; /* none would follow a last letter; see get_trailing_spacing() */
    return txb_lay_out(&worker->engine, text, style, layout);
}

/* Shaping gives some marks a dotted circle to stand on, if they come alone. */
static void remove_dotted_circle(txb_layout *layout)
{
    txb_glyph *glyphs = layout->glyphs.items;
    hb_codepoint_t circle = 0;
    if (layout->glyphs.count < 2 ||
        !hb_font_get_nominal_glyph(glyphs->run->scaled_font.font->hb_font, DOTTED_CIRCLE, &circle))
        return;
    size_t count = 0;
    double removed = 0;
    for (size_t i = 0; i < layout->glyphs.count; i++) {
        glyphs[i].pen -= removed;
        if (glyphs[i].id == circle && removed == 0)
            removed = glyphs[i].advance;
        else
            glyphs[count++] = glyphs[i];
    }
    layout->glyphs.count = layout->lines.items[0].glyph_count = count;
}

static double get_trailing_spacing(const txb_layout *layout, float letter_spacing)
{
    const txb_run *run = layout->glyphs.items[0].run;
    const txb_shaped_glyph *end = run->shaped.items + run->shaped.count;
    if (!txb_run_is_spaced(&layout->text, run, end - 1, end))
        return 0;
    return txb_scaled_font_snap_length(&run->scaled_font, letter_spacing);
}

static texbake_atlas_glyph describe_glyph(const txb_layout *layout, txb_charset_entry character)
{
    texbake_atlas_glyph glyph = {.code_point = character.code,
                                 .font_index = character.icon ? -1 : 0};
    for (size_t i = 0; i < layout->glyphs.count; i++)
        glyph.advance += layout->glyphs.items[i].advance;
    if (character.icon || !layout->glyphs.count)
        return glyph;
    glyph.id = layout->glyphs.items[0].id;
    const texbake_font *font = layout->glyphs.items[0].run->scaled_font.font->root;
    while (txb_style_get_font(layout->text.style, (size_t)glyph.font_index) != font)
        glyph.font_index++;
    return glyph;
}

static txb_sprite *create_sprite(txb_worker *worker, const txb_glyph_image *image,
                                 texbake_color tint)
{
    size_t row_size = (size_t)txb_box_width(image->box) * (size_t)image->channels;
    int height = txb_box_height(image->box);
    txb_sprite *sprite =
        txb_worker_allocate_result(worker, sizeof *sprite + row_size * (size_t)height);
    if (!sprite)
        return nullptr;
    *sprite = (txb_sprite){.left = image->box.left,
                           .top = image->box.top,
                           .width = txb_box_width(image->box),
                           .height = height,
                           .channels = image->channels,
                           .tint = image->channels == 1 ? txb_premultiply(tint) : (txb_pixel){}};
    for (int y = 0; y < height; y++)
        memcpy(sprite->pixels + (size_t)y * row_size, txb_glyph_image_row(image, y), row_size);
    return sprite;
}

static bool draw_part(txb_worker *worker, txb_instance_list *glyph, const txb_part_list *parts,
                      size_t part_index, txb_baked_glyph_images *entry)
{
    const txb_atlas_part *part = &parts->items[part_index];
    txb_layer_image drawn;
    if (!txb_render_glyph_layers(&worker->glyphs, parts->style, glyph, part->layers,
                                 part->part != TEXBAKE_PART_BACK, &drawn))
        return false;
    entry->glyph.is_color |= drawn.is_color_glyph;
    bool has_effects = parts->layers & (parts->layers - 1);
    const txb_glyph_image *image =
        has_effects ? txb_glyph_image_trim(&worker->env, drawn.image) : drawn.image;
    return image && (txb_box_is_empty(image->box) ||
                     (entry->sprites[part_index] = create_sprite(worker, image, drawn.tint)));
}

bool txb_draw_glyph_sprites(txb_worker *worker, txb_instance_list *glyph,
                            const txb_part_list *parts, txb_baked_glyph_images *entry)
{
    if (parts->is_estimate) {
        txb_ink_bounds bounds;
        if (!txb_compute_ink_bounds(&worker->glyphs, parts->style, 0, true, glyph, &bounds))
            return false;
        entry->estimated_ink = bounds.glyphs;
        return true;
    }
    txb_mark mark = worker->env.scratch.top;
    for (size_t i = 0; i < parts->count; i++) {
        const txb_atlas_part *part = &parts->items[i];
        if (part->source < i)
            entry->sprites[i] = entry->sprites[part->source];
        else if (!draw_part(worker, glyph, parts, i, entry))
            return false;
        txb_arena_rewind(&worker->env.scratch, mark);
    }
    return true;
}

bool txb_draw_charset_entry(txb_worker *worker, txb_charset_entry character,
                            const txb_part_list *parts, txb_baked_glyph_images *entry)
{
    texbake_style style = worker->style;
    txb_layout layout;
    if (!lay_out_character(worker, character, &style, &layout))
        return false;
    remove_dotted_circle(&layout);
    *entry = (txb_baked_glyph_images){.glyph = describe_glyph(&layout, character)};
    if (!layout.glyphs.count)
        return true;
    bool lacks_space = character.code == ' ' && !entry->glyph.id; /* as a font of icons may */
    if (lacks_space)
        entry->glyph.advance = (float)txb_round(layout.size / 4);
    if (entry->glyph.advance != 0)
        entry->glyph.advance += (float)get_trailing_spacing(&layout, worker->style.letter_spacing);
    if (lacks_space)
        return true;
    /* An atlas holds one subpixel offset of each glyph, and drawing only that one is faster. */
    txb_instance_list glyph;
    if (!txb_build_instance_list(&worker->env, parts->style, &layout, true, &glyph))
        return false;
    txb_pixel_position origin = txb_layout_get_origin(&layout);
    txb_move_instances(&glyph, -origin.x, -origin.y);
    return txb_draw_glyph_sprites(worker, &glyph, parts, entry);
}
