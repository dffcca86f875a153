#include "job/info_json.h"
#include "job/inputs.h"
#include "job/modes.h"
#include "job/outputs.h"

/* Text being built. After a failure, which `env` records, appending does nothing. */
typedef struct text_writer {
    txb_env *env;
    txb_string text;
    bool has_failed;
} text_writer;

#define APPEND(writer, ...) \
    ((writer)->has_failed = \
         (writer)->has_failed || !txb_append_format((writer)->env, &(writer)->text, __VA_ARGS__))

/* Starts the item at `index` of a list, with the label before the first. */
static void start_item(text_writer *out, const char *label, size_t index, size_t items_per_line)
{
    if (index % items_per_line)
        APPEND(out, " ");
    else
        APPEND(out, "%s  %-12s", index ? "\n" : "", index ? "" : label);
}

static void end_list(text_writer *out, const char *label, size_t count)
{
    if (!count)
        APPEND(out, "  %-12snone", label);
    APPEND(out, "\n");
}

static void append_pixel_grid(text_writer *out, const texbake_font_info *info)
{
    if (info->pixel_size == 0 || info->bitmap_size_count) {
        for (size_t i = 0; i < info->bitmap_size_count; i++) {
            start_item(out, "pixel grid", i, 8);
            APPEND(out, "%g px", info->bitmap_sizes[i]);
        }
        end_list(out, "pixel grid", info->bitmap_size_count);
        return;
    }
    APPEND(out, "  pixel grid  %g px; even at sizes %g, %g, %g and so on\n", info->pixel_size,
           info->pixel_size, 2 * info->pixel_size, 3 * info->pixel_size);
}

static void append_coverage(text_writer *out, const texbake_font_info *info)
{
    unsigned long count = 0;
    for (size_t i = 0; i < info->range_count; i++)
        count += info->ranges[i].last - info->ranges[i].first + 1;
    APPEND(out, "  characters  %lu\n", count);
    for (size_t i = 0; i < info->range_count; i++) {
        start_item(out, "coverage", i, 6);
        APPEND(out, "U+%04X", (unsigned)info->ranges[i].first);
        if (info->ranges[i].last != info->ranges[i].first)
            APPEND(out, "-%04X", (unsigned)info->ranges[i].last);
    }
    end_list(out, "coverage", info->range_count);
}

/* Each has the value of --variations that selects it. */
static void append_instances(text_writer *out, const texbake_font_info *info)
{
    for (size_t i = 0; i < info->instance_count; i++) {
        start_item(out, "instances", i, 1);
        APPEND(out, "%s:", info->instances[i].name);
        for (size_t axis = 0; axis < info->axis_count; axis++)
            APPEND(out, "%c%s=%g", axis ? ',' : ' ', info->axes[axis].tag.text,
                   info->instances[i].values[axis]);
    }
    if (info->axis_count)
        end_list(out, "instances", info->instance_count);
}

static void append_info(text_writer *out, const texbake_font_info *info)
{
    APPEND(out, "%s\n  family      %s\n  style       %s\n", info->name, info->family, info->style);
    APPEND(out, "  faces       %d\n  glyphs      %d%s\n", info->face_count, info->glyph_count,
           info->has_color ? ", in colour" : "");
    APPEND(out, "  metrics     ascent %.4g, descent %.4g, leading %.4g em; %d units per em\n",
           info->ascent, info->descent, info->leading, info->units_per_em);
    append_pixel_grid(out, info);
    for (size_t i = 0; i < info->axis_count; i++) {
        const texbake_axis *axis = &info->axes[i];
        start_item(out, "axes", i, 1);
        APPEND(out, "%s=%g (%g to %g, default %g)", axis->tag.text, axis->value, axis->minimum,
               axis->maximum, axis->initial);
    }
    end_list(out, "axes", info->axis_count);
    append_instances(out, info);
    for (size_t i = 0; i < info->feature_count; i++) {
        start_item(out, "features", i, 14);
        APPEND(out, "%s", info->features[i].text);
    }
    end_list(out, "features", info->feature_count);
    append_coverage(out, info);
    for (int i = 0; info->face_count > 1 && i < info->face_count; i++)
        APPEND(out, "  --face %-5d%s %s\n", i, info->faces[i].family, info->faces[i].style);
}

static bool describe_font(texbake_job *job, const texbake_style *style, size_t index,
                          texbake_font_info *info)
{
    texbake_font *font = index ? style->fallbacks[index - 1] : style->font;
    return txb_check_status(&job->env, job->context, texbake_font_describe(font, info));
}

static bool format_text(texbake_job *job, const texbake_style *style, txb_slice *text)
{
    text_writer out = {.env = &job->env};
    for (size_t i = 0; i <= style->fallback_count; i++) {
        texbake_font_info info;
        if (!describe_font(job, style, i, &info))
            return false;
        append_info(&out, &info);
    }
    *text = (txb_slice){out.text.items, out.text.count};
    return !out.has_failed;
}

static bool format_json(texbake_job *job, const texbake_style *style, txb_slice *text)
{
    txb_json json = txb_json_start(&job->env, "texbake-info", 1);
    cJSON *fonts = txb_json_add_array(&json, json.root, "fonts");
    bool is_described = true;
    for (size_t i = 0; is_described && i <= style->fallback_count; i++) {
        texbake_font_info info;
        is_described = describe_font(job, style, i, &info);
        if (is_described)
            txb_append_font_json(&json, fonts, &info);
    }
    return txb_json_finish(&json, text) && is_described;
}

bool txb_run_info(texbake_job *job)
{
    texbake_style style;
    if (!txb_job_open_style(&job->env, job, job->context, &style))
        return false;
    bool is_json = job->config.atlas.formats == TEXBAKE_ATLAS_JSON;
    txb_slice text;
    return (is_json ? format_json : format_text)(job, &style, &text) &&
           txb_job_copy_output(&job->env, job, "-", TEXBAKE_OUTPUT_REPORT, text);
}
