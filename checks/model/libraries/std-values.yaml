# Value helpers, function objects, random numbers and ways to end a program.
version: 1
library: std

types:
  - {names: [std::function, std::packaged_task], role: function}
  - {names: [std::move_only_function, std::copyable_function, std::function_ref], role: function}
  - {names: [std::plus], role: plus}
  - {names: [std::minus], role: minus}
  - {names: [std::multiplies], role: multiplies}
  - {names: [std::divides], role: divides}

functions:
  - {names: [std::forward, std::move_if_noexcept, std::as_const, std::launder], role: forwards}
  - {names: [std::ref, std::cref, std::addressof], role: address-of}
  - {names: [std::bind, std::bind_front], role: binds, body: 1}
  - {names: [std::invoke], role: calls, body: 1}
  - {names: [std::make_unique, std::make_unique_for_overwrite, std::make_shared], role: makes}
  - {names: [free], role: frees}
  - {names: [std::swap], role: swaps}
  - {names: [std::exchange], role: mutates}
  - {names: [std::min], when: {arity: 2}, role: minimum}
  - {names: [std::max], when: {arity: 2}, role: maximum}
  - {names: [std::distance], role: distance}
  - {names: [std::next], role: view-of}

  - classes: [std::mersenne_twister_engine, std::linear_congruential_engine,
              std::subtract_with_carry_engine, std::discard_block_engine,
              std::independent_bits_engine, std::shuffle_order_engine]
    names: [operator(), seed, discard]
    role: mutates
  # These draw normal deviates in pairs, and keep the second for the next call.
  - classes: [std::normal_distribution, std::lognormal_distribution, std::gamma_distribution,
              std::chi_squared_distribution, std::fisher_f_distribution,
              std::student_t_distribution, std::negative_binomial_distribution]
    names: [operator()]
    role: mutates
    subject: 1
    outputs: [receiver]
  - classes: [std::uniform_int_distribution, std::uniform_real_distribution,
              std::bernoulli_distribution, std::binomial_distribution, std::geometric_distribution,
              std::poisson_distribution, std::exponential_distribution, std::weibull_distribution,
              std::extreme_value_distribution, std::cauchy_distribution,
              std::discrete_distribution, std::piecewise_constant_distribution,
              std::piecewise_linear_distribution]
    names: [operator()]
    role: mutates
    subject: 1
  - {names: [std::generate_canonical], role: mutates}

  - {names: [exit, _Exit, quick_exit, abort, std::terminate, __assert_fail], role: exits}
  - names: [std::rethrow_exception, std::throw_with_nested]
    role: throws
