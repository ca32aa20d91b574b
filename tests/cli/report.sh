#!/bin/bash
# shellcheck source=tests/cli/results.sh
. "$(dirname "$0")/results.sh"

HOSTILE='<script>document.title=1</script><img src=x>&amp;'

hostile() { sed "s|fftw|${HOSTILE//&/\\&}|; s|cufft|=1+1|; s|signal 11|<b>signal</b>|" "$PAIR"; }

twenty_series() {
    local rows=() i
    for i in {1..20}; do
        rows+=("entry=$i label=machine-$i size=64 time_us=$i" "entry=$i label=machine-$i time_us=$((30 - i))")
    done
    results "${rows[@]}"
}

need_workbook() {
    fftcompare report "$PAIR" --output probe.xlsx 2>err && return
    has err 'install libxlsxwriter'
    [ ! -e probe.xlsx ]
    skip "built without libxlsxwriter"
}

office() { HOME=$SCRATCH soffice --headless "$@" >/dev/null; }

# browse PAGE SCRIPT: shows the page on a phone, and leaves what the script returns in `answer`.
browse() {
    need_command chromium
    { cat "$1"; echo "<script>parent.postMessage(String((() => { $2 })()), '*')</script>"; } >probe.html
    echo "<script>onmessage = event => document.body.textContent = 'answer ' + event.data</script>
        <iframe src=probe.html style='width:360px;height:640px'></iframe>" >phone.html
    HOME=$SCRATCH timeout 60 chromium --headless --no-sandbox --disable-gpu --virtual-time-budget=5000 \
        --dump-dom "file://$PWD/phone.html" 2>/dev/null | sed -n 's/.*<body>answer \([^<]*\).*/\1/p' >answer
}

test_page() {
    exits 0 report "$PAIR" --output r.html
    sed -n 's|^<h2>\(.*\)</h2>|\1|p' r.html | paste -sd, >titles
    has titles '^At a glance,Throughput,Verdict,Speed-up,Time,Winner map,Phase breakdown,Accuracy,Plan cost,Details$'
    has r.html '<title>cufft[^,]*, 32768 x 1: 61.4 GFLOPS, 40.0 us \(39.6 us to 40.4 us\), 85.0% of the bus-serial limit'
    has r.html 'title="32768 x 1: cufft[^,]* is 16.0x as fast as fftw'
    has r.html '<title>upload: 15.0 us, 35%'
    has r.html '65536 x 1: 1.50e-07 relative L2 error'
    has r.html '65536 x 1: 90000 microseconds'
    lacks r.html 'https?:|src=|href=|url\(|nan|inf[^a-z]'
}

test_a_machines_copy_rate_is_rounded() {
    exits 0 report "$DATA/release-1-first-run.csv" --output r.html
    has r.html '; copies 22\.7 GB/s'
}

test_page_in_a_browser() {
    hostile >r.csv
    exits 0 report r.csv --output r.html
    browse r.html "
        const shown = series => [...all('g[data-series]')]
            .some(g => g.dataset.series == series && g.getBoundingClientRect().width);
        const box = all('input')[1], before = shown(box.value);
        box.click();
        all('.point')[0].dispatchEvent(new PointerEvent('pointerover', {bubbles: true}));
        return [document.title, all('img, b').length, document.body.textContent.includes('<img src=x>&amp;'),
            before, shown(box.value), shown(1 - box.value),
            [...all('input')].every(other => other.checked == (other.value != box.value)), tip.hidden, tip.textContent.split(': ')[1],
            document.documentElement.scrollWidth <= innerWidth];"
    equal "$(cat answer)" "fftcompare report,0,true,true,false,true,true,false,20.5 GFLOPS, 2.50 us (2.48 us to 2.52 us),true"
}

test_twenty_series_in_a_browser() {
    twenty_series >r.csv
    exits 0 report r.csv --output r.html
    browse r.html "
        const bars = all('.ranking td svg');
        return [bars.length, all('.chart')[0].getBoundingClientRect().top < innerHeight - 100,
            bars[0].getBoundingClientRect().width > 250, document.documentElement.scrollWidth <= innerWidth];"
    equal "$(cat answer)" "20,true,true,true"
}

