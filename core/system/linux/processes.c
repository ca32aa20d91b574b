#include "system/linux/linux.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

char *find_own_executable(const char *started_as) {
    (void)started_as;
    return realpath("/proc/self/exe", NULL);
}

/* After a fork, so only system calls. */
static void lead_group(pid_t parent, int pipe_end) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_CHILD_SUBREAPER, 1); /* its group stays below it, where its CPU time is found */
    if (getppid() != parent)
        _exit(1);
    /* The kernel signals a pipe's owner when the other end closes. */
    int lifeline = fcntl(pipe_end, F_DUPFD, FIRST_LIFELINE_DESCRIPTOR);
    fcntl(lifeline, F_SETOWN, -getpid());
    fcntl(lifeline, F_SETSIG, SIGKILL);
    fcntl(lifeline, F_SETFL, O_ASYNC);
    /* Should memory run out all the same, let the kernel take a child. */
    (void)!write(open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC), "1000", 4);
}

pid_t fork_group(struct lifeline *lifeline) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return -1;
    prctl(PR_SET_CHILD_SUBREAPER, 1); /* what outlives its leader is ours to wait for */
    pid_t parent = getpid(), pid = fork();
    if (pid == 0)
        lead_group(parent, ends[0]);
    if (pid > 0)
        setpgid(pid, pid); /* so does the child, and either may come first */
    else
        close(ends[1]);
    close(ends[0]);
    *lifeline = (struct lifeline){.descriptor = ends[1]};
    return pid;
}

void lifeline_cut(struct lifeline lifeline) {
    close(lifeline.descriptor);
}

bool message_sockets(int ends[2]) {
    return socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0;
}

void message_send(int socket, const void *message, size_t bytes) {
    while (send(socket, message, bytes, MSG_NOSIGNAL) < 0 && errno == EINTR)
        continue;
}

ssize_t message_receive(int socket, void *message, size_t capacity) {
    ssize_t bytes;
    while ((bytes = recv(socket, message, capacity, 0)) < 0 && errno == EINTR)
        continue;
    return bytes;
}

int shared_file(const char *purpose) {
    return memfd_create(purpose, MFD_CLOEXEC | MFD_ALLOW_SEALING);
}

char *path_of_descriptor(int descriptor) {
    return text_format("/proc/self/fd/%d", descriptor);
}

bool is_path_of_descriptor(const char *path) {
    return strncmp(path, "/dev/fd/", 8) == 0 || strncmp(path, "/proc/", 6) == 0;
}

const char *why_programs_cannot_be_watched(void) {
    return NULL;
}

char *path_for_descendants(int descriptor) {
    return text_format("/proc/%d/fd/%d", (int)getpid(), descriptor);
}

bool seal_shared_file(int descriptor) {
    return fcntl(descriptor, F_ADD_SEALS, F_SEAL_WRITE) == 0 || errno != EBUSY;
}

int await_signal(const sigset_t *signals, bool *was_sent) {
    siginfo_t about = {0};
    int number = sigwaitinfo(signals, &about);
    *was_sent = about.si_code != SI_KERNEL;
    return number;
}
