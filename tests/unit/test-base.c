/* The tools for text and arrays that C libraries lack, or disagree about. */
#include "tap.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"

#include <string.h>

static size_t good_bytes(const char *text) {
    return text_utf8_bytes(text, strlen(text));
}

static void utf8_ends_at_the_first_bad_character(void) {
    static const char *const good[] = {"\xc2\x80",        "\xdf\xbf",     "\xe0\xa0\x80",
                                       "\xed\x9f\xbf",    "\xee\x80\x80", "\xf0\x90\x80\x80",
                                       "\xf4\x8f\xbf\xbf"};
    static const char *const bad[] = {"\x80",
                                      "\xc1\xbf",
                                      "\xc3z",
                                      "\xe0\x9f\xbf",
                                      "\xed\xa0\x80",
                                      "\xf0\x8f\xbf\xbf",
                                      "\xf4\x90\x80\x80",
                                      "\xf8\x90\x80\x80"};
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        EXPECT(good_bytes(good[i]) == strlen(good[i]));
        EXPECT(text_utf8_bytes(good[i], strlen(good[i]) - 1) == 0);
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        EXPECT(good_bytes(bad[i]) == 0);
    EXPECT(good_bytes("caf\xc3\xa9 caf\xe9") == 9);
}

static void numbers_in_text_go_by_value(void) {
    static const char *const rising[] = {"",      "0.05", "0.5", "2",    "9",  "10",  "10x2",
                                         "10x16", "19",   "100", "1000", "a9", "a10", "b"};
    for (size_t i = 0; i < COUNT_OF(rising); i++)
        for (size_t j = 0; j < COUNT_OF(rising); j++) {
            int order = text_order(rising[i], rising[j]);
            if (!EXPECT((order < 0) == (i < j) && (order > 0) == (i > j)))
                printf("# %s and %s\n", rising[i], rising[j]);
        }
}

static void a_pattern_must_match_it_all(void) {
    EXPECT(text_matches("80gb", "[0-9]+GB|PCIe") && text_matches("pcie", "[0-9]+GB|PCIe"));
    EXPECT(!text_matches("80GBs", "[0-9]+GB|PCIe") && !text_matches("xPCIe", "[0-9]+GB|PCIe"));
}

static void settings_are_cut_and_trimmed(void) {
    char text[] = " a = 1=2 :b:c=:", *list = text, *value;
    EXPECT(strcmp(setting_cut(&list, &value), "a") == 0 && strcmp(value, "1=2") == 0);
    EXPECT(strcmp(setting_cut(&list, &value), "b") == 0 && !value);
    EXPECT(strcmp(setting_cut(&list, &value), "c") == 0 && value && !*value);
    EXPECT(list && !*setting_cut(&list, &value) && !list);
}

static int by_key(const void *a, const void *b, void *keys) {
    return ((const int *)keys)[*(const size_t *)a] - ((const int *)keys)[*(const size_t *)b];
}

static void equal_items_keep_their_order(void) {
    enum { MOST = 40 };
    for (size_t count = 0; count <= MOST; count++) {
        int keys[MOST];
        size_t places[MOST];
        for (size_t i = 0; i < count; i++)
            keys[places[i] = i] = (int)(random_at(count, i) % 5);
        sort_with(places, count, sizeof *places, by_key, keys);
        for (size_t i = 1; i < count; i++) {
            int order = by_key(&places[i - 1], &places[i], keys);
            EXPECT(order < 0 || (order == 0 && places[i - 1] < places[i]));
        }
    }
}

int main(void) {
    RUN(utf8_ends_at_the_first_bad_character);
    RUN(numbers_in_text_go_by_value);
    RUN(a_pattern_must_match_it_all);
    RUN(settings_are_cut_and_trimmed);
    RUN(equal_items_keep_their_order);
    return tap_done();
}
