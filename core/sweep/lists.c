#include "sweep/lists.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_set(const struct axes *axes, enum axis axis) {
    if (axis == AXIS_BATCH || axis == AXIS_TOTAL_POINTS)
        return axes->lists[AXIS_BATCH] || axes->lists[AXIS_TOTAL_POINTS];
    return axes->lists[axis];
}

void axes_read(struct axes *axes, const char *text) {
    char *copy = must(strdup(text)), *rest = copy;
    for (char *list; (list = strsep(&rest, " "));) {
        const char *name = strsep(&list, "=");
        for (enum axis axis = 0; list && axis < AXIS_COUNT; axis++)
            if (strcmp(name, axis_infos[axis].name) == 0 && !is_set(axes, axis))
                axes->lists[axis] = must(strdup(list));
    }
    free(copy);
}

void axes_add_defaults(struct axes *axes) {
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
        if (*axis_infos[axis].fallback && !is_set(axes, axis))
            axes->lists[axis] = must(strdup(axis_infos[axis].fallback));
}

char *axes_write(const struct axes *axes) {
    char *text;
    size_t bytes;
    FILE *to = must(open_memstream(&text, &bytes));
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
        /* A sweep without layouts is written as it was before there were any. */
        if (!axes->lists[axis] ||
            (axis == AXIS_LAYOUT && strcmp(axes->lists[axis], axis_infos[axis].usual) == 0))
            continue;
        fprintf(to, "%s%s=", ftell(to) ? " " : "", axis_infos[axis].name);
        for (const char *at = axes->lists[axis]; *at; at++)
            if (!isspace((unsigned char)*at))
                putc(tolower((unsigned char)*at), to);
    }
    fclose(to);
    return text;
}

void axes_free(struct axes *axes) {
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
        free(axes->lists[axis]);
}

const struct preset presets[] = {
    {"quick", "size=64,1024,4096 batch=1,16"},
    {"classic", "size=2^10..2^18 batch=1,4,16,64 placement=in,out io=roundtrip "
                "host-memory=pinned,pageable"},
    {"large", "size=2^19..2^23 batch=1"},
    {"crossover", "size=2^2..2^21 batch=1"},
    {"awkward", "size=1000,1009,1024,2187,3125,4093,5040,15015,16381,65537,100000 batch=16"},
    {"2d", "size=64x64,256x256,480x640,512x512,1024x1024,1080x1920,2048x2048 batch=1"},
    {"3d", "size=16x16x16,32x32x32,64x64x64,100x100x100,128x128x128,256x256x256 batch=1"},
    {"streaming", "size=1024,16384,262144 total-points=2^24 io=resident,input,roundtrip lanes=1,3 "
                  "input-type=float,int16,int8"},
    {"power", "size=8..131072 total-points=2^20 work=power io=roundtrip lanes=1,3"},
    {NULL, NULL},
};

const struct preset *find_preset(const char *name, struct error *error) {
    const char *names[COUNT_OF(presets)];
    for (size_t i = 0; i < COUNT_OF(presets); i++)
        names[i] = presets[i].name;
    int place = text_choose(name, names, "preset", error);
    return place < 0 ? NULL : &presets[place];
}
