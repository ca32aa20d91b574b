/* For a plugin that runs over MPI: set fc_backend.group to &fc_mpi. SPDX-License-Identifier: MIT
 *
 * It is compiled into the plugin, so each plugin can have an MPI of its own. Define FC_MPIEXEC as
 * that MPI's launcher, unless it is the mpiexec on the PATH. */
#ifndef FFTCOMPARE_MPI_H
#define FFTCOMPARE_MPI_H

#include <mpi.h>
#include <string.h>

#include "fftcompare_backend.h"

#ifndef FC_MPIEXEC
#define FC_MPIEXEC "mpiexec"
#endif

/* The core binds each rank to cores of its own, and flags a row if there are too few. */
#ifdef OPEN_MPI
#define FC_MPI_LAUNCHER FC_MPIEXEC " --oversubscribe --bind-to none -n %n"
#define FC_MPI_FOR_SRUN "pmix"
#else
#define FC_MPI_LAUNCHER FC_MPIEXEC " -n %n"
#define FC_MPI_FOR_SRUN "pmi2"
#endif

/* The core's messages never meet the library's. */
static MPI_Comm fc_mpi_library, fc_mpi_core, fc_mpi_node;

static inline MPI_Comm fc_communicator(const struct fc_share *share) {
    return *(MPI_Comm *)share->communicator;
}

static void fc_mpi_version(char text[128]) {
    static char all[MPI_MAX_LIBRARY_VERSION_STRING];
    int length;
    MPI_Get_library_version(all, &length);
    char *end = text;
    for (const char *at = all; *at && *at != ',' && *at != '\n' && end < text + 127; at++)
        if (*at > ' ' || at[1] > ' ')
            *end++ = (char)(*at > ' ' ? *at : ' ');
    *end = '\0';
}

static void fc_mpi_start(struct fc_share *share, uint64_t *place_on_node) {
    int provided, process, processes, place;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
    fc_mpi_library = MPI_COMM_WORLD;
    MPI_Comm_dup(MPI_COMM_WORLD, &fc_mpi_core);
    MPI_Comm_rank(fc_mpi_core, &process);
    MPI_Comm_size(fc_mpi_core, &processes);
    MPI_Comm_split_type(fc_mpi_core, MPI_COMM_TYPE_SHARED, process, MPI_INFO_NULL, &fc_mpi_node);
    MPI_Comm_rank(fc_mpi_node, &place);
    share->communicator = &fc_mpi_library;
    share->process = (uint64_t)process;
    share->processes = (uint64_t)processes;
    *place_on_node = (uint64_t)place;
}

static void fc_mpi_stop(void) {
    MPI_Finalize();
}

static void fc_mpi_barrier(void) {
    MPI_Barrier(fc_mpi_core);
}

static void fc_mpi_combine(uint64_t how, double *values, uint64_t count) {
    MPI_Allreduce(MPI_IN_PLACE, values, (int)count, MPI_DOUBLE, how & FC_SUM ? MPI_SUM : MPI_MAX,
                  how & FC_ON_NODE ? fc_mpi_node : fc_mpi_core);
}

static void fc_mpi_broadcast(void *data, uint64_t bytes, uint64_t from) {
    MPI_Bcast(data, (int)bytes, MPI_BYTE, (int)from, fc_mpi_core);
}

static void fc_mpi_await_first(void (*nap)(void)) {
    char token = 0;
    MPI_Request request;
    MPI_Ibcast(&token, 1, MPI_BYTE, 0, fc_mpi_core, &request);
    /* One test may only take a message in, and the next one act on it. */
    for (int done = 0, tests = 1; !done; tests++) {
        MPI_Test(&request, &done, MPI_STATUS_IGNORE);
        if (!done && tests % 16 == 0)
            nap();
    }
}

static void fc_mpi_all_to_all(const void *from, void *to, uint64_t bytes) {
    int count = (int)(bytes / 8);
    MPI_Alltoall(from, count, MPI_DOUBLE, to, count, MPI_DOUBLE, fc_mpi_core);
}

static const struct fc_group fc_mpi = {sizeof(struct fc_group), FC_MPI_LAUNCHER,  FC_MPI_FOR_SRUN,
                                       fc_mpi_version,          fc_mpi_start,     fc_mpi_stop,
                                       fc_mpi_barrier,          fc_mpi_combine,   fc_mpi_broadcast,
                                       fc_mpi_await_first,      fc_mpi_all_to_all};

#endif
