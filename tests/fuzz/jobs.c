/* The properties of a job, from a command line or a project file. */
#include "fuzz.h"

#include "api/style.h"
#include "atlas/charset.h"
#include "fixture.h"

/* The options refuse every number that the library would. */
static void check_ranges(const txb_job_config *config)
{
    texbake_style style = config->style;
    style.font = shared_style().font;
    style.type = TEXBAKE_TYPE_COVERAGE; /* only the library knows what a field cannot hold */
    style.layer_count =
        0;           /* the option calls the library's own check, and the job supplies images */
    style.scale = 1; /* only the library checks the scaled lengths */
    REQUIRE(txb_resolve_arguments(shared_context(), nullptr, 0, &style, &(txb_style){}));
}

static void try_shaping(const txb_job_config *config)
{
    texbake_style style = shared_style();
    style.features = config->style.features;
    style.language = config->style.language;
    style.width = 20;
    if (style.features || style.language)
        check_text("fi 1/2", strlen("fi 1/2"), &style);
}

static void try_variations(const char *variations)
{
    texbake_font *font = nullptr;
    texbake_font_options options = {.variations = variations};
    if (!succeeded(texbake_font_open_file(shared_context(), INTER_FONT, &options, &font)))
        return;
    texbake_font_info info;
    REQUIRE(succeeded(texbake_font_describe(font, &info)));
    for (const texbake_axis *axis = info.axes; axis < info.axes + info.axis_count; axis++)
        REQUIRE(axis->value >= axis->minimum && axis->value <= axis->maximum);
    texbake_font_close(font);
}

static void try_charsets(const txb_job_config *config)
{
    texbake_style style = texbake_style_default();
    style.font = shared_style().fallbacks[0];
    txb_env env = {};
    txb_charset set;
    if (command_succeeded(&env, txb_charset_build(&env, &style, &config->atlas, &set))) {
        for (size_t i = 1; i < set.members.count; i++)
            REQUIRE(set.members.items[i - 1].code < set.members.items[i].code);
    }
    txb_env_deinit(&env);
}

static void try_table_options(const txb_job_config *config)
{
    texbake_table_options options = {config->tables.items[0],
                                     config->encoding,
                                     config->locales.count ? config->locales.items[0] : nullptr,
                                     config->table_format,
                                     config->columns.items,
                                     config->columns.count};
    texbake_table table;
    succeeded(texbake_table_read(shared_context(), "caf\xe9", 4, &options, &table));
    texbake_table_free(&table);
}

void check_job(const txb_job_config *config)
{
    REQUIRE(config->fonts.count > 0);
    REQUIRE(config->mode != TXB_MODE_TEXTURE || !config->text != !config->text_file);
    check_ranges(config);
    try_shaping(config);
    if (config->fonts.items[0].options.variations)
        try_variations(config->fonts.items[0].options.variations);
    if (config->atlas.charsets)
        try_charsets(config);
    if (config->tables.count)
        try_table_options(config);
}
