# shellcheck shell=bash disable=SC2016
# JSON and Markdown, and that every output names the same winner.
# shellcheck source=tests/cli/results.sh
. "$(dirname "$0")/results.sh"

test_the_findings_are_unrounded_json() {
    need_command "$PYTHON"
    results "time_us=3 size=8" "time_us=3 size=16" backend=b entry=2 "time_us=7 size=8" "status=failed size=16" >r.csv
    exits 0 compare r.csv --json
    equal "$(json 'sorted(d), [w["kind"] for w in d["warnings"]]')" "['rankings', 'warnings'] ['failures']"
    equal "$(json '[(s["name"], s["cases"], s["cases_without_time"]) for s in d["rankings"][0]["series"]]')" \
        "[('a', 2, 0), ('b', 1, 1)]"
    equal "$(json 'abs(d["rankings"][0]["series"][1]["speedup"] - 3 / 7) < 1e-14')" True
    exits 1 compare r.csv --json --fail-on-regression 10
    equal "$(json 'd["gate"]["passed"], [r["kind"] for r in d["gate"]["regressions"]]')" "False ['slower', 'no-time']"
    exits 0 compare reference published --claims Cell --json
    equal "$(json 'd["claims"][0]["gflops"], d["claims"][0]["bounds"][0]["speedup_least"] > 1, d["totals"][0]["calls"]')" '90.8 True 1212'
    refuses 'only one of' compare r.csv --json --markdown
}

hostile() {
    printf 'backend,kind,precision,placement,size,batch,io,status,time_us\n'
    printf '"a""\\|<b>*x*\001",c2c,single,out,8,1,resident,ok,1\nb_c,c2c,single,out,8,1,resident,ok,2\n'
}

test_text_from_a_file_is_no_markup() {
    hostile >r.csv
    exits 0 compare r.csv --markdown
    grep -qF '| a"\\\|\<b\>\*x\* ' out || fail "$(cat out)"
    has out '^\| b_c \|'
    need_command "$PYTHON"
    exits 0 compare r.csv --json
    equal "$(json 'ascii(d["rankings"][0]["series"][0]["name"])')" "'a\"\\\\|<b>*x*\\x01'"
}

test_markdown_opens_with_the_gate() {
    results "time_us=10 entry=1" "backend=b entry=2 time_us=20" >r.csv
    exits 1 compare r.csv --markdown --fail-on-regression 10
    equal "$(head -n 5 out | paste -sd'~')" \
        '## Verdict for gpu~~### The gate fails~~> regression: b, c2c single out of place, resident, 1024 x 1: 100% slower, from 10.0 us to 20.0 us.'
    equal "$(grep '^|' out | paste -sd'~')" \
        '| library | GFLOPS | speed | 95% interval |~|:--|--:|--:|--:|~| a | 5.12 | baseline |  |~| b | 2.56 | 2.00x slower | 1.97-2.03 |'
}

# The first library in the first table of a total or a ranking, in each output.
test_all_outputs_name_the_same_winner() {
    need_command "$PYTHON"
    local seed winner checked=0
    first() { grep -Eo '(lib|ranked)[0-9]+' | sed -n 1p; }
    for seed in {1..30}; do
        LC_ALL=C awk -v seed="$seed" -v most=6 -f "$SOURCE/tests/cli/generate.awk" >all.csv
        grep -v -e published -e abcdefgh all.csv | sed 's/,1e6,64,[^,]*,[^,]*,/,,,,,/' >r.csv
        fftcompare compare r.csv --where kind=c2c,precision=single --json >out 2>err || continue
        winner=$(json '(d.get("totals") or d["rankings"] or [{"series": [{"backend": ""}]}])[0]["series"][0]["backend"]')
        [ -n "$winner" ] || continue
        checked=$((checked + 1))
        fftcompare merge r.csv --where kind=c2c,precision=single >one.csv 2>err || true
        echo "seed $seed"
        exits 0 compare one.csv --brief
        equal "$(first <out)" "$winner"
        exits 0 compare one.csv --markdown
        equal "$(first <out)" "$winner"
        exits 0 report one.csv --output r.html --force
        equal "$(sed -n '/<body/,$ { s/speed-up over [^<]*//; p }' r.html | first)" "$winner"
        fftcompare report one.csv --output r.xlsx --force 2>err || continue
        equal "$("$PYTHON" -c '
import re, zipfile
book = zipfile.ZipFile("r.xlsx")
texts = re.findall("<si>(.*?)</si>", book.read("xl/sharedStrings.xml").decode(), re.S)
for number in re.findall(r"t=.s.><v>(\d+)", book.read("xl/worksheets/sheet1.xml").decode()):
    print(re.sub(": against .*", "", texts[int(number)]))' | first)" "$winner"
    done
    ((checked >= 20)) || fail "only $checked had a winner"
}

test_benchmark_json_has_each_timed_row_under_a_name_that_lasts() {
    need_command "$PYTHON"
    exits 0 table "$PAIR" --benchmark-json
    equal "$(json 'len(d["benchmarks"]), len({b["name"] for b in d["benchmarks"]})')" '10 10'
    local last='[(b["name"], b["real_time"], b["time_unit"]) for b in d["benchmarks"]][-1]'
    equal "$(json "$last")" "('cufft/c2c/single/out/roundtrip/pinned/32768/batch:1', 40, 'us')"
    exits 0 table "$PAIR" --benchmark-json --where backend=cufft
    equal "$(json "$last")" "('cufft/c2c/single/out/roundtrip/pinned/32768/batch:1', 40, 'us')"
    results "time_us=1 entry=1" "time_us=2 entry=2" >twins.csv
    exits 0 table twins.csv --benchmark-json
    equal "$(json 'len({b["name"] for b in d["benchmarks"]})')" 2
    refuses 'neither --csv' table "$PAIR" --benchmark-json --csv
}

# Debian has it in libbenchmark-tools.
test_googles_own_script_compares_two_such_files() {
    local script=/usr/share/benchmark/compare.py
    [ -e $script ] || skip "Google Benchmark's compare.py is not installed"
    results "time_us=10 size=8" | fftcompare table - --benchmark-json >old.json
    results "time_us=15 size=8" | fftcompare table - --benchmark-json >new.json
    /usr/bin/python3 $script --no-color benchmarks old.json new.json >out
    has out '^a/c2c/single/out/resident/8/batch:1 +\+0.5000 +\+0.5000 +10 +15 '
}

run_tests "$@"
