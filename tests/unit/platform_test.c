/* src/platform, on whichever system builds this. tests/release/run runs it under Wine. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/math.h"
#include "cli/system/file_write.h"
#include "cli/system/path.h"
#include "cli/system/process.h"
#include "platform/thread.h"

#ifdef _WIN32
#define NULL_DEVICE "NUL"
#define BY_SYSTEM(posix, windows) (windows)
#else
#define NULL_DEVICE "/dev/null"
#define BY_SYSTEM(posix, windows) (posix)
#endif

#define SOURCE_OF(string) txb_get_slice_source(&(txb_slice){string, strlen(string)})

#define assert_done(env, call)              \
    do {                                    \
        if (!(call))                        \
            fail_msg("%s", (env)->message); \
    } while (0)

/* Each test of files runs in an empty directory, which a stage of its own holds. */
typedef struct sandbox {
    txb_env env; /* first, so that a test takes the state as its env */
    const char *start;
    txb_staging_directory holder;
} sandbox;

static int enter_sandbox(void **state)
{
    sandbox *box = *state = test_calloc(1, sizeof *box);
    txb_env *env = &box->env;
    box->start = txb_path_resolve(env, ".");
    assert_done(env, txb_staging_open(env, "platform-test", &(txb_paths){}, &box->holder));
    const char *stem = txb_path_join(env, box->holder.path, "inside/stage");
    txb_staging_directory maker;
    assert_done(env, txb_staging_open(env, stem, &(txb_paths){}, &maker));
    txb_staging_close(maker);
    assert_done(env, txb_directory_set_current(env, txb_path_get_directory(env, stem)));
    return 0;
}

static void remove_tree(txb_env *env, const char *root)
{
    txb_paths directories = {};
    assert_done(env, TXB_PUSH(env, &directories, root));
    for (size_t i = 0; i < directories.count; i++) {
        txb_paths names = {};
        assert_done(env, txb_directory_list(env, directories.items[i], &names));
        for (size_t j = 0; j < names.count; j++) {
            const char *path = txb_path_join(env, directories.items[i], names.items[j]);
            if (txb_file_get_status(path).kind == TXB_FILE_DIRECTORY)
                assert_done(env, TXB_PUSH(env, &directories, path));
        }
    }
    for (size_t i = directories.count; i--;)
        txb_directory_remove(directories.items[i]);
}

static int leave_sandbox(void **state)
{
    sandbox *box = *state;
    txb_env *env = &box->env;
    assert_done(env, txb_directory_set_current(env, box->start));
    remove_tree(env, txb_path_join(env, box->holder.path, "inside"));
    txb_staging_close(box->holder);
    txb_env_deinit(env);
    test_free(box);
    return 0;
}

static bool write_file(txb_env *env, const char *path, unsigned permissions, const char *text)
{
    const char *stem = txb_format(env, "%s.stage", txb_path_get_directory(env, path));
    txb_staging_directory stage;
    if (!txb_staging_open(env, stem, &(txb_paths){}, &stage))
        return false;
    bool is_written = txb_staging_write(env, stage, 0, path, permissions, SOURCE_OF(text)) &&
                      txb_staging_move(env, stage, 0, path);
    txb_staging_close(stage);
    return is_written;
}

static void put(txb_env *env, const char *path, const char *text)
{
    assert_done(env, write_file(env, path, 0, text));
}

static const char *read_contents(txb_env *env, const char *path)
{
    txb_file file;
    assert_done(env, txb_file_open(env, path, SIZE_MAX, &file));
    const char *text = txb_format(env, "%.*s", (int)file.size, (const char *)file.bytes);
    txb_file_close(env, &file);
    return text;
}

static size_t count_names(txb_env *env, const char *directory)
{
    txb_paths names = {};
    assert_done(env, txb_directory_list(env, directory, &names));
    return names.count;
}

static bool is_same_file(const char *a, const char *b)
{
    return txb_hash128_equals(txb_file_get_status(a).identity, txb_file_get_status(b).identity);
}

static void pause_for(double seconds)
{
    for (double end = txb_get_monotonic_seconds() + seconds; txb_get_monotonic_seconds() < end;)
        continue;
}

