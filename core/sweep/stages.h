/* The steps of one batch, in order. This table drives the pipeline, the limits, a row's phase cells
 * and the charts of them. */
#ifndef SWEEP_STAGES_H
#define SWEEP_STAGES_H

#include "sweep/arrays.h"

/* The stage, its columns for time and rate, its name in messages and in charts, whether it crosses
 * the bus, the bit with which a plugin takes it over, and the function that gives its bytes.
 * No scenario has FUSED: a row names its transform so when that did other stages too. */
/* clang-format off */
#define STAGES(X) \
X(UPLOAD,   UPLOAD_US,   UPLOAD_GB_PER_S,   "upload",   "upload",    true,  0, upload_bytes) \
X(CONVERT,  CONVERT_US,  CONVERT_GB_PER_S,  "convert",  "convert",   false, FC_CONVERT, \
  convert_bytes) \
X(EXECUTE,  EXECUTE_US,  NONE,              "execute",  "transform", false, 0, execute_bytes) \
X(FUSED,    FUSED_US,    NONE,              "fused",    "fused",     false, 0, no_bytes) \
X(POWER,    POWER_US,    POWER_GB_PER_S,    "power",    "power",     false, FC_POWER, power_bytes) \
X(MULTIPLY, MULTIPLY_US, MULTIPLY_GB_PER_S, "multiply", "multiply",  false, FC_MULTIPLY, \
  multiply_bytes) \
X(INVERSE,  INVERSE_US,  NONE,              "inverse",  "inverse",   false, FC_MULTIPLY, \
  inverse_bytes) \
X(DOWNLOAD, DOWNLOAD_US, DOWNLOAD_GB_PER_S, "download", "download",  true,  0, download_bytes)
/* clang-format on */

#define STAGE_ID(id, ...) STAGE_##id,
enum stage { STAGES(STAGE_ID) STAGE_COUNT };

struct stage_info {
    const char *name, *title;
    bool crosses_bus;
    uint64_t fuses_as;
    /* What it moves over the bus, or reads and writes; 0 if the scenario does not have it. */
    uint64_t (*bytes)(const struct arrays *arrays, const struct scenario *scenario);
};
extern const struct stage_info stage_infos[STAGE_COUNT];

/* What a transform reads and writes when it also does the stages in `fused`. */
uint64_t fused_bytes(const struct arrays *arrays, uint64_t fused);

/* Each stage's bytes in a row whose transform does those stages. */
void stage_bytes(const struct arrays *arrays, const struct scenario *scenario, uint64_t fused,
                 double bytes[STAGE_COUNT]);

#endif
