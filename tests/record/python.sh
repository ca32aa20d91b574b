# shellcheck shell=bash disable=SC2016
# fftcompare record, on Python scripts.
# shellcheck source=tests/record/common.sh
. "$(dirname "$0")/common.sh"

export PYTHONDONTWRITEBYTECODE=1

# Sets `python` to an interpreter that has the module.
need_module() {
    for python in "${PYTHON:-python3}" /usr/bin/python3; do
        ! "$python" -c "import importlib.util as u; exit(not u.find_spec('$1'))" 2>/dev/null || return 0
    done
    skip "no Python has $1"
}

record_script() {
    need_module "$1"
    exits 0 record --output w.csv -- "$python" "$HERE/python_user.py" "$1"
    equal "$(rows library | sort -u)" "$1"
    equal "$(wc -l <err)" 1
}

test_numpy() {
    record_script numpy
    equal "$(cat out)" "$("$python" "$HERE/python_user.py" numpy)"
    equal "$(rows size batch kind calls | sort)" "$(printf '%s\n' '16|8|c2c|1' '8|10|c2c|1' \
        '8x10|6|c2c|1' '6x8x10|1|r2c|2' '18|1|c2r|1' '6x8x10|1|c2r|1' '5|1|c2c|1' '8x10|1|c2c|1' \
        '7|1|c2c|1' | sort)"
    has w.csv '^16,8,c2c,double,out,contiguous,'
    has w.csv '^8,10,c2c,double,out,(channels|strides=10\+1/)'
    has w.csv '^5,1,c2c,double,out,strides=2/1,'
}

test_scipy_and_its_signal_module() {
    record_script scipy
    holds 32,8,r2c,single,out,contiguous,1 8,60,c2c-inverse,double,in,strides=10+1+80/10+1+80/10,1 \
        10,8,r2c,double,out,contiguous,1 8x10,1,dct3,double,out,contiguous,1 \
        120,1,r2c,double,out,contiguous,2 120,1,c2r,double,out,contiguous,1
    has w.csv '^32,.*,scipy,,2,'
}

test_torch() {
    record_script torch
    holds 32,8,r2c,single,out,contiguous,1 8x10,6,c2c-inverse,double,out,contiguous,1 \
        18,1,c2r,double,out,contiguous,1 10,8,r2c,double,out,contiguous,1 \
        10,1,c2c,double,out,contiguous,1
}

test_the_script_keeps_its_own_path_and_sitecustomize() {
    need_module sys
    mkdir own
    echo 'greeting = "kept"' >own/sitecustomize.py
    local script='import sys, sitecustomize; print(sitecustomize.greeting, sys.path)'
    PYTHONPATH=own exits 0 record --output w.csv -- "$python" -c "$script"
    equal "$(cat out)" "$(PYTHONPATH=own "$python" -c "$script")"
}

run_tests "$@"
