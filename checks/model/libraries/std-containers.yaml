# The C++ containers, strings and views.
version: 1
library: std

types:
  - names: [std::span, std::basic_string_view, std::initializer_list,
            std::shared_ptr, std::__shared_ptr, std::__shared_ptr_access,
            std::reference_wrapper, std::move_iterator,
            __gnu_cxx::__normal_iterator, std::_Deque_iterator, std::_List_iterator,
            std::_List_const_iterator, std::_Fwd_list_iterator, std::_Fwd_list_const_iterator,
            std::_Rb_tree_iterator, std::_Rb_tree_const_iterator, std::__detail::_Node_iterator,
            std::__detail::_Node_const_iterator, std::__detail::_Node_iterator_base]
    role: view
  # libc++
  - names: [std::__wrap_iter, std::__bounded_iter, std::__deque_iterator, std::__list_iterator,
            std::__list_const_iterator, std::__forward_list_iterator,
            std::__forward_list_const_iterator, std::__map_iterator, std::__map_const_iterator,
            std::__tree_iterator, std::__tree_const_iterator, std::__hash_map_iterator,
            std::__hash_map_const_iterator, std::__hash_iterator, std::__hash_const_iterator]
    role: view
  - {names: [std::unique_ptr], role: owner}
  - names: [std::_Bit_reference, std::bitset::reference, std::__bit_reference]
    role: reference

