#include "cli/system/process.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

#include "platform/support_windows.h"

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

/* In the program's name a backslash escapes nothing. */
static char *skip_name(char *line)
{
    for (bool is_quoted = false; *line && (is_quoted || !is_blank(*line)); line++)
        is_quoted ^= *line == '"';
    return line;
}

/* Unquotes the argument at `line` in place, and returns what follows it. These are the C runtime's
 * rules: before a quote, each pair of backslashes is one, and an odd one makes the quote plain. */
static char *unquote(char *line)
{
    char *out = line;
    for (bool is_quoted = false; *line && (is_quoted || !is_blank(*line));) {
        size_t backslashes = strspn(line, "\\");
        bool has_quote = line[backslashes] == '"';
        size_t kept = has_quote ? backslashes / 2 : backslashes;
        memset(out, '\\', kept);
        out += kept;
        line += backslashes;
        if (has_quote && backslashes % 2 == 0 && !(is_quoted && line[1] == '"')) {
            is_quoted = !is_quoted;
            line++;
        } else if (has_quote || !backslashes) {
            line += has_quote && backslashes % 2 == 0; /* within quotes, two are one */
            *out++ = *line++;
        }
    }
    line += *line != '\0';
    *out = '\0';
    return line;
}

/* main()'s arguments have lost all that the local code page lacks. CommandLineToArgvW() would load
 * the shell and the window system, which takes longer than a short job. Free the result. */
static char **read_arguments(void)
{
    const wchar_t *wide = GetCommandLineW();
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, nullptr, 0, nullptr, nullptr);
    size_t most = (size_t)size / 2 + 1;
    char **arguments = calloc(most * sizeof(char *) + (size_t)size + 1, 1);
    if (!arguments)
        return nullptr;
    char *line = (char *)(arguments + most);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, line, size, nullptr, nullptr);
    line = skip_name(line);
    for (char **next = arguments; *(line += strspn(line, " \t")); line = unquote(line))
        *next++ = line;
    return arguments;
}

/* MinGW prints a byte at a time, and a console may not join those into characters. The C runtime
 * cannot buffer by lines. */
static void prepare_stream(FILE *stream)
{
    constexpr int BUFFER_BYTES = 64 << 10;
    (void)_setmode(_fileno(stream), _O_BINARY);
    (void)setvbuf(stream, nullptr, _IOFBF, BUFFER_BYTES);
}

int txb_process_run(txb_program *program, char *const *arguments)
{
    (void)arguments;
    char **utf8_arguments = read_arguments();
    if (!utf8_arguments) {
        (void)fputs("out of memory\n", stderr);
        return EXIT_FAILURE;
    }
    prepare_stream(stdout);
    prepare_stream(stderr);
    /* The code page is the console's, and would outlast the process. */
    bool has_console = txb_is_terminal(stdout) || txb_is_terminal(stderr);
    UINT code_page = has_console ? GetConsoleOutputCP() : 0;
    if (code_page)
        SetConsoleOutputCP(CP_UTF8);

    int status = program(utf8_arguments);

    txb_terminal_update();
    if (code_page)
        SetConsoleOutputCP(code_page);
    free(utf8_arguments);
    return status;
}

static BOOL WINAPI ignore_keys(DWORD event)
{
    return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
}

void txb_process_hold_interrupts(bool is_held)
{
    SetConsoleCtrlHandler(ignore_keys, is_held);
}

/* Large pages take a privilege here. */
texbake_allocator txb_process_get_allocator(void)
{
    return (texbake_allocator){};
}

/* _isatty() is true of NUL too. */
bool txb_is_terminal(FILE *stream)
{
    int descriptor = _fileno(stream);
    DWORD mode = 0;
    return descriptor >= 0 && GetConsoleMode(txb_windows_handle(_get_osfhandle(descriptor)), &mode);
}

void txb_terminal_update(void)
{
    (void)fflush(stdout);
    (void)fflush(stderr);
}

double txb_get_monotonic_seconds(void)
{
    LARGE_INTEGER ticks;
    LARGE_INTEGER per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart / (double)per_second.QuadPart;
}
