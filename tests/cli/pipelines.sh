# shellcheck shell=bash disable=SC2016
# Convolution, uint8 and fused stages. On the fake device, 16 x 5 is 640 bytes, which take 800 us to
# transform and 0.032 us to read or write.
# shellcheck source=tests/cli/planted.sh
. "$(dirname "$0")/planted.sh"

FUSING=$BUILD/tests/plugins/fusing.so
STAGED=$BUILD/tests/plugins/staged.so

staged() {
    preload_in_workers "$STAGED"
    exits 0 --backend "$STAGED:ns=${NS:-10000}$1" --size 16 --batch 5 --io resident "${BRIEFLY[@]}" "${@:2}"
}

# The columns that have a value, a row a line.
filled() {
    cells out "$@" | awk -F'|' -v names="$*" 'BEGIN { split(names, name, " ") } {
        for (i = 1; i <= NF; i++) if ($i != "") printf "%s ", name[i]; print "" }' | sed 's/_us//g; s/ $//'
}

phases() { filled {upload,convert,execute,fused,power,multiply,inverse,download}_us | paste -sd,; }

# The bytes that each row's limit was worked out from.
limit_bytes() {
    cells out percent_of_limit limit_gb_per_s time_us | awk -F'|' '{ printf "%.0f ", $1 * $2 * $3 * 10 }'
}

test_convolution_of_every_shape() {
    exits 0 --backend naive --size 1,2,7,3x4 --batch 2 --kind c2c,r2c --placement in,out \
        --precision double --work convolve "${BRIEFLY[@]}"
    every out '$1 == "ok" && $2 < 8 && $3 > 0 && $4 > 0' status error_ulps multiply_us inverse_us
    lacks out zeros
}

test_convolution_in_layouts() {
    exits 0 --backend naive --size 12 --batch 3 --kind c2c,r2c --placement in,out --work convolve \
        --layout channels,planar,overlap=50 --input-type uint8 "${BRIEFLY[@]}"
    every out '$1 == "ok"' status message
    has out overlap=50
}

test_a_convolution_counts_two_transforms_and_reads_back() {
    exits 0 --backend naive --size 16 --batch 5 --kind c2c,r2c --work convolve "${BRIEFLY[@]}"
    equal "$(cells out gflops gb_per_s time_us | awk -F'|' '{ printf "%.0f %.0f ", $1 * $3 * 1e3, $2 * $3 * 1e3 }')" \
        "3200 1280 1600 640 "
    mv out run.csv
    exits 0 merge run.csv
    lacks err 'means'
}

test_each_work_is_judged_by_its_own_answer() {
    exits 0 --backend "naive,$FUSING" --size 16 --batch 2 --work fft,convolve,power \
        --input-type int8,uint8 --max-time 0.001 --repeat 2
    every out '$1 == "ok" && ($2 == "power" ? $3 == "" : $3 != "" && $3 < 1e-6)' status work cross_error
    mv out run.csv
    exits 0 compare run.csv --csv
    equal "$(cells out ratio | grep -c .)" 6
}

test_what_cannot_convolve_says_why() {
    exits 0 --backend naive --size 8 --batch 1 --kind c2r,dct2 --work convolve
    every out '$1 == "unsupported" && $2 ~ /starts with c2c or r2c|complex spectra/' status message
    STAGED_IS_OLD=1 staged :fuse=none --work convolve --input-type float,uint8
    equal "$(cells out message | paste -sd/)" \
        "this device cannot multiply spectra/this device cannot convert such samples"
}

test_the_first_releases_plugin_convolves() {
    $CC -O2 -shared -fPIC -I"$SOURCE/tests/abi" "$SOURCE/tests/abi/plugin.c" -o first.so -lm
    exits 0 --backend ./first.so --size 64 --batch 2 --work convolve --input-type uint8 "${BRIEFLY[@]}"
    equal "$(column out status)" ok
}

test_the_core_builds_what_a_plugin_declines() {
    local fuse all=()
    for fuse in all later convert none; do
        staged ":fuse=$fuse" --input-type uint8 --work power,convolve
        every out '$1 == "ok" && ($2 ~ /fused/) == ($3 != "")' status flags fused_us
        all+=("$(phases)")
    done
    equal "${all[0]}" "fused,fused"
    equal "${all[1]}" "convert fused,convert fused"
    equal "${all[2]}" "fused power,fused multiply inverse"
    equal "${all[3]}" "convert execute power,convert execute multiply inverse"
}

