#include "verify/pairs.h"

static struct pair quotient(struct pair a, double first, double second) {
    struct pair by = pair_of(first, second), rough = {(a.high + a.low) / by.high, {0, 0}};
    struct pair rest = pair_minus(a, pair_product(rough, by));
    return (struct pair){rough.high, (rest.high + rest.low) / by.high};
}

/* By the series for cos(x) and sin(x) / x, from the nearest quarter turn. */
struct pair root_of_unity(uint64_t k, uint64_t order) {
    enum { TERMS = 11 };
    const struct pair quarter_turn = {{0x1.921fb54442d18p0, 0x1.921fb54442d18p0},
                                      {0x1.1a62633145c07p-54, 0x1.1a62633145c07p-54}};
    uint64_t quarters = (4 * k + order / 2) / order;
    double past = (double)((int64_t)(4 * k) - (int64_t)(quarters * order));
    struct pair angle = pair_tidied(
        pair_product(quarter_turn, quotient(pair_of(past, past), (double)order, (double)order)));
    struct pair square = pair_product(angle, angle), root = pair_of(1, 1);
    for (int j = 2 * TERMS; j > 0; j -= 2)
        root = pair_minus(pair_of(1, 1),
                          quotient(pair_product(square, root), j * (j - 1), j * (j + 1)));
    root = pair_product(root, (struct pair){{1, -angle.high[1]}, {0, -angle.low[1]}});
    for (quarters %= 4; quarters > 0; quarters--)
        root = pair_turned(root);
    return pair_tidied(root);
}
