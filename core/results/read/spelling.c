#include "results/read/spelling.h"

#include "base/memory.h"
#include "base/text.h"
#include "sweep/sizes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { LONGEST_NUMBER = 48 };

static size_t count_digits(const char *text) {
    size_t count = 0;
    while (text[count] >= '0' && text[count] <= '9')
        count++;
    return count;
}

static bool is_mark(char c) {
    return c == '.' || c == ',';
}

/* The length of the separator if the text starts with one and exactly three digits, or else 0. */
static size_t thousands_separator(const char *text) {
    static const char *const others[] = {" ", "'", "\u00a0", "\u202f", "\u2009", "\u2019"};
    size_t bytes = is_mark(*text);
    for (size_t i = 0; !bytes && *text && i < COUNT_OF(others); i++)
        if (strncmp(text, others[i], strlen(others[i])) == 0)
            bytes = strlen(others[i]);
    return bytes && count_digits(text + bytes) == 3 ? bytes : 0;
}

/* Two digits at most, so that every number that passes is finite. */
static bool is_exponent(const char *text) {
    if (*text != 'e' && *text != 'E')
        return false;
    text += 1 + (text[1] == '+' || text[1] == '-');
    size_t digits = count_digits(text);
    return !text[digits] && digits > 0 && digits <= 2u + (*text == '0');
}

/* For 1.234 or 1,234, whose mark is at `mark`: '.' or ',', or 0 if nothing tells. */
static char decimal_mark(const char *mark, bool whole, const struct marks *marks) {
    if (marks->point != marks->comma)
        return marks->point ? '.' : ',';
    if (whole && strcmp(mark + 1, "000") != 0)
        return *mark == '.' ? ',' : '.';
    return !marks->point && marks->comma_separated && (*mark == '.' || whole) ? '.' : '\0';
}

static bool not_a_number(const char *text, struct error *error) {
    bool negative = *text == '-' && count_digits(text + 1);
    return FAIL(error, "'%.60s' is %s", text, negative ? "negative" : "not a number");
}

bool respell_number(char *text, bool whole, struct marks *marks, struct error *error) {
    const char *start = text + (*text == '+');
    size_t leading = count_digits(start);
    const char *at = start + leading;
    if (strnlen(text, LONGEST_NUMBER) == LONGEST_NUMBER)
        return not_a_number(text, error);

    bool grouped = leading >= 1 && leading <= 3 && *start != '0' && thousands_separator(at);
    bool settled = grouped && is_mark(*at) && !at[4];
    if (settled) {
        char mark = decimal_mark(at, whole, marks);
        if (!mark)
            return FAIL(error, "'%s' could be %.*s%s or a fraction; write it so, or as %s0", text,
                        (int)leading, start, at + 1, text);
        grouped = mark != *at;
    } else if (grouped && is_mark(*at) && is_exponent(at + 4)) {
        grouped = false;
    }
    int separator = grouped ? *at : '\0';
    while (grouped && *at == separator && thousands_separator(at))
        at += thousands_separator(at) + 3;

    const char *mark = is_mark(*at) && *at != separator ? at : NULL;
    size_t decimals = mark ? count_digits(mark + 1) : 0;
    const char *end = mark ? mark + 1 + decimals : at;
    if (leading + decimals == 0 || (*end && !is_exponent(end)))
        return not_a_number(text, error);
    /* 1.5e-07 proves nothing: what converts the other numbers may take it for text. */
    if (mark && !settled && !(*end && *mark == '.'))
        *(*mark == '.' ? &marks->point : &marks->comma) = true;

    if (start == text && !grouped && (!mark || *mark == '.'))
        return true;
    char *to = text;
    for (const char *from = start; *from; from++)
        if (from >= at || (*from >= '0' && *from <= '9'))
            *to++ = (char)(from == mark ? '.' : *from);
    *to = '\0';
    return true;
}

double spelled_value(const char *text) {
    return text ? strtod(text, NULL) : NAN;
}

bool spells_nothing(const char *text) {
    static const char *const words[] = {"",     "-",    "?",   "n/a",     "#n/a",      "na",
                                        "null", "none", "nan", "unknown", "not stated"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strcasecmp(text, words[i]) == 0)
            return true;
    return false;
}

