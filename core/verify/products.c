#include "verify/products.h"

#include "base/hash.h"
#include "base/memory.h"
#include "verify/oracle_double.h"
#include "verify/oracle_pairs.h"
#include "verify/pairs.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

enum { RANDOM_TERMS = 4, PROBE_TERMS = 5, MOST_TERMS = PROBE_TERMS };
enum { FEWEST_POINTS = 1 << 22, FEWEST_LINES = 64 };

struct products {
    struct fc_problem problem;
    struct array member; /* the input, or once it is transformed the output */
    size_t terms;
    /* By dimension, each term's factor in turn: n complex numbers, the high parts and then the low.
     * So even a real transform has whole spectra here. */
    double *factors[3];
    /* Each term's last factor again, as a row of the member lies. One scalar more can be read. */
    double *rows;
};

bool products_pay(const struct fc_problem *problem) {
    uint64_t points = problem_points(problem);
    uint64_t longest = MAX(problem->n[0], MAX(problem->n[1], problem->n[2]));
    return points >= FEWEST_POINTS && points / longest >= FEWEST_LINES;
}

static double *factor_of(const struct products *products, uint64_t d, size_t term) {
    return products->factors[d] + 4 * products->problem.n[d] * term;
}

static double *row_of(const struct products *products, size_t term) {
    return products->rows + 2 * (products->member.columns + 1) * term;
}

static struct products *products_create(const struct fc_problem *problem, size_t terms) {
    struct products *products = allocate(1, sizeof *products);
    products->problem = *problem;
    products->terms = terms;
    for (uint64_t d = 0; d < problem->rank; d++)
        products->factors[d] = allocate(4 * problem->n[d] * terms, sizeof(double));
    products->rows = allocate((4 * problem->n[problem->rank - 1] + 2) * terms, sizeof(double));
    return products;
}

void products_free(struct products *products) {
    if (!products)
        return;
    for (size_t d = 0; d < 3; d++)
        free(products->factors[d]);
    free(products->rows);
    free(products);
}

static void lay_out_rows(struct products *products, enum side side) {
    const struct fc_problem *problem = &products->problem;
    struct arrays arrays = arrays_of(problem, &(struct scenario){0});
    products->member = side == SIDE_IN ? arrays.in : arrays.out;
    uint64_t last = problem->rank - 1, columns = products->member.columns;
    uint64_t step = side_is_real(problem, side) ? 2 : 1;
    for (size_t term = 0; term < products->terms; term++) {
        const double *high = factor_of(products, last, term), *low = high + 2 * problem->n[last];
        double *row = row_of(products, term);
        for (uint64_t i = 0; i < columns; i++) {
            row[i] = high[step * i];
            row[columns + 1 + i] = low[step * i];
        }
    }
}

/* The oracle along one dimension. */
struct line_transform {
    struct fc_problem problem;
    const struct oracle *oracle;
    void *tables;
    char *slot;
    const double *factor; /* the one in hand */
};

static struct line_transform line_transform_of(const struct oracle *oracle, uint64_t kind,
                                               uint64_t n) {
    if (!kind_is_real_to_real(kind))
        kind = kind_is_inverse(kind) ? FC_C2C_INVERSE : FC_C2C;
    struct fc_problem problem = {kind, FC_F64, .batch = 1, .rank = 1, .n = {n, 1, 1}};
    return (struct line_transform){problem, oracle, must(oracle->create(&problem)),
                                   allocate(n + oracle_scratch(&problem), oracle->complex_bytes),
                                   NULL};
}

static void line_transform_free(struct line_transform *line) {
    line->oracle->destroy(line->tables);
    free(line->slot);
}

static void factor_values(const void *context, uint64_t first, size_t count, double *values) {
    const struct line_transform *line = context;
    uint64_t step = kind_is_real_to_real(line->problem.kind) ? 2 : 1;
    for (size_t i = 0; i < count; i++)
        values[i] = line->factor[step * (first + i)];
}

static bool transform_factor(struct line_transform *line, double *factor, bool check) {
    uint64_t n = line->problem.n[0];
    line->factor = factor;
    bool sound =
        line->oracle->compute(line->tables, &(struct signal){line, factor_values, NULL}, line->slot,
                              line->slot + n * line->oracle->complex_bytes, check);
    if (!kind_is_real_to_real(line->problem.kind))
        oracle_read(line->oracle, line->slot, 0, 2 * n, factor, factor + 2 * n);
    else
        for (uint64_t k = 0; k < n; k++)
            oracle_read(line->oracle, line->slot, k, 1, factor + 2 * k, factor + 2 * (n + k));
    return sound;
}