functions:
  - classes: [std::vector]
    names: ['operator[]', at]
    when: {element: bool}
    role: bit-of
  - {classes: [std::bitset], names: ['operator[]'], role: bit-of}
  - {classes: [std::bitset], names: [set, reset, flip], role: mutates}
  - {classes: [std::bitset], names: [test, count, any, all, none], role: reads}

  - classes: [std::vector, std::deque, std::array, std::basic_string, std::valarray, std::span,
              std::basic_string_view]
    names: ['operator[]', at, front]
    role: element-of
  - classes: [std::vector, std::deque, std::array, std::basic_string, std::span,
              std::basic_string_view, std::initializer_list, std::list, std::forward_list,
              std::map, std::multimap, std::set, std::multiset, std::unordered_map,
              std::unordered_multimap, std::unordered_set, std::unordered_multiset]
    names: [begin, cbegin, data, c_str]
    role: view-of
  - classes: [std::vector, std::deque, std::array, std::basic_string, std::span,
              std::basic_string_view, std::initializer_list, std::list, std::forward_list,
              std::map, std::multimap, std::set, std::multiset, std::unordered_map,
              std::unordered_multimap, std::unordered_set, std::unordered_multiset]
    names: [end, cend]
    role: end-of
  - {classes: [std::span], names: [first], when: {arity: 1}, role: prefix-of}
  - {classes: [std::span], names: [last], when: {arity: 1}, role: suffix-of}
  - {classes: [std::span], names: [subspan], when: {arity: 2}, role: slice-of}
  - {classes: [std::basic_string_view], names: [substr], role: slice-of}
  - {classes: [std::unique_ptr, std::shared_ptr], names: [get], role: view-of}
  - {classes: [std::reference_wrapper], names: [get], role: element-of}
  - {classes: [std::unique_ptr, std::shared_ptr], names: [reset], role: removes}
  - {classes: [std::unique_ptr], names: [release], role: detach}
  - classes: [std::vector, std::deque, std::array, std::basic_string, std::valarray, std::span,
              std::basic_string_view, std::initializer_list, std::list, std::map, std::multimap,
              std::set, std::multiset, std::unordered_map, std::unordered_multimap,
              std::unordered_set, std::unordered_multiset, std::queue, std::stack,
              std::priority_queue]
    names: [size, length]
    role: size-of
  - classes: [std::vector, std::deque, std::array, std::basic_string, std::span,
              std::basic_string_view, std::list, std::forward_list, std::map, std::multimap,
              std::set, std::multiset, std::unordered_map, std::unordered_multimap,
              std::unordered_set, std::unordered_multiset, std::queue, std::stack,
              std::priority_queue]
    names: [empty]
    role: is-empty
  - {classes: [std::optional], names: [has_value, operator bool], role: size-of}
  - {classes: [std::optional], names: ['operator*', value], role: element-of}
  - {classes: [std::optional], names: [operator->], role: view-of}
  - {names: [std::get], role: element-of}
  - {classes: [std::basic_string], names: [operator basic_string_view], role: view-of}
  - {names: [std::begin, std::cbegin, std::data], role: view-of}
  - {names: [std::end, std::cend], role: end-of}
  - {names: [std::size, std::ssize], role: size-of}
  - {names: [std::empty], role: is-empty}

  - {classes: [std::map, std::unordered_map], names: ['operator[]'], role: inserts}
  - classes: [std::map, std::multimap, std::set, std::multiset, std::unordered_map,
              std::unordered_multimap, std::unordered_set, std::unordered_multiset]
    names: [find]
    role: view-of
  - {classes: [std::map, std::unordered_map], names: [at], role: element-of}
  - classes: [std::map, std::multimap, std::set, std::multiset, std::unordered_map,
              std::unordered_multimap, std::unordered_set, std::unordered_multiset]
    names: [count, contains, lower_bound, upper_bound, equal_range]
    role: reads
  - classes: [std::vector, std::deque, std::list, std::basic_string, std::queue, std::stack,
              std::priority_queue]
    names: [back, top, capacity]
    role: reads
  - {classes: [std::list, std::forward_list, std::queue], names: [front], role: reads}
  - {classes: [std::basic_string], names: [find, rfind, substr, compare], role: reads}

  - classes: [std::vector, std::deque, std::list, std::forward_list]
    names: [emplace_back, emplace_front]
    role: emplaces
  - classes: [std::queue, std::stack, std::priority_queue, std::optional]
    names: [emplace]
    role: emplaces
  - classes: [std::vector, std::deque, std::list, std::forward_list, std::basic_string]
    names: [push_back, push_front, insert, emplace]
    role: appends
  - classes: [std::vector, std::deque, std::list, std::forward_list, std::basic_string]
    names: [pop_back, pop_front, erase, clear]
    role: removes
  - classes: [std::vector, std::deque, std::list, std::forward_list, std::basic_string]
    names: [resize, reserve, shrink_to_fit, assign]
    role: mutates
  - classes: [std::list, std::forward_list]
    names: [splice, splice_after, insert_after, emplace_after, erase_after, merge, remove,
            remove_if, reverse, sort, unique]
    role: mutates
  - {classes: [std::basic_string], names: [append, operator+=], role: appends}
  - {classes: [std::basic_string], names: [replace], role: mutates}
  - classes: [std::map, std::multimap, std::set, std::multiset, std::unordered_map,
              std::unordered_multimap, std::unordered_set, std::unordered_multiset]
    names: [insert, insert_or_assign, emplace, emplace_hint, try_emplace]
    role: appends
  - classes: [std::map, std::multimap, std::set, std::multiset, std::unordered_map,
              std::unordered_multimap, std::unordered_set, std::unordered_multiset]
    names: [erase, clear]
    role: removes
  - classes: [std::map, std::multimap, std::set, std::multiset, std::unordered_map,
              std::unordered_multimap, std::unordered_set, std::unordered_multiset]
    names: [extract, merge, reserve, rehash]
    role: mutates
  - {classes: [std::queue, std::stack, std::priority_queue], names: [push], role: appends}
  - {classes: [std::queue, std::stack, std::priority_queue], names: [pop], role: removes}
  - {classes: [std::optional, std::any], names: [reset], role: removes}
  - {classes: [std::array, std::valarray], names: [fill, resize], role: mutates}
  - classes: [std::vector, std::deque, std::list, std::forward_list, std::basic_string, std::map,
              std::multimap, std::set, std::multiset, std::unordered_map, std::unordered_multimap,
              std::unordered_set, std::unordered_multiset, std::array, std::valarray, std::optional,
              std::variant, std::any, std::queue, std::stack, std::priority_queue, std::pair,
              std::tuple, std::unique_ptr, std::shared_ptr, std::function]
    names: [swap]
    role: swaps
  - {classes: [std::variant, std::any], names: [emplace], role: mutates}
  - names: [std::erase, std::erase_if, std::back_inserter, std::front_inserter, std::inserter]
    role: mutates
