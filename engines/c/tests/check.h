/* Checks that say where they failed, and end the program. */
#ifndef CHECK_H
#define CHECK_H

#include <appetite.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)
#define SAME(text, expected) CHECK(strcmp((text), (expected)) == 0)
#define HAS(text, part) CHECK(strstr((text), (part)) != NULL)
#define OK(call) check((call) == APPETITE_STATUS_OK, #call, __FILE__, __LINE__)

/* The call gives this status, and a message of its own with these words in it. */
#define FAILS(status, words, call) FAILS_WITH(APPETITE_STATUS_##status, words, call)
#define FAILS_WITH(status, words, call) \
    check((forget_error(), (call) == (status) && strstr(appetite_last_error(), (words))), #call, __FILE__, __LINE__)
#define NEEDS(name, call) FAILS(NULL_POINTER, "`" name "` is NULL", call)

/* Declares a struct as the header asks: its size, and zeros. */
#define SIZED(Type, name) Type name = {.size = sizeof(Type)}

#define NOT_UTF8 "ab\xff"

static inline void check(bool holds, const char *what, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: failed: %s\nthe last error: %s\n", file, line, what, appetite_last_error());
        exit(EXIT_FAILURE);
    }
}

/* Replaces the message with one that no test looks for. */
static inline void forget_error(void) {
    AppetiteThreads *threads;
    appetite_threads_new(SIZE_MAX, &threads);
}

static inline void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

#endif
