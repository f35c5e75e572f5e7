add_library(forkjoin-facts STATIC Program.cpp)
