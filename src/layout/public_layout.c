#include "layout/public_layout.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "layout/fallback.h"

/* How far the glyphs that start at a character reach along their line. */
typedef struct extent {
    double left, right;
    bool is_set;
    bool right_to_left;
} extent;

typedef struct exporter {
    const txb_layout *layout;
    texbake_layout *exported;
    extent *extents;
    int x, y; /* of the box in the image, in line space */
} exporter;

/* From line space to the image. In vertical text, `exporter.y` makes up for the rotation. */
static texbake_rect map_rect(const exporter *out, texbake_rect rect)
{
    if (!txb_is_vertical(out->layout->text.style))
        return rect;
    return (texbake_rect){0 - (rect.y + rect.height), rect.x, rect.height, rect.width};
}

/* A part of a line, as thick as the line. */
static texbake_rect map_line_range(const exporter *out, const txb_line *line, double left,
                                   double width)
{
    return map_rect(out, (texbake_rect){(float)left, (float)(out->y + line->top), (float)width,
                                        (float)line->height});
}

static size_t get_source_offset(const txb_text *text, size_t index)
{
    return index < text->count ? text->chars[index].start : text->source_length;
}

static int font_index(const texbake_style *style, const txb_run *run)
{
    for (size_t i = 0;
         !run->icon && run->kind != TXB_RUN_INLINE_OBJECT && i <= style->fallback_count; i++) {
        if (txb_style_get_font(style, i) == run->scaled_font.font->root)
            return (int)i;
    }
    return -1;
}

static void export_glyphs(exporter *out, const txb_line *line, int line_index)
{
    texbake_layout *exported = out->exported;
    const txb_text *text = &out->layout->text;
    for (size_t i = 0; i < line->glyph_count; i++) {
        const txb_glyph *glyph = &out->layout->glyphs.items[line->first_glyph + i];
        const txb_run *run = glyph->run;
        double left = out->x + line->x + glyph->pen;
        extent *range = &out->extents[glyph->cluster];
        if (!range->is_set && !glyph->is_ruby)
            *range = (extent){left, left, true, run->level & 1};
        if (!glyph->is_suffix || text->code_points[glyph->cluster] == TXB_SOFT_HYPHEN)
            range->right = TXB_MAX(range->right, left + glyph->advance);

        if (!txb_run_shows(text, run, glyph->id))
            continue;
        texbake_rect origin =
            map_rect(out, (texbake_rect){.x = (float)(left + glyph->x_offset),
                                         .y = (float)(out->y + line->baseline) + glyph->y_offset});
        exported->glyphs[exported->glyph_count++] = (texbake_glyph){
            .font_index = font_index(text->style, run),
            .id = glyph->id,
            .cluster = text->chars[glyph->cluster].start,
            .line = line_index,
            .x = origin.x,
            .y = origin.y,
            .advance = glyph->advance,
            .is_rotated = txb_run_is_rotated(text, run),
            .is_ruby = glyph->is_ruby,
        };
    }
}

/* Shares an extent among the grapheme clusters of the characters from `start` to `end`. */
static void export_clusters(exporter *out, size_t start, size_t end, extent range, int line_index)
{
    const txb_text *text = &out->layout->text;
    texbake_layout *exported = out->exported;
    const txb_line *line = &out->layout->lines.items[line_index];
    size_t count = 1;
    for (size_t i = start + 1; i < end; i++)
        count += txb_text_starts_grapheme(text, i);
    double width = (range.right - range.left) / (double)count;
    for (size_t i = start, grapheme_index = 0; i < end; i++) {
        if (i == start || txb_text_starts_grapheme(text, i)) {
            double left =
                range.left +
                width * (double)(range.right_to_left ? count - 1 - grapheme_index : grapheme_index);
            exported->clusters[exported->cluster_count++] = (texbake_cluster){
                .start = text->chars[i].start,
                .box = map_line_range(out, line, left, width),
                .line = line_index,
                .right_to_left = range.right_to_left,
            };
            grapheme_index++;
        }
        exported->clusters[exported->cluster_count - 1].end = text->chars[i].end;
    }
}

