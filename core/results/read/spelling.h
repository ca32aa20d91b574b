/* Numbers and dates as spreadsheets write them, turned back into the form that we write. */
#ifndef RESULTS_READ_SPELLING_H
#define RESULTS_READ_SPELLING_H

#include "base/error.h"
#include "csv/statistics.h"

#include <stdint.h>

/* The decimal marks that a file's unambiguous numbers have shown so far. */
struct marks {
    bool point, comma;
    bool comma_separated; /* such a file has decimal points, unless it shows otherwise */
};

/* Rewrites, in place, a number that is not negative. Fails, leaving the text alone, if it is no
 * such number, or is like 1,234 and `marks` cannot settle it: then it may be tried again when other
 * cells have been read. */
bool respell_number(char *text, bool whole, struct marks *marks, struct error *error);

/* The value of a number that has been respelled, or NAN for NULL. */
double spelled_value(const char *text);
/* The same, but NAN too unless it is above 0. */
double spelled_positive(const char *text);

/* Whether the text is one of the ways of saying that a cell has no value. */
bool spells_nothing(const char *text);

enum { DATE_BYTES = 32 };
/* Writes it in ISO 8601. False if it is no date, or could be two, as 01/02/2024 could. */
bool respell_date(const char *text, char iso[DATE_BYTES]);

/* Reads a `repeat_times_us` cell. Returns how many times it has, or 0 if it is no such list. */
size_t repeat_times_read(const char *cell, double times_us[MAX_REPEATS]);

/* The sum of each `:calls=` in a list of sizes. */
uint64_t listed_calls(const char *list);

#endif
