#include "workload/watched.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "system/paths.h"
#include "system/system.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): only glibc declares it */

enum { EXIT_NOT_RUNNABLE = 126, EXIT_NOT_FOUND = 127, EXIT_SIGNALLED = 128 };
enum { MOST_REASONS = 10 };

static const char *const variables[] = {"LD_PRELOAD", "ASAN_OPTIONS", "PYTHONPATH", TALLY_VARIABLE};

static void append_to_variable(const char *name, const char *item) {
    const char *before = getenv(name);
    char *value = before && *before ? text_format("%s:%s", before, item) : must(strdup(item));
    setenv(name, value, true);
    free(value);
}

static bool preload_recorder(struct error *error) {
    char *path = path_of_recorder();
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        error_set(error, "cannot read %s: %s; install fftcompare again", path, strerror(errno));
    } else {
        if (strpbrk(path, " :$")) { /* LD_PRELOAD has no way to quote these */
            free(path);
            path = path_for_descendants(descriptor);
        }
        append_to_variable("LD_PRELOAD", path);
        /* A program built with AddressSanitizer would refuse to start. */
        append_to_variable("ASAN_OPTIONS", "verify_asan_link_order=0");
    }
    free(path);
    return descriptor >= 0;
}

/* Its sitecustomize must be the first that Python finds. */
static void show_python_the_recorder(void) {
    const char *before = getenv("PYTHONPATH");
    char *folder = path_of_recorder_python();
    char *value = before && *before ? text_format("%s:%s", folder, before) : must(strdup(folder));
    if (!strchr(folder, ':'))
        setenv("PYTHONPATH", value, true);
    free(value);
    free(folder);
}

static bool share_tally(int descriptor, struct error *error) {
    const uint64_t mark = TALLY_MARK;
    if (descriptor < 0 || ftruncate(descriptor, sizeof(struct tally)) != 0 ||
        pwrite(descriptor, &mark, sizeof mark, 0) != sizeof mark)
        return FAIL(error, "cannot make shared memory to count in: %s", strerror(errno));
    char *name = path_for_descendants(descriptor);
    setenv(TALLY_VARIABLE, name, true);
    free(name);
    return true;
}

/* Gives an errno. */
static int start(char *const *words, const sigset_t *mask, pid_t *child) {
    posix_spawnattr_t attributes;
    sigset_t ignored_by_us;
    sigemptyset(&ignored_by_us);
    sigaddset(&ignored_by_us, SIGXFSZ);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, mask);
    posix_spawnattr_setsigdefault(&attributes, &ignored_by_us);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    int failure = posix_spawnp(child, words[0], NULL, &attributes, words, environ);
    posix_spawnattr_destroy(&attributes);
    return failure;
}

/* All but those of job control, and those that a process ignores anyway. */
static sigset_t signals_to_pass_on(void) {
    static const int others[] = {SIGTSTP, SIGTTIN, SIGTTOU, SIGCONT, SIGWINCH, SIGURG};
    sigset_t signals;
    sigfillset(&signals);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        sigdelset(&signals, others[i]);
    return signals;
}

static bool run(char *const *words, struct watched *watched, struct error *error) {
    sigset_t awaited = signals_to_pass_on();
    signal(SIGCHLD, SIG_DFL);
    watched->has_blocked = sigprocmask(SIG_BLOCK, &awaited, &watched->earlier_mask) == 0;
    double cpu_before = own_process_cpu_seconds();
    int64_t began = clock_now();
    pid_t child;
    int status = 0, failure = start(words, &watched->earlier_mask, &child);
    if (failure) {
        watched->status = failure == ENOENT ? EXIT_NOT_FOUND : EXIT_NOT_RUNNABLE;
        return FAIL(error, "cannot run %s: %s", words[0], strerror(failure));
    }
    while (waitpid(child, &status, WNOHANG) == 0) {
        bool was_sent;
        int number = await_signal(&awaited, &was_sent);
        /* What is typed at the terminal has reached the command too. */
        bool typed = !was_sent && (number == SIGINT || number == SIGQUIT);
        if (number > 0 && number != SIGCHLD && !typed)
            kill(child, number);
        watched->told_to_stop |= number == SIGTERM || number == SIGHUP;
    }
    watched->wall_seconds = seconds_since(began);
    watched->cpu_seconds = own_process_cpu_seconds() - cpu_before;
    watched->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    watched->status = watched->signal ? EXIT_SIGNALLED + watched->signal : WEXITSTATUS(status);
    return true;
}

