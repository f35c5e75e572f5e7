# The C++ parallel algorithms. libstdc++ runs them on oneTBB.
version: 1
library: std::execution
scheduler: oneTBB
steals: true
words:
  reduce: std::transform_reduce
  parallel-for: std::for_each

functions:
  - names: [std::for_each]
    when:
      argument: 1
      types: [__pstl::execution::parallel_policy, __pstl::execution::parallel_unsequenced_policy,
              std::execution::parallel_policy, std::execution::parallel_unsequenced_policy]
    role: parallel-for
    first: 2
    last: 3
    body: 4
    terminates: true
  - names: [std::reduce]
    when:
      argument: 1
      types: [__pstl::execution::parallel_policy, __pstl::execution::parallel_unsequenced_policy,
              std::execution::parallel_policy, std::execution::parallel_unsequenced_policy]
    role: parallel-reduce
    first: 2
    last: 3
    identity: 4
    combine: 5
    body: none
    identity-used-once: true
    terminates: true
  - names: [std::transform_reduce]
    when:
      arity: 6
      argument: 1
      types: [__pstl::execution::parallel_policy, __pstl::execution::parallel_unsequenced_policy,
              std::execution::parallel_policy, std::execution::parallel_unsequenced_policy]
    role: parallel-reduce
    first: 2
    last: 3
    identity: 4
    combine: 5
    body: 6
    identity-used-once: true
    terminates: true
  # Over two sequences.
  - names: [std::transform_reduce]
    when:
      argument: 1
      types: [__pstl::execution::parallel_policy, __pstl::execution::parallel_unsequenced_policy,
              std::execution::parallel_policy, std::execution::parallel_unsequenced_policy]
    role: parallel-reduce
    first: 2
    last: 3
    identity: 5
    combine: 6
    identity-used-once: true
    terminates: true
  - names: [std::inclusive_scan, std::transform_inclusive_scan]
    when:
      argument: 1
      types: [__pstl::execution::parallel_policy, __pstl::execution::parallel_unsequenced_policy,
              std::execution::parallel_policy, std::execution::parallel_unsequenced_policy]
    role: parallel-reduce
    first: 2
    last: 3
    combine: 5
    terminates: true
  - names: [std::exclusive_scan, std::transform_exclusive_scan]
    when:
      argument: 1
      types: [__pstl::execution::parallel_policy, __pstl::execution::parallel_unsequenced_policy,
              std::execution::parallel_policy, std::execution::parallel_unsequenced_policy]
    role: parallel-reduce
    first: 2
    last: 3
    identity: 5
    combine: 6
    identity-used-once: true
    terminates: true
  # The body, if there is one, is given each element.
  - names: [std::transform, std::all_of, std::any_of, std::none_of, std::count_if, std::find_if,
            std::find_if_not, std::copy_if, std::remove_if, std::remove_copy_if, std::replace_if,
            std::replace_copy_if, std::partition, std::stable_partition, std::partition_copy,
            std::is_partitioned]
    when:
      argument: 1
      types: [__pstl::execution::parallel_policy, __pstl::execution::parallel_unsequenced_policy,
              std::execution::parallel_policy, std::execution::parallel_unsequenced_policy]
    role: parallel-for
    first: 2
    last: 3
    terminates: true
  - names: [std::for_each_n, std::generate, std::generate_n, std::sort, std::stable_sort,
            std::partial_sort, std::partial_sort_copy, std::nth_element, std::is_sorted,
            std::is_sorted_until, std::merge, std::inplace_merge, std::min_element,
            std::max_element, std::minmax_element, std::unique, std::unique_copy, std::equal,
            std::mismatch, std::adjacent_find, std::adjacent_difference, std::search,
            std::search_n, std::find_end, std::find_first_of, std::includes, std::set_union,
            std::set_intersection, std::set_difference, std::set_symmetric_difference,
            std::lexicographical_compare, std::is_heap, std::is_heap_until]
    when:
      argument: 1
      types: [__pstl::execution::parallel_policy, __pstl::execution::parallel_unsequenced_policy,
              std::execution::parallel_policy, std::execution::parallel_unsequenced_policy]
    role: parallel-for
    terminates: true
  - names: [std::copy, std::copy_n, std::move, std::fill, std::fill_n, std::find, std::count,
            std::remove, std::remove_copy, std::replace, std::replace_copy, std::reverse,
            std::reverse_copy, std::rotate, std::rotate_copy, std::swap_ranges,
            std::uninitialized_copy, std::uninitialized_copy_n, std::uninitialized_move,
            std::uninitialized_fill, std::uninitialized_fill_n]
    when:
      argument: 1
      types: [__pstl::execution::parallel_policy, __pstl::execution::parallel_unsequenced_policy,
              std::execution::parallel_policy, std::execution::parallel_unsequenced_policy]
    role: parallel-for
    body: none
    terminates: true
  # A serial policy shifts the arguments, so the rows for the plain forms must not apply.
  - names: [std::transform, std::copy, std::copy_n, std::copy_if, std::move, std::fill,
            std::fill_n, std::generate, std::generate_n, std::sort, std::stable_sort,
            std::partial_sort, std::nth_element, std::remove, std::remove_if, std::replace,
            std::replace_if, std::partition, std::stable_partition, std::unique, std::reverse,
            std::rotate, std::inplace_merge, std::merge, std::inclusive_scan, std::exclusive_scan,
            std::set_union, std::set_intersection, std::set_difference,
            std::set_symmetric_difference, std::reverse_copy, std::unique_copy, std::remove_copy,
            std::remove_copy_if, std::replace_copy, std::replace_copy_if, std::adjacent_difference,
            std::uninitialized_copy, std::uninitialized_copy_n, std::uninitialized_move,
            std::uninitialized_fill, std::uninitialized_fill_n]
    when:
      argument: 1
      types: [__pstl::execution::sequenced_policy, __pstl::execution::unsequenced_policy,
              std::execution::sequenced_policy, std::execution::unsequenced_policy]
    role: calls-for-each
