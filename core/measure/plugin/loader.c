#include "measure/plugin/loader.h"

#include "base/memory.h"
#include "base/text.h"
#include "measure/plugin/host_device.h"
#include "measure/plugin/plugin.h"
#include "sweep/strides.h"
#include "system/system.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <sys/resource.h>

#define UNUSABLE(...) (plugin.failure.unavailable = true, REFUSE(STATUS_FAILED, __VA_ARGS__))

static void explain_dlopen(const char *path, char *reason, size_t capacity) {
    const char *said = dlerror();
    if (strncmp(said, path, strlen(path)) != 0) {
        snprintf(reason, capacity, "it needs a library that cannot be loaded: %s", said);
        return;
    }
    said += strlen(path) + strspn(said + strlen(path), ": ");
    if (strstr(said, "undefined symbol"))
        snprintf(reason, capacity, "it was not linked with a library that it needs: %s", said);
    else
        snprintf(reason, capacity, "%s is not a plugin for this machine: %s", path, said);
}

const struct fc_backend *load_shared_object(const char *path, char *reason, size_t capacity) {
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        explain_dlopen(path, reason, capacity);
        return NULL;
    }
    const struct fc_backend *(*entry)(void) =
        (const struct fc_backend *(*)(void))dlsym(library, "fftcompare_backend_v1");
    const struct fc_backend *table = entry ? entry() : NULL;
    if (!entry)
        snprintf(reason, capacity, "%s is not a plugin: it does not export fftcompare_backend_v1",
                 path);
    else if (!table)
        snprintf(reason, capacity, "its fftcompare_backend_v1 returned NULL");
    return table;
}

