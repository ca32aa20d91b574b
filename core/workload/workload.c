#include "workload/workload.h"

#include "base/memory.h"
#include "base/text.h"
#include "csv/columns.h"
#include "sweep/guru.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* A transform that the recorder saw, in our terms. The program could have written over it, so these
 * take any bytes. */

static const char *precision_word(const struct seen_transform *seen) {
    static const char *const words[] = {"half",     "single",      "double",
                                        "bfloat16", "long-double", "quad"};
    return seen->precision < COUNT_OF(words) ? words[seen->precision] : "unknown";
}

static const char *kind_word(uint32_t kind) {
    static const char *const words[] = {"c2c",  "c2c-inverse", "r2c",  "c2r",  "r2r",  "r2hc",
                                        "hc2r", "dht",         "dct1", "dct3", "dct2", "dct4",
                                        "dst1", "dst3",        "dst2", "dst4"};
    return kind < COUNT_OF(words) ? words[kind] : "unknown";
}

static bool is_whole(const struct seen_transform *seen) {
    return (uint64_t)seen->rank + seen->loop_count <= SEEN_DIMENSIONS;
}

static bool set_word(struct fc_problem *problem, enum axis axis, const char *word,
                     struct error *error) {
    int place = text_choose(word, axis_infos[axis].choices, axis_infos[axis].name, error);
    if (place < 0)
        return FAIL(error, "fftcompare has no such %s", axis_infos[axis].name);
    axis_set(axis, problem, (uint64_t)place);
    return true;
}

/* Split arrays that are one scalar apart, with even strides, are ordinary complex numbers. */
static uint32_t join_parts(uint32_t parts, struct guru_dimension *all, size_t count, bool output) {
    if (parts != PARTS_ADJACENT && parts != PARTS_SWAPPED)
        return parts;
    for (size_t d = 0; d < count; d++)
        if (all[d].n > 1 && (output ? all[d].out : all[d].in) % 2)
            return PARTS_APART;
    for (size_t d = 0; d < count; d++)
        *(output ? &all[d].out : &all[d].in) /= 2;
    return PARTS_JOINED;
}

/* A dimension of one point changes nothing, unless it is the one that a real transform halves. */
static void drop_unit_dimensions(struct guru *guru, struct guru_dimension *all, uint32_t kind) {
    bool halves = kind == SEEN_R2C || kind == SEEN_C2R;
    size_t kept = 0;
    for (size_t d = 0; d < guru->rank; d++)
        if (all[d].n != 1 || (d + 1 == guru->rank && (halves || !kept)))
            all[kept++] = all[d];
    guru->rank = kept;
}

/* The order of the dimensions changes nothing either, but for that one. So the slowest goes first.
 */
static void order_dimensions(struct guru_dimension *all, size_t rank, uint32_t kind) {
    size_t count = rank - (kind == SEEN_R2C || kind == SEEN_C2R);
    for (size_t next = 1; next < count; next++)
        for (size_t at = next; at > 0 && all[at - 1].in < all[at].in; at--) {
            struct guru_dimension faster = all[at - 1];
            all[at - 1] = all[at];
            all[at] = faster;
        }
}

