# shellcheck shell=bash disable=SC2016
# The verdict on scaling over ranks, from made-up rows.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

# Lines of RANKS NODES SIZE TIME EXCHANGE [LAYOUT [FLAGS]]. No ranks are a serial library's.
rows() {
    echo backend,options,device,device_type,memory,threads,cores,kind,precision,placement,size,batch,io,status,flags,time_us,time_low_us,time_high_us,layout,ranks,nodes,exchange_us,run,repeats,repeat_times_us,timing
    awk '{ printf "%s,Xeon,cpu,host,1,16,c2c,double,out,%s,1,resident,ok,%s,%g,%g,%g,%s,%s,%s,%s,r,5,%g %g %g %g %g,median\n",
        $1 ? "many,ranks=" $1 : "one,", $3, $7, $4, 0.99 * $4, 1.01 * $4, $6, $1 ? $1 : "", $1 ? $2 : "", $5 ? $5 : "",
        0.99 * $4, $4, $4, $4, 1.01 * $4 }'
}

verdict() {
    rows >rows.csv
    COLUMNS=300 exits 0 compare rows.csv "$@"
}

test_the_network_is_blamed_where_its_exchanges_take_the_time() {
    verdict <<END
0 0 64x64x64 800
1 1 64x64x64 1000
4 1 64x64x64 400 50
8 2 64x64x64 900 400
END
    has out 'many, .*64x64x64: gains nothing beyond 4 ranks \(400 us, 6[23]% efficiency, 2.00x faster than one\)'
    has out 'The network is why: with 8 ranks on 2 nodes, two bare all-to-alls take 89% of the time'
    has out '^ +8 +2 +900 us +0.889 +14% +1.-1.% +89%$'
    has out 'many:ranks=8 +8 cores on 2 nodes'
    exits 0 compare rows.csv --json
    has out '"useful_ranks": 4'
    has out '"cause": "network"'
    exits 0 report rows.csv --output page.html
    has page.html 'The network is why'
    has page.html 'Strong scaling'
}

test_other_causes_are_told_apart() {
    verdict <<<$'2 1 8x8 100 5 transposed\n4 2 8x8 99 10 transposed'
    has out 'nothing beyond 2 ranks .*The network is not why: .*a bare all-to-all takes only 10%'
    verdict <<<$'2 1 8x8 100 5\n4 1 8x8 300 10 contiguous busy'
    has out 'The machine was busy or throttled, which may be why'
    verdict <<<$'2 1 8x8 100 5\n4 1 8x8 150 60'
    has out 'Passing data within the machine is why: with 4 ranks, .* 80%'
    verdict <<<$'2 1 8x8 100 5\n32 1 8x8 150 60 contiguous oversubscribed'
    has out 'There are too few cores for 32 ranks'
    has out 'Ignore the times of many:ranks=32'
    exits 0 compare rows.csv --json
    has out '"kind": "oversubscribed"'
    verdict <<<$'2 1 8x8 100 5\n4 1 8x8 110 5\n8 2 8x8 50 20'
    has out 'still gains at 8 ranks on 2 nodes \(50.0 us, 50% efficiency\)\.$'
}

test_as_many_ranks_on_two_nodes_stand_beside_those_on_one() {
    verdict <<<$'4 1 8x8 100 5\n4 2 8x8 300 140'
    has out 'nothing beyond 4 ranks .*The network is why: with 4 ranks on 2 nodes'
    has out 'many \[nodes=2\]'
}

# Twice the points are 2 * 13 / 12 times the work.
test_weak_scaling_keeps_the_points_of_a_rank() {
    verdict <<<$'1 1 64x64 120\n2 1 128x64 130 1\n4 2 128x128 280 100\n4 2 256x256 2000 100'
    has out 'weak scaling from 64x64 on 1 rank: 50% efficiency at 128x128 on 4 ranks on 2 nodes. The network is why'
    has out '^ +2 +1 +128x64 +130 us +2.00 +100% '
    lacks out 'No two series have like rows|No ratio'
}

# drawn FILE: the lines' names and values in its first chart.
drawn() { sed -nE 's/.*class="point"><title>([^<]*): ([0-9.]*) .*/\1 \2/p' "$1" | sort | paste -sd,; }

test_charts_of_strong_and_weak_scaling() {
    verdict <<<$'0 0 64x64 60\n1 1 64x64 120\n4 1 64x64 40\n4 2 64x64 60'
    exits 0 report rows.csv --measure strong-scaling --output strong.svg
    equal "$(drawn strong.svg)" "many 100,many 75.0,many [nodes=2] 50.0"
    exits 0 report rows.csv --output strong.html
    has strong.html '<figcaption>Speed against ranks'
    has strong.html '</svg>best without MPI: one'
    verdict <<<$'1 1 64x64 120\n4 2 128x128 280\n1 1 16x16x16 120\n4 1 16x32x32 560'
    exits 0 report rows.csv --output weak.html
    has weak.html '<figcaption>Weak scaling: .*3D, 4096 points a rank'
    equal "$(drawn weak.html)" "many 100,many 25.0"
    has weak.html 'sizes:"2D, 4096 points a rank"'
}

test_natural_and_transposed_order_never_meet() {
    verdict --json <<<$'2 1 8x8 100 5 contiguous\n4 1 8x8 10 5 transposed'
    has out '"rankings": \[\]'
    lacks out scalings
    verdict <<<$'2 1 8x8 100 5 contiguous\n2 1 8x8 10 5 transposed'
    lacks out 'faster|slower'
}

run_tests "$@"
