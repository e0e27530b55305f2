// For SimGrid's smpicc: 100 periodic halo steps on a square grid, or one all-to-all.
// Usage: smpi (halo|alltoall) BYTES_OF_ONE_MESSAGE

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void halo_steps(char* buffer, int bytes, int rank, int ranks) {
  int side = 1;
  while (side * side < ranks) ++side;
  for (int step = 0; step < 100; ++step) {
    for (int stride = 1; stride < ranks; stride *= side) {
      const int place = rank / stride % side;
      MPI_Request requests[4];
      for (int way = 0; way < 2; ++way) {
        const int other = rank + ((place + (way ? 1 : side - 1)) % side - place) * stride;
        MPI_Irecv(buffer + way * bytes, bytes, MPI_CHAR, other, 0, MPI_COMM_WORLD, &requests[way]);
        MPI_Isend(buffer + 2 * bytes, bytes, MPI_CHAR, other, 0, MPI_COMM_WORLD,
                  &requests[2 + way]);
      }
      MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
    }
  }
}

int main(int count, char** arguments) {
  MPI_Init(&count, &arguments);
  int rank;
  int ranks;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const int bytes = atoi(arguments[2]);
  const int halo = strcmp(arguments[1], "halo") == 0;
  char* buffer = SMPI_SHARED_MALLOC((size_t)bytes * (halo ? 3 : 2 * ranks));
  const double start = MPI_Wtime();
  if (halo) {
    halo_steps(buffer, bytes, rank, ranks);
  } else {
    MPI_Alltoall(buffer, bytes, MPI_CHAR, buffer + (size_t)bytes * ranks, bytes, MPI_CHAR,
                 MPI_COMM_WORLD);
  }
  if (rank == 0) printf("%g\n", MPI_Wtime() - start);
  return MPI_Finalize();
}
