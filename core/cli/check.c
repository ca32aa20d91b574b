/* fftcompare check: test all that a plugin claims, and the rules of the interface. */
#include "cli/commands.h"

#include "base/memory.h"
#include "base/text.h"
#include "run/trials/admission.h"
#include "run/trials/verification.h"
#include "sweep/shapes.h"
#include "sweep/sweep.h"
#include "system/system.h"

#include <inttypes.h>
#include <stdlib.h>

enum { SIZE, KIND, PRECISION, LAYOUT, RANKS, LAUNCHER, TIMEOUT };

/* Unequal dimensions show a swap, and an odd last one shows a mistake in the padding. */
#define DEFAULT_SIZES "64,15,8x12,4x6x10"

/* The named layouts; then gaps between elements, between rows, and between groups of members. */
#define LAYOUT_LISTS                                                                               \
    "layout=channels,planar,overlap=50 "                                                           \
    "size=16,2x4x8,16:2:3,4:12:12x8*3:50:50,8*2:50:60x3:12:12"

/* Sizes that divide evenly and unevenly, and one that leaves a rank nothing. */
#define DEFAULT_RANKS "2"
#define LISTS_FOR_RANKS "size=8x12,5x7,4x6x10,1x5x9 batch=1 layout=contiguous,transposed"

static const struct flag flags[] = {
    [SIZE] = {"--size", "LIST", "sizes to try [" DEFAULT_SIZES "]"},
    [KIND] = {"--kind", "LIST", "kinds to try [all that it claims]"},
    [PRECISION] = {"--precision", "LIST", "precisions to try [all that it claims]"},
    [LAYOUT] = {"--layout", "LIST",
                "layouts to try [without --size, some of each sort that it claims]"},
    [RANKS] = {"--ranks", "N", "the MPI ranks of a plugin that runs on them [" DEFAULT_RANKS "]"},
    [LAUNCHER] = LAUNCHER_FLAG,
    [TIMEOUT] = TIMEOUT_FLAG,
    {NULL, NULL, NULL},
};

struct tally {
    unsigned passed, failed, declined;
    bool tried_for_leaks[2]; /* a plain plan, and a fused one */
};

static bool is_claimed(const struct description *description, const struct fc_problem *problem) {
    return description->kinds & problem->kind && description->types & problem->type &&
           description->ranks >> (problem->rank - 1) & 1;
}

static bool keeps_rules(struct trial *trial, struct tally *tally) {
    bool *tried = &tally->tried_for_leaks[trial->planning.fused != 0], with_leaks = !*tried;
    *tried = true;
    return trial_ask(trial, &(struct request){RULES, .rules = {with_leaks}});
}

/* The largest power of two, up to a buffer's own alignment, that every member starts on. */
static uint64_t alignment_of_members(const struct fc_problem *problem) {
    uint64_t starts = 64;
    for (enum side side = SIDE_IN; side <= SIDE_OUT && problem->batch > 1; side++)
        starts |= steps_of(problem, side).stride[STEP_MEMBER] * scalar_bytes(problem->type);
    return starts & -starts;
}

/* Vector code that takes each member for as well aligned as the buffer crashes at the second. */
static void suspect_alignment(struct verifier *verifier, struct trial *crashed) {
    struct fc_problem lone = *crashed->problem;
    uint64_t alignment = alignment_of_members(&lone);
    if (alignment == 64 || lone.layout)
        return;
    lone.batch = 1;
    struct trial trial = trial_of(crashed->entry, &lone, crashed->scenario);
    if (admit(&trial, verifier->seed, verifier_bytes_needed(verifier, &trial),
              &(struct kept_notes){.replan = true}) &&
        verify(verifier, &trial, false))
        text_append(crashed->message, sizeof crashed->message,
                    "; a batch of 1 passes, so suspect alignment: only the first member is aligned "
                    "to 64 bytes, and here the others to %" PRIu64,
                    alignment);
    release(trial.entry, &trial);
}

static enum status check_case(struct verifier *verifier, const struct fc_problem *problem,
                              struct scenario scenario, struct tally *tally) {
    struct trial trial = trial_of(verifier->entries->all[0], problem, scenario);
    bool alone = scenario.io == IO_RESIDENT && scenario.lanes == 1;
    bool plain = alone && scenario.work == WORK_FFT && scenario.input_type == INPUT_FLOAT;
    if (admit(&trial, verifier->seed, verifier_bytes_needed(verifier, &trial),
              &(struct kept_notes){.replan = true}) &&
        verify(verifier, &trial, false) &&
        (!(plain || (alone && trial.planning.fused)) || keeps_rules(&trial, tally)) &&
        trial_ask(&trial, &(struct request){.verb = CALIBRATE}) &&
        trial_ask(&trial, &(struct request){.verb = TURN}))
        verify(verifier, &trial, true);
    release(trial.entry, &trial);
    if (trial.status == STATUS_CRASHED)
        suspect_alignment(verifier, &trial);
    answers_keep_only(&verifier->answers, NULL);
    ++*(trial.status == STATUS_OK         ? &tally->passed
        : status_is_finding(trial.status) ? &tally->failed
                                          : &tally->declined);
    bool adapted = problem->layout && trial.flags.known >> ROW_FLAG_ADAPTED & 1;
    printf("%-11s %s%s%s%s%s%s\n", status_names[trial.status], problem_phrase(problem).text,
           plain ? "" : ", ", plain ? "" : scenario_phrase(&scenario).text,
           trial.planning.fused ? " (fused)"
           : adapted            ? " (adapted)"
                                : "",
           *trial.message ? ": " : "", trial.message);
    fflush(stdout);
    return trial.status;
}

