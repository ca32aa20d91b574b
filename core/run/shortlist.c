#include "run/shortlist.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "run/connection/local.h"
#include "run/trials/admission.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

enum { FEWEST_AN_ENTRY = 2, TURNS = 2, ROUNDS = 6 };

/* The first round may take this share of the time, and decides how many take part. */
#define FIRST_ROUND_SHARE 0.35

struct runner {
    const struct fc_problem *problem;
    enum { TIMED, UNTRIED, DECLINED, FAILED } state;
    double seconds; /* its fastest turn, since whatever disturbs a turn slows it */
};

struct heats {
    struct harness *harness;
    struct entry *entry;
    struct scenario scenario;
    struct kept_notes notes;
    bool show_progress;
};

static int by_merit(const void *a, const void *b) {
    const struct runner *x = a, *y = b;
    if (x->state != y->state)
        return x->state < y->state ? -1 : 1;
    if (x->state == TIMED && x->seconds != y->seconds)
        return x->seconds < y->seconds ? -1 : 1;
    return (x->problem > y->problem) - (x->problem < y->problem);
}

static void time_briefly(struct heats *heats, struct runner *runner) {
    heats->entry->has_started = true;
    struct trial trial = trial_of(heats->entry, runner->problem, heats->scenario);
    if (heats->show_progress) {
        char line[80] = "";
        text_append(line, sizeof line, "trying %s with %s", size_phrase(runner->problem).text,
                    heats->entry->description.name);
        status_line(text_make_printable(line));
    }
    bool going = admit(&trial, heats->harness->verifier.seed, 0, &heats->notes) &&
                 trial_ask(&trial, &(struct request){COMPUTE, .compute = {UNJUDGED, false}}) &&
                 trial_ask(&trial, &(struct request){.verb = CALIBRATE});
    struct reply reply;
    for (int i = 0;
         going && i < TURNS && trial_call(&trial, &(struct request){.verb = TURN}, &reply); i++)
        runner->seconds = fmin(runner->seconds, reply.turn.seconds);
    release(heats->entry, &trial);
    runner->state = trial.status == STATUS_OK         ? TIMED
                    : status_is_finding(trial.status) ? FAILED
                                                      : DECLINED;
    if (runner->state == FAILED)
        say("%s, trying %s: %s: %s", entry_phrase(heats->entry).text,
            size_phrase(runner->problem).text, status_names[trial.status], trial.message);
}

/* Each runs twice, and from then on the slower part drops out after every round. */
static void run_heats(struct heats *heats, struct runner *runners, size_t count, size_t wanted,
                      double seconds) {
    int64_t start = clock_now();
    size_t field = 0;
    for (size_t i = 0; i < count && seconds_since(start) < FIRST_ROUND_SHARE * seconds; i++) {
        time_briefly(heats, &runners[i]);
        field += runners[i].state == TIMED;
    }
    qsort(runners, count, sizeof *runners, by_merit);
    for (int round = 2; round <= ROUNDS && field > wanted; round++) {
        for (size_t i = 0; i < field && seconds_since(start) < seconds; i++)
            time_briefly(heats, &runners[i]);
        qsort(runners, count, sizeof *runners, by_merit);
        field = MAX(field / 2, MIN(field, 2 * wanted));
    }
}

void choose_shortlist(struct schedule *schedule, const struct fc_problem *problems, size_t count,
                      size_t places, double seconds, bool *chosen) {
    struct harness *harness = &schedule->harness;
    size_t wanted = MAX(places / harness->entries.count, FEWEST_AN_ENTRY);
    struct runner *runners = allocate(count, sizeof *runners);
    choose_common_cpu();
    for (size_t e = 0; e < harness->entries.count; e++) {
        struct heats heats = {harness, harness->entries.all[e],
                              .show_progress = !schedule->quiet && isatty(STDERR_FILENO)};
        sweep_scenario(&schedule->sweep, 0, heats.entry->description.on_host, &heats.scenario);
        for (size_t i = 0; i < count; i++)
            runners[i] = (struct runner){&problems[i], UNTRIED, INFINITY};
        if (count > wanted && claim_card(&harness->entries, heats.entry, NULL, 0))
            run_heats(&heats, runners, count, wanted, seconds);
        for (size_t i = 0; i < count; i++)
            chosen[runners[i].problem - problems] |=
                runners[i].state == FAILED || (i < wanted && runners[i].state != DECLINED);
        notes_keep_only(&heats.notes, NULL);
        verifier_drop_output(&harness->verifier, heats.entry);
        /* A library may remember its plans, and a row's planning time must be that of the first. */
        entry_close(heats.entry);
    }
    status_line("");
    free(runners);
}
