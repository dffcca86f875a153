"""usage: run_tests.py PROCESS_COUNT NAME...

Runs each named module, class or test in parallel with the others, less the tests that do not apply
to the release that $TEXBAKE_TIER names.
"""

import fnmatch
import io
import os
import sys
import unittest
from concurrent.futures import ProcessPoolExecutor, as_completed

# Each dictionary maps a reason to the patterns of the tests that it excludes.
ALWAYS_EXCLUDED = {
    "They run programs of the build directory, or replace the data of the system's ICU": [
        "test_compatibility.*_program*",
        "test_compatibility.*.test_reader_*",
        "test_docs.*",
        "test_icu_data.*",
    ],
}
INVALID_ARGUMENT_TESTS = [
    "*.test_bad_charset",
    "*.test_each_cause_of_invalid_text_has_its_own_code",
    "*.test_invalid_utf8",
    "test_atlas_formats.Native.test_wrong_usage",
]
WINDOWS_EXCLUDED = {
    "Windows has no arguments that are not text": INVALID_ARGUMENT_TESTS,
    "Windows has no such file names": [
        "test_atlas_formats.BmFont.test_special_characters_stay_text",
    ],
    "They rest on Linux's signals, limits, permissions, pipes, links or terminals": [
        "*.test_930_kb_of_text_stays_within_the_memory_limit",
        "*.test_a_font_can_come_from_a_pipe",
        "*.test_a_removed_key_takes_only_our_files",
        "*.test_a_write_that_stops_part_way_*",
        "*.test_an_unreadable_font",
        "*.test_edited_foreign_and_linked_files_are_kept",
        "*.test_permissions_follow_the_umask",
        "*.test_quiet_shows_none",
        "*.test_slow_job_shows_progress_*",
        "*.test_the_locale_changes_nothing",
        "test_interruptions.*.test_a_full_disk",
        "test_interruptions.*.test_a_read_only_directory",
        "test_limits.*",
    ],
    "They expect Linux's words for a failure": [
        "*.test_a_closed_pipe_*",
        "*.test_a_failed_job_removes_the_directories_that_it_made",
        "*.test_a_full_device",
        "*.test_a_path_that_cannot_be_a_file",
    ],
    "They run Linux's build tools": [
        "test_compatibility.*",
        "test_project_depfile.MakeTest.*",
        "test_project_depfile.NinjaTest.*",
    ],
}
WASM_EXCLUDED = {
    "Node replaces invalid UTF-8 in arguments before the command starts": INVALID_ARGUMENT_TESTS,
    "The package has one thread": ["*.test_every_installed_font_on_1_and_8_threads"],
    "They limit the address space below what Node reserves": [
        "*.test_930_kb_of_text_stays_within_the_memory_limit",
        "test_limits.*",
    ],
}
EXCLUDED_BY_TIER = {"windows": WINDOWS_EXCLUDED, "npm": WASM_EXCLUDED, "wasm": WASM_EXCLUDED}


def iterate_tests(suite):
    for item in suite:
        yield from iterate_tests(item) if isinstance(item, unittest.TestSuite) else [item]


def load_applicable_tests(name):
    excluded = ALWAYS_EXCLUDED | EXCLUDED_BY_TIER.get(os.environ["TEXBAKE_TIER"], {})
    patterns = [pattern for group in excluded.values() for pattern in group]
    return unittest.TestSuite(
        test
        for test in iterate_tests(unittest.defaultTestLoader.loadTestsFromName(name))
        if not any(fnmatch.fnmatch(test.id(), pattern) for pattern in patterns)
    )


def run_tests(name):
    """Returns the number of tests, whether all passed, and unittest's report."""
    report = io.StringIO()
    result = unittest.TextTestRunner(report, verbosity=0).run(load_applicable_tests(name))
    return result.testsRun, result.wasSuccessful(), report.getvalue()


def main():
    total_count = 0
    failed_names = []
    with ProcessPoolExecutor(int(sys.argv[1])) as executor:
        names_by_future = {executor.submit(run_tests, name): name for name in sys.argv[2:]}
        for future in as_completed(names_by_future):
            name = names_by_future[future]
            count, has_passed, report = future.result()
            summary = " ".join(report.splitlines()[-3:]) if has_passed else f"\n{report}"
            print(f"{name}: {summary}", flush=True)
            total_count += count
            if not has_passed:
                failed_names.append(name)
    print(f"Ran {total_count} tests. Failed: {' '.join(failed_names) or 'none'}")
    return 1 if failed_names or total_count == 0 else 0


if __name__ == "__main__":
    sys.exit(main())
