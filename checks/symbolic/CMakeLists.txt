add_library(forkjoin-symbolic STATIC
  AccessPath.cpp Arithmetic.cpp Memory.cpp Term.cpp TermPrinter.cpp Witness.cpp)
target_link_libraries(forkjoin-symbolic PUBLIC forkjoin-facts)
