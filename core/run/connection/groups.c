#include "run/connection/groups.h"

#include "base/clock.h"
#include "base/memory.h"
#include "system/system.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_GROUPS = MAX_WORKERS + MOST_SPARES_IN_ALL };

static volatile struct group {
    pid_t leader; /* 0 in a free place */
    bool running, is_launcher;
    double ranks_seconds;
} groups[MOST_GROUPS];

static double unclaimed_seconds; /* of ranks that have ended, and were no descendants of ours */

static volatile struct group *find(pid_t leader) {
    size_t i = 0;
    while (i < MOST_GROUPS - 1 && groups[i].leader != leader)
        i++;
    return &groups[i];
}

void group_count_cpu(pid_t leader, double seconds) {
    find(leader)->ranks_seconds = seconds;
}

static void add(pid_t leader, bool is_launcher) {
    volatile struct group *group = find(0);
    group->is_launcher = is_launcher;
    group->ranks_seconds = 0;
    group->running = true;
    group->leader = leader;
}

void group_set_running(pid_t leader, bool running) {
    find(leader)->running = running;
    kill(-leader, running ? SIGCONT : SIGSTOP);
}

bool group_lost_leader(pid_t leader) {
    siginfo_t ending = {0};
    return waitid(P_PID, (id_t)leader, &ending, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           ending.si_pid && ending.si_code != CLD_STOPPED; /* which macOS reports unasked */
}

static void ask_to_end(pid_t leader) {
    if (find(leader)->is_launcher)
        kill(-leader, SIGTERM);
}

/* After ask_to_end. */
static int finish_off(pid_t leader) {
    enum { STEP_MS = 5, LAUNCHER_PATIENCE_MS = 5000 };
    int status = 0;
    for (int waited = 0;
         find(leader)->is_launcher && waited < LAUNCHER_PATIENCE_MS && !group_lost_leader(leader);
         waited += STEP_MS)
        sleep_ms(STEP_MS);
    kill(-leader, SIGKILL);
    kill(leader, SIGKILL);
    find(leader)->leader = 0;
    while (waitpid(leader, &status, 0) < 0 && errno == EINTR)
        continue;
    while (waitpid(-leader, NULL, 0) > 0 || errno == EINTR)
        continue;
    return status;
}

int group_end(pid_t leader) {
    bool is_launcher = find(leader)->is_launcher;
    double before = is_launcher ? own_cpu_seconds() : 0;
    ask_to_end(leader);
    int status = finish_off(leader);
    unclaimed_seconds += is_launcher ? fmax(before - own_cpu_seconds(), 0) : 0;
    return status;
}

void groups_suspend(bool suspended) {
    for (size_t i = 0; i < MOST_GROUPS; i++) {
        pid_t leader = groups[i].leader;
        if (leader && !groups[i].is_launcher) /* its ranks stop after their request */
            kill(-leader, groups[i].running && !suspended ? SIGCONT : SIGSTOP);
    }
}

void groups_end_all(void) {
    for (size_t i = 0; i < MOST_GROUPS; i++)
        if (groups[i].leader)
            ask_to_end(groups[i].leader);
    for (size_t i = 0; i < MOST_GROUPS; i++) {
        pid_t leader = groups[i].leader;
        if (leader)
            finish_off(leader);
    }
}

double own_cpu_seconds(void) {
    double seconds = own_process_cpu_seconds() + unclaimed_seconds;
    for (size_t i = 0; i < MOST_GROUPS; i++)
        seconds +=
            groups[i].leader ? group_cpu_seconds(groups[i].leader) + groups[i].ranks_seconds : 0;
    return seconds;
}

static const char *last_words = "";
static atomic_uint suspensions;

static void handle(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

static bool is_ignored(int number) {
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

static void on_interruption(int number) {
    groups_end_all();
    (void)!write(STDERR_FILENO, last_words, strlen(last_words));
    _exit(128 + number);
}

void handle_interruptions(const char *farewell) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    last_words = farewell;
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (numbers[i] != SIGHUP || !is_ignored(SIGHUP)) /* as under nohup */
            handle(numbers[i], on_interruption);
}

static void on_continuation(int number) {
    (void)number;
    int saved = errno;
    suspensions++;
    groups_suspend(false);
    errno = saved;
}

static void on_suspension(int number) {
    int saved = errno;
    sigset_t own;
    sigemptyset(&own);
    sigaddset(&own, number);
    groups_suspend(true);
    handle(number, SIG_DFL);
    raise(number);
    pthread_sigmask(SIG_UNBLOCK, &own, NULL); /* stops here, if a shell is there to continue it */
    handle(number, on_suspension);
    on_continuation(number);
    errno = saved;
}

static void handle_suspensions(void) {
    if (!is_ignored(SIGTSTP))
        handle(SIGTSTP, on_suspension);
    handle(SIGCONT, on_continuation);
}

/* It also drops a Ctrl-Z that came before the child left our group. */
static void forget_signal_handlers(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGTSTP, SIGCONT};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (signal(numbers[i], SIG_IGN) != SIG_IGN)
            signal(numbers[i], SIG_DFL);
}

pid_t group_start(struct lifeline *lifeline) {
    signal(SIGCHLD, SIG_DFL);
    handle_suspensions();
    /* No handler of ours may run in the child, or before its group is known. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    pid_t pid = lifeline ? fork_group(lifeline) : fork();
    if (pid >= 0 && !lifeline)
        setpgid(pid, pid); /* in both, since either may come first */
    if (pid > 0)
        add(pid, !lifeline);
    if (pid == 0) {
        signal(SIGTTOU, SIG_IGN);
        forget_signal_handlers();
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return pid;
}

unsigned suspension_count(void) {
    return suspensions;
}
