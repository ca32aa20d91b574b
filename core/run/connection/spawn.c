#include "run/connection/spawn.h"

#include "base/memory.h"
#include "protocol/messages.h"
#include "run/connection/groups.h"
#include "system/paths.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { GIVEN_COUNT = 3, MOST_WORDS = 4 };
_Static_assert(SOCKET_DESCRIPTOR + GIVEN_COUNT <= FIRST_LIFELINE_DESCRIPTOR, "they would collide");

/* Between fork and exec, so only system calls. */
static void become_worker(int given[GIVEN_COUNT], const sigset_t *mask, char **command) {
    signal(SIGTTOU, SIG_IGN);
    for (int i = 0; i < GIVEN_COUNT; i++)
        given[i] = fcntl(given[i], F_DUPFD_CLOEXEC, SOCKET_DESCRIPTOR + GIVEN_COUNT);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    for (int i = 0; i < GIVEN_COUNT; i++)
        dup2(given[i], SOCKET_DESCRIPTOR + i);
    forget_signal_handlers();
    sigprocmask(SIG_SETMASK, mask, NULL);
    execvp(command[0], command);
    _exit(127);
}

pid_t spawn_worker(const char *const *host, int socket, int shared, int notes,
                   struct lifeline *lifeline) {
    char *executable = path_of_executable();
    char *wrapped[3 + MOST_WORDS + 1] = {"/bin/sh", "-c",
                                         "exec $FFTCOMPARE_WORKER_WRAPPER \"$0\" \"$@\"",
                                         executable, WORKER_ARGUMENT};
    char **direct = wrapped + 3;
    for (size_t i = 0; host && i < MOST_WORDS && host[i]; i++)
        direct[i] = (char *)host[i];
    char **command = getenv("FFTCOMPARE_WORKER_WRAPPER") ? wrapped : direct;
    signal(SIGCHLD, SIG_DFL);
    handle_suspensions();
    /* No handler of ours may run in the child, or before its group is known. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    pid_t pid = fork_group(lifeline); /* Ctrl-C and Ctrl-Z are for the supervisor */
    if (pid == 0)
        become_worker((int[]){socket, shared, notes}, &before, command);
    if (pid > 0)
        group_add(pid);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    free(executable);
    return pid;
}
