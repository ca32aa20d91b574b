#include "run/connection/launched.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "protocol/lines.h"
#include "system/paths.h"
#include "system/system.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* A launcher that is killed may leave its ranks running, so it is asked to end. If the supervisor
 * cannot ask, the part in brackets does, once descriptor 3 has lost its other end. */
#define SCRIPT                                                                                     \
    "trap : TERM; (trap '' TERM; read -r _ <&3; kill -TERM 0; sleep 5; kill -KILL 0) "             \
    ">/dev/null 2>&1 &\n%s $FFTCOMPARE_WORKER_WRAPPER \"$0\" \"$@\" 3<&-\n"                        \
    "status=$?; kill -KILL $!; exit $status"

/* By the launcher's descriptor. */
enum { INPUT, OUTPUT, ERRORS, LIFELINE, PIPES };
enum { READING, WRITING };

struct link {
    /* The input's reading end stays open here, so that writing to it raises no signal. */
    int pipes[PIPES][2];
    struct line_reader output, errors;
    bool joined, quiet, awaits_notes;
    char program[64];
    char said[TEXT_BYTES]; /* before the ranks had joined */
};

static void take_text(struct link *link, const char *line) {
    if (link->joined) {
        status_line("");
        fprintf(stderr, "%s\n", line);
    } else {
        text_append(link->said, sizeof link->said, "%s\n", line);
    }
}

static void send_request(struct connection *connection, const struct request *request) {
    const struct link *link = connection->link;
    send_in_lines(link->pipes[INPUT][WRITING], request, sizeof *request);
    if (verb_infos[request->verb].has_notes)
        send_in_lines(link->pipes[INPUT][WRITING], connection->given.data, connection->given.bytes);
}

static struct failure failure_in(const struct notice *notice) {
    struct failure failure = {notice->failure.status, notice->failure.unavailable, ""};
    char *text = failure.message;
    if (notice->phase != PHASE_LOAD) /* before that, it does not know which it is */
        text_append(text, sizeof failure.message, "rank %" PRIu64 ": ", notice->rank);
    if (notice->failure.status == STATUS_CRASHED)
        text_append(text, sizeof failure.message, "in %s: ", phase_name(notice->phase));
    if (notice->signal)
        text_append(text, sizeof failure.message, "killed by signal %d (%s)", notice->signal,
                    strsignal(notice->signal));
    text_append(text, sizeof failure.message, "%.*s", (int)sizeof failure.message - 1,
                notice->failure.message);
    return failure;
}

/* True if it completes the reply. */
static bool take_message(struct connection *connection, enum verb verb, struct reply *reply) {
    struct link *link = connection->link;
    struct notes *message = &link->output.message;
    if (link->awaits_notes) {
        free(connection->left.data);
        connection->left = *message;
        *message = (struct notes){0};
        link->awaits_notes = false;
        return true;
    }
    if (message->bytes != reply_bytes(verb)) {
        reply->failure = (struct failure){STATUS_FAILED, false,
                                          "the launcher does not pass on the ranks' lines whole"};
        return true;
    }
    memcpy(reply, message->data, message->bytes);
    group_count_cpu(connection->group, reply->cpu_seconds);
    if (!link->joined)
        fputs(link->said, stderr);
    link->joined = true;
    link->awaits_notes = verb_infos[verb].has_notes;
    return !link->awaits_notes;
}

static enum arrival go_through_output(struct connection *connection, enum verb verb,
                                      struct reply *reply) {
    struct link *link = connection->link;
    const struct notice *notice = &link->output.notice;
    for (enum heard heard; (heard = next_heard(&link->output)) != HEARD_NOTHING;) {
        if (heard == HEARD_TEXT) {
            take_text(link, link->output.line);
        } else if (heard == HEARD_MESSAGE) {
            if (take_message(connection, verb, reply))
                return REPLY_ARRIVED;
        } else if (notice->failure.status != STATUS_OK) {
            reply->failure = failure_in(notice);
            return LAST_REPLY_ARRIVED;
        } else {
            connection->memory.control->phase = notice->phase;
            connection->memory.control->pulse = notice->pulse;
        }
    }
    return NOTHING_YET;
}

