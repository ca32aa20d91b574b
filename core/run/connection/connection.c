#include "run/connection/connection.h"

#include "base/clock.h"
#include "base/text.h"
#include "system/system.h"

#include <math.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* The second is far longer than a turn, so that waking disturbs no sample. */
enum { WATCH_MEMORY_MS = 10, WATCH_LIFE_MS = 250, MOST_ATTEMPTS = 5, CLOSING_SECONDS = 5 };

bool connection_prepare(struct connection *connection) {
    struct shared_memory *memory = &connection->memory;
    if (!memory->control) {
        memory->file = shared_file("fftcompare");
        if (memory->file < 0 || ftruncate(memory->file, SHARED_OFFSET) != 0)
            return false;
        void *page = mmap(NULL, sizeof *memory->control, PROT_READ | PROT_WRITE, MAP_SHARED,
                          memory->file, 0);
        if (page == MAP_FAILED)
            return false;
        memory->control = page;
    }
    memory->control->phase = PHASE_LOAD;
    memory->control->serving = false;
    return true;
}

bool shared_memory_resize(struct shared_memory *memory, uint64_t bytes) {
    if (bytes == memory->output_bytes)
        return true;
    if (memory->output_bytes)
        munmap(memory->output, memory->output_bytes);
    memory->output_bytes = 0;
    if (ftruncate(memory->file, (off_t)(SHARED_OFFSET + bytes)) != 0)
        return false;
    if (bytes)
        memory->output = mmap(NULL, bytes, PROT_READ, MAP_SHARED, memory->file, SHARED_OFFSET);
    memory->output_bytes = memory->output == MAP_FAILED ? 0 : bytes;
    return memory->output_bytes == bytes;
}

static struct failure end_worker(struct connection *connection) {
    struct failure ending = {.status = STATUS_CRASHED};
    if (connection->transport)
        connection->transport->end(connection, &ending);
    connection->transport = NULL;
    return ending;
}

void connection_end(struct connection *connection) {
    end_worker(connection);
}

void connection_send(struct connection *connection, const struct request *request) {
    connection->transport->send(connection, request);
}

static enum status await_reply(struct connection *connection, enum verb verb, double timeout,
                               struct reply *reply) {
    bool allocates = verb_infos[verb].allocates;
    int slice_ms = allocates ? WATCH_MEMORY_MS : WATCH_LIFE_MS;
    const struct control *control = connection->memory.control;
    unsigned pulse = control->pulse;
    for (double left = timeout;;) {
        int64_t start = clock_now();
        enum arrival arrival = connection->transport->listen(
            connection, verb, (int)fmin(fmax(1e3 * left, 1), slice_ms), reply);
        if (arrival == LAST_REPLY_ARRIVED)
            connection_end(connection);
        if (arrival != NOTHING_YET)
            return arrival == WORKER_GONE ? STATUS_CRASHED : STATUS_OK;
        if (pulse != control->pulse) {
            pulse = control->pulse;
            left = timeout;
            continue;
        }
        if (left <= 0)
            return STATUS_TIMEOUT;
        if (allocates && spare_memory() < 0)
            return STATUS_NO_MEMORY;
        left -= fmin(seconds_since(start), 2e-3 * slice_ms); /* any more was spent suspended */
    }
}

static struct failure explain_silence(struct connection *connection, enum status status) {
    struct failure ending = end_worker(connection), failure = {.status = status};
    const char *phase = phase_name(connection->memory.control->phase);
    if (status == STATUS_CRASHED)
        return ending;
    if (status == STATUS_TIMEOUT)
        text_append(failure.message, sizeof failure.message,
                    "in %s: no answer for %g s (see --timeout)", phase, connection->timeout);
    else
        text_append(failure.message, sizeof failure.message,
                    "in %s: stopped before it used up the host's memory", phase);
    return failure;
}

static bool conclude(struct connection *connection, enum verb verb, enum status status,
                     struct reply *reply) {
    struct failure *failure = &reply->failure;
    struct reply unheard;
    if (status != STATUS_OK)
        *failure = explain_silence(connection, status);
    else if (is_connected(connection) &&
             verb == CLOSE) /* let it end, so that a wrapper can make its report */
        await_reply(connection, verb, fmin(connection->timeout, CLOSING_SECONDS), &unheard);
    else if (is_connected(connection) && connection->transport->pause)
        connection->transport->pause(connection);
    text_make_printable(failure->message);
    connection->given = (struct notes){0};

    bool answered = failure->status == STATUS_OK;
    bool declined = failure->status == STATUS_UNSUPPORTED || failure->status == STATUS_SKIPPED;
    if (verb == CLOSE || (!answered && (verb_infos[verb].starts || !declined)))
        connection_end(connection);
    return answered;
}

bool connection_receive(struct connection *connection, enum verb verb, struct reply *reply) {
    return conclude(connection, verb, await_reply(connection, verb, connection->timeout, reply),
                    reply);
}

static enum status exchange(struct connection *connection, const struct request *request,
                            struct reply *reply) {
    connection_send(connection, request);
    return await_reply(connection, request->verb, connection->timeout, reply);
}

/* Whether the reply has times in it, or a verdict on them. */
static bool rests_on_clock(enum verb verb, enum status status) {
    return verb_infos[verb].timed && (status == STATUS_OK || status == STATUS_IMPLAUSIBLE);
}

bool connection_call(struct connection *connection, const struct request *request,
                     struct reply *reply) {
    enum verb verb = request->verb;
    unsigned suspensions = suspension_count();
    enum status status = exchange(connection, request, reply);
    for (int attempt = 1;
         attempt < MOST_ATTEMPTS && suspensions != suspension_count() && status == STATUS_OK &&
         is_connected(connection) && rests_on_clock(verb, reply->failure.status);
         attempt++) {
        if (verb == PREPARE) {
            status = exchange(connection, &(struct request){.verb = RELEASE}, reply);
            if (status != STATUS_OK || !is_connected(connection) ||
                reply->failure.status != STATUS_OK)
                break;
        }
        suspensions = suspension_count();
        status = exchange(connection, request, reply);
        reply->first_seconds = NAN; /* it was not the first */
    }
    return conclude(connection, verb, status, reply);
}

void connection_give_notes(struct connection *connection, struct notes notes) {
    connection->given = notes;
}

struct notes connection_take_notes(struct connection *connection) {
    struct notes left = connection->left;
    connection->left = (struct notes){0};
    return left;
}

void connection_free(struct connection *connection) {
    struct shared_memory *memory = &connection->memory;
    connection_end(connection);
    if (memory->control) {
        shared_memory_resize(memory, 0);
        munmap(memory->control, sizeof *memory->control);
        close(memory->file);
    }
    free(connection->left.data);
    *connection = (struct connection){0};
}
