#!/bin/bash
# Fuzzes the readers with clang's libFuzzer, ASan and UBSan: that of results from tests/data/ and
# corpus/, and that of problems from problem-files/. An input that fails is left in the current
# folder; once the fault is fixed it belongs in one of those two, which `make check` reads.
#   tests/fuzz/run.sh [SECONDS FOR EACH]
set -eu
source=$(realpath "$(dirname "$0")/../..")
clang=${CLANG:-clang}
flags=(-g -O1 "-fsanitize=address,undefined" -fno-sanitize-recover=all)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A copy, because configure refuses a source tree that has been configured in place.
mkdir "$scratch"/{tree,results-found,problems-found}
tar -C "$source" -c --exclude=./.git --exclude=./build --exclude='*.[oa]' --exclude=.deps . |
    tar -C "$scratch/tree" -x
(
    cd "$scratch/tree"
    ./configure --quiet --without-xlsxwriter CC="$clang" \
        CFLAGS="${flags[*]} -fsanitize=fuzzer-no-link" >/dev/null
    make -j"$(nproc)" libcore.a >/dev/null
    for reader in results problems; do
        "$clang" -std=c11 -D_GNU_SOURCE -Icore "${flags[@]}" -fsanitize=fuzzer tests/fuzz/$reader.c \
            libcore.a -lm -o ../$reader
    done
)
sed -n 's/^X([A-Z0-9_]*, \("[a-z0-9_]*"\).*/\1/p' "$source/core/csv/columns.h" >"$scratch/words"
options=(-max_total_time="${1:-60}" -timeout=10 -dict="$scratch/words" -verbosity=0 -print_final_stats=1)
"$scratch/results" "${options[@]}" -max_len=4096 "$scratch/results-found" "$source/tests/data" \
    "$source/tests/fuzz/corpus"
"$scratch/problems" "${options[@]}" -max_len=256 -close_fd_mask=2 "$scratch/problems-found" \
    "$source/tests/fuzz/problem-files"
