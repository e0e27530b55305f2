// Kernels for bench/source_accuracy.py and the tests. Above each: the dimensions in which n sizes
// it, and whether its outer loop can run in parallel. Every third one is held out from tuning.
#include <math.h>

#define KERNEL(name) void name(int n, double* a, const double* b, const double* c, const int* index)

// 1-D, parallel
KERNEL(scale) {
  for (int i = 0; i < n; ++i) a[i] = 0.5 * b[i];
}

// 1-D, parallel
KERNEL(daxpy) {
  for (int i = 0; i < n; ++i) a[i] += 1e-9 * b[i];
}

// 1-D, parallel
KERNEL(blend) {
  for (int i = 0; i < n; ++i) a[i] = 0.25 * a[i] + b[i] * c[i];
}

// 1-D, parallel
KERNEL(norm) {
  double s = 0;
  for (int i = 0; i < n; ++i) s += b[i] * b[i];
  a[0] = s;
}

// 1-D, parallel
KERNEL(largest) {
  double m = 0;
  for (int i = 0; i < n; ++i) m = b[i] > m ? b[i] : m;
  a[0] = m;
}

// 1-D, parallel
KERNEL(moments) {
  double s = 0, q = 0;
  for (int i = 0; i < n; ++i) {
    s += b[i];
    q += b[i] * c[i];
  }
  a[0] = s;
  a[1] = q;
}

// 1-D, serial
KERNEL(prefix) {
  double s = 0;
  for (int i = 0; i < n; ++i) {
    s += b[i];
    a[i] = s;
  }
}

// 1-D, serial
KERNEL(filter) {
  for (int i = 1; i < n; ++i) a[i] = 0.5 * a[i - 1] + b[i];
}

// 1-D, serial
KERNEL(thomas) {
  for (int i = 1; i < n; ++i) a[i] = b[i] / (4 - c[i] * a[i - 1]);
}

// 1-D, parallel
KERNEL(ratio) {
  for (int i = 0; i < n; ++i) a[i] = b[i] / c[i];
}

// 1-D, parallel
KERNEL(length) {
  for (int i = 0; i < n; ++i) a[i] = sqrt(b[i] * b[i] + c[i] * c[i]);
}

// 1-D, parallel
KERNEL(decay) {
  for (int i = 0; i < n; ++i) a[i] = c[i] * exp(-b[i]);
}

// 1-D, parallel
KERNEL(entropy) {
  double s = 0;
  for (int i = 0; i < n; ++i) s -= b[i] * log(b[i]);
  a[0] = s;
}

// 1-D, parallel
KERNEL(wave) {
  for (int i = 0; i < n; ++i) a[i] = sin(b[i]) * c[i];
}

// 1-D, parallel
KERNEL(horner) {
  for (int i = 0; i < n; ++i) {
    double p = 0;
    for (int k = 0; k < 10; ++k) p = p * b[i] + 1.0 / (k + 1);
    a[i] = p;
  }
}

// 1-D, parallel
KERNEL(clamp) {
  for (int i = 0; i < n; ++i) a[i] = b[i] < 0.7 ? 0.7 : b[i] > 0.9 ? 0.9 : b[i];
}

// 1-D, parallel
KERNEL(smooth) {
  for (int i = 1; i < n - 1; ++i) a[i] = 0.25 * (b[i - 1] + 2 * b[i] + b[i + 1]);
}

// 1-D, parallel
KERNEL(fir) {
  for (int i = 0; i < n - 16; ++i) {
    double s = 0;
    for (int k = 0; k < 16; ++k) s += c[k] * b[i + k];
    a[i] = s;
  }
}

// 1-D, parallel
KERNEL(periodic) {
  for (int i = 0; i < n; ++i) a[i] = b[(i + 1) % n] - b[i];
}

// 1-D, parallel
KERNEL(reverse) {
  for (int i = 0; i < n; ++i) a[i] = b[n - 1 - i];
}

// 1-D, parallel
KERNEL(thin) {
  for (int i = 0; i < n / 4; ++i) a[i] = b[4 * i];
}

// 1-D, parallel
KERNEL(gather) {
  for (int i = 0; i < n; ++i) a[i] = b[index[i]];
}

// 1-D, serial
KERNEL(scatter) {
  for (int i = 0; i < n; ++i) a[index[i]] = b[i];
}

// 1-D, parallel
KERNEL(histogram) {
  for (int i = 0; i < n; ++i) a[index[i] & 255] += b[i];
}

// 1-D, parallel
KERNEL(complex_product) {
  for (int i = 0; i < n / 2; ++i) {
    a[2 * i] = b[2 * i] * c[2 * i] - b[2 * i + 1] * c[2 * i + 1];
    a[2 * i + 1] = b[2 * i] * c[2 * i + 1] + b[2 * i + 1] * c[2 * i];
  }
}

