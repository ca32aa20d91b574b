#include "results/relevance.h"

#include "results/identity.h"

#include <stdlib.h>

static void describe_case(struct key *key, const struct row *row, bool with_transfers) {
    key->bytes = 0;
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
        if ((axis_infos[axis].role == ROLE_TRANSFER && !with_transfers) ||
            axis_columns[axis] == COLUMN_NONE)
            continue;
        const char *value = row->cells[axis_columns[axis]];
        key_add_text(key, value ? value : axis_infos[axis].usual);
    }
}

void relevance_learn(struct relevance *relevance, const struct row *own) {
    describe_case(&relevance->key, own, false);
    index_add(&relevance->works, relevance->key.text, relevance->key.bytes);
}

bool is_relevant(struct relevance *relevance, const struct row *row) {
    struct key *key = &relevance->key;
    describe_case(key, row, false);
    if (relevance->works.count && index_find(&relevance->works, key->text, key->bytes) == NOT_FOUND)
        return false;
    size_t number;
    describe_case(key, row, true);
    key_add_identity(key, row);
    return index_add_key(&relevance->taken, key, &number);
}

void relevance_free(struct relevance *relevance) {
    index_free(&relevance->works);
    index_free(&relevance->taken);
    free(relevance->key.text);
}
