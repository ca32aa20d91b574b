# shellcheck shell=bash disable=SC2016
# What fits on a screen, whatever the input.
# shellcheck source=tests/cli/results.sh
. "$(dirname "$0")/results.sh"

generate() { LC_ALL=C awk -v seed="$1" -v most="$2" -f "$SOURCE/tests/cli/generate.awk"; }

# within LINES COLUMNS
within() {
    (($(wc -l <out) <= $1 && $(LC_ALL=C.UTF-8 wc -L <out) <= $2)) || fail "it takes $(wc -lL <out): $(head -n 50 out)"
}

# on_terminal COLUMNS ARGUMENT...: leaves what it showed in `out`, and its last screen in `last`.
on_terminal() {
    need_command script
    env -u COLUMNS NO_COLOR=1 script -qec "stty cols $1 rows 24; ${PROGRAM[*]} ${*:2} 2>/dev/null" /dev/null | tr -d '\r' >out
    tail -n 23 out >last
}

test_brief_takes_at_most_40_lines_of_100_columns() {
    local seed
    for seed in {1..40}; do
        generate "$seed" $((seed % 2 ? 6 : 45)) >r.csv
        exits 0 compare r.csv --brief
        within 40 100
        has out '^Verdict'
        generate "$seed" 7 | sed 's/,r\([0-9]\),/,new\1,/' >new.csv
        fftcompare compare r.csv new.csv --fail-on-regression 5 --brief >out || (($? == 1))
        within 40 100
        has <(head -n 16 out | grep -m1 '^[^ V-]') '^The gate'
    done
}

test_even_a_name_that_is_longer_than_that() {
    results "backend=$(printf 'x%.0s' {1..5000}) time_us=1" "backend=b entry=2 time_us=2" >r.csv
    exits 1 compare r.csv --baseline 1 --fail-on-regression 5 --brief
    within 40 100
}

test_brief_opens_with_the_claims_and_gives_each_operation_a_line() {
    exits 0 compare reference published --claims Cell --brief
    within 40 100
    has <(sed -n 3p out) '^sal on Cell'
    has out '^The fastest, against cufft on H100$'
    has out '^  c2c half .* 1.16x faster '
    has out '^  c2c single out of place planar .* ties '
    has out '^  c2r single .* next 1.05x slower\? '
    exits 0 compare reference --where placement=out --brief
    has out '^The fastest out of place, against cufft on H100$'
    exits 0 compare reference --brief
    has out '^  c2r single .* on H[12]00 .*(ties|x faster|x slower)'
    lacks out '^  [cr]2[cr] .* on (Intel|AMD|EPYC|Xeon)'
    exits 0 compare reference published --brief
    within 40 100
}

test_too_many_operations_do_not_give_their_lines_to_io_cases() {
    MORE=(input_type)
    results {"backend=a time_us=10","backend=b entry=2 time_us=20"}" kind="{c2c,r2c,c2r,d{c,s}t{1..4}}" precision="{single,double}" input_type="{float,int8}" lanes="{1,3} >r.csv
    exits 0 compare r.csv --brief
    has out '^The fastest.*: [0-9]+ of 44 operations'
    lacks out '^  [a-z0-9]+ (single|double).* lanes'
}

test_a_terminal_gets_the_answer_last_within_its_width() {
    local seed width
    for seed in {1..12}; do
        width=$((seed % 3 ? 80 : 50))
        generate "$seed" 12 >r.csv
        on_terminal $width compare r.csv
        within 1000000 $width
        ! grep -Pzq '[0-9]\n *(ns|us|ms|x [0-9]+)\b' out || fail "a number is broken: $(cat out)"
        ((width < 80)) || grep -q abcdefgh r.csv || has last '^Verdict'
    done
}

# Six entries, of which four have transfers too, with a crossover and things to beware of.
test_the_last_screen_has_the_ranking_the_crossover_and_the_caveats() {
    local entry size rows=() name
    MORE=(error_l2)
    for entry in {1..6}; do
        for size in 1 2 4; do
            name="backend=library$entry entry=$entry size=$((1024 * size)) error_l2=$((entry == 1 ? 9 : 1))e-7"
            if ((entry > 4)); then
                rows+=("$name device=Xeon memory=host threads=16 cores=16 time_us=$((entry * size * size * size))")
            else
                rows+=("$name device=H100 time_us=$((7 * entry + size))"
                    "$name device=H100 io=roundtrip host_memory=pinned time_us=$((20 * entry + size))")
            fi
        done
    done
    results "${rows[@]}" >r.csv
    on_terminal 80 compare r.csv
    for entry in {1..6}; do has last "^  library$entry .* (baseline|[0-9.]+x slower)"; done
    has last 'roundtrip pinned'
    has last 'Crossover'
    has last 'less accurate'
    equal "$(grep -c 'less accurate' out)" 1
}

test_the_last_screen_keeps_the_verdict_with_transfers() {
    local files
    for files in h100 'h[12]00'; do
        on_terminal 80 compare "$SOURCE/results/measured/$files/default.csv"
        has last '^Verdict'
        if [ "$files" = h100 ]; then
            has last '^  clfft  '
            has last '^  fftw .* 5.00x slower'
        else
            has last '^  fftw .* 5.01x slower'
        fi
        has <(grep -A1 'roundtrip pinned' last) '^  fftw .*is 2.20x faster than'
        has <(grep -A2 'roundtrip pinned' last | tr -s ' \n' ' ') 'is 2.20x faster than vkfft-cuda'
    done
}

test_and_the_total_with_transfers() {
    local entry size rows=()
    MORE=(calls error_l2)
    for entry in {1..6}; do
        for size in 1 2; do
            rows+=("backend=library$entry entry=$entry size=$size time_us=$((size * size + entry * entry)) error_l2=${entry}e-6"
                "backend=library$entry entry=$entry size=$size io=roundtrip host_memory=pinned time_us=$((100 - 10 * entry))")
        done
    done
    results calls=5 spread=0.4 "${rows[@]}" | awk -F, -v OFS=, 'NR == 2 { $NF = 3 * $(NF - 2) } 1' >r.csv
    on_terminal 80 compare r.csv
    has last '^  library6 .* slower'
    has <(grep -A8 'roundtrip' last) 'For this workload, library6 may be'
    # The table and the sentence have one interval.
    cp last out
    says "too noisy to tell \\(95% interval $(awk '$1 == "library2" { print $NF; exit }' last)\\)"
}

test_a_run_ends_with_its_verdict_its_file_and_the_command_for_a_chart() {
    local entry
    on_terminal 80 --backend "$(echo naive:name={a,b,c,d,e,f} | tr ' ' ,)" --size 4..32 --batch 1,2 --repeat 2 --max-time 0.001
    within 1000 80
    has last '^Verdict for '
    for entry in a b c d e f; do has last "^  $entry .* (baseline|[0-9.]+x )"; done
    has last "The results are in $(echo fftcompare-*.csv)"
    has <(tail -n 2 last) "fftcompare report $(echo fftcompare-*.csv)"
    has <(head -n 3 out) '48 rows written'
}

test_colour_is_for_terminals_that_want_it() {
    on_terminal 80 compare "$PAIR"
    lacks out $'\e'
    script -qec "${PROGRAM[*]} compare $PAIR" /dev/null >out
    has out $'\e\\[1;4mVerdict'
}

run_tests "$@"
