/* Pass a device buffer from each rank to the next, and check what arrives. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <mpi.h>
#include <mpi-ext.h>

#if defined(USE_CUDA)
#include <cuda_runtime_api.h>
#define MEMORY "CUDA"
#define GPU(call) (cuda##call == cudaSuccess)
#define COPY(to, from) GPU(Memcpy(to, from, BYTES, cudaMemcpyDefault))
#define SUPPORTED MPIX_Query_cuda_support()
#elif defined(USE_HIP)
#include <hip/hip_runtime_api.h>
#define MEMORY "ROCm"
#define GPU(call) (hip##call == hipSuccess)
#define COPY(to, from) GPU(Memcpy(to, from, BYTES, hipMemcpyDefault))
#define SUPPORTED MPIX_Query_rocm_support()
#else /* Dry run: host memory stands in for the GPU. */
#define MEMORY "host"
#define GPU(call) (host##call)
#define hostGetDeviceCount(n) (*(n) = 1)
#define hostSetDevice(i) ((i) == 0)
#define hostMalloc(p, size) (*(p) = malloc(size))
#define hostDeviceSynchronize() 1
#define COPY(to, from) memcpy(to, from, BYTES)
#define SUPPORTED 1
#endif

enum { COUNT = 1 << 20, BYTES = COUNT * sizeof(int) };
static int values[COUNT];

static void fail(const char *reason)
{
    fprintf(stderr, "pass_buffer: %s\n", reason);
    exit(EXIT_FAILURE);
}

static void select_gpu(void)
{
    const char *local_rank = getenv("OMPI_COMM_WORLD_LOCAL_RANK");
    int count = 0;

    if (local_rank == NULL)
        local_rank = getenv("SLURM_LOCALID");
    if (local_rank == NULL)
        fail("start this program with mpirun or srun");
    if (!GPU(GetDeviceCount(&count)) || count == 0)
        fail("no GPU is visible");
    if (!GPU(SetDevice(atoi(local_rank) % count)))
        fail("the GPU cannot be selected");
}

static int sum(int value)
{
    int total;

    MPI_Allreduce(&value, &total, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    return total;
}

static int count_nodes(void)
{
    MPI_Comm node;
    int rank;

    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0,
                        MPI_INFO_NULL, &node);
    MPI_Comm_rank(node, &rank);
    MPI_Comm_free(&node);
    return sum(rank == 0);
}

int main(int argc, char **argv)
{
    void *sent, *received;
    int rank, ranks, previous, nodes, wrong = 0;

    select_gpu();
    MPI_Init(&argc, &argv);
    if (!SUPPORTED)
        fail("this Open MPI cannot use " MEMORY " memory here");
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    previous = (rank + ranks - 1) % ranks;

    for (int i = 0; i < COUNT; i++)
        values[i] = rank + i;
    if (!GPU(Malloc(&sent, BYTES)) || !GPU(Malloc(&received, BYTES)))
        fail("the buffers cannot be allocated");
    if (!COPY(sent, values) || !GPU(DeviceSynchronize()))
        fail("the buffer cannot be filled");

    MPI_Sendrecv(sent, COUNT, MPI_INT, (rank + 1) % ranks, 0,
                 received, COUNT, MPI_INT, previous, 0,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);

    if (!COPY(values, received))
        fail("the buffer cannot be read");
    for (int i = 0; i < COUNT; i++)
        wrong += values[i] != previous + i;

    wrong = sum(wrong);
    nodes = count_nodes();
    if (rank == 0)
        printf("memory: %s, ranks: %d, nodes: %d, wrong values: %d\n",
               MEMORY, ranks, nodes, wrong);
    MPI_Finalize();
    return wrong ? EXIT_FAILURE : EXIT_SUCCESS;
}
