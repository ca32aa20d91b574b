/* What python/fftcompare_recorder.py calls through ctypes. */
#include "counting.h"
#include "describe.h"
#include "forward.h"

/* `dimensions` are as a guru's: the transform's, and then the loops. */
EXPORTED uint32_t fftcompare_number(const uint32_t facts[5], int rank, int loop_count,
                                    const int64_t *dimensions, const char *interpreter) {
    struct seen_transform transform = {.library = facts[0],
                                       .precision = facts[1],
                                       .kind = facts[2],
                                       .in_place = facts[3],
                                       .threads = facts[4]};
    describe_guru(&transform, rank, INTEGERS(dimensions), loop_count,
                  INTEGERS(dimensions + (ptrdiff_t)3 * rank));
    note_path(PATH_OF_PYTHON, interpreter);
    return number_transform(&transform);
}

EXPORTED void fftcompare_count(uint32_t number, int64_t ns) {
    count_execution(number, ns);
}

/* While it is on, what this thread asks of a library in C is part of a call that Python counts. */
EXPORTED void fftcompare_cover(int on) {
    set_running(on ? LEVEL_PYTHON : LEVEL_NONE);
}
