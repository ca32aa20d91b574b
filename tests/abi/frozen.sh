# shellcheck shell=bash disable=SC2016
# The header, a plugin, results and a recording of each release: 0.1.0's are in this folder, and later
# ones' in a folder each. Never edit them: if a test here fails, the change that broke it has broken
# a promise (docs/columns.md).
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/cluster/mpi.sh
. "$SOURCE/tests/cluster/mpi.sh"
keep_to_own_network "$@"

FIRST=$SOURCE/tests/abi
SECOND=$FIRST/0.2.0
THIRD=$FIRST/0.3.0
RELEASES=("$FIRST" "$SECOND" "$THIRD")

# build_plugin RELEASE [FLAG...]
build_plugin() { $CC -O2 -shared -fPIC -I"$1" "$1/plugin.c" -o frozen.so -lm "${@:2}"; }

test_the_first_plugin_runs() {
    build_plugin "$FIRST"
    exits 0 --backend ./frozen.so --size 64,12 --batch 2 --kind c2c,c2c-inverse --max-time 0.001
    equal "$(column out status)/$(cells out library | uniq)" "ok unsupported ok unsupported/skeleton-1.0"
}

test_the_second_plugin_runs_with_what_revision_2_added() {
    local run=(--backend ./frozen.so:threads=2 --size 12 --batch 2 --max-time 0.001 --repeat 2)
    build_plugin "$SECOND"
    exits 0 "${run[@]}" --layout channels,planar,overlap=50
    equal "$(column out status)" "ok ok ok"
    lacks out adapted
    exits 0 "${run[@]}" --work convolve
    equal "$(column out status)" ok
    has out '[, ]fused[, ]'
    exits 0 "${run[@]}" --kind dct2
    equal "$(cells out status library repeats plans)" "ok|second-1.0|2|1"
}

test_the_third_plugin_runs_with_what_revision_3_added() {
    build_plugin "$THIRD"
    exits 0 --backend ./frozen.so:threads=2 --size 6x5 --batch 1 --kind c2c,c2c-inverse "${BRIEFLY[@]}"
    every out '$1 == "ok" && ($2 == "c2c-inverse") == ($3 ~ /scaled/)' status kind flags
    has err 'third: a quick plan'
}

test_the_third_plugin_runs_on_ranks() {
    local flags
    need_mpi
    mapfile -t flags < <({ configured MPI_CPPFLAGS && configured MPI_LIBS; } | xargs -n 1 printf '%s\n')
    build_plugin "$THIRD" -DOVER_MPI "${flags[@]}"
    exits 0 --backend ./frozen.so --ranks 2 --size 6x5 --kind c2c,c2c-inverse \
        --layout contiguous,transposed "${BRIEFLY[@]}"
    equal "$(cells out status ranks | uniq -c | xargs)" "4 ok|2"
}

# write_probe RELEASE: prints every constant, and the place of every member, that its header names.
write_probe() {
    echo '#include <fftcompare_backend.h>
        #include <stddef.h>
        #include <stdio.h>
        int main(void) {'
    $CC -E -P "$1/fftcompare_backend.h" >plain.h
    grep -Eo 'FC_[A-Z0-9_]+ =' plain.h | awk '{ printf "printf(\"%s %%d\\n\", %s);\n", $1, $1 }'
    awk '/^struct fc_[a-z0-9_]* \{/ { type = $2; next } /^};/ { type = "" } type && /;/ {
        if (match($0, /\(\*[a-z_]+\)/)) $0 = substr($0, RSTART + 2, RLENGTH - 3) ";"
        gsub(/\[[A-Z_0-9]+\]/, "")
        for (; match($0, /[a-z_]+[,;]/); $0 = substr($0, RSTART + RLENGTH)) {
            name = substr($0, RSTART, RLENGTH - 1)
            printf "printf(\"%s.%s %%zu\\n\", offsetof(struct %s, %s));\n", type, name, type, name
        } }' plain.h
    # Some structs never grow.
    grep -Eo '^struct fc_(option|strides|loops|box|power_f[0-9]+) ' plain.h |
        awk '{ printf "printf(\"%s %%zu\\n\", sizeof(%s));\n", $2, $0 }'
    echo '}'
}

test_constants_and_members_stay_where_they_were() {
    local release
    for release in "${RELEASES[@]}"; do
        write_probe "$release" >probe.c
        $CC -I"$release" probe.c -o old
        $CC -I"$SOURCE/core" probe.c -o new
        ./old >expected
        has expected '^fc_device.timer_stop [0-9]+'
        has expected '^FC_SKIPPED 5$'
        has expected '^fc_option [0-9]+'
        ./new | diff expected -
    done
    has expected '^fc_loops.out_step [0-9]+'
    has expected '^fc_group.all_to_all [0-9]+'
    has expected '^fc_box [0-9]+'
}

test_the_header_is_also_cxx() {
    need_command c++
    c++ -Wall -Wextra -Werror -fsyntax-only -x c++ "$SOURCE/core/fftcompare_backend.h"
}

test_their_results_open_whole() {
    local release names
    for release in "${RELEASES[@]}"; do
        read -ra names < <(head -n 1 "$release/results.csv" | tr , ' ')
        exits 0 merge "$release/results.csv"
        diff <(cells "$release/results.csv" "${names[@]}") <(cells out "${names[@]}")
    done
    exits 0 compare "$FIRST/results.csv" --baseline clfft
    has out 'cufft is [0-9.]+x faster than clfft'
    exits 0 compare "$SECOND/results.csv" --baseline fftw
    has out 'cufft .*is [0-9.]+x faster than fftw'
    exits 0 compare "$THIRD/results.csv"
    has out 'Total of the workload, 6,?100 calls of 5 problems'
}

test_their_recordings_open_whole() {
    local release
    for release in "$SECOND" "$THIRD"; do
        exits 0 --backend naive --problems "$release/recording.csv" --max-time 0.001 --repeat 1
        diff <(sed '1d; /^#/d' "$release/recording.csv" | cut -d, -f1-7 | tr , '|' | sort) \
            <(cells out size batch kind precision placement layout calls | sort)
    done
    every out '$1 ~ /library=fftw planner=estimate/ && $2 ~ /wall_s=0.01588/' recorded program
}

test_columns_are_only_ever_added() {
    local release
    exits 0 --backend naive --size 8 --batch 1 --max-time 0.001
    for release in "${RELEASES[@]}"; do has out "^$(head -n 1 "$release/results.csv")(,|\$)"; done
}

test_every_measured_file_opens() {
    local file
    for file in "$SOURCE"/results/measured/*/*.csv; do exits 0 merge "$file"; done
}

run_tests "$@"
