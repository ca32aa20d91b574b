/* The oracle for one type of complex number. Define `number`, its arithmetic, its relative ROUNDING
 * and the name ORACLE, then include this. Every kind is done with full complex forward transforms;
 * an inverse conjugates before and after. */
#include "base/hash.h"
#include "verify/oracle_cosine.h"

struct tables {
    struct fc_problem problem;
    struct arrays arrays;
    uint64_t points, length; /* of a member, and of its rows */
    struct line lines[3];
    struct cosine_line cosines[3]; /* for a real-to-real kind */
};

static void destroy(void *context) {
    struct tables *tables = context;
    for (size_t d = 0; tables && d < 3; d++) {
        line_destroy(&tables->lines[d]);
        free(tables->cosines[d].roots.coarse);
    }
    free(tables);
}

static void *create(const struct fc_problem *problem) {
    struct tables *tables = calloc(1, sizeof *tables);
    if (!tables)
        return NULL;
    tables->problem = *problem;
    tables->arrays = arrays_of(problem, &(struct scenario){0});
    tables->points = problem_points(problem);
    tables->length = problem->n[problem->rank - 1];
    for (uint64_t d = 0; d < problem->rank; d++) {
        if (!line_create(&tables->lines[d], oracle_line_length(problem, d)) ||
            (kind_is_real_to_real(problem->kind) &&
             !cosine_create(&tables->cosines[d], problem->kind, problem->n[d]))) {
            destroy(tables);
            return NULL;
        }
    }
    return tables;
}

struct loading {
    const struct tables *tables;
    const struct signal *signal;
    uint64_t chunks_a_row;
    number *x;
};

static void load_part(void *context, uint64_t chunk, uint64_t end, unsigned part) {
    (void)part;
    const struct loading *loading = context;
    const struct signal *signal = loading->signal;
    uint64_t columns = loading->tables->arrays.in.columns, kind = loading->tables->problem.kind;
    size_t width = kind_info(kind)->real_in ? 1 : 2;
    double values[CHUNK], sign = kind_is_inverse(kind) ? -1 : 1;
    for (; chunk < end; chunk++) {
        uint64_t row = chunk / loading->chunks_a_row, first = chunk % loading->chunks_a_row * CHUNK;
        number *to = loading->x + row * loading->tables->length + first / width;
        size_t count = MIN(CHUNK, columns - first);
        signal->values(signal->context, row * columns + first, count, values);
        for (size_t i = 0; i < count; i += width)
            *to++ = number_of(values[i], width == 1 ? 0 : sign * values[i + 1]);
    }
}

static void load(const struct tables *tables, const struct signal *signal, number *x) {
    const struct fc_problem *problem = &tables->problem;
    const struct array *in = &tables->arrays.in;
    uint64_t length = tables->length;
    struct loading loading = {tables, signal, howmany(in->columns, CHUNK), x};
    parallel_for(threads_for(tables->points), in->rows * loading.chunks_a_row, load_part, &loading);
    for (uint64_t row = 0; problem->kind == FC_C2R && row < in->rows; row++) {
        const number *mirror = x + mirror_row(problem, row) * length;
        for (uint64_t k = length / 2 + 1; k < length; k++)
            x[row * length + k] = conjugate(mirror[length - k]);
    }
}

/* Neighbouring lines share cache lines, so they are gathered together into a tile. A line that is
 * too long for one goes through the scratch space, which only one thread has. */
enum { TILE = 8192, WIDEST = 8 };

struct pass {
    const struct line *line;
    uint64_t stride;
    number *x, *scratch;
};

static void transform_lines(void *context, uint64_t first, uint64_t end, unsigned part) {
    (void)part;
    const struct pass *pass = context;
    const struct line *line = pass->line;
    uint64_t stride = pass->stride, widest = MIN(MAX(TILE / line->padded, 1), WIDEST);
    number tile[TILE], *room = line->padded <= TILE ? tile : pass->scratch;
    for (uint64_t i = first, width; i < end; i += width) {
        number *start = pass->x + i / stride * stride * line->length + i % stride;
        width = MIN(MIN(widest, end - i), stride - i % stride);
        if (stride == 1 && !line->filter) {
            line_transform(line, start);
            continue;
        }
        for (uint64_t k = 0; k < line->length; k++)
            for (uint64_t w = 0; w < width; w++)
                room[w * line->padded + k] = start[k * stride + w];
        for (uint64_t w = 0; w < width; w++)
            line_transform(line, room + w * line->padded);
        for (uint64_t k = 0; k < line->length; k++)
            for (uint64_t w = 0; w < width; w++)
                start[k * stride + w] = room[w * line->padded + k];
    }
}

static void transform_along(const struct line *line, uint64_t stride, uint64_t points, number *x,
                            number *scratch) {
    parallel_for(line->padded <= TILE ? threads_for(points) : 1, points / line->length,
                 transform_lines, &(struct pass){line, stride, x, scratch});
}

