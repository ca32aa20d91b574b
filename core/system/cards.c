#include "system/cards.h"

#include "base/memory.h"

static const struct card_monitor *const monitors[] = {&nvml_monitor, NULL};

static const struct card *kept(struct card card) {
    static struct known {
        struct card card;
        struct known *next;
    } * first;
    struct known **at = &first;
    while (*at && ((*at)->card.monitor != card.monitor || (*at)->card.handle != card.handle))
        at = &(*at)->next;
    if (!*at) {
        *at = allocate(1, sizeof **at);
        (*at)->card = card;
    }
    return &(*at)->card;
}

const struct card *card_at(const char *pci_address) {
    for (size_t i = 0; *pci_address && monitors[i]; i++) {
        void *handle = monitors[i]->find(pci_address);
        if (handle)
            return kept((struct card){monitors[i], handle});
    }
    return NULL;
}
