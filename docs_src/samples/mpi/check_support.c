/* Report whether this MPI library accepts CUDA and ROCm buffers. */
#include <stdio.h>

#include <mpi.h>
#ifdef OPEN_MPI
#include <mpi-ext.h> /* Only Open MPI has this header. */
#endif

static void report_compile_time(void)
{
#if !defined(MPIX_CUDA_AWARE_SUPPORT)
    puts("CUDA at compile time: unknown");
#elif MPIX_CUDA_AWARE_SUPPORT
    puts("CUDA at compile time: yes");
#else
    puts("CUDA at compile time: no");
#endif

#if !defined(MPIX_ROCM_AWARE_SUPPORT)
    puts("ROCm at compile time: unknown");
#elif MPIX_ROCM_AWARE_SUPPORT
    puts("ROCm at compile time: yes");
#else
    puts("ROCm at compile time: no");
#endif
}

/* Call this only after MPI_Init. */
static void report_run_time(void)
{
    const char *cuda = "unknown";
    const char *rocm = "unknown";

#if defined(OMPI_HAVE_MPI_EXT_CUDA) && OMPI_HAVE_MPI_EXT_CUDA
    cuda = MPIX_Query_cuda_support() ? "yes" : "no";
#endif
#if defined(OMPI_HAVE_MPI_EXT_ROCM) && OMPI_HAVE_MPI_EXT_ROCM
    rocm = MPIX_Query_rocm_support() ? "yes" : "no";
#endif

    printf("CUDA at run time: %s\n", cuda);
    printf("ROCm at run time: %s\n", rocm);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    report_compile_time();
    report_run_time();
    MPI_Finalize();
    return 0;
}
