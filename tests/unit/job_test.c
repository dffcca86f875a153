/* <texbake/job.h> with an in-memory host. tests/command/test_job_example.py compares the outputs of
 * every mode with the command's. */
#include "fixture.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include <cJSON.h>

#include "base/math.h"

#define assert_job_succeeds(job, call)                  \
    do {                                                \
        if ((call) != TEXBAKE_OK)                       \
            fail_msg("%s", texbake_job_get_error(job)); \
    } while (0)

static const char table[] = "key,en,de\nplay,Play,Spielen\nquit,Quit,Beenden\n";

static const char *const jobs[] = {
    "{\"text\": \"Hi\", \"output\": \"a.png\", \"metrics\": \"a.json\"}",
    "{\"atlas\": true, \"format\": \"json,fnt\", \"max-size\": 64, \"output\": \"a.png\"}",
    "{\"strings\": \"menu.csv\", \"preview\": \"a.html\", \"output\": \"a\"}",
    "{\"strings\": \"menu.csv\", \"sheet\": true, \"report\": \"a.json\", \"output\": \"a\"}",
    "{\"strings\": \"menu.csv\", \"atlas\": true, \"output\": \"a.png\"}",
    "{\"info\": true}",
};

static texbake_job *create_job(const char *json)
{
    texbake_job *job = texbake_job_create(nullptr);
    assert_job_succeeds(job, texbake_job_set_json(job, json, strlen(json)));
    assert_job_succeeds(job, texbake_job_add_input(job, "menu.csv", table, strlen(table)));
    return job;
}

static const char *get_failure_text(const texbake_job *job, texbake_diagnostic_field field)
{
    return texbake_job_get_diagnostic_text(job, texbake_job_get_diagnostic_count(job) - 1, field);
}

static bool count_down(void *remaining_count, const char *stage, size_t done, size_t total)
{
    assert_true(*stage && done <= total);
    return (*(size_t *)remaining_count)-- > 0;
}

static void test_cancelling_at_any_progress_report_leaves_no_output(void **state)
{
    (void)state;
    for (size_t i = 0; i < TXB_COUNT(jobs); i++) {
        texbake_job *job = create_job(jobs[i]);
        assert_job_succeeds(
            job, texbake_job_set_defaults(job, "{\"threads\": 1}", strlen("{\"threads\": 1}")));
        size_t remaining_count = SIZE_MAX;
        texbake_job_set_progress_callback(job, count_down, &remaining_count);
        assert_job_succeeds(job, texbake_job_run(job));
        assert_true(texbake_job_get_output_count(job) > 0);
        size_t report_count = SIZE_MAX - remaining_count;
        assert_true(report_count >= 2);
        for (size_t step = 0; step <= 16; step++) {
            remaining_count = (report_count - 1) * step / 16;
            assert_int_equal(texbake_job_run(job), TEXBAKE_ERROR_CANCELLED);
            assert_string_equal(get_failure_text(job, TEXBAKE_DIAGNOSTIC_CODE), "cancelled");
            assert_int_equal(texbake_job_get_output_count(job), 0);
        }
        texbake_job_destroy(job);
    }
}

static void test_string_errors_have_codes_and_locations(void **state)
{
    (void)state;
    texbake_job *job =
        create_job("{\"strings\": \"t.csv\", \"report\": \"r.json\", \"output\": \"a\"}");
    const char invalid_table[] = "key,en,ja\nok,OK,OK\nbone,Bone,骨\n";
    assert_job_succeeds(job,
                        texbake_job_add_input(job, "t.csv", invalid_table, strlen(invalid_table)));
    assert_int_equal(texbake_job_run(job), TEXBAKE_ERROR_TEXT);
    assert_int_equal(texbake_job_get_diagnostic_count(job), 2);
    assert_int_equal(texbake_job_get_diagnostic_severity(job, 0), TEXBAKE_SEVERITY_ERROR);
    assert_string_equal(texbake_job_get_diagnostic_text(job, 0, TEXBAKE_DIAGNOSTIC_CODE),
                        "missing-glyph");
    assert_string_equal(texbake_job_get_diagnostic_text(job, 0, TEXBAKE_DIAGNOSTIC_FILE), "t.csv");
    assert_string_equal(texbake_job_get_diagnostic_text(job, 0, TEXBAKE_DIAGNOSTIC_KEY), "bone");
    assert_string_equal(texbake_job_get_diagnostic_text(job, 0, TEXBAKE_DIAGNOSTIC_LOCALE), "ja");
    assert_int_equal(texbake_job_get_diagnostic_line(job, 0), 3);
    assert_string_equal(get_failure_text(job, TEXBAKE_DIAGNOSTIC_CODE), "string-errors");
    assert_int_equal(texbake_job_get_output_count(job), 1);
    assert_string_equal(texbake_job_get_output_name(job, 0), "r.json");
    texbake_job_destroy(job);
}

