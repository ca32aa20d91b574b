/* Reasons for failure, carried up to the command that prints them. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <stdbool.h>

#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))

enum { EXIT_FINDING = 1, EXIT_USAGE = 2 };

struct error {
    char text[1024];
};

/* The arguments may include error->text, to put context around it. */
void error_set(struct error *error, const char *format, ...) PRINTF_LIKE(2);

/* Sets the error and is false, for `return FAIL(...)`. */
#define FAIL(...) (error_set(__VA_ARGS__), false)

/* Turns control characters, which could drive a terminal, into spaces, in place. */
char *text_make_printable(char *text);

/* One line on standard error, after the program's name, with control characters made harmless. */
void say(const char *format, ...) PRINTF_LIKE(1);

/* Replaces the line of progress on a terminal; "" removes it, and so does the next message. */
void status_line(const char *text);

/* Says the error and returns EXIT_USAGE. */
int error_report(const struct error *error);

#endif
