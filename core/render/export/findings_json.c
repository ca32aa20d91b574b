#include "render/export/findings_json.h"

#include "base/memory.h"
#include "render/export/json.h"
#include "render/text/gate_text.h"
#include "render/text/outline.h"
#include "render/text/scaling_text.h"
#include "render/text/stream_text.h"
#include "render/text/totals_text.h"
#include "render/text/warnings_text.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

struct writer {
    struct json json;
    const struct findings *findings;
    const struct series *all;
    struct document words;
    struct view view; /* into `words` */
};

static const char *or_null(const char *text) {
    return *text ? text : NULL;
}

static void put_conditions(struct json *json, const struct conditions *conditions,
                           bool of_scenario) {
    for (enum axis c = first_condition(); c < AXIS_COUNT; c = next_condition(c)) {
        const char *name = columns[axis_columns[c]].name;
        if (of_scenario && !axis_is_of_scenario(c))
            continue;
        if (columns[axis_columns[c]].type == CELL_INTEGER)
            json_number(json, name, strtod(conditions->value[c], NULL));
        else
            json_text(json, name, or_null(conditions->value[c]));
    }
}

static void put_case(struct json *json, const struct result *row) {
    json_text(json, "size", or_null(row->size->text));
    json_number(json, "batch", row->batch ? (double)row->batch : NAN);
}

static void put_identity(struct json *json, const struct series *series) {
    json_text(json, "name", series->name);
    json_text(json, "backend", or_null(cell_text(series->about, COLUMN_BACKEND)));
    json_text(json, "options", series->options);
    json_text(json, "library", or_null(cell_text(series->about, COLUMN_LIBRARY)));
    json_text(json, "hardware", series->hardware);
    json_number(json, "cores_used", series->cores_used);
    json_truth(json, "published", series->claim);
}

static void put_speedup(struct json *json, const struct speedup *speedup) {
    static const char *const verdicts[] = {"faster", "too close to call", "slower"};
    json_number(json, "speedup", speedup->ratio.value);
    json_number(json, "speedup_low", speedup->ratio.low);
    json_number(json, "speedup_high", speedup->ratio.high);
    json_text(json, "verdict",
              !speedup->cases                ? NULL
              : is_too_noisy(speedup->ratio) ? "too noisy to tell"
                                             : verdicts[speedup->verdict]);
    json_count(json, "cases", speedup->cases);
}

