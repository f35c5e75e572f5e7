add_library(forkjoin-model STATIC Model.cpp)
