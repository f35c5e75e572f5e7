# OpenMP's run-time API. The directives are not calls, and have no rows.
version: 1
library: OpenMP
words:
  reduce: reduction
  parallel-for: '#pragma omp parallel for'
  flatten: collapse(2)
  join: '#pragma omp taskwait'
  per-worker: threadprivate

functions:
  - {names: [omp_get_thread_num], role: worker-index}
  - {names: [omp_get_team_num], role: team-index}
  - {names: [omp_get_num_threads], role: team-size}
  - {names: [omp_get_max_threads, omp_get_num_teams], role: worker-count}
  - {names: [omp_in_parallel, omp_get_level, omp_get_active_level], role: in-parallel}
  - {names: [omp_set_lock, omp_set_nest_lock], role: lock}
  - {names: [omp_test_lock, omp_test_nest_lock], role: try-lock, success: nonzero}
  - {names: [omp_init_lock, omp_init_nest_lock, omp_init_lock_with_hint, omp_init_nest_lock_with_hint,
             omp_destroy_lock, omp_destroy_nest_lock], role: sets-up-lock}
  - {names: [omp_unset_lock, omp_unset_nest_lock], role: unlock}