/* One bin by the definition, over the dimensions from d on, which span `points` numbers. */
static number direct_sum(const struct tables *tables, uint64_t d, uint64_t points, uint64_t bin,
                         const number *x) {
    const struct line *line = &tables->lines[d];
    uint64_t stride = points / line->length, step = 2 * (bin / stride), angle = 0;
    number total = number_of(0, 0), block = total;
    for (uint64_t j = 0; j < line->length; j++) {
        number term =
            stride == 1 ? x[j] : direct_sum(tables, d + 1, stride, bin % stride, x + j * stride);
        block = plus(block, times(term, root(&line->of_twice_length, angle)));
        angle += step;
        angle -= angle >= 2 * line->length ? 2 * line->length : 0;
        if (j % 1024 == 1023) {
            total = plus(total, block);
            block = number_of(0, 0);
        }
    }
    return plus(total, block);
}

enum { CHECKED_BINS = 2 };

struct spot_check {
    const struct tables *tables;
    const number *x;
    uint64_t bins[CHECKED_BINS];
    number sums[CHECKED_BINS];
};

static void sum_directly(void *context, uint64_t first, uint64_t end, unsigned part) {
    (void)part;
    struct spot_check *spot = context;
    const struct tables *tables = spot->tables;
    const struct fc_problem *problem = &tables->problem;
    const struct cosine_line *cosines = tables->cosines;
    for (uint64_t i = first; i < end; i++) {
        uint64_t bin = spot->bins[i] = random_at(tables->points, i) % tables->points;
        spot->sums[i] =
            kind_is_real_to_real(problem->kind)
                ? cosine_sum(cosines, cosines + problem->rank, tables->points, bin, spot->x)
                : direct_sum(tables, 0, tables->points, bin, spot->x);
    }
}

/* Moves the first `columns` scalars of each row together, in the form that oracle_read takes. */
static void store(const struct tables *tables, const struct array *answer, double sign, number *x) {
    enum { DOUBLES = sizeof(number) / sizeof(two_doubles) };
    char *to = (char *)x;
    size_t width = answer->steps.imaginary ? 2 : 1;
    if (DOUBLES == 1 && sign > 0 && answer->columns == 2 * tables->length && width == 2)
        return;
    for (const number *row = x; row < x + tables->points; row += tables->length)
        for (uint64_t k = 0; k < answer->columns / width; k++) {
            struct pair value = to_pair(sign < 0 ? conjugate(row[k]) : row[k]);
            for (size_t part = 0; part < width; part++, to += DOUBLES * sizeof(double))
                memcpy(to, (double[]){value.high[part], value.low[part]}, DOUBLES * sizeof(double));
        }
}

static void transform(const struct tables *tables, number *x, number *scratch) {
    const struct fc_problem *problem = &tables->problem;
    for (uint64_t d = 0, stride = tables->points; d < problem->rank; d++) {
        stride /= problem->n[d];
        if (kind_is_real_to_real(problem->kind))
            cosine_along(&tables->cosines[d], &tables->lines[d], stride, tables->points, x,
                         scratch);
        else
            transform_along(&tables->lines[d], stride, tables->points, x, scratch);
    }
}

/* Conjugates the product, ready for the way back. */
static void apply_filter(const struct tables *tables, const struct signal *signal, number *x) {
    for (uint64_t row = 0, i = 0; i < tables->points; row++)
        for (uint64_t column = 0; column < tables->length; column++, i++) {
            double bin[2];
            signal->filter_bin(signal->context, row, column, bin);
            x[i] = conjugate(times(x[i], number_of(bin[0], bin[1])));
        }
}

static double magnitude(number x) {
    struct pair tidy = to_pair(x);
    return hypot(tidy.high[0], tidy.high[1]);
}

static bool agrees(const struct spot_check *spot) {
    enum { SAMPLED_BINS = 64 };
    double largest = 0, furthest = 0;
    for (uint64_t i = 0; i < SAMPLED_BINS; i++)
        largest = fmax(largest, magnitude(spot->x[i * spot->tables->points / SAMPLED_BINS]));
    for (size_t i = 0; i < CHECKED_BINS; i++)
        furthest += magnitude(minus(spot->x[spot->bins[i]], spot->sums[i]));
    return furthest <= 4096 * ROUNDING * largest;
}

static bool compute(const void *context, const struct signal *signal, void *slot, void *scratch,
                    bool check) {
    const struct tables *tables = context;
    struct spot_check spot = {tables, .x = slot};
    load(tables, signal, slot);
    parallel_for(threads_for(tables->points), check ? CHECKED_BINS : 0, sum_directly, &spot);
    transform(tables, slot, scratch);
    bool sound = !check || agrees(&spot);
    if (signal->filter_bin) {
        apply_filter(tables, signal, slot);
        transform(tables, slot, scratch);
        store(tables, &tables->arrays.in, -1, slot);
    } else {
        store(tables, &tables->arrays.out, tables->problem.kind == FC_C2C_INVERSE ? -1 : 1, slot);
    }
    return sound;
}

const struct oracle ORACLE = {sizeof(number), create, destroy, compute};
