# shellcheck shell=bash disable=SC2016
# Wrong answers and impossible times never get a number.
# shellcheck source=tests/cli/planted.sh
. "$(dirname "$0")/planted.sh"

# caught BUG STATUS PATTERN [ARGUMENT...]
caught() {
    exits 1 --backend "$FAULTY:bug=$1,$FAULTY" --size "${SIZE:-64}" --batch 3 --precision single,double \
        "${BRIEFLY[@]}" "${@:4}"
    every out "\$1 == 2 ? \$2 == \"ok\" && \$7 == \"\" : \$2 == \"$2\" && \$3 ~ /$3/ && \$4 \$5 \$6 == \"\"" \
        entry status message time_us gflops execute_us cross_error
}

test_identity() { caught identity wrong 'the output is the input' --placement in,out; }
test_wrong_sign() { SIZE=64,8x4 caught sign wrong 'wrong sign'; }
test_permuted_bins() { caught permuted wrong 'permuted'; }
test_scaled() { caught scaled wrong 'scaled by 1.N'; }
test_swapped_dimensions() { SIZE=8x4 caught swapped wrong 'swapped dimensions; n'; }
test_one_bin_off() { caught one-bin wrong '1 of 3 .* 2 of its 128 values are off'; }
test_last_member_skipped() { caught skips-last wrong 'first number 3.*never written'; }
test_an_imprecise_answer() { caught imprecise wrong 'nearly right, but too imprecise'; }
test_one_member_slightly_off() { caught slightly wrong '1 of 3 .* first number 3.*scaled by 1.000'; }
test_nan() { caught nan wrong 'NaN'; }
test_right_only_on_the_first_call() { caught first-only wrong 'after timing' --placement in,out; }
test_right_only_for_a_while() { caught tires wrong 'after timing'; }
test_a_write_past_the_buffer() { caught overrun wrong 'past the end of the output'; }
test_an_altered_input() { caught alters-input wrong 'after timing'; }
test_computing_once() { caught once wrong 'right on random input'; }
test_ignoring_count() { caught ignores-count implausible 'does not grow with count'; }

test_a_rate_beyond_the_hardware() {
    use_fake_clock
    exits 1 --backend "$FAKE:ns=0.000001" --size 2 --batch 131072 --io resident
    every out '$1 == "implausible" && $2 ~ /TB.s/ && $3 == ""' status message time_us
}

# checked BUG PATTERN
checked() {
    exits 1 check "$FAULTY:bug=$1" --precision single --size 16,4x6
    has out "$2"
}

test_check_passes_a_right_plugin() {
    ASAN_OPTIONS=quarantine_size_mb=0:${ASAN_OPTIONS:-} exits 0 check "$FAULTY"
    has out '^14 passed, 0 failed, 0 declined$'
}

test_check_names_the_mistake() {
    checked sign 'wrong sign'
    checked scaled 'scaled by 1/N'
    checked swapped '4x6.*swapped dimensions; n\[0\] is the slowest'
    checked ignores-count 'count is not honoured'
    checked alters-input 'altered its input'
    checked overrun 'past the end'
    if on_linux_layer; then
        checked leak 'memory grows by [0-9]+ KiB'
    else
        exits 0 check naive --size 8 --kind c2c
        has out '^Leaks of host memory were not looked for'
    fi
    checked second-plan '2 lanes.*lane 2:'
}

run_tests "$@"
