#include "compare/program.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Factors by which an estimate may be out either way. */
#define WITHOUT_BASELINE 1.5 /* a row, against the program's own time in another run */
#define NOT_MEASURED 2.0     /* problems that are taken to gain as the measured ones do */
/* Another library may slow the rest of the program by this factor, as by lowering the clock with
 * wider vectors. */
#define SIDE_EFFECTS 1.2
/* For `apply` to start, and for a process to read the file. */
#define APPLY_SECONDS 0.005

struct phrase option_of(const struct series *series, const char *key) {
    struct phrase phrase = {""};
    for (struct setting at = setting_at(series->options); at.text; at = setting_after(at))
        if (at.key_bytes == strlen(key) && at.bytes > at.key_bytes &&
            strncmp(at.text, key, at.key_bytes) == 0)
            APPEND("%.*s", (int)(at.bytes - at.key_bytes - 1), at.text + at.key_bytes + 1);
    return phrase;
}

struct phrase planner_level(const struct usage *usage) {
    struct phrase phrase = {""};
    APPEND("%.*s", (int)strcspn(usage->planner, "+"), usage->planner);
    return phrase;
}

bool is_fftw_itself(const char *file) {
    return strncmp(file, "libfftw3", 8) == 0;
}

static bool is_backend(const struct series *series, const char *name) {
    return strcmp(cell_text(series->about, COLUMN_BACKEND), name) == 0;
}

bool uses(const struct usage *usage, const char *library) {
    return strcmp(usage->library, library) == 0;
}

static bool has_threads_of(const struct series *series, const struct usage *usage) {
    return !series->host ||
           fmax(cell_number(series->about, COLUMN_THREADS), 1) == fmax(usage->threads, 1);
}

/* Another library with FFTW's interface pays no heed to the planner's flags. */
static bool plans_as(const struct series *series, const struct usage *usage) {
    struct phrase level = option_of(series, "planner");
    return !is_really_fftw(series) ||
           strcmp(*level.text ? level.text : "measure", planner_level(usage).text) == 0;
}

static bool has_own_library(const struct series *series, const struct program_run *run) {
    struct phrase file = option_of(series, "library");
    return *file.text ? strcmp(file.text, run->fftw_file) == 0
                      : !*run->fftw_file || is_fftw_itself(run->fftw_file);
}

static bool runs_as(const struct series *series, const struct usage *usage,
                    const struct program_run *run) {
    if (series->claim || series->reference || !is_backend(series, usage->library) ||
        !has_threads_of(series, usage))
        return false;
    return !uses(usage, "fftw") || (has_own_library(series, run) && plans_as(series, usage) &&
                                    !*option_of(series, "wisdom").text);
}

static const struct result *baseline_row(const struct results *results,
                                         const struct weighted_case *weighted,
                                         const struct program_run *run) {
    for (size_t i = 0; i < weighted->joined->row_count; i++) {
        const struct result *row = weighted->joined->rows[i];
        if (is_comparable(row) && runs_as(&results->series[row->series], &weighted->usage, run))
            return row;
    }
    return NULL;
}

static enum change change_for(const struct series *series, const struct program *program) {
    const struct usage *usage = &program->usage;
    if (!uses(usage, "fftw") || !is_backend(series, "fftw") || !has_threads_of(series, usage) ||
        series->reference)
        return CHANGE_PORT;
    bool own = has_own_library(series, &program->run);
    if (*option_of(series, "wisdom").text)
        return own ? CHANGE_WISDOM : CHANGE_PORT;
    return !own && *option_of(series, "library").text && plans_as(series, usage) ? CHANGE_PRELOAD
                                                                                 : CHANGE_PORT;
}

/* FFTW finds a plan in its wisdom only for the very problem that it was made for, with the same
 * threads, alignment and distance between planes, and from a search at least as patient. */
static bool wisdom_serves(const struct series *series, const struct result *row,
                          const struct usage *usage) {
    struct phrase level = planner_level(usage);
    const char *further = usage->planner + strlen(level.text);
    bool modest = strcmp(level.text, "estimate") == 0 || strcmp(level.text, "measure") == 0;
    return has_threads_of(series, usage) && fmax(row->threads_used, 1) == fmax(usage->threads, 1) &&
           (modest || plans_as(series, usage)) &&
           (!*further || strcmp(further, "+destroy-input") == 0) &&
           !strstr(row->conditions->value[AXIS_LAYOUT], "planar") &&
           !(row->flags >> ROW_FLAG_PLAN_LIMITED & 1);
}

/* From here on a ratio holds seconds, summed over the program's threads. */

static struct ratio roughly(double value, double factor) {
    return (struct ratio){value, value / factor, value * factor};
}

static void add_to(struct ratio *sum, struct ratio part) {
    *sum = (struct ratio){sum->value + part.value, sum->low + part.low, sum->high + part.high};
}

