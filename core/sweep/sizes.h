/* Numbers, ranges and sizes as people type them. Letter case does not matter. */
#ifndef SWEEP_SIZES_H
#define SWEEP_SIZES_H

#include "base/error.h"
#include "fftcompare_backend.h"

#include <stddef.h>

/* The most points in one batch. It keeps every count of bytes far from overflow. */
#define MAX_POINTS ((uint64_t)1 << 48)

/* 1024, 2^20, 64k, 2m or 1g: from 1 to MAX_POINTS. Errors call it `what`. */
bool parse_count(const char *text, const char *what, uint64_t *count, struct error *error);

/* 1024 or 64x32x16: up to `most` lengths. */
bool parse_lengths(const char *text, size_t most, uint64_t *lengths, size_t *count,
                   struct error *error);

/* Likewise. Sets the rank and the dimensions, and nothing else. */
bool parse_size(const char *text, struct fc_problem *problem, struct error *error);

/* A count, 2^10..2^18 (doubling) or 100..1000+100. */
struct range {
    uint64_t first, last;
    uint64_t step; /* 0: doubling */
};
bool parse_range(const char *text, const char *what, struct range *range, struct error *error);
uint64_t range_length(const struct range *range);
uint64_t range_at(const struct range *range, uint64_t place);

#endif
