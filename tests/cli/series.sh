#!/bin/bash
# Which rows make a series, what it is called, and how files and rows are chosen.
# shellcheck source=tests/cli/results.sh
. "$(dirname "$0")/results.sh"

names() { cells out series | LC_ALL=C sort -u | paste -sd';'; }

# Runs that could be joined in wrong ways: two hosts with a sweep in two parts, a rerun, twins, a
# second build, runs that name no machine, and a sharded sweep done twice with a cancelled attempt.
tangle() {
    results label=base "backend=base size=8 time_us=50" "backend=base size=16 time_us=60" label= \
        "run=f1 machine=fast size=8 time_us=1" "run=s1 machine=slow size=8 time_us=4" \
        "run=f2 machine=fast size=16 time_us=2" "run=s2 machine=slow size=16 time_us=8" \
        "run=f3 machine=fast size=8 time_us=1.5" "run=f4 machine=fast size=16 time_us=3" \
        "run=f5 machine=fast size=16 time_us=5 plugin=new" \
        "run=u1 size=8 time_us=6" "run=u2 size=8 time_us=7" "run=u3 size=16 time_us=9" \
        backend=twin run=t machine=fast "entry=1 size=8 time_us=10" "entry=2 size=8 time_us=11" \
        "entry=1 size=16 time_us=12" "entry=2 size=16 status=crashed device= memory=" \
        backend=sharded sweep=s sweep_rows=2 \
        "run=h0 machine=n0 shard=1 sweep_row=1 size=8 status=timeout" \
        "run=h1 machine=n1 shard=1 sweep_row=1 size=8 time_us=20" \
        "run=h2 machine=n2 shard=2 sweep_row=2 size=16 time_us=21" \
        "run=h3 machine=n2 shard=1 sweep_row=1 size=8 time_us=30" \
        "run=h4 machine=n1 shard=2 sweep_row=2 size=16 time_us=31"
}

# A line for each series with all that was found about it, but its name, which may cite a file.
findings() {
    cells out series backend size status time_us ratio ratio_low ratio_high verdict |
        awk -F'|' '{ name = $1; $1 = ""; all[name] = all[name] $0 }
            END { for (name in all) print all[name] }' | LC_ALL=C sort
}

