#include "measure/host_kernels.h"

#include "measure/host_threads.h"
#include "sweep/arrays.h"

#include <string.h>
#include <sys/param.h>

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
