#!/bin/bash
#SBATCH --job-name=hetcast
#SBATCH --nodes=2
#SBATCH --exclusive
#SBATCH --time=00:10:00
# Add your partition, and its GPUs: sbatch -p gpu --gpus-per-node=4 calibrate.sbatch
set -euo pipefail

machine=$SLURM_JOB_PARTITION.yaml
# This node measures itself, and the launcher's ranks measure the messages.
hetcast calibrate --quick -o "$machine" --launcher "srun --nodes=2 --ntasks-per-node=2"
hetcast validate --run -m "$machine" --report validation.html
hetcast sweep jacobi3d -m "$machine" -D n=2048 -D steps=10000 --within 10min --report scaling.html
