"""Draws a string and runs a job through texbake's shared library.

usage: python3 job.py LIBRARY TEXT JSON [INPUT_FILE...]

Writes TEXT as text.rgba, and then the outputs of the job JSON.
"""

import sys
from ctypes import CDLL, POINTER, byref, c_char_p, c_int, c_size_t, c_void_p, string_at
from pathlib import Path

library_path, text, job_json, *input_paths = sys.argv[1:]
library = CDLL(library_path)


def bind_function(name, result_type, *parameter_types):
    """Each function takes the job first, except texbake_job_create, which takes an allocator."""
    function = getattr(library, f"texbake_job_{name}")
    function.restype, function.argtypes = result_type, (c_void_p, *parameter_types)
    return function


create_job = bind_function("create", c_void_p)
destroy_job = bind_function("destroy", None)
set_option = bind_function("set_option", c_int, c_char_p, c_char_p)
set_json = bind_function("set_json", c_int, c_char_p, c_size_t)
add_input = bind_function("add_input", c_int, c_char_p, c_char_p, c_size_t)
draw_text = bind_function(
    "draw", c_int, c_char_p, c_size_t, POINTER(c_void_p), POINTER(c_int), POINTER(c_int)
)
run_job = bind_function("run", c_int)
get_error = bind_function("get_error", c_char_p)
get_output_count = bind_function("get_output_count", c_size_t)
get_output_name = bind_function("get_output_name", c_char_p, c_size_t)
get_output_bytes = bind_function("get_output_bytes", c_void_p, c_size_t)
get_output_size = bind_function("get_output_size", c_size_t, c_size_t)

job = create_job(None)


def check_status(status):
    if status != 0:
        sys.exit(get_error(job).decode())


try:
    check_status(set_option(job, b"size", b"48"))
    check_status(set_option(job, b"outline", b"2"))
    utf8, pixels, width, height = text.encode(), c_void_p(), c_int(), c_int()
    check_status(draw_text(job, utf8, len(utf8), byref(pixels), byref(width), byref(height)))
    Path("text.rgba").write_bytes(string_at(pixels, width.value * height.value * 4))
    print(f"{width.value} x {height.value}")

    utf8 = job_json.encode()
    check_status(set_json(job, utf8, len(utf8)))
    for path in input_paths:
        contents = Path(path).read_bytes()
        check_status(add_input(job, path.encode(), contents, len(contents)))
    check_status(run_job(job))
    for index in range(get_output_count(job)):
        contents = string_at(get_output_bytes(job, index), get_output_size(job, index))
        Path(get_output_name(job, index).decode()).write_bytes(contents)
finally:
    destroy_job(job)
