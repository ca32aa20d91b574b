/* Allocation for bookkeeping, which ends the program if it fails. Buffers whose size comes from a
 * problem use malloc, so that a failure becomes a row. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Returns the pointer unless it is NULL: must(strdup(text)). */
void *must(void *allocated) __attribute__((returns_nonnull));

/* Zeroed. */
void *allocate(size_t count, size_t item_bytes) __attribute__((returns_nonnull));

/* Makes room for item number `count` in an array that has only ever been sized by this function,
 * one item at a time, starting from NULL. */
void *grow(void *items, size_t count, size_t item_bytes) __attribute__((returns_nonnull));

/* As qsort, with a context. Items that compare equal keep their order. */
void sort_with(void *items, size_t count, size_t item_bytes,
               int (*compare)(const void *a, const void *b, void *context), void *context);

#endif
