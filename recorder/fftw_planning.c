#include "fftw_planning.h"

#include "base/clock.h"
#include "forward.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum { WAY_NUMBER = WAY_OF_FFTW, WAY_COPIES, WAY_IMPORT, WAY_OFFERED, WAY_TAKEN, WAY_MISSED };
enum { SIMD_ALIGNMENT = 16 };

static _Atomic uint32_t threads[SEEN_QUAD + 1];
static _Atomic uintptr_t era = 1; /* what was learnt of the wisdom in an earlier one is void */

static struct plan_key key_of(const void *handle, uintptr_t way) {
    return (struct plan_key){(uintptr_t)handle, way};
}

typedef int importer(const char *wisdom);

/* The file has a section for each precision, with threads and without. The library refuses any but
 * its own, and stops reading at the end of that. */
static bool import_file(importer *import, const char *path) {
    FILE *file = fopen(path, "re");
    char *text = NULL;
    size_t capacity = 0;
    bool taken = false;
    if (file && getdelim(&text, &capacity, '\0', file) > 0)
        for (const char *section = text; (section = strstr(section, "(fftw-")); section++)
            taken |= import(section) == 1;
    if (file)
        fclose(file);
    free(text);
    return taken;
}

static importer *importer_of(const struct planning *planning) {
    static const char *const names[] = {[SEEN_SINGLE] = "fftwf_import_wisdom_from_string",
                                        [SEEN_DOUBLE] = "fftw_import_wisdom_from_string",
                                        [SEEN_LONG] = "fftwl_import_wisdom_from_string",
                                        [SEEN_QUAD] = "fftwq_import_wisdom_from_string"};
    struct plan_key key = key_of(planning->planner, WAY_IMPORT);
    if (!recall(key))
        remember(key, (uintptr_t)function_beside(planning->planner,
                                                 names[planning->transform.precision]));
    return (importer *)recall(key); // NOLINT(performance-no-int-to-ptr)
}

/* It waits for the first plan, because threads must be set up before the planner is. */
static bool has_wisdom(const struct planning *planning, const char *path) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    importer *import = importer_of(planning);
    struct plan_key offered = key_of((void *)import, WAY_OFFERED);
    struct plan_key taken = key_of((void *)import, WAY_TAKEN);
    if (import && recall(offered) != era) {
        pthread_mutex_lock(&lock);
        if (recall(offered) != era)
            remember(taken, import_file(import, path));
        remember(offered, era);
        pthread_mutex_unlock(&lock);
    }
    return recall(taken);
}

static struct plan_key miss_of(const struct planning *planning) {
    return (struct plan_key){planning->number, WAY_MISSED};
}

static void note_libraries(const void *planner) {
    if (!tally || tally->has_path[PATH_OF_FFTW])
        return;
    note_path(PATH_OF_FFTW, file_of(planner));
    note_path(PATH_OF_BLAS, file_of(dlsym(RTLD_NEXT, "dgemm_")));
    note_path(PATH_OF_LAPACK, file_of(dlsym(RTLD_NEXT, "dgesv_")));
    dlerror();
}

/* Those that bear on which plan is made. */
static uint32_t flags_to_keep(const struct seen_transform *transform, unsigned flags,
                              const void *in, const void *out) {
    unsigned kept = PLAN_UNALIGNED | PLAN_CONSERVE_MEMORY | PLAN_EXHAUSTIVE | PLAN_PATIENT |
                    PLAN_ESTIMATE | PLAN_WISDOM_ONLY;
    if (!transform->in_place)
        kept |= transform->kind == SEEN_C2R ? PLAN_PRESERVE_INPUT : PLAN_DESTROY_INPUT;
    bool joined = transform->in_parts == PARTS_JOINED && transform->out_parts == PARTS_JOINED;
    if (joined && ((uintptr_t)in | (uintptr_t)out) % SIMD_ALIGNMENT)
        flags |= PLAN_UNALIGNED;
    return flags & kept;
}

void begin_planning(struct planning *planning, unsigned flags, const void *in, const void *out) {
    struct seen_transform *transform = &planning->transform;
    int saved = errno;
    planning->flags = planning->given_flags = flags;
    if (!(planning->own = enter_library()))
        return;
    note_libraries(planning->planner);
    uint32_t count = threads[transform->precision];
    transform->threads = count ? count : 1;
    transform->flags = flags_to_keep(transform, flags, in, out);
    planning->number = number_transform(transform);
    planning->start = clock_now();
    const char *path = getenv(WISDOM_VARIABLE);
    planning->refused = path && !has_wisdom(planning, path);
    /* After a miss, what is found is the program's own search. */
    planning->asks_wisdom =
        path && !planning->refused &&
        (planning->number < FIRST_TRANSFORM || recall(miss_of(planning)) != era);
    /* FFTW touches no array when it may use only wisdom. A plan that spares its input serves a
     * program that does not ask for that. */
    if (planning->asks_wisdom)
        planning->flags =
            (flags & ~(unsigned)(PLAN_ESTIMATE | PLAN_DESTROY_INPUT)) | PLAN_WISDOM_ONLY;
    errno = saved;
}

bool planning_goes_on(struct planning *planning, const void *plan) {
    if (!planning->own)
        return false;
    if (!plan && planning->asks_wisdom) {
        remember(miss_of(planning), era);
        planning->asks_wisdom = false;
        planning->flags = planning->given_flags;
        return true;
    }
    if (plan) {
        count_planning(planning->number, end_planning(planning->start));
        remember(key_of(plan, WAY_NUMBER), planning->number);
        remember(key_of(plan, WAY_COPIES), 0);
    }
    if (plan && tally) {
        tally->fftw_plans++;
        tally->wise_plans += planning->asks_wisdom;
        tally->refused_plans += planning->refused;
    }
    leave_library();
    return false;
}

uint32_t number_of_plan(const void *plan) {
    return (uint32_t)recall(key_of(plan, WAY_NUMBER));
}

/* FFTW's copy is the same plan, which then takes one more call to destroy. */
void note_copy(const void *copy, const void *plan) {
    struct plan_key copies = key_of(copy, WAY_COPIES);
    remember(key_of(copy, WAY_NUMBER), number_of_plan(plan));
    remember(copies, copy == plan ? recall(copies) + 1 : 0);
}

void note_destruction(const void *plan) {
    struct plan_key copies = key_of(plan, WAY_COPIES);
    if (recall(copies))
        remember(copies, recall(copies) - 1);
    else
        remember(key_of(plan, WAY_NUMBER), UNKNOWN_PLAN);
}

void note_threads(enum seen_precision precision, const void *function, int count) {
    if (!threads[precision]) {
        const char *slash = strrchr(file_of(function), '/'), *name = slash ? slash : "";
        note_new_planner();
        threads[precision] = 1;
        if (tally)
            tally->threading = strstr(name, "_omp")       ? THREADING_OPENMP
                               : strstr(name, "_threads") ? THREADING_PTHREADS
                                                          : THREADING_NONE;
    }
    if (count)
        threads[precision] = count > 1 ? (uint32_t)count : 1;
}

void note_threads_gone(enum seen_precision precision) {
    threads[precision] = 0;
    note_new_planner();
}

void note_new_planner(void) {
    era++;
}
