#include "measure/timing/stream.h"

#include "base/clock.h"
#include "measure/job/data.h"
#include "measure/job/pipeline.h"
#include "measure/timing/calibration.h"
#include "measure/timing/sampling.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>

/* Batches that fall due at fixed times, whether or not those before them are through. */

struct timetable {
    uint64_t count;
    uint64_t fewest;        /* that are run however far it falls behind */
    double period_seconds;  /* with 0, all are due at once */
    double fastest_seconds; /* no batch is through sooner after it was submitted */
    uint64_t most_together; /* of those that are due, in one submission */
    struct histogram *latencies;
};

struct kept_time {
    uint64_t batches; /* fewer than were asked for, if it was given up */
    uint64_t late_batches;
    double seconds;
};

#define GRACE_SECONDS 0.25

/* Its times are nanoseconds since `origin`. */
struct follower {
    const struct job *job;
    const struct timetable *table;
    int64_t origin;
    double now, period;
    uint64_t count, submitted;
    uint64_t ready; /* batches that may be submitted before the data needs attention */
    /* Submissions, which take the lanes in rotation. Those from `landed` on are in flight. */
    uint64_t launched, landed;
    struct flight {
        uint64_t batches;
        double earliest_end;
    } flights[MAX_LANES];
    bool overdue;          /* all the batches are due */
    int64_t overdue_since; /* on the clock itself, which never stands still */
    struct kept_time kept;
};

static void read_clock(struct follower *follower) {
    follower->now = (double)(clock_now() - follower->origin);
}

static double due_at(const struct follower *follower, uint64_t batch) {
    return (double)batch * follower->period;
}

/* Nothing may be in flight. */
static bool tend_data(struct follower *follower, struct sampling *sampling) {
    uint64_t lanes = follower->job->scenario.lanes;
    follower->ready = sampling->evict   ? lanes
                      : sampling->burst ? MAX(sampling->burst - lanes, lanes)
                                        : follower->count;
    /* A burst is counted in rounds of the lanes. */
    follower->launched = follower->landed = 0;
    bool ready = make_ready(follower->job, sampling, follower->ready);
    follower->origin = clock_now() - (int64_t)follower->now;
    return ready;
}

static bool launch(struct follower *follower) {
    const struct job *job = follower->job;
    uint64_t lanes = job->scenario.lanes, lane = follower->launched++ % lanes, batches = 1;
    uint64_t most = MIN(MIN(follower->ready, follower->count - follower->submitted),
                        follower->table->most_together);
    while (batches < most && due_at(follower, follower->submitted + batches) <= follower->now)
        batches++;
    follower->flights[lane] =
        (struct flight){batches, follower->now + follower->table->fastest_seconds * 1e9};
    follower->submitted += batches;
    follower->ready -= batches;
    bool submitted = submit_batches(job, &job->lanes[lane], batches);
    if (lanes > 1) /* the next may have fallen due meanwhile */
        read_clock(follower);
    return submitted;
}

static bool land(struct follower *follower) {
    uint64_t lane = follower->landed++ % follower->job->scenario.lanes;
    struct kept_time *kept = &follower->kept;
    if (!wait_for_lane(&follower->job->lanes[lane]))
        return false;
    read_clock(follower);
    for (uint64_t i = 0; i < follower->flights[lane].batches; i++) {
        double latency = follower->now - due_at(follower, kept->batches++);
        histogram_add(follower->table->latencies, (int64_t)(latency + 0.5));
        kept->late_batches += latency > follower->period;
    }
    kept->seconds = follower->now * 1e-9;
    return true;
}

/* The grace starts when this is first seen, so that a long stall is charged to all that it held. */
static void give_up_if_hopeless(struct follower *follower) {
    if (follower->now < due_at(follower, follower->table->count))
        return;
    int64_t clock = follower->origin + (int64_t)follower->now;
    if (!follower->overdue)
        follower->overdue_since = clock;
    follower->overdue = true;
    if ((double)(clock - follower->overdue_since) > GRACE_SECONDS * 1e9 &&
        follower->submitted >= follower->table->fewest)
        follower->count = follower->submitted;
}

/* A wait cannot be interrupted. So none is begun that would surely outlast the next batch's time,
 * as long as there is a lane for that batch. */
static bool take_step(struct follower *follower, struct sampling *sampling) {
    uint64_t lanes = follower->job->scenario.lanes,
             in_flight = follower->launched - follower->landed;
    bool has_room = follower->submitted < follower->count && follower->ready && in_flight < lanes;
    double due = due_at(follower, follower->submitted);
    if (has_room && due <= follower->now)
        return launch(follower);
    if (in_flight && (!has_room || follower->flights[follower->landed % lanes].earliest_end <= due))
        return land(follower);
    if (!follower->ready)
        return tend_data(follower, sampling);
    read_clock(follower); /* it spins, since waking from a sleep would be charged to the backend */
    return true;
}

/* Adds each batch's latency, from when it was due, to the table's. The timetable
 * stands still while data is restored or evicted. A backend that is still behind a quarter of a
 * second after the last batch fell due is given up. */
