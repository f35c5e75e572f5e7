add_library(forkjoin-summary STATIC CallGraph.cpp Gap.cpp)
target_link_libraries(forkjoin-summary PUBLIC forkjoin-symbolic forkjoin-pools)
