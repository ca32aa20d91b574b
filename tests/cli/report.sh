#!/bin/bash
# shellcheck source=tests/cli/results.sh
. "$(dirname "$0")/results.sh"

HOSTILE='<script>document.title=1</script><img src=x>&amp;'

hostile() { sed "s|fftw|${HOSTILE//&/\\&}|; s|cufft|=1+1|; s|signal 11|<b>signal</b>|" "$PAIR"; }

# fftw takes 120 us on one thread, 75 on two and 60 on four. The other library has only one.
threaded() {
    results device=cpu memory=host cores=4 threads_option=threads backend=fftw \
        "threads=1 options=threads=1 time_us=120" "entry=2 threads=2 options=threads=2 time_us=75" \
        "entry=3 threads=4 options=threads=4 time_us=60" "entry=4 threads=1 backend=gsl time_us=200"
}

need_workbook() {
    fftcompare report "$PAIR" --output probe.xlsx 2>err && return
    has err 'install libxlsxwriter'
    [ ! -e probe.xlsx ]
    skip "built without libxlsxwriter"
}

office() { HOME=$SCRATCH soffice --headless "$@" >/dev/null; }

test_page() {
    exits 0 report "$PAIR" --output r.html
    equal "$(grep -oE '<select name="[A-Za-z]*|class="ranking|id="plot" viewBox="0 0 480|<h2>Verdict' r.html | cut -d'"' -f2 | paste -sd' ')" \
        "Workload Measure Sizes Batch Hardware ranking ranking plot <h2>Verdict <h2>Verdict"
    has r.html '^"32768 x 1 takes 40.0 us \(39.6 us to 40.4 us\), 85.0% of the bus-serial limit; upload 15.0 us'
    has r.html 'title="32768 x 1: cufft[^,]* is 16.0x as fast as fftw'
    lacks r.html 'https?:|src=|href=|url\(|nan|inf[^a-z]'
}

test_a_machines_copy_rate_is_rounded() {
    exits 0 report "$DATA/release-1-first-run.csv" --output r.html
    has r.html '; copies 22\.7 GB/s'
}

# One start of the browser serves every check in browse.js.
test_pages_in_a_browser() {
    need_command chromium
    results date=2026-03-01T10:00:00Z device=one library=a-1.2 "size=64 time_us=1" "size=128 time_us=2" \
        "size=1024 batch=8 time_us=1" "size=2048 batch=8 time_us=2" "kind=r2c size=32 time_us=3000" \
        backend=b entry=2 device=two library=b-3.4 "size=64 time_us=100" "size=256 time_us=500" \
        "size=1024 batch=8 time_us=2" "size=2048 batch=8 time_us=4" "kind=r2c size=32 time_us=1000" >chosen.csv
    exits 0 report chosen.csv --output chosen.html
    exits 0 report reference published --output everything.html
    exits 0 report "$PAIR" --measure speed-up --output speed-up.html
    results time_us=1 size={16,32,64}x{16,32,64}" batch=1" "size=32x128 status=failed time_us=" >shapes.csv
    exits 0 report shapes.csv --output shapes.html
    threaded | fftcompare report - --measure thread-efficiency --output efficiency.html
    hostile | sed 's/=1+1/a\\/' | fftcompare report - --output hostile.html
    { echo '<body><script>'; cat "$SOURCE/tests/cli/browse.js"; echo '</script>'; } >browse.html
    HOME=$SCRATCH timeout 200 chromium --headless --no-sandbox --disable-gpu --allow-file-access-from-files \
        --virtual-time-budget=60000 --dump-dom "file://$PWD/browse.html" 2>/dev/null >dom
    printf '%b\n' "$(grep '^[^ ]*%3A%20' dom | sed 's/%/\\x/g')" >seen
    diff - seen <<END
everything without scripts: same
shapes without scripts: same
efficiency without scripts: same
speed-up without scripts: same
hostile without scripts: same
at first: a on one,b on two|1k,2k,100,200,500,points in one transform,GFLOPS
batch: a on one,b on two|64,128,256,0.02,0.05,0.1,0.2,0.5,1,2,points in one transform,GFLOPS
hardware: b on two|64,256,0.01,0.02,0.05,points in one transform,GFLOPS
switched off: a on one,b on two|64,128,1,2,5,points in one transform,GFLOPS
workload: b on two,a on one|32,1000,2000,5000,points in one transform,microseconds for one batch
tip: a on one: 3000 (2970 to 3030) microseconds for one batch. 32 x 1 takes 3.00 ms (2.97 ms to 3.03 ms)
saved: http://www.w3.org/2000/svg|Time: r2c single out of place, resident; 1D, powers of two, batch 1 32 1000 2000 5000 points in one transform microseconds for one batch a on one Date: 2026-03-01. Hardware: one. Libraries: a-1.2. Drawn by fftcompare.
png: PNG
phone: true|true|true|1|10
views: true|0
hostile: fftcompare report|0|$HOSTILE on Made-up (1 of 16 cores),a\\ on Made-up GPU
END
}

