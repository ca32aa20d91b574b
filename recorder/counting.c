#include "counting.h"

#include "base/clock.h"
#include "base/hash.h"
#include "map.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

/* Reading the clock twice costs about a five-hundredth of an execution this long. */
enum { ALWAYS_TIMED_NS = 20000, MOST_WEIGHT = 31 };
#define RELAXED memory_order_relaxed

struct tally *tally;
static struct map plans;
static int64_t clock_ns; /* what a span of nothing reads as */
static atomic_bool process_counted;

static _Thread_local struct {
    struct executions *stripe;
    struct thread_span *span;
    uint64_t random;
    enum level running;
    bool in_library;
} own;

static void start_afresh(void) {
    own.stripe = NULL;
    process_counted = false;
}

static void join_tally(void) {
    uint64_t number = own.random = tally->threads++;
    own.span = &tally->spans[number % TALLY_THREADS];
    own.stripe = tally->executions[number % TALLY_STRIPES];
    if (!atomic_exchange(&process_counted, true))
        tally->processes++;
}

static void add_busy_time(int64_t start, int64_t end, int64_t ns) {
    if (!own.stripe)
        join_tally();
    if (!own.span->first_ns)
        own.span->first_ns = start;
    atomic_store_explicit(&own.span->last_ns, end, RELAXED);
    atomic_fetch_add_explicit(&own.span->busy_ns, ns, RELAXED);
}

static int64_t time_the_clock(void) {
    int64_t least = INT64_MAX;
    for (int i = 0; i < 16; i++) {
        int64_t start = clock_now(), ns = clock_now() - start;
        least = MIN(least, ns);
    }
    return least;
}

/* A process may outlive `record`, whose path may by then be another file's. */
static void map_tally(void) {
    const char *path = getenv(TALLY_VARIABLE);
    struct stat about;
    if (!path || stat(path, &about) != 0 || (size_t)about.st_size != sizeof *tally)
        return;
    int descriptor = open(path, O_RDWR | O_CLOEXEC);
    if (descriptor < 0)
        return;
    struct tally *found =
        mmap(NULL, sizeof *tally, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    close(descriptor);
    if (found == MAP_FAILED || found->mark != TALLY_MARK)
        return;
    madvise(found, sizeof *tally, MADV_DONTDUMP);
    pthread_atfork(NULL, NULL, start_afresh);
    clock_ns = time_the_clock();
    tally = found;
    tally->loaded++;
}

/* At the start, before the program can change its environment. Another library's constructor may
 * come here even earlier. */
__attribute__((constructor)) static void attach(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    int saved = errno;
    pthread_once(&once, map_tally);
    errno = saved;
}

void note_path(int which, const char *path) {
    if (tally && !atomic_exchange(&tally->has_path[which], true))
        snprintf(tally->paths[which], TALLY_PATH_BYTES, "%s", path);
}

static uint32_t take_number(const struct seen_transform *transform) {
    uint64_t number = FIRST_TRANSFORM + tally->taken++;
    if (number >= TALLY_TRANSFORMS)
        return TALLY_FULL;
    tally->transforms[number] = *transform;
    return (uint32_t)number;
}

/* A description is whole before its number is in a slot. One that loses a race is never counted. */
uint32_t number_transform(const struct seen_transform *transform) {
    if (!tally)
        return UNKNOWN_PLAN;
    uint32_t fresh = 0;
    for (uint64_t place = digest_bytes(0, transform, sizeof *transform);; place++) {
        _Atomic uint32_t *slot = &tally->slots[place % TALLY_SLOTS];
        uint32_t number = *slot;
        if (!number && !fresh)
            fresh = take_number(transform);
        if (!number &&
            (fresh == TALLY_FULL || atomic_compare_exchange_strong(slot, &number, fresh)))
            return fresh;
        if (memcmp(&tally->transforms[number], transform, sizeof *transform) == 0)
            return number;
    }
}

void remember(struct plan_key plan, uintptr_t value) {
    map_set(&plans, plan.handle, plan.way, value);
}

uintptr_t recall(struct plan_key plan) {
    return map_get(&plans, plan.handle, plan.way);
}

bool enter_library(void) {
    attach();
    if (own.in_library || own.running == LEVEL_PYTHON)
        return false;
    return own.in_library = true;
}

void leave_library(void) {
    own.in_library = false;
}

int64_t end_planning(int64_t start) {
    int64_t end = clock_now();
    if (tally) {
        tally->plans++;
        add_busy_time(start, end, end - start);
    }
    return end - start;
}

void count_planning(uint32_t number, int64_t ns) {
    if (!tally)
        return;
    tally->plannings[number].count++;
    tally->plannings[number].ns += (uint64_t)ns;
}

uint32_t claim_planning(struct plan_key unclaimed, uint32_t number) {
    uintptr_t ns = recall(unclaimed);
    if (ns) {
        remember(unclaimed, 0);
        count_planning(number, (int64_t)ns);
    }
    return number;
}

static struct executions *executions_of(uint32_t number) {
    if (!own.stripe)
        join_tally();
    return &own.stripe[number];
}

struct execution begin_execution(enum level level, uint32_t number) {
    if (!tally || own.running > level || own.in_library)
        return (struct execution){0};
    own.running = level;
    struct executions *counts = executions_of(number);
    uint32_t left = atomic_load_explicit(&counts->until_sample, RELAXED);
    if (left)
        atomic_store_explicit(&counts->until_sample, left - 1, RELAXED);
    return (struct execution){counts, left ? 0 : clock_now()};
}

/* The gaps are random, since a program may take turns between warm data and cold. */
static void add_sample(struct executions *counts, int64_t start, int64_t end) {
    uint32_t weight = MAX(atomic_load_explicit(&counts->weight, RELAXED), 1);
    int64_t ns = MAX(end - start - clock_ns, 1);
    uint32_t gap = ns < ALWAYS_TIMED_NS ? (uint32_t)random_below(&own.random, MOST_WEIGHT) : 0;
    atomic_store_explicit(&counts->weight, gap + 1, RELAXED);
    atomic_store_explicit(&counts->until_sample, gap, RELAXED);
    atomic_fetch_add_explicit(&counts->sampled_calls, weight, RELAXED);
    atomic_fetch_add_explicit(&counts->sampled_ns, (uint64_t)ns * weight, RELAXED);
    add_busy_time(start, end, ns * weight);
}

void end_execution(struct execution execution, bool succeeded) {
    if (!execution.counts)
        return;
    bool counted_within = own.running == LEVEL_NONE;
    own.running = LEVEL_NONE;
    if (!succeeded || counted_within)
        return;
    if (execution.start)
        add_sample(execution.counts, execution.start, clock_now());
    atomic_fetch_add_explicit(&execution.counts->calls, 1, RELAXED);
}

void set_running(enum level level) {
    own.running = level;
}

void count_execution(uint32_t number, int64_t ns) {
    if (!tally)
        return;
    struct executions *counts = executions_of(number);
    int64_t end = clock_now();
    counts->sampled_calls++;
    counts->sampled_ns += (uint64_t)ns;
    counts->calls++;
    add_busy_time(end - ns, end, ns);
}
