/* fftcompare advise -- COMMAND...: records a program, measures its transforms, and compares. */
#ifndef CLI_ADVISE_PROGRAM_H
#define CLI_ADVISE_PROGRAM_H

#include "cli/run.h"

/* `wisdom` may be NULL, and `words` ends with NULL. Gives the exit status. */
int advise_program(struct subrun subrun, const char *wisdom, double search_seconds,
                   char *const *words);

#endif
