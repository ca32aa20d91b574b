#include "run/trials/streams.h"

#include "base/memory.h"
#include "sweep/layouts.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>

/* Without --tail: a second's batches, or as many as a 99th percentile needs if there is time. */
enum { USUAL_SECONDS = 1, MOST_SECONDS = 5, ENOUGH = 100 * FEWEST_BEYOND, PLENTY = 100000 };

static double new_samples(const struct fc_problem *problem) {
    return new_samples_of_member(problem) * (double)problem->batch;
}

double stream_period_seconds(struct stream_wish wish, const struct fc_problem *problem) {
    return wish.rate > 0 ? new_samples(problem) / wish.rate : 0;
}

uint64_t stream_batches(struct stream_wish wish, const struct fc_problem *problem) {
    if (wish.batches || !(wish.rate > 0))
        return wish.batches;
    double each_second = wish.rate / new_samples(problem);
    double batches = fmin(fmax(USUAL_SECONDS * each_second, ENOUGH), PLENTY);
    return (uint64_t)ceil(fmin(batches, MOST_SECONDS * each_second));
}

void measure_stream(struct stream_wish wish, unsigned repeats, struct watch *watch,
                    struct verifier *verifier, struct trial *trial) {
    if (trial->status != STATUS_OK)
        return;
    uint64_t all = stream_batches(wish, trial->problem);
    struct streaming share = {all / repeats + (trial->present_repeat < all % repeats),
                              stream_period_seconds(wish, trial->problem),
                              trial->repeats[trial->present_repeat].seconds};
    if (!share.batches)
        return;
    watch_before_sampling(watch, &trial, 1);
    struct reply reply;
    if (!trial_call(trial, &(struct request){STREAM, .stream = share}, &reply))
        return;
    watch_after_turn(watch, trial, true);
    watch_after_sampling(watch, &trial, 1);

    if (reply.stream.fell_behind)
        flags_set(&trial->flags, ROW_FLAG_FELL_BEHIND);
    if (!trial->stream)
        trial->stream = allocate(1, sizeof *trial->stream);
    struct stream_tally *tally = trial->stream;
    histogram_join(&tally->latencies, &reply.stream.latencies);
    tally->period_seconds = share.period_seconds;
    tally->late_batches += reply.stream.late_batches;
    tally->unpaced_seconds[tally->repeats++] = reply.stream.unpaced_seconds;
    verify_stream(verifier, trial);
}

/* A mean over a short stretch may be lucky, but no stream is faster than the row's own time. */
static double sustained_seconds(const struct trial *trial) {
    double seconds[MAX_REPEATS];
    memcpy(seconds, trial->stream->unpaced_seconds, sizeof seconds);
    return fmax(median_of(seconds, trial->stream->repeats), trial->estimate.median);
}

void describe_stream(const struct trial *trial, struct row *row) {
    const struct stream_tally *tally = trial->stream;
    if (!tally)
        return;
    const struct histogram *latencies = &tally->latencies;
    row_set_number(row, COLUMN_LATENCY_P50_US, histogram_percentile_ns(latencies, 2) / 1e3);
    row_set_number(row, COLUMN_LATENCY_P99_US, histogram_percentile_ns(latencies, 100) / 1e3);
    row_set_number(row, COLUMN_LATENCY_P999_US, histogram_percentile_ns(latencies, 1000) / 1e3);
    row_set_number(row, COLUMN_LATENCY_MAX_US, (double)latencies->most_ns / 1e3);
    row_set_integer(row, COLUMN_LATENCY_SAMPLES, latencies->count);
    if (tally->period_seconds > 0) {
        row_set_number(row, COLUMN_PERIOD_US, tally->period_seconds * US);
        row_set_number(row, COLUMN_HEADROOM, tally->period_seconds / sustained_seconds(trial));
        row_set_integer(row, COLUMN_LATE_BATCHES, tally->late_batches);
    }
}
