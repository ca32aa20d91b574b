#include "sweep/sizes.h"

#include <ctype.h>
#include <string.h>

/* Reading stops at the first thing that does not belong. Values saturate just past MAX_POINTS. */
#define TOO_LARGE (MAX_POINTS + 1)

static uint64_t times(uint64_t a, uint64_t b) {
    return b && a > MAX_POINTS / b ? TOO_LARGE : a * b;
}

static bool accept(const char **at, const char *token) {
    *at += strspn(*at, " \t");
    bool found = strncasecmp(*at, token, strlen(token)) == 0;
    if (found)
        *at += strlen(token);
    return found;
}

static bool at_end(const char *at) {
    return !at[strspn(at, " \t")];
}

static bool read_digits(const char **at, uint64_t *value) {
    *at += strspn(*at, " \t");
    const char *start = *at;
    for (*value = 0; isdigit((unsigned char)**at); ++*at)
        *value = times(*value, 10) + (uint64_t)(**at - '0');
    /* A leading zero is what is left of 1,024 after a split at the comma. */
    return *at != start && (*start != '0' || *at == start + 1);
}

static bool read_count(const char **at, uint64_t *value) {
    if (!read_digits(at, value))
        return false;
    if (accept(at, "^")) {
        uint64_t base = *value, exponent;
        if (!read_digits(at, &exponent))
            return false;
        *value = 1;
        for (uint64_t i = 0; i < exponent && i < 64; i++)
            *value = times(*value, base);
    } else {
        int shift = accept(at, "k") ? 10 : accept(at, "m") ? 20 : accept(at, "g") ? 30 : 0;
        *value = times(*value, (uint64_t)1 << shift);
    }
    return true;
}

static bool malformed(const char *text, const char *what, const char *forms, struct error *error) {
    if (text[strspn(text, " \t")] == '-')
        return FAIL(error, "%s '%s' is negative; it must be at least 1", what, text);
    return FAIL(error, "%s '%s' is not a whole number such as %s", what, text, forms);
}

static bool in_bounds(uint64_t value, const char *text, const char *what, struct error *error) {
    if (value == 0)
        return FAIL(error, "%s '%s' has a zero; it must be at least 1", what, text);
    if (value > MAX_POINTS)
        return FAIL(error, "%s '%s' is too large; the most is 2^48", what, text);
    return true;
}

bool parse_count(const char *text, const char *what, uint64_t *count, struct error *error) {
    const char *at = text;
    if (!read_count(&at, count) || !at_end(at))
        return malformed(text, what, "1024, 2^20 or 64k", error);
    return in_bounds(*count, text, what, error);
}

bool parse_lengths(const char *text, size_t most, uint64_t *lengths, size_t *count,
                   struct error *error) {
    static const char forms[] = "1024, 2^20 or 64k, nor dimensions such as 256x256";
    const char *at = text;
    uint64_t points = 1;
    *count = 0;
    do {
        if (*count == most)
            return most == 3 ? FAIL(error, "size '%s' has more than three dimensions", text)
                             : FAIL(error, "array '%s' has more than %zu axes", text, most);
        if (!read_count(&at, &lengths[*count]))
            return malformed(text, "size", forms, error);
        points = times(points, lengths[(*count)++]);
    } while (accept(&at, "x") || accept(&at, "\u00d7"));
    return at_end(at) ? in_bounds(points, text, "size", error)
                      : malformed(text, "size", forms, error);
}

bool parse_size(const char *text, struct fc_problem *problem, struct error *error) {
    size_t rank;
    problem->n[0] = problem->n[1] = problem->n[2] = 1;
    bool parsed = parse_lengths(text, 3, problem->n, &rank, error);
    problem->rank = rank;
    return parsed;
}

bool parse_range(const char *text, const char *what, struct range *range, struct error *error) {
    const char *at = text;
    *range = (struct range){0};
    bool readable = read_count(&at, &range->first), stepped = false;
    range->last = range->first;
    if (readable && accept(&at, "..")) {
        readable = read_count(&at, &range->last);
        stepped = readable && accept(&at, "+");
        if (stepped)
            readable = read_count(&at, &range->step);
    }
    if (!readable || !at_end(at))
        return malformed(text, what, "64, nor a range such as 2^4..2^10 or 100..1000+100", error);
    if (!in_bounds(range->first, text, what, error) || !in_bounds(range->last, text, what, error) ||
        (stepped && !in_bounds(range->step, text, what, error)))
        return false;
    if (range->first > range->last)
        return FAIL(error, "%s range '%s' is reversed; put the smaller end first", what, text);
    return true;
}

uint64_t range_length(const struct range *range) {
    if (range->step)
        return (range->last - range->first) / range->step + 1;
    return (uint64_t)(64 - __builtin_clzll(range->last / range->first));
}

uint64_t range_at(const struct range *range, uint64_t place) {
    return range->step ? range->first + place * range->step : range->first << place;
}
