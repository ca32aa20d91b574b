#include "compare/advice.h"

#include "csv/statistics.h"

#include <string.h>

const struct result *row_at_size(const struct series *series, const struct fc_problem *problem) {
    struct phrase size = size_phrase(problem);
    for (size_t i = 0; i < series->row_count; i++)
        if (strcmp(series->rows[i].size->text, size.text) == 0)
            return &series->rows[i];
    return NULL;
}

struct ratio padding_gain(const struct result *given, const struct result *padded) {
    struct uncertainty uncertainty = uncertainty_of(given, padded);
    return ratio_within(given->time_us / padded->time_us, &uncertainty, MISS_CHANCE);
}

struct recommendation recommend_size(const struct series *series, const struct fc_problem *problems,
                                     size_t count) {
    const struct result *given = row_at_size(series, problems), *best = NULL;
    size_t place = 0;
    for (size_t i = 1; i < count; i++) {
        const struct result *row = row_at_size(series, &problems[i]);
        if (row->good && (!best || row->time_us < best->time_us)) {
            best = row;
            place = i;
        }
    }
    if (!given->good)
        return (struct recommendation){best ? RECOMMEND_NEEDED : RECOMMEND_NONE, place};
    if (!best)
        return (struct recommendation){RECOMMEND_ALONE, 0};
    struct ratio gain = padding_gain(given, best);
    return (struct recommendation){verdict_of(gain) == VERDICT_SLOWER     ? RECOMMEND_PAD
                                   : is_too_noisy(gain) && gain.value > 1 ? RECOMMEND_UNSURE
                                                                          : RECOMMEND_KEEP,
                                   place};
}
