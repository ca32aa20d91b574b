/* Naming the mistake behind a wrong output, by trying the usual ones. */
#ifndef VERIFY_DIAGNOSE_H
#define VERIFY_DIAGNOSE_H

#include "verify/reference.h"

/* The likely mistake behind a wrong member of a lane's `output`; or an empty string. */
struct phrase diagnose(struct reference *reference, uint64_t member, double factor,
                       const void *output);

#endif