static bool is_blank(const txb_text *text, size_t index)
{
    return text->chars[index].flags & (TXB_CHAR_SPACE | TXB_CHAR_NEWLINE);
}

static void export_line(exporter *out, int index)
{
    const txb_text *text = &out->layout->text;
    const txb_line *line = &out->layout->lines.items[index];
    double left = out->x + line->x;
    size_t start_offset = get_source_offset(text, line->start);
    out->exported->lines[index] = (texbake_line){
        .start = start_offset,
        .end = line->end > line->start ? text->chars[line->end - 1].end : start_offset,
        .box = map_line_range(out, line, left, line->width),
        .baseline = (txb_is_vertical(text->style) ? -1 : 1) * (out->y + line->baseline),
        .right_to_left = line->right_to_left,
    };
    export_glyphs(out, line, index);

    double edge = line->right_to_left ? left : left + line->width;
    for (size_t i = 0; i < line->hanging_count; i++) {
        double next_edge = edge + (line->right_to_left ? -1 : 1) * line->hanging_advances[i];
        out->extents[line->end - line->hanging_count + i] =
            (extent){fmin(edge, next_edge), fmax(edge, next_edge), true, line->right_to_left};
        edge = next_edge;
    }
    size_t end = line->end;
    end += end < text->count && text->chars[end].flags & TXB_CHAR_NEWLINE;
    for (size_t start = line->start, next = start + 1; start < end; start = next++) {
        extent range = out->extents[start];
        if (!range.is_set)
            range = (extent){edge, edge, true, line->right_to_left};
        for (; next < end && !is_blank(text, next); next++) {
            extent more = out->extents[next];
            if (more.is_set && txb_text_starts_grapheme(text, next))
                break;
            if (more.right > more.left) /* a joiner may stand far off, in the next run */
                range = (extent){fmin(range.left, more.left), fmax(range.right, more.right), true,
                                 range.right_to_left};
        }
        export_clusters(out, start, next, range, index);
    }
}

static int compare_offsets(const void *a, const void *b)
{
    size_t first = ((const texbake_missing_character *)a)->offset;
    size_t second = ((const texbake_missing_character *)b)->offset;
    return (first > second) - (first < second);
}

bool txb_layout_export(txb_env *env, txb_layout *layout, const texbake_metrics *metrics,
                       texbake_layout *exported)
{
    const txb_line *first = &layout->lines.items[0];
    bool is_vertical = txb_is_vertical(layout->text.style);
    exporter out = {layout, exported,
                    txb_scratch_allocate_zeroed(env, layout->text.count, sizeof(extent)),
                    (is_vertical ? metrics->origin_y : metrics->origin_x) - first->x,
                    (is_vertical ? -metrics->origin_x : metrics->origin_y) - first->baseline};
    if (!out.extents || !txb_text_find_graphemes(&layout->text))
        return false;
    /* Each of these types is aligned like size_t, so they can follow one another. */
    exported->lines = txb_heap_allocate(env, layout->lines.count * sizeof *exported->lines +
                                                 layout->glyphs.count * sizeof *exported->glyphs +
                                                 layout->text.count * sizeof *exported->clusters +
                                                 layout->missing.count * sizeof *exported->missing);
    if (!exported->lines)
        return false;
    exported->metrics = *metrics;
    exported->split_start = layout->split_start;
    exported->split_end = layout->split_end;
    exported->allocator = env->allocator;
    exported->glyphs = (void *)(exported->lines + layout->lines.count);
    exported->clusters = (void *)(exported->glyphs + layout->glyphs.count);
    exported->missing = (void *)(exported->clusters + layout->text.count);

    exported->line_count = layout->lines.count;
    for (int i = 0; i < (int)layout->lines.count; i++)
        export_line(&out, i);
    exported->missing_count = layout->missing.count;
    if (layout->missing.count) {
        memcpy(exported->missing, layout->missing.items,
               layout->missing.count * sizeof *exported->missing);
        qsort(exported->missing, exported->missing_count, sizeof *exported->missing,
              compare_offsets);
    }
    return true;
}