static void paths_split_and_join(void **state)
{
    txb_env *env = *state;
    assert_string_equal(txb_path_get_name("a/b.png"), "b.png");
    assert_string_equal(txb_path_get_name("a/"), "");
    assert_string_equal(txb_path_get_name("a\\b"), BY_SYSTEM("a\\b", "b"));
    assert_string_equal(txb_path_get_name("C:b"), BY_SYSTEM("C:b", "b"));
    assert_string_equal(txb_path_get_directory(env, "b"), "");
    assert_string_equal(txb_path_get_directory(env, "C:\\a/b\\c"),
                        BY_SYSTEM("C:\\a/", "C:\\a/b\\"));
    assert_string_equal(txb_path_with_slashes(env, "a\\b"), BY_SYSTEM("a\\b", "a/b"));

    const char *const joins[][3] = {
        {"", "b", "b"},
        {"a", "b", "a/b"},
        {"a/", "b", "a/b"},
        {"a", "/b", "/b"},
        {"//server/share", "b", "//server/share/b"},
        {"a\\", "b", BY_SYSTEM("a\\/b", "a\\b")},
        {"C:", "b", BY_SYSTEM("C:/b", "C:b")},
        {"a", "d:\\b", BY_SYSTEM("a/d:\\b", "d:\\b")},
        {"a", "\\\\server\\share", BY_SYSTEM("a/\\\\server\\share", "\\\\server\\share")}};
    for (size_t i = 0; i < TXB_COUNT(joins); i++)
        assert_string_equal(txb_path_join(env, joins[i][0], joins[i][1]), joins[i][2]);
}

static void paths_resolve_whether_or_not_they_exist(void **state)
{
    txb_env *env = *state;
    put(env, "a/file", "");
    const char *here = txb_path_resolve(env, ".");
    assert_null(strchr(here, '\\'));
    assert_string_equal(txb_path_resolve(env, ""), here);
    assert_string_equal(txb_path_resolve(env, here), here);
    assert_string_equal(txb_path_resolve(env, "a/../a/./"), txb_path_join(env, here, "a"));
    assert_string_equal(txb_path_resolve(env, "a//b/c/../d/"), txb_path_join(env, here, "a/b/d"));
#ifdef _WIN32
    assert_string_equal(txb_path_resolve(env, "\\absent\\a"),
                        txb_format(env, "%.2s/absent/a", here));
    assert_string_equal(txb_path_resolve(env, "Q:\\absent\\"), "Q:/absent");
#endif
}

static void letter_case_counts_as_the_system_says(void **state)
{
    txb_env *env = *state;
    put(env, "Шрифт.ttf", "");
    put(env, "other", "");
    assert_true(is_same_file("Шрифт.ttf", txb_path_resolve(env, "Шрифт.ttf")));
    assert_false(is_same_file("Шрифт.ttf", "other"));
    assert_false(txb_hash128_equals(txb_path_get_key("/a/é"), txb_path_get_key("/a/e")));
    assert_int_equal(txb_hash128_equals(txb_path_get_key("/a/é"), txb_path_get_key("/A/É")),
                     BY_SYSTEM(false, true));
#ifdef _WIN32
    assert_true(is_same_file("Шрифт.ttf", ".\\шРИФТ.TTF"));
#endif
}

static void names_are_utf8_and_bytes_are_kept(void **state)
{
    txb_env *env = *state;
    put(env, "日本語/é 🎮.txt",
        "a\r\nb\n\x1a"
        "c");
    assert_string_equal(read_contents(env, "日本語/é 🎮.txt"), "a\r\nb\n\x1a"
                                                               "c");
    txb_paths names = {};
    assert_done(env, txb_directory_list(env, "日本語", &names));
    assert_int_equal(names.count, 1);
    assert_string_equal(names.items[0], "é 🎮.txt");
    assert_int_equal(txb_file_get_status("日本語/é 🎮.txt").size, 7);
}

