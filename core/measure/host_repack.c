#include "measure/host_repack.h"

#include "measure/host_threads.h"
#include "sweep/arrays.h"

#include <string.h>
#include <sys/param.h>

enum { ROWS = FC_LOOPS - 2, COLUMNS = FC_LOOPS - 1 };

/* A transposing tile has few columns: their cache lines are often a power of two apart, and must
 * all stay in one set of the first-level cache while its rows use them up. */
enum { TILE_NUMBERS = 2048, TRANSPOSING_COLUMNS = 8 };

struct tiling {
    const struct fc_kernel *kernel;
    uint64_t rows, columns; /* of a tile */
    uint64_t down, across;  /* tiles */
};

/* In bytes. */
struct walk {
    uint64_t row, column, imaginary;
};

/* It is inlined for each size, and for the steps that a compiler can turn into vector code. */
static inline __attribute__((always_inline)) void copy_row(char *restrict to, struct walk out,
                                                           const char *restrict from,
                                                           struct walk in, uint64_t count,
                                                           size_t size, bool in_parts) {
    enum { RUN = TRANSPOSING_COLUMNS };
    uint64_t i = 0;
#define COPY(at)                                                                                   \
    memcpy(to + (at)*out.column, from + (at)*in.column, size);                                     \
    if (in_parts)                                                                                  \
    memcpy(to + (at)*out.column + out.imaginary, from + (at)*in.column + in.imaginary, size)
    for (; i + RUN <= count; i += RUN)
#pragma GCC unroll 8
        for (uint64_t j = 0; j < RUN; j++) {
            COPY(i + j);
        }
    for (; i < count; i++) {
        COPY(i);
    }
}

static inline __attribute__((always_inline)) void copy_tile(char *to, struct walk out,
                                                            const char *from, struct walk in,
                                                            uint64_t rows, uint64_t columns,
                                                            size_t size) {
    bool in_pairs = in.imaginary == size, out_pairs = out.imaginary == size;
    size_t whole = in.imaginary ? 2 * size : size;
    for (; rows-- > 0; to += out.row, from += in.row)
        if (in_pairs == out_pairs && in.column == whole && out.column == whole &&
            in.imaginary <= size)
            memcpy(to, from, columns * whole);
        else if (!in.imaginary)
            copy_row(to, out, from, in, columns, size, false);
        else if (in_pairs && out_pairs)
            copy_row(to, out, from, in, columns, 2 * size, false);
        else
            copy_row(to, out, from, in, columns, size, true);
}

static void repack_tiles(void *context, uint64_t tile, uint64_t end, unsigned part) {
    (void)part;
    const struct tiling *tiling = context;
    const struct fc_kernel *kernel = tiling->kernel;
    const struct fc_loops *loops = &kernel->loops;
    uint64_t size = scalar_bytes(kernel->in_type);
    struct walk in = {loops->in_step[ROWS] * size, loops->in_step[COLUMNS] * size,
                      loops->in_imaginary * size};
    struct walk out = {loops->out_step[ROWS] * size, loops->out_step[COLUMNS] * size,
                       loops->out_imaginary * size};
    for (; tile < end; tile++) {
        uint64_t column = tile % tiling->across * tiling->columns, rest = tile / tiling->across;
        uint64_t row = rest % tiling->down * tiling->rows;
        const char *from = (const char *)kernel->in + row * in.row + column * in.column;
        char *to = (char *)kernel->out + row * out.row + column * out.column;
        rest /= tiling->down;
        for (int loop = ROWS; rest && loop-- > 0; rest /= loops->count[loop]) {
            from += rest % loops->count[loop] * loops->in_step[loop] * size;
            to += rest % loops->count[loop] * loops->out_step[loop] * size;
        }
        uint64_t rows = MIN(tiling->rows, loops->count[ROWS] - row);
        uint64_t columns = MIN(tiling->columns, loops->count[COLUMNS] - column);
        if (size == 8)
            copy_tile(to, out, from, in, rows, columns, 8);
        else if (size == 4)
            copy_tile(to, out, from, in, rows, columns, 4);
        else
            copy_tile(to, out, from, in, rows, columns, 2);
    }
}

void host_repack(const struct fc_kernel *kernel, unsigned threads) {
    const struct fc_loops *loops = &kernel->loops;
    uint64_t rows = loops->count[ROWS], columns = loops->count[COLUMNS], planes = 1;
    bool transposing = rows > 1 && loops->in_step[ROWS] < loops->in_step[COLUMNS];
    struct tiling tiling = {.kernel = kernel};
    tiling.columns = MIN(columns, transposing && rows > TRANSPOSING_COLUMNS ? TRANSPOSING_COLUMNS
                                  : transposing ? TILE_NUMBERS / rows / 2
                                                : TILE_NUMBERS);
    tiling.rows = TILE_NUMBERS / tiling.columns;
    if (transposing)
        tiling.rows = MIN(tiling.rows, 32);
    tiling.down = howmany(rows, tiling.rows);
    tiling.across = howmany(columns, tiling.columns);
    for (int loop = 0; loop < ROWS; loop++)
        planes *= loops->count[loop];
    uint64_t bytes = planes * rows * columns * 2 * scalar_bytes(kernel->in_type);
    host_for(threads_worth(threads, bytes), planes * tiling.down * tiling.across, repack_tiles,
             &tiling);
}
