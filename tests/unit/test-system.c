/* What every system's layer promises. */
#include "tap.h"

#include "system/system.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static bool all_writers_end(int pipe_end) {
    char byte;
    return poll(&(struct pollfd){pipe_end, POLLIN, 0}, 1, 20000) == 1 &&
           read(pipe_end, &byte, 1) == 0;
}

static void lead_a_deaf_group(int report) {
    pid_t leader = getpid();
    signal(SIGHUP, SIG_IGN);
    alarm(60);
    if (fork() == 0) {
        alarm(60);
        (void)!write(report, &leader, sizeof leader);
    }
    for (;;)
        pause();
}

static void a_stopped_group_dies_with_its_parent(void) {
    int ends[2], ready[2];
    if (!EXPECT(pipe(ends) == 0 && pipe(ready) == 0))
        return;
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    pid_t parent = fork(), leader = 0;
    if (parent == 0) {
        if (fork_group(&(struct lifeline){0}) == 0)
            lead_a_deaf_group(ready[1]);
        if (read(ready[0], &leader, sizeof leader) == sizeof leader)
            kill(-leader, SIGSTOP);
        raise(SIGKILL);
    }
    close(ends[1]);
    waitpid(parent, NULL, 0);
    EXPECT(all_writers_end(ends[0]));
}

static void messages_arrive_whole_and_apart(void) {
    static char sent[60000], got[sizeof sent];
    int ends[2];
    if (!EXPECT(message_sockets(ends)))
        return;
    EXPECT(fcntl(ends[0], F_GETFD) & fcntl(ends[1], F_GETFD) & FD_CLOEXEC);
    for (size_t i = 0; i < sizeof sent; i++)
        sent[i] = (char)random_at(1, i);
    pid_t sender = fork();
    if (sender == 0) {
        message_send(ends[1], sent, 3);
        message_send(ends[1], sent, sizeof sent);
        _exit(0);
    }
    close(ends[1]);
    EXPECT(message_receive(ends[0], got, sizeof got) == 3);
    EXPECT(message_receive(ends[0], got, sizeof got) == sizeof sent);
    EXPECT(memcmp(sent, got, sizeof sent) == 0);
    EXPECT(message_receive(ends[0], got, sizeof got) <= 0);
    waitpid(sender, NULL, 0);
    message_send(ends[0], sent, 3); /* and no SIGPIPE */
}

static void a_workers_cpu_time_is_seen(void) {
    int ends[2];
    char byte;
    struct lifeline lifeline;
    if (!EXPECT(pipe(ends) == 0))
        return;
    pid_t leader = fork_group(&lifeline);
    if (leader == 0) {
        while (clock() < CLOCKS_PER_SEC / 20)
            continue;
        (void)!write(ends[1], "", 1);
        pause();
    }
    EXPECT(read(ends[0], &byte, 1) == 1);
    double seconds = group_cpu_seconds(leader);
    EXPECT(seconds > 0.04 && seconds < 0.5);
    kill(leader, SIGKILL);
    waitpid(leader, NULL, 0);
    lifeline_cut(lifeline);
    EXPECT(waitpid(-1, NULL, WNOHANG) < 0); /* no child is left */
}

int main(void) {
    RUN(a_stopped_group_dies_with_its_parent);
    RUN(messages_arrive_whole_and_apart);
    RUN(a_workers_cpu_time_is_seen);
    return tap_done();
}
