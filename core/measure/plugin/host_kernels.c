#include "measure/plugin/host_kernels.h"

#include "measure/plugin/plugin.h"
#include "sweep/arrays.h"

#include <string.h>
#include <sys/param.h>

struct loop {
    uint64_t items, parts;
    parallel_body *body;
    void *context;
};

static void do_part(void *context, uint64_t part) {
    const struct loop *loop = context;
    if (part < loop->parts)
        loop->body(loop->context, loop->items * part / loop->parts,
                   loop->items * (part + 1) / loop->parts, (unsigned)part);
}

void host_for(unsigned threads, uint64_t items, parallel_body *body, void *context) {
    struct loop loop = {items, MIN(threads, items), body, context};
    /* The plan's whole team is asked for, since OpenMP is slow to change a team's size. */
    if (loop.parts <= 1 || !plugin.backend.lend_threads ||
        plugin.backend.lend_threads(MAX(plugin.threads, loop.parts), do_part, &loop) != FC_OK)
        parallel_for(threads, items, body, context);
}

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

/* One copy for AVX2 and one for the baseline; the loader picks. */
#if defined __x86_64__ && defined __GLIBC__
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORISED
#endif

/* Inner loops have a fixed length, which compilers turn into vector code even at -O2. Sums are
 * kept in the data's own type for one BLOCK, and in double beyond it. */
enum { WIDTH = 8, RUN = 32, BLOCK = 256 };

#define DEFINE_CONVERT(name, narrow, real, zero)                                                   \
    VECTORISED static void name(const void *restrict from, void *restrict to, uint64_t count,      \
                                double scale) {                                                    \
        uint64_t i = 0;                                                                            \
        for (; i + RUN <= count; i += RUN)                                                         \
            for (size_t j = 0; j < RUN; j++)                                                       \
                ((real *)to)[i + j] =                                                              \
                    (((const narrow *)from)[i + j] - (real)(zero)) * (real)scale;                  \
        for (; i < count; i++)                                                                     \
            ((real *)to)[i] = (((const narrow *)from)[i] - (real)(zero)) * (real)scale;            \
    }

DEFINE_CONVERT(int16_to_single, int16_t, float, 0)
DEFINE_CONVERT(int16_to_double, int16_t, double, 0)
DEFINE_CONVERT(int8_to_single, int8_t, float, 0)
DEFINE_CONVERT(int8_to_double, int8_t, double, 0)
DEFINE_CONVERT(uint8_to_single, uint8_t, float, 127.5)
DEFINE_CONVERT(uint8_to_double, uint8_t, double, 127.5)

static void convert_part(void *context, uint64_t first, uint64_t end, unsigned part) {
    (void)part;
    const struct fc_kernel *k = context;
    bool single = k->out_type == FC_F32;
    void (*convert)(const void *, void *, uint64_t, double) =
        k->in_type == FC_I16  ? (single ? int16_to_single : int16_to_double)
        : k->in_type == FC_I8 ? (single ? int8_to_single : int8_to_double)
                              : (single ? uint8_to_single : uint8_to_double);
    for (uint64_t count; first < end; first += count) {
        uint64_t at = first;
        count = end - first;
        if (k->out_pitch != k->columns) {
            at = first / k->columns * k->out_pitch + first % k->columns;
            count = MIN(count, k->columns - first % k->columns);
        }
        convert((const char *)k->in + first * scalar_bytes(k->in_type),
                (char *)k->out + at * scalar_bytes(k->out_type), count, k->scale);
    }
}

#define UNROLLED _Pragma("GCC unroll 8")

/* Each run is read whole before it is written, so `to` may be `from`. Unrolling keeps it in
 * registers meanwhile. */
#define DEFINE_MULTIPLY(name, real)                                                                \
    VECTORISED static void name(const void *from, void *to, const void *filter, uint64_t count) {  \
        const real *x = from, *h = filter;                                                         \
        uint64_t i = 0;                                                                            \
        for (; i + WIDTH <= 2 * count; i += WIDTH) {                                               \
            real product[WIDTH];                                                                   \
            UNROLLED for (size_t j = 0; j < WIDTH; j += 2) {                                       \
                product[j] = x[i + j] * h[i + j] - x[i + j + 1] * h[i + j + 1];                    \
                product[j + 1] = x[i + j + 1] * h[i + j] + x[i + j] * h[i + j + 1];                \
            }                                                                                      \
            UNROLLED for (size_t j = 0; j < WIDTH; j++)((real *)to)[i + j] = product[j];           \
        }                                                                                          \
        for (; i < 2 * count; i += 2) {                                                            \
            real re = x[i], im = x[i + 1];                                                         \
            ((real *)to)[i] = re * h[i] - im * h[i + 1];                                           \
            ((real *)to)[i + 1] = im * h[i] + re * h[i + 1];                                       \
        }                                                                                          \
    }

DEFINE_MULTIPLY(multiply_single, float)
DEFINE_MULTIPLY(multiply_double, double)

static void multiply_part(void *context, uint64_t first, uint64_t end, unsigned part) {
    (void)part;
    const struct fc_kernel *k = context;
    uint64_t size = 2 * scalar_bytes(k->in_type);
    for (uint64_t count, column = first % k->columns; first < end; first += count, column = 0) {
        count = MIN(end - first, k->columns - column);
        (k->in_type == FC_F32 ? multiply_single : multiply_double)(
            (const char *)k->in + first * size, (char *)k->out + first * size,
            (const char *)k->filter + column * size, count);
    }
}

