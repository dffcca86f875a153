#ifndef BENCH_PROCESS_H
#define BENCH_PROCESS_H

/* A monotonic clock. */
double get_microseconds(void);

/* Runs a command found on the PATH, and gives the microseconds that it took, or 0 if it failed. */
double time_process(const char *const *arguments);

typedef struct cost {
    double seconds; /* 0 for a failure */
    double user_seconds, system_seconds;
    double megabytes;
} cost;

/* The same, with all that the command used. */
cost measure_process(const char *const *command);

#endif