bool problem_from_seen(struct fc_problem *problem, const struct seen_transform *seen,
                       struct error *error) {
    if (!is_whole(seen))
        return FAIL(error, "it has more than %d dimensions and loops", SEEN_DIMENSIONS);
    if (seen->kind == SEEN_MIXED_R2R)
        return FAIL(error, "its dimensions have different kinds");
    if (seen->rank == 0)
        return FAIL(error, "it has no dimensions, and only copies");
    struct guru_dimension all[SEEN_DIMENSIONS] = {0};
    size_t count = seen->rank + seen->loop_count;
    for (size_t d = 0; d < count; d++)
        all[d] = (struct guru_dimension){seen->dimensions[d].n, seen->dimensions[d].in,
                                         seen->dimensions[d].out};
    bool split_in = join_parts(seen->in_parts, all, count, false) != PARTS_JOINED;
    bool split_out = join_parts(seen->out_parts, all, count, true) != PARTS_JOINED;
    if (seen->kind == SEEN_C2C && split_in != split_out)
        return FAIL(error, "it is planar on one side only");
    /* Swapping the parts is how FFTW's split interface goes backward. */
    bool backward = seen->kind == SEEN_C2C && !split_in && seen->in_parts == PARTS_SWAPPED;
    struct guru guru = {seen->rank, seen->loop_count, all, all + seen->rank, split_in || split_out};
    drop_unit_dimensions(&guru, all, seen->kind);
    order_dimensions(all, guru.rank, seen->kind);
    *problem = (struct fc_problem){.in_place = seen->in_place != 0};
    return set_word(problem, AXIS_KIND, kind_word(backward ? SEEN_C2C_INVERSE : seen->kind),
                    error) &&
           set_word(problem, AXIS_PRECISION, precision_word(seen), error) &&
           problem_from_guru(problem, &guru, error);
}

/* "r2hc double 64x32 batch 4", whether or not it can be expressed. */
static struct phrase seen_phrase(const struct seen_transform *seen) {
    struct phrase phrase = {""};
    text_append(phrase.text, sizeof phrase.text, "%s %s", kind_word(seen->kind),
                precision_word(seen));
    for (size_t d = 0; is_whole(seen) && d < seen->rank + seen->loop_count; d++)
        text_append(phrase.text, sizeof phrase.text, "%s%" PRId64,
                    d == seen->rank ? " batch "
                    : d == 0        ? " "
                                    : "x",
                    seen->dimensions[d].n);
    return phrase;
}

static void describe_usage(struct usage *usage, const struct seen_transform *seen) {
    static const char *const libraries[] = {"fftw", "cufft", "mkl", "numpy", "scipy", "torch"};
    static const struct {
        uint32_t flag;
        const char *word;
    } further[] = {{PLAN_UNALIGNED, "unaligned"},
                   {PLAN_DESTROY_INPUT, "destroy-input"},
                   {PLAN_PRESERVE_INPUT, "preserve-input"},
                   {PLAN_CONSERVE_MEMORY, "conserve-memory"},
                   {PLAN_WISDOM_ONLY, "wisdom-only"}};
    TEXT_COPY(usage->library, seen->library < COUNT_OF(libraries) ? libraries[seen->library] : "");
    usage->threads = seen->threads;
    if (seen->library != SEEN_FFTW)
        return;
    TEXT_COPY(usage->planner, seen->flags & PLAN_ESTIMATE     ? "estimate"
                              : seen->flags & PLAN_EXHAUSTIVE ? "exhaustive"
                              : seen->flags & PLAN_PATIENT    ? "patient"
                                                              : "measure");
    for (size_t i = 0; i < COUNT_OF(further); i++)
        if (seen->flags & further[i].flag)
            text_append(usage->planner, sizeof usage->planner, "+%s", further[i].word);
}

static void add_item(struct workload *workload, struct workload_item item) {
    struct key key = {0};
    size_t number;
    key_add_text(&key, item.text);
    key_add_text(&key, item.usage.library);
    key_add_text(&key, item.usage.planner);
    key_add(&key, &item.usage.threads, sizeof item.usage.threads);
    if (index_add_key(&workload->keys, &key, &number)) {
        item.text = index_key(&workload->keys, number);
        workload->items = grow(workload->items, workload->count, sizeof item);
        workload->items[workload->count++] = item;
    } else {
        workload->items[number].calls += item.calls;
        usage_add(&workload->items[number].usage, &item.usage);
    }
    free(key.text);
    workload->run.busy_s += item.usage.execute_s + item.usage.plan_s;
    workload->run.plan_s += item.usage.plan_s;
    workload->run.left_out_s += item.left_out ? item.usage.execute_s : 0;
}

