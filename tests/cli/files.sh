#!/bin/bash
# Results as people save them, and as they get damaged.
# shellcheck source=tests/cli/results.sh
. "$(dirname "$0")/results.sh"

# The sample without its one quoted cell, so that sed and awk can rearrange it.
plain() { sed 's/"signal 11, in execute"/signal 11/' "$PAIR"; }

# Standard input must give the same rows as the sample.
reads_the_same() {
    cat >variant.csv
    plain | fftcompare merge - >expected
    exits 0 merge variant.csv
    diff expected out
    equal "$(cells out time_us | sed -n '1p;10p' | paste -sd' ')" "2.5 1234.5"
}

test_separators_and_decimal_commas() {
    plain | tr , ';' | reads_the_same
    plain | tr , '\t' | reads_the_same
    plain | tr ,. ';,' | reads_the_same
    plain | tr ,. '\t,' | reads_the_same
    plain | sed -E 's/([0-9]+)\.([0-9e-]+)/"\1,\2"/g' | reads_the_same
    plain | sed -E 's/,([0-9]+)\.([0-9]+)\b/,"\1,\2"/g' | reads_the_same
    plain | sed 's/,/ , /g' | reads_the_same
    plain | sed 's/[^,]*/"&"/g' | reads_the_same
}

test_thousands() {
    plain | sed 's/1234.5/"1,234.5"/; s/65536/"65,536"/; s/,4000,/,"4,000",/' | reads_the_same
    plain | tr ,. ';,' | sed 's/1234,5/1.234,5/; s/;1024;/;1.024;/; s/;4000;/;4.000;/' | reads_the_same
    plain | sed 's/,1024,1,/,1024.0,1.00,/; s/,4096,/,4.096E+03,/' | reads_the_same
}

test_line_ends_and_byte_order_marks() {
    { printf '\xef\xbb\xbf'; plain | sed 's/$/\r/'; } | reads_the_same
    plain | tr '\n' '\r' | reads_the_same
    plain | head -c -1 | reads_the_same
}

test_titles_gaps_and_letter_case() {
    { printf 'sep=,\n"FFT results, by size\n\n,,,\n'; plain | sed 'G; 3a,,,,\n# a remark'; } | reads_the_same
    plain | sed '1s/.*/\U&/; 1s/_/ /g; s/,ok,/,OK,/; s/c2c,single/C2C,Single/' | reads_the_same
    plain | sed 's/$/,,/' | reads_the_same
}

test_reordered_columns_and_repeated_headers() {
    reverse() { awk -F, '{ for (i = NF; i > 1; i--) printf "%s;", $i; print $1 }'; }
    plain | reverse | reads_the_same
    { plain | head -5; printf '\xef\xbb\xbf'; plain | sed 2,5d; } | reads_the_same
    { plain | head -5; plain | sed 2,5d | reverse | tr . ,; } | reads_the_same
}

test_dates() {
    for form in '\3/\2/\1 ' '\2/\3/\1 ' '\3.\2.\1 ' '\1-\2-\3 ' '\3 Mar \1 '; do
        plain | sed -E "s|(2026)-(03)-(25)T([0-9:]*)Z|$form\\4|" | reads_the_same
    done
    printf 'gflops,date\n1,01/02/2024\n' >either.csv
    exits 0 merge either.csv
    equal "$(column out date)" 01/02/2024
}

# damaged PATTERN SED_SCRIPT
damaged() {
    plain | LC_ALL=C sed "$2" >bad.csv
    for command in merge compare table; do refuses "^fftcompare: bad.csv$1" "$command" bad.csv; done
}

test_damage_is_located() {
    damaged ":2: column 19 \(time_us\): 'fast' is not a number" '2s/,2.5,/,fast,/'
    damaged ":2: column 19 \(time_us\): '-2.5' is negative" '2s/,2.5,/,-2.5,/'
    damaged ":2: column 19 \(time_us\): '1e999' is not a number" '2s/,2.5,/,1e999,/'
    damaged ':2: column 19 \(time_us\): a time of 0' '2s/,2.5,/,0,/'
    damaged ':2: column 19 \(time_us\): 2.5 lies outside its own interval' '2s/2.475/24.75/'
    damaged ':2: column 20 \(time_low_us\): 2475 is about 1000 times' '2s/2.475/2475/'
    damaged ':2: column 19 \(time_us\): the row is ok, but has no time' '2s/,2.5,/,,/'
    damaged ":3: column 9 \(precision\): .*did you mean 'single'" '3s/single/singel/'
    damaged ':3: column 16 \(status\): the row has no status' '3s/,ok,/,,/'
    damaged ':3: column 12 \(batch\): it must be at least 1' '3s/1024,1/1024,0/'
    damaged ":3: column 12 \(batch\): '1.5' is not a whole" '3s/1024,1/1024,1.5/'
    damaged ":3: column 11 \(size\): '1.05E\+06' has lost digits" '3s/1024/1.05E+06/'
    damaged ':4: column 20 \(time_low_us\): the header has 34 cells and this row 19; it is cut short' '4s/0,19.8.*//'
    damaged ':4: column 35: the header has 34 cells and this row 35' '4s/19.8/19,8/'
    damaged ':5: column 1: a quote is opened and never closed' '5s/^/"/'
    damaged ':5: column 1: text follows a closing quote' '5s/^/"a"/'
    damaged ':1: column 2 \(label\): column 1 has the same name' '1s/backend/label/'
    damaged ':3: byte 4 is not UTF-8' '3s/lab/lab\xe9/'
    damaged ':3: byte 4 is not UTF-8' '3s/lab/lab\x00/'
    damaged ':1: no header found' 1d
    damaged ' is empty' d
}