static void paths_may_be_long(void **state)
{
    txb_env *env = *state;
    const char *directory = "deep";
    while (strlen(directory) < 600) {
        directory = txb_path_join(env, directory, "twenty-letters-or-so");
        const char *path = txb_path_join(env, directory, "../file");
        put(env, path, directory);
        assert_string_equal(read_contents(env, txb_path_resolve(env, path)), directory);
    }
    assert_string_equal(txb_path_resolve(env, directory),
                        txb_path_join(env, txb_path_resolve(env, "."), directory));
    txb_file file;
    assert_false(txb_file_open(env, txb_format(env, "%05000d", 0), SIZE_MAX, &file));
}

static void failures_name_the_path_and_the_cause(void **state)
{
    txb_env *env = *state;
    put(env, "folder/file", "12345");
    txb_file file;
    assert_false(txb_file_open(env, "é/absent", SIZE_MAX, &file));
    assert_string_equal(env->message, "cannot open é/absent: No such file or directory");
    assert_true(txb_file_open_if_present(env, "é/absent", SIZE_MAX, &file));
    assert_int_equal(file.size, 0);
    assert_false(txb_file_open_if_present(env, "folder", SIZE_MAX, &file));
    assert_false(txb_file_open(env, "folder", SIZE_MAX, &file));
    assert_non_null(strstr(env->message, "folder: Is a directory"));
    assert_false(txb_file_open(env, "folder/file", 4, &file));
    assert_int_equal(env->status, TEXBAKE_ERROR_LIMIT);
    assert_false(write_file(env, "folder/file/a/b", 0, ""));
    assert_non_null(strstr(env->message, "Not a directory"));
    assert_done(env, txb_file_remove(env, "absent"));
    assert_int_equal(count_names(env, "absent"), 0);
}

static void the_null_device_is_a_stream(void **state)
{
    txb_env *env = *state;
    assert_int_equal(txb_file_get_status(NULL_DEVICE).kind, TXB_FILE_STREAM);
    assert_done(env, txb_file_write_through(env, NULL_DEVICE, SOURCE_OF("abc")));
    assert_string_equal(read_contents(env, NULL_DEVICE), "");
    assert_int_equal(count_names(env, "."), 0);
}

static uint64_t get_stable_version(const char *path)
{
    uint64_t version = 0;
    for (double end = txb_get_monotonic_seconds() + 10;
         !version && txb_get_monotonic_seconds() < end;)
        version = txb_file_get_status(path).version;
    assert_true(version);
    return version;
}

static void a_write_changes_the_version(void **state)
{
    txb_env *env = *state;
    put(env, "a/file", "one");
    uint64_t first = get_stable_version("a/file");
    txb_stat_cache probe = {};
    assert_true(txb_stat_cache_get_signature(&probe, "a/file") == first);
    assert_true(txb_stat_cache_get_signature(&probe, "b/file") == 0);
    txb_stat_cache_deinit(&probe);
    assert_done(env, txb_file_write_through(env, "a/file", SOURCE_OF("two")));
    assert_true(txb_file_get_status("a/file").version != first);
    assert_true(get_stable_version("a/file") != first);
}

static void a_replaceable_file_keeps_its_bytes(void **state)
{
    txb_env *env = *state;
    put(env, "file", "old");
    txb_file file;
    assert_done(env, txb_file_open_replaceable(env, "file", SIZE_MAX, &file));
    put(env, "file", "newer");
    assert_string_equal(read_contents(env, "file"), "newer");
    assert_done(env, txb_file_remove(env, "file"));
    assert_memory_equal(file.bytes, "old", 3);
    txb_file_close(env, &file);
    assert_int_equal(count_names(env, "."), 0);
}

static void read_only_permissions_are_kept_or_refused(void **state)
{
    txb_env *env = *state;
    assert_int_equal(write_file(env, "file", 0444, "a"), BY_SYSTEM(true, false));
    assert_int_equal(txb_file_get_status("file").permissions, BY_SYSTEM(0444, 0));
}

static void an_alias_reaches_the_file(void **state)
{
    txb_env *env = *state;
    put(env, "50%/file", "a");
    const char *alias = txb_file_alias(env, "50%/file", "links/0");
    assert_string_equal(alias, BY_SYSTEM("links/0", "50%/file"));
    assert_true(is_same_file(alias, "50%/file"));
}