static bool has_hooks(void) {
    const struct fc_backend *b = &plugin.backend;
    const struct fc_device *d = &plugin.device;
#define MEMBER(table, name, member)                                                                \
    { name "." #member, (table)->member != 0 }
#define BACKEND(member) MEMBER(b, "fc_backend", member)
#define DEVICE(member) MEMBER(d, "fc_device", member)
    const struct {
        const char *name;
        bool set;
    } required[] = {
        BACKEND(size),
        BACKEND(problem_size),
        BACKEND(name),
        BACKEND(kinds),
        BACKEND(types),
        BACKEND(ranks),
        BACKEND(plan),
        BACKEND(execute),
        BACKEND(destroy),
        DEVICE(size),
        DEVICE(count),
        DEVICE(inspect),
        DEVICE(open),
        DEVICE(close),
        DEVICE(alloc),
        DEVICE(release),
        DEVICE(queue_create),
        DEVICE(queue_destroy),
        DEVICE(upload),
        DEVICE(download),
        DEVICE(copy),
        DEVICE(finish),
        {"fc_backend.distribute", !b->group || b->distribute},
        {"a whole fc_group", !b->group || b->group->size >= sizeof *b->group},
        {"fc_device.pinned_release", !d->pinned_alloc || d->pinned_release},
        {"fc_device.timer_stop", !d->timer_start || d->timer_stop},
    };
    for (size_t i = 0; i < COUNT_OF(required); i++)
        if (!required[i].set)
            return UNUSABLE("its table lacks %s", required[i].name);
    return true;
}

static void describe_options(const struct fc_option *option) {
    struct description *description = &plugin.description;
    for (; option && option->key && description->option_count < MAX_OPTIONS; option++) {
        struct option_description *to = &description->options[description->option_count++];
        to->type = option->type;
        TEXT_COPY(to->key, option->key);
        TEXT_COPY(to->choices, option->choices ? option->choices : "");
        TEXT_COPY(to->fallback, option->fallback ? option->fallback : "");
        TEXT_COPY(to->help, option->help ? option->help : "");
    }
}

/* The first thread's stack costs nothing until it is used. Any other takes all its address space at
 * once, and under `ulimit -v` a threaded library may wait forever for a thread that could not
 * start. So only a device's runtime gets deep ones: if the device is a CPU, which is not known
 * until they run, they hold its kernels' arrays. */
static void deepen_stacks(bool on_host) {
    enum { DEEP_STACK_BYTES = 256 << 20 };
    struct rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    limit.rlim_cur = MAX(limit.rlim_cur, MIN(limit.rlim_max, DEEP_STACK_BYTES));
    setrlimit(RLIMIT_STACK, &limit);
    if (!on_host)
        deepen_new_stacks(DEEP_STACK_BYTES);
}

static void (*release_on_device)(void *buffer);

/* A buffer goes when its case is over, and then so can all that the heap has kept for that case. */
static void release_with_heap(void *buffer) {
    release_on_device(buffer);
    return_freed_memory();
}

bool plugin_load(const char *path, table_loader *loader) {
    enter_phase(PHASE_LOAD);
    char reason[sizeof plugin.failure.message] = "";
    const struct fc_backend *table = loader(path, reason, sizeof reason);
    if (!table)
        return UNUSABLE("%s", reason);

    struct fc_backend *backend = &plugin.backend;
    memcpy(backend, table, MIN(table->size, sizeof *backend));
    if (backend->needs_revision > FC_REVISION)
        return UNUSABLE("it needs a newer fftcompare: interface revision %" PRIu64
                        ", and this is %d",
                        backend->needs_revision, FC_REVISION);
    /* To the first revision, a mask of all ones meant four kinds. */
    if (backend->size <= offsetof(struct fc_backend, layouts))
        plugin.backend.kinds &= FC_C2C | FC_C2C_INVERSE | FC_R2C | FC_C2R;
    const struct fc_device *device = backend->device ? backend->device : &host_device;
    memcpy(&plugin.device, device, MIN(device->size, sizeof *device));
    if (!has_hooks())
        return false;
    if (backend->group && backend->device)
        return UNUSABLE("only a host plugin can run on ranks");
    keep_freed_memory();
    release_on_device = plugin.device.release;
    plugin.device.release = release_with_heap;

    struct description *description = &plugin.description;
    TEXT_COPY(description->name, backend->name);
    TEXT_COPY(description->library, backend->name);
    TEXT_COPY(description->summary, backend->summary ? backend->summary : "");
    description->kinds = backend->kinds;
    description->types = backend->types;
    description->ranks = backend->ranks;
    description->layouts = plugin.backend.layouts;
    description->more_ops = plugin.device.more_ops;
    description->more_sample_types = plugin.device.more_sample_types;
    description->fuses = backend->plan_fused != NULL;
    description->on_host = !backend->device;
    deepen_stacks(description->on_host);
    if ((description->distributed = backend->group)) {
        TEXT_COPY(description->launcher, backend->group->launcher);
        TEXT_COPY(description->srun_mpi, backend->group->srun_mpi);
        backend->group->version(description->device.driver);
    }
    describe_options(backend->options);
    describe_options(plugin.device.options);
    mend_description();
    return true;
}

bool plugin_takes(const struct fc_problem *problem) {
    const struct fc_backend *backend = &plugin.backend;
    if (!(backend->kinds & problem->kind))
        return REFUSE(STATUS_UNSUPPORTED, "%s has no %s transform", backend->name,
                      kind_name(problem->kind));
    if (!problem_is_defined(problem))
        return REFUSE(STATUS_UNSUPPORTED, "%s is not defined for a dimension of 1",
                      kind_name(problem->kind));
    if (!(backend->types & problem->type))
        return REFUSE(STATUS_UNSUPPORTED, "%s has no %s precision", backend->name,
                      precision_name(problem->type));
    if (!(backend->ranks & (uint64_t)1 << (problem->rank - 1)))
        return REFUSE(STATUS_UNSUPPORTED, "%s has no %" PRIu64 "D transform", backend->name,
                      problem->rank);
    struct fc_problem dense = dense_problem(problem); /* which the core can fall back on */
    for (uint64_t i = backend->problem_size; i < sizeof *problem; i++)
        if (((const char *)&dense)[i])
            return REFUSE(STATUS_UNSUPPORTED, "the plugin is too old to understand this problem");
    return true;
}
