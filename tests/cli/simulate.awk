# Prints the results of a made-up run, the same for the same settings:
#   run      its number, which is the seed
#   cases    how many
#   noise    the standard deviation of a repeat's logarithm
#   steady   every so many cases have a tenth of that noise and drift
#   rough    every so many cases have `rougher` times that noise
#   drift    that of the whole run's, which its repeats cannot see
#   crowded  the share of repeats that a neighbour makes 1.8 times as slow
#   swing    that of what the entries share in one repeat
#   factors  each entry's time over the true one, separated by spaces
#   slow     the case, if any, that is 20% slower
function uniform() {
    state = state * 16807 % 2147483647
    return state / 2147483647
}

function normal() { return sqrt(-2 * log(uniform())) * cos(6.283185307 * uniform()) }

function median(values, i, j, below) {
    for (i = 1; i <= 5; i++) {
        below = 0
        for (j = 1; j <= 5; j++) below += values[j] < values[i]
        if (below == 2) return values[i]
    }
}

BEGIN {
    state = 1 + run * 104729
    for (i = 0; i < 10; i++) uniform()
    entries = split(factors, factor, " ")
    level = drift * normal()
    printf "backend,entry,device,memory,kind,precision,placement,size,batch,io,status,run,timing,"
    print "time_us,repeats,repeat_times_us"
    for (size = 1; size <= cases; size++) {
        for (i = 1; i <= 5; i++) shared[i] = level + swing * normal()
        for (entry = 1; entry <= entries; entry++) {
            listed = ""
            for (i = 1; i <= 5; i++) {
                times[i] = size * factor[entry] * (size == slow ? 1.2 : 1)
                times[i] *= exp((shared[i] + noise * normal()) / (steady && size % steady == 0 ? 10 : 1))
                if (rough && size % rough == 0)
                    times[i] *= exp(noise * sqrt(rougher * rougher - 1) * normal())
                if (crowded && uniform() < crowded) times[i] *= 1.8
                listed = listed (i > 1 ? " " : "") times[i]
            }
            printf "e%d,%d,gpu,device,c2c,single,out,%d,1,resident,ok,r%d,median,%g,5,%s\n",
                entry, entry, size, run, median(times), listed
        }
    }
}
