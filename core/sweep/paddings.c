#include "sweep/paddings.h"

#include "base/memory.h"
#include "sweep/layouts.h"
#include "sweep/sizes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* A guess at what each factor of a length adds to the time for a point. It only sets the order. */
static const struct radix {
    uint64_t prime;
    double cost;
} radices[] = {{2, 1}, {3, 2.4}, {5, 2.7}, {7, 3.7}, {11, 5.5}, {13, 5.8}};
#define ODD_PENALTY 1.5 /* vector code, and the halving of real data, want an even length */

/* Many people pad to a power of two, and some libraries have nothing else. So one is always listed:
 * near the front, unless it multiplies the points by more than this. */
#define MODEST_GROWTH 2.5
enum { POWER_OF_TWO_PLACE = 3 };

struct choice {
    uint64_t n[3]; /* for one dimension, only the first */
    double cost;
};

/* The cheapest so far, in order. */
struct choices {
    struct choice all[MOST_PADDINGS - 1];
    size_t count;
};

static void offer(struct choices *choices, struct choice choice) {
    size_t at = choices->count;
    choices->count = MIN(at + 1, COUNT_OF(choices->all));
    for (; at > 0 && choices->all[at - 1].cost > choice.cost; at--)
        if (at < choices->count)
            choices->all[at] = choices->all[at - 1];
    if (at < choices->count)
        choices->all[at] = choice;
}

static uint64_t length_with(uint64_t kind, uint64_t period) {
    return (uint64_t)((int64_t)period - kind_info(kind)->cosine.extra);
}

/* Offers `period` times every product of the radices from this one on, if that can replace n. */
static void offer_lengths(uint64_t kind, uint64_t n, uint64_t period, double cost,
                          const struct radix *radix, struct choices *choices) {
    if (radix < radices + COUNT_OF(radices)) {
        for (; period <= kind_period(kind, 2 * n); period *= radix->prime) {
            offer_lengths(kind, n, period, cost, radix + 1, choices);
            cost += radix->cost;
        }
    } else if (period >= kind_period(kind, n)) {
        uint64_t length = length_with(kind, period);
        offer(choices,
              (struct choice){{length}, (double)length * cost * (period % 2 ? ODD_PENALTY : 1)});
    }
}

/* Offers every way to choose the dimensions from `d` on. */
static void offer_shapes(const struct fc_problem *given, const struct choices *lengths, uint64_t d,
                         struct choice shape, struct choices *shapes) {
    if (d == given->rank) {
        shape.cost *= (double)shape.n[0] * (double)shape.n[1] * (double)shape.n[2];
        offer(shapes, shape);
        return;
    }
    for (const struct choice *one = lengths[d].all; one < lengths[d].all + lengths[d].count;
         one++) {
        struct choice longer = shape;
        bool alike = true;
        longer.n[d] = one->n[0];
        longer.cost += one->cost / (double)one->n[0];
        for (uint64_t before = 0; before < d; before++)
            alike &= given->n[before] != given->n[d] || longer.n[before] == longer.n[d];
        if (alike)
            offer_shapes(given, lengths, d + 1, longer, shapes);
    }
}

static struct choice powers_of_two(const struct fc_problem *given) {
    struct choice choice = {{1, 1, 1}, 0};
    for (uint64_t d = 0; d < given->rank; d++) {
        uint64_t period = 1;
        while (period < kind_period(given->kind, given->n[d]))
            period *= 2;
        choice.n[d] = length_with(given->kind, period);
    }
    return choice;
}

static double points_of(const struct choice *choice) {
    return (double)choice->n[0] * (double)choice->n[1] * (double)choice->n[2];
}

/* Leaves out what is no padding, is listed already, or is too large. */
static void add_padding(const struct fc_problem *given, const struct choice *choice,
                        struct fc_problem *padded, size_t *count) {
    bool known = memcmp(given->n, choice->n, sizeof choice->n) == 0;
    for (size_t i = 0; i < *count; i++)
        known |= memcmp(padded[i].n, choice->n, sizeof choice->n) == 0;
    if (known || points_of(choice) * (double)given->batch > (double)MAX_POINTS)
        return;
    struct error ignored;
    padded[*count] = *given;
    memcpy(padded[*count].n, choice->n, sizeof choice->n);
    *count += arrange(&padded[*count], &(struct layout_spec){.name = given->layout_name}, &ignored);
}

size_t list_paddings(const struct fc_problem *given, struct fc_problem padded[MOST_PADDINGS]) {
    struct choices lengths[3] = {0}, shapes = {0};
    for (uint64_t d = 0; d < given->rank; d++)
        if (given->n[d] == 1)
            offer(&lengths[d], (struct choice){{1}, 0});
        else
            offer_lengths(given->kind, given->n[d], 1, 0, radices, &lengths[d]);
    offer_shapes(given, lengths, 0, (struct choice){{1, 1, 1}, 0}, &shapes);

    struct choice power = powers_of_two(given);
    bool modest = points_of(&power) <= MODEST_GROWTH * (double)problem_points(given);
    size_t count = 0;
    for (size_t i = 0; i < shapes.count; i++) {
        if (modest && i == POWER_OF_TWO_PLACE)
            add_padding(given, &power, padded, &count);
        add_padding(given, &shapes.all[i], padded, &count);
    }
    add_padding(given, &power, padded, &count);
    return count;
}