// 1-D, parallel
KERNEL(drift) {
  struct particle {
    double x[3], v[3], mass, charge;
  }* p = (struct particle*)a;
  for (int i = 0; i < n / 8; ++i)
    for (int d = 0; d < 3; ++d) p[i].x[d] += 1e-9 * p[i].v[d];
}

// 1-D, serial
KERNEL(shift) {
  for (int i = 0; i < n - 1; ++i) a[i] = 0.5 * a[i + 1] + b[i];
}

// 2-D, parallel
KERNEL(five_point) {
  for (int i = 1; i < n - 1; ++i)
    for (int j = 1; j < n - 1; ++j)
      a[i * n + j] =
          0.25 * (b[(i - 1) * n + j] + b[(i + 1) * n + j] + b[i * n + j - 1] + b[i * n + j + 1]);
}

// 2-D, parallel
KERNEL(box) {
  for (int i = 1; i < n - 1; ++i)
    for (int j = 1; j < n - 1; ++j) {
      double s = 0;
      for (int y = -1; y <= 1; ++y)
        for (int x = -1; x <= 1; ++x) s += b[(i + y) * n + j + x];
      a[i * n + j] = s / 9;
    }
}

// 2-D, serial
KERNEL(seidel) {
  for (int i = 1; i < n - 1; ++i)
    for (int j = 1; j < n - 1; ++j)
      a[i * n + j] =
          0.25 * (a[(i - 1) * n + j] + a[(i + 1) * n + j] + a[i * n + j - 1] + b[i * n + j]);
}

// 2-D, parallel
KERNEL(transpose) {
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < n; ++j) a[i * n + j] = b[j * n + i];
}

// 2-D, parallel
KERNEL(matvec) {
  for (int i = 0; i < n; ++i) {
    double s = 0;
    for (int j = 0; j < n; ++j) s += b[i * n + j] * c[j];
    a[i] = s;
  }
}

// 2-D, parallel
KERNEL(column_sums) {
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < n; ++j) a[j] += 1e-9 * b[i * n + j];
}

// 2-D, parallel
KERNEL(down_columns) {
  for (int j = 0; j < n; ++j) {
    double s = 0;
    for (int i = 0; i < n; ++i) s += b[i * n + j];
    a[j] = s;
  }
}

// 2-D, parallel
KERNEL(rank_one) {
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < n; ++j) a[i * n + j] += 1e-9 * b[i] * c[j];
}

// 2-D, serial
KERNEL(substitute) {
  for (int i = 0; i < n; ++i) {
    double s = c[i];
    for (int j = 0; j < i; ++j) s -= 1e-4 * b[i * n + j] * a[j];
    a[i] = s;
  }
}

// 2-D, parallel
KERNEL(potential) {
  for (int i = 0; i < n; ++i) {
    double s = 0;
    for (int j = 0; j < n; ++j) s += c[j] / sqrt(0.01 + (b[i] - b[j]) * (b[i] - b[j]));
    a[i] = s;
  }
}

// 2-D, parallel
KERNEL(red_black) {
  for (int i = 1; i < n - 1; ++i)
    for (int j = 1 + i % 2; j < n - 1; j += 2)
      a[i * n + j] = 0.25 * (b[(i - 1) * n + j] + b[(i + 1) * n + j]) + c[i * n + j];
}

// 2-D, parallel
KERNEL(row_softmax) {
  for (int i = 0; i < n; ++i) {
    double s = 0;
    for (int j = 0; j < n; ++j) s += a[i * n + j] = exp(b[i * n + j]);
    for (int j = 0; j < n; ++j) a[i * n + j] /= s;
  }
}

// 3-D, parallel
KERNEL(seven_point) {
  for (int i = 1; i < n - 1; ++i)
    for (int j = 1; j < n - 1; ++j)
      for (int k = 1; k < n - 1; ++k) {
        const int at = (i * n + j) * n + k;
        a[at] =
            c[at] * (b[at - 1] + b[at + 1] + b[at - n] + b[at + n] + b[at - n * n] + b[at + n * n]);
      }
}

// 3-D, parallel
KERNEL(matmul_ijk) {
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < n; ++j) {
      double s = 0;
      for (int k = 0; k < n; ++k) s += b[i * n + k] * c[k * n + j];
      a[i * n + j] = s;
    }
}

// 3-D, parallel
KERNEL(matmul_ikj) {
  for (int i = 0; i < n; ++i)
    for (int k = 0; k < n; ++k)
      for (int j = 0; j < n; ++j) a[i * n + j] += b[i * n + k] * c[k * n + j];
}
