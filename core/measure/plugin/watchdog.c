#include "measure/plugin/watchdog.h"

#include "base/clock.h"
#include "base/memory.h"
#include "protocol/lines.h"
#include "system/system.h"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { WATCH_LIFE_MS = 250, WATCH_MEMORY_MS = 20, LET_OTHERS_SPEAK_MS = 300 };

static int voice = -1;
static _Atomic uint64_t own_rank;
static atomic_bool is_first, memory_is_watched;
static _Atomic int64_t report_at; /* or 0 */

static void tell(int signal, struct failure failure) {
    send_notice(voice, &(struct notice){own_rank, plugin.control->phase, plugin.control->pulse,
                                        signal, failure});
}

static void on_crash(int signal) {
    tell(signal, (struct failure){.status = STATUS_CRASHED});
    raise(signal);
}

/* A worker itself ends without running these handlers. */
static void on_exit_of_plugin(void) {
    tell(0, (struct failure){STATUS_CRASHED, false, "it exited"});
}

static void *watch(void *unused) {
    int phase = PHASE_IDLE;
    for (unsigned pulse = 0;;) {
        /* Without events, poll tells only that the other end is gone. */
        struct pollfd ends[] = {{voice, 0, 0}, {is_first ? STDIN_FILENO : -1, 0, 0}};
        if (poll(ends, COUNT_OF(ends), memory_is_watched ? WATCH_MEMORY_MS : WATCH_LIFE_MS) > 0)
            _exit(1);
        if (memory_is_watched && spare_memory() < 0) {
            tell(0, (struct failure){STATUS_NO_MEMORY, false,
                                     "stopped before it used up its node's memory"});
            _exit(1);
        }
        if (report_at && clock_now() > report_at) {
            report_at = 0;
            tell(0, plugin.failure);
        }
        if (is_first && plugin.control->phase != PHASE_IDLE &&
            (phase != plugin.control->phase || pulse != plugin.control->pulse))
            tell(0, (struct failure){0});
        phase = plugin.control->phase;
        pulse = plugin.control->pulse;
    }
    return unused;
}

int watchdog_start(void) {
    voice = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t thread;
    if (pthread_create(&thread, NULL, watch, NULL) != 0) {
        refuse(STATUS_FAILED, "cannot start a thread");
        tell(0, plugin.failure);
        _exit(1);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return voice;
}

void watchdog_name(uint64_t rank) {
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    own_rank = rank;
    is_first = rank == 0;
    for (size_t i = 0; i < COUNT_OF(fatal); i++)
        sigaction(fatal[i],
                  &(struct sigaction){.sa_handler = on_crash, .sa_flags = (int)SA_RESETHAND}, NULL);
    atexit(on_exit_of_plugin);
}

void watch_memory(bool watched) {
    memory_is_watched = watched;
}

void report_failure_after(int milliseconds) {
    report_at = milliseconds ? clock_now() + (int64_t)milliseconds * 1000000 : 0;
}

void abandon(bool at_once) {
    fflush(NULL);
    if (!at_once && !is_first) /* what fails on all is said once */
        sleep_ms(LET_OTHERS_SPEAK_MS);
    tell(0, plugin.failure);
    for (;;)
        pause();
}
