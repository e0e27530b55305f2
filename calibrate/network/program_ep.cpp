// NAS EP: Gaussian pairs, whose sums are checked against those that the benchmark publishes.

#include <cmath>

#include "calibrate/network/ep_generator.hpp"
#include "calibrate/network/program_kernels.hpp"
#include "calibrate/network/programs.hpp"

namespace hetcast {

bool run_ep(std::size_t problem_class, PhaseClock& clock) {
  struct Published {
    int power;
    double x;
    double y;
  };
  const auto [power, x, y] = std::array{Published{24, -3.247834652034740e3, -6.958407078382297e3},
                                        Published{25, -2.863319731645753e3, -6.320053679109499e3},
                                        Published{28, -4.295875165629892e3, -1.580732573678431e4}}
                                 .at(problem_class);
  int rank = 0;
  int ranks = 1;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  clock.start();
  program::PairSums sums =
      program::sum_pairs(rank, ranks, (std::int64_t{1} << power) / program::ep_batch);
  clock.charge("pairs");
  MPI_Allreduce(MPI_IN_PLACE, sums.data(), sums.size(), MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  clock.charge("sum");
  return std::abs(sums[0] / x - 1) < 1e-8 && std::abs(sums[1] / y - 1) < 1e-8;
}

}  // namespace hetcast
