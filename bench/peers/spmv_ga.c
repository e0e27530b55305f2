// The spmv-ga workload on Global Arrays. Prints cases for "hetcast validate --measured".
// Usage: mpicc -O3 -march=native spmv_ga.c -lga-openmpi -larmci-openmpi -lscalapack-openmpi \
//          -lopenblas -lgfortran -lm && mpirun -n 2 ./a.out > cases.csv

#include <ga.h>
#include <macdecls.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { row_length = 27, samples = 15 };

static int ascending(const void* a, const void* b) {
  return (*(const double*)a > *(const double*)b) - (*(const double*)a < *(const double*)b);
}

static double median(double* times) {
  qsort(times, samples, sizeof *times, ascending);
  return times[samples / 2];
}

static int new_vector(int length, double value) {
  const int vector = NGA_Create(C_DBL, 1, &length, "vector", NULL);
  GA_Fill(vector, &value);
  return vector;
}

static void time_product(int rows, int band) {
  const int x = new_vector(rows, 1);
  const int y = new_vector(rows, 0);
  int first;
  int last;
  NGA_Distribution(y, GA_Nodeid(), &first, &last);
  const int local = last - first + 1;
  int low = first > band / 2 ? first - band / 2 : 0;
  int high = last + band / 2 < rows ? last + band / 2 : rows - 1;
  if (band >= rows) low = 0, high = rows - 1;
  double* values = malloc(sizeof *values * local * row_length);
  int* columns = malloc(sizeof *columns * local * row_length);
  double* fetched = calloc(high - low + 1, sizeof *fetched);
  double* product = calloc(local, sizeof *product);
  for (long i = 0; i < (long)local * row_length; ++i) {
    const long column =
        band >= rows ? random() % rows : first + i / row_length - band / 2 + random() % band;
    values[i] = 1;
    columns[i] = (int)(column < low ? 0 : (column > high ? high : column) - low);
  }
  double one = 1;
  double times[samples];
  const int repeats = 1 + 200000 / rows;
  for (int sample = 0; sample < samples; ++sample) {
    const double start = MPI_Wtime();
    for (int turn = 0; turn < repeats; ++turn) {
      NGA_Get(x, &low, &high, fetched, NULL);
      for (long row = 0; row < local; ++row) {
        double sum = 0;
        for (long i = row * row_length; i < (row + 1) * row_length; ++i)
          sum += values[i] * fetched[columns[i]];
        product[row] = sum;
      }
      NGA_Acc(y, &first, &last, product, NULL, &one);
      GA_Sync();
    }
    times[sample] = (MPI_Wtime() - start) / repeats;
  }
  if (GA_Ddot(x, y) != 1.0 * samples * repeats * row_length * rows) GA_Error("wrong product", 1);
  if (GA_Nodeid() == 0) printf("spmv-ga,%d,%d,%d,,%g\n", GA_Nnodes(), rows, band, median(times));
  free(values), free(columns), free(fetched), free(product);
  GA_Destroy(x), GA_Destroy(y);
}

/// One rank gets a patch of another's block: the latency at 8 B, and the bandwidth above that.
static void time_get(int elements) {
  const int x = new_vector(elements * GA_Nnodes(), 1);
  double* buffer = calloc(elements, sizeof *buffer);
  int first;
  int last;
  NGA_Distribution(x, 1, &first, &last);
  double times[samples];
  const int repeats = 1 + 100000 / (100 + elements);
  for (int sample = 0; sample < samples && GA_Nodeid() == 0; ++sample) {
    const double start = MPI_Wtime();
    for (int turn = 0; turn < repeats; ++turn) NGA_Get(x, &first, &last, buffer, NULL);
    times[sample] = (MPI_Wtime() - start) / repeats;
  }
  if (GA_Nodeid() == 0) printf("get,%d,,,%d,%g\n", GA_Nnodes(), 8 * elements, median(times));
  free(buffer);
  GA_Destroy(x);
}

int main(int count, char** arguments) {
  MPI_Init(&count, &arguments);
  GA_Initialize();
  MA_init(C_DBL, 100000, 100000);
  if (GA_Nodeid() == 0) puts("workload,ranks,rows,band,bytes,measured_seconds");
  for (int rows = 3000; rows <= 3000000; rows *= 10) {
    time_product(rows, 1000);
    time_product(rows, rows);
  }
  for (int elements = 1; elements <= 5000000; elements *= 9) time_get(elements);
  GA_Terminate();
  return MPI_Finalize();
}
