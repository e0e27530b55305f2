#include <math.h>

void pressure(int rows, int cols, const double* density, const double* energy, double* p) {
  for (int i = 0; i < rows * cols; ++i) p[i] = 0.4 * density[i] * energy[i];
}

void advance(int rows, int cols, const double* p, double* density) {
  for (int i = 1; i < rows - 1; ++i)
    for (int j = 1; j < cols - 1; ++j) {
      const int at = i * cols + j;
      density[at] -= 0.1 * (p[at + 1] - p[at - 1] + p[at + cols] - p[at - cols]);
    }
}

void chemistry(int cells, const double* density, double* energy) {
  for (int i = 0; i < cells; ++i) energy[i] += density[i] * exp(-1 / energy[i]);
}

double mass(int cells, const double* density) {
  double sum = 0;
  for (int i = 0; i < cells; ++i) sum += density[i];
  return sum;
}
