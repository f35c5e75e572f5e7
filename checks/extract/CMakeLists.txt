add_library(forkjoin-extract STATIC
  Annotations.cpp CallSite.cpp Capabilities.cpp Catalog.cpp Extract.cpp
  FactsBuilder.cpp FunctionTables.cpp Names.cpp Roots.cpp Symbols.cpp Types.cpp Walk.cpp
  CaptureRepairs.cpp DirectiveRepairs.cpp ForkRepairs.cpp IgnoredPragmas.cpp
  Accessors.cpp Callables.cpp Calls.cpp Containers.cpp Destruction.cpp
  Expressions.cpp Functions.cpp LibraryCalls.cpp
  LibraryTypes.cpp Locks.cpp Loops.cpp Nodes.cpp Objects.cpp OpenMP.cpp
  OpenMPData.cpp OpenMPLoops.cpp
  Operators.cpp Outputs.cpp Parameters.cpp PoolSizes.cpp
  Primitives.cpp Statements.cpp Variables.cpp)
target_link_libraries(forkjoin-extract PUBLIC forkjoin-facts forkjoin-model)
# Clang's headers take longer to parse than all of this code.
set_target_properties(forkjoin-extract PROPERTIES
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
