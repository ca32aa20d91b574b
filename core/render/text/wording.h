/* Numbers, conditions and series in words. What is unknown is empty. */
#ifndef RENDER_TEXT_WORDING_H
#define RENDER_TEXT_WORDING_H

#include "compare/cases.h"
#include "csv/recording.h"
#include "render/text/document.h"
#include "results/series/curves.h"

/* Three significant digits, and all of a whole number's: "0.0123", "12.3", "12345". */
struct phrase figure_phrase(double value);
/* "25.1 ns", "1.76 ms" */
struct phrase time_phrase(double time_us);
/* A batch, or "?". */
struct phrase batch_phrase(uint64_t batch);
/* "1024 x 64" */
struct phrase case_phrase(const struct size *size, uint64_t batch);
/* "2D, batch 64" */
struct phrase batching_phrase(uint64_t rank, uint64_t batching);

/* "powers of two" */
const char *family_name(enum family family);

/* "c2c single out of place", and whatever else is not the default. */
struct phrase operation_phrase(const struct conditions *conditions);
/* Its two parts: that of the problem, and ", int8 input, cold cache". */
struct phrase transform_phrase(const struct conditions *conditions);
struct phrase work_phrase(const struct conditions *conditions);
/* "roundtrip pinned 3 lanes" */
struct phrase io_phrase(const struct conditions *conditions);
/* Both of those. */
struct phrase conditions_phrase(const struct conditions *conditions);
/* Without the placement or the layout, if that is `told` elsewhere. */
struct phrase conditions_phrase_but(const struct conditions *conditions, enum axis told,
                                    bool with_io);
/* "in place", "3 lanes" */
struct phrase value_phrase(const struct conditions *conditions, enum axis axis);
/* "with transfers from pageable memory". Pinned memory is named only if asked for. */
struct phrase io_clause(const struct conditions *conditions, bool name_pinned);
bool is_pageable(const struct conditions *conditions);

/* "s", unless the count is 1. */
const char *plural(size_t count);

/* "H100", "EPYC (8 of 16 cores)" */
struct phrase machine_phrase(const struct series *series);

/* A table's header and alignment, for document_table. Starts zeroed. */
struct headings {
    char header[512], align[32];
};
void headings_add(struct headings *headings, const char *heading, char align);
/* The library, with whatever else tells the series from others; then the hardware, or only its
 * cores, or nothing, by what differs among the results. */
void add_series_headings(struct headings *headings, const struct results *results);
void add_series_cells(struct document *document, const struct results *results, size_t series);

/* "33.0x slower" */
struct phrase speed_phrase(double speedup);
/* Its interval, the same way round; empty if it is exact. */
struct phrase speed_interval_phrase(struct ratio speedup);

/* As figure_phrase, but with two digits for a small ratio. */
struct phrase ratio_phrase(double ratio);
/* "0.520-1.30", or one figure if the two read the same. */
struct phrase range_phrase(double low, double high);
/* "43%", "0.4%" */
struct phrase percent_phrase(double share);
struct phrase count_phrase(size_t count);

/* What follows the name of a curve with this row: ", best-of", ", single-shot" or nothing. */
const char *timing_remark(const struct result *row);

/* A name for each curve: its series, and whatever else differs within the panel. Free them with
 * panel_free_names. */
char **panel_names(struct panel panel, const struct results *results);
void panel_free_names(struct panel panel, char **names);

/* The entry of --backend that runs a problem as the program did: "fftw:planner=estimate:threads=1"
 */
struct phrase backend_like(const struct usage *usage);

/* "30.72M", as --rate takes it. */
struct phrase rate_phrase(double rate);

#endif