static void a_stage_in_use_is_left_alone(void **state)
{
    txb_env *env = *state;
    txb_paths made = {};
    txb_staging_directory first;
    txb_staging_directory second;
    assert_done(env, txb_staging_open(env, "a/b/stage", &made, &first));
    assert_done(env, txb_staging_write(env, first, 7, "a/file", 0, SOURCE_OF("kept")));
    assert_done(env, txb_staging_open(env, "a/b/stage", &made, &second));
    assert_string_not_equal(first.path, second.path);
    assert_int_equal(made.count, 2);
    assert_string_equal(made.items[0], "a");
    assert_string_equal(made.items[1], "a/b");

    assert_done(env, txb_staging_remove_abandoned(env, "a/b/stage"));
    assert_done(env, txb_staging_move(env, first, 7, "a/file"));
    assert_done(env, txb_staging_write(env, second, 7, "a/file", 0, SOURCE_OF("lost")));
    txb_staging_close(first);
    txb_staging_close(second);
    assert_string_equal(read_contents(env, "a/file"), "kept");
    assert_int_equal(count_names(env, "a/b"), 0);
    txb_directory_prune("a");
    assert_int_equal(count_names(env, "a"), 2);
}

static void an_abandoned_stage_is_taken_over_or_removed(void **state)
{
    txb_env *env = *state;
    put(env, "stage-0.tmp/0", "left");
    put(env, "stage-1.tmp/0", "left");
    txb_staging_directory stage;
    assert_done(env, txb_staging_open(env, "stage", &(txb_paths){}, &stage));
    assert_string_equal(stage.path, "stage-0.tmp");
    assert_done(env, txb_staging_write(env, stage, 0, "file", 0, SOURCE_OF("new")));
    assert_done(env, txb_staging_remove_abandoned(env, "stage"));
    assert_int_equal(count_names(env, "."), 1);
    txb_staging_close(stage);
    assert_int_equal(count_names(env, "."), 0);
}

static void a_lock_file_grows_and_can_be_read_while_held(void **state)
{
    txb_env *env = *state;
    put(env, "a/journal", "left ");
    txb_lock_file lock_file;
    assert_done(env, txb_lock_file_open(env, "a/journal", &lock_file));
    assert_done(env, txb_lock_file_append(env, lock_file, "more", 4));
    assert_string_equal(read_contents(env, "a/journal"), "left more");
    assert_done(env, txb_lock_file_clear(env, lock_file));
    assert_done(env, txb_lock_file_append(env, lock_file, "new", 3));
    assert_string_equal(read_contents(env, "a/journal"), "new");
    assert_done(env, txb_file_remove(env, "a/journal"));
    txb_lock_file_close(lock_file);
    assert_int_equal(count_names(env, "a"), 0);
}

constexpr int THREADS = 4;

/* Every third holder removes the journal, as the sweep of an orphan does. */
static bool hold_lock_file(void *shared, size_t thread, size_t index)
{
    (void)thread;
    atomic_size_t *holders = shared;
    txb_env env = {};
    txb_lock_file lock_file;
    bool is_alone = txb_lock_file_open(&env, "new/journal", &lock_file);
    if (is_alone) {
        is_alone = atomic_fetch_add(holders, 1) == 0;
        pause_for(0.002);
        atomic_fetch_sub(holders, 1);
        is_alone &= index % 3 || txb_file_remove(&env, lock_file.path);
        txb_lock_file_close(lock_file);
    }
    txb_env_deinit(&env);
    return is_alone;
}

static void a_lock_file_has_one_holder_at_a_time(void **state)
{
    (void)state;
    size_t failed = 0;
    atomic_size_t holders = 0;
    assert_true(txb_run_tasks(hold_lock_file, &holders, 40, THREADS, &failed));
}

static bool release_or_replace(void *held, size_t thread, size_t index)
{
    (void)thread;
    if (index == 0) {
        pause_for(0.05);
        txb_lock_file_close(*(txb_lock_file *)held);
        return true;
    }
    txb_env env = {};
    bool is_replaced = write_file(&env, "file", 0, "new");
    txb_env_deinit(&env);
    return is_replaced;
}

