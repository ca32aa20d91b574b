/* Which parts each output has, and in what order. */
#ifndef RENDER_TEXT_OUTLINE_H
#define RENDER_TEXT_OUTLINE_H

#include "compare/gate.h"
#include "render/text/document.h"

/* The ranking, then hardware against hardware, bounds for claims, and what else belongs to the
 * verdict, under one title. An `abridged` one has only each hardware's best library and the claims,
 * for data on the device and for a round trip. */
void describe_opening(struct document *document, const struct comparison *comparison,
                      bool abridged);

/* `brief` leaves out the cases, and with many series all but an abridged opening. `gate` may be
 * NULL. */
void findings_print(const struct comparison *comparison, const struct gate *gate, bool brief);

/* The cases go to standard output, and what the gate found to standard error. */
void findings_write_csv(const struct comparison *comparison, const struct gate *gate);

/* What a run shows when it ends, from the CSV that it wrote: the verdict, the times, crossovers,
 * notes and failures, in 100 columns. The file must have a row. */
bool summary_print(const char *path, FILE *to, struct error *error);

#endif
