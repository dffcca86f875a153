#include "process.h"

#include <spawn.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

double get_microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

double time_process(const char *const *arguments)
{
    char *const *as_posix_declares = nullptr; /* it does not write to them */
    memcpy(&as_posix_declares, &arguments, sizeof arguments);
    double start = get_microseconds();
    pid_t child = 0;
    int status = 1;
    if (posix_spawnp(&child, arguments[0], nullptr, nullptr, as_posix_declares, environ) == 0)
        waitpid(child, &status, 0);
    return status == 0 ? get_microseconds() - start : 0;
}

static double to_seconds(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

/* A process in between keeps the command's use of resources apart from that of earlier ones. */
cost measure_process(const char *const *command)
{
    cost spent = {};
    int ends[2];
    if (pipe(ends) != 0)
        return spent;
    pid_t child = fork();
    if (child == 0) {
        double seconds = time_process(command) / 1e6;
        struct rusage usage;
        getrusage(RUSAGE_CHILDREN, &usage);
        spent = (cost){seconds, to_seconds(usage.ru_utime), to_seconds(usage.ru_stime),
                       (double)usage.ru_maxrss / 1024};
        _exit(write(ends[1], &spent, sizeof spent) != sizeof spent);
    }
    close(ends[1]);
    if (read(ends[0], &spent, sizeof spent) != sizeof spent)
        spent = (cost){};
    close(ends[0]);
    waitpid(child, nullptr, 0);
    return spent;
}
