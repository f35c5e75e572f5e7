# The serial algorithms, and the C functions that write through a pointer.
version: 1
library: std

functions:
  - {names: [std::move], when: {arity: 1}, role: forwards}
  - names: [std::fill, std::fill_n, std::iota, std::generate, std::generate_n, std::sort,
            std::stable_sort, std::partial_sort, std::nth_element, std::inplace_merge,
            std::partition, std::stable_partition, std::reverse, std::rotate, std::unique,
            std::remove, std::remove_if, std::replace, std::replace_if, std::make_heap,
            std::push_heap, std::pop_heap, std::sort_heap, std::next_permutation,
            std::prev_permutation]
    role: overwrites
  - {names: [std::transform], when: {arity: 5}, role: overwrites, subject: 4}
  - names: [std::transform, std::copy, std::copy_n, std::copy_if, std::move, std::partial_sum,
            std::inclusive_scan, std::exclusive_scan]
    role: overwrites
    subject: 3
  - names: [std::merge, std::set_union, std::set_intersection, std::set_difference,
            std::set_symmetric_difference]
    role: overwrites
    subject: 5
  - names: [std::reverse_copy, std::unique_copy, std::remove_copy, std::remove_copy_if,
            std::replace_copy, std::replace_copy_if, std::adjacent_difference,
            std::uninitialized_copy, std::uninitialized_copy_n, std::uninitialized_move]
    role: overwrites
    subject: 3
  - {names: [std::uninitialized_fill, std::uninitialized_fill_n, std::to_chars], role: overwrites}
  - {names: [std::iter_swap], role: none, outputs: [1, 2]}
  - {names: [std::from_chars], role: none, outputs: [3]}
  # The engine is what tasks tend to share.
  - {names: [std::shuffle, std::sample], role: mutates, subject: last}
  - names: [std::for_each, std::for_each_n, std::accumulate, std::reduce, std::transform_reduce,
            std::inner_product, std::all_of, std::any_of, std::none_of, std::count_if,
            std::find_if, std::find_if_not, std::min_element, std::max_element,
            std::minmax_element, std::lower_bound, std::upper_bound, std::equal_range,
            std::binary_search, std::partition_point, std::is_sorted, std::equal, std::mismatch,
            std::adjacent_find, std::find, std::search, std::find_end, std::find_first_of]
    role: calls-for-each
    first: 1
    last: 2
  - {names: [bsearch], role: calls-for-each}

  - {names: [memset, memcpy, memmove, strncpy], role: overwrites, last: 3}
  - names: [strcpy, strcat, strncat, strxfrm, sprintf, snprintf, vsprintf, vsnprintf, swprintf,
            wcscpy, wcsncpy, wmemcpy, wmemset, mbstowcs, wcstombs, strftime, qsort, mktime, time,
            timespec_get]
    role: overwrites
  - names: [modf, modff, frexp, frexpf, std::modf, std::frexp, strtol, strtoll, strtoul, strtoull,
            strtod, strtof, strtold]
    role: none
    outputs: [2]
  - {names: [remquo, remquof, sscanf, swscanf], role: none, outputs: [3]}

  # The functions of one row share a static object. rand is left out, since glibc locks its state.
  - {names: [strtok], role: keeps-state}
  - {names: [localtime, gmtime, ctime], role: keeps-state}
  - {names: [asctime], role: keeps-state}
