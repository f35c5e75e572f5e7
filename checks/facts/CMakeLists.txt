add_library(forkjoin-facts STATIC Dump.cpp Program.cpp Serialize.cpp)
