/* The oracle's cosine and sine transforms. With M = n + extra, the sum in
 * sweep/problem.h is the real or the imaginary part of a complex transform of length 2M, turned
 * before and after. Real numbers are held as complex ones. */
#include "verify/oracle_line.h"

/* One dimension. Angles count in units of pi / 4M, of which all are whole multiples. */
struct cosine_line {
    const struct cosine *cosine;
    uint64_t length, period;
    struct roots roots;
};

static bool cosine_create(struct cosine_line *line, uint64_t kind, uint64_t length) {
    *line =
        (struct cosine_line){&kind_info(kind)->cosine, length, .period = kind_period(kind, length)};
    return roots_create(&line->roots, 8 * line->period);
}

static number weighted(const struct cosine_line *line, uint64_t j, number x) {
    uint64_t twice_place = 2 * j + line->cosine->twice_a;
    return twice_place == 0 || twice_place == 2 * line->period ? x : plus(x, x);
}

static number cosine_part(const struct cosine_line *line, number x) {
    return real_part(line->cosine->sine ? turned(conjugate(x)) : x);
}

/* `complex_line` has length 2M. */
static void cosine_along(const struct cosine_line *line, const struct line *complex_line,
                         uint64_t stride, uint64_t points, number *x, number *scratch) {
    uint64_t twice_a = line->cosine->twice_a, twice_b = line->cosine->twice_b;
    for (number *block = x; block < x + points; block += stride * line->length)
        for (number *start = block; start < block + stride; start++) {
            memset(scratch, 0, complex_line->length * sizeof *scratch);
            for (uint64_t j = 0; j < line->length; j++)
                scratch[j] = times(weighted(line, j, start[j * stride]),
                                   root(&line->roots, 2 * j * twice_b));
            line_transform(complex_line, scratch);
            for (uint64_t k = 0; k < line->length; k++) {
                number turn = root(&line->roots, twice_a * (2 * k + twice_b));
                start[k * stride] = cosine_part(line, times(scratch[k], turn));
            }
        }
}

/* One output by the definition, over the dimensions from `line` on, which span `points` numbers. */
static number cosine_sum(const struct cosine_line *line, const struct cosine_line *end,
                         uint64_t points, uint64_t bin, const number *x) {
    if (line == end)
        return *x;
    uint64_t stride = points / line->length, turn = 8 * line->period;
    uint64_t twice_bin = 2 * (bin / stride) + line->cosine->twice_b;
    uint64_t angle = line->cosine->twice_a * twice_bin;
    number total = number_of(0, 0), block = total;
    for (uint64_t j = 0; j < line->length; j++) {
        number term = times(cosine_part(line, root(&line->roots, angle)),
                            cosine_sum(line + 1, end, stride, bin % stride, x + j * stride));
        block = plus(block, weighted(line, j, term));
        angle += 2 * twice_bin;
        angle -= angle >= turn ? turn : 0;
        if (j % 1024 == 1023) {
            total = plus(total, block);
            block = number_of(0, 0);
        }
    }
    return plus(total, block);
}
