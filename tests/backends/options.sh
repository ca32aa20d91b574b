# shellcheck shell=bash disable=SC2016
# The options that the core adds to a plugin's own, and ranges of threads.
# shellcheck source=tests/backends/common.sh
. "$(dirname "$0")/common.sh"

THREADED=$BUILD/tests/plugins/threaded.so

run() { exits 0 --backend "$1" --size 8 --batch 1 "${BRIEFLY[@]}"; }
refused() { refuses "$1" --backend "$2" --size 8 --dry-run; }

test_a_name_keeps_its_case_and_is_recorded_last() {
    run "naive:Name= Größe 2=B ,$THREADED:name=Old:best=1"
    equal "$(column out options)" 'name=Größe 2=B best=1:name=Old'
}

test_rows_say_which_option_gives_threads() {
    run "naive,$THREADED"
    equal "$(cells out threads_option | paste -sd,)" ,threads
}

test_rows_name_the_instructions_that_a_build_lacks() {
    [ -z "${EMULATOR:-}" ] || skip "the processor is emulated"
    grep -qw avx2 /proc/cpuinfo || skip "the processor has no AVX2"
    local newest='' pair
    ! grep -qw avx512f /proc/cpuinfo || newest=' AVX-512'
    for pair in = fftw-3.3.10-avx512= "none=SSE2 AVX AVX2$newest" \
        "fftw-3.3.10-sse2-avx-avx_128_fma=AVX2$newest" "avx2_128=${newest# }"; do
        BUILT_FOR=${pair%=*} run "$THREADED"
        equal "${pair%=*}=$(column out unused_instructions)" "$pair"
    done
}

test_bad_names() {
    refused 'name needs a value' naive:name=
    refused 'name is given twice' naive:name=a:name=b
    refused "did you mean 'name'" naive:nane=a
    for name in $'a\033b' $'caf\xe9' "$(printf %081d 0)"; do
        refused 'name must be UTF-8 text of at most 80 bytes' "naive:name=$name"
    done
}

test_a_plugin_keeps_the_keys_that_it_declares() {
    OWN_KEYS=1 run "$THREADED:name=Mine:force-threads=Maybe"
    has err '^given Mine and Maybe$'
    equal "$(cells out options threads)" 'name=Mine:force-threads=Maybe|1'
}

test_forced_threads_reach_the_plugin_under_its_own_key() {
    run "$THREADED:force-threads=3"
    equal "$(grep searched err | sort -u)" 'searched with 3'
    equal "$(cells out options threads)" 'force-threads=3|3'
}

test_a_range_becomes_entries() {
    run "$THREADED:force-threads=1..5,naive,$THREADED:threads=3..6"
    equal "$(cells out entry options threads | sort | paste -sd' ')" \
        '1|force-threads=1|1 2|force-threads=2|2 3|force-threads=4|4 4||1 5|threads=3|3 6|threads=6|6'
}

test_a_range_can_end_with_all() {
    run "$THREADED:force-threads=1..ALL"
    equal "$(cells out threads | sort -n | sed -n '1p;$p' | paste -sd' ')" \
        "1 $(cells out cores | head -1)"
}

test_bad_threads() {
    for value in 0 1025 4..2 1.. ..4 1..2..4 x; do
        refused "force-threads is '$value', not 'all' or a number" "$THREADED:force-threads=$value"
    done
    refused 'either threads or force-threads' "$THREADED:threads=2:force-threads=2"
    refused "unknown option 'force-threads'" naive:force-threads=2
}

IN_PAIRS=yes run_tests "$@"
