#include "verify/oracle_pairs.h"

#include "verify/pairs.h"

typedef struct pair number;

#define number_of pair_of
#define plus pair_plus
#define minus pair_minus
#define times pair_times
#define conjugate pair_conjugate
#define turned pair_turned
#define from_pair pair_tidied
#define to_pair pair_tidied

static inline number real_part(number a) {
    return (number){{a.high[0], 0}, {a.low[0], 0}};
}

#define ROUNDING 0x1p-68
#define ORACLE oracle_in_pairs
#include "verify/oracle_body.h"
