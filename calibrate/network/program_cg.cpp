// Conjugate gradients as NAS CG lays them out, on a random matrix with its classes' sizes.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <random>
#include <stdexcept>
#include <vector>

#include "calibrate/network/program_kernels.hpp"
#include "calibrate/network/programs.hpp"

namespace hetcast {
namespace {

/// One block of a symmetric, diagonally dominant matrix whose rows all sum to `row_sum`.
struct Block {
  static constexpr double row_sum = 0.01;

  std::vector<double> values;
  std::vector<int> columns;
  std::vector<int> starts{0};

  /// Each random permutation, with its inverse, gives every row two entries.
  Block(int n, int permutations, std::pair<int, int> rows, std::pair<int, int> cols) {
    std::vector<std::vector<int>> entries(static_cast<std::size_t>(rows.second));
    const auto add = [&](int row, int col) {
      if (row >= rows.first && row < rows.first + rows.second && col >= cols.first &&
          col < cols.first + cols.second)
        entries[static_cast<std::size_t>(row - rows.first)].push_back(col);
    };
    std::mt19937 random(1);
    std::vector<int> order(static_cast<std::size_t>(n));
    std::ranges::iota(order, 0);
    for (int turn = 0; turn < permutations; ++turn) {
      std::ranges::shuffle(order, random);
      for (std::size_t i = 0; i < order.size(); ++i) {
        add(order[i], order[(i + 1) % order.size()]);
        add(order[(i + 1) % order.size()], order[i]);
      }
    }
    for (int i = 0; i < n; ++i) add(i, i);
    for (int row = rows.first; std::vector<int> & own : entries) {
      std::ranges::sort(own);
      for (const int col : own) {
        values.push_back(col == row ? 2 * permutations + row_sum : -1);
        columns.push_back(col - cols.first);
      }
      starts.push_back(static_cast<int>(columns.size()));
      ++row;
    }
  }
};

class Solver {
  using Vector = program::Array<double>;

 public:
  Solver(int n, int row_length, PhaseClock& clock) : clock_(clock) {
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    int ranks = 1;
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    if (!std::has_single_bit(static_cast<unsigned>(ranks)))
      throw std::runtime_error("npb-cg needs a power of two of ranks");
    grid_rows_ = 1 << std::countr_zero(static_cast<unsigned>(ranks)) / 2;
    grid_cols_ = ranks / grid_rows_;
    cols_ = (n + grid_cols_ - 1) / grid_cols_;
    rows_ = cols_ * grid_cols_ / grid_rows_;
    MPI_Comm_split(MPI_COMM_WORLD, rank_ / grid_cols_, rank_, &along_row_);
    const Block block(cols_ * grid_cols_, row_length / 2, {rank_ / grid_cols_ * rows_, rows_},
                      {rank_ % grid_cols_ * cols_, cols_});
    values_ = Vector(block.values);
    columns_ = program::Array(block.columns);
    starts_ = program::Array(block.starts);
    w_ = Vector(std::vector<double>(static_cast<std::size_t>(rows_)));
    std::vector<double> own(static_cast<std::size_t>(cols_));
    for (Vector* vector : {&zero_, &p_, &q_, &r_, &z_}) *vector = Vector(own);
    for (int i = 0; double& value : own) value = std::sin(rank_ % grid_cols_ * cols_ + i++);
    b_ = Vector(own);
  }
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver() { MPI_Comm_free(&along_row_); }

  /// Returns the true residual over the first.
  double solve() {
    z_.assign(zero_.data());
    p_.assign(b_.data());
    r_.assign(b_.data());
    const double first = summed(dot(r_, r_), "sum_r_r");
    double rho = first;
    for (int turn = 0; turn < 25; ++turn) iterate(rho);
    p_.assign(z_.data());
    multiply();
    r_.assign(b_.data());
    return std::sqrt(advance(1) / first);
  }

 private:
  double dot(const Vector& a, const Vector& b) {
    const double sum = program::dot(a.data(), b.data(), cols_);
    clock_.charge("dot_p_q");
    return sum;
  }

  double summed(double value, std::string_view phase) {
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, MPI_SUM, along_row_);
    clock_.charge(phase);
    return value;
  }

  void multiply() {
    double* const w = w_.data();
    program::multiply({rows_, starts_.data(), columns_.data(), values_.data()}, p_.data(), w);
    clock_.charge("multiply");
    // A lone rank gives MPI no buffer, so it can use a GPU under an MPI that knows none.
    if (grid_cols_ > 1) MPI_Allreduce(MPI_IN_PLACE, w, rows_, MPI_DOUBLE, MPI_SUM, along_row_);
    clock_.charge("sum_along_rows");
    // The partner has the rows that are this rank's columns, and the other way round.
    const int parts = grid_cols_ / grid_rows_;
    const int part = rank_ % parts;
    const int partner = rank_ % grid_cols_ / parts * grid_cols_ + rank_ / grid_cols_ * parts + part;
    const double* const mine = w + std::ptrdiff_t{part} * cols_;
    if (partner == rank_) {
      q_.assign(mine);
    } else {
      MPI_Sendrecv(mine, cols_, MPI_DOUBLE, partner, 0, q_.data(), cols_, MPI_DOUBLE, partner, 0,
                   MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
    clock_.charge("transpose");
  }

  /// Returns the square of the new residual.
  double advance(double alpha) {
    const double own = program::advance(z_.data(), r_.data(), p_.data(), q_.data(), alpha, cols_);
    clock_.charge("update_z_and_r");
    return summed(own, "sum_r_r");
  }

  void iterate(double& rho) {
    multiply();
    const double next = advance(rho / summed(dot(p_, q_), "sum_p_q"));
    program::redirect(p_.data(), r_.data(), next / std::exchange(rho, next), cols_);
    clock_.charge("update_p");
  }

  PhaseClock& clock_;
  int rank_ = 0;
  int grid_rows_ = 1;
  int grid_cols_ = 1;
  int rows_ = 0;
  int cols_ = 0;
  MPI_Comm along_row_ = MPI_COMM_NULL;
  program::Array<int> columns_, starts_;
  Vector values_, b_, p_, q_, r_, w_, z_, zero_;
};

}  // namespace

bool run_cg(std::size_t problem_class, PhaseClock& clock) {
  const auto [n, nonzer] =
      std::array{std::pair{1400, 7}, std::pair{7000, 8}, std::pair{14000, 11}, std::pair{75000, 13}}
          .at(problem_class);
  Solver solver(n, nonzer * (nonzer + 1), clock);
  clock.start();
  bool right = true;
  for (int round = 0; round < (problem_class < 3 ? 15 : 75); ++round)
    right = solver.solve() < 1e-8 && right;
  return right;
}

}  // namespace hetcast