static bool read_tally(int descriptor, struct watched *watched, struct error *error) {
    watched->left_processes = !seal_shared_file(descriptor);
    void *tally = mmap(NULL, sizeof(struct tally), PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (tally == MAP_FAILED)
        return FAIL(error, "cannot read what was counted: %s", strerror(errno));
    watched->tally = tally;
    return true;
}

bool watch_command(char *const *words, bool with_python, struct watched *watched,
                   struct error *error) {
    if (why_programs_cannot_be_watched()) {
        watched->status = EXIT_USAGE;
        return FAIL(error, "%s", why_programs_cannot_be_watched());
    }
    char *earlier[COUNT_OF(variables)];
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i]);
        earlier[i] = value ? must(strdup(value)) : NULL;
    }
    if (with_python)
        show_python_the_recorder();
    int descriptor = shared_file("fftcompare-tally");
    bool ran = share_tally(descriptor, error) && preload_recorder(error) &&
               run(words, watched, error) && read_tally(descriptor, watched, error);
    if (!ran && !watched->status)
        watched->status = EXIT_USAGE;
    if (descriptor >= 0)
        close(descriptor);
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        if (earlier[i])
            setenv(variables[i], earlier[i], true);
        else
            unsetenv(variables[i]);
        free(earlier[i]);
    }
    return ran;
}

void watched_free(struct watched *watched) {
    if (watched->tally)
        munmap((void *)watched->tally, sizeof(struct tally));
    /* Those that came too late to be passed on were meant for the command. */
    sigset_t pending;
    for (int number = 1, taken; watched->has_blocked && number < NSIG; number++)
        if (sigpending(&pending) == 0 && sigismember(&pending, number) == 1)
            sigwait(&pending, &taken);
    if (watched->has_blocked)
        sigprocmask(SIG_SETMASK, &watched->earlier_mask, NULL);
}

void watched_workload(const struct watched *watched, struct workload *workload) {
    workload_add_tally(workload, watched->tally);
    workload_sort(workload);
    workload->run.wall_s = watched->wall_seconds;
    workload->run.cpu_s = watched->cpu_seconds;
    workload->run.transform_s = fmin(workload->run.transform_s, watched->wall_seconds);
}

static void say_why_nothing_was_seen(const struct tally *tally) {
    if (tally->plans)
        say("saw no transforms: the program made plans, but either executed none or fetched its "
            "functions with dlopen and dlsym");
    else if (!tally->loaded)
        say("saw no transforms: the program did not load the recorder. Static linking prevents "
            "that, and so does a set-user-ID program or one for another architecture; a library "
            "that it opens with dlopen is then out of sight too");
    else
        say("saw no transforms through FFTW, cuFFT, oneMKL, NumPy, SciPy or PyTorch. The program "
            "may use another library, have "
            "them built in by static linking, fetch their functions with dlopen and dlsym, or run "
            "them in a process that does not inherit LD_PRELOAD");
}

void watched_say_what_is_amiss(const struct watched *watched, const char *program,
                               const struct workload *workload) {
    if (watched->signal)
        say("%s was ended by signal %d (%s); keeping what it ran until then", program,
            watched->signal, strsignal(watched->signal));
    if (watched->left_processes)
        say("%s left processes running; what they do from now on is not recorded", program);
    if (!workload->count)
        say_why_nothing_was_seen(watched->tally);
    size_t reasons = 0;
    for (size_t i = 0; i < workload->count; i++) {
        const struct workload_item *item = &workload->items[i];
        if (item->left_out && reasons++ < MOST_REASONS)
            say("left out %" PRIu64 " call%s of %s", item->calls, item->calls == 1 ? "" : "s",
                item->text);
    }
    if (reasons > MOST_REASONS)
        say("left out %zu more", reasons - MOST_REASONS);
}
