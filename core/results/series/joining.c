#include "results/series/joining.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"
#include "results/read/tidy.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Sorts rows into parts as they are read. A part is one entry of one run in one file. */

/* What sets a row apart from others of its run and entry. */
struct place {
    uint32_t file, baseline, claim, variant, repeat;
};

void key_add_case(struct key *key, size_t owner, const struct result *result) {
    const uint64_t words[] = {owner, (uintptr_t)result->conditions, (uintptr_t)result->size,
                              result->batch};
    key_add(key, words, sizeof words);
}

static void start_part(struct parts *parts, const struct row *row, struct place place,
                       struct part *part) {
    static const enum column calling[] = {COLUMN_ENTRY, COLUMN_LABEL, COLUMN_BACKEND,
                                          COLUMN_OPTIONS};
    char *const *cells = row->cells;
    struct key *key = &parts->key;
    *part = (struct part){.series = {.first_file = place.file,
                                     .in_baseline_file = place.baseline,
                                     .claim = place.claim,
                                     .host = row_is_on_host(row)},
                          .moment = moment_of(row),
                          .anonymous = row_is_anonymous(row),
                          .sharded = row_is_sharded(row)};
    key_add_text(key, cells[COLUMN_RUN]);
    if (index_add_key(&parts->runs, key, &part->run)) {
        parts->starts = grow(parts->starts, part->run, sizeof *parts->starts);
        parts->starts[part->run] = part->moment;
    }
    place.file = 0;
    key_add(key, &place, sizeof place);
    key_add_identity(key, row);
    key_add_text(key, part->sharded ? cells[COLUMN_SWEEP] : NULL);
    key_add_text(key, cells[part->sharded ? COLUMN_ENTRY : COLUMN_MACHINE]);
    index_add_key(&parts->setups, key, &part->setup);

    key_add(key, &place, sizeof place);
    key_add_text(key, cells[part->sharded ? COLUMN_SWEEP : COLUMN_RUN]);
    for (size_t i = 0; i < COUNT_OF(calling); i++)
        key_add_text(key, cells[calling[i]]);
    index_add_key(&parts->callers, key, &part->caller);
}

static size_t find_part(struct parts *parts, const struct file_row *read, struct place place,
                        struct error *error) {
    static const enum column origin[] = {COLUMN_ENTRY, COLUMN_RUN, COLUMN_MACHINE};
    const struct row *row = &read->row;
    size_t number;
    key_add_identity(&parts->key, row);
    for (size_t i = 0; i < COUNT_OF(origin); i++)
        key_add_text(&parts->key, row->cells[origin[i]]);
    key_add_text(&parts->key, row_is_sharded(row) ? row->cells[COLUMN_SWEEP] : NULL);
    key_add(&parts->key, &place, sizeof place);
    bool is_new = index_add_key(&parts->keys, &parts->key, &number);
    if (is_new) {
        parts->all = grow(parts->all, number, sizeof *parts->all);
        start_part(parts, row, place, &parts->all[number]);
    }
    struct part *part = &parts->all[number];
    part->anonymous = part->anonymous && row_is_anonymous(row);
    if (is_new || keep_earlier(&part->moment, moment_of(row))) {
        for (size_t i = 0; i < COLUMN_COUNT; i++)
            parts->packer.known[i] =
                columns[i].group == GROUP_WHO ||
                (columns[i].group >= GROUP_PROVENANCE && i != COLUMN_SWEEP_AXES);
        free(part->series.about);
        part->series.about = cells_pack(&parts->packer, read, error);
        keep_earlier(&parts->starts[part->run], part->moment);
    }
    return number;
}

/* The key's first `owner_bytes` say whose value it is. Empties the key. */
static uint32_t number_value(struct numbering *numbering, struct key *key, size_t owner_bytes) {
    size_t value, owner;
    if (index_add_key(&numbering->values, key, &value)) {
        key_add(key, index_key(&numbering->values, value), owner_bytes);
        if (index_add_key(&numbering->owners, key, &owner)) {
            numbering->counts = grow(numbering->counts, owner, sizeof *numbering->counts);
            numbering->counts[owner] = 0;
        }
        numbering->numbers = grow(numbering->numbers, value, sizeof *numbering->numbers);
        numbering->numbers[value] = numbering->counts[owner]++;
    }
    return numbering->numbers[value];
}

static void numbering_free(struct numbering *numbering) {
    index_free(&numbering->values);
    index_free(&numbering->owners);
    free(numbering->numbers);
    free(numbering->counts);
}

