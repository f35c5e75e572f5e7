# Kokkos. A View needs no rows, since its declarations show that its copies share their elements.
version: 1
library: Kokkos
namespaces: [Kokkos]
words:
  reduce: Kokkos::parallel_reduce
  parallel-for: Kokkos::parallel_for
  flatten: Kokkos::MDRangePolicy

functions:
  # A label may come first. Each task of a reduction or a scan has a partial result of its own.
  - names: [Kokkos::parallel_for, Kokkos::parallel_reduce, Kokkos::parallel_scan]
    when: {argument: 1, types: [std::basic_string]}
    role: parallel-for
    first: 2
    body: 3
  - names: [Kokkos::parallel_for, Kokkos::parallel_reduce, Kokkos::parallel_scan]
    role: parallel-for
    first: 1
    body: 2
  - {names: [Kokkos::atomic_assign], role: atomic-store}
  - names: [Kokkos::atomic_add, Kokkos::atomic_sub, Kokkos::atomic_increment,
            Kokkos::atomic_decrement, Kokkos::atomic_fetch_add, Kokkos::atomic_fetch_sub,
            Kokkos::atomic_fetch_max, Kokkos::atomic_fetch_min, Kokkos::atomic_fetch_or,
            Kokkos::atomic_fetch_and, Kokkos::atomic_exchange, Kokkos::atomic_compare_exchange]
    role: atomic-claim
  - {names: [Kokkos::atomic_compare_exchange_strong], role: compare-exchange}
