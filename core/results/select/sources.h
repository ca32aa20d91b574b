/* The files that a command was given, and which of their rows it wants. */
#ifndef RESULTS_SELECT_SOURCES_H
#define RESULTS_SELECT_SOURCES_H

#include "results/read/reader.h"
#include "results/select/missing.h"

struct file {
    char *path;
    bool found;     /* in a folder, so it need not hold results */
    bool reference; /* one of the installed measurements */
    bool baseline;  /* its series join no other file's */
};

/* Starts zeroed. */
struct files {
    struct file *all;
    size_t count;
};

/* Marks each of the operand's files once, and adds those that are not there yet. */
bool files_add_baseline(struct files *files, const char *operand, struct error *error);
void files_free(struct files *files);

struct sources {
    char *const *paths; /* see files.h */
    size_t count;
    const char *where, *claims; /* the lists of --where and --claims, or NULL */
    bool all_shards;            /* a shard by itself lacks the others */
};

bool sources_list(const struct sources *sources, struct files *files, struct error *error);

/* `file` is the place in `files`. */
typedef bool source_visitor(const struct file_row *read, size_t file, void *context,
                            struct error *error);

/* Fails if rows were asked for that are not there. `coverage` learns what the runs lack. */
bool sources_scan(const struct sources *sources, const struct files *files,
                  struct coverage *coverage, source_visitor *visit, void *context,
                  struct error *error);

/* Fails if writing `path`, which may be NULL, would destroy one of the files. */
bool sources_spare(const struct sources *sources, const char *path, struct error *error);

enum { MAX_ROWS = 10000000 };

#endif
