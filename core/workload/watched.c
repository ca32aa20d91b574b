#include "workload/watched.h"

#include "base/memory.h"
#include "base/text.h"
#include "system/paths.h"
#include "system/system.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): only glibc declares it */

enum { EXIT_NOT_RUNNABLE = 126, EXIT_NOT_FOUND = 127, EXIT_SIGNALLED = 128 };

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

static bool run(char *const *words, struct watched *watched, struct error *error) {
    static const int signals[] = {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
    sigset_t awaited, before;
    sigemptyset(&awaited);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaddset(&awaited, signals[i]);
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &awaited, &before);
    pid_t child;
    int status = 0, failure = start(words, &before, &child);
    if (failure) {
        watched->status = failure == ENOENT ? EXIT_NOT_FOUND : EXIT_NOT_RUNNABLE;
        return FAIL(error, "cannot run %s: %s", words[0], strerror(failure));
    }
    while (waitpid(child, &status, WNOHANG) == 0) {
        bool was_sent;
        int number = await_signal(&awaited, &was_sent);
        /* What is typed at the terminal has reached the command too. */
        if (number > 0 && number != SIGCHLD && (was_sent || number == SIGHUP))
            kill(child, number);
    }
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

bool watch_command(char *const *words, struct watched *watched, struct error *error) {
    if (why_programs_cannot_be_watched()) {
        watched->status = EXIT_USAGE;
        return FAIL(error, "%s", why_programs_cannot_be_watched());
    }
    int descriptor = shared_file("fftcompare-tally");
    bool ran = share_tally(descriptor, error) && preload_recorder(error) &&
               run(words, watched, error) && read_tally(descriptor, watched, error);
    if (!ran && !watched->status)
        watched->status = EXIT_USAGE;
    if (descriptor >= 0)
        close(descriptor);
    return ran;
}

void watched_free(struct watched *watched) {
    if (watched->tally)
        munmap((void *)watched->tally, sizeof(struct tally));
}
