# shellcheck shell=bash disable=SC2016
# Layouts in the core: what is refused, caught, counted and kept apart.
# shellcheck source=tests/cli/planted.sh
. "$(dirname "$0")/planted.sh"

STRIDED=$BUILD/tests/plugins/strided.so
NAMED=contiguous,channels,planar,overlap=50

plans() {
    exits 0 --backend naive --dry-run "${@:2}"
    equal "$(cut -f3 out | sed 's/^c2c single out //' | paste -sd';')" "$1"
}

refuses_problem() { refuses "$1" --backend naive --batch 4 "${@:2}"; }

test_a_bench_string_outweighs_the_list() {
    plans 'channels 1024 batch 16' --size ocf1024v16
    plans 'channels 8 batch 2;planar 16 batch 4' --size 8v2,16 --batch 4 --layout planar
    plans 'overlap=50 8 batch 2' --size 8 --batch 2 --layout 'Overlap = 50%,overlap=50.0'
    printf 'size,batch,layout\n8,2,strides=2+20/1+8\n8,2,strides=2+1/2+1\n8,2,\n' >t
    plans 'strides=2+20/1+8 8 batch 2;channels 8 batch 2;8 batch 2' --problems t
}

test_a_layout_is_left_out_where_it_has_no_meaning() {
    plans 'overlap=50 8 batch 2' --size 8,4x4 --batch 2 --layout overlap=50 --placement in,out --kind c2c,c2r
    has err 'leaving out .* in place'
    has err 'leaving out .* one dimension'
    has err 'leaving out .* half spectra'
    refuses_problem 'cannot be transformed in place' --size 8 --layout overlap=50 --placement in
    refuses_problem 'cannot share memory with two planes' --size irf/8
}

test_bad_layouts_are_refused_at_the_start() {
    refuses_problem 'outputs would overlap' --size '8,8*2:8:7'
    refuses_problem 'outputs would overlap' --size 'ocf4:3:3x4:2:2'
    refuses_problem 'cannot be transformed in place' --size 'icf8*2:4:8'
    refuses_problem 'reach too far' --size 'ocf1024:2^47:1'
    refuses_problem 'reach too far' --size '1024x1024*2^20:2^44:2^44'
    refuses_problem 'too large' --size 'ocf8:18446744073709551617:1'
    refuses_problem "stride '-1'" --size 'ocf8:-1:1'
    refuses_problem "stride '0'" --size 'ocf8:0:1'
    refuses_problem 'below 100' --layout overlap=100
    refuses_problem 'below 100' --layout overlap
    refuses_problem 'strides for 2D' --size 8 --layout strides=8x1/8x1
    refuses_problem 'no multiple of its groups' --size 8 --layout strides=1+8+50/1+8+50/3
}

test_strides_beyond_the_memory_cost_one_row() {
    exits 0 --backend naive --size 'ocf8:2^36:1,8' --batch 1 "${BRIEFLY[@]}"
    equal "$(column out status)" 'no-memory ok'
}

test_the_header_says_where_numbers_lie() {
    exits 0 --backend "$STRIDED,naive" --size '6,3x4,2x3x4,6:2:3,4*2:50:60x3:12:12' --batch 3 \
        --layout "$NAMED" "${BRIEFLY[@]}"
    every out '$1 == "ok" && $2 !~ /adapted/ && $3 < 1e-6' status flags cross_error
}

test_declined_strides_are_repacked() {
    exits 0 --backend "$STRIDED:bug=declines" --size 6 --batch 3 --layout "$NAMED" "${BRIEFLY[@]}"
    every out '$1 == "ok" && ($2 ~ /adapted/) == ($3 != "contiguous") && $4 == ""' status flags layout message
}

test_the_first_plugin_is_repacked() {
    $CC -O2 -shared -fPIC -I"$SOURCE/tests/abi" "$SOURCE/tests/abi/plugin.c" -o first.so -lm
    exits 0 --backend ./first.so --size 8,8:2:3 --batch 3 --layout "$NAMED" --kind c2c,c2c-inverse "${BRIEFLY[@]}"
    every out '$1 == "ok" && ($2 ~ /adapted/) == ($3 != "contiguous")' status flags layout
    exits 0 --backend ./first.so --size 8v1,12v2,icf8v2 "${BRIEFLY[@]}"
    equal "$(column out status)" 'ok unsupported unsupported'
}

is_caught() {
    exits 1 --backend "$STRIDED:bug=$1" --size "$2" "${BRIEFLY[@]}" "${@:4}"
    every out '$1 == "wrong" && $2 == "" && $3 ~ /'"$3/" status time_us message
}

test_a_dense_transform_under_another_name_is_caught() {
    is_caught dense 8 . --batch 3 --layout channels,planar,overlap=50
    is_caught dense ocf8:2:1,ocf8:1:2,icf8:2:2 .
}

test_a_write_into_a_gap_is_caught() {
    is_caught output-gap ocf8:1:2,icf8:2:2,/ocf8:3:3 'gap .* its output, first at scalar 2$'
    is_caught copies-gap ocf8:2:2 'gap .* its output'
    is_caught input-gap ocf8:2:1 'gap .* its input, first at scalar 2$'
}

test_check_tries_the_layouts_that_are_claimed() {
    export ASAN_OPTIONS=quarantine_size_mb=0:$ASAN_OPTIONS
    exits 1 check "$STRIDED:bug=ungrouped"
    has out '^ok +c2c single in planar 2x4x8 batch 3$'
    has out '^wrong +c2c single out strides=1\+12\+50/1\+12\+60/3 8 batch 6'
    exits 0 check "$STRIDED:bug=declines" --layout channels --size 4
    has out '^ok +c2c single out channels 4 batch 3 \(adapted\)$'
}

