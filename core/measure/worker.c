#include "measure/worker.h"

#include "measure/checks/judged_calls.h"
#include "measure/checks/rules.h"
#include "measure/checks/shortcuts.h"
#include "measure/job/data.h"
#include "measure/plugin/loader.h"
#include "measure/plugin/peers.h"
#include "measure/timing/limits.h"
#include "measure/timing/sampling.h"
#include "measure/timing/stream.h"
#include "system/system.h"

#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static bool open_plugin(const struct request *request) {
    unsigned cpus = peers.group ? (unsigned)fmax(peers.cpus, 1) : usable_cpus();
    bool opened = plugin_open(request->open.settings, request->open.device, cpus);
    plugin.description.nodes = peers.nodes;
    plugin.description.oversubscribed = peers.group && peers.cpus < (double)plugin.threads;
    return opened;
}

static bool carry_out(const struct request *request, table_loader *loader, struct job *job,
                      struct sampling *sampling, struct reply *reply) {
    bool done = true;
    switch (request->verb) {
    case LOAD: /* ranks need their plugin before they can hear anything */
        return peers.group || plugin_load(request->load.path, loader);
    case OPEN:
        return open_plugin(request);
    case LIMITS:
        if (request->limits.exchange_bytes)
            return measure_exchange(request->limits.exchange_bytes, request->limits.in_place,
                                    &reply->rates.exchange);
        return measure_limits(&request->limits.scenario, request->limits.host_bytes,
                              request->limits.footprint, &reply->rates);
    case PREPARE:
        return job_prepare(job, &request->prepare, &reply->planning);
    case COMPUTE:
        done = compute(job, sampling, &request->compute) &&
               judge_on_ranks(job, request->compute.occasion, &reply->norms);
        reply->first_seconds = job->first_seconds;
        break;
    case EXPORT:
        return export_output(job, request->export.lane);
    case CALIBRATE:
        reply->heap_bytes = heap_of_a_plan(job);
        done = calibrate(job, request->calibrate, sampling);
        reply->calibration = sampling->found;
        reply->flags = sampling->flags;
        break;
    case TURN:
        return take_turn(job, sampling, request->turn, &reply->turn);
    case STREAM:
        return run_stream(job, sampling, &request->stream, &reply->stream);
    case SUSTAIN:
        return sustain(job, sampling);
    case SHORTCUTS:
        return takes_no_shortcuts(job, sampling);
    case RULES:
        return check_rules(job, request->rules.with_leaks);
    default:
        job_release(job);
        if (request->verb == CLOSE)
            plugin_close();
    }
    return done;
}

void serve(const struct request *request, table_loader *loader, struct reply *reply) {
    static struct job job;
    static struct sampling sampling;
    memset(reply, 0, reply_bytes(request->verb));
    plugin.failure = (struct failure){0};
    plugin.repacked_on_clock = false;
    threads_resume(plugin.control->cpu);
    carry_out(request, loader, &job, &sampling, reply);
    reply->failure = plugin.failure;
    if (plugin.repacked_on_clock)
        flags_set(&reply->flags, ROW_FLAG_ADAPTED);
    if (verb_infos[request->verb].starts)
        reply->description = plugin.description;
    if (plugin.description.device.type == FC_CPU)
        threads_pause();
    fflush(NULL);
}

int fftcompare_worker(table_loader *loader) {
    static struct request request;
    static struct reply reply;
    plugin.in_python = loader != load_shared_object;
    plugin.control = mmap(NULL, sizeof *plugin.control, PROT_READ | PROT_WRITE, MAP_SHARED,
                          SHARED_DESCRIPTOR, 0);
    if (plugin.control == MAP_FAILED) {
        say(WORKER_ARGUMENT " is for fftcompare's own use");
        return EXIT_USAGE;
    }
    plugin.control->serving = true;
    for (int descriptor = SOCKET_DESCRIPTOR; descriptor <= NOTES_DESCRIPTOR; descriptor++)
        fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    setvbuf(stdout, NULL, _IOLBF, 0);

    while (request.verb != CLOSE &&
           message_receive(SOCKET_DESCRIPTOR, &request, sizeof request) > 0) {
        bool has_notes = verb_infos[request.verb].has_notes;
        if (has_notes)
            notes_read(NOTES_DESCRIPTOR, &plugin.kept);
        serve(&request, loader, &reply);
        enter_phase(PHASE_IDLE);
        if (has_notes)
            notes_write(NOTES_DESCRIPTOR, plugin.kept);
        message_send(SOCKET_DESCRIPTOR, &reply, reply_bytes(request.verb));
    }
    _exit(0); /* libraries' exit handlers have nothing left to do for us, and some hang */
}

int worker_main(void) {
    return fftcompare_worker(load_shared_object);
}