static bool follow_timetable(const struct job *job, struct sampling *sampling,
                             const struct timetable *table, struct kept_time *kept) {
    struct follower follower = {
        .job = job, .table = table, .period = table->period_seconds * 1e9, .count = table->count};
    bool going = tend_data(&follower, sampling);
    while (going && follower.kept.batches < follower.count) {
        show_life();
        going = take_step(&follower, sampling);
        give_up_if_hopeless(&follower);
    }
    *kept = follower.kept;
    return going;
}

#define WARM_UP_SECONDS 20e-3
/* Generous for reading the clock and keeping count, which a timetable does for each submission. */
#define BOOKKEEPING_SECONDS 100e-9

enum { WARM_UP_ROUNDS = 8, WORK_OVER_WAIT = 50 };

/* Each is waited for before the next starts. The lanes take turns. */
static bool one_by_one(const struct job *job, struct sampling *sampling, uint64_t count,
                       struct histogram *latencies, double *fastest) {
    unsigned lanes = job->scenario.lanes;
    for (uint64_t i = 0; i < count; i++) {
        const struct lane *lane = &job->lanes[i % lanes];
        show_life();
        if (lane == job->lanes && !make_ready(job, sampling, lanes))
            return false;
        int64_t start = clock_now();
        if (!submit_batches(job, lane, 1) || !wait_for_lane(lane))
            return false;
        double seconds = net_seconds_since(start);
        histogram_add(latencies, llround(seconds * 1e9));
        *fastest = fmin(*fastest, seconds);
    }
    return true;
}

static void forget_latencies(struct streamed *outcome) {
    memset(&outcome->latencies, 0, sizeof outcome->latencies);
}

/* The worker has been stopped. This also finds the least time that a lone batch takes. */
static bool warm_up(const struct job *job, struct sampling *sampling, struct histogram *latencies,
                    double *fastest) {
    int64_t start = clock_now();
    bool going = make_ready(job, sampling, sampling->count) && run_batches(job, sampling->count);
    for (int round = 0;
         going && round < WARM_UP_ROUNDS && (!round || seconds_since(start) < WARM_UP_SECONDS);
         round++)
        going = one_by_one(job, sampling, job->scenario.lanes, latencies, fastest);
    return going;
}

/* A program that is behind submits what is due and waits once, unless it has to refill a buffer for
 * each batch. All are then charged that wait, so no more go together than it takes to hide it. */
static uint64_t most_together(const struct job *job, const struct sampling *sampling,
                              double fastest, double batch_seconds) {
    double wait = fastest - batch_seconds + BOOKKEEPING_SECONDS;
    double enough = fmin(ceil(WORK_OVER_WAIT * wait / batch_seconds), (double)sampling->count);
    bool in_rounds = sampling->evict || (sampling->burst && job->scenario.lanes > 1);
    return job->has_stage[STAGE_UPLOAD] || in_rounds ? 1 : (uint64_t)fmax(enough, 1);
}

/* A mean, so that every stall counts. With lanes, a short run cancels the filling and draining. */
static bool time_unpaced(const struct job *job, struct sampling *sampling, struct timetable table,
                         double *batch_seconds) {
    uint64_t lanes = job->scenario.lanes,
             least = MAX(table.count, 2 * (sampling->short_count + sampling->count));
    struct kept_time short_run = {0}, whole;
    table.period_seconds = 0;
    table.count = table.fewest = lanes > 1 && !sampling->evict ? 2 * lanes : 0;
    if (table.count && !follow_timetable(job, sampling, &table, &short_run))
        return false;
    table.fewest = MAX(2 * short_run.batches, lanes);
    table.count = MAX(least, table.fewest);
    if (!follow_timetable(job, sampling, &table, &whole))
        return false;
    *batch_seconds =
        (whole.seconds - short_run.seconds) / (double)(whole.batches - short_run.batches);
    return true;
}

static bool at_rate(const struct job *job, struct sampling *sampling,
                    const struct streaming *request, double fastest, struct streamed *outcome) {
    struct timetable table = {.count = request->batches,
                              .fewest = 1,
                              .period_seconds = request->period_seconds,
                              .fastest_seconds = fastest,
                              .most_together =
                                  most_together(job, sampling, fastest, request->batch_seconds),
                              .latencies = &outcome->latencies};
    struct kept_time kept;
    if (!time_unpaced(job, sampling, table, &outcome->unpaced_seconds))
        return false;
    forget_latencies(outcome);
    if (!follow_timetable(job, sampling, &table, &kept))
        return false;
    outcome->late_batches = kept.late_batches;
    outcome->fell_behind = kept.batches < table.count;
    return true;
}

bool run_stream(const struct job *job, struct sampling *sampling, const struct streaming *request,
                struct streamed *outcome) {
    double fastest = INFINITY;
    if (!warm_up(job, sampling, &outcome->latencies, &fastest))
        return false;
    forget_latencies(outcome);
    return (request->period_seconds > 0
                ? at_rate(job, sampling, request, fastest, outcome)
                : one_by_one(job, sampling, request->batches, &outcome->latencies, &fastest)) &&
           (job->consumes || export_output(job, job->scenario.lanes - 1));
}
