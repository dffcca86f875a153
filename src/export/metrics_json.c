#include "export/metrics_json.h"

#include "base/math.h"
#include "style/writing_mode.h"

#define BOX_FIELDS(box)                                                                   \
    TXB_NUMBER("x", (box).x), TXB_NUMBER("y", (box).y), TXB_NUMBER("width", (box).width), \
        TXB_NUMBER("height", (box).height)

void txb_json_add_writing_mode(txb_json *json, cJSON *object, texbake_writing_mode mode)
{
    if (mode == TEXBAKE_WRITING_MODE_VERTICAL_RL)
        txb_json_add_string(json, object, "writing_mode", TXB_VERTICAL_RL_NAME);
}

void txb_metrics_json_add_positions(txb_json *json, cJSON *object, const texbake_metrics *metrics)
{
    const txb_json_field origin[] = {TXB_NUMBER("x", metrics->origin_x),
                                     TXB_NUMBER("y", metrics->origin_y)};
    const txb_json_field box[] = {BOX_FIELDS(metrics->box)};
    txb_json_add_fields(json, txb_json_add_object(json, object, "origin"), origin,
                        TXB_COUNT(origin));
    txb_json_add_fields(json, txb_json_add_object(json, object, "box"), box, TXB_COUNT(box));
    txb_json_add_writing_mode(json, object, metrics->writing_mode);
}

static void add_summary(txb_json *json, const texbake_metrics *metrics)
{
    const txb_json_field size[] = {TXB_NUMBER("width", metrics->width),
                                   TXB_NUMBER("height", metrics->height)};
    const txb_json_field rest[] = {
        TXB_NUMBER("size", metrics->size),
        TXB_NUMBER("advance", metrics->advance),
        TXB_NUMBER("ascent", metrics->ascent),
        TXB_NUMBER("descent", metrics->descent),
        TXB_NUMBER("leading", metrics->leading),
        TXB_BOOLEAN("truncated", metrics->truncated),
        TXB_BOOLEAN("overflowed", metrics->overflowed),
        TXB_BOOLEAN("split_word", metrics->split_word),
    };
    txb_json_add_fields(json, json->root, size, TXB_COUNT(size));
    txb_metrics_json_add_positions(json, json->root, metrics);
    txb_json_add_fields(json, json->root, rest, TXB_COUNT(rest));
}

static txb_json_row get_line_row(const void *source, size_t index)
{
    const texbake_line *line = (const texbake_line *)source + index;
    return (txb_json_row){{TXB_NUMBER("start", line->start), TXB_NUMBER("end", line->end),
                           BOX_FIELDS(line->box), TXB_NUMBER("baseline", line->baseline),
                           TXB_BOOLEAN("right_to_left", line->right_to_left)}};
}

static txb_json_row get_glyph_row(const void *source, size_t index)
{
    const texbake_glyph *glyph = (const texbake_glyph *)source + index;
    txb_json_row row = {{TXB_NUMBER("id", glyph->id), TXB_NUMBER("cluster", glyph->cluster),
                         TXB_NUMBER("x", glyph->x), TXB_NUMBER("y", glyph->y),
                         TXB_NUMBER("advance", glyph->advance), TXB_NUMBER("line", glyph->line),
                         TXB_NUMBER("font_index", glyph->font_index)}};
    if (glyph->is_rotated)
        txb_json_row_append(&row, (txb_json_field)TXB_BOOLEAN("rotated", true));
    if (glyph->is_ruby)
        txb_json_row_append(&row, (txb_json_field)TXB_BOOLEAN("ruby", true));
    return row;
}

static txb_json_row get_cluster_row(const void *source, size_t index)
{
    const texbake_cluster *cluster = (const texbake_cluster *)source + index;
    return (txb_json_row){{TXB_NUMBER("start", cluster->start), TXB_NUMBER("end", cluster->end),
                           BOX_FIELDS(cluster->box), TXB_NUMBER("line", cluster->line),
                           TXB_BOOLEAN("right_to_left", cluster->right_to_left)}};
}

static txb_json_row get_missing_row(const void *source, size_t index)
{
    const texbake_missing_character *missing = (const texbake_missing_character *)source + index;
    return (txb_json_row){
        {TXB_NUMBER("code_point", missing->code_point), TXB_NUMBER("offset", missing->offset)}};
}

bool txb_metrics_json_write(txb_env *env, const texbake_layout *layout, txb_chunk_writer *write,
                            void *user)
{
    txb_json json = txb_json_start(env, "texbake-metrics", 1);
    add_summary(&json, &layout->metrics);
    txb_json_add_table(&json, json.root, "lines",
                       (txb_json_table){get_line_row, layout->lines, layout->line_count});
    txb_json_add_table(&json, json.root, "glyphs",
                       (txb_json_table){get_glyph_row, layout->glyphs, layout->glyph_count});
    txb_json_add_table(&json, json.root, "clusters",
                       (txb_json_table){get_cluster_row, layout->clusters, layout->cluster_count});
    txb_json_add_table(&json, json.root, "missing",
                       (txb_json_table){get_missing_row, layout->missing, layout->missing_count});
    return txb_json_stream(&json, write, user);
}