void workload_add(struct workload *workload, const struct seen_transform *seen, uint64_t calls,
                  struct usage spent) {
    struct fc_problem problem;
    struct error reason;
    char text[sizeof reason.text] = "";
    struct workload_item item = {text, calls, spent,
                                 .left_out = !problem_from_seen(&problem, seen, &reason)};
    if (item.left_out) {
        text_append(text, sizeof text, "%s: %s", seen_phrase(seen).text, reason.text);
    } else {
        describe_usage(&item.usage, seen);
        item.flops =
            (double)problem.batch * transform_flops(problem.kind, problem_points(&problem));
        for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
            if (problem_heading(axis))
                text_append(text, sizeof text, "%s,", axis_text(axis, &problem, NULL).text);
    }
    add_item(workload, item);
}

/* A thread begins or ends. Its load is the part of the time in between that it gave to transforms.
 */
struct event {
    double seconds, load, sign;
};

static int by_moment(const void *left, const void *right) {
    const struct event *a = left, *b = right;
    return ORDER(a->seconds, b->seconds);
}

/* Threads that follow one another add up, and those that work side by side do not. At each moment
 * the load is their mean, in which one that hardly transforms hardly counts. */
static double wall_seconds_of_transforms(const struct tally *tally) {
    size_t threads = MIN(tally->threads, TALLY_THREADS), count = 0;
    struct event *events = allocate(2 * threads + 1, sizeof *events);
    for (const struct thread_span *span = tally->spans; span < tally->spans + threads; span++) {
        double first = (double)span->first_ns * 1e-9, busy = (double)span->busy_ns * 1e-9;
        double last = fmax((double)span->last_ns * 1e-9, first + busy);
        if (busy > 0 && last > first) {
            events[count++] = (struct event){first, busy / (last - first), 1};
            events[count++] = (struct event){last, busy / (last - first), -1};
        }
    }
    qsort(events, count, sizeof *events, by_moment);
    double seconds = 0, active = 0, loads = 0, squares = 0;
    for (const struct event *event = events; event + 1 < events + count; event++) {
        active += event->sign;
        loads = active > 0 ? loads + event->sign * event->load : 0;
        squares = active > 0 ? squares + event->sign * event->load * event->load : 0;
        if (loads > 0 && squares > 0)
            seconds += fmin(squares / loads, 1) * (event[1].seconds - event->seconds);
    }
    free(events);
    return seconds;
}

static void describe_run(struct program_run *run, const struct tally *tally) {
    char *path = text_format("%.*s", TALLY_PATH_BYTES, tally->paths[PATH_OF_FFTW]);
    const char *slash = strrchr(path, '/');
    run->processes = (double)tally->processes;
    run->transform_s = wall_seconds_of_transforms(tally);
    TEXT_COPY(run->fftw_file, slash ? slash + 1 : path);
    TEXT_COPY(run->threading, tally->threading == THREADING_OPENMP     ? "openmp"
                              : tally->threading == THREADING_PTHREADS ? "pthreads"
                                                                       : "");
    free(path);
}

void workload_add_tally(struct workload *workload, const struct tally *tally) {
    static const char *const undescribed[FIRST_TRANSFORM] = {
        [UNKNOWN_PLAN] =
            "unknown transforms: their planner is not watched (such as FFTW's for MPI)",
        [TALLY_FULL] = "further transforms: there was no room for so many different plans",
        [ON_SEVERAL_GPUS] = "cuFFT's transforms on descriptors: they are spread over several GPUs"};
    uint64_t count = FIRST_TRANSFORM + MIN(tally->taken, TALLY_TRANSFORMS - FIRST_TRANSFORM);
    uint64_t stripes = MIN(tally->threads, TALLY_STRIPES);
    for (uint64_t number = 0; number < count; number++) {
        struct usage spent = {.plans = (double)tally->plannings[number].count,
                              .plan_s = (double)tally->plannings[number].ns * 1e-9};
        uint64_t calls = 0;
        for (uint64_t stripe = 0; stripe < stripes; stripe++) {
            const struct executions *counts = &tally->executions[stripe][number];
            calls += counts->calls;
            spent.execute_s += (double)counts->sampled_ns * 1e-9 * (double)counts->calls /
                               (double)MAX(counts->sampled_calls, 1);
        }
        if (number < FIRST_TRANSFORM)
            add_item(workload, (struct workload_item){undescribed[number], calls, spent, 0, true});
        else if (calls || spent.plans > 0)
            workload_add(workload, &tally->transforms[number], calls, spent);
    }
    describe_run(&workload->run, tally);
}

