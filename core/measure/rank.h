/* A worker that is one rank of several. The first hears each request and passes it on, all carry it
 * out, and the first replies. */
#ifndef MEASURE_RANK_H
#define MEASURE_RANK_H

/* For main, after RANK_ARGUMENT: the plugin's file, the number of ranks, and the identity of the
 * supervisor's machine. */
int rank_main(char *const *words);

#endif
