#include "measure/worker.h"

#include "measure/checks/judged_calls.h"
#include "measure/checks/rules.h"
#include "measure/checks/shortcuts.h"
#include "measure/job/data.h"
#include "measure/plugin/loader.h"
#include "measure/timing/limits.h"
#include "measure/timing/sampling.h"
#include "measure/timing/stream.h"
#include "system/system.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static bool serve(const struct request *request, table_loader *loader, struct job *job,
                  struct sampling *sampling) {
    switch (request->verb) {
    case LOAD:
        return plugin_load(request->load.path, loader);
    case OPEN:
        return plugin_open(request->open.settings, request->open.device);
    case LIMITS:
        return measure_limits(&request->limits.scenario, request->limits.host_bytes,
                              request->limits.footprint, &plugin.reply->rates);
    case PREPARE:
        return job_prepare(job, &request->prepare);
    case COMPUTE:
        return compute(job, sampling, &request->compute);
    case EXPORT:
        return export_output(job, request->export.lane);
    case CALIBRATE:
        plugin.reply->heap_bytes = heap_of_a_plan(job);
        return calibrate(job, request->calibrate, sampling);
    case TURN:
        return take_turn(job, sampling, request->turn, &plugin.reply->turn);
    case STREAM:
        return run_stream(job, sampling, &request->stream, &plugin.reply->stream);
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
        return true;
    }
}

int fftcompare_worker(table_loader *loader) {
    static struct request request;
    static struct reply reply;
    static struct job job;
    struct sampling sampling = {0};
    plugin.reply = &reply;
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
        size_t bytes = offsetof(struct reply, description);
        memset(&reply, 0, bytes);
        threads_resume(plugin.control->cpu);
        serve(&request, loader, &job, &sampling);
        if (request.verb <= OPEN) {
            reply.description = plugin.description;
            bytes = sizeof reply;
        }
        if (plugin.description.device.type == FC_CPU)
            threads_pause();
        enter_phase(PHASE_IDLE);
        fflush(NULL);
        message_send(SOCKET_DESCRIPTOR, &reply, bytes);
    }
    _exit(0); /* libraries' exit handlers have nothing left to do for us, and some hang */
}

int worker_main(void) {
    return fftcompare_worker(load_shared_object);
}
