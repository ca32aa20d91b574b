/* The oracle for double precision. */
#ifndef VERIFY_ORACLE_LONG_H
#define VERIFY_ORACLE_LONG_H

#include "verify/oracle.h"

extern const struct oracle oracle_in_long_double;

#endif
