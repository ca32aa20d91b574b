#include "base/memory.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

void *must(void *allocated) {
    if (!allocated) {
        say("out of memory");
        exit(EXIT_USAGE);
    }
    return allocated;
}

void *allocate(size_t count, size_t item_bytes) {
    return must(calloc(count ? count : 1, item_bytes));
}

void *grow(void *items, size_t count, size_t item_bytes) {
    bool full = (count & (count - 1)) == 0;
    return full ? must(realloc(items, (count ? 2 * count : 1) * item_bytes)) : items;
}

void sort_with(void *items, size_t count, size_t item_bytes,
               int (*compare)(const void *a, const void *b, void *context), void *context) {
    char *spare = allocate(count, item_bytes);
    size_t bytes = count * item_bytes;
    for (size_t run = item_bytes; run < bytes; run *= 2) {
        memcpy(spare, items, bytes);
        for (size_t to = 0; to < bytes;) {
            size_t left = to, middle = MIN(to + run, bytes), right = middle;
            for (size_t end = MIN(middle + run, bytes); to < end; to += item_bytes) {
                bool from_left =
                    right == end ||
                    (left < middle && compare(spare + left, spare + right, context) <= 0);
                size_t *from = from_left ? &left : &right;
                memcpy((char *)items + to, spare + *from, item_bytes);
                *from += item_bytes;
            }
        }
    }
    free(spare);
}
