# Prints made-up results of some shape, the same for the same `seed`: up to `most` series on a few
# machines, with several operations, and by chance with failures, calls, a recorded program, streams, claims, ranks,
# missing rows and very long names.
function below(count) {
    state = state * 16807 % 2147483647
    return state % count
}

function name(start, text) {
    for (text = start; wordy && below(12); ) text = text (below(4) ? "abcdefgh" : " 1000 ")
    return text
}

BEGIN {
    state = 1 + seed * 104729
    for (i = 0; i < 10; i++) below(2)
    split("c2c r2c c2r c2c-inverse dct2 dst2", kinds)
    split("single double half", precisions)
    series = 2 + below(most - 1)
    machines = 1 + below(5)
    operations = below(2) ? 1 : 1 + below(18)
    sizes = 1 + below(4)
    wordy = !below(4); weighted = !below(3); streamed = !below(4); failing = !below(3); cut = !below(6)
    claims = below(3) ? 0 : below(8)
    for (m = 0; m < machines; m++) machine[m] = name("M" m)
    printf "backend,entry,device,memory,threads,cores,threads_option,kind,precision,placement,size,batch,"
    printf "io,host_memory,status,message,flags,source,run,timing,time_us,time_low_us,time_high_us,"
    print "error_l2,calls,rate,period_us,headroom,latency_max_us,sweep_row,sweep_rows,plan_us,options,ranks,nodes,exchange_us,recorded,program"
    for (s = 1; s <= series + claims; s++) {
        backend = name("lib" s); m = below(machines); host = m % 2; claim = s > series
        ranks = seed % 5 == 0 && !claim && s > 1 ? 2 ^ ((s - 2) % 5) : 0
        if (ranks) { backend = "ranked" int((s - 2) / 5); m = 0; host = 1 }
        speed = 1 + below(1000) / 100; spread = below(4) ? 0.01 : 0.4
        for (o = 0; o < operations; o++)
            for (size = 1; size <= sizes; size++)
                for (trip = 0; trip <= !host; trip++) {
                    failed = failing && !claim && !below(5)
                    time = speed * size * (1 + trip) * (1 + below(100) / 50)
                    printf "%s,%d,%s,%s,%s,%s,%s,%d,%s,%s,", backend, s, machine[m],
                        host ? "host,1,8,threads" : "device,,,", kinds[1 + o % 6], precisions[1 + int(o / 6)],
                        claim && s % 2 ? "" : "out", 2 ^ (size + 5), 1, trip ? "roundtrip,pinned" : "resident,"
                    printf "%s,%s,%s,%s,median,", claim ? "published," : failed ? "failed," name("why") : "ok,",
                        below(9) ? "" : "busy", claim ? "paper" : "measured", claim ? "" : "r" (cut ? m : 0)
                    printf "%s,%g,%s,%s,%s,", failed ? ",," : time "," time * (1 - spread) "," time * (1 + spread),
                        1e-7 * (1 + below(9)), weighted && !claim ? size * size : "",
                        streamed && !claim ? "1e6,64," 64 / time "," 3 * time : ",,,", cut && !claim ? "1,9" : ","
                    printf "%s,%s,", (weighted && !claim && seed % 4 < 2 ? s : ""),
                        ranks ? "ranks=" ranks "," ranks "," (1 + (ranks > 4)) "," time / 3 : ",,,"
                    if (weighted && !claim && seed % 4 < 2)
                        print "library=lib1 threads=1 plans=2 execute_s=1 plan_s=0.1,wall_s=40 processes=1 transform_s=20 busy_s=20"
                    else
                        print ","
                }
    }
}
