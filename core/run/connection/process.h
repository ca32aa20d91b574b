/* A worker, as the supervisor sees it. Between requests it is stopped, so that its libraries'
 * threads cannot spin while another backend is timed. */
#ifndef RUN_CONNECTION_PROCESS_H
#define RUN_CONNECTION_PROCESS_H

#include "protocol/messages.h"
#include "run/connection/groups.h"
#include "system/system.h"

/* Starts zeroed but for the timeout. The shared memory outlives any one process. */
struct process {
    pid_t pid; /* 0 if none is running */
    int socket, shared_file, notes_file;
    struct lifeline lifeline;
    double timeout;
    struct control *control;
    void *shared;
    uint64_t shared_bytes;
    struct reply reply; /* the latest */
    int64_t worked_at;  /* when it last finished some work */
    double held_bytes;  /* of the host's memory, as estimated; 0 if it has no buffers */
};

/* These put a failure in the reply. `host` is as for spawn_worker. */
bool process_start(struct process *process, const char *const *host);
void process_send(struct process *process, const struct request *request);
/* A worker that dies, hangs, is about to exhaust the memory, or has a failure that may stick to it,
 * is killed. */
bool process_receive(struct process *process, enum verb verb);
/* Both. It asks again if the run was suspended while the worker timed something. */
bool process_call(struct process *process, const struct request *request);

bool process_resize_shared(struct process *process, uint64_t bytes);
void process_kill(struct process *process);
void process_free(struct process *process);

/* Left alone, each worker keeps to a core of its own, and cores differ: by design, by clock, or by
 * what shares them. From now on all start their work on the one that the supervisor is on. */
void choose_common_cpu(void);

#endif