static void test_failures_name_their_option_or_file(void **state)
{
    (void)state;
    static const struct {
        const char *keys, *code;
        texbake_diagnostic_field field;
        const char *expected;
    } cases[] = {
        {"\"size\": 0", "invalid-value", TEXBAKE_DIAGNOSTIC_OPTION, "size"},
        {"\"range\": 8", "inapplicable-option", TEXBAKE_DIAGNOSTIC_OPTION, "range"},
        {"\"font\": \"absent.ttf\"", "file-error", TEXBAKE_DIAGNOSTIC_FILE, "absent.ttf"},
        {"\"font\": \"menu.csv\"", "invalid-data", TEXBAKE_DIAGNOSTIC_FILE, "menu.csv"},
    };
    for (size_t i = 0; i < TXB_COUNT(cases); i++) {
        char json[128];
        (void)snprintf(json, sizeof json, "{\"text\": \"A\", \"output\": \"a.png\", %s}",
                       cases[i].keys);
        texbake_job *job = create_job(json);
        assert_int_not_equal(texbake_job_run(job), TEXBAKE_OK);
        assert_string_equal(get_failure_text(job, TEXBAKE_DIAGNOSTIC_CODE), cases[i].code);
        assert_string_equal(get_failure_text(job, cases[i].field), cases[i].expected);
        texbake_job_destroy(job);
    }
}

static void test_invalid_json_leaves_the_options_unchanged(void **state)
{
    (void)state;
    texbake_job *job = create_job(jobs[0]);
    assert_int_equal(texbake_job_set_json(job, "{\n\"size\"", 8), TEXBAKE_ERROR_ARGUMENT);
    assert_string_equal(get_failure_text(job, TEXBAKE_DIAGNOSTIC_CODE), "invalid-json");
    assert_int_equal(texbake_job_get_diagnostic_line(job, 0), 2);
    assert_int_equal(texbake_job_set_option(job, "project", "a.json"), TEXBAKE_ERROR_ARGUMENT);
    assert_string_equal(get_failure_text(job, TEXBAKE_DIAGNOSTIC_CODE), "unknown-option");
    assert_job_succeeds(job, texbake_job_run(job));
    assert_int_equal(texbake_job_get_output_count(job), 2);
    texbake_job_destroy(job);
}

static void test_inapplicable_defaults_are_ignored_with_those_that_need_them(void **state)
{
    (void)state;
    const char defaults[] =
        "{\"outline\": 2, \"outline-color\": \"red\", \"charset\": \"greek\", \"size\": 40}";
    texbake_job *job = create_job("{\"type\": \"sdf\"}");
    assert_job_succeeds(job, texbake_job_set_defaults(job, defaults, strlen(defaults)));
    texbake_context *context = nullptr;
    const texbake_style *style = nullptr;
    assert_job_succeeds(job, texbake_job_open_style(job, &context, &style));
    assert_true(style->size == 40 && style->outline == 0 && style->outline_color.r == 0);
    texbake_job_destroy(job);
}

static void test_draw_matches_a_style_built_from_fields(void **state)
{
    (void)state;
    texbake_job *job = create_job("{}");
    const char *const options[][2] = {{"size", "31"},     {"outline", "2"},    {"bold", "true"},
                                      {"italic", "true"}, {"italic", "false"}, {"color", "red"},
                                      {"color", nullptr}};
    for (size_t i = 0; i < TXB_COUNT(options); i++)
        assert_job_succeeds(job, texbake_job_set_option(job, options[i][0], options[i][1]));
    const uint8_t *pixels = nullptr;
    int width = 0;
    int height = 0;
    assert_job_succeeds(job, texbake_job_draw(job, "Warm", 4, &pixels, &width, &height));
    assert_job_succeeds(job, texbake_job_draw(job, "Score", 5, &pixels, &width, &height));

    texbake_context *context = texbake_context_create(nullptr);
    texbake_style style = texbake_style_default();
    assert_ok(context, texbake_font_open_builtin_sans(context, nullptr, &style.font));
    style.size = 31;
    style.outline = 2;
    style.emphasis = TEXBAKE_EMPHASIS_BOLD;
    texbake_image expected = render(context, "Score", &style);
    assert_true(width == expected.width && height == expected.height);
    assert_memory_equal(pixels, expected.pixels, 4 * (size_t)width * (size_t)height);
    texbake_image_free(&expected);
    texbake_context_destroy(context);
    texbake_job_destroy(job);
}

static bool supply_input(void *request_count, const char *name, texbake_reply *reply)
{
    ++*(size_t *)request_count;
    if (strcmp(name, "font") == 0)
        return texbake_reply_set_file(reply, NOTO("Sans-Regular"));
    return strcmp(name, "other.csv") == 0
               ? texbake_reply_set_bytes(reply, table, strlen(table))
               : texbake_reply_set_error(reply, TEXBAKE_ERROR_FILE, "not in the archive");
}

