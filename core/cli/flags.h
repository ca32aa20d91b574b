/* A command is a table of flags, which drives both parsing and --help. */
#ifndef CLI_FLAGS_H
#define CLI_FLAGS_H

#include "results/select/sources.h"

enum { MAX_FLAGS = 40 };

struct flag {
    const char *name; /* "--output"; NULL ends a table */
    /* "FILE", or NULL for a switch. A "LIST" may be given several times, and so may a "NAME...",
     * whose values may hold commas: they become the lines of one text. */
    const char *value;
    const char *help;
};

/* Generous, since an OpenCL compiler or FFTW's planner can take minutes. */
#define DEFAULT_TIMEOUT "300"

/* Flags that several commands take. */
/* clang-format off */
#define LAUNCHER_FLAG {"--launcher", "TEXT", "what starts %n ranks [srun in a Slurm job, else the MPI's own]"}
#define TIMEOUT_FLAG {"--timeout", "S", "kill a backend that is silent this long [" DEFAULT_TIMEOUT "]"}
#define BACKEND_FLAG {"--backend", "LIST", "names or paths, each with :key=value [all usable]"}
#define REPLAN_FLAG {"--replan", NULL, "have even a slow planner search again in every repeat"}
#define NO_ENERGY_FLAG {"--no-energy", NULL, "skip the energy reading, 0.2 s for each NVIDIA row"}
#define CSV_FLAG {"--output", "FILE", "the CSV [standard output, or on a terminal a new file]"}
#define LABEL_FLAG {"--label", "TEXT", "goes into every row"}
#define SEED_FLAG {"--seed", "N", "of the input and the order of turns [1]"}
#define FORCE_FLAG {"--force", NULL, "replace files that exist"}
#define FORCE_OUTPUT_FLAG {"--force", NULL, "replace that file if it exists"}
/* clang-format on */

struct arguments {
    char *values[MAX_FLAGS]; /* by place in the table: NULL if absent, "" for a switch */
    char **operands;
    size_t operand_count;
    bool help;
};

struct command {
    const char *name;
    const char *operands; /* "FILE...", or NULL if it takes none */
    const char *summary;
    const struct flag *flags;
    const char *examples;                          /* lines, each indented and ended */
    int (*run)(const struct arguments *arguments); /* returns the exit status */
};

/* `words` are those after the command's name. Free the arguments whatever the outcome. */
bool arguments_parse(const struct command *command, char **words, struct arguments *arguments,
                     struct error *error);
void arguments_free(struct arguments *arguments);
/* The operands and then NULL, for the caller to free. */
char **arguments_words(const struct arguments *arguments);

/* A flag's value as a number above 0; `fallback` stands in if it was not given. */
bool flag_positive(const struct flag *flag, const char *given, const char *fallback, double *value,
                   struct error *error);

void command_print_help(const struct command *command, FILE *to);

enum { SOURCE_FLAG_WHERE, SOURCE_FLAG_CLAIMS, SOURCE_FLAG_COUNT };
/* clang-format off */
#define SOURCE_FLAGS \
    {"--where", "LIST", "only these rows: kind=r2c,size=2^10..2^14,batch>=16"}, \
    {"--claims", "LIST", "only the claims whose device, backend or source has one of these words"}
/* clang-format on */

/* The operands and SOURCE_FLAGS of a command. */
struct sources sources_from(const struct arguments *arguments);

#endif