test_an_ambiguous_number_is_not_guessed() {
    printf 'device;gflops\nX;1,234\n' >claim.csv
    refuses "claim.csv:2: column 2 \(gflops\): '1,234' could be 1234 or a fraction" merge claim.csv
    printf 'device;gflops;error_l2\nX;1,234;0,5\nY;1.234;\n' >claim.csv
    exits 0 merge claim.csv
    equal "$(column out gflops)" "1.234 1234"
}

test_a_line_of_totals_is_no_claim() {
    printf 'device,size,gflops\nX,8,1\nY,8,2\nTotal,16,3\n' >claims.csv
    refuses 'claims.csv:4: column 1: this is a line of totals' compare claims.csv
    printf 'device,size,status,time_us\nX,8,ok,1\nSumme,8,,1\n' >r.csv
    refuses 'r.csv:3: column 3 \(status\): the row has no status' compare r.csv
}

test_each_column_may_have_its_own_decimal_mark() {
    printf 'gflops,plan_us\n"1,5",1.5\n"24,576",24.576\n' >mixed.csv
    exits 0 merge mixed.csv
    equal "$(cells out gflops plan_us | tail -1)" "24.576|24.576"
}

test_limits() {
    { head -1 "$PAIR"; head -c 2000000 /dev/zero | tr '\0' x; } >long.csv
    refuses 'long.csv:2: the row is longer than 1 MiB' compare long.csv
    truncate -s 5G huge.csv
    refuses 'larger than 4 GiB' compare huge.csv
    refuses 'not UTF-8' compare /dev/zero
    { head -1 "$PAIR"; head -c 2000 /dev/zero | tr '\0' ,; } >wide.csv
    refuses 'more than 1024 columns' compare wide.csv
    yes title | refuses 'no header found' compare -
}

test_labels_survive() {
    local label cell
    for label in '=1+1' "'=1" "'plain" '-5' '@x' ' a ' 'a,b;"c"' $'two\r\nlines' 'größe 漢' '007' \
        '#1' 'status,size' 'a;status;size;b' $'\e[31m'; do
        cell=$label
        [[ ! $label =~ ^\'*[-=@] ]] || cell="'$label"
        printf 'label,gflops\n"%s",1\n' "${cell//\"/\"\"}" >in.csv
        fftcompare merge in.csv >once.csv
        exits 0 merge once.csv
        cmp out once.csv
        equal "$(cells out label)" "$cell"
        [[ $label == *[,\ ]* ]] || exits 0 merge once.csv --where "label=$label"
    done
}

test_text_stays_text() {
    printf 'backend,size,status,time_us,message\n=cmd,8,ok,1,\n"\e]0;x\a\xc2\x9b",8,failed,,\e[2J\n' >r.csv
    for command in compare table; do
        exits 0 "$command" r.csv
        LC_ALL=C lacks out $'[\e\a\x9b]'
        exits 0 "$command" r.csv --csv
        has out "'=cmd"
        lacks out '(^|,)"?=cmd'
    done
    printf 'size,status\n8,\e[2J\n' >r.csv
    refuses 'unknown status' merge r.csv
    lacks err $'\e'
}

test_a_printed_command_is_safe_to_paste() {
    printf '%s\n' backend,precision,size,status,time_us "a;touch 'x',single,8,ok,1" b,double,8,ok,1 >r.csv
    exits 0 compare r.csv
    eval "set -- $(grep 'fftcompare run' out)"
    equal "$4" "a;touch 'x'"
}

test_the_fuzzers_corpus() {
    local file command words status
    for file in "$SOURCE"/tests/fuzz/corpus/*; do
        for command in compare table "report --force --output r.html"; do
            status=0
            read -ra words <<<"$command"
            fftcompare "${words[@]}" "$file" >out 2>err || status=$?
            [[ $status == [02] ]] || fail "$command $file: status $status: $(cat err)"
        done
        if fftcompare merge "$file" >once.csv 2>err || [ $? = 1 ]; then
            fftcompare merge once.csv 2>err | cmp - once.csv
        fi
    done
}

# A spreadsheet that expects decimal commas drops the point of just those numbers that have three
# decimals, so the file's other numbers suggest nothing wrong.
test_a_lost_decimal_point_is_found_from_the_other_cells() {
    saved() {
        echo 'backend;kind;precision;placement;size;batch;io;status;time_us;gflops;transforms_per_s;repeat_times_us'
        echo "a;c2c;single;out;65536;1;resident;ok;$1"
    }
    saved '326.386;16.0634;3063.86;326.165 326.386 331.911' >r.csv
    exits 0 compare r.csv
    saved '326386;;;326.165 326.386 331.911' >r.csv
    refuses ':2: column 9 \(time_us\): 326386 is about 1000 times what repeat_times_us .* spreadsheet' compare r.csv
    saved '326386;16.0634;;' >r.csv
    refuses 'column 9 \(time_us\): .* what gflops implies' compare r.csv
    saved '326386;;3063.86;' >r.csv
    refuses 'column 9 \(time_us\): .* what transforms_per_s implies' compare r.csv
    saved '1176.09;4.45791;850278;' >r.csv
    refuses 'column 11 \(transforms_per_s\): 850278' compare r.csv
    saved '32.6386;160634;;32.6386' >r.csv
    refuses 'column 10 \(gflops\): 160634' compare r.csv
}

run_tests "$@"
