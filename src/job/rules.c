#include "job/rules.h"

#include "base/math.h"
#include "export/registry.h"
#include "job/layer_option.h"
#include "job/options.h"
#include "platform/file_path.h"
#include "style/distance_field.h"
#include "style/writing_mode.h"
#include "unicode/locale.h"

constexpr int ATLAS_MODES = TXB_MODE_ATLAS | TXB_MODE_SHAPED_ATLAS;

static txb_job_mode get_mode(const txb_job_config *config)
{
    if (config->project && config->mode < TXB_MODE_PROJECT)
        return TXB_MODE_PROJECT;
    if (config->tables.count && config->mode == TXB_MODE_TEXTURE)
        return TXB_MODE_LABELS;
    return config->tables.count && config->mode == TXB_MODE_ATLAS ? TXB_MODE_SHAPED_ATLAS
                                                                  : config->mode;
}

static bool has_extension(const char *path, const char *extension)
{
    return txb_slice_is(txb_slice_of(txb_path_get_extension(path)), extension);
}

static bool is_coverage(const txb_job_config *config)
{
    return !txb_is_distance_field(config->style.type);
}

static bool is_distance_field(const txb_job_config *config)
{
    return txb_is_distance_field(config->style.type);
}

static bool has_gradient(const txb_job_config *config)
{
    return txb_config_get_origin(config, "gradient") != TXB_ORIGIN_UNSET;
}

static bool has_one_channel(const txb_job_config *config)
{
    return config->image.channels == TEXBAKE_CHANNELS_ALPHA;
}

static bool never_shrinks(const txb_job_config *config)
{
    return config->style.overflow != TEXBAKE_OVERFLOW_SHRINK;
}

static bool has_no_box(const txb_job_config *config)
{
    const texbake_style *style = &config->style;
    return style->overflow && !style->width && !style->height && !style->max_lines;
}

static bool has_no_line_limit(const txb_job_config *config)
{
    const texbake_style *style = &config->style;
    return style->overflow == TEXBAKE_OVERFLOW_ELLIPSIS && !txb_get_block_limit(style) &&
           !style->max_lines;
}

static bool has_no_block_limit(const txb_job_config *config)
{
    return !txb_get_block_limit(&config->style);
}

static bool writes_only_metrics(const txb_job_config *config)
{
    return config->metrics && !config->output;
}

static bool writes_no_ktx2(const txb_job_config *config)
{
    return config->output && !has_extension(config->output, ".ktx2");
}

static bool has_descriptor_format(const txb_job_config *config)
{
    return config->atlas.formats != 0;
}

static bool has_image_format(const txb_job_config *config)
{
    return config->label_format != nullptr;
}

static bool has_format_other_than_json(const txb_job_config *config)
{
    return has_image_format(config) || config->atlas.formats != TEXBAKE_ATLAS_JSON;
}

static bool has_no_sheet(const txb_job_config *config)
{
    return !config->sheet;
}

static bool writes_no_merged_images(const txb_job_config *config)
{
    return config->output && !txb_get_atlas_requirements(config->atlas.formats).merged_images;
}

/* In one of `modes`, while `condition` holds, `options` have no effect. */
typedef struct exclusion {
    const char *options; /* as a|b */
    unsigned modes;
    bool (*condition)(const txb_job_config *config);
    const char *reason; /* completes "--OPTION does nothing" */
} exclusion;

constexpr unsigned ANY_MODE = ~0U;

static const exclusion exclusions[] = {
    {"range", ANY_MODE, is_coverage, "without --type sdf, msdf or mtsdf"},
    {"alpha", ANY_MODE, is_distance_field, "for a distance field, which is data"},
    {"color|background|gradient|outline|shadow|layer|gamma", ANY_MODE, is_distance_field,
     "for a distance field, which holds only a shape; leave that to the shader"},
    {"color", ANY_MODE, has_gradient, "with --gradient"},
    {"color|gradient", ANY_MODE, txb_has_only_painted_fills,
     "when every fill layer has its own paint"},
    {"alpha", ANY_MODE, has_one_channel, "with --channels alpha"},
    {"valign", TXB_MODE_TEXTURE, has_no_block_limit,
     "without --height, or in vertical text --width"},
    {"min-size", ANY_MODE, never_shrinks, "without --overflow shrink"},
    {"overflow", TXB_MODE_TEXTURE, has_no_box, "without --width, --height or --max-lines"},
    {"overflow", TXB_MODE_TEXTURE, has_no_line_limit,
     "as an ellipsis without --height or --max-lines, since text wraps at --width; for one line, "
     "add --max-lines 1"},
    {"alpha|channels|mipmaps", TXB_MODE_TEXTURE, writes_only_metrics, "without -o"},
    {"mipmaps", TXB_MODE_TEXTURE, writes_no_ktx2, "without a .ktx2 output"},
    {"format", TXB_MODE_LABELS, has_descriptor_format,
     "for labels, unless it is png, ktx2 or rgba"},
    {"format", TXB_MODE_INFO, has_format_other_than_json, "with --info, unless it is json"},
    {"max-size|spacing", TXB_MODE_LABELS, has_no_sheet, "for labels without --sheet"},
    {"format", ATLAS_MODES, has_image_format, "for an atlas's pages, whose format -o gives"},
    {"split-effects", ATLAS_MODES, writes_no_merged_images,
     "for json, whose layers are apart already; add --format fnt or xml"},
};

