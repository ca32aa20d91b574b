#include "report/findings.h"

#include "report/wording.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_SENTENCES = 200 };

/* How a pair fares over the sizes, in one I/O case and at one batch. */
struct race {
    enum verdict end;        /* the last that is not too close to call, if any */
    const struct size *from; /* where that side took the lead for good; NULL if it never lost it */
    size_t changes;
    bool close_calls;
};

static uint64_t track_of_duel(const struct duel *duel) {
    return duel->row->sliding && duel->baseline->sliding ? SLIDING : duel->row->batch;
}

/* Duels that agree in this are told in one sentence. */
static int compare_sentences(const struct duel *a, const struct duel *b) {
    int order = ORDER(a->contest->conditions->workload, b->contest->conditions->workload);
    if (!order)
        order = ORDER(a->contest->size->rank, b->contest->size->rank);
    return order ? order : ORDER(track_of_duel(a), track_of_duel(b));
}

static int by_sentence(const void *left, const void *right) {
    const struct duel *a = left, *b = right;
    int order = compare_sentences(a, b);
    return order ? order : ORDER(a->contest, b->contest);
}

/* Runs the race that starts at `*at`, and steps over it. */
static struct race run_race(const struct duel **at, const struct duel *end) {
    struct race race = {.end = VERDICT_CLOSE};
    const struct conditions *conditions = (*at)->contest->conditions;
    for (; *at < end && (*at)->contest->conditions == conditions; ++*at) {
        enum verdict verdict = (*at)->judgement.verdict;
        race.close_calls |= verdict == VERDICT_CLOSE;
        if (verdict == VERDICT_CLOSE || verdict == race.end)
            continue;
        if (race.end != VERDICT_CLOSE) {
            race.from = (*at)->contest->size;
            race.changes++;
        }
        race.end = verdict;
    }
    return race;
}

static void tell_race(struct document *document, const struct race *race, enum verdict overtaker,
                      bool first) {
    const char *joint = first ? " " : ", and ";
    if (race->end == overtaker && race->from)
        document_extend(document, "%sfrom %s%s", joint, race->from->text, first ? " points" : "");
    else if (race->end == overtaker)
        document_extend(document, "%s%s", joint,
                        race->close_calls ? "is never behind" : "leads at every size");
    else if (race->from)
        document_extend(document, ", but falls behind from %s", race->from->text);
    else
        document_extend(document, ", but never");
}

/* Tells the first race that has a crossover, and then the others. */
static bool tell_sentence(struct document *document, const struct series *all, struct pair pair,
                          const struct duel *duels, const struct duel *end) {
    const struct duel *opening = duels, *at = duels;
    struct race first = {0};
    while (at < end && !first.from) {
        opening = at;
        first = run_race(&at, end);
    }
    if (!first.from)
        return false;
    const struct series *winner = &all[first.end == VERDICT_FASTER ? pair.series : pair.baseline];
    const struct series *loser = &all[first.end == VERDICT_FASTER ? pair.baseline : pair.series];
    document_add(document, BLOCK_TEXT, "%s, %s: %s overtakes %s",
                 workload_phrase(duels->contest->conditions).text,
                 track_phrase(duels->contest->size->rank, track_of_duel(duels)).text, winner->title,
                 loser->title);
    bool on_hosts = winner->host && loser->host; /* every I/O case is then the same race */
    bool has_pageable = false;
    for (at = duels; at < end; at++)
        has_pageable |= is_pageable(at->contest->conditions);
    at = opening;
    do {
        const struct duel *start = at;
        struct race race = run_race(&at, end);
        tell_race(document, &race, first.end, start == opening);
        if (!on_hosts)
            document_extend(document, " %s",
                            io_clause(start->contest->conditions, has_pageable).text);
        if (race.changes > 1)
            document_extend(document, " (the lead changes %zu times)", race.changes);
        at = at == end ? duels : at;
    } while (at != opening && !on_hosts);
    document_extend(document, ".");
    return true;
}

void describe_crossovers(struct document *document, const struct comparison *comparison) {
    size_t told = 0;
    document_add(document, BLOCK_TITLE, "Crossovers");
    for (size_t p = 0; p < comparison->pair_count && told <= MOST_SENTENCES; p++) {
        size_t count;
        struct duel *duels = duels_of(comparison, comparison->pairs[p], &count);
        qsort(duels, count, sizeof *duels, by_sentence);
        for (size_t first = 0, end = 0; first < count && told <= MOST_SENTENCES; first = end) {
            while (end < count && compare_sentences(&duels[first], &duels[end]) == 0)
                end++;
            told += tell_sentence(document, comparison->results.series, comparison->pairs[p],
                                  duels + first, duels + end);
        }
        free(duels);
    }
    if (told > MOST_SENTENCES)
        document_add(document, BLOCK_TEXT, "There may be more; choose rows with --where.");
    document_drop_empty(document);
}
