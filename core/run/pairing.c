#include "run/pairing.h"

#include "base/memory.h"
#include "csv/statistics.h"

#include <math.h>
#include <stdlib.h>

/* How slow the machine was for the turns at this share of the way from the fastest to the slowest:
 * the geometric mean of those turns over their entries' medians. */
static double slowness(const struct turn_times *entries, size_t count, double share) {
    double sum = 0, present = 0;
    for (const struct turn_times *entry = entries; entry < entries + count; entry++)
        if (entry->count) {
            sum +=
                log(entry->sorted_seconds[(size_t)(share * (double)entry->count)] / entry->median);
            present++;
        }
    return exp(sum / present);
}

void pair_turns(const struct turn_times *entries, size_t count, double *paired_seconds) {
    for (size_t i = 0; i < count; i++) {
        size_t turns = entries[i].count;
        double *steadied = allocate(turns, sizeof *steadied);
        for (size_t rank = 0; rank < turns; rank++)
            steadied[rank] = entries[i].sorted_seconds[rank] /
                             slowness(entries, count, ((double)rank + 0.5) / (double)turns);
        paired_seconds[i] = median_of(steadied, turns);
        free(steadied);
    }
}