/* Rows without a run cannot be told to be duplicates, so a second figure for a case is kept. */
static uint32_t count_repeats(struct parts *parts, size_t part, const struct result *result) {
    key_add_case(&parts->key, part, result);
    size_t owner_bytes = parts->key.bytes;
    key_add(&parts->key, (double[]){result->time_us, result->gflops}, 2 * sizeof(double));
    key_add_text(&parts->key, result->status_text);
    return number_value(&parts->figures, &parts->key, owner_bytes);
}

/* A later format's unknown column may be an axis or a measurement. So it is no part of the case,
 * but a run's second row for a case, with other such cells, goes to another series. */
static uint32_t variant_of(struct parts *parts, const struct file_row *read,
                           const struct result *result) {
    if (!row_is_of_later_format(&read->row))
        return 0;
    key_add_identity(&parts->key, &read->row);
    key_add_text(&parts->key, read->row.cells[COLUMN_ENTRY]);
    key_add_text(&parts->key, read->row.cells[COLUMN_RUN]);
    key_add_case(&parts->key, 0, result);
    size_t owner_bytes = parts->key.bytes;
    key_add_extras(&parts->key, read);
    return number_value(&parts->variants, &parts->key, owner_bytes);
}

static uint64_t digest_of(const struct result *result, const char *rate) {
    uint64_t digest = digest_text(result->batch, result->size->text);
    digest = digest_bytes(digest, &result->time_us, sizeof result->time_us);
    digest = digest_bytes(digest, &result->gflops, sizeof result->gflops);
    return random_at(rate ? digest_text(digest, rate) : digest, result->status);
}

bool parts_add(struct parts *parts, const struct file_row *read, size_t file, bool baseline,
               struct result *result, struct error *error) {
    struct place place = {.file = (uint32_t)file,
                          .baseline = baseline,
                          .claim = row_is_claim(&read->row),
                          .variant = variant_of(parts, read, result)};
    size_t part = find_part(parts, read, place, error);
    if (!read->row.cells[COLUMN_RUN] && (place.repeat = count_repeats(parts, part, result)))
        part = find_part(parts, read, place, error);
    result->series = (uint32_t)part;
    parts->all[part].digest += digest_of(result, read->row.cells[COLUMN_RATE]);
    return parts->keys.count <= MAX_SERIES ||
           FAIL(error, "more than %d series; choose some with --where", MAX_SERIES);
}

void parts_free(struct parts *parts) {
    for (size_t i = 0; i < parts->keys.count; i++)
        free(parts->all[i].series.about);
    free(parts->all);
    free(parts->starts);
    free(parts->key.text);
    index_free(&parts->keys);
    index_free(&parts->runs);
    index_free(&parts->setups);
    index_free(&parts->callers);
    numbering_free(&parts->figures);
    numbering_free(&parts->variants);
    packer_free(&parts->packer);
}

/* Joins parts into series. Parts from the same software and hardware are one series, unless they
 * give different results for a case: a repeated run is something to compare with. They are taken in
 * the order in which they were measured, so the order of files and rows does not matter. */

enum { MOST_SERIES_TRIED = 64 };

/* A part, with those that have joined it. */
struct group {
    struct part *part;
    const struct moment *start; /* of its run */
    const char *run;
    double entry;
    size_t twin;                /* how many entries of its run before it have the same setup */
    size_t first_row, last_row; /* a list, through `next_row` */
    struct group *joined;       /* NULL while it stands for itself */
    size_t place;               /* among the series */
};

struct joiner {
    const struct results *results;
    const struct result *rows;
    size_t *next_row;
    struct index cases;
    size_t *case_rows; /* by number in `cases` */
    struct key key;
};

static int compare_ages(const struct group *a, const struct group *b) {
    int order = compare_moments(a->start, b->start);
    if (!order)
        order = text_order(a->run, b->run);
    return order ? order : ORDER(a->entry, b->entry);
}

/* Among parts of one age, copies come together. */
static int by_age(const void *left, const void *right) {
    const struct group *a = *(struct group *const *)left, *b = *(struct group *const *)right;
    int order = compare_ages(a, b);
    if (!order)
        order = compare_moments(&a->part->moment, &b->part->moment);
    if (!order)
        order = ORDER(a->part->digest, b->part->digest);
    return order ? order : ORDER(a, b);
}

