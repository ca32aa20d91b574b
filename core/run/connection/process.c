#include "run/connection/process.h"

#include "base/clock.h"
#include "base/text.h"
#include "run/connection/spawn.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* The second is far longer than a turn, so that waking disturbs no sample. */
enum { WATCH_MEMORY_MS = 10, WATCH_LIFE_MS = 250, MOST_ATTEMPTS = 5 };

static int common_cpu = -1;

void choose_common_cpu(void) {
    common_cpu = current_cpu();
}

static bool open_shared(struct process *process) {
    if (process->control)
        return true;
    process->shared_file = shared_file("fftcompare");
    process->notes_file = shared_file("fftcompare-notes");
    if (process->shared_file < 0 || process->notes_file < 0 ||
        ftruncate(process->shared_file, SHARED_OFFSET) != 0)
        return false;
    void *page = mmap(NULL, sizeof *process->control, PROT_READ | PROT_WRITE, MAP_SHARED,
                      process->shared_file, 0);
    process->control = page == MAP_FAILED ? NULL : page;
    return process->control;
}

bool process_start(struct process *process, const char *const *host) {
    struct reply *reply = &process->reply;
    int ends[2] = {-1, -1};
    pid_t pid = -1;
    if (open_shared(process) && message_sockets(ends)) {
        process->control->phase = PHASE_LOAD;
        process->control->serving = false;
        pid = spawn_worker(host, ends[1], process->shared_file, process->notes_file,
                           &process->lifeline);
    }
    if (pid < 0) {
        *reply = (struct reply){.status = STATUS_FAILED};
        snprintf(reply->message, sizeof reply->message, "cannot start a worker: %s",
                 strerror(errno));
        close(ends[0]);
    } else {
        process->pid = pid;
        process->socket = ends[0];
    }
    close(ends[1]);
    return pid > 0;
}

static int end_process(struct process *process) {
    int status = group_end(process->pid);
    lifeline_cut(process->lifeline);
    close(process->socket);
    process->pid = 0;
    process->held_bytes = 0;
    return status;
}

void process_kill(struct process *process) {
    if (process->pid)
        end_process(process);
}

void process_send(struct process *process, const struct request *request) {
    process->control->cpu = common_cpu;
    group_set_running(process->pid, true);
    message_send(process->socket, request, sizeof *request); /* a death shows in the reply */
}

