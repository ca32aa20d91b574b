#include "compare/field.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int by_case(const void *a, const void *b) {
    return ORDER(((const struct field_row *)a)->joined, ((const struct field_row *)b)->joined);
}

static int by_team(const void *left, const void *right) {
    const struct field_row *a = left, *b = right;
    return a->team != b->team ? ORDER(a->team, b->team) : by_case(a, b);
}

/* Leaves each team's best of one case's rows, and returns how many that is. */
static size_t keep_best(const struct results *results, struct field_row *rows, size_t count) {
    size_t kept = 0;
    qsort(rows, count, sizeof *rows, by_team);
    for (size_t i = 0; i < count; i++)
        if (!kept || rows[kept - 1].team != rows[i].team)
            rows[kept++] = rows[i];
        else if (is_ahead(results, rows[i].row, rows[kept - 1].row))
            rows[kept - 1] = rows[i];
    return kept;
}

static void add_contenders(struct field *field, const struct series *all, size_t row_count) {
    for (const struct field_row *at = field->rows; at < field->rows + row_count; at++) {
        if (at == field->rows || at->team != at[-1].team) {
            field->all = grow(field->all, field->count, sizeof *field->all);
            field->all[field->count++] = (struct contender){.series = at->row->series, .rows = at};
        }
        struct contender *last = &field->all[field->count - 1];
        if (strcmp(all[at->row->series].name, all[last->series].name) < 0)
            last->series = at->row->series;
        last->count++;
        last->contested += at->contested;
        last->wins += at->wins;
    }
}

/* By series: whether no other of its team has more threads. */
static bool *find_full_strength(const struct results *results, const size_t *team_of) {
    bool *full = allocate(results->series_count, sizeof *full);
    double *most = allocate(results->series_count, sizeof *most);
    for (size_t i = 0; i < results->series_count; i++)
        if (team_of[i] != NOT_FOUND)
            most[team_of[i]] =
                fmax(most[team_of[i]], cell_number(results->series[i].about, COLUMN_THREADS));
    for (size_t i = 0; i < results->series_count; i++)
        full[i] = team_of[i] != NOT_FOUND &&
                  !(cell_number(results->series[i].about, COLUMN_THREADS) < most[team_of[i]]);
    free(most);
    return full;
}

struct field field_make(const struct comparison *comparison, const struct conditions *conditions,
                        const size_t *team_of) {
    const struct results *results = &comparison->results;
    const struct joined_case *group = first_case_under(&comparison->cases, conditions);
    const struct joined_case *end = group + group_length(&comparison->cases, group);
    size_t room = 0, count = 0;
    for (const struct joined_case *joined = group; joined < end; joined++)
        room += joined->row_count;
    struct field field = {.rows = allocate(room, sizeof *field.rows)};
    const struct result **entered = allocate(room, sizeof(struct result *));
    bool *full = team_of ? find_full_strength(results, team_of) : NULL;
    /* By team: the latest case that it tried at full strength. */
    const struct joined_case **tried =
        team_of ? allocate(results->series_count, sizeof(struct joined_case *)) : NULL;
    for (const struct joined_case *joined = group; joined < end; joined++) {
        for (size_t i = 0; team_of && i < joined->row_count; i++)
            if (full[joined->rows[i]->series])
                tried[team_of[joined->rows[i]->series]] = joined;
        struct field_row *rows = field.rows + count;
        size_t taken = 0;
        for (size_t i = 0; i < joined->row_count && comparison_includes(comparison, joined); i++) {
            const struct result *row = joined->rows[i];
            size_t team = team_of ? team_of[row->series] : row->series;
            if (team != NOT_FOUND && (!team_of || tried[team] == joined) && is_comparable(row))
                rows[taken++] = (struct field_row){.team = team, .joined = joined, .row = row};
        }
        struct joined_case among = *joined;
        if (team_of) {
            taken = keep_best(results, rows, taken);
            for (size_t i = 0; i < taken; i++)
                entered[i] = rows[i].row;
            among = (struct joined_case){.rows = entered, .row_count = taken};
            find_winner(&among, results);
        }
        for (size_t i = 0; i < taken; i++) {
            rows[i].contested = among.best;
            rows[i].wins = among.decided && among.best == rows[i].row;
        }
        field.contested += taken && among.best;
        field.uncontested += taken && !among.best;
        field.decided += taken && among.decided;
        count += taken;
    }
    free(tried);
    free(full);
    free(entered);
    qsort(field.rows, count, sizeof *field.rows, by_team);
    add_contenders(&field, results->series, count);
    return field;
}

static int seek_team(const void *team, const void *contender) {
    return ORDER(*(const size_t *)team, ((const struct contender *)contender)->rows->team);
}

const struct contender *field_find(const struct field *field, size_t team) {
    return field->count ? bsearch(&team, field->all, field->count, sizeof *field->all, seek_team)
                        : NULL;
}

void field_free(struct field *field) {
    free(field->all);
    free(field->rows);
}

static bool was_disturbed(const struct result *row) {
    return row->flags & (1u << ROW_FLAG_BUSY | 1u << ROW_FLAG_THROTTLED);
}

void speedup_add_case(struct speedup *speedup, const struct result *row, const struct result *rival,
                      const struct judgement *judged) {
    speedup->cases++;
    speedup->least = fmin(speedup->least, judged->ratio.value);
    speedup->most = fmax(speedup->most, judged->ratio.value);
    if (judged->timing > speedup->timing)
        speedup->timing = judged->timing;
    speedup->disturbed += was_disturbed(row) || was_disturbed(rival);
    speedup->rests_on_one_run |= judged->rests_on_one_run;
    speedup->taken_as_exact |= isnan(row->low_us + rival->low_us);
    speedup->timing_unknown |= !row->timing || !rival->timing;
}

void speedup_settle(struct speedup *speedup, struct ratio mean) {
    speedup->ratio = mean;
    speedup->verdict = verdict_of((struct ratio){1 / mean.value, 1 / mean.high, 1 / mean.low});
}

/* The cases' errors may share a cause, such as a run's drift, so the mean's interval is not
 * narrowed by their number. */
struct speedup speedup_over(const struct contender *own, const struct contender *other) {
    struct speedup speedup = {.least = NAN, .most = NAN};
    struct ratio sum = {0};
    for (const struct field_row *at = own->rows; at < own->rows + own->count; at++) {
        const struct field_row *rival = bsearch(at, other->rows, other->count, sizeof *at, by_case);
        struct judgement judged = {.ratio = {1, 1, 1}, .timing = TIMING_MEDIAN};
        if (!rival || !(own == other ? at->contested : judge(rival->row, at->row, &judged)))
            continue;
        sum = (struct ratio){sum.value + log(judged.ratio.value), sum.low + log(judged.ratio.low),
                             sum.high + log(judged.ratio.high)};
        speedup_add_case(&speedup, at->row, rival->row, &judged);
    }
    double n = speedup.cases ? (double)speedup.cases : NAN;
    speedup_settle(&speedup,
                   (struct ratio){exp(sum.value / n), exp(sum.low / n), exp(sum.high / n)});
    return speedup;
}
