#include "forward.h"

#include "map.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* By name and caller, since two modules may each bring their own copy of a library. */
static struct map functions;
static _Thread_local const void *last_function;

static bool is_ours(const void *address) {
    Dl_info ours, other;
    return dladdr(&functions, &ours) && dladdr(address, &other) &&
           ours.dli_fbase == other.dli_fbase;
}

static void *open_loaded(const char *path) {
    return dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
}

static void *look_up(void *object, const struct symbol *symbol) {
#ifdef __GLIBC__
    if (strcmp(symbol->version, UNVERSIONED) != 0)
        return dlvsym(object, symbol->name, symbol->version);
#endif
    return dlsym(object, symbol->name);
}

/* In a loaded object and those that it needs. */
static void *find_from(const char *path, const struct symbol *symbol) {
    void *object = open_loaded(path), *function = object ? look_up(object, symbol) : NULL;
    if (object)
        dlclose(object);
    return function && !is_ours(function) ? function : NULL;
}

struct search {
    size_t to_skip;
    char path[PATH_MAX];
};

static int take_path(struct dl_phdr_info *object, size_t bytes, void *context) {
    struct search *search = context;
    (void)bytes;
    return search->to_skip-- == 0 &&
           snprintf(search->path, sizeof search->path, "%s", object->dlpi_name) >= 0;
}

/* A tail call hides its caller. Nothing is opened during the loader's walk, which holds a lock. */
static void *find_anywhere(const struct symbol *symbol) {
    void *function = NULL;
    for (size_t i = 0; !function; i++) {
        struct search search = {.to_skip = i};
        if (!dl_iterate_phdr(take_path, &search))
            break;
        function = find_from(search.path, symbol);
    }
    return function;
}

/* A program may link FFTW's thread functions weakly, and then takes ours to mean that it has them.
 */
static int no_threads(void) {
    return 0;
}

/* In the loader's order. What a module brought with it, as Python's do, is not in the first. */
static void *find(const struct symbol *symbol, const void *caller) {
    Dl_info about;
    void *function = look_up(RTLD_NEXT, symbol);
    if (!function && dladdr(caller, &about))
        function = find_from(about.dli_fname, symbol);
    if (!function)
        function = find_anywhere(symbol);
    if (!function && strstr(symbol->name, "threads"))
        function = (void *)no_threads;
    if (!function) {
        dprintf(STDERR_FILENO, "fftcompare: the program called %s, which no library has\n",
                symbol->name);
        _exit(127);
    }
    if (dladdr(function, &about))
        open_loaded(about.dli_fname); /* for good, since the address is kept */
    dlerror();
    return function;
}

static void *known(const struct symbol *symbol, const void *caller) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return (void *)map_get(&functions, (uintptr_t)symbol, (uintptr_t)caller);
}

void *real_function(const struct symbol *symbol, const void *caller) {
    void *function = known(symbol, caller);
    if (!function && is_ours(caller)) { /* a tail call by the function that we last passed on to */
        caller = last_function;
        function = known(symbol, caller);
    }
    if (!function) {
        function = find(symbol, caller);
        map_set(&functions, (uintptr_t)symbol, (uintptr_t)caller, (uintptr_t)function);
    }
    last_function = function;
    return function;
}

const char *file_of(const void *function) {
    Dl_info about;
    return dladdr(function, &about) ? about.dli_fname : "";
}

void *function_beside(const void *function, const char *name) {
    void *found = find_from(file_of(function), &(struct symbol){name, UNVERSIONED});
    dlerror();
    return found;
}
