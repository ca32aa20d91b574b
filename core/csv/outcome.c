#include "csv/outcome.h"

#include "base/text.h"

#include <string.h>

#define STATUS_NAME(id, name, ...) name,
const char *const status_names[STATUS_COUNT + 1] = {STATUSES(STATUS_NAME)};

#define ROW_FLAG_INFO(id, name, meaning, caution) {name, caution},
const struct row_flag_info row_flag_infos[ROW_FLAG_COUNT] = {ROW_FLAGS(ROW_FLAG_INFO)};

enum status status_named(const char *word) {
    enum status status = 0;
    while (status < STATUS_COUNT && strcmp(status_names[status], word) != 0)
        status++;
    return status;
}

bool status_has_time(enum status status) {
    return status == STATUS_OK || status == STATUS_PUBLISHED;
}

bool status_is_finding(enum status status) {
#define STATUS_FINDING(id, name, finding, meaning) finding,
    static const bool findings[STATUS_COUNT] = {STATUSES(STATUS_FINDING)};
    return findings[status];
}

static bool is_word(const char *text, const char *word, size_t bytes) {
    return strcspn(text, " ") == bytes && memcmp(text, word, bytes) == 0;
}

enum row_flag row_flag_named(const char *word, size_t bytes) {
    enum row_flag flag = 0;
    while (flag < ROW_FLAG_COUNT && !is_word(row_flag_infos[flag].name, word, bytes))
        flag++;
    return flag;
}

void flags_set(struct row_flags *flags, enum row_flag flag) {
    flags->known |= 1u << flag;
}

static void add_other(struct row_flags *flags, const char *word, size_t bytes) {
    for (const char *at = flags->others; *(at += strspn(at, " ")); at += strcspn(at, " "))
        if (is_word(at, word, bytes))
            return;
    text_append(flags->others, sizeof flags->others, "%s%.*s", *flags->others ? " " : "",
                (int)bytes, word);
}

void flags_add_words(struct row_flags *flags, const char *words) {
    for (size_t bytes; *(words += strspn(words, " ")); words += bytes) {
        bytes = strcspn(words, " ");
        enum row_flag flag = row_flag_named(words, bytes);
        if (flag < ROW_FLAG_COUNT)
            flags_set(flags, flag);
        else
            add_other(flags, words, bytes);
    }
}

void flags_join(struct row_flags *flags, const struct row_flags *more) {
    flags->known |= more->known;
    flags_add_words(flags, more->others);
}

void flags_write(const struct row_flags *flags, char *to, size_t capacity) {
    text_copy(to, capacity, flags->others);
    for (enum row_flag flag = 0; flag < ROW_FLAG_COUNT; flag++)
        if (flags->known >> flag & 1)
            text_append(to, capacity, "%s%s", *to ? " " : "", row_flag_infos[flag].name);
    text_mend(to); /* a plugin's words may have been cut */
    text_make_printable(to);
}