test_a_fused_row_is_held_to_the_bytes_that_it_moves() {
    staged :fuse=all --input-type uint8 --work power,convolve
    equal "$(limit_bytes)" "$((160 + 80)) $((160 + 128 + 640)) "
    every out '($1 * $2 * 1e3 - ($3 == "power" ? 240 : 800)) ^ 2 < 1' gb_per_s time_us work
    equal "$(filled error_l2 power_error_ulps | paste -sd,)" power_error_ulps,error_l2
    staged :fuse=none --input-type uint8 --work power,convolve
    equal "$(limit_bytes)" "$((800 + 1280 + 720)) $((800 + 1280 + 1408 + 1280)) "
}

test_a_device_convolves_in_every_io_case() {
    local cases=(--work convolve --io "resident,input,roundtrip" --lanes 2 --placement "in,out")
    staged :fuse=all "${cases[@]}"
    every out '$1 == "ok" && ($2 - 800) ^ 2 < 4' status time_us
    staged :fuse=none "${cases[@]}"
    every out '$1 == "ok" && ($2 - 1600) ^ 2 < 16' status time_us
}

test_a_plain_plan_follows_a_fused_one() {
    exits 0 --backend "$FUSING" --size 8 --batch 3 --layout contiguous,channels --placement in \
        --work convolve,fft,power "${BRIEFLY[@]}"
    every out '$1 == "ok" && ($2 ~ /fused/) == ($3 != "fft" && $4 == "contiguous")' status flags work layout
}

test_a_row_says_how_many_executions_a_graph_has() {
    NS=100 staged :wait=4:graph=100 --io resident,roundtrip
    equal "$(column out graph_executions)" "100 1"
    equal "$(cells out latency_us | head -1)" 12
    staged ''
    equal "$(column out graph_executions)" ""
}

# caught CHEAT WORK PATTERN ARGUMENT...
caught() {
    exits 1 --backend "$FUSING:cheat=$1" --size 32 --batch 3 --work "$2" "${BRIEFLY[@]}" "${@:4}"
    every out '$1 == "wrong" && $2 == ""' status time_us
    has out "$3"
}

test_wrong_fused_answers_are_caught() {
    caught bin power 'peak bin is off' --input-type float,int8
    caught sum power 'a power sum'
    caught unfiltered convolve 'the output is the input, unfiltered'
    caught overruns power 'past the end of the power buffer'
    caught overruns convolve 'past the end of the result buffer'
}

test_stale_fused_output_is_caught() {
    caught stops power,convolve 'after timing' --input-type float,uint8
    caught replays power,convolve 'after timing' --input-type float,uint8 --placement in,out
}

test_a_fused_step_must_leave_its_input_alone() {
    caught alters power,convolve 'after timing' --input-type float,uint8
}

test_a_refusal_is_the_rows() {
    exits 0 --backend "$FUSING:cheat=refuses" --size 8 --batch 1 --work power,fft "${BRIEFLY[@]}"
    equal "$(cells out status message | paste -sd' ')" "unsupported|not today ok|"
}

test_check_tries_fused_stages() {
    local small=(--size 8 --kind c2c)
    export ASAN_OPTIONS=quarantine_size_mb=0:$ASAN_OPTIONS
    exits 0 check "$FUSING" "${small[@]}"
    has out '^ok +c2c single out 8 batch 3, resident uint8 convolve \(fused\)$'
    has out '^ok +c2c single in 8 batch 3, resident convolve \(fused\)$'
    exits 1 check "$FUSING:cheat=bin" "${small[@]}"
    has out '^wrong .*power.*peak bin'
    if on_linux_layer; then
        exits 1 check "$FUSING:cheat=leaks" "${small[@]}"
        has out '^wrong .*fused.*memory grows'
    fi
    exits 0 check naive "${small[@]}" --precision single
    has out '^ok .*uint8 convolve$'
}

run_tests "$@"
