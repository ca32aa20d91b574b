# shellcheck shell=bash disable=SC2016
# fftcompare apply, and the wisdom that it is given.
# shellcheck source=tests/record/common.sh
. "$(dirname "$0")/common.sh"

# keep OPTIONS PRECISIONS: adds 64 points to the file `plans`.
keep() {
    exits 0 --backend "fftw:wisdom=plans$1" --size 64 --batch 1 --precision "$2" --repeat 1 \
        --max-time 0.001
}

test_an_ordinary_program_loads_our_wisdom() {
    build_on_fftw wisdom-user.c user
    keep '' single
    ./user single plans
    keep :force-threads=2 single,double
    ./user single plans.single
    rm plans*
    keep '' single,double
    ./user double plans
    ./user single plans.single
}

test_plans_come_from_the_file_and_no_array_is_touched() {
    build_on_fftw wisdom-user.c user
    keep '' single,double
    keep :force-threads=2 double
    exits 0 apply --wisdom plans -- sh -c 'cd / && "$1" all' sh "$PWD/user"
    equal "$(cat err)" 'fftcompare: 4 of 6 plans came from plans'
    exits 0 apply --wisdom plans -- ./user threaded
    has err ' 1 of 1 plan came from plans$'
    exits 0 apply --wisdom plans -- ./user searching
    has err ' 0 of 2 plans came from plans$'
    sed 's/$/\r/' plans >saved-on-windows
    exits 0 apply --wisdom saved-on-windows -- ./user all
    has err ' 4 of 6 plans'
}

test_a_file_that_does_not_fit_changes_nothing() {
    local file
    build_on_fftw wisdom-user.c user
    keep '' double
    sed '1s/fftw-3[^ ]*/fftw-3.2.2/' plans >stale
    sed '1s/#x[0-9a-f]*/#x1/' plans >foreign
    head -c -20 plans >truncated
    touch empty
    for file in stale foreign truncated empty user; do
        exits 0 apply --wisdom $file -- ./user all
        has err " 0 of 6 plans came from $file, which is damaged, or"
    done
    for file in absent .; do
        exits 0 apply --wisdom $file -- ./user all
        has err "cannot read $file: .*runs without it"
        equal "$(wc -l <err)" 1
    done
}

test_the_program_keeps_its_streams_and_status() {
    touch plans
    exits 7 apply --wisdom plans -- sh -c 'cat; exit 7' <<<heard
    equal "$(cat out)" heard
    has err '0 plans came from plans: the program made none'
    exits 127 apply --wisdom plans -- ./absent
    refuses 'needs a file' apply -- true
    refuses 'needs a command' apply --wisdom plans
}

run_tests "$@"
