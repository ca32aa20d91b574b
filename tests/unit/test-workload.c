/* Whatever the recorder saw, the file that is written holds that and nothing else. */
#include "tap.h"

#include "base/text.h"
#include "cli/problems_file.h"
#include "sweep/sweep.h"
#include "system/system.h"
#include "workload/workload.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TRANSFORMS = 4000 };

static unsigned short state[3] = {1, 2, 3};

static uint32_t below(uint32_t limit) {
    return (uint32_t)nrand48(state) % limit;
}

/* Mostly what steps over all that came before. A program may also write over the tally. */
static int64_t next_stride(int64_t *covered, int64_t n) {
    static const int64_t wild[] = {0, -1, 1, INT64_MAX, INT64_MIN, (int64_t)1 << 39};
    int64_t stride = *covered + (below(3) ? 0 : below(3));
    *covered = stride * n;
    return below(30) ? stride : wild[below(6)];
}

static struct seen_transform make_up(void) {
    struct seen_transform seen = {below(4), below(2) ? below(4) : below(18), below(2),
                                  .rank = below(5), .loop_count = below(4)};
    if (!below(4)) {
        seen.in_parts = below(4);
        seen.out_parts = below(4) ? seen.in_parts : below(4);
    }
    uint32_t count = seen.rank + seen.loop_count, start = below(8);
    int64_t in = 1 + below(2), out = 1 + below(2);
    for (uint32_t d = count; d-- > 0;) {
        int64_t n = 1 + below(6);
        seen.dimensions[(d + start) % count] = (struct seen_dimension){
            below(100) ? n : INT64_MAX, next_stride(&in, n), next_stride(&out, n)};
    }
    if (!below(100))
        seen.loop_count = UINT32_MAX;
    return seen;
}

static void the_file_reads_back_as_what_was_seen(void) {
    static struct fc_problem problems[TRANSFORMS];
    static uint64_t calls[TRANSFORMS];
    struct workload workload = {0};
    struct index distinct = {0};
    struct error error;
    uint64_t left_out = 0;
    for (uint64_t i = 1; i <= TRANSFORMS; i++) {
        struct seen_transform seen = make_up();
        workload_add(&workload, &seen, i,
                     (struct usage){.plans = 1, .execute_s = (double)i * 1e-3, .plan_s = 1e-6});
        if (problem_from_seen(&problems[i - 1], &seen, &error))
            calls[index_add(&distinct, &problems[i - 1], sizeof *problems)] += i;
        else
            left_out += i;
    }
    workload_sort(&workload);
    FILE *file = tmpfile();
    workload_write(&workload, 0, workload.count, file);
    fflush(file);

    char *path = path_of_descriptor(fileno(file)), *flags[AXIS_COUNT] = {0};
    struct axes axes = {0};
    struct sweep sweep = {0};
    struct recording recording = {0};
    axes_add_defaults(&axes);
    if (!EXPECT(read_problems(path, flags, &axes, &recording, &error) &&
                sweep_expand(&axes, &sweep, &error)))
        printf("# %s\n", error.text);
    EXPECT(recording.left_out_calls == left_out);
    EXPECT(distinct.count > TRANSFORMS / 10 && sweep.problem_count == distinct.count);
    for (size_t i = 0; i < sweep.problem_count; i++) {
        size_t number = index_find(&distinct, &sweep.problems[i], sizeof *problems);
        struct usage usage = usage_from(recording_words(&recording, &sweep.problems[i]).text);
        if (!EXPECT(number != NOT_FOUND && sweep.calls[i] == calls[number] &&
                    fabs(usage.execute_s * 1e3 - (double)calls[number]) < 0.01))
            printf("# %s\n", problem_phrase(&sweep.problems[i]).text);
    }
    sweep_free(&sweep);
    recording_free(&recording);
    axes_free(&axes);
    index_free(&distinct);
    workload_free(&workload);
    free(path);
    fclose(file);
}

int main(void) {
    RUN(the_file_reads_back_as_what_was_seen);
    return tap_done();
}