static bool count_output(void *counts, const char *name, texbake_output_role role,
                         const uint8_t *bytes, size_t size, texbake_reply *reply)
{
    ((atomic_size_t *)counts)[role] += bytes && size;
    return name[0] == 'a' || texbake_reply_set_error(reply, TEXBAKE_ERROR_FILE, "disk full");
}

static void test_callbacks_supply_inputs_once_and_take_outputs(void **state)
{
    (void)state;
    texbake_job *job = create_job(
        "{\"strings\": \"other.csv\", \"font\": \"font\", \"threads\": 4, \"output\": \"a\"}");
    size_t request_count = 0;
    atomic_size_t output_counts[TEXBAKE_OUTPUT_REPORT + 1] = {};
    texbake_job_set_input_callback(job, supply_input, &request_count);
    texbake_job_set_output_callback(job, count_output, output_counts);
    assert_job_succeeds(job, texbake_job_run(job));
    assert_int_equal(request_count, 2);
    assert_int_equal(output_counts[TEXBAKE_OUTPUT_IMAGE], 4);
    assert_int_equal(output_counts[TEXBAKE_OUTPUT_DESCRIPTOR], 1);
    assert_int_equal(texbake_job_get_output_count(job), 0);

    assert_job_succeeds(job, texbake_job_set_option(job, "output", "b"));
    assert_int_equal(texbake_job_run(job), TEXBAKE_ERROR_FILE);
    assert_string_equal(texbake_job_get_error(job), "disk full");
    assert_job_succeeds(job, texbake_job_set_option(job, "strings", "absent.csv"));
    assert_int_equal(texbake_job_run(job), TEXBAKE_ERROR_FILE);
    assert_string_equal(texbake_job_get_error(job), "not in the archive");
    texbake_job_destroy(job);
}

static void test_options_are_described_with_types_and_ranges(void **state)
{
    (void)state;
    texbake_job *job = create_job("{}");
    const char *json = nullptr;
    assert_job_succeeds(job, texbake_job_describe_options(job, &json));
    cJSON *options = cJSON_Parse(json);
    const cJSON *option = options->child;
    while (strcmp(cJSON_GetObjectItem(option, "name")->valuestring, "size") != 0)
        option = option->next;
    assert_string_equal(cJSON_GetObjectItem(option, "type")->valuestring, "number");
    assert_int_equal(cJSON_GetObjectItem(option, "max")->valueint, TEXBAKE_MAX_FONT_SIZE);
    assert_string_equal(cJSON_GetObjectItem(option, "modes")->child->valuestring, "texture");
    cJSON_Delete(options);
    texbake_job_destroy(job);
}

/* Returns whether the whole sequence of calls succeeded. */
static bool run_with_allocator(heap *counted, const char *json)
{
    texbake_allocator allocator = get_counting_allocator(counted);
    texbake_job *job = texbake_job_create(&allocator);
    texbake_status status =
        job ? texbake_job_set_json(job, json, strlen(json)) : TEXBAKE_ERROR_MEMORY;
    status = status ? status : texbake_job_set_option(job, "font", "builtin:pixel");
    status = status ? status : texbake_job_add_input(job, "menu.csv", table, strlen(table));
    status = status ? status : texbake_job_run(job);
    if (status != TEXBAKE_OK && status != TEXBAKE_ERROR_MEMORY)
        fail_msg("after allocation %zu failed: %s", counted->fail_at, texbake_job_get_error(job));
    texbake_job_destroy(job);
    assert_int_equal(counted->live_blocks, 0);
    return status == TEXBAKE_OK;
}

static void test_allocation_failures_are_reported_and_leak_nothing(void **state)
{
    (void)state;
    for (size_t i = 0; i < TXB_COUNT(jobs); i++) {
        heap unlimited = {};
        assert_true(run_with_allocator(&unlimited, jobs[i]));
        size_t count = unlimited.allocations;
        for (size_t nth = 1; nth <= count; nth += 1 + count / 100)
            (void)run_with_allocator(&(heap){.fail_at = nth, .keeps_failing = nth % 2}, jobs[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_cancelling_at_any_progress_report_leaves_no_output),
        cmocka_unit_test(test_string_errors_have_codes_and_locations),
        cmocka_unit_test(test_failures_name_their_option_or_file),
        cmocka_unit_test(test_invalid_json_leaves_the_options_unchanged),
        cmocka_unit_test(test_inapplicable_defaults_are_ignored_with_those_that_need_them),
        cmocka_unit_test(test_draw_matches_a_style_built_from_fields),
        cmocka_unit_test(test_callbacks_supply_inputs_once_and_take_outputs),
        cmocka_unit_test(test_options_are_described_with_types_and_ranges),
        cmocka_unit_test(test_allocation_failures_are_reported_and_leak_nothing),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
