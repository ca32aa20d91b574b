/* An entry's key=value options, checked against what its plugin declares and what the core adds. */
#ifndef RUN_ENTRIES_SETTINGS_H
#define RUN_ENTRIES_SETTINGS_H

#include "base/error.h"
#include "protocol/messages.h"

struct settings {
    char packed[TEXT_BYTES]; /* for OPEN: every option that has a value, given or not */
    char shown[512];         /* for the CSV: those that were given, but for the device */
    uint64_t device;
    bool device_given, all_devices;
    unsigned threads; /* 0 unless they were given */
    uint64_t ranks;   /* 0 unless the plugin is distributed */
    bool ranks_given; /* as its own option */
    bool has_next;    /* a range of threads goes on after this step */
};

struct thread_wish {
    unsigned step;       /* picks from a range of threads */
    bool all_by_default; /* in place of the plugin's own default */
    uint64_t ranks;      /* for a distributed plugin that is given none; 0 for 1 */
};

/* `text` is "key=value:key=value", or empty. */
bool settings_parse(const char *text, struct thread_wish wish,
                    const struct description *description, struct settings *settings,
                    struct error *error);

/* The options that the core adds to a plugin's own, in the order in which they are shown. */
enum core_option {
    OPTION_DEVICE,
    OPTION_FORCE_THREADS,
    OPTION_RANKS,
    OPTION_NAME,
    CORE_OPTION_COUNT
};

struct core_option_info {
    const char *key, *form, *help;
};
extern const struct core_option_info core_options[CORE_OPTION_COUNT];

/* False where it has no meaning, or the plugin has taken its key. */
bool core_option_applies(enum core_option option, const struct description *description);

#endif