/* The summary of bins `first` up to `end` of a row. Only a block that holds a new peak is searched
 * for its bin, which is rare after the first few. */
#define DEFINE_POWER(name, real)                                                                   \
    VECTORISED static struct fc_power_f64 name(const void *row, uint64_t first, uint64_t end) {    \
        long double total = 0;                                                                     \
        struct fc_power_f64 found = {0, -1, first};                                                \
        for (; first < end; first += BLOCK) {                                                      \
            const real *x = (const real *)row + 2 * first;                                         \
            size_t count = MIN(BLOCK, end - first), i = 0;                                         \
            real power[BLOCK], sums[WIDTH] = {0}, peaks[WIDTH] = {0}, sum = 0, peak = 0;           \
            for (; i + WIDTH <= count; i += WIDTH)                                                 \
                for (size_t j = 0; j < WIDTH; j++) {                                               \
                    real re = x[2 * (i + j)], im = x[2 * (i + j) + 1], p = re * re + im * im;      \
                    power[i + j] = p;                                                              \
                    sums[j] += p;                                                                  \
                    peaks[j] = p > peaks[j] ? p : peaks[j];                                        \
                }                                                                                  \
            for (; i < count; i++) {                                                               \
                power[i] = x[2 * i] * x[2 * i] + x[2 * i + 1] * x[2 * i + 1];                      \
                sum += power[i];                                                                   \
                peak = MAX(power[i], peak);                                                        \
            }                                                                                      \
            for (size_t j = 0; j < WIDTH; j++) {                                                   \
                sum += sums[j];                                                                    \
                peak = MAX(peaks[j], peak);                                                        \
            }                                                                                      \
            total += sum;                                                                          \
            if (peak > found.peak) {                                                               \
                size_t place = 0;                                                                  \
                for (i = 0; i < count; i++)                                                        \
                    place = power[i] == peak ? i : place;                                          \
                found = (struct fc_power_f64){0, peak, first + place};                             \
            }                                                                                      \
        }                                                                                          \
        found.sum = (double)total;                                                                 \
        return found;                                                                              \
    }

DEFINE_POWER(power_of_single, float)
DEFINE_POWER(power_of_double, double)

static struct fc_power_f64 power_of(const struct fc_kernel *k, uint64_t row, uint64_t first,
                                    uint64_t end) {
    return k->in_type == FC_F32
               ? power_of_single((float *)k->in + 2 * row * k->columns, first, end)
               : power_of_double((double *)k->in + 2 * row * k->columns, first, end);
}

static void store_power(const struct fc_kernel *k, uint64_t row, struct fc_power_f64 found) {
    if (k->out_type == FC_F64)
        ((struct fc_power_f64 *)k->out)[row] = found;
    else
        ((struct fc_power_f32 *)k->out)[row] =
            (struct fc_power_f32){(float)found.sum, (float)found.peak, found.bin};
}

static void power_of_rows(void *context, uint64_t row, uint64_t end, unsigned part) {
    (void)part;
    const struct fc_kernel *k = context;
    for (; row < end; row++)
        store_power(k, row, power_of(k, row, 0, k->columns));
}

struct split_row {
    const struct fc_kernel *kernel;
    uint64_t row;
    struct fc_power_f64 *parts;
};

static void power_of_part(void *context, uint64_t first, uint64_t end, unsigned part) {
    const struct split_row *split = context;
    split->parts[part] = power_of(split->kernel, split->row, first, end);
}

/* With fewer rows than threads, the threads share each row. */
static void power_of_long_rows(const struct fc_kernel *k, unsigned threads) {
    static struct fc_power_f64 parts[MAX_THREADS];
    for (uint64_t row = 0; row < k->rows; row++) {
        memset(parts, 0, threads * sizeof *parts);
        host_for(threads, k->columns, power_of_part, &(struct split_row){k, row, parts});
        struct fc_power_f64 whole = parts[0];
        for (unsigned i = 1; i < threads; i++) {
            whole.sum += parts[i].sum;
            if (parts[i].peak > whole.peak)
                whole = (struct fc_power_f64){whole.sum, parts[i].peak, parts[i].bin};
        }
        store_power(k, row, whole);
    }
}

void host_kernel(const struct fc_kernel *kernel, unsigned threads) {
    uint64_t items = kernel->rows * kernel->columns, bytes = items * scalar_bytes(kernel->out_type);
    if (kernel->op == FC_CONVERT) {
        host_for(threads_worth(threads, bytes), items, convert_part, (void *)kernel);
        return;
    }
    if (kernel->op == FC_MULTIPLY) {
        host_for(threads_worth(threads, 2 * bytes), items, multiply_part, (void *)kernel);
        return;
    }
    unsigned for_one_row = threads_worth(threads, 2 * bytes / kernel->rows);
    if (kernel->rows < for_one_row)
        power_of_long_rows(kernel, for_one_row);
    else
        host_for(threads_worth(threads, 2 * bytes), kernel->rows, power_of_rows, (void *)kernel);
}