/* A call to cuFFT returns before the work is done, so the baseline's row tells more. */
static double executing_today(const struct weighted_case *weighted, const struct result *baseline) {
    double seconds = weighted->usage.execute_s;
    return baseline && uses(&weighted->usage, "cufft")
               ? fmax(seconds, weighted->calls * baseline->time_us * 1e-6)
               : seconds;
}

/* The program takes longer than a bare loop, as where its data is not in the cache. That excess may
 * shrink with the rest, or stay as it is. The interval has room for both. `stretch` is how much
 * longer everything took for want of a core. */
static struct ratio executing_with(const struct weighted_case *weighted, const struct result *row,
                                   const struct result *baseline, double stretch) {
    struct judgement judged;
    double today = executing_today(weighted, baseline);
    if (row == baseline)
        return roughly(today, 1);
    if (!baseline || !judge(row, baseline, &judged))
        return roughly(weighted->calls * row->time_us * 1e-6, WITHOUT_BASELINE);
    double loop = fmin(stretch * weighted->calls * baseline->time_us * 1e-6, today),
           excess = today - loop;
    struct ratio ratio = judged.ratio;
    return (struct ratio){loop * ratio.value + excess * (1 + ratio.value) / 2,
                          loop * ratio.low + excess * fmin(ratio.low, 1),
                          loop * ratio.high + excess * fmax(ratio.high, 1)};
}

static struct program_choice weigh(const struct results *results, const struct program *program,
                                   const struct workload_totals *workload, size_t number) {
    const struct series *series = &results->series[number];
    const struct program_run *run = &program->run;
    struct program_choice choice = {number,
                                    change_for(series, program),
                                    {NAN, NAN, NAN},
                                    .transfers = !series->host && !workload->conditions->resident};
    double overlap = run->busy_s / run->transform_s;
    double stretch = run->cpu_s > 0 ? fmax(run->wall_s * overlap / run->cpu_s, 1) : 1;
    struct ratio then = {0}, executing = {0};
    double today = 0, executed = 0, unmeasured = run->busy_s;
    for (const struct weighted_case *at = workload->cases;
         at < workload->cases + workload->case_count; at++) {
        const struct result *row = case_row(at->joined, number);
        const struct result *baseline = baseline_row(results, at, run);
        bool timed = !isnan(weighted_time_us(results, at, number));
        unmeasured -= executing_today(at, baseline) + at->usage.plan_s;
        if ((choice.change != CHANGE_PORT && !uses(&at->usage, "fftw")) ||
            (choice.change == CHANGE_WISDOM && !(timed && wisdom_serves(series, row, &at->usage))))
            continue;
        choice.lacking += !timed;
        if (!timed)
            continue;
        add_to(&executing, executing_with(at, row, baseline, stretch));
        add_to(&then, row == baseline ? roughly(at->usage.plan_s, 1)
                                      : roughly(planning_us(results, at, row) * 1e-6, PLAN_SPREAD));
        executed += executing_today(at, baseline);
        today += at->usage.plan_s;
    }
    choice.lacking += choice.change == CHANGE_WISDOM ? 0 : workload->untimed_cases;
    if (choice.lacking)
        return choice;
    add_to(&then, executing);
    today += executed;
    /* Wisdom leaves the other problems as they are. Another library does not. */
    if (choice.change != CHANGE_WISDOM && unmeasured > 0 && executed > 0) {
        add_to(&then, roughly(unmeasured * then.value / today, NOT_MEASURED));
        today += unmeasured;
    }
    double start = choice.change == CHANGE_WISDOM    ? APPLY_SECONDS
                   : choice.change == CHANGE_PRELOAD ? run->preload_s
                                                     : 0;
    add_to(&then, roughly(start * fmax(run->processes, 1), PLAN_SPREAD));
    double rest = fmax(run->wall_s * overlap - today, 0), whole = rest + today;
    if (choice.change == CHANGE_PRELOAD)
        then.high += (SIDE_EFFECTS - 1) * rest;
    choice.gain = (struct ratio){whole / (rest + then.value), whole / (rest + then.high),
                                 whole / (rest + then.low)};
    return choice;
}

static bool is_plain_fft(const struct conditions *conditions) {
    return strcmp(conditions->value[AXIS_WORK], "fft") == 0 &&
           strcmp(conditions->value[AXIS_INPUT_TYPE], "float") == 0;
}

/* Data that is on the host must go to a device and back, and data on a device stays there. */
static bool suits(const struct series *series, const struct workload_totals *workload,
                  const struct usage *usage) {
    if (uses(usage, "cufft"))
        return !series->host && workload->conditions->resident;
    return series->host || strcmp(workload->conditions->value[AXIS_IO], "roundtrip") == 0;
}

