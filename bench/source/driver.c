// Prints the seconds that one call of a kernel takes. Usage: driver NAME N ELEMENTS
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + 1e-9 * time.tv_nsec;
}

// Each array starts at another place in a page, so that none aliases another in the cache.
static double* array(long elements, int colour) {
  double* values = (double*)aligned_alloc(4096, (elements / 512 + 2) * 4096) + 72 * colour;
  for (long i = 0; i < elements; ++i) values[i] = 0.5 + 0.5 * drand48();
  return values;
}

int main(int count, char** words) {
  if (count != 4) return 2;
  void (*kernel)(int, double*, double*, double*, int*) = dlsym(dlopen(NULL, RTLD_NOW), words[1]);
  const int n = atoi(words[2]);
  const long elements = atol(words[3]);
  double *a = array(elements, 0), *b = array(elements, 1), *c = array(elements, 2);
  int* index = malloc(n * sizeof(int));
  for (int i = 0; i < n; ++i) index[i] = lrand48() % n;

  double best = 1e9;
  for (int sample = 0; sample < 5; ++sample) {
    const double start = now();
    long calls = 0;
    for (long batch = 1; now() - start < 0.004; calls += batch, batch *= 2) {
      for (long call = 0; call < batch; ++call) kernel(n, a, b, c, index);
    }
    const double time = (now() - start) / calls;
    best = time < best ? time : best;
  }
  printf("%g\n", best);
}
