#include "render/text/caveats.h"

#include "base/text.h"
#include "compare/cautions.h"
#include "csv/statistics.h"
#include "render/text/run_command.h"
#include "render/text/wording.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MOST_TOLD = 8, FEWEST_MORE_REPEATS = 20 };

void caveats_add(struct caveats *caveats, const struct speedup *speedup) {
    caveats->rests_on_one_run |= speedup->rests_on_one_run;
    caveats->taken_as_exact |= speedup->taken_as_exact;
    caveats->timing_unknown |= speedup->timing_unknown;
    caveats->best_times |= speedup->timing == TIMING_BEST_OF;
    caveats->single_executions |= speedup->timing == TIMING_SINGLE_SHOT;
    caveats->disturbed |= speedup->disturbed > 0;
}

void caveats_add_lead(struct caveats *caveats, const struct pair_speedup *lead,
                      const struct conditions *conditions, bool of_hardware) {
    caveats_add(caveats, &lead->speedup);
    if (caveats->noisy_under || !is_too_noisy(lead->speedup.ratio))
        return;
    caveats->noisy = *lead;
    caveats->noisy_under = conditions;
    caveats->noisy_hardware = of_hardware;
}

static void tell_inaccuracies(struct document *document, const struct comparison *comparison) {
    size_t count;
    struct inaccuracy *found = find_inaccuracies(comparison, &count);
    const struct inaccuracy *at = found;
    if (count)
        document_add(document, BLOCK_WARNING,
                     "%s is less accurate: its error is up to %sx its rivals' (%.2g at %s), and "
                     "%dx or more in %zu of %zu case%s.",
                     comparison->results.series[at->worst->series].title,
                     figure_phrase(at->factor).text, at->worst->error_l2,
                     case_phrase(at->worst->size, at->worst->batch).text, SEVERAL_TIMES, at->cases,
                     at->of, plural(at->of));
    for (size_t i = 1; i < MIN(count, MOST_TOLD); i++)
        document_extend(document, "%s %s (%sx)",
                        i > 1       ? ","
                        : count > 2 ? " So are"
                                    : " So is",
                        comparison->results.series[found[i].worst->series].title,
                        figure_phrase(found[i].factor).text);
    if (count > 1)
        document_extend(document, "%s.", count > MOST_TOLD ? " and more" : "");
    free(found);
}

static void tell_idle_cores(struct document *document, const struct results *results) {
    size_t count;
    struct idle_cores *found = find_idle_cores(results, &count);
    for (const struct idle_cores *at = found; at < found + MIN(count, MOST_TOLD); at++) {
        document_add(document, BLOCK_WARNING, "%s ran on 1 of its %s cores.", at->series->hardware,
                     cell_text(at->series->about, COLUMN_CORES));
        if (!*at->option) {
            document_extend(document, " To use them all, add :threads=all to a backend for which "
                                      "'fftcompare list' shows that option.");
            continue;
        }
        char *spec =
            text_format("%s:%s=all", cell_text(at->series->about, COLUMN_BACKEND), at->option);
        document_extend(document, " To measure it with all of them:");
        tell_rerun(document, results, at->series, at->series->rows->conditions, spec);
        free(spec);
    }
    free(found);
}

static void tell_modest_builds(struct document *document, const struct results *results) {
    size_t count;
    const struct series **found = find_modest_builds(results, &count);
    for (size_t i = 0; i < MIN(count, MOST_TOLD); i++) {
        const char *sets = cell_text(found[i]->about, COLUMN_UNUSED_INSTRUCTIONS);
        document_add(document, BLOCK_WARNING, "%s was built without ",
                     cell_text(found[i]->about, COLUMN_BACKEND));
        for (const char *space; (space = strchr(sets, ' ')); sets = space + 1)
            document_extend(document, "%.*s%s", (int)(space - sets), sets,
                            strchr(space + 1, ' ') ? ", " : " and ");
        document_extend(document, "%s, which %s has. A build for that processor may be faster.",
                        sets, found[i]->hardware);
    }
    free(found);
}

static void tell_what_to_run(struct document *document, const struct results *results,
                             const struct caveats *caveats) {
    const struct series *a = &results->series[caveats->noisy.series];
    const struct series *b = &results->series[caveats->noisy.other];
    if (a->claim && b->claim)
        return;
    a = a->claim ? b : a;
    b = b->claim ? a : b;
    bool together = a == b || (*a->rows->run && a->rows->run == b->rows->run);
    char *own = spec_of(a), *other = spec_of(b);
    /* Two builds of a library take turns as two plugins, whose paths we do not know. */
    char *both =
        a == b || !strcmp(own, other) ? text_format("%s", own) : text_format("%s,%s", own, other);
    bool named = !caveats->noisy_hardware &&
                 (together || a->hardware_number == b->hardware_number || !strcmp(own, other));
    document_add(document, BLOCK_TEXT,
                 "Where the data is too noisy, measure again with more repeats, on %s:",
                 together || a->hardware_number == b->hardware_number ? "an idle machine"
                                                                      : "each machine when idle");
    tell_rerun(document, results, a->host ? b : a, caveats->noisy_under, named ? both : NULL);
    document_extend(document, " --repeat %zu",
                    MIN(MAX(FEWEST_MORE_REPEATS, 2 * a->rows->repeats->count), MAX_REPEATS));
    free(own);
    free(other);
    free(both);
}

static void tell_grounds(struct document *document, const struct caveats *caveats) {
    const struct {
        bool holds;
        const char *text;
    } grounds[] = {
        {caveats->rests_on_one_run,
         "Rows without repeats rest on one run, and get a wide margin across runs."},
        {caveats->disturbed, "Some rows were busy or throttled."},
        {caveats->best_times, "Best times are compared with best times."},
        {caveats->single_executions, "Single executions are compared with single executions."},
        {caveats->timing_unknown, "Some rows do not say how they were timed."},
        {caveats->taken_as_exact, "A time without an interval is taken as exact."}};
    for (size_t i = 0, told = 0; i < sizeof grounds / sizeof *grounds; i++)
        if (grounds[i].holds && told++)
            document_extend(document, " %s", grounds[i].text);
        else if (grounds[i].holds)
            document_add(document, BLOCK_TEXT, "%s", grounds[i].text);
}

void describe_caveats(struct document *document, const struct comparison *comparison,
                      const struct caveats *caveats) {
    document_add(document, BLOCK_HEADING, "Before you choose");
    tell_inaccuracies(document, comparison);
    tell_modest_builds(document, &comparison->results);
    tell_idle_cores(document, &comparison->results);
    if (caveats->noisy_under)
        tell_what_to_run(document, &comparison->results, caveats);
    tell_grounds(document, caveats);
    document_drop_empty(document);
}
