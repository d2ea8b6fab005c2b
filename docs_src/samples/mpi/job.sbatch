#!/bin/bash
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=4
#SBATCH --gpus-per-node=4
#SBATCH --time=00:05:00

mpirun --mca pml ucx ./select_gpu
mpirun --mca pml ucx ./pass_buffer
