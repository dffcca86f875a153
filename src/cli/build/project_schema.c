#include "cli/build/project_schema.h"

#include <stdio.h>

#include <cJSON.h>

#include "cli/build/project_file.h"
#include "job/options.h"
#include "style/layer_kinds.h"

#define REFER(name) "{\"$ref\": \"#/$defs/" name "\"}"
#define ARRAY_OF(schema) "{\"type\": \"array\", \"items\": " schema "}"
#define NUMBER "{\"type\": \"number\"}"
#define NAMES "\"propertyNames\": {\"pattern\": \"^[^=]{1,255}$\"}"
#define OBJECT_OF(schema) "{\"type\": \"object\", " NAMES ", \"additionalProperties\": " schema "}"

/* The forms that a value may take, as the items of an "anyOf". */
static const char *const forms[] = {
    [TXB_OPTION_FLAG] = "{\"type\": \"boolean\"}",
    [TXB_OPTION_COLOR] = REFER("string"),
    [TXB_OPTION_STRING] = REFER("string"),
    [TXB_OPTION_LENGTH] = NUMBER ", " REFER("string"),
    [TXB_OPTION_LIST] =
        REFER("string") ", " ARRAY_OF("{\"anyOf\": [" REFER("string") ", " NUMBER "]}"),
    [TXB_OPTION_STRINGS] = REFER("string") ", " ARRAY_OF(REFER("string")),
    [TXB_OPTION_FONTS] = REFER("fonts"),
    [TXB_OPTION_LAYERS] = REFER("layer") ", " ARRAY_OF(REFER("layer")),
    [TXB_OPTION_NAMED_FILES] = OBJECT_OF(REFER("string")),
    [TXB_OPTION_NAMED_FONTS] = OBJECT_OF(REFER("fonts")),
};

static void print_number(const txb_option *option)
{
    printf("{\"type\": \"%s\", \"minimum\": %.15g, \"maximum\": %.15g}",
           option->type == TXB_OPTION_NUMBER ? "number" : "integer", option->min, option->max);
}

static void print_choices(const txb_option *option)
{
    printf("{\"enum\": [");
    for (txb_slice words = txb_slice_of(option->syntax); words.length;) {
        txb_slice word = txb_slice_split(&words, "|");
        printf("\"%.*s\"%s", TXB_SLICE_ARGS(word), words.length ? ", " : "]}");
    }
}

static bool print_option(const txb_option *option)
{
    cJSON *help = cJSON_CreateString(option->help);
    char *quoted = cJSON_PrintUnformatted(help);
    cJSON_Delete(help);
    if (!quoted)
        return false;
    printf("        \"%s\": {\n          \"description\": %s,\n          \"anyOf\": [",
           option->name, quoted);
    cJSON_free(quoted);
    if (option->type == TXB_OPTION_NUMBER || option->type == TXB_OPTION_INTEGER)
        print_number(option);
    else if (option->type == TXB_OPTION_CHOICE)
        print_choices(option);
    else
        printf("%s%s", option->min < option->max ? NUMBER ", " : "", forms[option->type]);
    printf(", {\"type\": \"null\"}]\n        },\n");
    return true;
}

/* clang-format off */
static void print_top_level(void)
{
    printf("{\n"
           "  \"$schema\": \"https://json-schema.org/draft/2020-12/schema\",\n"
           "  \"title\": \"A texbake project\",\n"
           "  \"type\": \"object\",\n"
           "  \"required\": [\"format\", \"version\", \"jobs\"],\n"
           "  \"additionalProperties\": false,\n"
           "  \"properties\": {\n"
           "    \"$schema\": {\"type\": \"string\"},\n"
           "    \"format\": {\"const\": \"" PROJECT_FORMAT "\"},\n"
           "    \"version\": {\"const\": %d},\n"
           "    \"defaults\": {\"$ref\": \"#/$defs/job\", "
                               "\"properties\": {\"name\": false, \"text\": false}},\n"
           "    \"jobs\": " ARRAY_OF(REFER("job")) "\n"
           "  },\n", PROJECT_VERSION);
}

static void print_font_definitions(void)
{
    printf("    \"fonts\": {\"anyOf\": [" REFER("font") ", " ARRAY_OF(REFER("font")) "]},\n"
           "    \"font\": {\n"
           "      \"type\": [\"string\", \"object\"],\n"
           "      \"minLength\": 1,\n"
           "      \"required\": [\"file\"],\n"
           "      \"additionalProperties\": false,\n"
           "      \"properties\": {\n"
           "        \"file\": " REFER("string"));
    for (size_t i = 0; i < txb_option_count; i++) {
        if (txb_options[i].scope != TXB_SCOPE_FONT)
            continue;
        printf(",\n        \"%s\": ", txb_options[i].name);
        if (txb_options[i].type == TXB_OPTION_LIST)
            printf("{\"anyOf\": [" REFER("string") ", " OBJECT_OF(NUMBER) "]}");
        else
            print_number(&txb_options[i]);
    }
    printf("\n      }\n    },\n");
}

static void print_layer_definition(void)
{
    printf("    \"layer\": {\n"
           "      \"type\": [\"string\", \"object\"],\n"
           "      \"minLength\": 1,\n"
           "      \"required\": [\"kind\"],\n"
           "      \"additionalProperties\": false,\n"
           "      \"properties\": {\n"
           "        \"kind\": {\"enum\": [");
    for (int i = 0; i < TXB_LAYER_KIND_COUNT; i++)
        printf("%s\"%s\"", i ? ", " : "", txb_layer_kinds[i].name);
    printf("]}");
    for (txb_slice keys = txb_slice_of(TXB_LAYER_KEY_NAMES); keys.length;) {
        txb_slice key = txb_slice_split(&keys, "|");
        printf(",\n        \"%.*s\": {\"anyOf\": [" NUMBER ", %s]}", TXB_SLICE_ARGS(key),
               forms[TXB_OPTION_LIST]);
    }
    printf("\n      }\n    },\n");
}

bool print_project_schema(void)
{
    print_top_level();
    printf("  \"$defs\": {\n"
           "    \"string\": {\"type\": \"string\", \"minLength\": 1},\n");
    print_font_definitions();
    print_layer_definition();
    printf("    \"job\": {\n"
           "      \"type\": \"object\",\n"
           "      \"additionalProperties\": false,\n"
           "      \"properties\": {\n");
    for (size_t i = 0; i < txb_option_count; i++) {
        if (txb_options[i].scope == TXB_SCOPE_PROJECT && !print_option(&txb_options[i]))
            return false;
    }
    printf("        \"name\": {\"description\": \"For --job. The default is the output.\", "
                             "\"$ref\": \"#/$defs/string\"},\n"
           "        \"text\": {\"description\": \"The text to draw.\", \"type\": \"string\"}\n"
           "      }\n    }\n  }\n}\n");
    return true;
}
/* clang-format on */
