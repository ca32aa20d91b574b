#include "render/export/json.h"

#include "base/memory.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void put_quoted(FILE *to, const char *text) {
    char *mended = must(strdup(text));
    text_mend(mended);
    putc('"', to);
    for (const unsigned char *at = (unsigned char *)mended; *at; at++)
        if (*at < ' ' || *at == 0x7f)
            fprintf(to, "\\u%04x", *at);
        else if (*at == 0xc2 && at[1] <= 0x9f) /* a C1 control, which could drive a terminal */
            fprintf(to, "\\u%04x", *++at);
        else
            fprintf(to, "%s%c", strchr("\"\\", *at) ? "\\" : "", *at);
    putc('"', to);
    free(mended);
}

static void start_member(struct json *json, const char *key) {
    if (json->depth)
        fprintf(json->to, "%s\n%*s", json->has_members ? "," : "", 2 * (int)json->depth, "");
    if (key)
        fprintf(json->to, "\"%s\": ", key);
    json->has_members = true;
}

void json_open(struct json *json, const char *key, char bracket) {
    start_member(json, key);
    putc(bracket, json->to);
    json->depth++;
    json->has_members = false;
}

void json_close(struct json *json, char bracket) {
    json->depth--;
    if (json->has_members)
        fprintf(json->to, "\n%*s", 2 * (int)json->depth, "");
    fprintf(json->to, "%c%s", bracket, json->depth ? "" : "\n");
    json->has_members = true;
}

void json_text(struct json *json, const char *key, const char *text) {
    start_member(json, key);
    if (text)
        put_quoted(json->to, text);
    else
        fputs("null", json->to);
}

/* With the fewest digits that read back as the same number. */
void json_number(struct json *json, const char *key, double value) {
    char text[32] = "null";
    for (int digits = 15; isfinite(value) && digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            break;
    }
    start_member(json, key);
    fputs(text, json->to);
}

void json_count(struct json *json, const char *key, uint64_t value) {
    start_member(json, key);
    fprintf(json->to, "%" PRIu64, value);
}

void json_truth(struct json *json, const char *key, bool value) {
    start_member(json, key);
    fputs(value ? "true" : "false", json->to);
}