bool products_transform(struct products *products) {
    const struct fc_problem *problem = &products->problem;
    bool sound = true;
    for (uint64_t d = 0; d < problem->rank; d++) {
        struct line_transform line =
            line_transform_of(&oracle_in_pairs, problem->kind, problem->n[d]);
        for (size_t term = 0; term < products->terms; term++)
            sound &= transform_factor(&line, factor_of(products, d, term), term == 0);
        line_transform_free(&line);
    }
    lay_out_rows(products, SIDE_OUT);
    return sound;
}

/* Products of real factors are real, and those of Hermitian ones are Hermitian. */
static void make_symmetric(uint64_t kind, uint64_t n, double *factor) {
    for (uint64_t k = 0; k < n; k++) {
        uint64_t mirror = (n - k) % n;
        if (kind_info(kind)->real_in || (kind == FC_C2R && mirror == k)) {
            factor[2 * k + 1] = 0;
        } else if (kind == FC_C2R && mirror < k) {
            factor[2 * k] = factor[2 * mirror];
            factor[2 * k + 1] = -factor[2 * mirror + 1];
        }
    }
}

static double modulus(const double *number) {
    return sqrt(number[0] * number[0] + number[1] * number[1]);
}

/* Products of random spectra would have a few huge bins, beside which a wrong one might pass. The
 * power 11/16 of each modulus leaves a library's worst error the same share of the largest bin as
 * with plain input. Square roots are rounded alike in every process, which pow need not be. */
static void flatten(uint64_t n, double *spectrum) {
    for (double *bin = spectrum; bin < spectrum + 2 * n; bin += 2) {
        double fourth_root = sqrt(sqrt(modulus(bin)));
        double divisor = fourth_root > 0 ? fourth_root * sqrt(sqrt(fourth_root)) : 1;
        bin[0] /= divisor;
        bin[1] /= divisor;
    }
}

/* The factors share out the type's bits, so that no product or sum is ever rounded. */
static double largest_modulus(const struct fc_problem *problem) {
    double each_term = 2 / type_epsilon(problem->type) / RANDOM_TERMS;
    return round(pow(each_term, 1 / (double)problem->rank));
}

/* Makes it whole multiples of `unit`, with at most `most` of them in its modulus. */
static void round_factor(uint64_t n, double most, double unit, double *factor) {
    double largest = 0;
    for (uint64_t k = 0; k < n; k++)
        largest = fmax(largest, modulus(factor + 2 * k));
    for (uint64_t i = 0; i < 2 * n; i++)
        factor[i] = round(factor[i] / largest * (most - 1)) * unit;
}

struct products *random_products(const struct fc_problem *problem, uint64_t key) {
    struct products *products = products_create(problem, RANDOM_TERMS);
    double most = largest_modulus(problem);
    for (uint64_t d = 0; d < problem->rank; d++) {
        uint64_t n = problem->n[d], kind = problem->kind;
        struct line_transform there = line_transform_of(&oracle_in_double, kind, n);
        struct line_transform back = line_transform_of(&oracle_in_double, kind_undoing(kind), n);
        for (size_t term = 0; term < products->terms; term++) {
            double *factor = factor_of(products, d, term);
            uint64_t own_key = random_at(key, 3 * term + d);
            for (uint64_t i = 0; i < 2 * n; i++)
                factor[i] = (double)(int64_t)random_at(own_key, i) * 0x1p-63;
            make_symmetric(kind, n, factor);
            transform_factor(&there, factor, false);
            flatten(n, factor);
            transform_factor(&back, factor, false);
            make_symmetric(kind, n, factor);
            round_factor(n, most, ldexp(1, 1 - ilogb(most)) / (d ? 1 : 2), factor);
        }
        line_transform_free(&there);
        line_transform_free(&back);
    }
    lay_out_rows(products, SIDE_IN);
    return products;
}

/* As in any probe, each of the six parts has about the same energy. */
struct products *probe_products(const struct fc_problem *problem, uint64_t key) {
    enum { AT_ZERO, AT_NYQUIST, ANYWHERE, STEADY, TONE };
    struct products *products = products_create(problem, PROBE_TERMS);
    for (uint64_t d = 0; d < problem->rank; d++) {
        uint64_t n = problem->n[d];
        bool last = d + 1 == problem->rank;
        double impulse = sqrt((double)n);
        factor_of(products, d, AT_ZERO)[0] = impulse;
        factor_of(products, d, AT_NYQUIST)[last ? n / 2 * 2 : 0] = impulse;
        factor_of(products, d, ANYWHERE)[random_at(key, d) % (n / 2 + 1) * 2] = impulse;
        struct pair tone = pair_of(1, 0), step = root_of_unity(random_at(~key, d) % n, n);
        for (uint64_t k = 0; k < n; k++, tone = pair_tidied(pair_times(tone, step))) {
            factor_of(products, d, STEADY)[2 * k] = !last ? 1 : k % 2 ? 0.25 : 1.75;
            store_two(factor_of(products, d, TONE) + 2 * k, tone.high);
        }
        for (size_t term = 0; term < PROBE_TERMS; term++)
            make_symmetric(problem->kind, n, factor_of(products, d, term));
    }
    lay_out_rows(products, SIDE_IN);
    return products;
}

