#ifndef BENCH_LONG_TEXT_H
#define BENCH_LONG_TEXT_H

/* Times the command on 500 strings as one MSDF image, and prints a table. The peer is the texbake
 * 0.1.0 command that the environment variable TEXBAKE_BASELINE names. */
void run_long_text_benchmark(void);

#endif
