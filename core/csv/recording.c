#include "csv/recording.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* No program has run for longer, and sums and products of such numbers stay finite. */
#define MOST 1e15

struct field {
    const char *key; /* NULL ends a table */
    size_t offset;
    size_t text_bytes; /* 0 for a number */
};
#define NUMBER(type, key)                                                                          \
    { #key, offsetof(struct type, key), 0 }
#define TEXT(type, key)                                                                            \
    { #key, offsetof(struct type, key), sizeof(((struct type *)0)->key) }

static const struct field usage_fields[] = {TEXT(usage, library),
                                            TEXT(usage, planner),
                                            NUMBER(usage, threads),
                                            NUMBER(usage, plans),
                                            NUMBER(usage, execute_s),
                                            NUMBER(usage, plan_s),
                                            {0}};

static const struct field program_fields[] = {
    NUMBER(program_run, wall_s),  NUMBER(program_run, cpu_s),       NUMBER(program_run, processes),
    NUMBER(program_run, ranks),   NUMBER(program_run, transform_s), NUMBER(program_run, busy_s),
    NUMBER(program_run, plan_s),  NUMBER(program_run, left_out_s),  NUMBER(program_run, preload_s),
    TEXT(program_run, fftw_file), TEXT(program_run, threading),     {0}};

static bool is_plain(char letter) {
    return isalnum((unsigned char)letter) || (letter && strchr("+-._", letter));
}

static struct cell_words write_fields(const struct field *field, const void *owner) {
    struct cell_words words = {""};
    for (; field->key; field++) {
        const void *member = (const char *)owner + field->offset;
        char value[128] = "";
        if (field->text_bytes)
            TEXT_COPY(value, member);
        else if (*(const double *)member > 0)
            snprintf(value, sizeof value, "%.9g", *(const double *)member);
        for (char *letter = value; *letter; letter++)
            if (!is_plain(*letter))
                *letter = '_';
        if (*value)
            text_append(words.text, sizeof words.text, "%s%s=%s", *words.text ? " " : "",
                        field->key, value);
    }
    return words;
}

/* A spreadsheet may have put quotes around the words, and separators after them. */
static void read_fields(const struct field *fields, const char *words, void *owner) {
    char *copy = must(strdup(words)), *rest = copy;
    for (char *value; (value = strsep(&rest, " \t\r\n\",;|"));) {
        const char *key = strsep(&value, "=");
        for (const struct field *field = fields; value && field->key; field++) {
            void *member = (char *)owner + field->offset;
            double number;
            if (strcmp(key, field->key) != 0)
                continue;
            if (field->text_bytes)
                text_copy(member, field->text_bytes, value);
            else if (text_to_number(value, &number) && number >= 1 / MOST && number <= MOST)
                *(double *)member = number;
        }
    }
    free(copy);
}

struct cell_words usage_words(const struct usage *usage) {
    return write_fields(usage_fields, usage);
}

struct cell_words program_words(const struct program_run *run) {
    return write_fields(program_fields, run);
}

struct usage usage_from(const char *words) {
    struct usage usage = {0};
    read_fields(usage_fields, words, &usage);
    return usage;
}

struct program_run program_from(const char *words) {
    struct program_run run = {0};
    read_fields(program_fields, words, &run);
    return run;
}

void usage_add(struct usage *sum, const struct usage *part) {
    struct usage both = !*sum->library || part->execute_s > sum->execute_s ? *part : *sum;
    both.plans = sum->plans + part->plans;
    both.execute_s = sum->execute_s + part->execute_s;
    both.plan_s = sum->plan_s + part->plan_s;
    *sum = both;
}

void program_add(struct program_run *sum, const struct program_run *part) {
    for (const struct field *field = program_fields; field->key; field++) {
        void *to = (char *)sum + field->offset;
        const void *from = (const char *)part + field->offset;
        if (!field->text_bytes)
            *(double *)to += *(const double *)from;
        else if (!*(char *)to)
            text_copy(to, field->text_bytes, from);
    }
}

void recording_add(struct recording *recording, const struct fc_problem *problem,
                   const struct usage *usage) {
    size_t count = recording->problems.count;
    size_t number = index_add(&recording->problems, problem, sizeof *problem);
    if (number == count) {
        recording->usages = grow(recording->usages, count, sizeof *usage);
        recording->usages[number] = (struct usage){0};
    }
    usage_add(&recording->usages[number], usage);
}

struct cell_words recording_words(const struct recording *recording,
                                  const struct fc_problem *problem) {
    size_t number = index_find(&recording->problems, problem, sizeof *problem);
    return number == NOT_FOUND ? (struct cell_words){""} : usage_words(&recording->usages[number]);
}

void recording_free(struct recording *recording) {
    index_free(&recording->problems);
    free(recording->usages);
    *recording = (struct recording){0};
}