# drawn SVG: "NAME VALUE" for each point.
drawn() { sed -nE 's/.*class="point"><title>([^<]*): ([0-9.e+-]*) .*/\1 \2/p' "$1" | paste -sd,; }

test_a_picture_of_any_measure() {
    local measure
    MORE=(error_l2 plan_us plan_bytes my_own)
    results "error_l2=2e-7 plan_us=30 plan_bytes=4096 my_own=7 time_us=5" >r.csv
    for measure in gflops:10.2 time:5.00 Accuracy:2.00e-07 error_l2:2.00e-07 plan:30.0 plan_bytes:4096 my_own:7.00; do
        exits 0 report r.csv --measure "${measure%:*}" --output r.svg --force
        equal "$(drawn r.svg)" "a ${measure#*:}"
    done
    refuses "unknown measure 'acuracy'; give gflops, .*accuracy" report r.csv --measure acuracy --output n.svg
    refuses 'no row has both a size and a value for backend' report r.csv --measure backend --output n.svg
    refuses 'threads=1..all' report r.csv --measure threads --output n.html
}

test_a_caption_has_the_date_the_hardware_and_the_versions() {
    results "date=2026-03-01T10:00:00Z library=a-1.2 time_us=1" \
        "date=2026-03-02T10:00:00Z library=b-3.4 backend=b entry=2 device=card time_us=2" >r.csv
    exits 0 report r.csv --output r.svg
    equal "$(sed -nE 's/.*class="caption"[^>]*>([^<]*).*/\1/p' r.svg | paste -sd' ')" \
        'Date: 2026-03-01; 2026-03-02. Hardware: gpu; card. Libraries: a-1.2; b-3.4. Drawn by fftcompare.'
    exits 0 report r.csv --measure speed-up --output r.svg --force
    has r.svg 'b-3.4; a-1.2'
}

test_speed_against_threads() {
    threaded >old.csv
    exits 0 report old.csv --measure threads --output r.svg
    equal "$(drawn r.svg)" "fftw 0.427,fftw 0.683,fftw 0.853"
    exits 0 report old.csv --measure thread-efficiency --output r.svg --force
    equal "$(drawn r.svg)" "fftw 100,fftw 80.0,fftw 50.0"
    sed 's/,r1,/,r2,/; s/,120,118.8,121.2/,,,/; 2s/,ok,/,failed,/; s/,75,.*/,150,,/; s/,60,.*/,120,,/' old.csv >new.csv
    exits 0 report old.csv new.csv --measure thread-efficiency --output r.svg --force
    equal "$(drawn r.svg | tr , '\n' | sort | paste -sd,)" \
        "fftw [new.csv] 100,fftw [new.csv] 62.5,fftw [old.csv] 100,fftw [old.csv] 50.0,fftw [old.csv] 80.0"
}

test_a_table_to_chart_has_a_column_for_each_series() {
    results "size=64 time_us=1" "size=128 time_us=2" "size=64 batch=2 time_us=4" "backend=b entry=2 size=128 time_us=8" >r.csv
    exits 0 report r.csv --output chart.csv
    equal "$(tr -d '\r' <chart.csv | paste -sd' ')" \
        'size,"a, resident, batch 1","b, resident, batch 1","a, resident, batch 2" 64,1.92,,0.96 128,2.24,0.56,'
    exits 0 report r.csv --measure time --output chart.csv --force
    has chart.csv '^128,2,8,'
    refuses 'only a measure that is a column' report r.csv --measure speed-up --output chart.csv --force
}

# lines_by_plot SVG: how many lines each plot has.
lines_by_plot() {
    awk '/class="plot"/ { n++ } /<g data-series/ { lines[n]++ }
        END { for (i = 1; i <= n; i++) print lines[i] }' "$1" | paste -sd' '
}

# looks SVG: "NAME|COLOUR|MARKER|DASH" for each line of a legend.
looks() {
    sed -nE 's/.*width="1.6"( stroke-dasharray)?.*<path d="M[0-9. ]*(m[^"]*)" fill="([^"]*)".*>([^<]*)<.text>/\4|\3|\2|\1/p' "$1"
}

# libraries_on DEVICE NAME...: a row for each.
libraries_on() {
    local name rows=()
    for name in "${@:2}"; do rows+=("backend=$name entry=$((${#rows[@]} + 1)) device=$1 time_us=$((${#rows[@]} + 1))"); done
    results "run=$1" "${rows[@]}" >"$1.csv"
}

