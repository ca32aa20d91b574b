/* A run that another command makes, and whose rows it then reads. */
#ifndef CLI_RUN_H
#define CLI_RUN_H

#include "cli/flags.h"
#include "compare/comparison.h"
#include "sweep/sweep.h"

/* Starts zeroed, and owns nothing. Its cases are rivals, so every repeat takes them all. */
struct subrun {
    char *given[MAX_FLAGS]; /* by their places among the flags of `run` */
    bool optional;          /* backends that cannot be used are passed over in silence */
    bool preliminary;       /* it verifies and warns of nothing, since the run that counts will */
};

/* With those of a command's flags that `run` has too. */
struct subrun subrun_of(const struct flag *flags, const struct arguments *arguments);
/* A NULL value takes the flag away. */
void subrun_set(struct subrun *subrun, const char *flag, const char *value);
const char *subrun_get(const struct subrun *subrun, const char *flag);

/* The same cases in one short repeat, in silence. */
struct subrun subrun_preliminary(struct subrun subrun);

/* Checks what can be checked without a backend, and gives the sweep. Free it whatever the outcome.
 */
bool subrun_check(const struct subrun *subrun, struct sweep *sweep, struct error *error);

/* Gives the exit status, having said what went wrong. The rows go where `run` would put them if
 * they are to be `kept`. `rows` starts zeroed and stays empty if there are none; free it in any
 * case. */
int subrun_measure(const struct subrun *subrun, bool kept, struct comparison *rows);

#endif
