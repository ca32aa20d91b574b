/* The system layer with nothing but POSIX. What that cannot tell is in macos.c, or else other.c. */
#include "system/system.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* Threads cannot be placed, nor their waits seen, and the allocator has no settings. */

void mark_our_cpus(double marks[MOST_CPUS]) {
    for (unsigned cpu = 0; cpu < MIN(usable_cpus(), MOST_CPUS); cpu++)
        marks[cpu] = 1;
}

void keep_to_part_of_cores(unsigned part, unsigned parts) {
    (void)part;
    (void)parts;
}

int current_cpu(void) {
    return -1;
}

void threads_spread(void) {}

void threads_pause(void) {}

void threads_resume(int cpu) {
    (void)cpu;
}

double threads_waiting_seconds(void) {
    return 0;
}

void keep_freed_memory(void) {}

void return_freed_memory(void) {}

void *map_and_touch(size_t bytes) {
    void *start = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return start == MAP_FAILED ? NULL : memset(start, 0, bytes);
}

void prefer_huge_pages(void *start, size_t bytes) {
    (void)start, (void)bytes;
}

void deepen_new_stacks(size_t bytes) {
    (void)bytes;
}

/* One that waits for a CPU is missed, and so is little work: the two clocks are read in turn. */
bool another_thread_runs(void) {
    double before = other_threads_cpu_seconds();
    sleep_ms(1);
    return other_threads_cpu_seconds() - before > 20e-6;
}

/* macOS has no unnamed semaphores. */
struct semaphore {
    pthread_mutex_t lock;
    pthread_cond_t posted;
    unsigned count;
};

struct semaphore *semaphore_new(void) {
    struct semaphore *semaphore = allocate(1, sizeof *semaphore);
    pthread_mutex_init(&semaphore->lock, NULL);
    pthread_cond_init(&semaphore->posted, NULL);
    return semaphore;
}

void semaphore_post(struct semaphore *semaphore) {
    pthread_mutex_lock(&semaphore->lock);
    semaphore->count++;
    pthread_mutex_unlock(&semaphore->lock);
    pthread_cond_signal(&semaphore->posted);
}

void semaphore_await(struct semaphore *semaphore) {
    pthread_mutex_lock(&semaphore->lock);
    while (semaphore->count == 0)
        pthread_cond_wait(&semaphore->posted, &semaphore->lock);
    semaphore->count--;
    pthread_mutex_unlock(&semaphore->lock);
}

static void close_on_exec(const int ends[2]) {
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
}

/* A shell waits for the pipe to close, in a group of its own so that it is never stopped. A mere
 * copy of this process would hold on to all its memory. */
static pid_t start_watcher(pid_t leader, int pipe_end) {
    char group[24];
    snprintf(group, sizeof group, "-%ld", (long)leader);
    pid_t pid = fork();
    if (pid != 0)
        return pid;
    setpgid(0, 0);
    signal(SIGHUP, SIG_IGN);
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    signal(SIGTSTP, SIG_IGN);
    int nothing = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(pipe_end, STDIN_FILENO);
    dup2(nothing, STDOUT_FILENO);
    dup2(nothing, STDERR_FILENO);
    execl("/bin/sh", "sh", "-c", "read -r line; kill -s KILL -- \"$1\"", "sh", group, (char *)NULL);
    _exit(127);
}

static void end_child(pid_t pid) {
    kill(pid, SIGKILL);
    while (waitpid(pid, NULL, 0) < 0 && errno == EINTR)
        continue;
}

pid_t fork_group(struct lifeline *lifeline) {
    int ends[2];
    if (pipe(ends) != 0)
        return -1;
    close_on_exec(ends);
    pid_t pid = fork();
    if (pid >= 0)
        setpgid(pid, pid); /* in both, since either may come first */
    *lifeline = (struct lifeline){ends[1], pid > 0 ? start_watcher(pid, ends[0]) : 0};
    int failure = errno;
    if (lifeline->watcher < 0) {
        end_child(pid);
        pid = -1;
    }
    close(ends[0]);
    if (pid <= 0)
        close(ends[1]);
    errno = failure;
    return pid;
}

/* The watcher goes first, since the group's number may be another's by now. */
void lifeline_cut(struct lifeline lifeline) {
    end_child(lifeline.watcher);
    close(lifeline.descriptor);
}

static double cpu_seconds_of(int who) {
    struct rusage usage = {0};
    getrusage(who, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

double own_process_cpu_seconds(void) {
    return cpu_seconds_of(RUSAGE_SELF) + cpu_seconds_of(RUSAGE_CHILDREN);
}

/* A stream, on which each message follows its length. */
bool message_sockets(int ends[2]) {
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return false;
    close_on_exec(ends);
    return true;
}

static void send_all(int socket, const char *from, size_t bytes) {
    while (bytes > 0) {
        ssize_t sent = send(socket, from, bytes, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return;
        from += MAX(sent, 0);
        bytes -= (size_t)MAX(sent, 0);
    }
}

void message_send(int socket, const void *message, size_t bytes) {
    send_all(socket, (const char *)&bytes, sizeof bytes);
    send_all(socket, message, bytes);
}

/* The rest of a message follows its start at once, unless a plugin has scribbled on the socket. */
static bool receive_all(int socket, char *to, size_t bytes, bool begun) {
    enum { PATIENCE_MS = 10000 };
    while (bytes > 0) {
        int ready = poll(&(struct pollfd){socket, POLLIN, 0}, 1, begun ? PATIENCE_MS : -1);
        ssize_t got = ready > 0 ? recv(socket, to, bytes, 0) : ready;
        if (got < 0 && errno == EINTR)
            continue;
        if (got <= 0)
            return false;
        to += got;
        bytes -= (size_t)got;
        begun = true;
    }
    return true;
}

ssize_t message_receive(int socket, void *message, size_t capacity) {
    size_t bytes;
    return receive_all(socket, (char *)&bytes, sizeof bytes, false) && bytes <= capacity &&
                   receive_all(socket, message, bytes, true)
               ? (ssize_t)bytes
               : -1;
}

/* Not shm_open, whose objects can be neither read nor resized on macOS. */
int shared_file(const char *purpose) {
    const char *folder = getenv("TMPDIR");
    char *path = text_format("%s/%s-XXXXXX", folder && *folder ? folder : "/tmp", purpose);
    int descriptor = mkostemp(path, O_CLOEXEC);
    if (descriptor >= 0)
        unlink(path);
    free(path);
    return descriptor;
}

char *path_of_descriptor(int descriptor) {
    return text_format("/dev/fd/%d", descriptor);
}

bool is_path_of_descriptor(const char *path) {
    return strncmp(path, "/dev/fd/", 8) == 0;
}

const char *why_programs_cannot_be_watched(void) {
    return "only Linux lets fftcompare into another program; here, list its sizes for --problems";
}

char *path_for_descendants(int descriptor) {
    (void)descriptor;
    errno = ENOSYS;
    return NULL;
}

bool seal_shared_file(int descriptor) {
    (void)descriptor;
    errno = ENOSYS;
    return false;
}

int await_signal(const sigset_t *signals, bool *was_sent) {
    (void)signals, (void)was_sent;
    errno = ENOSYS;
    return -1;
}
