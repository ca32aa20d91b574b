#include "run/connection/spawn.h"

#include "base/memory.h"
#include "protocol/messages.h"
#include "run/connection/groups.h"
#include "system/paths.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { LIFELINE_DESCRIPTOR = NOTES_DESCRIPTOR + 1, GIVEN_COUNT = 4, MOST_WORDS = 4 };

/* Between fork and exec, so only system calls. */
static void become_worker(pid_t supervisor, int given[GIVEN_COUNT], const sigset_t *mask,
                          char **command) {
    setpgid(0, 0); /* Ctrl-C and Ctrl-Z are for the supervisor */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_CHILD_SUBREAPER, 1); /* its group stays below it, where its CPU time is found */
    if (getppid() != supervisor)
        _exit(1);
    signal(SIGTTOU, SIG_IGN);
    for (int i = 0; i < GIVEN_COUNT; i++)
        given[i] = fcntl(given[i], F_DUPFD_CLOEXEC, LIFELINE_DESCRIPTOR + 1);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    for (int i = 0; i < GIVEN_COUNT; i++)
        dup2(given[i], SOCKET_DESCRIPTOR + i);
    /* The kernel signals a pipe's owner when the other end closes. */
    fcntl(LIFELINE_DESCRIPTOR, F_SETOWN, -getpid());
    fcntl(LIFELINE_DESCRIPTOR, F_SETSIG, SIGKILL);
    fcntl(LIFELINE_DESCRIPTOR, F_SETFL, O_ASYNC);
    /* Should memory run out all the same, let the kernel take a worker. */
    (void)!write(open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC), "1000", 4);
    forget_signal_handlers();
    sigprocmask(SIG_SETMASK, mask, NULL);
    execvp(command[0], command);
    _exit(127);
}

pid_t spawn_worker(const char *const *host, int socket, int shared_file, int notes_file,
                   int *lifeline) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return -1;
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
    pid_t supervisor = getpid(), pid = fork();
    if (pid == 0)
        become_worker(supervisor, (int[]){socket, shared_file, notes_file, ends[0]}, &before,
                      command);
    if (pid > 0)
        group_add(pid);
    else
        close(ends[1]);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    *lifeline = ends[1];
    close(ends[0]);
    free(executable);
    return pid;
}
