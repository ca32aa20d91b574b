# shellcheck shell=bash disable=SC2016
# The commands that a verdict suggests work when they are pasted, and nothing shows a user's folder.
# shellcheck source=tests/cli/results.sh
. "$(dirname "$0")/results.sh"

QUICK=(--repeat 1 --max-time 0.001 --quiet)

# paste_command WORD [FLAG...]: runs the command of that name in `out`, as a shell would read it.
paste_command() {
    local command
    command=$(tr -d '\r' <out | awk -v start="^    fftcompare $1" '$0 ~ start { on = 1 } on { print; if (!/\\$/) exit }')
    [ -n "$command" ] || fail "no command in $(cat out)"
    eval "$command" '"${@:2}"' >pasted 2>err || fail "$command: $(cat err)"
}

# made_noisy FILE: the same rows, with the second entry 1.5 times as slow, give or take a lot.
made_noisy() {
    local names=(backend options entry paths plugin memory kind precision placement size batch io status run format)
    tr ' ' , <<<"${names[*]} time_us time_low_us time_high_us"
    cells "$1" "${names[@]}" | awk -F'|' -v OFS=, '{ t = $3 == 2 ? 15 : 10; $1 = $1; print $0, t, t / 4, t * 4 }'
}

copy_plugins() {
    mkdir -p "$1"
    cp "$BUILD/backends/naive.so" "$1/old.so"
    cp "$BUILD/backends/naive.so" "$1/new.so"
}

test_a_rerun_has_the_plugins_and_all_the_cases() {
    local sweep=(--size '4,8,3x5' --batch '1,3' --kind 'c2c,r2c' --precision 'single,double')
    copy_plugins .
    exits 0 --backend "./old.so,$PWD/new.so" "${sweep[@]}" "${QUICK[@]}" --output run.csv
    made_noisy run.csv >r.csv
    exits 0 --backend ./old.so,./new.so "${sweep[@]}" --dry-run
    cut -f2- out | sort >expected
    exits 0 compare r.csv --brief
    paste_command run --dry-run
    has out 'backend ./old.so,./new.so'
    cut -f2- pasted | sort | diff expected -
}

test_problems_that_are_no_sweep_are_taken_from_the_file() {
    exits 0 --backend naive,naive:name=b --size 4:batch=2,8:batch=3:kind=r2c "${QUICK[@]}" --output run.csv
    made_noisy run.csv >"it's mine.csv"
    exits 0 compare "it's mine.csv" --brief
    paste_command run --dry-run
    equal "$(cut -f3 pasted | uniq | paste -sd';')" 'c2c single out 4 batch 2;r2c single out 8 batch 3'
}

test_a_folder_is_in_no_row_and_no_command_pretends_to_know_it() {
    copy_plugins private
    exits 0 --backend "private/old.so,$PWD/private/new.so" --size 4 --batch 1 "${QUICK[@]}" --output run.csv
    equal "$(column run.csv paths)" '.../old.so .../new.so'
    lacks run.csv private
    made_noisy run.csv >r.csv
    exits 0 compare r.csv
    has out 'run your command again with --repeat 20'
    lacks out 'fftcompare run'
}

test_an_option_that_names_a_file_is_kept_or_owned_up_to() {
    MORE=(paths)
    results backend=scipy options=python=py spread=0.6 "paths=scipy:python=./py time_us=10" \
        "backend=b entry=2 options= time_us=15" >r.csv
    exits 0 compare r.csv
    has out 'run --backend scipy:python=./py,b '
    sed -i 's|\./py|.../py|' r.csv
    exits 0 compare r.csv
    lacks out 'fftcompare run'
    MORE=(format) # an earlier one does not tell where the interpreter was
    results format=2 spread=0.6 "backend=scipy options=python=py time_us=10" "backend=b entry=2 time_us=15" >r.csv
    exits 0 compare r.csv
    has out 'run your command again'
}

test_a_host_keeps_its_threads_whoever_it_is_run_with() {
    local fftw="backend=fftw memory=host cores=8 threads_option=threads entry=2 time_us=15"
    results spread=0.6 "time_us=10 entry=1" "$fftw threads=1 device=cpu" >r.csv
    exits 0 compare r.csv
    has out 'run --backend a,fftw:threads=1 .* --repeat 20'
    results spread=0.6 "memory=host time_us=10" "$fftw threads=8" >r.csv
    exits 0 compare r.csv
    has out 'run --backend a,fftw:threads=all .* --repeat 20'
}

test_the_last_screen_of_a_run_names_commands_that_work() {
    need_command script
    local name='a folder with a long name, to be sure/that it wraps at all'
    mkdir -p "$name"
    export NO_COLOR=1
    script -qec "stty cols 40; ${PROGRAM[*]} --backend naive --size 4,8 --batch 1 --repeat 1 --output '$name/r.csv'" /dev/null >out
    paste_command report
    ls chart.*
    sed -i '0,/fftcompare report/s///' out
    paste_command report
    has <(head -n 1 chart.csv) naive
}

test_one_of_many_operations_can_be_seen_in_full() {
    exits 0 compare reference published --claims Cell --brief
    paste_command compare
    has pasted '^c2c single out of place, resident, [0-9]+ cases'
    lacks pasted 'double|The fastest'
}

test_reports_hold_no_folder() {
    mkdir -p private/{old,new}
    MORE=(calls)
    results calls=3 spread=0.6 "time_us=10 sweep_row=1 sweep_rows=2" "backend=b entry=2 time_us=15" >private/old/r.csv
    results calls=3 run=r2 spread=0.6 "time_us=6 entry=1" "backend=b entry=2 time_us=9" >private/new/r.csv
    local files=("$PWD"/private/{old,new}/r.csv)
    exits 0 report "${files[@]}" --output r.html
    has r.html 'a \[old/r.csv\]'
    has r.html 'problems r.csv'
    lacks r.html private
    exits 0 compare "${files[@]}" --markdown
    lacks out private
    exits 0 compare "${files[@]}" --json
    lacks out private
}

run_tests "$@"
