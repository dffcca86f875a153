/* What the fuzz targets share. Each NAME_fuzz.c is linked with libFuzzer or with replay.c. */
#ifndef TXB_FUZZ_FUZZ_H
#define TXB_FUZZ_FUZZ_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <texbake/baked.h>
#include <texbake/texbake.h>

#include "job/config.h"

/* Runs one input, and returns 0. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A property that holds for every input. libFuzzer keeps an input that aborts. */
#define REQUIRE(condition) \
    ((condition)           \
         ? (void)0         \
         : (fprintf(stderr, "%s:%d: not true: %s\n", __FILE__, __LINE__, #condition), abort()))

/* Prints the path and reads the file. The block, for free(), is no larger than the file, so that a
 * sanitizer sees a read past its end. */
uint8_t *read_input(const char *path, size_t *size);

bool is_utf8(const char *text, size_t length);

/* One context serves every input, since opening fonts takes longer than a run. */
texbake_context *shared_context(void);

/* builtin:sans, with fallbacks for many scripts and emoji. The context has an icon named "a". */
texbake_style shared_style(void);

/* Whether a call on that context succeeded. One that did not must have said why, in text that can
 * be shown. */
bool succeeded(texbake_status status);

/* The same for a part of the command. */
bool command_succeeded(const txb_env *env, bool result);

/* Reads the input as a string table with this name, and checks what comes of it. */
void check_table(const char *path, const uint8_t *data, size_t size);

/* Lays text out, measures it and, if it is small, draws it. False if it is refused. */
bool check_text(const char *text, size_t length, const texbake_style *style);

/* Bakes an atlas and describes it in each format. Unless it is refused, texbake::baked loads it. */
bool check_atlas(const texbake_style *style, texbake_atlas_options options);

/* Lays out text, and each shaped string, from a loaded atlas. */
void check_baked(const texbake_baked *atlas);

/* Checks a complete job's values, and gives the library those that it parses. Opens no file. */
void check_job(const txb_job_config *config);

#endif