/* A row is the sum of the last factors, each times a weight. */
struct row_terms {
    size_t count;
    struct pair weights[MOST_TERMS];
    const double *rows[MOST_TERMS];
};

static void find_terms(const struct products *products, uint64_t row, struct row_terms *terms) {
    const struct fc_problem *problem = &products->problem;
    uint64_t slowest = problem->rank == 3 ? row / problem->n[1] : row;
    terms->count = 0;
    for (size_t term = 0; term < products->terms; term++) {
        struct pair weight = pair_of(1, 0);
        for (uint64_t d = 0; d + 1 < problem->rank; d++) {
            const double *high =
                factor_of(products, d, term) + 2 * (d ? row % problem->n[1] : slowest);
            struct pair next = {load_two(high), load_two(high + 2 * problem->n[d])};
            weight = d ? pair_tidied(pair_times(weight, next)) : next;
        }
        if (!products->member.steps.imaginary)
            weight.high[1] = weight.low[1] = 0;
        if (weight.high[0] == 0 && weight.high[1] == 0)
            continue;
        terms->weights[terms->count] = weight;
        terms->rows[terms->count++] = row_of(products, term);
    }
}

/* Under a real weight, two real numbers behave as one complex one. These two functions take an even
 * count. */
static void add_in_pairs(const struct row_terms *terms, uint64_t to_low, uint64_t column,
                         size_t count, double *high, double *low) {
    for (size_t i = 0; i < count; i += 2) {
        struct pair sum = pair_of(0, 0);
        for (size_t term = 0; term < terms->count; term++) {
            const double *from = terms->rows[term] + column + i;
            struct pair value = {load_two(from), load_two(from + to_low)};
            sum = pair_plus(sum, pair_times(value, terms->weights[term]));
        }
        sum = pair_tidied(sum);
        store_two(high + i, sum.high);
        store_two(low + i, sum.low);
    }
}

static void add_in_doubles(const struct row_terms *terms, uint64_t column, size_t count,
                           double *sums) {
    memset(sums, 0, count * sizeof *sums);
    for (size_t term = 0; term < terms->count; term += 2) {
        size_t next = MIN(term + 1, terms->count - 1);
        two_doubles u = terms->weights[term].high;
        two_doubles v = terms->weights[next].high * (double)(next - term);
        two_doubles u_re = {u[0], u[0]}, u_im = {u[1], -u[1]};
        two_doubles v_re = {v[0], v[0]}, v_im = {v[1], -v[1]};
        const double *one = terms->rows[term] + column, *other = terms->rows[next] + column;
        for (size_t i = 0; i < count; i += 2) {
            two_doubles a = load_two(one + i), b = load_two(other + i);
            two_doubles along = u_re * a + v_re * b, across = u_im * a + v_im * b;
            store_two(sums + i, load_two(sums + i) + along + (two_doubles){across[1], across[0]});
        }
    }
}

static void add_terms(const struct row_terms *terms, uint64_t columns, uint64_t column,
                      size_t count, double *high, double *low) {
    if (low)
        add_in_pairs(terms, columns + 1, column, count, high, low);
    else
        add_in_doubles(terms, column, count, high);
}

void products_read(const struct products *products, uint64_t first, size_t count, double *high,
                   double *low) {
    uint64_t columns = products->member.columns;
    for (size_t done = 0, run; done < count; done += run) {
        struct row_terms terms;
        uint64_t column = (first + done) % columns;
        run = MIN(count - done, columns - column);
        find_terms(products, (first + done) / columns, &terms);
        add_terms(&terms, columns, column, run & ~(size_t)1, high + done, low ? low + done : NULL);
        if (run % 2) {
            double two_high[2], two_low[2];
            add_terms(&terms, columns, column + run - 1, 2, two_high, low ? two_low : NULL);
            high[done + run - 1] = two_high[0];
            if (low)
                low[done + run - 1] = two_low[0];
        }
    }
}