/* False if there was nothing to read. The output must have been gone through. */
static bool read_more(struct link *link, int milliseconds) {
    struct line_reader *readers[] = {&link->output, &link->errors};
    struct pollfd watched[2];
    for (size_t i = 0; i < 2; i++)
        watched[i] = (struct pollfd){readers[i]->ended ? -1 : readers[i]->descriptor, POLLIN, 0};
    bool ended = link->output.ended && link->errors.ended;
    if (poll(watched, 2, ended && milliseconds ? 1 : milliseconds) <= 0)
        return false;
    for (size_t i = 0; i < 2; i++)
        if (watched[i].revents)
            read_lines(readers[i]);
    while (next_heard(&link->errors) != HEARD_NOTHING)
        take_text(link, link->errors.line);
    return true;
}

static enum arrival listen_to_launcher(struct connection *connection, enum verb verb,
                                       int milliseconds, struct reply *reply) {
    enum arrival arrival = go_through_output(connection, verb, reply);
    bool gone = group_lost_leader(connection->group);
    for (int64_t start = clock_now(); arrival == NOTHING_YET;) {
        int left = gone ? 0 : milliseconds - (int)(1e3 * seconds_since(start));
        if (left < 0 || !read_more(connection->link, left))
            return gone ? WORKER_GONE : NOTHING_YET;
        arrival = go_through_output(connection, verb, reply);
    }
    return arrival;
}

/* Its first paragraph or error, on one line and without this host's name. What follows that tends
 * to list the nodes, which a row is not to name. */
static void quote(const char *said, char *to, size_t capacity) {
    char host[256] = "", *copy = must(strdup(said)), *rest = copy;
    gethostname(host, sizeof host - 1);
    host[strcspn(host, ".")] = '\0';
    char *start = copy + strspn(copy, "-=* \t\r\n"), *end = strstr(start, "\n\n");
    if (end)
        *end = '\0';
    if ((end = strstr(start, "error: ")))
        end[strcspn(end, "\n")] = '\0';
    for (char *word; (word = strsep(&rest, " \t\r\n"));) {
        if (strspn(word, "-=*") == strlen(word))
            continue;
        if (strlen(to) + strlen(word) + sizeof " ..." >= capacity - 1) {
            text_append(to, capacity, " ...");
            break;
        }
        const char *name = *host ? strstr(word, host) : NULL;
        bool names_host = name && (name == word || !isalnum((unsigned char)name[-1])) &&
                          !isalnum((unsigned char)name[strlen(host)]);
        text_append(to, capacity, " %s", names_host ? "HOST" : word);
    }
    free(copy);
}

static void explain(const struct link *link, int status, int phase, struct failure *ending) {
    enum { NOT_FOUND = 127, SIGNALLED = 128 };
    int code = WIFSIGNALED(status) ? SIGNALLED + WTERMSIG(status) : WEXITSTATUS(status);
    char *text = ending->message;
    size_t capacity = sizeof ending->message;
    if (link->joined) {
        text_append(text, capacity, "in %s: a rank ended without a word, and %s exited with %d",
                    phase_name(phase), link->program, code);
        if (code == SIGNALLED + SIGKILL || code == SIGKILL)
            text_append(text, capacity, "; it was killed, perhaps for lack of memory");
        return;
    }
    ending->status = STATUS_FAILED;
    text_append(text, capacity, "the launcher '%s' %s (exit status %d; see --launcher)%s",
                link->program, code == NOT_FOUND ? "was not found" : "started no ranks", code,
                *link->said && code != NOT_FOUND ? ":" : "");
    if (code != NOT_FOUND)
        quote(link->said, text, capacity);
    static bool shown;
    if (!link->quiet && !shown)
        fputs(link->said, stderr);
    shown |= !link->quiet;
}

static void close_pipes(struct link *link) {
    for (int i = 0; i < PIPES; i++) {
        close(link->pipes[i][READING]);
        close(link->pipes[i][WRITING]);
    }
}

