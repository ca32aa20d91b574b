/* The monitor of NVIDIA's cards. */
#include "system/cards.h"

#include "base/memory.h"

#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>

static void *library;

/* Calls a function whose parameters have these types, and is true if it exists and succeeds. */
#define CALL(name, types, ...)                                                                     \
    (library && dlsym(library, name) && ((int(*) types)dlsym(library, name))(__VA_ARGS__) == 0)

static void *find(const char *pci_address) {
    if (!library) {
        library = dlopen("libnvidia-ml.so.1", RTLD_NOW);
        if (!CALL("nvmlInit_v2", (void), ))
            library = NULL;
    }
    void *card;
    return CALL("nvmlDeviceGetHandleByPciBusId_v2", (const char *, void **), pci_address, &card)
               ? card
               : NULL;
}

static bool is_exclusive(const struct card *card) {
    enum { EXCLUSIVE_PROCESS = 3 };
    unsigned mode;
    return CALL("nvmlDeviceGetComputeMode", (void *, unsigned *), card->handle, &mode) &&
           mode == EXCLUSIVE_PROCESS;
}

static const char *division(const struct card *card) {
    unsigned now, pending;
    return CALL("nvmlDeviceGetMigMode", (void *, unsigned *, unsigned *), card->handle, &now,
                &pending) &&
                   now == 1
               ? "a MIG instance"
               : NULL;
}

static unsigned process_count(const struct card *card) {
    uint64_t processes[256][3];
    unsigned count = COUNT_OF(processes);
    return !division(card) && CALL("nvmlDeviceGetComputeRunningProcesses_v3",
                                   (void *, unsigned *, void *), card->handle, &count, processes)
               ? count
               : 0;
}

static unsigned busy_percent(const struct card *card) {
    unsigned rates[2]; /* the processors', then the memory's */
    return !division(card) &&
                   CALL("nvmlDeviceGetUtilizationRates", (void *, unsigned *), card->handle, rates)
               ? rates[0]
               : 0;
}

static const char *throttle_reason(const struct card *card) {
    static const struct {
        uint64_t bits;
        const char *reason;
    } reasons[] = {{0x60, "heat"},
                   {0x84, "its power limit"},
                   {0x08, "a hardware slowdown"},
                   {0x12, "a clock setting"}};
    uint64_t bits;
    if (CALL("nvmlDeviceGetCurrentClocksThrottleReasons", (void *, uint64_t *), card->handle,
             &bits))
        for (size_t i = 0; i < COUNT_OF(reasons); i++)
            if (bits & reasons[i].bits)
                return reasons[i].reason;
    return NULL;
}

static double joules(const struct card *card) {
    uint64_t millijoules;
    return !division(card) && CALL("nvmlDeviceGetTotalEnergyConsumption", (void *, uint64_t *),
                                   card->handle, &millijoules)
               ? (double)millijoules * 1e-3
               : 0;
}

static void describe_link(const struct card *card, char *text, size_t capacity) {
    /* An idle card lowers its generation to save power, so ask for the most that this slot gives.
     */
    unsigned generation, width;
    *text = '\0';
    if (CALL("nvmlDeviceGetMaxPcieLinkGeneration", (void *, unsigned *), card->handle,
             &generation) &&
        CALL("nvmlDeviceGetCurrPcieLinkWidth", (void *, unsigned *), card->handle, &width))
        snprintf(text, capacity, "PCIe %u x%u", generation, width);
}

static void driver(char *text, size_t capacity) {
    if (!CALL("nvmlSystemGetDriverVersion", (char *, unsigned), text, (unsigned)capacity))
        *text = '\0';
}

const struct card_monitor nvml_monitor = {
    .vendor = "NVIDIA",
    .find = find,
    .is_exclusive = is_exclusive,
    .division = division,
    .process_count = process_count,
    .busy_percent = busy_percent,
    .throttle_reason = throttle_reason,
    .joules = joules,
    .link = describe_link,
    .driver = driver,
};