test_no_two_libraries_share_a_colour() {
    libraries_on one lib{1..37}
    libraries_on two lib{1..3}
    exits 0 report one.csv two.csv --output r.svg
    equal "$(lines_by_plot r.svg)" "10 10 10 10"
    equal "$(looks r.svg | cut -d'|' -f2 | sort -u | wc -l)" 37
    equal "$(looks r.svg | cut -d'|' -f2- | sort -u | wc -l)" 40
    equal "$(looks r.svg | cut -d'|' -f3 | sort -u | wc -l)" 2
}

test_only_a_published_line_is_dashed() {
    results "time_us=1 run=r1" "time_us=2 run=r2 library=new" "time_us=3 entry=2 options=planner=estimate" \
        "time_us=4 status=published source=paper run=" >r.csv
    exits 0 report r.csv --output r.svg
    equal "$(looks r.svg | cut -d'|' -f2- | sort -u | wc -l)" 4
    equal "$(looks r.svg | sed -n 's/|.*dasharray$//p' | grep -o published)" published
    equal "$(grep -c dasharray r.svg)" 2
}

test_a_host_is_repeated_only_beside_a_device() {
    results device=cpu memory=host time_us=2 run=cpu "size=1000 batch=1" "size=1024 batch=1" >cpu.csv
    results host_memory=pinned "io=resident time_us=1" "io=roundtrip time_us=3" >gpu.csv
    exits 0 report cpu.csv gpu.csv --output r.svg
    equal "$(lines_by_plot r.svg)" "2 1 2"
}

test_a_library_keeps_its_colour() {
    libraries_on one fftw mkl cufft
    libraries_on two gsl cufft fftw
    exits 0 report one.csv --output one.svg
    exits 0 report two.csv --output two.svg
    equal "$(cat one.svg two.svg | looks - | cut -d'|' -f1,2 | sort -u | wc -l)" 4
}

test_families_and_shapes() {
    results time_us=1 "size=1024 batch=1" "size=2048 batch=1" "size=1000 batch=1" "size=1009 batch=1" >r.csv
    exits 0 report r.csv --output r.svg
    equal "$(grep -oE 'resident; [^<]*|[0-9]+ x 1 ' r.svg | xargs)" \
        "resident; 1D, powers of two 1024 x 1 2048 x 1 resident; 1D, smooth sizes 1000 x 1 resident; 1D, sizes with a prime factor above 7 1009 x 1"
    results "size=16x64 time_us=1" "size=32x32 time_us=1" "size=64x16 time_us=1" >r.csv
    exits 0 report r.csv --output r.svg --force
    equal "$(sed -nE 's/.*translate.([0-9.]*) .*>([0-9]+x[0-9]+)<.*/\1 \2/p' r.svg)" \
        "$(sed -nE 's/^<path d="M([0-9.]*) .*class="point".* ([0-9x]*) x 1.*/\1 \2/p' r.svg | sort -un)"
    equal "$(grep -c 'class="point"' r.svg)" 3
}

# b is 2 and 8 times as fast as a.
test_speed_up_and_bars() {
    results "backend=a size=64 time_us=4" "backend=a time_us=16" entry=2 backend=b \
        "size=64 time_us=2" "size=1024 time_us=2" >r.csv
    exits 0 report r.csv --baseline a --measure speed-up --output r.html
    equal "$(drawn r.html)" "b 2.00,b 8.00"
    has r.html 'b</th>.*>4.00x faster<.*class="interval"'
    sed -nE 's/.*<rect y="1" width="([0-9.]*)".*/\1/p' r.html | paste -sd' ' >widths
    LC_ALL=C awk '{ exit !(NF == 2 && ($1 / $2 - 4) ^ 2 < 1e-4) }' widths || fail "$(cat widths)"
}

# Both axes are logarithmic: equal factors are equal distances.
test_chart() {
    results kind=c2c "size=16 time_us=0.32" "size=256 time_us=1.024" "size=4096 time_us=2.4576" >r.csv
    exits 0 report r.csv --output r.svg
    sed -n 's/^<path d="M\([0-9.]*\) \([0-9.]*\)m.*class="point".*/\1 \2/p' r.svg | paste -sd' ' >points
    LC_ALL=C awk '{ exit !(NF == 6 && $3 - $1 > 100 && ($5 - 2 * $3 + $1) ^ 2 < 0.05 &&
        $2 - $4 > 100 && ($6 - 2 * $4 + $2) ^ 2 < 0.05) }' points || fail "$(cat points)"
    results "size=8 status=failed" >r.csv
    refuses 'nothing to draw' report r.csv --output r.svg --force
    has r.svg '100 GFLOPS. 4096 x 1'
}

