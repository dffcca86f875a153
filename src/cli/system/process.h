/* What the command needs of its process. */
#ifndef TXB_CLI_SYSTEM_PROCESS_H
#define TXB_CLI_SYSTEM_PROCESS_H

#include <stdio.h>

#include <texbake/common.h>

/* Takes the arguments that follow the program's name, and returns the exit status. */
typedef int txb_program(char *const *arguments);

/* Runs a program, given main()'s arguments, in the same surroundings on every system. Its arguments
 * and the terminal are UTF-8, and the standard streams are binary. A closed pipe or a file size
 * limit fails the write, instead of killing it before it can remove its temporary files. */
int txb_process_run(txb_program *program, char *const *arguments);

/* While they are held, Ctrl-C and other requests to stop wait, or on Windows are ignored. Only for
 * a process's sole thread. */
void txb_process_hold_interrupts(bool is_held);

/* Memory hooks that ask for huge pages under a large block, where the system gives them freely.
 * Touching an atlas's pages for the first time otherwise takes a fifth of a bake. */
texbake_allocator txb_process_get_allocator(void);

bool txb_is_terminal(FILE *stream);

/* Shows what has been printed to a terminal, which on Windows may otherwise wait for the end. */
void txb_terminal_update(void);

/* A clock that never goes back. */
double txb_get_monotonic_seconds(void);

#endif
