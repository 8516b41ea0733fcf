# The core has no globals, so this module's own copy of it can work on the real module's inputs.
latch_add_lua_module(bench_native native.c)
target_link_libraries(bench_native PRIVATE latch_module_core)
set_target_properties(bench_native PROPERTIES INTERPROCEDURAL_OPTIMIZATION_RELEASE ${LATCH_LTO})