# lines_by_plot SVG: how many lines each plot has.
lines_by_plot() {
    awk '/class="plot"/ { n++ } /<g data-series/ { lines[n]++ }
        END { for (i = 1; i <= n; i++) print lines[i] }' "$1" | paste -sd' '
}

# looks SVG: "NAME COLOUR MARKER DASH" for each line of a legend.
looks() {
    sed -nE 's/.*dasharray="([^"]*)".*<path d="M[0-9. ]*(m[^"]*)" fill="([^"]*)".*>([^<]*)<.text>/\4|\3|\2|\1/p' "$1"
}

# libraries_on DEVICE NAME...: a row for each.
libraries_on() {
    local name rows=()
    for name in "${@:2}"; do rows+=("backend=$name entry=$((${#rows[@]} + 1)) device=$1 time_us=$((${#rows[@]} + 1))"); done
    results "run=$1" "${rows[@]}" >"$1.csv"
}

test_small_multiples() {
    libraries_on one a b c
    libraries_on two a b c d
    libraries_on three a b c d e
    libraries_on whole {a..l}
    exits 0 report one.csv two.csv three.csv whole.csv --output r.svg
    equal "$(lines_by_plot r.svg | tr ' ' '\n' | awk '{ sum += $1; over += $1 > 8 } END { print NR, sum, over }')" "4 24 0"
    has r.svg 'powers of two: whole<'
    equal "$(sed -n '/<g class="axes">/,/^<\/g>/p' r.svg | sort | uniq -c | awk '{ print $1 }' | sort -u)" 4
    equal "$(looks r.svg | cut -d'|' -f2- | sort -u | wc -l)" 24
    equal "$(looks r.svg | sed -E 's/^(.)[^|]*\|([^|]*).*/\1 \2/' | sort -u | wc -l)" 12
    equal "$(looks r.svg | cut -d'|' -f3 | sort -u | wc -l)" 4
}

test_a_host_is_repeated_only_beside_a_device() {
    local name rows=()
    for name in {a..h}; do rows+=("backend=$name entry=$((${#rows[@]} + 1))"); done
    results device=cpu memory=host time_us=2 run=cpu "${rows[@]}" >cpu.csv
    results host_memory=pinned "io=resident time_us=1" "io=roundtrip time_us=3" >gpu.csv
    exits 0 report cpu.csv gpu.csv --output r.svg
    equal "$(lines_by_plot r.svg)" "8 1 1"
    exits 0 report cpu.csv gpu.csv --where backend=a --output r.svg --force
    equal "$(lines_by_plot r.svg)" "2 2"
}

test_a_library_keeps_its_colour() {
    libraries_on one fftw mkl cufft
    results device=two "backend=cufft time_us=1" "backend=gsl entry=2 time_us=2" \
        "backend=fftw entry=3 options=threads=all time_us=3" "backend=fftw entry=4 time_us=4" >two.csv
    exits 0 report one.csv --output one.svg
    exits 0 report two.csv --output two.svg
    equal "$(cat one.svg two.svg | looks - | sed -E 's/^([a-z]*)[^|]*\|([^|]*).*/\1 \2/' | sort -u | wc -l)" 4
    equal "$(looks two.svg | grep ^fftw | cut -d'|' -f4 | sort -u | wc -l)" 2
}