static void put_pairs(struct writer *writer, const char *key, const struct pair_speedup *pairs,
                      size_t count) {
    struct json *json = &writer->json;
    json_open(json, key, '[');
    for (size_t i = 0; i < count; i++) {
        json_open(json, NULL, '{');
        json_text(json, "name", writer->all[pairs[i].series].name);
        json_text(json, "against", writer->all[pairs[i].other].name);
        put_speedup(json, &pairs[i].speedup);
        json_count(json, "cases_without_time", pairs[i].lack.cases);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void put_hardware(struct writer *writer, const struct matchups *matchups) {
    struct json *json = &writer->json;
    json_open(json, "hardware", '[');
    for (size_t i = 0; i < matchups->hardware_count; i++) {
        const struct hardware_speedup *one = &matchups->hardware[i];
        json_open(json, NULL, '{');
        json_text(json, "name", writer->all[one->pair.series].hardware);
        json_text(json, "against", writer->all[one->pair.other].hardware);
        put_speedup(json, &one->pair.speedup);
        json_count(json, "shared_libraries", one->shared_libraries);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void put_ranking_members(struct writer *writer, size_t place) {
    const struct ranking *ranking = &writer->findings->rankings.all[place];
    const struct matchups *matchups = &writer->findings->matchups[place];
    struct json *json = &writer->json;
    put_conditions(json, ranking->conditions, false);
    json_text(json, "baseline", writer->all[ranking->baseline].name);
    json_count(json, "cases", ranking->timed);
    json_open(json, "series", '[');
    for (const struct standing *at = ranking->standings; at < ranking->standings + ranking->count;
         at++) {
        json_open(json, NULL, '{');
        put_identity(json, &writer->all[at->series]);
        put_speedup(json, &at->speedup);
        json_count(json, "cases_without_time", at->lack.cases);
        json_count(json, "wins", at->wins);
        json_number(json, "speedup_least", at->speedup.least);
        json_number(json, "speedup_most", at->speedup.most);
        json_number(json, "gflops", at->speedup.gflops);
        json_number(json, "gflops_per_watt", at->speedup.gflops_per_watt);
        json_close(json, '}');
    }
    json_close(json, ']');
    put_pairs(writer, "closest", matchups->closest.all, matchups->closest.count);
    put_pairs(writer, "counterparts", matchups->counterparts.all, matchups->counterparts.count);
    put_hardware(writer, matchups);
}

static void put_totals_members(struct writer *writer, size_t place) {
    const struct workload_totals *workload = &writer->findings->workloads.all[place];
    struct json *json = &writer->json;
    put_conditions(json, workload->conditions, true);
    json_text(json, "baseline",
              workload->baseline ? writer->all[workload->baseline->series].name : NULL);
    json_count(json, "problems", workload->case_count);
    json_number(json, "calls", workload->calls);
    json_number(json, "workload_calls", workload->all_calls);
    json_open(json, "series", '[');
    for (size_t i = 0; i < workload->total_count; i++) {
        const struct total *total = &workload->totals[i];
        json_open(json, NULL, '{');
        put_identity(json, &writer->all[total->series]);
        json_number(json, "total_us", i < workload->whole_count ? total->time_us : NAN);
        json_number(json, "planning_us", i < workload->whole_count ? total->plan_us : NAN);
        json_count(json, "problems", total->timed);
        put_speedup(json, &total->speedup);
        json_close(json, '}');
    }
    json_close(json, ']');
    put_pairs(writer, "closest", &workload->closest, workload->closest.speedup.cases > 0);
}

static void put_claim_members(struct writer *writer, size_t place) {
    const struct claim *claim = &writer->findings->claims.all[place];
    struct json *json = &writer->json;
    put_identity(json, &writer->all[claim->first->series]);
    put_conditions(json, claim->first->conditions, false);
    json_count(json, "figures", claim->figures);
    put_case(json, claim->peak);
    json_number(json, "gflops", claim->peak->gflops);
    put_pairs(writer, "fastest", &claim->exact, claim->exact.speedup.cases > 0);
    json_open(json, "bounds", '[');
    for (size_t i = 0; i < claim->bounds.count; i++) {
        const struct bound *bound = &claim->bounds.all[i];
        json_open(json, NULL, '{');
        json_text(json, "name", writer->all[bound->rival->series].name);
        json_text(json, "io", or_null(bound->rival->conditions->value[AXIS_IO]));
        json_number(json, "speedup_least", bound->low);
        json_number(json, "speedup_most", bound->high);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void put_choice_members(struct writer *writer, size_t place) {
    const struct choice *choice = &writer->findings->choices[place];
    struct json *json = &writer->json;
    json_text(json, "name", writer->all[choice->series].name);
    put_conditions(json, choice->conditions, false);
    json_text(json, "choice", columns[axis_columns[choice->axis]].name);
    json_text(json, "against", choice->usual->value[choice->axis]);
    put_speedup(json, &choice->speedup);
}

static void put_crossover_members(struct writer *writer, size_t place) {
    const struct crossover *crossover = &writer->findings->crossovers.all[place];
    struct json *json = &writer->json;
    json_text(json, "name", writer->all[crossover->winner].name);
    json_text(json, "overtakes", writer->all[crossover->loser].name);
    put_conditions(json, crossover->trends->conditions, false);
    json_text(json, "size", crossover->trends->from->text);
    json_number(json, "batch", crossover->batching == SLIDING ? NAN : (double)crossover->batching);
}

static void put_scaling_members(struct writer *writer, size_t place) {
    static const char *const kinds[] = {"threads", "strong", "weak"};
    const struct scaling *scaling = &writer->findings->scalings.all[place];
    struct json *json = &writer->json;
    char *name = name_without_workers(&writer->all[scaling->series]);
    json_text(json, "name", name);
    free(name);
    json_text(json, "kind", kinds[scaling->kind]);
    put_conditions(json, scaling->base->conditions, false);
    json_text(json, "against", writer->all[scaling->base->series].name);
    if (scaling->kind == SCALING_STRONG)
        json_number(json, "useful_ranks",
                    scaling->too_noisy ? NAN : scaling->steps[scaling->last_useful].workers);
    json_text(json, "cause", scaling->too_noisy ? NULL : scaling_cause_words[scaling->cause]);
    json_open(json, "steps", '[');
    for (const struct scaling_step *at = scaling->steps; at < scaling->steps + scaling->count;
         at++) {
        json_open(json, NULL, '{');
        json_number(json, scaling->kind == SCALING_THREADS ? "threads" : "ranks", at->workers);
        put_case(json, at->row);
        json_number(json, "time_us", at->row->time_us);
        json_number(json, "speedup", at->speedup.value);
        json_number(json, "efficiency", at->efficiency.value);
        if (scaling->kind != SCALING_THREADS) {
            json_number(json, "nodes", at->nodes);
            json_number(json, "exchange_share", at->exchange_share);
        }
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void put_stream_members(struct writer *writer, size_t place) {
    const struct stream_verdict *verdict = &writer->findings->streams.all[place];
    struct json *json = &writer->json;
    bool paced = verdict->keeping != KEEPING_NOT_ASKED;
    json_text(json, "name", writer->all[verdict->row->series].name);
    put_conditions(json, verdict->row->conditions, false);
    put_case(json, verdict->row);
    json_number(json, "rate", paced ? verdict->tail->rate : NAN);
    json_text(json, "keeps_up", paced ? keeping_words[verdict->keeping] : NULL);
    json_number(json, "headroom", verdict->tail->headroom);
    json_number(json, "latency_p99_us", verdict->tail->us[TAIL_P99]);
    json_number(json, "latency_max_us", verdict->tail->us[TAIL_WORST]);
}

static void put_regression_members(struct writer *writer, size_t place) {
    static const char *const kinds[] = {[REGRESSION_SLOWER] = "slower",
                                        [REGRESSION_SLOWER_ON_AVERAGE] = "slower-on-average",
                                        [REGRESSION_UNDECIDED] = "undecided",
                                        [REGRESSION_LESS_HEADROOM] = "less-headroom",
                                        [REGRESSION_LESS_HEADROOM_ON_AVERAGE] =
                                            "less-headroom-on-average",
                                        [REGRESSION_LESS_ACCURATE] = "less-accurate",
                                        [REGRESSION_NO_TIME] = "no-time",
                                        [REGRESSION_NOT_COMPARABLE] = "not-comparable",
                                        [REGRESSION_CASE_MISSING] = "case-missing",
                                        [REGRESSION_SERIES_MISSING] = "series-missing"};
    const struct regression *regression = &writer->findings->gate->listed[place];
    const struct judgement *judgement = &regression->judgement;
    struct json *json = &writer->json;
    json_text(json, "kind", kinds[regression->kind]);
    json_text(json, "name", writer->all[regression->series].name);
    if (regression->joined) {
        json_open(json, "case", '{');
        put_conditions(json, regression->joined->conditions, false);
        put_case(json, regression->before);
        json_close(json, '}');
    }
    if (judgement->ratio.value > 0)
        json_number(json, "ratio", judgement->ratio.value);
    if (regression->kind == REGRESSION_SLOWER || regression->kind == REGRESSION_UNDECIDED) {
        json_number(json, "time_us", judgement->time_us);
        json_number(json, "baseline_time_us", judgement->other_us);
    }
    tell_regression(&writer->view, regression);
    json_text(json, "message", writer->words.blocks->text);
    document_clear(&writer->words);
}

static void put_list(struct writer *writer, const char *key, size_t count,
                     void (*put_members)(struct writer *, size_t)) {
    json_open(&writer->json, key, '[');
    for (size_t i = 0; i < count; i++) {
        json_open(&writer->json, NULL, '{');
        put_members(writer, i);
        json_close(&writer->json, '}');
    }
    json_close(&writer->json, ']');
}

static void put_gate(struct writer *writer, const struct gate *gate) {
    struct json *json = &writer->json;
    json_open(json, "gate", '{');
    json_truth(json, "passed", !gate_fails(gate));
    json_truth(json, "incomplete", gate->incomplete);
    json_number(json, "percent", gate->rules.percent);
    json_number(json, "accuracy_factor", gate->rules.accuracy_factor);
    json_count(json, "checked", gate->checked);
    json_count(json, "failed", gate->failed);
    json_count(json, "undecided", gate->undecided);
    json_count(json, "less_accurate", gate->less_accurate);
    json_count(json, "slower_series", gate->slower_series);
    json_number(json, "typical_percent_seen", gate->timed ? gate->usually_seen : NAN);
    json_number(json, "worst_percent_seen", gate->timed ? gate->always_seen : NAN);
    put_list(writer, "regressions", gate->listed_count, put_regression_members);
    json_close(json, '}');
}

/* A warning for each sentence that has been put into words. `about` may be NULL. */
static void put_worded(struct writer *writer, const char *kind, const struct warning *about) {
    struct json *json = &writer->json;
    const struct block *blocks = writer->words.blocks;
    for (size_t i = 0; i < writer->words.count; i++) {
        json_open(json, NULL, '{');
        json_text(json, "kind", kind);
        json_text(json, "message", blocks[i].text);
        if (i + 1 < writer->words.count && blocks[i + 1].kind == BLOCK_COMMAND)
            json_text(json, "command", blocks[++i].text);
        json_open(json, "series", '[');
        for (size_t j = 0; about && j < MIN(about->series_count, LISTED_SERIES); j++)
            json_text(json, NULL, about->series[j]->name);
        json_close(json, ']');
        json_close(json, '}');
    }
    document_clear(&writer->words);
}

static void put_warnings(struct writer *writer) {
    static const char *const kinds[WARNING_KINDS] = {[WARNING_FAILURES] = "failures",
                                                     [WARNING_OVERSUBSCRIBED] = "oversubscribed",
                                                     [WARNING_STALLS] = "stalls",
                                                     [WARNING_NOISE] = "noise",
                                                     [WARNING_INACCURACY] = "less-accurate",
                                                     [WARNING_IDLE_CORES] = "idle-cores",
                                                     [WARNING_MODEST_BUILD] = "unused-instructions",
                                                     [WARNING_ONE_RUN] = "one-run",
                                                     [WARNING_DISTURBED] = "busy-or-throttled",
                                                     [WARNING_BEST_TIMES] = "best-times",
                                                     [WARNING_SINGLE_EXECUTIONS] =
                                                         "single-executions",
                                                     [WARNING_TIMING_UNKNOWN] = "timing-unknown",
                                                     [WARNING_TAKEN_AS_EXACT] = "taken-as-exact"};
    const struct findings *findings = writer->findings;
    json_open(&writer->json, "warnings", '[');
    describe_missing(&writer->view);
    put_worded(writer, "incomplete", NULL);
    if (findings->gate)
        tell_changed_threads(&writer->view);
    put_worded(writer, "one-core-baseline", NULL);
    if (findings->workloads.count) {
        tell_what_totals_lack(&writer->view, findings->workloads.all);
        tell_what_has_no_total(&writer->view);
    }
    put_worded(writer, "partial-total", NULL);
    for (const struct warning *at = findings->warnings.all;
         at < findings->warnings.all + findings->warnings.count; at++) {
        tell_warning(&writer->view, at);
        put_worded(writer, kinds[at->kind], at);
    }
    json_close(&writer->json, ']');
}

static void put_program(struct writer *writer, const struct program *program) {
    static const char *const changes[] = {"wisdom", "preload", "port"};
    struct json *json = &writer->json;
    json_open(json, "program", '{');
    json_number(json, "fft_share", program->fft_share);
    json_number(json, "planning_share", program->plan_share);
    json_number(json, "measured_share", program->measured_share);
    json_number(json, "wall_s", program->run.wall_s);
    json_number(json, "cpu_s", program->run.cpu_s);
    json_number(json, "processes", program->run.processes);
    json_text(json, "library", or_null(program->usage.library));
    json_text(json, "planner", or_null(program->usage.planner));
    json_number(json, "threads", program->usage.threads > 0 ? program->usage.threads : NAN);
    json_text(json, "baseline",
              program->baseline == NOT_FOUND ? NULL : writer->all[program->baseline].name);
    json_text(json, "advised",
              program->advised ? writer->all[program->advised->series].name : NULL);
    json_text(json, "advised_port", program->port ? writer->all[program->port->series].name : NULL);
    json_open(json, "choices", '[');
    for (size_t i = 0; i < program->choice_count; i++) {
        const struct program_choice *choice = &program->choices[i];
        json_open(json, NULL, '{');
        put_identity(json, &writer->all[choice->series]);
        json_text(json, "change", changes[choice->change]);
        json_number(json, "speedup", choice->gain.value);
        json_number(json, "speedup_low", choice->gain.low);
        json_number(json, "speedup_high", choice->gain.high);
        json_count(json, "problems_without_time", choice->lacking);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_close(json, '}');
}

void write_findings_json(const struct findings *findings, FILE *to) {
    struct writer writer = {{.to = to}, findings, .all = findings->results->series};
    const struct {
        const char *key;
        size_t count;
        void (*put_members)(struct writer *, size_t);
    } lists[] = {{"totals", findings->workloads.count, put_totals_members},
                 {"claims", findings->claims.count, put_claim_members},
                 {"choices", findings->choice_count, put_choice_members},
                 {"crossovers", findings->crossovers.count, put_crossover_members},
                 {"scalings", findings->scalings.count, put_scaling_members},
                 {"streams", findings->streams.count, put_stream_members}};
    writer.view = view_of(&writer.words, findings, true);
    json_open(&writer.json, NULL, '{');
    put_warnings(&writer);
    if (findings->gate)
        put_gate(&writer, findings->gate);
    if (findings->program.recorded)
        put_program(&writer, &findings->program);
    put_list(&writer, "rankings", findings->rankings.count, put_ranking_members);
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (lists[i].count)
            put_list(&writer, lists[i].key, lists[i].count, lists[i].put_members);
    json_close(&writer.json, '}');
}
