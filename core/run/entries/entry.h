/* An entry of --backend: one plugin, with its options, on one device, in a worker of its own. */
#ifndef RUN_ENTRIES_ENTRY_H
#define RUN_ENTRIES_ENTRY_H

#include "base/hash.h"
#include "run/connection/connection.h"
#include "run/entries/settings.h"
#include "system/cards.h"

enum { MOST_SPARES = 7 };

struct entry {
    unsigned number; /* from 1 to MAX_WORKERS, so others may keep a table by it */
    char name[TEXT_BYTES], path[TEXT_BYTES], given_options[TEXT_BYTES];
    char remedy[512]; /* if it or its library is missing */
    struct thread_wish thread_wish;
    struct settings settings;
    struct description description;
    struct tag plugin_digest;
    const struct card *card; /* NULL if no monitor knows its device */
    char link[32];

    /* For a distributed plugin. It is first opened in a worker by itself, to learn what it is. */
    bool on_ranks;        /* its workers are ranks from now on */
    bool for_own_sizes;   /* it is there only for the sizes that ask for its number of ranks */
    const char *launcher; /* as given, or NULL */
    bool names_mpi;       /* to srun, whose default did not suit */

    struct connection connection;
    struct connection spares[MOST_SPARES]; /* that have only loaded, for later repeats */
    unsigned spare_count, spares_wanted;
    struct failure failure; /* of its latest call that failed */
    double held_bytes;      /* of the host's memory, as estimated; 0 if it has no buffers */
    int64_t worked_at;      /* when it last finished some work */
    double start_seconds;   /* that loading and opening its latest worker took */
    bool has_started;       /* its library has got over what it does only once */
    bool closing;           /* its worker has been told to end */
    bool unavailable;       /* for the reason in `failure` */
    bool fault_pending;     /* its worker failed outside any trial, and no row has said so yet */
};

static inline bool entry_is_running(const struct entry *entry) {
    return is_connected(&entry->connection);
}

/* As the connection's calls, but these keep the entry's own account. `reply` may be NULL. */
bool entry_call(struct entry *entry, const struct request *request, struct reply *reply);
bool entry_receive(struct entry *entry, enum verb verb, struct reply *reply);
/* Lets a worker that is running close its library and end. Leaving a device takes a while, so
 * several can be told to ahead, and then entry_close must come next. */
void entry_close_ahead(struct entry *entry);
bool entry_close(struct entry *entry);

/* A Python takes seconds to import its library, and a device some tenths to open. So several start
 * at once: those of different entries, and up to `spares_wanted` more of a Python's. Returns
 * whether it has begun, and then entry_load or entries_start_together must come next. */
bool entry_load_ahead(struct entry *entry);
void entries_start_together(struct entry *const *loading, size_t count);

/* An entry that gives them up gets no more. */
void entry_end_spares(struct entry *entry);
void entry_give_up_spares(struct entry *entry);

/* The two steps of starting a worker. The first gives what the plugin says of itself, unless
 * `description` is NULL. */
bool entry_load(struct entry *entry, struct description *description);
bool entry_open(struct entry *entry);

/* Starts a worker unless one is running. */
bool entry_start(struct entry *entry);

/* Whether its worker keeps others off its card. Vacating ends such a worker. */
bool holds_card(const struct entry *entry);
void vacate_card(struct entry *entry);

/* "fftw:threads=2" */
struct phrase entry_phrase(const struct entry *entry);

/* "device=1:threads=2" */
struct options_text {
    char text[sizeof(struct settings){0}.shown + 32];
};
struct options_text entry_options(const struct entry *entry);

/* The parts of an entry that were given as paths: "./old.so" or "scipy:python=.../python3". It is
 * empty if there are none. Only `with_folders` are they as they were typed. */
struct paths_text {
    char text[2 * TEXT_BYTES];
};
struct paths_text entry_paths(const struct entry *entry, bool with_folders);

#endif
