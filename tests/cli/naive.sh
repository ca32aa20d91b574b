# shellcheck shell=bash disable=SC2016
# The main job, with the one backend that is always built.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

naive() { exits 0 --backend naive --max-time 0.001 "$@"; }

test_rows_come_in_sweep_order() {
    naive --size '32, 4X2,8..16' --batch 2,1 --kind ' C2C '
    equal "$(column out size)" "32 32 4x2 4x2 8 8 16 16"
    equal "$(column out batch)" "2 1 2 1 2 1 2 1"
    equal "$(column out sweep_row)" "1 2 3 4 5 6 7 8"
    every out '$1 == "ok" && $2 == "resident" && $3 == "" && $4 == 8' status io host_memory sweep_rows
}

test_figures_follow_from_the_time() {
    naive --size 32 --batch 3 --kind c2c,r2c
    every out '$1 <= $2 && $2 <= $3 && $3 <= $4 && $5 >= 6' time_min_us time_low_us time_us time_high_us samples
    every out '($2 * $1 / 3e6 - 1) ^ 2 < 1e-9' time_us transforms_per_s
    every out '($2 * $1 * 1000 / ($3 == "c2c" ? 2400 : 1200) - 1) ^ 2 < 1e-9' time_us gflops kind
    every out '($2 * $1 * 1000 / ($3 == "c2c" ? 1536 : 792) - 1) ^ 2 < 1e-9' time_us gb_per_s kind
    every out '($1 * $2 / $3 / 100 - 1) ^ 2 < 1e-9' percent_of_limit limit_gb_per_s gb_per_s
    every out '$1 == "cache" ? $2 > $3 : $1 == "memory" && $2 == $3' limit limit_gb_per_s copy_gb_per_s
}

test_each_row_says_where_it_came_from() {
    naive --size 8 --batch 1 --seed 4294967295
    every out '$1 != "" && $2 != "" && $3 != "" && $4 != "" && $5 == 4294967295' device cpu board os seed
    every out '$1 ~ /^20..-..-..T..:..:..Z$/ && $2 == "measured" && $3 == 3' date source format
    cells out label device cpu board os compiler machine | tr '| ' '\n' >words
    ! grep -Fx "$(uname -n)" words || fail "the host's name is recorded"
}

test_every_kind_and_layout_verifies() {
    naive --size 1,2,7,12,3x4,2x3x5 --batch 2 --kind c2c,c2c-inverse,r2c,c2r --placement in,out --precision double
    every out '$1 == "ok" && $2 <= $3' status error_l2 tolerance
}

test_integer_input_and_the_power_stage() {
    naive --size 5,64,3x6 --batch 3 --kind c2c,r2c --placement in --precision single,double \
        --input-type int16,int8 --work power
    every out '$1 == "ok" && $2 > 0 && $3 > 0 && $4 != "" && $4 < 8' status convert_us power_us power_error_ulps
    naive --size 8 --batch 1 --kind c2r,c2c-inverse --work power
    every out '$1 == "unsupported" && $2 == ""' status time_us
}

test_a_cold_cache() {
    naive --size 16 --batch 1 --cache warm,cold --placement in,out
    equal "$(column out cache)/$(column out status)" "warm cold warm cold/ok ok ok ok"
}

test_total_points() {
    naive --size 4,16,24 --total-points 64
    equal "$(column out batch)" "16 4 2"
}

test_backends_are_compared_with_each_other() {
    naive --size 8 --batch 1
    equal "$(column out cross_error)" ""
    naive --size 8 --batch 1 --backend naive
    equal "$(column out entry)/$(column out cross_error)" "1 2/0 0"
}

test_too_much_for_any_machine() {
    naive --size 2^44,8 --batch 1
    equal "$(column out status)" "no-memory ok"
    equal "$(cells out time_us gflops | head -n 1)" "|"
}

test_samples_are_kept() {
    naive --size 8,16 --batch 1 --repeat 1 --samples turns.csv
    equal "$(cells turns.csv sweep_row | uniq -c | awk '{ print $1 }' | paste -sd' ')" "$(column out samples)"
    local middle
    middle=$(cells turns.csv sweep_row time_us | sed -n 's/^1|//p' | sort -g |
        awk '{ v[NR] = $1 } END { print (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2 }')
    every out "\$1 == 2 || (\$2 / $middle - 1) ^ 2 < 1e-9" sweep_row time_us
}

test_a_target_out_of_reach_is_flagged() {
    naive --size 16 --batch 1 --target-error 1e-9 --repeat 1
    every out '$1 ~ /noisy/ && $2 == 6' flags samples
    exits 0 --backend naive --size 16 --batch 1 --target-error 1e9 --max-time 100 --repeat 1
    every out '$1 >= 6 && $1 < 500' samples
}

test_shards_add_up() {
    local shard
    for shard in 1 2 3; do naive --size 4..64 --batch 1,2 --shard $shard/3 --output $shard.csv; done
    exits 0 merge 3.csv 1.csv 2.csv 1.csv
    equal "$(column out sweep_row)" "$(seq -s' ' 10)"
    exits 1 merge 1.csv 3.csv
    equal "$(grep -c 'c2c single out' err)" "$(cells 2.csv size | wc -l)"
    has err "c2c single out $(cells 2.csv size batch | sed 's/|/ batch /; q'):"
}

run_tests "$@"
