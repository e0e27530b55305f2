// The compiled part of the Python package. python/hetcast gives it its typed surface.

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <functional>
#include <limits>

#include "api/hetcast.hpp"
#include "formats/json_output.hpp"
#include "model/quantity_text.hpp"
#include "report/table.hpp"
#include "report/terminal.hpp"

namespace hetcast {
namespace {

namespace py = pybind11;
using Texts = std::vector<std::string>;
using Options = std::vector<std::pair<std::string, std::string>>;
using Numbers = py::array_t<double, py::array::c_style>;

/// A result, rendered when it is asked for.
struct Answer {
  std::function<std::string()> json;
  std::function<std::string()> text;
  std::function<Page()> page;
  Texts warnings;
};

template <class Result>
Answer answer_of(Result result, Texts warnings = {}) {
  if constexpr (requires { result.warnings; }) warnings.append_range(result.warnings);
  const auto kept = std::make_shared<const Result>(std::move(result));
  Answer answer{[kept] { return to_json(*kept); }, [kept] { return printable(to_terminal(*kept)); },
                nullptr, std::move(warnings)};
  if constexpr (requires { page_of(*kept); }) answer.page = [kept] { return page_of(*kept); };
  return answer;
}

/// Names from users' files need not be UTF-8.
py::object decoded(const std::string& text) {
  return py::bytes(text).attr("decode")("utf-8", "replace");
}

TargetOptions target_from(const Options& options) {
  TargetOptions target;
  for (const auto& [name, value] : options) set_option(target, name, value);
  return target;
}

Model model_from(const std::string& name) { return parse_enum<Model>(name, "model"); }

/// The time, its interval and its bottleneck's number in four rows, and each failure by its place.
py::tuple forecast_each(const PredictRequest& request, const py::dict& columns) {
  std::vector<Varied> varied;
  for (const auto& [name, column] : columns) {
    Texts& values = varied.emplace_back(name.cast<std::string>()).values;
    if (py::isinstance<py::list>(column)) {
      values = column.cast<Texts>();
      continue;
    }
    const auto numbers = column.cast<Numbers>();
    for (const double number : std::span(numbers.data(), static_cast<std::size_t>(numbers.size())))
      values.push_back(fmt::to_string(number));
  }
  const std::vector<SweepPoint> points = predict_each(request, std::move(varied));
  Numbers table({py::ssize_t{4}, std::ssize(points)});
  auto cells = table.mutable_unchecked<2>();
  py::dict failures;
  for (py::ssize_t i = 0; const SweepPoint& point : points) {
    const double known = point.failure.empty() ? 1 : std::numeric_limits<double>::quiet_NaN();
    if (!point.failure.empty()) failures[py::int_(i)] = decoded(point.failure);
    cells(0, i) = known * point.forecast.time.si();
    cells(1, i) = known * point.forecast.low.si();
    cells(2, i) = known * point.forecast.high.si();
    cells(3, i++) = point.failure.empty() ? static_cast<double>(point.forecast.bottleneck) : -1;
  }
  return py::make_tuple(table, failures);
}

void define_types(py::module_& core) {
  py::register_exception<InputError>(core, "InputError", PyExc_ValueError);
  py::register_exception<EnvironmentError>(core, "HostError", PyExc_OSError);
  py::class_<Answer>(core, "Answer")
      .def("json", [](const Answer& answer) { return answer.json(); })
      .def("text", [](const Answer& answer) { return decoded(answer.text()); })
      .def("html", [](const Answer& answer) { return decoded(to_html_fragment(answer.page())); })
      .def("report",
           [](const Answer& answer, const std::string& file) { write_report(file, answer.page()); })
      .def_readonly("warnings", &Answer::warnings);
  py::class_<SourceOptions>(core, "Code")
      .def(py::init<>())
      .def(py::init<Texts, std::string, Texts, std::string, Texts, Texts, Texts, Texts, std::string,
                    std::string>());
  py::class_<PredictRequest>(core, "Request")
      .def(py::init([](const std::string& workload, const SourceOptions& code,
                       const Texts& definitions, const Options& options, const std::string& model,
                       const std::string& anchor) {
        return PredictRequest{workload, definitions, target_from(options), model_from(model), code,
                              {},       anchor};
      }));
  core.attr("version") = HETCAST_VERSION;
  core.attr("option_names") = target_option_names;
  core.attr("resource_names") = names_of(Resource{});
}

void define_machines(py::module_& core) {
  core.def("host_file", [] { return default_machine_file().string(); });
  core.def("show",
           [](const Options& options) { return answer_of(load_machine(target_from(options))); });
  core.def("keys", [](const Options& options) {
    return to_json(parameters_of(load_machine(target_from(options))));
  });
  core.def("import_machine", [](const Texts& files, const Options& options,
                                const std::string& output) {
    Import result = import_machine({{files.begin(), files.end()}, target_from(options), output});
    for (const std::string& sentence : result.assumed)
      result.warnings.push_back("assumed: " + sentence);
    return result.warnings;
  });
  core.def("calibrate", [](bool quick, const std::string& output, const Texts& only,
                           const std::string& launcher) {
    const Calibration result = calibrate({quick, output, only, launcher});
    return std::pair{result.file.string(), result.warnings};
  });
  core.def("catalogue", [](const std::string& kind) { return to_json(list(kind)); });
}

void define_questions(py::module_& core) {
  core.def("predict", [](const PredictRequest& request) { return answer_of(predict(request)); });
  core.def("predict_each", forecast_each);
  core.def("port", [](const PredictRequest& request, int calls) {
    const PortAdvice advice = port(request, calls);
    return answer_of(advice, advice.cpu.warnings);
  });
  core.def("sweep",
           [](const PredictRequest& request, const Texts& vary, const std::string& within) {
             SweepRequest asked{request, vary};
             if (!within.empty())
               asked.deadline = Seconds{parse_quantity(within, Dimension::seconds)};
             return answer_of(sweep(asked));
           });
  core.def("validate_measured", [](const PredictRequest& request, const std::string& file) {
    return answer_of(
        validate_measured({file, request.definitions, request.target, request.model}, {}));
  });
  core.def("validate_run", [](const PredictRequest& request, const Texts& workloads,
                              const std::string& launcher) {
    if (!request.definitions.empty())
      refuse("\"{}\" goes with measured cases; a run chooses its own sizes",
             request.definitions[0]);
    return answer_of(validate_run({workloads, request.target, request.model, launcher}, {}));
  });
  core.def("network",
           [](const std::string& topology, const std::string& traffic, const std::string& routing) {
             return answer_of(network({topology, traffic, routing}));
           });
}

}  // namespace
}  // namespace hetcast

// NOLINTNEXTLINE: the macro's own code
PYBIND11_MODULE(_core, core) {
  hetcast::define_types(core);
  hetcast::define_machines(core);
  hetcast::define_questions(core);
}
