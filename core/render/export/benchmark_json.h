/* Timed rows in Google Benchmark's JSON, which dashboards and that project's compare.py read. */
#ifndef RENDER_EXPORT_BENCHMARK_JSON_H
#define RENDER_EXPORT_BENCHMARK_JSON_H

#include "results/series/results.h"

void write_benchmark_json(const struct results *results, FILE *to);

#endif
