// Measures a step at a known place, with handles that free themselves and errors that throw.
//
//     c++ -std=c++11 raii.cpp $(pkg-config --cflags --libs jumpfit) -o raii
#include <jumpfit/jumpfit.h>

#include <cmath>
#include <iostream>
#include <memory>
#include <random>
#include <stdexcept>
#include <vector>

namespace {

template <class T> using Handle = std::unique_ptr<T, void (*)(T *)>;

void check(jumpfit_status status) {
    if (status != JUMPFIT_OK)
        throw std::runtime_error(jumpfit_error_message());
}

// Every call that makes a handle stores it in its last argument.
template <class T, class Create, class... Arguments>
Handle<T> make(void (*release)(T *), Create create, Arguments... arguments) {
    T *made = nullptr;
    check(create(arguments..., &made));
    return Handle<T>(made, release);
}

} // namespace

int main() try {
    const double cutoff = 6;
    std::mt19937 random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp): the same noise on every run
    std::normal_distribution<double> noise(0, 0.1);
    std::vector<double> x, y;
    for (int i = 0; i < 500; i++) {
        x.push_back(i / 50.0);
        y.push_back(std::sin(x.back()) + (x.back() >= cutoff ? 2 : 0) + noise(random));
    }

    const auto series =
        make(jumpfit_series_free, jumpfit_series_create, x.data(), y.data(), nullptr, x.size());
    const auto options = make(jumpfit_options_free, jumpfit_options_create);
    check(jumpfit_options_set_positions(options.get(), &cutoff, 1));
    const auto curve = make(jumpfit_spline_free, jumpfit_fit, series.get(), options.get());

    std::cout << "step at " << cutoff << ": " << jumpfit_spline_sizes(curve.get())[0] << " +- "
              << jumpfit_spline_size_errors(curve.get())[0] << '\n';
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
