#include <api/hetcast.hpp>

int main(int count, char** words) {
  hetcast::PredictRequest request{.definitions = {"n=512"}, .target = {.machine = "h100-sxm"}};
  request.code = {.files = {words + 1, words + count}, .function = "relax"};
  const hetcast::PortAdvice advice = hetcast::port(request, 100);
  fmt::print("{}: {:.1f}x\n", name_of(advice.verdict), advice.speedup);
}
