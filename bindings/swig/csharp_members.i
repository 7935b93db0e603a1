// The public members that only forward. A plain function becomes one with no line here: its first
// parameter is a handle, and csharp_types.i gives each of the others a `member` type.
//
//   gw_stream_query(stream, int32_t* done)          bool Query(); several outputs make a tuple
//   gw_device_get_name(device, const char** name)   string Name { get; }; a set_name would be its setter
//   gw_resident_refresh(resident, side, stream)     RefreshHost and RefreshDevice, with or without a stream
//
// The first paragraph of the header's comment is the member's documentation. This file lists the exceptions.

// The class that gets a kind's members, or one function's, in place of the kind's base class.
%feature("face", "record Gangway.Device") DeviceObject;
%feature("face", "class Gangway.ResidentArray<T>") ResidentObject;
%feature("face", "class ManagedCuda.CudaSurfObject") SurfaceObject;
%feature("face", "class ManagedCuda.CudaTexObject") TextureObject;
%feature("face", "class ManagedCuda.CudaStream") StreamObject;
%feature("face", "class ManagedCuda.CudaEvent") EventObject;
%feature("face", "class ManagedCuda.NVRTC.CudaRuntimeCompiler") ProgramObject;
%feature("face", "class ManagedCuda.CudaKernel") KernelObject;
%feature("face", "class Gangway.PinnedMemory<T>") gw_buffer_get_host_waits;

// A released name that is not the C one. An attribute declares a parameter anew.
%feature("member", "Synchronize") gw_device_wait;
%feature("member", "Synchronize") gw_stream_wait;
%feature("member", "Synchronize") gw_event_wait;
%feature("member", "UnMap") gw_graphics_unmap;
%feature("member", "Refresh") gw_resident_refresh_range;
%feature("member", "GetLogAsString") gw_program_get_log;
%feature("member", "WaitEvent", event="CudaEvent cudaEvent") gw_stream_follow;
%feature("member", "Record", stream="CudaStream stream") gw_event_record;
%feature("member", "SetPoolCap", memory="MemoryKind kind") gw_memory_set_pool_cap;
%feature("member", "AddNameExpression", expression="string nameExpression") gw_program_add_name_expression;
%feature("member", "GetLoweredName", expression="string nameExpression") gw_program_get_lowered_name;

// No member, because a hand-written one does more than forward.
%feature("internal") gw_device_set_current;
%feature("internal") gw_device_push_current;
%feature("internal") gw_device_retain;
%feature("internal") gw_device_release;
%feature("internal") gw_device_get_compiler_version;
%feature("internal") gw_device_get_compiler_architectures;
%feature("internal") gw_memory_set_limit;
%feature("internal") gw_kernel_get_name;
%feature("internal") gw_array_save_npy;
%feature("internal") gw_graph_add_node;
%feature("internal") gw_graph_set_node;
%feature("internal") gw_graph_add_dependency;
%feature("internal") gw_graph_remove_dependency;
%feature("internal") gw_graph_disable_node;
%feature("internal") gw_graph_enable_node;
%feature("internal") gw_graph_is_node_enabled;
%feature("internal") gw_graph_get_dependency_count;
%feature("internal") gw_graph_get_dependency;
%feature("internal") gw_graph_update;
%feature("internal") gw_graph_instantiate;
%feature("internal") gw_kernel_set_max_dynamic_shared;
%feature("internal") gw_kernel_get_occupancy;
%feature("internal") gw_module_get_kernel_names;
%feature("internal") gw_stream_get_id;
%feature("internal") gw_linker_set_option;
%feature("internal") gw_linker_get_option;
%feature("internal") gw_linker_link;
%feature("internal") gw_linker_get_image;
%feature("internal") gw_linker_get_info_log;
%feature("internal") gw_linker_get_error_log;
%feature("internal") gw_linker_get_wall_time;
%feature("internal") gw_graphics_set_map_flags;
%feature("internal") gw_graphics_unregister;