# The fake device uploads a byte in 1 ns, and downloads one in 2.
test_transfers_and_rates_count_the_bytes_that_move() {
    use_fake_clock
    exits 0 --backend "$FAKE" --size '100*4,100*4:50:100,100:2:1*4' --io resident,roundtrip \
        --no-energy "${BRIEFLY[@]}"
    equal "$(cells out upload_us download_us | xargs)" '| 3.2|6.4 | 2|6.4 | 6.392|6.4'
    equal "$(cells out gb_per_s time_us | awk -F'|' '{ printf "%.0f ", 1000 * $1 * $2 }')" \
        '6400 6400 5200 5200 6400 9592 '
}

test_a_device_that_cannot_repack_says_so() {
    exits 0 --backend "$FAKE" --size /8 --batch 2 --io resident "${BRIEFLY[@]}"
    every out '$1 == "unsupported" && $2 ~ /cannot repack/' status message
}

test_stages_work_in_any_layout() {
    exits 0 --backend naive --size 6,6:2:3 --batch 3 --layout channels,planar,overlap=50 --kind c2c,r2c \
        --input-type int8 --work power "${BRIEFLY[@]}"
    every out '$1 == "ok"' status layout kind message
}

test_only_rows_of_one_layout_get_a_ratio() {
    printf '%s\n' label,size,batch,kind,precision,placement,io,layout,time_us >claims.csv
    printf '%s,64,4,c2c,single,out,resident,%s,%s\n' A '' 10 A channels 40 A planar 1 \
        B contiguous 20 B ' Channels' 10 B overlap=50.0% 7 >>claims.csv
    exits 0 merge claims.csv
    equal "$(column out layout)" ' channels planar contiguous channels overlap=50'
    exits 0 compare claims.csv --baseline A --csv
    equal "$(cells out layout ratio | grep -v '|$' | sort | xargs)" 'channels|0.25 contiguous|2'
    exits 0 compare claims.csv --baseline A --csv --where layout=channels
    equal "$(cells out layout ratio | xargs)" 'channels| channels|0.25'
    exits 0 report claims.csv --output page.html
    has page.html 'channels'
    has page.html 'overlap=50'
}

test_shards_and_resuming_keep_layouts_apart() {
    local sweep=(--backend naive --size '8,8:2:1' --batch 2 --layout "$NAMED" "${BRIEFLY[@]}")
    local all='contiguous strides=2+16/1+8 channels planar overlap=50'
    exits 0 "${sweep[@]}" --shard 1/2 --output 1.csv
    exits 0 "${sweep[@]}" --shard 2/2 --output 2.csv
    exits 0 merge 1.csv 2.csv
    equal "$(cells out layout | sort | xargs)" "$(xargs -n 1 <<<"$all" | sort | xargs)"
    exits 0 "${sweep[@]}" --output run.csv
    sed -i 5d run.csv
    exits 1 merge run.csv
    has err 'c2c single out planar 8 batch 2'
    exits 2 "${sweep[@]/overlap=50/overlap=25}" --output run.csv --resume
    exits 0 "${sweep[@]}" --output run.csv --resume
    equal "$(column run.csv layout)" "${all/planar /} planar"
    plans '8 batch 2;strides=2+16/1+8 8 batch 2;channels 8 batch 2;overlap=50 8 batch 2;planar 8 batch 2' \
        --problems run.csv
}

test_the_fuzzers_problem_files() {
    local file status
    for file in "$SOURCE"/tests/fuzz/problem-files/*; do
        status=0
        fftcompare --backend naive --dry-run --problems "$file" >out 2>err || status=$?
        [[ $status == [02] ]] || fail "$file: status $status: $(cat err)"
    done
}

test_axes_and_order_of_an_array() {
    plans 'channels 4 batch 48;8 batch 24;channels 4x6 batch 8' \
        --size 4x6x8:axes=0,4x6x8:axes=-1,4x6x8:axes=1+0 --batch 1,7
    plans 'strides=8+1+48/8+1+48/8 6 batch 32;6x8x2 batch 4' --size '4x6x8:AXES = 1,4x6x8x2:axes=1+2+3'
    plans '8x6x4 batch 1;4 batch 48;channels 8 batch 24' \
        --size 4x6x8:order=f,4x6x8:order=F:axes=0,4x6x8:axes=2:order=f
    local real='r2c single out'
    plans "$real strides=8+1+48/8+1+32/8 6 batch 32;$real 8x6 batch 1;$real strides=1x8/1x8 8x6 batch 1" \
        --size 4x6x8:axes=1,6x8:order=f,6x8:axes=1+0 --kind r2c
    exits 0 --backend naive --size 4x6x5:axes=1,4x6x5:axes=0+2,4x5:axes=1+0,5x4:order=f \
        --kind r2c,c2r --placement in,out "${BRIEFLY[@]}"
    equal "$(cells out status | uniq -c | xargs)" "16 ok"
}

test_bad_axes() {
    refuses 'no axis 3; its axes are 0 to 2' --size 4x6x8:axes=3
    refuses 'axis 2 is given twice' --size 4x6x8:axes=2+-1
    refuses "axis '' is not a number" --size 4x6x8:axes=
    refuses 'join axes with \+' --size 4x6x8:axes=0,1
    refuses 'at most three axes' --size 2x2x2x2:order=f
    refuses 'order' --size 4x6:order=k
    refuses "follow an array's shape" --size 64..128:axes=0
    refuses 'its own layout and batch' --size 4x6:axes=0:batch=3
    refuses 'takes 3 nested loops' --size 2x2x2x2x2:axes=1+3
}

run_tests "$@"
