/* A worker, as the supervisor sees it: one request at a time, and a reply to each. Between requests
 * it uses no processor, so that it cannot disturb a backend that is being timed. */
#ifndef RUN_CONNECTION_CONNECTION_H
#define RUN_CONNECTION_CONNECTION_H

#include "protocol/messages.h"
#include "run/connection/groups.h"

/* It outlives any one worker, and so does the output in it. */
struct shared_memory {
    int file;
    struct control *control; /* NULL until the first worker starts */
    void *output;
    uint64_t output_bytes;
};

/* Starts zeroed but for the timeout. It may be moved while no request is under way. */
struct connection {
    double timeout;
    const struct transport *transport; /* NULL while no worker runs */
    void *link;                        /* the transport's own */
    pid_t group;                       /* the leader of the worker's process group */
    struct shared_memory memory;
    struct notes given, left;
};

enum arrival {
    NOTHING_YET,
    REPLY_ARRIVED,
    LAST_REPLY_ARRIVED, /* a failure, after which the worker cannot go on */
    WORKER_GONE
};

/* How requests reach one sort of worker. A function of the transport's own starts that, and sets
 * the connection's `transport`, `link` and `group`. */
struct transport {
    /* The `given` notes go along if the verb has any. A death shows when listening. */
    void (*send)(struct connection *connection, const struct request *request);
    /* Waits no longer than this. It keeps the control page's phase and pulse up to date. */
    enum arrival (*listen)(struct connection *connection, enum verb verb, int milliseconds,
                           struct reply *reply);
    /* After a reply. May be NULL. */
    void (*pause)(struct connection *connection);
    /* Ends the worker, and says how it had ended if it was gone by itself. */
    void (*end)(struct connection *connection, struct failure *ending);
};

/* For a transport, before it starts a worker. False and errno on failure. */
bool connection_prepare(struct connection *connection);

static inline bool is_connected(const struct connection *connection) {
    return connection->transport;
}

void connection_send(struct connection *connection, const struct request *request);
/* True if the reply has no failure. A worker that dies, hangs, is about to exhaust the memory, or
 * has a failure that may stick to it, is ended. */
bool connection_receive(struct connection *connection, enum verb verb, struct reply *reply);
/* Both. It asks again if the run was suspended while the worker timed something. */
bool connection_call(struct connection *connection, const struct request *request,
                     struct reply *reply);

/* Before and after a PREPARE. The given notes must last until its reply, and those that are taken
 * are for the caller to free. */
void connection_give_notes(struct connection *connection, struct notes notes);
struct notes connection_take_notes(struct connection *connection);

bool shared_memory_resize(struct shared_memory *memory, uint64_t output_bytes);

void connection_end(struct connection *connection);
void connection_free(struct connection *connection);

#endif
