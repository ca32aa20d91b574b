/* A worker process: it answers the supervisor's requests until it is told to close. */
#ifndef MEASURE_WORKER_H
#define MEASURE_WORKER_H

#include "measure/plugin/loader.h"
#include "protocol/messages.h"

/* One request, however it came. */
void serve(const struct request *request, table_loader *loader, struct reply *reply);

/* Another program becomes a worker by calling this in libworker.so, with a loader of its own. */
__attribute__((visibility("default"))) int fftcompare_worker(table_loader *loader);

int worker_main(void);

#endif
