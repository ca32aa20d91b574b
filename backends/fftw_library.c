#include "fftw_library.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "openmp.h"
#include "plugin.h"

#define STEM "libfftw3"
#ifdef __APPLE__
#define ENDING ".3.dylib"
#else
#define ENDING ".so.3"
#endif

struct library libraries[PRECISIONS];

static const char *const letters[PRECISIONS] = {[DOUBLE] = "", [SINGLE] = "f"};

static void *find(void *handle, int precision, const char *name) {
    char symbol[64];
    snprintf(symbol, sizeof symbol, "fftw%s_%s", letters[precision], name);
    return handle ? dlsym(handle, symbol) : NULL;
}

#define FIND(result, name, parameters)                                                             \
    library->name = (__typeof__(library->name))find(handle, precision, #name);

static const char *file_of(const void *symbol) {
    Dl_info found;
    return symbol && dladdr(symbol, &found) ? found.dli_fname : "";
}

static bool is_preloaded(int precision, const char *name) {
    return find(dlopen(NULL, RTLD_NOW), precision, name);
}

/* Another part of the same build: libfftw3f_omp.so.3 beside libfftw3.so.3. It is made global, or a
 * thread library would call the linked FFTW, whose name is the same as that of its own. */
static void *open_beside(const char *file, int precision, const char *part) {
    const char *name = last_part_of(file), *ending = strpbrk(name, ".-");
    char path[PATH_MAX];
    if (strncmp(name, STEM, strlen(STEM)) != 0 || !ending)
        return NULL;
    snprintf(path, sizeof path, "%.*s" STEM "%s%s%s", (int)(name - file), file, letters[precision],
             part, ending);
    return dlopen(path, RTLD_NOW | RTLD_GLOBAL);
}

#ifdef FFTW_NOT_LINKED
/* The names are looked up as the linker would, so a preloaded library comes first. */
static int take_usual(const char **version) {
    void *handle = dlopen(NULL, RTLD_NOW);
    for (int precision = 0; precision < PRECISIONS; precision++) {
        struct library *library = &libraries[precision];
        open_beside(STEM ENDING, precision, "");
        MAIN_FUNCTIONS(FIND)
        THREAD_FUNCTIONS(FIND)
        if (!*version)
            *version = find(handle, precision, "version");
    }
    if (libraries[DOUBLE].execute || libraries[SINGLE].execute)
        return FC_OK;
    return core->fail(FC_NO_DEVICE,
                      "this machine has no " STEM ENDING "; install libfftw3-bin or "
                      "conda-forge's fftw, or pip install pyfftw and use that backend");
}
#else
static int take_usual(const char **version) {
#define LINKED(result, name, parameters)                                                           \
    libraries[DOUBLE].name = (__typeof__(libraries->name))(void *)fftw_##name;                     \
    libraries[SINGLE].name = (__typeof__(libraries->name))(void *)fftwf_##name;
    MAIN_FUNCTIONS(LINKED)
    THREAD_FUNCTIONS(LINKED)
    *version = fftw_version;
    return FC_OK;
}
#endif

static int take_named(const char *given, const char **version) {
    char path[PATH_MAX + sizeof STEM + 16];
    struct stat facts;
    if (!realpath(given, path) || stat(path, &facts) != 0)
        return core->fail(FC_NO_DEVICE, "there is no library %s", last_part_of(given));
    if (is_preloaded(DOUBLE, "execute") || is_preloaded(SINGLE, "execute"))
        return core->fail(FC_NO_DEVICE, "a preloaded library would take the calls to %s",
                          last_part_of(given));
    bool folder = S_ISDIR(facts.st_mode);
    if (folder)
        snprintf(strchr(path, '\0'), sizeof STEM + 16, "/" STEM ENDING);
    void *named = folder ? NULL : dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    if (!folder && !named)
        return core->fail(FC_NO_DEVICE, "cannot load %s", last_part_of(dlerror()));
    bool found = false;
    for (int precision = 0; precision < PRECISIONS; precision++) {
        struct library *library = &libraries[precision];
        void *handle = find(named, precision, "execute") ? named : open_beside(path, precision, "");
        MAIN_FUNCTIONS(FIND)
        THREAD_FUNCTIONS(FIND)
        found |= library->execute && library->destroy_plan;
        if (!*version)
            *version = find(handle, precision, "version");
    }
    return found ? FC_OK
                 : core->fail(FC_NO_DEVICE, "%s has no shared library with FFTW's interface",
                              last_part_of(given));
}

static const char *threading_of(const struct library *library) {
    const char *name = last_part_of(file_of((void *)library->init_threads));
    return strncmp(name, STEM, strlen(STEM)) != 0 ? ""
           : strstr(name, "_omp")                 ? "openmp"
           : strstr(name, "_threads")             ? "pthreads"
                                                  : "";
}

static bool take_threads(int precision, const char *part) {
    struct library *library = &libraries[precision];
    void *handle = open_beside(file_of((void *)library->execute), precision, part);
    if (handle) {
        THREAD_FUNCTIONS(FIND)
    }
    return handle;
}

/* The OpenMP library is not linked, since loading its runtime can bind the process to one CPU. */
static int choose_threads(int precision, const char *wanted) {
    struct library *library = &libraries[precision];
    bool chosen = !library->execute || is_preloaded(precision, "init_threads");
    if (!chosen && !(wanted && strcmp(wanted, "pthreads") == 0))
        chosen = take_threads(precision, "_omp");
    if (!chosen)
        take_threads(precision, "_threads");
    library->openmp = strcmp(threading_of(library), "openmp") == 0;
    if (wanted && library->execute && strcmp(threading_of(library), wanted) != 0)
        return core->fail(FC_NO_DEVICE, "%s has no %s library beside it, or another is preloaded",
                          last_part_of(file_of((void *)library->execute)), wanted);
    return FC_OK;
}

int libraries_open(const char *path, const char *threading) {
    const char *version = NULL;
    int status = path ? take_named(path, &version) : take_usual(&version);
    for (int precision = 0; status == FC_OK && precision < PRECISIONS; precision++)
        status = choose_threads(precision, threading);
    if (status != FC_OK)
        return status;
    const struct library *shown = &libraries[libraries[SINGLE].execute ? SINGLE : DOUBLE];
    core->describe("library", "%s",
                   version ? version : last_part_of(file_of((void *)shown->execute)));
    if (version && strncmp(version, "fftw-", 5) == 0)
        core->describe("built-for", "%s", version); /* as in "fftw-3.3.10-sse2-avx" */
    core->describe("threading", "%s", threading_of(shown));
    if (libraries[SINGLE].openmp || libraries[DOUBLE].openmp)
        openmp_find();
    return FC_OK;
}
