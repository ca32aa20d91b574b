/* The oracle for one type: define REAL, REAL_EPSILON and ORACLE, then include this. Every kind is
 * done with full complex forward transforms; an inverse conjugates before and after. */
#include "base/hash.h"
#include "verify/all_pass.h"
#include "verify/oracle_cosine.h"

struct tables {
    struct input input;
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

static void *create(const struct input *input) {
    struct tables *tables = calloc(1, sizeof *tables);
    if (!tables)
        return NULL;
    tables->input = *input;
    tables->points = problem_points(&input->problem);
    tables->length = input->problem.n[input->problem.rank - 1];
    for (uint64_t d = 0; d < input->problem.rank; d++) {
        if (!line_create(&tables->lines[d], oracle_line_length(&input->problem, d)) ||
            (kind_is_real_to_real(input->problem.kind) &&
             !cosine_create(&tables->cosines[d], input->problem.kind, input->problem.n[d]))) {
            destroy(tables);
            return NULL;
        }
    }
    return tables;
}

struct loading {
    const struct tables *tables;
    uint64_t member, chunks_a_row;
    number *x;
};

static void load_part(void *context, uint64_t chunk, uint64_t end, unsigned part) {
    (void)part;
    const struct loading *loading = context;
    const struct input *input = &loading->tables->input;
    uint64_t columns = input->arrays.in.columns;
    size_t width = kind_info(input->problem.kind)->real_in ? 1 : 2;
    double values[CHUNK], sign = kind_is_inverse(input->problem.kind) ? -1 : 1;
    for (; chunk < end; chunk++) {
        uint64_t row = chunk / loading->chunks_a_row, first = chunk % loading->chunks_a_row * CHUNK;
        number *to = loading->x + row * loading->tables->length + first / width;
        size_t count = MIN(CHUNK, columns - first);
        input_values(input, loading->member, row * columns + first, count, values);
        for (size_t i = 0; i < count; i += width)
            *to++ = (number){values[i], width == 1 ? 0 : sign * values[i + 1]};
    }
}

static void load(const struct tables *tables, uint64_t member, number *x) {
    const struct fc_problem *problem = &tables->input.problem;
    const struct array *in = &tables->input.arrays.in;
    uint64_t length = tables->length;
    struct loading loading = {tables, member, howmany(in->columns, CHUNK), x};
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
    number total = {0, 0}, block = {0, 0};
    for (uint64_t j = 0; j < line->length; j++) {
        number term =
            stride == 1 ? x[j] : direct_sum(tables, d + 1, stride, bin % stride, x + j * stride);
        block = plus(block, times(term, root(&line->of_twice_length, angle)));
        angle += step;
        angle -= angle >= 2 * line->length ? 2 * line->length : 0;
        if (j % 1024 == 1023) {
            total = plus(total, block);
            block = (number){0, 0};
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
    const struct fc_problem *problem = &tables->input.problem;
    const struct cosine_line *cosines = tables->cosines;
    for (uint64_t i = first; i < end; i++) {
        uint64_t bin = spot->bins[i] = random_at(tables->input.key, i) % tables->points;
        spot->sums[i] = kind_is_real_to_real(problem->kind)
                            ? (number){cosine_sum(cosines, cosines + problem->rank, tables->points,
                                                  bin, spot->x),
                                       0}
                            : direct_sum(tables, 0, tables->points, bin, spot->x);
    }
}

static void store(const struct tables *tables, number *x) {
    const struct array *out = &tables->input.arrays.out;
    uint64_t kind = tables->input.problem.kind;
    REAL *scalars = (REAL *)x;
    for (uint64_t row = 1; kind == FC_R2C && row < out->rows; row++)
        memmove(scalars + row * out->columns, x + row * tables->length,
                out->columns * sizeof *scalars);
    for (uint64_t i = 0; kind_info(kind)->real_out && i < tables->points; i++)
        scalars[i] = scalars[2 * i];
    for (uint64_t i = 0; kind == FC_C2C_INVERSE && i < tables->points; i++)
        x[i] = conjugate(x[i]);
}

/* From a whole spectrum to the filtered signal, as it is stored. */
static void convolve(const struct tables *tables, number *x, number *scratch) {
    const struct fc_problem *problem = &tables->input.problem;
    for (uint64_t row = 0, i = 0; i < tables->points; row++)
        for (uint64_t column = 0; column < tables->length; column++, i++) {
            double bin[2];
            filter_bin(&tables->input, row, column, bin);
            x[i] = conjugate(times(x[i], (number){bin[0], bin[1]}));
        }
    for (uint64_t d = 0, stride = tables->points; d < problem->rank; d++) {
        stride /= problem->n[d];
        transform_along(&tables->lines[d], stride, tables->points, x, scratch);
    }
    for (uint64_t i = 0; i < tables->points; i++)
        if (problem->kind == FC_R2C)
            ((REAL *)x)[i] = ((REAL *)x)[2 * i];
        else
            x[i] = conjugate(x[i]);
}

static bool compute(const void *context, uint64_t member, void *slot, void *scratch, bool check) {
    const struct tables *tables = context;
    const struct input *input = &tables->input;
    number *x = slot;
    uint64_t points = tables->points;
    struct spot_check spot = {tables, .x = x};
    size_t checks = check ? CHECKED_BINS : 0;
    const struct cosine_line *cosines =
        kind_is_real_to_real(input->problem.kind) ? tables->cosines : NULL;

    load(tables, member, x);
    parallel_for(threads_for(points), checks, sum_directly, &spot);
    for (uint64_t d = 0, stride = points; d < input->problem.rank; d++) {
        stride /= input->problem.n[d];
        if (cosines)
            cosine_along(&cosines[d], &tables->lines[d], stride, points, x, scratch);
        else
            transform_along(&tables->lines[d], stride, points, x, scratch);
    }
    bool agrees = true;
    for (size_t i = 0; i < checks; i++) {
        number off = minus(x[spot.bins[i]], spot.sums[i]);
        double typical_bin = ldexp(input->unit, input->bits - 1) * sqrt((double)points);
        agrees &= hypot((double)off.re, (double)off.im) <= 4096 * REAL_EPSILON * typical_bin;
    }
    if (input->arrays.filter_bytes)
        convolve(tables, x, scratch);
    else
        store(tables, x);
    return agrees;
}

static void read_scalars(const void *slot, uint64_t first, size_t count, double *high,
                         double *low) {
    for (size_t i = 0; i < count; i++) {
        REAL value = ((const REAL *)slot)[first + i];
        high[i] = (double)value;
        low[i] = (double)(value - (double)value);
    }
}

const struct oracle ORACLE = {sizeof(number), create, destroy, compute, read_scalars};