static const char *describe_mode(txb_job_mode mode)
{
    switch (mode) {
    case TXB_MODE_LABELS:
        return "for the labels of --strings";
    case TXB_MODE_ATLAS:
        return "with --atlas";
    case TXB_MODE_SHAPED_ATLAS:
        return "with --atlas --strings";
    case TXB_MODE_INFO:
        return "with --info";
    case TXB_MODE_PROJECT:
        return "with --project";
    default:
        return "for a single texture";
    }
}

/* Names the missing option where adding one would select a mode that `option` applies to. */
static const char *describe_wrong_mode(const txb_option *option, txb_job_mode mode)
{
    unsigned with_atlas = mode == TXB_MODE_TEXTURE  ? TXB_MODE_ATLAS
                          : mode == TXB_MODE_LABELS ? TXB_MODE_SHAPED_ATLAS
                                                    : 0;
    unsigned with_strings = mode == TXB_MODE_TEXTURE ? TXB_MODE_LABELS
                            : mode == TXB_MODE_ATLAS ? TXB_MODE_SHAPED_ATLAS
                                                     : 0;
    if (option->modes & with_atlas)
        return "without --atlas";
    if (option->modes & with_strings)
        return "without --strings";
    return option->modes == TXB_MODE_PROJECT ? "without --project" : describe_mode(mode);
}

/* Why an option has no effect: the two parts of a phrase, or no `reason` if it has one. */
typedef struct inapplicability {
    const char *reason, *needed_option;
} inapplicability;

/* Of the options that `option` needs, only those that apply to the mode count. A default counts
 * only if it is applicable itself. `needs` has no cycles, which bounds the recursion. */
/* NOLINTBEGIN(misc-no-recursion) */
static const txb_option *find_unmet_need(const txb_job_config *config, const txb_option *option)
{
    const txb_option *unmet = nullptr;
    for (txb_slice rest = txb_slice_of(option->needs); rest.length;) {
        const txb_option *needed = txb_option_find(txb_slice_split(&rest, "|"));
        txb_option_origin origin = config->origins[needed - txb_options];
        if (origin == TXB_ORIGIN_JOB || (origin && txb_option_is_applicable(config, needed)))
            return nullptr;
        unmet = needed->modes & get_mode(config) ? needed : unmet;
    }
    return unmet;
}

static inapplicability find_inapplicability(const txb_job_config *config, const txb_option *option)
{
    txb_job_mode mode = get_mode(config);
    if (!(option->modes & mode))
        return (inapplicability){describe_wrong_mode(option, mode), ""};
    const txb_option *unmet = find_unmet_need(config, option);
    if (unmet)
        return (inapplicability){"without --", unmet->name};
    for (const exclusion *rule = exclusions; rule < exclusions + TXB_COUNT(exclusions); rule++) {
        if (rule->modes & mode &&
            txb_slice_find_keyword(txb_slice_of(option->name), rule->options) &&
            rule->condition(config))
            return (inapplicability){rule->reason, ""};
    }
    return (inapplicability){};
}

bool txb_option_is_applicable(const txb_job_config *config, const txb_option *option)
{
    return !find_inapplicability(config, option).reason;
}
/* NOLINTEND(misc-no-recursion) */

static bool check_applicable(txb_env *env, const txb_job_config *config)
{
    for (size_t i = 0; i < txb_option_count; i++) {
        if (config->origins[i] != TXB_ORIGIN_JOB)
            continue;
        inapplicability found = find_inapplicability(config, &txb_options[i]);
        if (found.reason)
            return TXB_OPTION_ERROR(env, &txb_options[i], "inapplicable-option",
                                    "--%s does nothing %s%s", txb_options[i].name, found.reason,
                                    found.needed_option);
    }
    return true;
}