/* A call to cuFFT only starts the work, so its time says little. */
static double seconds_of(const struct workload_item *item) {
    return strcmp(item->usage.library, "cufft") == 0 ? 0
                                                     : item->usage.execute_s + item->usage.plan_s;
}

static int by_weight(const void *left, const void *right) {
    const struct workload_item *a = left, *b = right;
    int order = ORDER(a->left_out, b->left_out);
    if (!order)
        order = ORDER(seconds_of(b), seconds_of(a));
    if (!order)
        order = ORDER(b->flops * (double)b->calls, a->flops * (double)a->calls);
    return order ? order : strcmp(a->text, b->text);
}

void workload_sort(struct workload *workload) {
    size_t kept = 0;
    for (size_t i = 0; i < workload->count; i++)
        if (workload->items[i].calls)
            workload->items[kept++] = workload->items[i];
    workload->count = kept;
    if (kept)
        qsort(workload->items, kept, sizeof *workload->items, by_weight);
}

const char *const usage_headings[USAGE_COLUMNS] = {"library", "planner",    "threads",
                                                   "plans",   "execute_ns", "plan_ns"};

#define LEFT_OUT_REMARK "# left out: "
#define PROGRAM_REMARK "# program: "

static void write_item(const struct workload_item *item, FILE *to) {
    const struct usage *usage = &item->usage;
    if (item->left_out) {
        fprintf(to, LEFT_OUT_REMARK "%" PRIu64 " call%s of %s\n", item->calls,
                item->calls == 1 ? "" : "s", item->text);
        return;
    }
    fprintf(to, "%s%" PRIu64 ",%s,%s,", item->text, item->calls, usage->library, usage->planner);
    if (usage->threads > 0)
        fprintf(to, "%.0f", usage->threads);
    fprintf(to, ",%.0f,%.0f,%.0f\n", usage->plans, usage->execute_s * 1e9, usage->plan_s * 1e9);
}

void workload_write(const struct workload *workload, size_t first, size_t count, FILE *to) {
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
        if (problem_heading(axis))
            fprintf(to, "%s,", problem_heading(axis));
    fputs(columns[COLUMN_CALLS].name, to);
    for (size_t i = 0; i < USAGE_COLUMNS; i++)
        fprintf(to, ",%s", usage_headings[i]);
    putc('\n', to);
    uint64_t others = 0;
    for (size_t i = 0; i < workload->count; i++)
        if (i >= first && i - first < count)
            write_item(&workload->items[i], to);
        else
            others += workload->items[i].calls;
    if (others)
        write_item(&(struct workload_item){"other problems", others, .left_out = true}, to);
    if (workload->run.wall_s > 0)
        fprintf(to, PROGRAM_REMARK "%s\n", program_words(&workload->run).text);
}

void workload_free(struct workload *workload) {
    free(workload->items);
    index_free(&workload->keys);
}

/* NULL unless the line is such a remark, which a spreadsheet may have quoted. */
static const char *after_remark(const char *line, const char *remark) {
    line += *line == '"';
    return strncmp(line, remark, strlen(remark)) == 0 ? line + strlen(remark) : NULL;
}

void read_remark(const char *line, uint64_t *left_out_calls, struct program_run *run) {
    const char *calls = after_remark(line, LEFT_OUT_REMARK);
    const char *words = after_remark(line, PROGRAM_REMARK);
    *left_out_calls += calls ? strtoull(calls, NULL, 10) : 0;
    if (words)
        program_add(run, (struct program_run[]){program_from(words)});
}
