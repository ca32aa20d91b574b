/* The one plugin that a worker holds, and the services that it is given. */
#ifndef MEASURE_PLUGIN_PLUGIN_H
#define MEASURE_PLUGIN_PLUGIN_H

#include "base/error.h"
#include "protocol/messages.h"

struct plugin {
    struct fc_backend backend;
    struct fc_device device; /* the core's host device, for a host backend */
    struct description description;
    struct control *control;
    struct failure failure;   /* of the present request: the plugin's callbacks have no context */
    struct notes kept;        /* from the searches for the present problem's plans */
    struct planning planning; /* the plan being made */
    struct notes notes;       /* and what it gave to fc_core.remember */
    uint64_t purpose;         /* and which of the problem's plans it is: see notes.h */
    bool chooses_threads;     /* the core tries fewer threads than are allowed */
    bool in_python;
    bool repacked_on_clock;    /* its `result` has said so since this was cleared */
    uint64_t threads;          /* of the present plan; without one, all that are allowed */
    uint64_t graph_executions; /* the most that the plugin has said since this was cleared */
};
extern struct plugin plugin;

static inline void enter_phase(int phase) {
    atomic_store_explicit(&plugin.control->phase, phase, memory_order_relaxed);
}

static inline void show_life(void) {
    unsigned pulse = atomic_load_explicit(&plugin.control->pulse, memory_order_relaxed);
    atomic_store_explicit(&plugin.control->pulse, pulse + 1, memory_order_relaxed);
}

static inline bool device_launches(uint64_t op) {
    return plugin.device.launch && op & (FC_CONVERT | FC_POWER | plugin.device.more_ops);
}

/* Fails the present request, unless it has failed already. */
void refuse(enum status status, const char *format, ...) PRINTF_LIKE(2);
#define REFUSE(...) (refuse(__VA_ARGS__), false)
/* Takes that back, where there is another way to go on. */
void withdraw_refusal(void);

/* Makes a hook's failure the request's. */
void note_failure(int result);

static inline bool succeeded(int result) {
    if (result != FC_OK)
        note_failure(result);
    return result == FC_OK;
}

/* Calls a hook in a phase, and is true if it returns FC_OK. */
#define IN_PHASE(phase, call) (enter_phase(phase), succeeded(call))

/* Makes all of the description that reaches a row printable UTF-8. */
void mend_description(void);

/* `cpus` is what ALL_OF_A_RANK stands for. */
bool plugin_open(const char *settings, uint64_t device_index, unsigned cpus);
void plugin_close(void);

#endif