/* A name with no extension, such as that of a pipe, gets a PNG. */
static bool select_container(txb_env *env, txb_job_config *config)
{
    const char *output = config->output;
    if (has_extension(output, "") || has_extension(output, ".png"))
        config->image.container = TEXBAKE_CONTAINER_PNG;
    else if (has_extension(output, ".ktx2"))
        config->image.container = TEXBAKE_CONTAINER_KTX2;
    else if (has_extension(output, ".rgba"))
        config->image.container = TEXBAKE_CONTAINER_RAW;
    else
        return TXB_USAGE_ERROR(
            env, "cannot tell the format of %s; end it with .png, .ktx2 or .rgba", output);
    return true;
}

static bool validate_texture(txb_env *env, txb_job_config *config)
{
    if (!config->text == !config->text_file)
        return TXB_USAGE_ERROR(env, config->text ? "give the text or --text-file, not both"
                                                 : "no text to draw; try --help");
    if (!config->output && !config->metrics)
        return TXB_USAGE_ERROR(env, "no output; name one with -o FILE.png");
    return !config->output || select_container(env, config);
}

static bool validate_labels(txb_env *env, txb_job_config *config)
{
    config->label_format = config->label_format ? config->label_format : "png";
    if (!config->output)
        return config->check || config->preview ||
               TXB_USAGE_ERROR(env, "no output; name a directory with -o labels/, or pass --check");
    return (!txb_is_standard_stream(config->output) && !has_extension(config->output, ".png")) ||
           TXB_USAGE_ERROR(env, "labels are many files; name a directory, such as -o labels/");
}

static bool validate_atlas(txb_env *env, txb_job_config *config)
{
    if (!config->atlas.formats)
        config->atlas.formats = TEXBAKE_ATLAS_JSON;
    if (config->check && !config->output)
        return true;
    if (!config->output || has_extension(config->output, ""))
        return TXB_USAGE_ERROR(env, "an atlas is several files; name them with -o FILE.png");
    if (!select_container(env, config))
        return false;
    if (config->preview && config->mode == TXB_MODE_ATLAS)
        config->atlas.formats |= TEXBAKE_ATLAS_PREVIEW;
    /* An engine may generate the levels of a PNG itself, and needs the same spacing. */
    config->atlas.mipmaps = config->image.mipmaps;
    config->image.mipmaps &= config->image.container == TEXBAKE_CONTAINER_KTX2;
    return true;
}

static bool check_channels(txb_env *env, const txb_job_config *config)
{
    return !has_one_channel(config) || is_coverage(config) ||
           config->style.type == TEXBAKE_TYPE_SDF ||
           TXB_USAGE_ERROR(env,
                           "an MSDF or MTSDF does not fit in the one channel of --channels alpha");
}

/* A language's name or its country's code would select nothing, and so the wrong letter forms. */
static bool check_language(txb_env *env, const char *tag)
{
    return !txb_locale_has_invalid_language(tag) ||
           TXB_OPTION_ERROR(env, txb_option_find(txb_slice_of("language")), "invalid-value",
                            "--language takes a language's tag, such as ja or zh-CN, not '%.80s'",
                            tag);
}

/* The image font follows the named fonts, so that it sets the line metrics only if there is none.
 */
static bool add_implicit_fonts(txb_env *env, txb_job_config *config)
{
    bool has_shared_font = false;
    for (size_t i = 0; i < config->fonts.count; i++)
        has_shared_font |= !config->fonts.items[i].locale;
    txb_job_font image_font = {.path = "--glyph", .is_image_font = true};
    return (!config->glyphs.count || TXB_PUSH(env, &config->fonts, image_font)) &&
           (has_shared_font ||
            TXB_PUSH(env, &config->fonts, (txb_job_font){.path = "builtin:sans"}));
}

bool txb_config_validate_style(txb_env *env, txb_job_config *config)
{
    config->mode = get_mode(config);
    config->style.missing =
        config->missing == TXB_MISSING_SKIP ? TEXBAKE_MISSING_SKIP : TEXBAKE_MISSING_BOX;
    return check_applicable(env, config) && check_channels(env, config) &&
           check_language(env, config->style.language) && add_implicit_fonts(env, config);
}

bool txb_config_validate(txb_env *env, txb_job_config *config)
{
    txb_job_mode mode = get_mode(config);
    if (mode & (TXB_MODE_HELP | TXB_MODE_VERSION))
        return true;
    if (!txb_config_validate_style(env, config))
        return false;
    if (mode == TXB_MODE_TEXTURE)
        return validate_texture(env, config);
    if (config->text)
        return TXB_USAGE_ERROR(env, "the text '%.80s' does nothing %s%s", config->text,
                               describe_mode(mode),
                               mode == TXB_MODE_ATLAS  ? "; give it with --chars"
                               : mode == TXB_MODE_INFO ? "; name a font with --font"
                                                       : "");
    if (mode == TXB_MODE_LABELS)
        return validate_labels(env, config);
    return !(mode & ATLAS_MODES) || validate_atlas(env, config);
}
