/* Give each rank one GPU of its node, before MPI starts. */
#include <stdio.h>
#include <stdlib.h>

#include <mpi.h>

#if defined(USE_CUDA)
#include <cuda_runtime_api.h>
#define COUNT_GPUS(n) (cudaGetDeviceCount(n) == cudaSuccess)
#define SELECT_GPU(i) (cudaSetDevice(i) == cudaSuccess)
#elif defined(USE_HIP)
#include <hip/hip_runtime_api.h>
#define COUNT_GPUS(n) (hipGetDeviceCount(n) == hipSuccess)
#define SELECT_GPU(i) (hipSetDevice(i) == hipSuccess)
#else /* Dry run: pretend that the node has two GPUs. */
#define COUNT_GPUS(n) (*(n) = 2)
#define SELECT_GPU(i) 1
#endif

static void fail(const char *reason)
{
    fprintf(stderr, "select_gpu: %s\n", reason);
    exit(EXIT_FAILURE);
}

int main(int argc, char **argv)
{
    const char *local_rank = getenv("OMPI_COMM_WORLD_LOCAL_RANK");
    int count = 0;
    int gpu, rank;

    if (local_rank == NULL)
        local_rank = getenv("SLURM_LOCALID");
    if (local_rank == NULL)
        fail("start this program with mpirun or srun");
    if (!COUNT_GPUS(&count) || count == 0)
        fail("no GPU is visible");

    gpu = atoi(local_rank) % count;
    if (!SELECT_GPU(gpu))
        fail("the GPU cannot be selected");

    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    printf("rank %d uses GPU %d of %d\n", rank, gpu, count);
    MPI_Finalize();
    return 0;
}
