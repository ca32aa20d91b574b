/* Seeded properties of the size parser, the expansion, the shards and the median's interval. */
#include "tap.h"

#include "base/hash.h"
#include "base/text.h"
#include "csv/statistics.h"
#include "sweep/footprint.h"
#include "sweep/shapes.h"
#include "sweep/shards.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

static uint64_t state = 20261225;
static struct error error;

static uint64_t from_one_to(uint64_t most) {
    return 1 + random_below(&state, most);
}

static void sizes_survive_a_round_trip(void) {
    for (int i = 0; i < 2000; i++) {
        struct fc_problem written = {.rank = from_one_to(3), .n = {1, 1, 1}}, read = {0};
        for (uint64_t d = 0; d < written.rank; d++)
            written.n[d] = from_one_to((uint64_t)1 << from_one_to(48 / written.rank));
        EXPECT(parse_size(size_phrase(&written).text, &read, &error));
        EXPECT(memcmp(&read, &written, sizeof read) == 0);
    }
    uint64_t count;
    EXPECT(parse_count(" 64K ", "n", &count, &error) && count == 65536);
    EXPECT(parse_count("3^7", "n", &count, &error) && count == 2187);
    EXPECT(!parse_count("18446744073709551617", "n", &count, &error));
}

static void any_text_is_a_valid_shape_or_an_error(void) {
    static const char alphabet[] = "0112248999x^.k.+* -icrb";
    int accepted = 0;
    for (int i = 0; i < 50000; i++) {
        char text[16] = "";
        for (uint64_t length = from_one_to(15); length-- > 0;)
            text[length] = alphabet[random_below(&state, sizeof alphabet - 1)];
        struct shape shape;
        error.text[0] = '\0';
        if (!parse_shape(text, &shape, &error)) {
            EXPECT(error.text[0]);
            continue;
        }
        accepted++;
        const struct range *range = &shape.first_dimension;
        uint64_t last = range_at(range, range_length(range) - 1);
        EXPECT(range->first >= 1 && last <= range->last &&
               range_at(range, range_length(range)) > range->last);
        EXPECT(last <= MAX_POINTS / shape.problem.n[1] / shape.problem.n[2]);
    }
    EXPECT(accepted > 1000);
}

static struct sweep expand(const char *text) {
    struct axes axes = {0};
    struct sweep sweep;
    axes_read(&axes, text);
    axes_add_defaults(&axes);
    EXPECT(sweep_expand(&axes, &sweep, &error));
    axes_free(&axes);
    return sweep;
}

static void a_sweep_is_the_product_without_repeats(void) {
    for (int i = 0; i < 200; i++) {
        uint64_t a = from_one_to(9), b = from_one_to(9), batches = from_one_to(4),
                 lanes = from_one_to(3);
        char *text = text_format(
            "size=1..%" PRIu64 "+1,1..%" PRIu64 "+1 batch=1..%" PRIu64 "+1 lanes=1..%" PRIu64
            "+1 kind=r2c,c2c,R2C io=input,resident host-memory=pageable,pinned cache=cold,warm",
            a, b, batches, lanes);
        struct sweep sweep = expand(text);
        EXPECT(sweep.problem_count == 2 * MAX(a, b) * batches &&
               sweep.scenario_count == 2 * 3 * lanes);
        for (size_t p = 0; p < sweep.problem_count; p++) {
            const struct fc_problem *problem = &sweep.problems[p];
            EXPECT(problem->batch == p % batches + 1 &&
                   problem->n[0] == p / batches % MAX(a, b) + 1);
            EXPECT(problem->kind == (p < sweep.problem_count / 2 ? FC_R2C : FC_C2C));
        }
        size_t on_host = 0;
        for (size_t s = 0; s < sweep.scenario_count; s++) {
            on_host += sweep_scenario(&sweep, s, true, &(struct scenario){0});
            for (size_t t = 0; t < s; t++)
                EXPECT(strcmp(scenario_phrase(&sweep.scenarios[s]).text,
                              scenario_phrase(&sweep.scenarios[t]).text) != 0);
        }
        EXPECT(on_host == 2);
        sweep_free(&sweep);
        free(text);
    }
}

static void shards_differ_by_at_most_one_problem(void) {
    struct sweep sweep = expand("size=2^4..2^20 batch=1,4,16");
    for (unsigned count = 1; count <= 8; count++) {
        unsigned *shards = sweep_shards(&sweep, count);
        uint64_t loads[8] = {0}, lightest = UINT64_MAX;
        for (size_t p = 0; p < sweep.problem_count; p++)
            loads[shards[p]] += problem_cost(&sweep.problems[p]);
        for (unsigned shard = 0; shard < count; shard++)
            lightest = MIN(lightest, loads[shard]);
        for (size_t p = 0; p < sweep.problem_count; p++)
            EXPECT(loads[shards[p]] - problem_cost(&sweep.problems[p]) <= lightest);
        free(shards);
    }
    sweep_free(&sweep);
}

/* The ranks are those of the sign test's tables. */
static void the_interval_has_the_textbook_ranks(void) {
    static const size_t cases[][2] = {{6, 1}, {8, 1}, {9, 2}, {20, 6}, {100, 40}, {2000, 956}};
    for (size_t c = 0; c < 6; c++) {
        static double values[2000];
        size_t count = cases[c][0];
        for (size_t i = 0; i < count; i++)
            values[i] = (double)(count - i);
        struct estimate estimate = estimate_median(values, count);
        EXPECT(estimate.low == (double)cases[c][1] &&
               estimate.high == (double)(count + 1 - cases[c][1]));
        EXPECT(estimate.median == (double)(count + 1) / 2);
    }
}

static void a_cache_of_unknown_size_is_taken_to_be_large(void) {
    struct fc_device_info card = {.memory_bytes = (uint64_t)64 << 30};
    EXPECT(bytes_beyond_caches(&card) >= 2 * 256 << 20 && evictor_bytes(&card) >= 2 * 256 << 20);
    card.cache_bytes = 50 << 20;
    EXPECT(bytes_beyond_caches(&card) == 100 << 20 && evictor_bytes(&card) == 128 << 20);
}

int main(void) {
    RUN(a_cache_of_unknown_size_is_taken_to_be_large);
    RUN(sizes_survive_a_round_trip);
    RUN(any_text_is_a_valid_shape_or_an_error);
    RUN(a_sweep_is_the_product_without_repeats);
    RUN(shards_differ_by_at_most_one_problem);
    RUN(the_interval_has_the_textbook_ranks);
    return tap_done();
}