static enum status await_reply(const struct process *process, enum verb verb, double timeout) {
    bool allocates = verb == PREPARE || verb == COMPUTE;
    int slice_ms = allocates ? WATCH_MEMORY_MS : WATCH_LIFE_MS;
    struct pollfd watched = {process->socket, POLLIN, 0};
    unsigned pulse = process->control->pulse;
    for (double left = timeout;;) {
        int64_t start = clock_now();
        if (poll(&watched, 1, (int)fmin(fmax(1e3 * left, 1), slice_ms)) > 0)
            return STATUS_OK;
        if (group_lost_leader(process->pid)) /* a child of its may hold the socket open */
            return poll(&watched, 1, 0) > 0 ? STATUS_OK : STATUS_CRASHED;
        if (pulse != process->control->pulse) {
            pulse = process->control->pulse;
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

static void explain_death(struct process *process, enum status status) {
    struct reply *reply = &process->reply;
    int ending = end_process(process), phase = process->control->phase;
    /* A scheduler signals every process of a job. If ours is on its way, no row should be written.
     */
    if (WIFSIGNALED(ending) && WTERMSIG(ending) == SIGTERM)
        sleep_ms(1000);
    char *message = reply->message;
    *reply = (struct reply){.status = status};
    text_append(message, sizeof reply->message, "in %s: ", phase_name(phase));
    if (status == STATUS_TIMEOUT)
        text_append(message, sizeof reply->message, "no answer for %g s (see --timeout)",
                    process->timeout);
    else if (status == STATUS_NO_MEMORY)
        text_append(message, sizeof reply->message, "stopped before it used up the host's memory");
    else if (WIFSIGNALED(ending))
        text_append(message, sizeof reply->message, "killed by signal %d (%s)", WTERMSIG(ending),
                    strsignal(WTERMSIG(ending)));
    else
        text_append(message, sizeof reply->message, "exited with status %d", WEXITSTATUS(ending));
}

static enum status collect_reply(struct process *process, enum verb verb) {
    enum status status = await_reply(process, verb, process->timeout);
    if (status == STATUS_OK &&
        message_receive(process->socket, &process->reply, sizeof process->reply) <
            (ssize_t)offsetof(struct reply, description))
        status = STATUS_CRASHED;
    return status;
}

static bool conclude(struct process *process, enum verb verb, enum status status) {
    struct reply *reply = &process->reply;
    if (status != STATUS_OK)
        explain_death(process, status);
    else if (verb == CLOSE) /* let it end, so that a wrapper can make its report */
        await_reply(process, verb, fmin(process->timeout, 5));
    else
        group_set_running(process->pid, false);
    text_make_printable(reply->message);

    bool answered = reply->status == STATUS_OK;
    bool declined = reply->status == STATUS_UNSUPPORTED || reply->status == STATUS_SKIPPED;
    if (verb > OPEN)
        process->worked_at = clock_now();
    if (verb == CLOSE || (!answered && (verb <= OPEN || !declined)))
        process_kill(process);
    if (verb == RELEASE || (verb == PREPARE && !answered))
        process->held_bytes = 0;
    return answered;
}

bool process_receive(struct process *process, enum verb verb) {
    return conclude(process, verb, collect_reply(process, verb));
}

static enum status exchange(struct process *process, const struct request *request) {
    process_send(process, request);
    return collect_reply(process, request->verb);
}

/* Whether the reply has times in it, or a verdict on them. */
static bool rests_on_clock(enum verb verb, enum status status) {
    bool timed = verb > OPEN && verb != EXPORT && verb < RELEASE;
    return timed && (status == STATUS_OK || status == STATUS_IMPLAUSIBLE);
}

bool process_call(struct process *process, const struct request *request) {
    enum verb verb = request->verb;
    struct plan_notes notes = process->control->notes;
    unsigned suspensions = suspension_count();
    enum status status = exchange(process, request);
    for (int attempt = 1; attempt < MOST_ATTEMPTS && suspensions != suspension_count() &&
                          status == STATUS_OK && rests_on_clock(verb, process->reply.status);
         attempt++) {
        if (verb == PREPARE) {
            status = exchange(process, &(struct request){.verb = RELEASE});
            if (status != STATUS_OK || process->reply.status != STATUS_OK)
                break;
            process->control->notes = notes;
        }
        suspensions = suspension_count();
        status = exchange(process, request);
        process->reply.first_seconds = NAN; /* it was not the first */
    }
    return conclude(process, verb, status);
}

bool process_resize_shared(struct process *process, uint64_t bytes) {
    if (bytes == process->shared_bytes)
        return true;
    if (process->shared_bytes)
        munmap(process->shared, process->shared_bytes);
    process->shared_bytes = 0;
    if (ftruncate(process->shared_file, (off_t)(SHARED_OFFSET + bytes)) != 0)
        return false;
    if (bytes)
        process->shared =
            mmap(NULL, bytes, PROT_READ, MAP_SHARED, process->shared_file, SHARED_OFFSET);
    process->shared_bytes = process->shared == MAP_FAILED ? 0 : bytes;
    return process->shared_bytes == bytes;
}

void process_free(struct process *process) {
    process_kill(process);
    if (process->control) {
        process_resize_shared(process, 0);
        munmap(process->control, sizeof *process->control);
        close(process->shared_file);
        close(process->notes_file);
    }
    *process = (struct process){0};
}
