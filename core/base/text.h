/* Small string tools. The supervisor never calls setlocale, so numbers are always in C's form. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/error.h"

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

/* Copies as much as fits into a char array. */
#define TEXT_COPY(array, text) text_copy(array, sizeof(array), text)
void text_copy(char *to, size_t capacity, const char *text);

/* Appends as much as fits. */
void text_append(char *to, size_t capacity, const char *format, ...) PRINTF_LIKE(3);

/* A new string, for the caller to free. */
char *text_format(const char *format, ...) PRINTF_LIKE(1);
char *text_vformat(const char *format, va_list arguments);

/* How many bytes at the start are UTF-8. */
size_t text_utf8_bytes(const char *text, size_t bytes);
/* Puts a ? for each byte that is not. */
void text_mend(char *text);

/* These two work in place, and return the result. */
char *text_trim(char *text);
char *text_lower(char *text);

/* Whether an extended regular expression matches all of it, in any letter case. */
bool text_matches(const char *text, const char *pattern);
/* As strcmp, but "9" comes before "10". */
int text_order(const char *a, const char *b);
/* What follows the last slash. */
const char *file_name_of(const char *path);

/* One item of a list like "key=value:key=value". */
struct setting {
    const char *text; /* NULL at the list's end */
    size_t bytes, key_bytes;
};
struct setting setting_at(const char *list);
struct setting setting_after(struct setting setting);

/* Cuts the first item off `*list`, which becomes NULL after the last, and gives its key. The key
 * and the value are trimmed, and the value is NULL if there is no `=`. */
char *setting_cut(char **list, char **value);

/* Decimal digits only. */
bool text_to_integer(const char *text, uint64_t *value);
/* A finite number, and nothing after it. */
bool text_to_number(const char *text, double *value);
/* Whether a whole number's exponent hides some of its digits: a spreadsheet shows 1048576 as
 * 1.05E+06. */
bool text_lost_digits(const char *text, double value);

/* Finds what a mistyped word was meant to be: set `typed`, and offer each candidate. */
struct suggestion {
    const char *typed;
    size_t distance;
    char hint[96]; /* " (did you mean 'x'?)", or empty if nothing came near */
};
void suggestion_offer(struct suggestion *suggestion, const char *candidate);

/* The place of `word` in a NULL-ended list, in any letter case. Otherwise -1, and an error that
 * calls it an unknown `what` and gives the choices. */
int text_choose(const char *word, const char *const *choices, const char *what,
                struct error *error);

#endif
