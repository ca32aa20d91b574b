/* A card's load, clocks and energy, through its vendor's library if that is there. Only queries are
 * used: no setting is ever changed. */
#ifndef SYSTEM_CARDS_H
#define SYSTEM_CARDS_H

#include <stdbool.h>
#include <stddef.h>

struct card {
    const struct card_monitor *monitor;
    void *handle;
};

/* One vendor's library. Where a card does not answer, these give 0, NULL or an empty string. */
struct card_monitor {
    const char *vendor;
    void *(*find)(const char *pci_address);        /* a card's handle, which is always the same */
    bool (*is_exclusive)(const struct card *card); /* it admits one process at a time */
    /* What a part is called, if the card is divided into parts that share its address. Such a card
     * gives no processes, load or energy, since those would be all its parts' together. */
    const char *(*division)(const struct card *card);
    unsigned (*process_count)(const struct card *card);
    unsigned (*busy_percent)(const struct card *card); /* over the last second at most */
    const char *(*throttle_reason)(const struct card *card);
    double (*joules)(const struct card *card); /* a running total that moves a few times a second */
    void (*link)(const struct card *card, char *text, size_t capacity);
    void (*driver)(char *text, size_t capacity);
};

/* Another vendor's goes here, and into the list in cards.c. */
extern const struct card_monitor nvml_monitor;

/* NULL if no monitor knows this card. One card always gives the same pointer. */
const struct card *card_at(const char *pci_address);

#endif
