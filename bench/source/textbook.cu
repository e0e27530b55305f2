// The kernels that the measurements of Amaris and colleagues describe: one thread for each element.
// SIDE is the block's side, or its threads. With STRIDED, x runs down a column.

#define ROW (STRIDED ? blockIdx.x * SIDE + threadIdx.x : blockIdx.y * SIDE + threadIdx.y)
#define COLUMN (STRIDED ? blockIdx.y * SIDE + threadIdx.y : blockIdx.x * SIDE + threadIdx.x)

__global__ void matmul_global(const float* a, const float* b, float* c, int n) {
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += a[ROW * n + k] * b[k * n + COLUMN];
  c[ROW * n + COLUMN] = sum;
}

__global__ void matmul_shared(const float* a, const float* b, float* c, int n) {
  __shared__ float rows[SIDE][SIDE];
  __shared__ float columns[SIDE][SIDE];
  const int y = STRIDED ? threadIdx.x : threadIdx.y;
  const int x = STRIDED ? threadIdx.y : threadIdx.x;
  float sum = 0;
  for (int tile = 0; tile < n / SIDE; ++tile) {
    rows[y][x] = a[ROW * n + tile * SIDE + x];
    columns[y][x] = b[(tile * SIDE + y) * n + COLUMN];
    __syncthreads();
    for (int k = 0; k < SIDE; ++k) sum += rows[y][k] * columns[k][x];
    __syncthreads();
  }
  c[ROW * n + COLUMN] = sum;
}

__global__ void matadd(const float* a, const float* b, float* c, int n) {
  c[ROW * n + COLUMN] = a[ROW * n + COLUMN] + b[ROW * n + COLUMN];
}

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) c[i] = a[i] + b[i];
}

__global__ void dot(const float* a, const float* b, float* c, int n) {
  __shared__ float sums[SIDE];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  sums[threadIdx.x] = i < n ? a[i] * b[i] : 0;
  __syncthreads();
  for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
    if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];
    __syncthreads();
  }
  if (threadIdx.x == 0) c[blockIdx.x] = sums[0];
}
