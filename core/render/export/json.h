/* Writes JSON, a member to a line. */
#ifndef RENDER_EXPORT_JSON_H
#define RENDER_EXPORT_JSON_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Starts zeroed but for `to`. */
struct json {
    FILE *to;
    unsigned depth;
    bool has_members; /* what was opened last */
};

/* The key is NULL at the top and within a list. `bracket` is '{' or '[', and then its partner. */
void json_open(struct json *json, const char *key, char bracket);
void json_close(struct json *json, char bracket);
/* NULL, and what is not finite, become null. */
void json_text(struct json *json, const char *key, const char *text);
void json_number(struct json *json, const char *key, double value);
void json_count(struct json *json, const char *key, uint64_t value);
void json_truth(struct json *json, const char *key, bool value);

#endif
