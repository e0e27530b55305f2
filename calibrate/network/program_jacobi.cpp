// A 7-point Jacobi iteration over a grid of ranks, with a halo exchange before each sweep.

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include "calibrate/network/program_kernels.hpp"
#include "calibrate/network/programs.hpp"
#include "calibrate/network/protocol.hpp"

namespace hetcast {
namespace {

using Triple = std::array<int, 3>;

/// One rank's points, with a layer of ghosts around them.
struct Brick {
  Triple first{};
  Triple size{};

  [[nodiscard]] std::ptrdiff_t at(int i, int j, int k) const {
    return (std::ptrdiff_t{i} * (size[1] + 2) + j) * (size[2] + 2) + k;
  }
};

void swap_faces(double* u, const Brick& brick, MPI_Comm grid,
                const std::array<MPI_Datatype, 3>& faces) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    std::array<int, 2> neighbours{};
    MPI_Cart_shift(grid, static_cast<int>(axis), 1, neighbours.data(), &neighbours[1]);
    const std::ptrdiff_t step = brick.at(axis == 0 ? 1 : 0, axis == 1 ? 1 : 0, axis == 2 ? 1 : 0);
    std::array<MPI_Request, 4> requests{};
    for (std::size_t side = 0; side < 2; ++side) {
      MPI_Irecv(u + (side == 0 ? 0 : brick.size[axis] + 1) * step, 1, faces[axis], neighbours[side],
                0, grid, &requests[side]);
      MPI_Isend(u + (side == 0 ? 1 : brick.size[axis]) * step, 1, faces[axis], neighbours[side], 0,
                grid, &requests[2 + side]);
    }
    MPI_Waitall(4, requests.data(), MPI_STATUSES_IGNORE);
  }
}

}  // namespace

bool run_jacobi(std::size_t n, PhaseClock& clock) {
  int ranks = 1;
  int rank = 0;
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  Triple extents{};
  Triple place{};
  const Triple periodic{};
  MPI_Comm grid = MPI_COMM_NULL;
  MPI_Dims_create(ranks, 3, extents.data());
  MPI_Cart_create(MPI_COMM_WORLD, 3, extents.data(), periodic.data(), 0, &grid);
  MPI_Comm_rank(grid, &rank);
  MPI_Cart_coords(grid, rank, 3, place.data());
  Brick brick;
  Triple whole{};
  const auto points = static_cast<int>(n);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    brick.first[axis] = place[axis] * points / extents[axis];
    brick.size[axis] = (place[axis] + 1) * points / extents[axis] - brick.first[axis];
    whole[axis] = brick.size[axis] + 2;
  }
  std::array<MPI_Datatype, 3> faces{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    Triple face = whole;
    face[axis] = 1;
    MPI_Type_create_subarray(3, whole.data(), face.data(), periodic.data(), MPI_ORDER_C, MPI_DOUBLE,
                             &faces[axis]);
    MPI_Type_commit(&faces[axis]);
  }
  // The lowest sine mode keeps its shape, and shrinks by a known factor in each sweep.
  const double angle = std::numbers::pi / (points + 1);
  std::vector<double> sines(n + 2);
  for (std::size_t i = 1; i <= n; ++i) sines[i] = std::sin(angle * static_cast<double>(i));
  const auto each_point = [&](const auto& visit) {
    const double* const sine = sines.data();
    for (int i = 1; i <= brick.size[0]; ++i) {
      for (int j = 1; j <= brick.size[1]; ++j) {
        for (int k = 1; k <= brick.size[2]; ++k)
          visit(static_cast<std::size_t>(brick.at(i, j, k)),
                sine[brick.first[0] + i] * sine[brick.first[1] + j] * sine[brick.first[2] + k]);
      }
    }
  };
  std::vector<double> u(static_cast<std::size_t>(brick.at(whole[0], 0, 0)));
  program::Array<double> next(u);
  each_point([&](std::size_t p, double value) { u[p] = value; });
  program::Array<double> now(u);
  clock.start();
  for (int step = 0; step < jacobi_steps; ++step) {
    swap_faces(now.data(), brick, grid, faces);
    clock.charge("halo_exchange");
    program::sweep(now.data(), next.data(), brick.size);
    std::swap(now, next);
    clock.charge("sweep");
  }
  u = now.on_host();
  double error = 0;
  const double shrunk = std::pow(std::cos(angle), jacobi_steps);
  each_point([&](std::size_t p, double value) {
    error = std::max(error, std::abs(u[p] - shrunk * value));
  });
  MPI_Allreduce(MPI_IN_PLACE, &error, 1, MPI_DOUBLE, MPI_MAX, grid);
  for (MPI_Datatype& face : faces) MPI_Type_free(&face);
  MPI_Comm_free(&grid);
  return error < 1e-12;
}

}  // namespace hetcast
