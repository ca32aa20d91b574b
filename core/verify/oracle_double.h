/* The oracle for half and single precision. */
#ifndef VERIFY_ORACLE_DOUBLE_H
#define VERIFY_ORACLE_DOUBLE_H

#include "verify/oracle.h"

extern const struct oracle oracle_in_double;

#endif
