-- Draws a string and runs a job through texbake's shared library.
--
-- usage: luajit job.lua LIBRARY TEXT JSON [INPUT_FILE...]
--
-- Writes TEXT as text.rgba, and then the outputs of the job JSON.
local ffi = require("ffi")

ffi.cdef([[
typedef struct texbake_job texbake_job;
texbake_job *texbake_job_create(const void *allocator);
void texbake_job_destroy(texbake_job *job);
int texbake_job_set_option(texbake_job *job, const char *name, const char *value);
int texbake_job_set_json(texbake_job *job, const char *json, size_t length);
int texbake_job_add_input(texbake_job *job, const char *name, const void *bytes, size_t size);
int texbake_job_draw(texbake_job *job, const char *text, size_t length,
                     const uint8_t **pixels, int *width, int *height);
int texbake_job_run(texbake_job *job);
const char *texbake_job_get_error(const texbake_job *job);
size_t texbake_job_get_output_count(const texbake_job *job);
const char *texbake_job_get_output_name(const texbake_job *job, size_t index);
const uint8_t *texbake_job_get_output_bytes(const texbake_job *job, size_t index);
size_t texbake_job_get_output_size(const texbake_job *job, size_t index);
]])

local library, text, json = ffi.load(arg[1]), arg[2], arg[3]
local job = library.texbake_job_create(nil)

local function check_status(status)
    if status ~= 0 then
        error(ffi.string(library.texbake_job_get_error(job)), 0)
    end
end

local function write_file(path, bytes, size)
    local file = assert(io.open(path, "wb"))
    assert(file:write(ffi.string(bytes, size)))
    assert(file:close())
end

check_status(library.texbake_job_set_option(job, "size", "48"))
check_status(library.texbake_job_set_option(job, "outline", "2"))
local pixels, width, height = ffi.new("const uint8_t *[1]"), ffi.new("int[1]"), ffi.new("int[1]")
check_status(library.texbake_job_draw(job, text, #text, pixels, width, height))
write_file("text.rgba", pixels[0], width[0] * height[0] * 4)
print(width[0] .. " x " .. height[0])

check_status(library.texbake_job_set_json(job, json, #json))
for index = 4, #arg do
    local file = assert(io.open(arg[index], "rb"))
    local contents = assert(file:read("*a"))
    file:close()
    check_status(library.texbake_job_add_input(job, arg[index], contents, #contents))
end
check_status(library.texbake_job_run(job))
for index = 0, tonumber(library.texbake_job_get_output_count(job)) - 1 do
    write_file(
        ffi.string(library.texbake_job_get_output_name(job, index)),
        library.texbake_job_get_output_bytes(job, index),
        library.texbake_job_get_output_size(job, index)
    )
end
library.texbake_job_destroy(job)
