#include "sweep/shards.h"

#include "base/memory.h"

#include <stdlib.h>
#include <sys/param.h>

uint64_t problem_cost(const struct fc_problem *problem) {
    uint64_t points = problem_points(problem);
    uint64_t passes = (uint64_t)(64 - __builtin_clzll(points));
    /* In thousands of points per pass. A tuned plan costs as much as some tens of transforms, and
     * even the smallest case is sampled for a while. Past the cap, nothing fits in memory. */
    uint64_t work = MIN(points * (problem->batch + 16), (uint64_t)1 << 36) * passes / 1024;
    return 8192 + work * (problem->type == FC_F64 ? 2 : 1);
}

static int dearest_first(const void *a, const void *b, void *problems) {
    size_t i = *(const size_t *)a, j = *(const size_t *)b;
    uint64_t x = problem_cost((struct fc_problem *)problems + i);
    uint64_t y = problem_cost((struct fc_problem *)problems + j);
    return x != y ? (x < y) - (x > y) : (i > j) - (i < j);
}

unsigned *sweep_shards(const struct sweep *sweep, unsigned shard_count) {
    unsigned *shards = allocate(sweep->problem_count, sizeof *shards);
    size_t *order = allocate(sweep->problem_count, sizeof *order);
    uint64_t loads[MAX_SHARDS] = {0};
    for (size_t i = 0; i < sweep->problem_count; i++)
        order[i] = i;
    sort_with(order, sweep->problem_count, sizeof *order, dearest_first, sweep->problems);
    for (size_t i = 0; i < sweep->problem_count; i++) {
        unsigned lightest = 0;
        for (unsigned shard = 1; shard < shard_count; shard++)
            if (loads[shard] < loads[lightest])
                lightest = shard;
        shards[order[i]] = lightest;
        loads[lightest] += problem_cost(&sweep->problems[order[i]]);
    }
    free(order);
    return shards;
}
