/* ducc's templates behind a C interface. They take minutes to compile, so this header includes
 * nothing of ours. */
#ifndef BACKENDS_DUCC_CALLS_H
#define BACKENDS_DUCC_CALLS_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum ducc_family { DUCC_C2C, DUCC_R2C, DUCC_C2R, DUCC_DCT, DUCC_DST };
enum ducc_outcome { DUCC_DONE, DUCC_NO_MEMORY, DUCC_FAILED };

/* Strides count the array's own elements. */
struct ducc_array {
    void *data;
    size_t shape[5];
    ptrdiff_t stride[5];
};

/* The last `rank` of the arrays' dimensions are transformed. */
struct ducc_problem {
    enum ducc_family family;
    int type; /* of a DCT or DST: 1 to 4 */
    bool forward, single;
    bool by_rows; /* loop over a kept plan for one row, in place of the call on arrays */
    size_t dimensions, rank, threads;
    struct ducc_array in, out;
};

extern const char ducc_build[]; /* the vector instructions that it was compiled for: "avx2" */

/* Whether by_rows can be set. */
bool ducc_has_rows(const struct ducc_problem *problem);

enum ducc_outcome ducc_start_threads(size_t threads);
enum ducc_outcome ducc_plan(const struct ducc_problem *problem, void **plan);
enum ducc_outcome ducc_execute(void *plan, size_t count);
void ducc_destroy(void *plan);
const char *ducc_reason(void); /* for the latest DUCC_FAILED */

#ifdef __cplusplus
}
#endif

#endif
