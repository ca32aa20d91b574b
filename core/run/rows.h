/* Turning a trial into a row. */
#ifndef RUN_ROWS_H
#define RUN_ROWS_H

#include "csv/row.h"
#include "run/trials/trial.h"

/* What every row of a run says alike. */
void describe_host(struct row *row);

/* Who measured it. */
void describe_entry(const struct entry *entry, struct row *row);

/* The case and its outcome. Only a trial that is ok gets a time. */
void describe_trial(const struct trial *trial, struct row *row);

#endif