static int compare_setups(const struct group *a, const struct group *b) {
    return a->part->setup != b->part->setup ? ORDER(a->part->setup, b->part->setup)
                                            : ORDER(a->twin, b->twin);
}

static int compare_origins(const struct group *a, const struct group *b) {
    int order = compare_setups(a, b);
    return order ? order : compare_ages(a, b);
}

static int by_setup_then_age(const void *left, const void *right) {
    int order = compare_setups(*(struct group *const *)left, *(struct group *const *)right);
    return order ? order : by_age(left, right);
}

static double rate_of(const struct joiner *joiner, const struct result *row) {
    const struct tail *tail = result_tail(joiner->results, row);
    return tail ? tail->rate : 0;
}

static bool same_number(double a, double b) {
    return a == b || (isnan(a) && isnan(b));
}

static bool fits(struct joiner *joiner, const struct group *group, size_t series) {
    for (size_t row = group->first_row; row != NOT_FOUND; row = joiner->next_row[row]) {
        const struct result *own = &joiner->rows[row];
        key_add_case(&joiner->key, series, own);
        size_t found = index_find(&joiner->cases, joiner->key.text, joiner->key.bytes);
        joiner->key.bytes = 0;
        const struct result *held =
            found == NOT_FOUND ? own : &joiner->rows[joiner->case_rows[found]];
        if (held->status_text != own->status_text || !same_number(held->time_us, own->time_us) ||
            !same_number(held->gflops, own->gflops) ||
            rate_of(joiner, held) != rate_of(joiner, own))
            return false;
    }
    return true;
}

static void hold_rows(struct joiner *joiner, const struct group *group, size_t series) {
    for (size_t row = group->first_row, number; row != NOT_FOUND; row = joiner->next_row[row]) {
        key_add_case(&joiner->key, series, &joiner->rows[row]);
        if (index_add_key(&joiner->cases, &joiner->key, &number)) {
            joiner->case_rows = grow(joiner->case_rows, number, sizeof(size_t));
            joiner->case_rows[number] = row;
        }
    }
}

static void join(struct joiner *joiner, struct group *group, struct group *older) {
    joiner->next_row[older->last_row] = group->first_row;
    older->last_row = group->last_row;
    group->joined = older;
}

/* Each goes to the oldest that it fits. Where some do not fit together, and only `certain` joins
 * are wanted, none can be told to belong to another, and only copies are joined. */
static void join_alike(struct joiner *joiner, struct group **groups, size_t count, bool certain) {
    struct group *tried[MOST_SERIES_TRIED];
    size_t series_count = 0, *series = allocate(count, sizeof *series);
    for (size_t i = 0; i < count; i++) {
        while (series[i] < series_count && !fits(joiner, groups[i], series[i]))
            series[i]++;
        if (series[i] == series_count && series_count < MOST_SERIES_TRIED)
            tried[series_count++] = groups[i];
        if (series[i] < series_count && i + 1 < count)
            hold_rows(joiner, groups[i], series[i]);
    }
    for (size_t i = 1, original = 0; i < count; i++) {
        struct group *older = series[i] < series_count ? tried[series[i]] : groups[i];
        if (groups[i]->part->digest != groups[original]->part->digest)
            original = i;
        if (certain && series_count > 1)
            older = series[original] == series[i] ? groups[original] : groups[i];
        if (older != groups[i])
            join(joiner, groups[i], older);
    }
    index_free(&joiner->cases);
    free(joiner->case_rows);
    joiner->cases = (struct index){0};
    joiner->case_rows = NULL;
    free(series);
}

static bool has_known_machine(const struct part *part) {
    return part->sharded || *cell_text(part->series.about, COLUMN_MACHINE);
}

static size_t keep_unjoined(struct group **groups, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!groups[i]->joined)
            groups[kept++] = groups[i];
    return kept;
}

/* Joins the files of each run, or else the runs of each setup. Returns how many groups are left. */
static size_t join_all(struct joiner *joiner, struct group **groups, size_t count, bool runs) {
    qsort(groups, count, sizeof(struct group *), by_setup_then_age);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count &&
               !(runs ? compare_setups : compare_origins)(groups[first], groups[end]))
            end++;
        if (end - first > 1)
            join_alike(joiner, groups + first, end - first,
                       !runs || !has_known_machine(groups[first]->part));
    }
    return keep_unjoined(groups, count);
}

