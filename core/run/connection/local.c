#include "run/connection/local.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "system/paths.h"
#include "system/system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { GIVEN_COUNT = 3, MOST_WORDS = 4 };
_Static_assert(SOCKET_DESCRIPTOR + GIVEN_COUNT <= FIRST_LIFELINE_DESCRIPTOR, "they would collide");

struct link {
    int socket, notes_file;
    struct lifeline lifeline;
};

static int common_cpu = -1;

void choose_common_cpu(void) {
    common_cpu = current_cpu();
}

/* Between fork and exec, so only system calls. */
static void become_worker(int given[GIVEN_COUNT], char **command) {
    for (int i = 0; i < GIVEN_COUNT; i++)
        given[i] = fcntl(given[i], F_DUPFD_CLOEXEC, SOCKET_DESCRIPTOR + GIVEN_COUNT);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    for (int i = 0; i < GIVEN_COUNT; i++)
        dup2(given[i], SOCKET_DESCRIPTOR + i);
    execvp(command[0], command);
    _exit(127);
}

static pid_t spawn_worker(const char *const *host, int socket, int shared, int notes,
                          struct lifeline *lifeline) {
    char *executable = path_of_executable();
    char *wrapped[3 + MOST_WORDS + 1] = {"/bin/sh", "-c",
                                         "exec $FFTCOMPARE_WORKER_WRAPPER \"$0\" \"$@\"",
                                         executable, WORKER_ARGUMENT};
    char **direct = wrapped + 3;
    for (size_t i = 0; host && i < MOST_WORDS && host[i]; i++)
        direct[i] = (char *)host[i];
    char **command = getenv("FFTCOMPARE_WORKER_WRAPPER") ? wrapped : direct;
    pid_t pid = group_start(lifeline);
    if (pid == 0)
        become_worker((int[]){socket, shared, notes}, command);
    free(executable);
    return pid;
}

static void send_request(struct connection *connection, const struct request *request) {
    const struct link *link = connection->link;
    if (verb_infos[request->verb].has_notes)
        notes_write(link->notes_file, connection->given);
    connection->memory.control->cpu = common_cpu;
    group_set_running(connection->group, true);
    message_send(link->socket, request, sizeof *request);
}

static enum arrival listen_for_reply(struct connection *connection, enum verb verb,
                                     int milliseconds, struct reply *reply) {
    const struct link *link = connection->link;
    struct pollfd watched = {link->socket, POLLIN, 0};
    if (poll(&watched, 1, milliseconds) <= 0) {
        if (!group_lost_leader(connection->group))
            return NOTHING_YET;
        if (poll(&watched, 1, 0) <= 0) /* a child of its may hold the socket open */
            return WORKER_GONE;
    }
    if (message_receive(link->socket, reply, sizeof *reply) < (ssize_t)reply_bytes(verb))
        return WORKER_GONE;
    if (verb_infos[verb].has_notes)
        notes_read(link->notes_file, &connection->left);
    return REPLY_ARRIVED;
}

static void stop_worker(struct connection *connection) {
    group_set_running(connection->group, false);
}

static void end_local_worker(struct connection *connection, struct failure *ending) {
    struct link *link = connection->link;
    int status = group_end(connection->group);
    lifeline_cut(link->lifeline);
    close(link->socket);
    close(link->notes_file);
    free(link);
    /* A scheduler signals every process of a job. If ours is on its way, no row should be written.
     */
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM)
        sleep_ms(1000);
    const char *phase = phase_name(connection->memory.control->phase);
    if (WIFSIGNALED(status))
        text_append(ending->message, sizeof ending->message, "in %s: killed by signal %d (%s)",
                    phase, WTERMSIG(status), strsignal(WTERMSIG(status)));
    else
        text_append(ending->message, sizeof ending->message, "in %s: exited with status %d", phase,
                    WEXITSTATUS(status));
}

bool connect_locally(struct connection *connection, const char *const *host) {
    static const struct transport transport = {send_request, listen_for_reply, stop_worker,
                                               end_local_worker};
    struct link link = {.notes_file = shared_file("fftcompare-notes")};
    int ends[2] = {-1, -1};
    pid_t pid = -1;
    if (link.notes_file >= 0 && connection_prepare(connection) && message_sockets(ends))
        pid = spawn_worker(host, ends[1], connection->memory.file, link.notes_file, &link.lifeline);
    int reason = errno;
    close(ends[1]);
    if (pid < 0) {
        close(ends[0]);
        close(link.notes_file);
        errno = reason;
        return false;
    }
    link.socket = ends[0];
    connection->transport = &transport;
    connection->link = memcpy(allocate(1, sizeof link), &link, sizeof link);
    connection->group = pid;
    return true;
}