struct staged_case {
    struct fc_problem problem;
    struct scenario scenario;
};

enum { MOST_STAGED_CASES = 10 };

/* Each sort of step that plan_fused can be offered, with every type of sample. They are resident,
 * since an upload would mend an input that was altered. */
static const struct {
    enum input_type input_type;
    enum work work;
    bool in_place;
} fusions[] = {{INPUT_INT16, WORK_FFT, false},      {INPUT_UINT8, WORK_FFT, true},
               {INPUT_FLOAT, WORK_POWER, false},    {INPUT_INT8, WORK_POWER, false},
               {INPUT_FLOAT, WORK_CONVOLVE, false}, {INPUT_FLOAT, WORK_CONVOLVE, true},
               {INPUT_UINT8, WORK_CONVOLVE, false}};

static bool can_convolve(const struct description *description, uint64_t kind) {
    return description->kinds & kind_undoing(kind) && description->more_ops & FC_MULTIPLY;
}

/* The cases for a problem that has passed by itself. Returns how many there are. */
static size_t staged_cases(const struct description *description, const struct fc_problem *problem,
                           struct staged_case cases[MOST_STAGED_CASES]) {
    /* Several plans alive at once, and every stage that the device provides. */
    struct scenario piped = {.io = description->on_host ? IO_RESIDENT : IO_ROUNDTRIP, .lanes = 2};
    bool has_spectra = problem->kind & (FC_C2C | FC_R2C);
    size_t count = 0;
    if (!kind_is_inverse(problem->kind)) {
        piped.input_type = problem->kind == FC_R2C ? INPUT_INT8 : INPUT_INT16;
        piped.work = has_spectra ? WORK_POWER : WORK_FFT;
    }
    cases[count++] = (struct staged_case){*problem, piped};
    if (has_spectra && can_convolve(description, problem->kind) &&
        (description->fuses || !problem->layout)) {
        piped.input_type = description->more_sample_types & FC_U8 ? INPUT_UINT8 : INPUT_FLOAT;
        piped.work = WORK_CONVOLVE;
        cases[count++] = (struct staged_case){*problem, piped};
    }
    for (size_t i = 0; has_spectra && description->fuses && i < COUNT_OF(fusions); i++) {
        cases[count] = (struct staged_case){
            *problem, {.lanes = 1, .input_type = fusions[i].input_type, .work = fusions[i].work}};
        if (!problem->layout) /* whose strides hold for one placement */
            cases[count].problem.in_place = fusions[i].in_place;
        count++;
    }
    return count;
}

static void check_pipeline(struct verifier *verifier, const struct fc_problem *problem,
                           struct tally *tally) {
    struct staged_case cases[MOST_STAGED_CASES];
    size_t count = staged_cases(&verifier->entries->all[0]->description, problem, cases);
    for (size_t i = 0; i < count; i++)
        check_case(verifier, &cases[i].problem, cases[i].scenario, tally);
}

/* Some libraries decline all but powers of two, and then their claim is tried with those. */
static struct fc_problem rounded_up(struct fc_problem problem) {
    for (size_t d = 0; d < 3; d++)
        while (problem.n[d] & (problem.n[d] - 1))
            problem.n[d]++;
    return problem;
}

static void check_sweep(struct verifier *verifier, const struct sweep *sweep, bool as_given,
                        struct tally *tally) {
    const struct entry *entry = verifier->entries->all[0];
    struct fc_problem passed = {0};   /* the latest */
    uint64_t piped[FC_F16 + 1] = {0}; /* by type, a mask of kinds */
    for (const struct fc_problem *next = sweep->problems;
         next < sweep->problems + sweep->problem_count; next++) {
        struct fc_problem problem = *next;
        if (!is_claimed(&entry->description, &problem) ||
            (entry->on_ranks && objection_of_ranks(&problem, sweep->scenarios)))
            continue;
        enum status status = check_case(verifier, &problem, sweep->scenarios[0], tally);
        if (status == STATUS_UNSUPPORTED && !as_given && problem.rank > 1) {
            problem = rounded_up(problem);
            status = check_case(verifier, &problem, sweep->scenarios[0], tally);
        }
        if (status == STATUS_OK)
            passed = problem;
        /* In place is the harder test, but some libraries have no such transform. */
        bool sibling_passed = passed.kind == problem.kind && passed.type == problem.type;
        if (problem.in_place && sibling_passed && !entry->on_ranks &&
            !(piped[problem.type] & problem.kind)) {
            piped[problem.type] |= problem.kind;
            check_pipeline(verifier, &passed, tally);
        }
    }
}

