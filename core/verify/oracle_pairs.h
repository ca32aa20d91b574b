/* The oracle for double precision. */
#ifndef VERIFY_ORACLE_PAIRS_H
#define VERIFY_ORACLE_PAIRS_H

#include "verify/oracle.h"

extern const struct oracle oracle_in_pairs;

#endif
