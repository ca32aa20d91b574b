#include "measure/rank.h"

#include "base/clock.h"
#include "measure/plugin/peers.h"
#include "measure/plugin/watchdog.h"
#include "measure/worker.h"
#include "protocol/lines.h"
#include "system/system.h"

#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define SHORTEST_NAP_SECONDS 50e-6
#define LONGEST_NAP_SECONDS 10e-3

/* Intel's OpenMP spins for 200 ms. */
enum { MOST_SPINNING_MS = 300 };

static int64_t idle_since;

/* Waking adds at most a quarter to a wait. */
static void nap(void) {
    double seconds =
        fmin(fmax(seconds_since(idle_since) / 4, SHORTEST_NAP_SECONDS), LONGEST_NAP_SECONDS);
    nanosleep(&(struct timespec){0, (long)(seconds * 1e9)}, NULL);
}

static struct notes hear(struct line_reader *reader) {
    for (enum heard heard; (heard = next_heard(reader)) != HEARD_MESSAGE;)
        if (heard == HEARD_NOTHING && !read_lines(reader)) {
            refuse(STATUS_FAILED, "the launcher must pass its standard input on to rank 0");
            abandon(true);
        }
    return reader->message;
}

static void receive(struct line_reader *reader, struct request *request) {
    if (peers.place.process == 0) {
        struct notes message = hear(reader);
        if (message.bytes != sizeof *request) {
            refuse(STATUS_FAILED, "the launcher does not pass on its standard input unchanged");
            abandon(true);
        }
        memcpy(request, message.data, sizeof *request);
        if (verb_infos[request->verb].has_notes) {
            free(plugin.kept.data);
            plugin.kept = hear(reader);
            reader->message = (struct notes){0};
        }
    }
    idle_since = clock_now();
    peers.group->await_first(nap);
    peers.group->broadcast(request, sizeof *request, 0);
    if (peers.place.process > 0 && verb_infos[request->verb].has_notes)
        plugin.kept.bytes = 0;
}

/* Ranks cannot be stopped between requests, so a rival's turn waits until their threads sleep.
 * Those that never do are another program to it: their time no longer counts as the run's own. */
static double own_seconds_once_quiet(void) {
    static bool never_quiet;
    static double seconds;
    for (int waited = 0; !never_quiet && another_thread_runs(); waited++) {
        sleep_ms(1);
        never_quiet = waited == MOST_SPINNING_MS;
        if (never_quiet && peers.place.process == 0)
            say("warning: the threads of %s's ranks keep running while they have no work, as with "
                "OMP_WAIT_POLICY=active",
                plugin.description.name);
    }
    return seconds = never_quiet ? seconds : own_process_cpu_seconds();
}

static void join(const char *path, uint64_t expected) {
    if (!plugin_load(path, load_shared_object))
        abandon(true);
    peers_join();
    if (peers.place.processes != expected) {
        refuse(STATUS_FAILED,
               "MPI sees %" PRIu64 " of %" PRIu64 " ranks; the launcher must be one for %s, and "
               "have %%n for their number",
               peers.place.processes, expected, plugin.description.device.driver);
        abandon(false);
    }
    if (peers.place.process > 0) /* srun sends the input to all, and waits for it to be read */
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
}

int rank_main(char *const *words) {
    static struct control control = {.phase = PHASE_LOAD, .cpu = -1};
    static struct line_reader reader = {.descriptor = STDIN_FILENO};
    static struct request request;
    static struct reply reply;
    plugin.control = &control;
    int voice = watchdog_start();
    setvbuf(stdout, NULL, _IOLBF, 0);
    join(words[0], strtoull(words[1], NULL, 10));
    bool beside_supervisor = strcmp(words[2], this_machine()->identity.text) == 0;

    while (request.verb != CLOSE) {
        receive(&reader, &request);
        const struct verb_info *verb = &verb_infos[request.verb];
        peers.failure_agreed = false;
        watch_memory(verb->allocates && peers.place_on_node == 0);
        serve(&request, load_shared_object, &reply);
        watch_memory(false);
        if (reply.failure.status != STATUS_OK && !peers.failure_agreed)
            abandon(false);
        double own_seconds = own_seconds_once_quiet();
        reply.cpu_seconds = peers_sum(beside_supervisor ? own_seconds : 0, false);
        enter_phase(PHASE_IDLE);
        if (peers.place.process > 0)
            continue;
        send_in_lines(voice, &reply, reply_bytes(request.verb));
        if (verb->has_notes)
            send_in_lines(voice, plugin.kept.data, plugin.kept.bytes);
    }
    peers.group->stop();
    _exit(0);
}
