#include "base/text.h"

#include "base/memory.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <regex.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

void text_copy(char *to, size_t capacity, const char *text) {
    size_t length = strnlen(text, capacity - 1);
    while (length > 0 && (text[length] & 0xc0) == 0x80) /* never half a UTF-8 character */
        length--;
    memmove(to, text, length);
    to[length] = '\0';
}

void text_append(char *to, size_t capacity, const char *format, ...) {
    size_t used = strlen(to);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(to + used, capacity - used, format, arguments);
    va_end(arguments);
}

char *text_vformat(const char *format, va_list arguments) {
    char *text;
    return must(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

char *text_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    return text;
}

/* 0 for one that is cut short, is longer than it need be, is a surrogate or is beyond Unicode. */
static size_t character_bytes(const unsigned char *text, size_t bytes) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (*text < 0x80)
        return 1;
    size_t length = *text < 0xe0 ? 2 : *text < 0xf0 ? 3 : 4;
    if (*text < 0xc0 || *text > 0xf4 || length > bytes)
        return 0;
    uint32_t code = *text & (0x7fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3fu);
    }
    return code >= least[length] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) ? length
                                                                                         : 0;
}

size_t text_utf8_bytes(const char *text, size_t bytes) {
    uint64_t bits = 0, word;
    for (size_t i = 0; i + sizeof word <= bytes; i += sizeof word) {
        memcpy(&word, text + i, sizeof word);
        bits |= word;
    }
    for (size_t i = bytes - bytes % sizeof word; i < bytes; i++)
        bits |= (unsigned char)text[i];
    if (!(bits & 0x8080808080808080u))
        return bytes;
    size_t at = 0;
    for (size_t length;
         at < bytes && (length = character_bytes((const unsigned char *)text + at, bytes - at));)
        at += length;
    return at;
}

void text_mend(char *text) {
    while (*(text += text_utf8_bytes(text, strlen(text))))
        *text = '?';
}

char *text_trim(char *text) {
    while (isspace((unsigned char)*text))
        text++;
    for (size_t end = strlen(text); end > 0 && isspace((unsigned char)text[end - 1]); end--)
        text[end - 1] = '\0';
    return text;
}

char *text_lower(char *text) {
    for (char *at = text; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return text;
}

bool text_matches(const char *text, const char *pattern) {
    regex_t compiled;
    char *whole = text_format("^(%s)$", pattern);
    must(regcomp(&compiled, whole, REG_EXTENDED | REG_ICASE | REG_NOSUB) == 0 ? whole : NULL);
    bool matches = regexec(&compiled, text, 0, NULL, 0) == 0;
    regfree(&compiled);
    free(whole);
    return matches;
}

int text_order(const char *a, const char *b) {
    static const char digits[] = "0123456789";
    size_t same = 0, number = 0; /* where the digits start that they differ in */
    for (; a[same] && a[same] == b[same]; same++)
        number = isdigit((unsigned char)a[same]) ? number : same + 1;
    size_t a_digits = strspn(a + number, digits), b_digits = strspn(b + number, digits);
    if (a_digits && b_digits && a_digits != b_digits && a[number] != '0' && b[number] != '0')
        return a_digits < b_digits ? -1 : 1;
    return (unsigned char)a[same] - (unsigned char)b[same];
}

const char *file_name_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

struct setting setting_at(const char *list) {
    return (struct setting){*list ? list : NULL, strcspn(list, ":"), strcspn(list, ":=")};
}

struct setting setting_after(struct setting setting) {
    return setting_at(setting.text + setting.bytes + (setting.text[setting.bytes] == ':'));
}

char *setting_cut(char **list, char **value) {
    char *item = *list;
    struct setting setting = setting_at(item);
    *list = item[setting.bytes] ? item + setting.bytes + 1 : NULL;
    item[setting.bytes] = item[setting.key_bytes] = '\0';
    *value = setting.key_bytes < setting.bytes ? text_trim(item + setting.key_bytes + 1) : NULL;
    return text_trim(item);
}

bool text_to_integer(const char *text, uint64_t *value) {
    char *end;
    errno = 0;
    *value = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end && !errno;
}

bool text_to_number(const char *text, double *value) {
    char *end;
    *value = strtod(text, &end);
    return end != text && !*end && isfinite(*value);
}

bool text_lost_digits(const char *text, double value) {
    size_t shown = strcspn(text, "eE");
    return text[shown] && (double)(shown - (strchr(text, '.') != NULL)) <= log10(value);
}

enum { LONGEST_WORD = 63 };

static size_t edit_distance(const char *a, const char *b) {
    size_t row[LONGEST_WORD + 1], length = strnlen(b, LONGEST_WORD);
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            bool differs = tolower((unsigned char)*a) != tolower((unsigned char)b[j - 1]);
            size_t best = MIN(diagonal + differs, MIN(row[j], row[j - 1]) + 1);
            diagonal = row[j];
            row[j] = best;
        }
    }
    return row[length];
}

void suggestion_offer(struct suggestion *suggestion, const char *candidate) {
    size_t distance = edit_distance(suggestion->typed, candidate);
    bool near = distance <= MAX(2, strlen(candidate) / 2);
    if (near && (!suggestion->hint[0] || distance < suggestion->distance)) {
        suggestion->distance = distance;
        snprintf(suggestion->hint, sizeof suggestion->hint, " (did you mean '%s'?)", candidate);
    }
}

int text_choose(const char *word, const char *const *choices, const char *what,
                struct error *error) {
    struct suggestion suggestion = {.typed = word};
    char all[512] = "";
    for (int i = 0; choices[i]; i++)
        if (strcasecmp(word, choices[i]) == 0)
            return i;
    for (int i = 0; choices[i]; i++) {
        suggestion_offer(&suggestion, choices[i]);
        text_append(all, sizeof all, "%s%s", i ? ", " : "", choices[i]);
    }
    error_set(error, "unknown %s '%s'%s; choose from %s", what, word, suggestion.hint, all);
    return -1;
}
