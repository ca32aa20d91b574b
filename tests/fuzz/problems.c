/* Takes the input as a --problems file, and expands it. Beyond crashes and leaks, it checks the
 * rules of layouts on every problem. */
#include "../unit/layout-rules.h"
#include "cli/problems_file.h"
#include "sweep/footprint.h"
#include "sweep/sweep.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MOST_CHECKED = 64 };

static void check_problems(const struct sweep *sweep) {
    for (size_t i = 0; i < sweep->problem_count && i < MOST_CHECKED; i++) {
        const struct fc_problem *problem = &sweep->problems[i];
        const char *broken = broken_layout_rule(problem);
        if (!broken && footprint_of(problem, sweep->scenarios).shared_bytes >> 60)
            broken = "a buffer's size does not overflow";
        if (broken) {
            printf("broken for %s: %s\n", problem_phrase(problem).text, broken);
            fflush(stdout);
            abort();
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
    int file = memfd_create("problems", 0);
    if (write(file, data, bytes) != (ssize_t)bytes)
        abort();
    char path[64], *flags[AXIS_COUNT] = {0};
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    struct axes axes = {0};
    struct sweep sweep = {0};
    struct recording recording = {0};
    struct error error;
    /* Many scenarios, so that a long range is refused before it is expanded. */
    axes_read(&axes, "batch=3 io=input,roundtrip lanes=1..16+1 cache=warm,cold");
    axes_add_defaults(&axes);
    if (read_problems(path, flags, &axes, &recording, &error) &&
        sweep_expand(&axes, &sweep, &error))
        check_problems(&sweep);
    sweep_free(&sweep);
    recording_free(&recording);
    axes_free(&axes);
    close(file);
    return 0;
}