/* False unless the rows tell of one recorded run. */
static bool find_run(const struct results *results, struct program_run *run) {
    const char *words = "";
    for (size_t i = 0; i < results->series_count; i++) {
        const char *own = cell_text(results->series[i].about, COLUMN_PROGRAM);
        if (*own && *words && strcmp(own, words) != 0)
            return false;
        words = *own ? own : words;
    }
    *run = program_from(words);
    run->wall_s /= fmax(run->ranks, 1);
    run->transform_s /= fmax(run->ranks, 1);
    return run->wall_s > 0 && run->transform_s > 0 && run->busy_s > 0;
}

static void describe(struct program *program, const struct results *results,
                     const struct workload_totals *workload) {
    struct program_run *run = &program->run;
    double measured = 0, hidden = 0, longest = -1;
    for (const struct weighted_case *at = workload->cases;
         at < workload->cases + workload->case_count; at++) {
        const struct result *baseline = baseline_row(results, at, run);
        double executing = executing_today(at, baseline);
        hidden += executing - at->usage.execute_s;
        measured += executing + at->usage.plan_s;
        if (executing + at->usage.plan_s > longest) {
            longest = executing + at->usage.plan_s;
            program->usage = at->usage;
            program->baseline = baseline ? baseline->series : NOT_FOUND;
        }
    }
    run->transform_s = fmin(run->transform_s * (1 + hidden / run->busy_s), run->wall_s);
    run->busy_s = fmax(run->busy_s + hidden, measured);
    program->problems = workload->case_count;
    program->fft_share = run->transform_s / run->wall_s;
    program->plan_share = fmin(run->plan_s / run->busy_s, 1);
    program->measured_share = measured / run->busy_s;
}

static int by_gain(const void *left, const void *right) {
    const struct program_choice *a = left, *b = right;
    int order = ORDER(a->lacking, b->lacking);
    if (!order && !a->lacking)
        order = ORDER(b->gain.value, a->gain.value);
    return order ? order : ORDER(a->series, b->series);
}

/* Wisdom leaves the program its own library. */
static bool is_as_good_and_safer(const struct program_choice *choice,
                                 const struct program_choice *best) {
    return choice->change == CHANGE_WISDOM && best->change == CHANGE_PRELOAD &&
           choice->gain.value * (1 + SMALLEST_DIFFERENCE) > best->gain.value;
}

static void choose(struct program *program) {
    const struct program_choice *port = NULL;
    for (size_t i = 0; i < program->choice_count && !program->choices[i].lacking; i++) {
        const struct program_choice *choice = &program->choices[i];
        bool sure = verdict_of(ratio_inverse(choice->gain)) == VERDICT_FASTER;
        if (choice->change == CHANGE_PORT)
            port = port || !sure ? port : choice;
        else if (program->advised)
            program->advised =
                sure && is_as_good_and_safer(choice, program->advised) ? choice : program->advised;
        else if (sure && (choice->change == CHANGE_WISDOM || program->run.left_out_s <= 0))
            program->advised = choice;
        else if (!program->held_back && choice->gain.value >= 1 + SMALLEST_DIFFERENCE)
            program->held_back = sure ? HELD_BY_LEFT_OUT : HELD_BY_NOISE;
    }
    double to_beat = program->advised ? program->advised->gain.value : 1;
    program->port = port && port->gain.value >= to_beat * (1 + SMALLEST_DIFFERENCE) ? port : NULL;
}

struct program find_program(const struct results *results, const struct workloads *workloads) {
    struct program program = {0};
    if (!find_run(results, &program.run))
        return program;
    bool *weighed = allocate(results->series_count, sizeof *weighed);
    for (const struct workload_totals *workload = workloads->all;
         workload && workload < workloads->all + workloads->count; workload++) {
        if (!workload->case_count || !is_plain_fft(workload->conditions))
            continue;
        if (!program.recorded)
            describe(&program, results, workload);
        program.recorded = program.baseline != NOT_FOUND || !uses(&program.usage, "cufft");
        if (!program.recorded) /* all that is known is how long its launches took */
            break;
        for (size_t i = 0; i < workload->total_count; i++) {
            size_t number = workload->totals[i].series;
            const struct series *series = &results->series[number];
            for (size_t k = 0; k < workload->case_count; k++)
                weighed[number] |= runs_as(series, &workload->cases[k].usage, &program.run);
            if (weighed[number] || !suits(series, workload, &program.usage))
                continue;
            weighed[number] = true;
            program.choices = grow(program.choices, program.choice_count, sizeof *program.choices);
            program.choices[program.choice_count++] = weigh(results, &program, workload, number);
        }
    }
    free(weighed);
    if (!program.choices)
        return program;
    qsort(program.choices, program.choice_count, sizeof *program.choices, by_gain);
    choose(&program);
    return program;
}