/* Seconds east of UTC, or NAN. C libraries disagree about strptime's %z. */
static double read_zone(const char *text) {
    text += strspn(text, " \t");
    if (!*text || *text == 'Z' || strcasecmp(text, "z") == 0 || strcasecmp(text, "utc") == 0)
        return 0;
    if ((*text != '+' && *text != '-') || count_digits(text + 1) < 2)
        return NAN;
    const char *minutes = text + 3 + (text[3] == ':');
    size_t digits = count_digits(minutes);
    if (digits == 1 || (digits && *minutes > '5'))
        return NAN;
    int offset = ((text[1] - '0') * 10 + text[2] - '0') * 60 +
                 (digits ? (minutes[0] - '0') * 10 + minutes[1] - '0' : 0);
    return (*text == '-' ? -60. : 60.) * offset;
}

/* What follows a day: the seconds since midnight UTC, or NAN. */
static double read_time_of_day(const char *text) {
    static const char *const forms[] = {"%I:%M:%S %p", "%I:%M %p", "%H:%M:%S", "%H:%M"};
    text += strspn(text, " ,Tt");
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        struct tm clock = {0};
        const char *rest = strptime(text, forms[i], &clock);
        if (rest && is_mark(*rest))
            rest += 1 + count_digits(rest + 1);
        double offset = rest ? read_zone(rest) : NAN;
        if (!isnan(offset))
            return clock.tm_hour * 3600. + clock.tm_min * 60. + clock.tm_sec - offset;
    }
    return NAN;
}

bool respell_date(const char *text, char iso[DATE_BYTES]) {
    static const char *const forms[] = {"%Y-%m-%d", "%Y/%m/%d",  "%Y.%m.%d", "%d.%m.%Y", "%d/%m/%Y",
                                        "%m/%d/%Y", "%d-%m-%Y",  "%m-%d-%Y", "%d %b %Y", "%d-%b-%Y",
                                        "%d-%b-%y", "%b %d, %Y", "%b %d %Y"};
    double found = NAN, serial;
    bool has_time = false;
    if (strlen(text) == 20 && text[4] == '-' && text[10] == 'T' && text[19] == 'Z') {
        text_copy(iso, DATE_BYTES, text);
        return true;
    }
    if (text_to_number(text, &serial) && serial > 30000 && serial < 80000) {
        found = round((serial - 25569) * 86400); /* a spreadsheet's days since 1900 */
        has_time = serial != floor(serial);
    }
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        struct tm day = {0};
        const char *rest = strptime(text, forms[i], &day);
        if (!rest || day.tm_year < 70 || count_digits(rest))
            continue;
        double seconds = (double)timegm(&day) + (*rest ? read_time_of_day(rest) : 0);
        if (isnan(seconds))
            continue;
        if (!isnan(found) && found != seconds)
            return false;
        found = seconds;
        has_time = *rest;
    }
    if (isnan(found))
        return false;
    struct tm utc;
    gmtime_r(&(time_t){(time_t)found}, &utc);
    return has_time ? strftime(iso, DATE_BYTES, "%FT%TZ", &utc)
                    : strftime(iso, DATE_BYTES, "%F", &utc);
}

double spelled_positive(const char *text) {
    double value = spelled_value(text);
    return value > 0 ? value : NAN;
}

size_t repeat_times_read(const char *cell, double times_us[MAX_REPEATS]) {
    size_t count = 0;
    for (size_t bytes; *(cell += strspn(cell, " ")); cell += bytes) {
        char number[32] = "", *comma;
        bytes = strcspn(cell, " ");
        if (count == MAX_REPEATS || bytes >= sizeof number)
            return 0;
        if ((comma = strchr(memcpy(number, cell, bytes), ','))) /* as a spreadsheet saves one */
            *comma = '.';
        if (!text_to_number(number, &times_us[count]) || times_us[count++] <= 0)
            return 0;
    }
    return count;
}

uint64_t listed_calls(const char *list) {
    static const char mark[] = ":calls=";
    uint64_t sum = 0, calls;
    struct error ignored;
    while ((list = strcasestr(list, mark))) {
        char number[LONGEST_NUMBER];
        list += strlen(mark);
        snprintf(number, sizeof number, "%.*s", (int)strcspn(list, ":, "), list);
        sum += parse_count(number, "calls", &calls, &ignored) ? calls : 0;
    }
    return sum;
}