# Cells must be UTF-8, but a file's name need not be, and it names a series that has no other name.
unfit_for_xml() {
    hostile | sed 's/=1+1/\xef\xbf\xbf\x01\x1b/' >r.csv
    printf 'kind,precision,placement,io,size,batch,time_us\nc2c,single,out,resident,1024,1,3\n' \
        >$'caf\xe9\x02\xf4\x90\x80\x80.csv'
}

test_chart_and_page_are_well_formed() {
    need_command xmllint
    unfit_for_xml
    exits 0 report ./*.csv --output r.svg
    exits 0 report ./*.csv --output r.html
    xmllint --noout r.svg
    has r.svg 'caf\?'
    lacks r.svg '<script'
    iconv -f UTF-8 -t UTF-16 r.html >/dev/null
    LC_ALL=C lacks r.html '[[:cntrl:]]'
    sed 's/fftw/caf\xe9/' "$PAIR" >latin-1
    refuses 'latin-1:[0-9]+: byte [0-9]+ is not UTF-8' report latin-1 --output r.svg --force
    has r.svg 'caf\?'
}

test_workbook_is_well_formed() {
    need_workbook
    need_command xmllint
    need_command unzip
    unfit_for_xml
    exits 0 report ./*.csv --output r.xlsx
    unzip -q r.xlsx -d book
    find book -name '*.xml' -exec xmllint --noout {} +
    has book/xl/sharedStrings.xml 'caf\?'
}

test_a_workbook_has_a_handful_of_charts() {
    need_workbook
    need_command unzip
    exits 0 report reference published --output r.xlsx
    unzip -q r.xlsx -d book
    equal "$(grep -o 'sheet name="[^"]*' book/xl/workbook.xml | cut -d'"' -f2 | paste -sd,)" \
        "Charts,Verdict,Rankings,Chart data,Data"
    equal "$(find book/xl/charts -name '*.xml' | wc -l)" 7
    has book/xl/charts/chart1.xml '<c:barChart>'
    equal "$(grep -o '<c:ser>' book/xl/charts/chart2.xml | wc -l)" 10
    equal "$(grep -l '<autoFilter ' book/xl/worksheets/*.xml | tr -dc 0-9)" 35
    has book/xl/worksheets/sheet5.xml '<pane ySplit="1"[^>]*state="frozen"'
}

# Past 10,000 rows no cell stays in memory, from which a chart could take its title.
test_the_charts_of_a_large_workbook_have_titles() {
    need_workbook
    need_command unzip
    { echo backend,kind,precision,placement,io,batch,size,time_us; seq -f 'a,c2c,single,out,resident,1,%g,1' 2 10002; } >r.csv
    exits 0 report r.csv --output r.xlsx
    unzip -p r.xlsx xl/charts/chart1.xml >chart.xml
    has chart.xml '>Speed: c2c single out of place, resident; 1D.*>GFLOPS<'
}

test_workbook_in_libreoffice() {
    need_workbook
    need_command soffice
    hostile >r.csv
    exits 0 report r.csv --output r.xlsx
    office --convert-to fods r.xlsx
    equal "$(grep -c '<chart:chart ' r.fods)" 6
    equal "$(grep -c 'chart:logarithmic="true"' r.fods)" 10
    has r.fods 'values-cell-range-address="[^"]*Chart data[^"]*C3:[^"]*C6"'
    has r.fods 'target-range-address="Data.A1:Data.[A-Z]+12".*display-filter-buttons="true"'
    has r.fods 'office:value-type="float" office:value="1234.5"'
    has r.fods '<text:p>=1\+1</text:p>'
    has r.fods 'overtakes'
    lacks r.fods 'table:formula'
}

test_csv_through_libreoffice() {
    need_command soffice
    hostile | fftcompare merge - >r.csv
    fftcompare compare r.csv --csv >expected
    office --infilter=CSV:44,34,76 --convert-to 'csv:Text - txt - csv (StarCalc):59,34,76' --outdir saved r.csv
    has saved/r.csv ';1234.5;'
    exits 0 compare saved/r.csv --csv
    diff expected out
}

test_refusals() {
    refuses 'NAME.html, NAME.xlsx, NAME.svg or NAME.csv' report "$PAIR"
    refuses 'NAME.html, NAME.xlsx, NAME.svg or NAME.csv' report "$PAIR" --output r.pdf
    cp "$PAIR" r.html
    refuses 'already exists' report "$PAIR" --output r.html
    refuses 'both an input and the output' report r.html --output r.html --force
    cmp r.html "$PAIR"
    { echo device,gflops; seq -f '%g,1' 201; } >many.csv
    refuses '201 series are too many' report many.csv --output many.html
    [ ! -e many.html ]
}

run_tests "$@"
