/* Stands in for a function, and finds the one that a call would have reached without the recorder.
 */
#ifndef RECORDER_FORWARD_H
#define RECORDER_FORWARD_H

#include <stdlib.h>

#define EXPORTED __attribute__((visibility("default")))
#define UNVERSIONED "FFTCOMPARE"

struct symbol {
    const char *name, *version;
};

/* glibc binds calls to a version that is not the default, but its dlsym does not find one. So a
 * program that looks for a library learns what it would have learnt without us. */
#ifdef __GLIBC__
#define OF_VERSION "@"
#else
#define OF_VERSION "@@"
#endif

/* clang-format off */
// NOLINTBEGIN(bugprone-macro-parentheses)
/* The head of a function's definition. Within it, REAL(id) is the function that it stands in for. */
#define VERSIONED_STAND_IN(type, id, name, version, parameters) \
    static const struct symbol symbol_##id = {name, version}; \
    EXPORTED type stand_in_##id parameters; \
    __asm__(".symver stand_in_" #id "," name OF_VERSION version); \
    type stand_in_##id parameters
#define STAND_IN(type, id, parameters) VERSIONED_STAND_IN(type, id, #id, UNVERSIONED, parameters)
#define REAL(id) \
    ((__typeof__(&stand_in_##id))real_function(&symbol_##id, __builtin_return_address(0)))
// NOLINTEND(bugprone-macro-parentheses)
/* clang-format on */

/* For macros that take parameters or arguments as a list in parentheses. */
#define OPEN(...) __VA_ARGS__

/* If there is no such function it ends the process, as the loader would have. */
void *real_function(const struct symbol *symbol, const void *caller);

const char *file_of(const void *function);
/* Another function of the same library or of one that it needs, or NULL. */
void *function_beside(const void *function, const char *name);

#endif
