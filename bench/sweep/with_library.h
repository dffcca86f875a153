#ifndef BENCH_WITH_LIBRARY_H
#define BENCH_WITH_LIBRARY_H

/* In milliseconds, and 0 for a failure. Neither encodes or writes a file. */
typedef struct library_times {
    double cold; /* from nothing: with a new context, and opening the fonts */
    double warm; /* the same pixels again, but laid out anew */
} library_times;

/* Does through the library what a command line, without the program's name, asks for. */
library_times time_library(char *const *arguments);

#endif