static void number_twins(struct group **groups, size_t count) {
    for (size_t i = 1; i < count; i++)
        if (groups[i]->part->setup == groups[i - 1]->part->setup &&
            groups[i]->part->run == groups[i - 1]->part->run)
            groups[i]->twin = groups[i - 1]->twin + (groups[i]->entry != groups[i - 1]->entry);
}

/* The rows of a worker that never opened go to the oldest series of their entry. */
static void adopt_anonymous(struct group **by_ages, size_t count, size_t caller_count) {
    struct group **named = allocate(caller_count, sizeof(struct group *));
    for (size_t i = count; i-- > 0;)
        if (!by_ages[i]->part->anonymous)
            named[by_ages[i]->part->caller] = by_ages[i];
    for (size_t i = 0; i < count; i++)
        if (by_ages[i]->part->anonymous)
            by_ages[i]->joined = named[by_ages[i]->part->caller];
    free(named);
}

static struct group *root_of(struct group *group) {
    while (group->joined)
        group = group->joined;
    return group;
}

static int by_standing(const void *left, const void *right) {
    const struct group *a = *(struct group *const *)left, *b = *(struct group *const *)right;
    const struct series *one = &a->part->series, *other = &b->part->series;
    if (one->claim != other->claim)
        return ORDER(one->claim, other->claim);
    if (one->first_file != other->first_file)
        return ORDER(one->first_file, other->first_file);
    return a->entry != b->entry ? ORDER(a->entry, b->entry) : ORDER(a, b);
}

/* Gives each series the earliest file, and the number of runs, of its parts. */
static void gather_parts(struct group **by_ages, size_t count) {
    struct index runs = {0};
    for (size_t i = 0; i < count; i++) {
        struct group *root = root_of(by_ages[i]);
        struct series *series = &root->part->series;
        size_t known = runs.count, key[] = {(uintptr_t)root, by_ages[i]->part->run};
        series->first_file = MIN(series->first_file, by_ages[i]->part->series.first_file);
        series->run_count += index_add(&runs, key, sizeof key) == known;
    }
    index_free(&runs);
}

static size_t make_groups(struct group *all, struct group **groups, struct parts *parts,
                          struct joiner *joiner, size_t row_count) {
    size_t count = 0;
    for (size_t row = row_count; row-- > 0;) {
        struct group *group = &all[joiner->rows[row].series];
        if (!group->part) {
            struct part *part = &parts->all[joiner->rows[row].series];
            *group = (struct group){.part = part,
                                    .start = &parts->starts[part->run],
                                    .run = cell_text(part->series.about, COLUMN_RUN),
                                    .entry = fmax(0, cell_number(part->series.about, COLUMN_ENTRY)),
                                    .first_row = NOT_FOUND,
                                    .last_row = row};
            groups[count++] = group;
        }
        joiner->next_row[row] = group->first_row;
        group->first_row = row;
    }
    qsort(groups, count, sizeof(struct group *), by_age);
    return count;
}

void parts_join(struct parts *parts, struct results *results) {
    struct joiner joiner = {.results = results,
                            .rows = results->rows,
                            .next_row = allocate(results->count, sizeof(size_t))};
    struct group *all = allocate(parts->keys.count, sizeof *all);
    struct group **by_ages = allocate(2 * parts->keys.count, sizeof(struct group *));
    struct group **groups = by_ages + parts->keys.count;
    size_t part_count = make_groups(all, by_ages, parts, &joiner, results->count);
    adopt_anonymous(by_ages, part_count, parts->callers.count);
    memcpy(groups, by_ages, part_count * sizeof(struct group *));
    size_t count = join_all(&joiner, groups, keep_unjoined(groups, part_count), false);
    number_twins(groups, count);
    count = join_all(&joiner, groups, count, true);
    gather_parts(by_ages, part_count);

    qsort(groups, count, sizeof(struct group *), by_age);
    for (size_t i = 0; i < count; i++)
        groups[i]->part->series.age = i;
    qsort(groups, count, sizeof(struct group *), by_standing);
    results->series = allocate(count, sizeof *results->series);
    results->series_count = count;
    for (size_t i = 0; i < count; i++) {
        groups[i]->place = i;
        results->series[i] = groups[i]->part->series;
        groups[i]->part->series.about = NULL;
    }
    for (struct result *row = results->rows; row < results->rows + results->count; row++)
        row->series = (uint32_t)root_of(&all[row->series])->place;
    free(joiner.next_row);
    free(joiner.key.text);
    free(by_ages);
    free(all);
}