test_families_and_shapes() {
    results time_us=1 "size=1024 batch=1" "size=2048 batch=1" "size=1000 batch=1" "size=1009 batch=1" >r.csv
    exits 0 report r.csv --output r.svg
    equal "$(grep -oE 'resident, [^<]*|[0-9]+ x 1:' r.svg | paste -sd' ')" \
        "resident, powers of two: gpu 1024 x 1: 2048 x 1: resident, smooth sizes: gpu 1000 x 1: resident, sizes with a prime factor above 7: gpu 1009 x 1:"
    results "size=16x64 time_us=1" "size=32x32 time_us=1" "size=64x16 time_us=1" >r.csv
    exits 0 report r.csv --output r.svg --force
    equal "$(sed -nE 's/.*<text x="([0-9.]*)".*>([0-9]+x[0-9]+)<.*/\1 \2/p' r.svg)" \
        "$(sed -nE 's/^<path d="M([0-9.]*) .*class="point".*, ([0-9x]*) x 1.*/\1 \2/p' r.svg | sort -un)"
    equal "$(grep -c 'class="point"' r.svg)" 3
    results "size=16x16 time_us=1" "size=30x30 time_us=1" "size=32x32 time_us=1" >r.csv
    exits 0 report r.csv --output r.svg --force
    equal "$(sed -nE 's/.*>([0-9]+x[0-9]+)<.*/\1/p' r.svg | paste -sd' ')" "16x16 32x32 30x30"
}

# b is 2 and 8 times as fast as a.
test_speed_up_and_bars() {
    results "backend=a size=64 time_us=4" "backend=a time_us=16" entry=2 backend=b \
        "size=64 time_us=2" "size=1024 time_us=2" >r.csv
    exits 0 report r.csv --baseline a --output r.html
    has r.html '<title>b, 64 x 1: 2.00 times the baseline&#39;s speed \(1.9. to 2.0.\)'
    has r.html '<title>b, 1024 x 1: 8.00 times'
    has r.html '<title>a, 1024 x 1: 16.0 us \(15.8 us to 16.2 us\)'
    has r.html 'b</th>.*class="interval".*>4.00x<'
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
    has r.svg '4096 x 1: 100 GFLOPS'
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

test_workbook_has_small_multiples() {
    need_workbook
    need_command unzip
    libraries_on one {a..l}
    exits 0 report one.csv --output r.xlsx
    unzip -q r.xlsx -d book
    equal "$(grep -o 'sheet name="[^"]*' book/xl/workbook.xml | cut -d'"' -f2 | paste -sd' ')" \
        "Ranking Verdict Charts GFLOPS Time Speed-up Data"
    has book/xl/charts/chart1.xml '<c:barChart>'
    has book/xl/worksheets/sheet2.xml '<mergeCell '
    local chart
    for chart in book/xl/charts/chart[23].xml; do
        equal "$(grep -o '<c:ser>' "$chart" | wc -l)" 6
        equal "$(grep -oE '<c:(min|max) val="[^"]*' "$chart" | cut -d'"' -f2 | tail -2 | paste -sd' ')" "100 1"
    done
}

test_workbook_in_libreoffice() {
    need_workbook
    need_command soffice
    hostile >r.csv
    exits 0 report r.csv --output r.xlsx
    office --convert-to fods r.xlsx
    equal "$(grep -c '<chart:chart ' r.fods)" 8
    equal "$(grep -c 'chart:logarithmic="true"' r.fods)" 12
    has r.fods 'values-cell-range-address="GFLOPS.D3:GFLOPS.D6"'
    has r.fods 'target-range-address="Data.A1:Data.[A-Z]+12".*display-filter-buttons="true"'
    has r.fods 'office:value-type="float" office:value="1234.5"'
    has r.fods '<text:p>=1\+1</text:p>'
    has r.fods 'overtakes'
    lacks r.fods 'table:formula'
    need_command unzip
    unzip -p r.xlsx xl/worksheets/sheet7.xml >data.xml
    has data.xml '<pane ySplit="1"[^>]*state="frozen"'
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
    refuses 'NAME.html, NAME.xlsx or NAME.svg' report "$PAIR"
    refuses 'NAME.html, NAME.xlsx or NAME.svg' report "$PAIR" --output r.pdf
    cp "$PAIR" r.html
    refuses 'already exists' report "$PAIR" --output r.html
    refuses 'both an input and the output' report r.html --output r.html --force
    cmp r.html "$PAIR"
    { echo device,gflops; seq -f '%g,1' 201; } >many.csv
    refuses '201 series are too many' report many.csv --output many.html
    [ ! -e many.html ]
}

run_tests "$@"
