#include "measure/plugin/plugin.h"

#include "base/memory.h"
#include "base/text.h"
#include "measure/plugin/notes.h"

#include <inttypes.h>
#include <locale.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#if __has_include(<xlocale.h>) /* where uselocale may be declared instead */
#include <xlocale.h>
#endif

struct plugin plugin;

static char settings[TEXT_BYTES], all_cpus[16];
static char reason[sizeof plugin.failure.message]; /* the plugin's latest */

/* A plugin's text may be in any encoding, cut inside a character, or fill its array to the end. */
#define MEND(array) mend(array, sizeof(array))
static void mend(char *text, size_t capacity) {
    text[capacity - 1] = '\0';
    text_mend(text);
    text_make_printable(text);
}

void mend_description(void) {
    struct description *description = &plugin.description;
    MEND(description->name);
    MEND(description->summary);
    MEND(description->library);
    MEND(description->threading);
    MEND(description->code_path);
    MEND(description->built_for);
    MEND(description->device.name);
    MEND(description->device.driver);
    MEND(description->device.compute_capability);
    MEND(description->device.pci_address);
    for (size_t i = 0; i < MAX_DEVICES; i++)
        MEND(description->device_names[i]);
}

void withdraw_refusal(void) {
    plugin.failure.status = STATUS_OK;
    *plugin.failure.message = '\0';
}

void refuse(enum status status, const char *format, ...) {
    if (plugin.failure.status != STATUS_OK)
        return;
    plugin.failure.status = status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(plugin.failure.message, sizeof plugin.failure.message, format, arguments);
    va_end(arguments);
    MEND(plugin.failure.message);
}

void note_failure(int result) {
    int phase = plugin.control->phase;
    const char *text = *reason ? reason : "the plugin gave no reason";
    if (phase == PHASE_OPEN && (result == FC_NO_DEVICE || result == FC_UNSUPPORTED)) {
        plugin.failure.unavailable = true;
        refuse(STATUS_FAILED, "%s", text);
    } else if (result == FC_UNSUPPORTED || result == FC_SKIPPED) {
        refuse(result == FC_SKIPPED ? STATUS_SKIPPED : STATUS_UNSUPPORTED, "%s", text);
    } else {
        refuse(result == FC_NO_MEMORY ? STATUS_NO_MEMORY : STATUS_FAILED, "in %s: %s",
               phase_name(phase), text);
    }
    *reason = '\0';
}

static const char *option(const char *key) {
    for (const char *name = settings; *name;) {
        const char *value = name + strlen(name) + 1;
        if (strcmp(name, key) == 0)
            return strcmp(value, ALL_OF_A_RANK) == 0 ? all_cpus : value;
        name = value + strlen(value) + 1;
    }
    return NULL;
}

static double number(const char *key) {
    static locale_t plain;
    if (!plain)
        plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    const char *text = option(key);
    locale_t own = uselocale(plain);
    double value = text ? strtod(text, NULL) : 0;
    uselocale(own);
    return value;
}

PRINTF_LIKE(2) static int fail(int status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    return status;
}

PRINTF_LIKE(2) static void describe(const char *key, const char *format, ...) {
    struct description *description = &plugin.description;
    char text[sizeof description->library];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (strcmp(key, "library") == 0)
        TEXT_COPY(description->library, text);
    else if (strcmp(key, "threading") == 0)
        TEXT_COPY(description->threading, text);
    else if (strcmp(key, "code-path") == 0)
        TEXT_COPY(description->code_path, text);
    else if (strcmp(key, "built-for") == 0)
        TEXT_COPY(description->built_for, text);
    else if (strcmp(key, "emulated") == 0)
        description->emulated = true;
}

static void flag(const char *word) {
    char words[sizeof plugin.planning.flags.others];
    TEXT_COPY(words, word);
    MEND(words);
    flags_add_words(&plugin.planning.flags, words);
}

static void plan_bytes(uint64_t bytes) {
    plugin.planning.bytes = bytes;
}

static void remember(const void *notes, uint64_t bytes) {
    free(plugin.notes.data);
    void *copy = bytes ? malloc(bytes) : NULL;
    plugin.notes = (struct notes){copy ? memcpy(copy, notes, bytes) : NULL, copy ? bytes : 0};
}

static const void *recall(uint64_t *bytes) {
    struct notes text = notes_text(plugin.kept, plugin.purpose);
    *bytes = text.bytes;
    plugin.planning.recalled = text.data;
    return text.data;
}

static void graph_executions(uint64_t executions) {
    plugin.graph_executions = MAX(plugin.graph_executions, executions);
}

static const struct fc_core core = {sizeof core, option,     number,   fail,   describe,
                                    flag,        plan_bytes, remember, recall, graph_executions};

static bool find_devices(uint64_t chosen) {
    struct description *description = &plugin.description;
    if (!succeeded(plugin.device.count(&core, &description->device_count)))
        return false;
    if (chosen >= description->device_count)
        return succeeded(fail(FC_NO_DEVICE,
                              "there is no device %" PRIu64 "; it has %" PRIu64 ", numbered from 0",
                              chosen, description->device_count));
    for (uint64_t i = 0; i < description->device_count; i++) {
        struct fc_device_info info = {.size = sizeof info};
        if (!succeeded(plugin.device.inspect(i, &info)))
            return false;
        if (i < MAX_DEVICES)
            TEXT_COPY(description->device_names[i], info.name);
        if (i == chosen)
            description->device = info;
    }
    if (plugin.backend.group)
        plugin.backend.group->version(description->device.driver);
    return true;
}

static bool open_both(uint64_t device_index) {
    struct description *description = &plugin.description;
    description->threads = description->on_host;
    for (size_t i = 0; i < description->option_count; i++) {
        const struct option_description *declared = &description->options[i];
        if (declared->type == FC_OPTION_THREADS && option(declared->key))
            description->threads = (uint64_t)number(declared->key);
    }
    enter_phase(PHASE_OPEN);
    if (!find_devices(device_index) || !succeeded(plugin.device.open(device_index)))
        return false;
    if (!description->threads && description->device.type == FC_CPU)
        description->threads = description->device.compute_units;
    return !plugin.backend.open || succeeded(plugin.backend.open(&core));
}

bool plugin_open(const char *given, uint64_t device_index, unsigned cpus) {
    memcpy(settings, given, sizeof settings);
    snprintf(all_cpus, sizeof all_cpus, "%u", cpus);
    bool opened = open_both(device_index);
    mend_description();
    plugin.threads = plugin.description.threads;
    plugin.chooses_threads = plugin.description.on_host && plugin.backend.set_threads &&
                             plugin.threads > 1 && !option("force-threads") &&
                             !plugin.backend.group;
    return opened;
}

void plugin_close(void) {
    enter_phase(PHASE_CLOSE);
    if (plugin.backend.close)
        plugin.backend.close();
    plugin.device.close();
}