static void a_file_that_is_held_for_a_moment_is_replaced(void **state)
{
    txb_env *env = *state;
    txb_lock_file held;
    assert_done(env, txb_lock_file_open(env, "file", &held));
    size_t failed = 0;
    assert_true(txb_run_tasks(release_or_replace, &held, 2, 2, &failed));
    assert_string_equal(read_contents(env, "file"), "new");
}

static void a_file_that_stays_held_is_replaced_or_kept_whole(void **state)
{
    txb_env *env = *state;
    put(env, "file", "old");
    txb_lock_file held;
    assert_done(env, txb_lock_file_open(env, "file", &held));
    assert_int_equal(write_file(env, "file", 0, "new"), BY_SYSTEM(true, false));
    txb_lock_file_close(held);
    assert_string_equal(read_contents(env, "file"), BY_SYSTEM("new", "old"));
    assert_int_equal(count_names(env, "."), 1);
}

constexpr int TASKS = 20000;

typedef struct tally {
    txb_mutex mutex;
    size_t sum;
    size_t first_to_fail;
    size_t last_task[THREADS];
} tally;

static bool add_index(void *shared, size_t thread, size_t index)
{
    tally *total = shared;
    txb_mutex_lock(&total->mutex);
    total->sum += index;
    txb_mutex_unlock(&total->mutex);
    total->last_task[thread] = index;
    return index < total->first_to_fail;
}

static void each_task_runs_once_and_the_earliest_failure_counts(void **state)
{
    (void)state;
    assert_true(txb_get_core_count() >= 1);
    tally total = {.first_to_fail = TASKS};
    assert_true(txb_mutex_init(&total.mutex));
    size_t failed = 0;
    assert_true(txb_run_tasks(add_index, &total, TASKS, THREADS, &failed));
    assert_int_equal(total.sum, TASKS * (TASKS - 1) / 2);
    total.first_to_fail = TASKS / 2;
    assert_false(txb_run_tasks(add_index, &total, TASKS, THREADS, &failed));
    assert_int_equal(total.last_task[failed], TASKS / 2);
    txb_mutex_deinit(&total.mutex);
}

static size_t slow_calls;

static void count_slowly(void)
{
    pause_for(0.02);
    slow_calls++;
}

static bool call_once(void *once, size_t thread, size_t index)
{
    (void)thread;
    (void)index;
    txb_call_once(once, count_slowly);
    return slow_calls == 1;
}

static void every_caller_waits_for_the_one_call(void **state)
{
    (void)state;
    size_t failed = 0;
    assert_true(txb_run_tasks(call_once, &(txb_once){}, 8, THREADS, &failed));
}

#define SANDBOXED(test) cmocka_unit_test_setup_teardown(test, enter_sandbox, leave_sandbox)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOXED(paths_split_and_join),
        SANDBOXED(paths_resolve_whether_or_not_they_exist),
        SANDBOXED(letter_case_counts_as_the_system_says),
        SANDBOXED(names_are_utf8_and_bytes_are_kept),
        SANDBOXED(paths_may_be_long),
        SANDBOXED(failures_name_the_path_and_the_cause),
        SANDBOXED(the_null_device_is_a_stream),
        SANDBOXED(a_write_changes_the_version),
        SANDBOXED(a_replaceable_file_keeps_its_bytes),
        SANDBOXED(read_only_permissions_are_kept_or_refused),
        SANDBOXED(an_alias_reaches_the_file),
        SANDBOXED(a_stage_in_use_is_left_alone),
        SANDBOXED(an_abandoned_stage_is_taken_over_or_removed),
        SANDBOXED(a_lock_file_grows_and_can_be_read_while_held),
        SANDBOXED(a_lock_file_has_one_holder_at_a_time),
        SANDBOXED(a_file_that_is_held_for_a_moment_is_replaced),
        SANDBOXED(a_file_that_stays_held_is_replaced_or_kept_whole),
        cmocka_unit_test(each_task_runs_once_and_the_earliest_failure_counts),
        cmocka_unit_test(every_caller_waits_for_the_one_call),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
