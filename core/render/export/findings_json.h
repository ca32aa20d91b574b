/* Findings as one JSON object of unrounded numbers. docs/reports.md lists its members. */
#ifndef RENDER_EXPORT_FINDINGS_JSON_H
#define RENDER_EXPORT_FINDINGS_JSON_H

#include "compare/findings.h"

void write_findings_json(const struct findings *findings, FILE *to);

#endif
