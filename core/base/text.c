#include "base/text.h"

#include "base/memory.h"

#include <ctype.h>
#include <errno.h>
#include <iconv.h>
#include <math.h>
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
    /* Not to WCHAR_T, which takes numbers beyond the end of Unicode. */
    iconv_t decoder = iconv_open("UTF-32LE", "UTF-8");
    size_t left = bytes, room = bytes * sizeof(uint32_t);
    char *wide = must(malloc(room)), *to = wide, *from = (char *)text;
    iconv(decoder, &from, &left, &to, &room);
    iconv_close(decoder);
    free(wide);
    return bytes - left;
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
