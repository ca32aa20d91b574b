# shellcheck shell=bash disable=SC2016
# What the pages about backends promise.
# shellcheck source=tests/backends/common.sh
. "$(dirname "$0")/common.sh"

# The lines of `list` that start with a label, as "BACKEND: TEXT".
listed() {
    awk -v label="$1" '/^[^ ]/ { name = $1; sub(/:$/, "", name) }
                       /^ / && $1 == label { $1 = ""; print name ":" $0 }' out
}

# One column of a backend's row in the table of what each supports, as `list` would spell it. Starred
# words come together, with a newer library.
documented() {
    local starred='s/ [a-z0-9]*\\\*//g'
    ! { listed kinds && listed library; } | grep -Eq "^$1:.*( dst1|marton78)" || starred='s/\\\*//g'
    sed -n '/^## What each supports/,/^## Building/p' "$SOURCE/docs/backends.md" |
        awk -F' *[|] *' -v name="\`$1\`" -v column="$2" '$2 == name { print $column }' | tr -d ,D |
        sed "$starred"
}

sorted_words() { tr ' ' '\n' | sort | paste -sd' '; }

test_the_table_says_what_list_says() {
    local column=4 label name words
    exits 0 list
    has out '^naive:'
    for label in kinds precisions ranks; do
        while IFS=': ' read -r name words; do
            equal "$name $(documented "$name" $column | sorted_words)" "$name $(sorted_words <<<"$words")"
        done < <(listed $label)
        [ -n "$(listed $label)" ] || fail "list shows no $label"
        column=$((column + 1))
    done
}

test_every_backend_and_option_is_documented() {
    local name option
    exits 0 list
    while read -r name; do
        [ -n "$(documented "$name" 4)" ] || fail "$name is not in the table"
    done < <({ listed file && listed unavailable; } | cut -d: -f1)
    while IFS=':= ' read -r name option _; do
        has "$SOURCE/docs/backends.md" "^\| \`$option\` \|"
    done < <(listed option)
}

test_the_skeleton_builds_with_one_line_outside_the_checkout() {
    local compiler
    read -ra compiler <<<"${CC:-cc}"
    mkdir include
    cp "$SOURCE/core/fftcompare_backend.h" include/
    cp "$SOURCE/backends/skeleton.c" mine.c
    "${compiler[@]}" -O2 -shared -fPIC -Iinclude mine.c -o mine.so -lm
    exits 0 check ./mine.so
    exits 0 --backend ./mine.so --size 1,256,100 --batch 3 "${BRIEFLY[@]}"
    equal "$(column out status)" "ok ok unsupported"
}

run_tests "$@"