static void end_ranks(struct connection *connection, struct failure *ending) {
    struct link *link = connection->link;
    bool gone = group_lost_leader(connection->group);
    int status = group_end(connection->group);
    /* What a dying library printed may only have come now. */
    do {
        for (enum heard heard; (heard = next_heard(&link->output)) != HEARD_NOTHING;)
            if (heard == HEARD_TEXT)
                take_text(link, link->output.line);
    } while (read_more(link, 0));
    explain(link, status, connection->memory.control->phase, ending);
    /* A scheduler signals every process of a job. If ours is on its way, no row should be written.
     */
    if (gone && link->joined && status != 0)
        sleep_ms(200);
    close_pipes(link);
    free(link->output.message.data);
    free(link->errors.message.data);
    free(link);
}

/* Each %n becomes the number. */
static char *script_for(const struct launch *launch) {
    char *command = text_format("%s", launch->launcher);
    for (char *at; (at = strstr(command, "%n"));) {
        char *longer =
            text_format("%.*s%" PRIu64 "%s", (int)(at - command), command, launch->ranks, at + 2);
        free(command);
        command = longer;
    }
    char *script = text_format(SCRIPT, text_trim(command));
    free(command);
    return script;
}

/* Between fork and exec, so only system calls. */
static void become_launcher(struct link *link, char **command) {
    int given[PIPES];
    for (int i = 0; i < PIPES; i++)
        given[i] = fcntl(link->pipes[i][i == OUTPUT || i == ERRORS], F_DUPFD_CLOEXEC, PIPES);
    for (int i = 0; i < PIPES; i++)
        dup2(given[i], i);
    execv(command[0], command);
    _exit(127);
}

static pid_t spawn_launcher(struct link *link, const struct launch *launch) {
    char *script = script_for(launch), *executable = path_of_executable(), ranks[32];
    snprintf(ranks, sizeof ranks, "%" PRIu64, launch->ranks);
    char *command[] = {"/bin/sh",     "-c",
                       script,        executable,
                       RANK_ARGUMENT, (char *)launch->plugin,
                       ranks,         (char *)this_machine()->identity.text,
                       NULL};
    pid_t pid = group_start(NULL);
    if (pid == 0)
        become_launcher(link, command);
    free(script);
    free(executable);
    return pid;
}

bool connect_to_ranks(struct connection *connection, const struct launch *launch) {
    static const struct transport transport = {send_request, listen_to_launcher, NULL, end_ranks};
    struct link *link = allocate(1, sizeof *link);
    memset(link->pipes, -1, sizeof link->pipes);
    bool ready = connection_prepare(connection);
    for (int i = 0; ready && i < PIPES; i++)
        ready = pipe(link->pipes[i]) == 0 &&
                fcntl(link->pipes[i][READING], F_SETFD, FD_CLOEXEC) == 0 &&
                fcntl(link->pipes[i][WRITING], F_SETFD, FD_CLOEXEC) == 0;
    /* Or Open MPI's takes two seconds to end its ranks. */
    setenv("OMPI_MCA_odls_base_sigkill_timeout", "0", 0);
    pid_t pid = ready ? spawn_launcher(link, launch) : -1;
    if (pid < 0) {
        int reason = errno;
        close_pipes(link);
        free(link);
        errno = reason;
        return false;
    }
    for (int i = OUTPUT; i <= ERRORS; i++) {
        close(link->pipes[i][WRITING]);
        link->pipes[i][WRITING] = -1;
    }
    fcntl(link->pipes[INPUT][WRITING], F_SETFL, O_NONBLOCK);
    link->output.descriptor = link->pipes[OUTPUT][READING];
    link->errors.descriptor = link->pipes[ERRORS][READING];
    link->quiet = launch->quiet;
    const char *first = launch->launcher + strspn(launch->launcher, " \t");
    char *word = text_format("%.*s", (int)strcspn(first, " \t"), first);
    TEXT_COPY(link->program, file_name_of(word));
    free(word);
    connection->transport = &transport;
    connection->link = link;
    connection->group = pid;
    return true;
}
