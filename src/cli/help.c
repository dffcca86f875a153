#include "cli/help.h"

#include <stdio.h>
#include <string.h>

#include "base/math.h"
#include "job/job.h"

static const char summary[] = "turn text into game textures";

static const char *const usages[] = {
    "texbake [OPTION]... [--] TEXT -o FILE",
    "texbake --atlas [OPTION]... -o FILE",
    "texbake --strings TABLE [OPTION]... -o DIRECTORY",
    "texbake --atlas --strings TABLE [OPTION]... -o FILE",
    "texbake --project FILE [OPTION]...",
    "texbake --info --font FILE",
};

static const char *const examples[] = {
    "texbake \"Game over\" --font SolomonP.ttf --size 24 -o out.png",
    "texbake \"Victory\" --size 48 --gradient gold,orange --outline 3 -o title.png",
    "texbake --text-file intro.txt --width 400 -o intro.png --metrics intro.json",
    "texbake \"Hold [img]a[/img] to [b]run[/b]\" --markup --icon a=a.png -o hint.png",
    "texbake --size 32 -o damage.png -- -5",
    "texbake --atlas --size 24 --charset latin1 --format json,fnt -o ui.png",
    "texbake --strings menu.csv --locale-font ja=NotoSansJP.otf -o labels/",
    "texbake --strings de.po --width 200 --max-lines 1 --check",
};

static const char exit_status[] = "0 if done, 1 if the job failed, 2 for wrong usage.";

static bool starts_group(size_t index)
{
    return !index || strcmp(txb_options[index].group, txb_options[index - 1].group) != 0;
}

constexpr int SYNOPSIS_BYTES = 96;

static const char *format_synopsis(const txb_option *option, char text[SYNOPSIS_BYTES])
{
    const char letter[] = {'-', option->letter, ',', ' ', '\0'};
    (void)snprintf(text, SYNOPSIS_BYTES, "%s--%s%s%s", option->letter ? letter : "", option->name,
                   option->syntax ? " " : "", option->syntax ? option->syntax : "");
    return text;
}

static void print_wrapped(int column, const char *text)
{
    constexpr int INDENT = 27;
    constexpr int WIDTH = 80;
    bool needs_own_line = column > INDENT - 2;
    for (txb_slice rest = txb_slice_of(text); rest.length; needs_own_line = false) {
        txb_slice word = txb_slice_split(&rest, " ");
        if (needs_own_line || column + 1 + (int)word.length > WIDTH) {
            printf("\n");
            column = 0;
        }
        column += printf("%*s%.*s", TXB_MAX(INDENT - column, 1), "", TXB_SLICE_ARGS(word));
    }
    printf("\n");
}

void print_help(void)
{
    char text[SYNOPSIS_BYTES];
    printf("texbake: %s\n\nUsage:\n", summary);
    for (size_t i = 0; i < TXB_COUNT(usages); i++)
        printf("  %s\n", usages[i]);
    printf("\nExamples:\n");
    for (size_t i = 0; i < TXB_COUNT(examples); i++)
        printf("  %s\n", examples[i]);
    for (size_t i = 0; i < txb_option_count; i++) {
        if (starts_group(i))
            printf("\n%s:\n", txb_options[i].group);
        print_wrapped(printf("  %s", format_synopsis(&txb_options[i], text)), txb_options[i].help);
    }
    printf("\nExit status: %s\n", exit_status);
}

/* Puts a backslash before each of the `special` characters. */
static void print_escaped(const char *before, const char *text, const char *special,
                          const char *after)
{
    printf("%s", before);
    for (; *text; text++)
        printf("%s%c", strchr(special, *text) ? "\\" : "", *text);
    printf("%s", after);
}

void print_man_page(void)
{
    char text[SYNOPSIS_BYTES];
    printf(".TH TEXBAKE 1\n.SH NAME\ntexbake \\- %s\n.SH SYNOPSIS\n.nf\n", summary);
    for (size_t i = 0; i < TXB_COUNT(usages); i++)
        print_escaped("", usages[i], "-", "\n");
    printf(".fi\n.SH OPTIONS\n");
    for (size_t i = 0; i < txb_option_count; i++) {
        if (starts_group(i))
            printf(".SS %s\n", txb_options[i].group);
        print_escaped(".TP\n.B ", format_synopsis(&txb_options[i], text), "-", "\n");
        print_escaped("\\&", txb_options[i].help, "-", "\n");
    }
    printf(".SH EXIT STATUS\n%s\n.SH EXAMPLES\n.nf\n", exit_status);
    for (size_t i = 0; i < TXB_COUNT(examples); i++)
        print_escaped("", examples[i], "-", "\n");
    printf(".fi\n");
}

void print_markdown_options(void)
{
    char text[SYNOPSIS_BYTES];
    printf("<!-- Made from src/job/options.c by scripts/docs. -->\n# Options\n\n");
    for (size_t i = 0; i < TXB_COUNT(usages); i++)
        printf("    %s\n", usages[i]);
    printf("\nThe exit status is %s\n", exit_status);
    for (size_t i = 0; i < txb_option_count; i++) {
        if (starts_group(i))
            printf("\n## %s\n\n| option | meaning |\n|---|---|\n", txb_options[i].group);
        print_escaped("| `", format_synopsis(&txb_options[i], text), "|", "` | ");
        print_escaped("", txb_options[i].help, "|[", " |\n");
    }
}

bool print_versions(txb_env *env)
{
    texbake_context *context = txb_job_create_context(env);
    if (!context)
        return false;
    texbake_versions all = texbake_context_versions(context);
    texbake_context_destroy(context);
    const char *const names[] = {"texbake", "FreeType", "HarfBuzz", "ICU"};
    const texbake_version versions[] = {all.texbake, all.freetype, all.harfbuzz, all.icu};
    for (size_t i = 0; i < TXB_COUNT(names); i++)
        printf("%s %d.%d.%d\n", names[i], versions[i].major, versions[i].minor, versions[i].patch);
    return true;
}
