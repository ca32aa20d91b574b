# shellcheck shell=bash disable=SC2016
# --problems as a table, and sizes that may not mean what was meant.
# shellcheck source=tests/cli/planted.sh
. "$(dirname "$0")/planted.sh"

# plans TEXT EXPECTED OPTION...: what is usual is left out of EXPECTED.
plans() {
    printf '%b' "$1" >t
    exits 0 --backend naive --dry-run --problems t "${@:3}"
    equal "$(cut -f3 out | sed 's/^c2c single out //' | paste -sd';')" "$2"
}

refuses_table() {
    printf '%b' "$1" >t
    refuses "$2" --backend naive --dry-run --problems t
}

test_columns_in_any_order() {
    plans 'size,batch\n1024,16\n' '1024 batch 16'
    [ ! -s err ]
    plans 'size;batch;remark\n1024;16;front end\n4096;4;correlator\n' '1024 batch 16;4096 batch 4'
    local header='calls|Placement|precision|KIND|layout|batch|size'
    plans "$header"'\n9|in|Double|r2c|contiguous|2|8x4\n1||||||16' \
        'r2c double in 8x4 batch 2;16 batch 1'
    plans 'size,batch\n8..16,2\nicf32,3\nicf64,1\n' \
        '8 batch 2;16 batch 2;c2c single in 32 batch 3;c2c single in 64 batch 1'
    plans 'size\n64,32\n' '64x32 batch 1'
}

test_tables_as_people_save_them() {
    local title='\xef\xbb\xbf2024 survey\r\n\r\n# size,batch\r\n'
    plans "$title"'\t Size \tBatch\tnote\r\n\t1 024\t16.0\t"a\nb"\r\n\t\t\r\n\t8\t2\r\n' \
        '1024 batch 16;8 batch 2'
    plans 'size,batch\n8,2\n# 5" disk, "old\n#16,2\nbatch,size\n4,32\n' '8 batch 2;32 batch 4'
    plans 'note,size\n#16,2\nsize,8\n' '8 batch 1'
    plans 'size,batch\n"16,384",2\n' '16384 batch 2'
    has err "taking size '16,384' for one length"
    plans 'size,batch size\n8,2\n' '8 batch 1'
    has err "ignoring the column 'batch size' \(did you mean 'batch'"
}

test_the_lists_fill_what_a_table_leaves_open() {
    plans 'size,batch\n8,2\n16,\n' '8 batch 2;16 batch 3;16 batch 4' --batch 3,4
    has err "column 'batch' outweighs --batch"
    plans 'size,batch\n8,1\n16,\n' '8 batch 1;16 batch 4' --total-points 64
    plans 'size,batch\n8,2\n' '8 batch 2;c2c double out 8 batch 2' --precision single,double
}

test_bad_tables() {
    refuses_table 'size,layout\n8,chanels\n' "t:2: column 2 \(layout\): .*did you mean 'channels'"
    refuses_table 'length,batch\n1024,16\n' "t:1: the header has no column 'size'"
    refuses_table 'size,batch,Batch\n8,1,2\n' 'column 2 has the same name'
    refuses_table 'size,batch\n16,384,4\n' 't:2: the header has 2 cells and this row 3'
    refuses_table 'size,batch\n16\n' 'cut short'
    refuses_table 'size,batch,note\n8,1' 'cut short'
    refuses_table 'size,batch\n8,2.5\n' "t:2: column 2 \(batch\): batch '2.5'"
    refuses_table 'size,batch\n1.05E+06,1\n' 'column 1 \(size\)'
    refuses_table 'size,batch\n,4\n' 'column 1 \(size\)'
    refuses_table 'size,batch\n#REF!,4\n' "spreadsheet's error"
    refuses_table 'size,batch\n8,#N/A\n' "column 2 \(batch\)"
    refuses_table 'size,kind\n8,r2d\n' "unknown kind 'r2d'"
    refuses_table 'size,kind\nocf8,r2c\n' 'contradicts the size'
    refuses_table 'size,batch\n' 'no problems'
}

test_results_are_a_table_and_merge_names_what_they_lack() {
    printf 'size,batch,kind,precision\n8,1,c2c,single\n4x4,2,r2c,double\n16,3,c2c,single\n' >t
    exits 0 --backend naive,naive --problems t --label '#1' "${BRIEFLY[@]}" --output run.csv
    every run.csv '$1 ~ /^size=8,4x4:batch=2:kind=r2c:precision=double,16:batch=3 batch=1 /' \
        sweep_axes
    plans "$(<run.csv)\n" '8 batch 1;r2c double out 4x4 batch 2;16 batch 3'
    [ ! -s err ]
    sed 4,5d run.csv >some.csv
    exits 1 merge some.csv
    has err 'r2c double out 4x4 batch 2'
}

test_thousands_are_extents_with_a_note() {
    plans '16,384\n' '16x384 batch 1'
    has err "t:1: taking '16,384' for gearshifft's extents, 16x384; one length is written 16384$"
    plans '64,64\n1024,128\n' '64x64 batch 1;1024x128 batch 1'
    [ ! -s err ]
}

test_powers_and_ranges_that_may_surprise() {
    exits 0 --backend naive --dry-run --size 211^3,211..256 --batch 1
    equal "$(cut -f3 out | cut -d' ' -f4 | xargs)" "9393931 211"
    has err 'one dimension of 9393931 points; a cube is 211x211x211$'
    has err "ranges double, so size '211..256' is only 211; 211..256\+1 has them all"
    plans '48^2\n' '2304 batch 1;2304 batch 2' --batch 1..3
    has err 'a square is 48x48$'
    has err "batch '1..3' stops at 2"
    exits 0 --backend naive --dry-run --size '2^3,3^7,3^2x8,3..12,3..5+1,8*3^2' --batch 3^2
    [ ! -s err ]
}

test_unknown_headings_are_not_taken_for_dimensions() {
    printf 'FFT size,Batch size\n1024,16\n4096,64\n' >t
    refuses "t:2:1: the headings 'FFT size,Batch size' are unknown; use size, batch," --backend naive --problems t
    printf 'nx;ny\n16;8\n' >t
    exits 0 --backend naive --dry-run --problems t
    has out ' 16x8 '
}

test_a_foreign_log_gets_one_line() {
    printf 'MKL_VERBOSE FFT(scfo%s*8,tLim:1,desc:0x1000) 9.00us CNR:OFF\n' {1..300} >t
    refuses 't holds no problems; it should have a size on each line' --backend naive --problems t
}

run_tests "$@"
