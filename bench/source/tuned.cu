// The kernels that the Kernel Tuner measurements describe. Their parameters are macros.

#ifdef USE_SHMEM
__constant__ float filter[15][15];

// A 15 x 15 filter over 4096 x 4096 pixels. A thread's outputs lie a block apart.
__global__ void convolution(const float* in, float* out) {
  constexpr int width = BLOCK_SIZE_X * TILE_SIZE_X;
  constexpr int height = BLOCK_SIZE_Y * TILE_SIZE_Y;
  constexpr int padding = USE_PADDING ? (32 + BLOCK_SIZE_X - (width + 14) % 32) % 32 : 0;
  __shared__ float patch[height + 14][width + 14 + padding];
  in += blockIdx.y * height * 4110 + blockIdx.x * width;
  out += blockIdx.y * height * 4096 + blockIdx.x * width;
  if (USE_SHMEM) {
    for (int y = threadIdx.y; y < height + 14; y += BLOCK_SIZE_Y)
      for (int x = threadIdx.x; x < width + 14; x += BLOCK_SIZE_X) patch[y][x] = in[y * 4110 + x];
    __syncthreads();
  }
  for (int row = 0; row < TILE_SIZE_Y; ++row) {
    for (int column = 0; column < TILE_SIZE_X; ++column) {
      const int y = threadIdx.y + row * BLOCK_SIZE_Y;
      const int x = threadIdx.x + column * BLOCK_SIZE_X;
      float sum = 0;
      for (int i = 0; i < 15; ++i)
        for (int j = 0; j < 15; ++j)
          sum += filter[i][j] * (USE_SHMEM ? patch[y + i][x + j] : in[(y + i) * 4110 + x + j]);
      out[y * 4096 + x] = sum;
    }
  }
}
#endif

#ifdef TILE_STRIDE_X
// Each output sums one byte of each of 1536 channels, at a shift that grows with its row.
__global__ void dedispersion(const unsigned char* in, float* out) {
  for (int row = 0; row < TILE_SIZE_Y; ++row) {
    for (int column = 0; column < TILE_SIZE_X; ++column) {
      const int y =
          blockIdx.y * BLOCK_SIZE_Y * TILE_SIZE_Y +
          (TILE_STRIDE_Y ? threadIdx.y + row * BLOCK_SIZE_Y : threadIdx.y * TILE_SIZE_Y + row);
      const int x = blockIdx.x * BLOCK_SIZE_X * TILE_SIZE_X +
                    (TILE_STRIDE_X ? threadIdx.x + column * BLOCK_SIZE_X
                                   : threadIdx.x * TILE_SIZE_X + column);
      if (x >= 25000 || y >= 2048) continue;
      float sum = 0;
      for (int channel = 0; channel < 1536; ++channel)
        sum += in[channel * 25650 + x + y * channel / 4840];
      out[y * 25000 + x] = sum;
    }
  }
}
#endif

#ifdef MWG
// 4096^3. A block makes an MWG x NWG tile in registers, with its operands perhaps staged.
__global__ void gemm(const float* a, const float* b, float* c) {
  constexpr int rows = MWG / MDIMC;
  constexpr int columns = NWG / NDIMC;
  __shared__ float a_tile[SA ? KWG * MWG : 1];
  __shared__ float b_tile[SB ? KWG * NWG : 1];
  const int thread = threadIdx.y * MDIMC + threadIdx.x;
  a += blockIdx.x * MWG;
  b += blockIdx.y * NWG;
  float sums[rows][columns] = {};
  for (int first = 0; first < 4096; first += KWG) {
    for (int i = thread; SA && i < KWG * MWG; i += MDIMC * NDIMC)
      a_tile[i] = a[(first + i / MWG) * 4096 + i % MWG];
    for (int i = thread; SB && i < KWG * NWG; i += MDIMC * NDIMC)
      b_tile[i] = b[(first + i / NWG) * 4096 + i % NWG];
    if (SA || SB) __syncthreads();
    for (int k = 0; k < KWG; ++k) {
      float left[rows];
      float right[columns];
      for (int i = 0; i < rows; ++i)
        left[i] = SA ? a_tile[k * MWG + i * MDIMC + threadIdx.x]
                     : a[(first + k) * 4096 + i * MDIMC + threadIdx.x];
      for (int j = 0; j < columns; ++j)
        right[j] = SB ? b_tile[k * NWG + threadIdx.y * columns + j]
                      : b[(first + k) * 4096 + threadIdx.y * columns + j];
      for (int i = 0; i < rows; ++i)
        for (int j = 0; j < columns; ++j) sums[i][j] += left[i] * right[j];
    }
    if (SA || SB) __syncthreads();
  }
  for (int j = 0; j < columns; ++j)
    for (int i = 0; i < rows; ++i)
      c[(blockIdx.y * NWG + threadIdx.y * columns + j) * 4096 + blockIdx.x * MWG + i * MDIMC +
        threadIdx.x] = sums[i][j];
}
#endif