test_any_order_split_or_repetition_of_rows_gives_the_same_findings() {
    local seed
    tangle >all.csv
    exits 0 compare all.csv --baseline base --csv
    findings >expected
    equal "$(cells out series time_us | awk -F'|' '{ all[$1] = all[$1] "+" $2 }
        END { for (name in all) print all[name] }' | LC_ALL=C sort | paste -sd' ')" \
        "+1+2 +1.5+3 +10+12 +11+ +20+21 +30+31 +4+8 +5 +50+60 +6 +7 +9"
    for seed in {1..30}; do
        mkdir "$seed"
        awk -v seed="$seed" 'NR == 1 { srand(seed); header = $0; next }
            { do rows[count++] = $0; while (rand() < 0.3) }
            END { for (; count > 0; rows[pick] = rows[--count]) {
                pick = int(rand() * count)
                file = seed "/" int(rand() * (1 + seed % 9)) ".csv"
                if (!begun[file]++) print header >file
                print rows[pick] >file } }' all.csv
        exits 0 compare "$seed"/*.csv --baseline base --csv
        findings | diff expected - || fail "seed $seed"
    done
}

test_runs_are_joined_in_the_order_of_their_dates() {
    results machine=m "run=z date=2026-01-01T00:00:00Z size=8 time_us=1" \
        "run=b date=2026-01-03T00:00:00Z size=8 time_us=2" \
        "run=a date=2026-01-04T00:00:00Z size=16 time_us=6" \
        "run=y date=2026-01-02T00:00:00Z size=16 time_us=3" >r.csv
    exits 0 compare r.csv --csv
    equal "$(names)" "a [run b and 1 more];a [run z and 1 more]"
    exits 0 compare r.csv --csv --baseline 'run z'
    equal "$(judged ratio)" "2 2"
}

test_a_name_has_the_hardware_when_there_are_several_kinds() {
    results time_us=1 "backend=a device=Card-1" "backend=b entry=2 device=Card-1" >one.csv
    exits 0 compare one.csv --csv
    equal "$(names)" "a;b"
    results "run=r2 backend=c device=Card-2 time_us=1" >two.csv
    exits 0 compare one.csv two.csv --csv
    equal "$(names)" "a on Card-1;b on Card-1;c on Card-2"
}

test_a_name_has_only_the_options_that_tell() {
    results time_us=1 "entry=1 options=planner=patient:threads=1" \
        "entry=2 options=planner=patient:threads=4" "entry=3 backend=b options=x=1" \
        "entry=4 backend=c options=x=1:name=mine device=other" >r.csv
    exits 0 compare r.csv --csv
    equal "$(names)" "a:threads=1 on gpu;a:threads=4 on gpu;b on gpu;mine"
}

test_a_name_cites_no_file_that_has_only_some_of_its_rows() {
    mkdir old new
    results machine=m "run=r1 size=8 time_us=1" >old/1d.csv
    results machine=m "run=r2 size=4x4 time_us=1" >old/2d.csv
    results machine=m "run=r3 size=8 time_us=2" "run=r3 size=4x4 time_us=2" >new/all.csv
    exits 0 compare old new --csv
    equal "$(names)" "a [new/];a [old/]"
    mv old/* new/* .
    exits 0 compare ./*.csv --csv
    equal "$(names)" "a [run r1 and 1 more];a [run r3]"
    mv 1d.csv old-1d.csv
    mv 2d.csv old-2d.csv
    exits 0 compare ./*.csv --csv
    equal "$(names)" "a [all.csv];a [old-*]"
}

test_a_folder_stands_for_the_results_in_it() {
    mkdir -p all/deep all/.hidden empty
    results "size=8 time_us=1" >all/a.csv
    results "run=r2 backend=b size=8 time_us=2" >all/deep/b.CSV
    results "run=r3 backend=hidden size=8 time_us=2" >all/.hidden/c.csv
    echo words >all/notes.txt
    printf 'size,batch\n8,1\n' >all/problems.csv
    fftcompare compare all/a.csv --csv >all/ratios.csv
    ln -s .. all/deep/circle
    exits 0 compare all --csv
    equal "$(cells out backend ratio | paste -sd' ')" "a| b|2"
    has err 'passing over all/problems.csv'
    has err 'passing over all/ratios.csv'
    refuses 'the folder empty has no .csv file' compare empty
    refuses 'both an input and the output' merge all --output all/a.csv --force
    sed -i 's/,ok,/,okay,/' all/a.csv
    refuses 'all/a.csv:2:' compare all
}

test_where_takes_ranges_and_comparisons() {
    results "size=512 time_us=1" "size=1024 time_us=2" "size=1024 batch=16 time_us=3" \
        "size=64x64 batch=64 time_us=4" "size=16384 time_us=5.5" "size=32768 status=wrong" >r.csv
    kept() {
        exits 0 merge r.csv --where "$1"
        equal "$(column out time_us)" "$2"
    }
    kept 'size=2^10..2^14' "2 3 4 5.5"
    kept 'size=1k..2k,size=512' "1 2 3"
    kept 'batch>=16' "3 4"
    kept 'batch>16' 4
    kept 'batch>1,batch<64' 3
    kept 'size<=1k,batch!=16' "1 2"
    kept 'time_us>4,status=ok' 5.5
    kept 'time_us=1.5..3' "2 3"
    refuses 'no row has batch>64' merge r.csv --where 'batch>64'
    refuses 'ends before it starts' merge r.csv --where size=8..4
    refuses 'only = and != apply' merge r.csv --where 'kind>c2c'
    refuses "'many' is not a number" merge r.csv --where 'batch>many'
    refuses 'it needs a form such as' merge r.csv --where batch
}

test_all_cores_by_default_are_the_series_that_asked_for_them() {
    local fftw=(backend=fftw memory=host machine=m cores=16 threads_option=threads)
    results "${fftw[@]}" "size=8 threads=1 time_us=9" "size=8 threads=16 entry=2 options=threads=all time_us=1" >asked.csv
    results "${fftw[@]}" "size=16 threads=16 run=r2 time_us=2" >default.csv
    exits 0 compare asked.csv default.csv --csv
    equal "$(cells out series size | paste -sd' ')" 'fftw|8 fftw:threads=all|8 fftw:threads=all|16'
    results "${fftw[@]}" "threads=16 time_us=1" "threads=1 entry=2 options=threads=1 time_us=2" >r.csv
    exits 0 compare r.csv --csv --baseline fftw
    equal "$(judged series baseline)" 'fftw:threads=1|fftw:threads=all'
}

test_a_plugin_with_threads_of_its_own_is_labelled_with_the_cores_that_it_used() {
    MORE=(threads_used)
    results memory=host threads=1 cores=4 "size=8 threads_used=1 time_us=1" "size=16 threads_used=3 time_us=1" \
        "backend=b entry=2 size=8 threads_used=1 time_us=2" >r.csv
    exits 0 compare r.csv --brief
    has out '^  a +3 of 4 cores '
    has out '^  b +1 of 4 cores '
}

test_builds_of_one_plugin_go_by_the_names_of_their_files() {
    MORE=(paths)
    results "paths=.../old.so time_us=1" "paths=./new.so entry=2 time_us=2" "backend=b paths=b.so entry=3 time_us=2" >r.csv
    exits 0 compare r.csv --csv --baseline ./new.so
    equal "$(judged series baseline)" 'old.so|new.so b|new.so'
}

run_tests "$@"