/* Keeps those whose layout the plugin claims. Strides count elements, so one precision stands for
 * all, and so does one of the cosine and sine transforms. */
static void keep_claimed_layouts(struct sweep *sweep, const struct description *description) {
    size_t kept = 0;
    uint64_t cosine_kind = 0;
    for (const struct fc_problem *next = sweep->problems;
         next < sweep->problems + sweep->problem_count; next++) {
        if (!is_claimed(description, next) || next->layout & ~description->layouts ||
            (kept && next->type != sweep->problems->type))
            continue;
        bool is_cosine = kind_is_real_to_real(next->kind);
        if (is_cosine && !cosine_kind)
            cosine_kind = next->kind;
        if (!is_cosine || next->kind == cosine_kind)
            sweep->problems[kept++] = *next;
    }
    sweep->problem_count = kept;
}

/* `layouts` is empty if the user chose the problems. */
static int check_all(struct verifier *verifier, const struct sweep *sweep, struct sweep *layouts) {
    struct entry *entry = verifier->entries->all[0];
    struct tally tally = {0};
    check_sweep(verifier, sweep, !layouts->problems, &tally);
    keep_claimed_layouts(layouts, &entry->description);
    check_sweep(verifier, layouts, true, &tally);
    if (!entry_close(entry)) {
        printf("%-11s %s\n", status_names[entry->failure.status], entry->failure.message);
        tally.failed++;
    }
    if (data_bytes_in_use() == 0)
        puts("Leaks of host memory were not looked for: this system does not tell of them.");
    printf("%u passed, %u failed, %u declined\n", tally.passed, tally.failed, tally.declined);
    return tally.failed || !tally.passed ? EXIT_FINDING : 0;
}

static char *all_choices(enum axis axis) {
    char list[512] = "";
    for (const char *const *choice = axis_infos[axis].choices; *choice; choice++)
        text_append(list, sizeof list, "%s%s", *list ? "," : "", *choice);
    return must(strdup(list));
}

static bool read_sweep(char *const *given, const char *lists, struct sweep *sweep,
                       struct error *error) {
    struct axes axes = {0};
    const enum axis own[] = {[SIZE] = AXIS_SIZE,
                             [KIND] = AXIS_KIND,
                             [PRECISION] = AXIS_PRECISION,
                             [LAYOUT] = AXIS_LAYOUT};
    for (size_t i = 0; i < COUNT_OF(own); i++)
        axes.lists[own[i]] = given[i] ? must(strdup(given[i])) : NULL;
    for (size_t i = KIND; i <= PRECISION; i++)
        if (!given[i])
            axes.lists[own[i]] = all_choices(own[i]);
    axes_read(&axes, lists);
    axes_read(&axes, "batch=3 placement=out,in io=resident");
    axes_add_defaults(&axes);
    bool valid = sweep_expand(&axes, sweep, error);
    axes_free(&axes);
    return valid;
}

static int check(const struct arguments *arguments) {
    struct entries entries = {0};
    struct verifier verifier = {.entries = &entries, .seed = 1, .most_lanes = 2};
    struct sweep sweep = {0}, layouts = {0};
    struct error error;
    double timeout;
    char *const *given = arguments->values;
    struct ranks_wish ranks = {.listed.count = 1, .launcher = given[LAUNCHER]};
    handle_interruptions("");
    static const char one[] =
        "check takes one backend on one device, as in 'fftcompare check ./mine.so'";
    bool valid =
        (arguments->operand_count == 1 || FAIL(&error, one)) &&
        flag_positive(&flags[TIMEOUT], arguments->values[TIMEOUT], DEFAULT_TIMEOUT, &timeout,
                      &error) &&
        read_sweep(arguments->values, "size=" DEFAULT_SIZES, &sweep, &error) &&
        (arguments->values[SIZE] || arguments->values[LAYOUT] ||
         read_sweep(arguments->values, LAYOUT_LISTS, &layouts, &error)) &&
        parse_ranks(given[RANKS] ? given[RANKS] : DEFAULT_RANKS, ranks.listed.all, &error) &&
        entries_open(arguments->operands[0], timeout, 1, &ranks, &entries, &error) &&
        (entries.count == 1 || FAIL(&error, one));
    if (valid && entries.all[0]->on_ranks) {
        sweep_free(&sweep);
        sweep_free(&layouts);
        sweep = layouts = (struct sweep){0};
        valid = read_sweep(given, LISTS_FOR_RANKS, &sweep, &error);
    }
    int status = !valid                               ? error_report(&error)
                 : entries_drop_unavailable(&entries) ? check_all(&verifier, &sweep, &layouts)
                                                      : EXIT_FINDING;
    entries_free(&entries);
    sweep_free(&sweep);
    sweep_free(&layouts);
    return status;
}

const struct command check_command = {
    "check",
    "BACKEND",
    "Test all that a plugin claims, and the rules of the interface",
    flags,
    "  fftcompare check ./mine.so\n  fftcompare check fftw:threads=2 --size 1,17,5x7\n",
    check};
