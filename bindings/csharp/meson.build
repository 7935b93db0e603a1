dotnet = find_program('dotnet', required: get_option('csharp'))
csharp_swig = find_program('swig', version: '>=4.5', required: get_option('csharp'))
csharp_enabled = dotnet.found() and csharp_swig.found()
summary('C#', csharp_enabled, bool_yn: true)
if not csharp_enabled
  subdir_done()
endif

csharp_configured = [
  configure_file(input: 'Build.cs.in', output: 'Build.g.cs', configuration: {'VERSION': meson.project_version()}),
]
foreach suffix : ['double_zerocopy', 'double', 'float', 'int']
  csharp_configured += configure_file(
    input: 'Hybridizer/AlignedStorage.cs.in',
    output: f'alignedstorage_@suffix@.g.cs',
    configuration: {'NAME': f'alignedstorage_@suffix@', 'T': suffix.split('_')[0]},
  )
endforeach
csharp_headers = meson.project_source_root() / 'capi/include'
csharp_generated = [
  custom_target(
    output: 'VectorTypes.g.cs',
    input: 'vector_types.py',
    command: [find_program('python3'), '@INPUT@', '@OUTPUT@'],
  ),
  custom_target(
    output: 'Native.g.cs',
    input: '../swig/csharp.py',
    command: [find_program('python3'), '@INPUT@', csharp_swig, csharp_headers, '@OUTPUT@'],
    depend_files: [swig_api, public_headers] + files(
      '../swig/csharp.i',
      '../swig/csharp_handles.i',
      '../swig/csharp_members.i',
      '../swig/csharp_types.i',
    ),
  ),
]

# Builds the project that is a target's input into the target's folder. Such a target names its
# sources in depend_files, and one that imports client.props has `depends: csharp_library`.
dotnet_build = [
  dotnet, 'build', '@INPUT@', '--output', '@OUTDIR@', '--configuration', 'Release', '--verbosity', 'quiet',
  '--disable-build-servers', '--artifacts-path', meson.project_build_root() / 'dotnet',
  '-property:GangwayBuild=' + meson.current_build_dir(),
  '-property:TreatWarningsAsErrors=' + get_option('werror').to_string(),
]
csharp_props = files('client.props', 'common.props')

csharp_library = custom_target(
  'csharp-library',
  input: 'Gangway.csproj',
  output: 'Gangway.dll',
  command: dotnet_build,
  depends: csharp_generated,
  depend_files: csharp_props + csharp_configured + files(
    'Gangway/ArrayObject.cs',
    'Gangway/Box.cs',
    'Gangway/BufferObject.cs',
    'Gangway/CudaDynArray.cs',
    'Gangway/DLPack.cs',
    'Gangway/Device.cs',
    'Gangway/DeviceLostException.cs',
    'Gangway/DeviceMemory.cs',
    'Gangway/KernelArgument.cs',
    'Gangway/Library.cs',
    'Gangway/NativeObject.cs',
    'Gangway/PinnedMemory.cs',
    'Gangway/ResidentArray.cs',
    'Hybridizer/AlignedStorage.cs',
    'Hybridizer/Attributes.cs',
    'Hybridizer/Enums.cs',
    'Hybridizer/Interfaces.cs',
    'Hybridizer/Intrinsics.cs',
    'Hybridizer/ResidentArrays.cs',
    'Interop/Collector.cs',
    'Interop/CurrentDevice.cs',
    'Interop/Element.cs',
    'Interop/Endpoint.cs',
    'Interop/Guard.cs',
    'Interop/Handles.cs',
    'Interop/HostView.cs',
    'Interop/KeptMemory.cs',
    'Interop/Loader.cs',
    'Interop/Status.cs',
    'Interop/Text.cs',
    'Interop/Transfer.cs',
    'ManagedCuda/BasicTypes/ArrayDescriptors.cs',
    'ManagedCuda/BasicTypes/CUResult.cs',
    'ManagedCuda/BasicTypes/CudaResourceDesc.cs',
    'ManagedCuda/BasicTypes/CudaTextureDescriptor.cs',
    'ManagedCuda/BasicTypes/Enums.cs',
    'ManagedCuda/BasicTypes/RawValues.cs',
    'ManagedCuda/BasicTypes/SizeT.cs',
    'ManagedCuda/CudaArray1D.cs',
    'ManagedCuda/CudaArray2D.cs',
    'ManagedCuda/CudaArray3D.cs',
    'ManagedCuda/CudaContext.Memory.cs',
    'ManagedCuda/CudaContext.Modules.cs',
    'ManagedCuda/CudaContext.cs',
    'ManagedCuda/CudaDeviceProperties.cs',
    'ManagedCuda/CudaDeviceVariable.Copies.cs',
    'ManagedCuda/CudaDeviceVariable.cs',
    'ManagedCuda/CudaEvent.cs',
    'ManagedCuda/CudaException.cs',
    'ManagedCuda/CudaKernel.Constructors.cs',
    'ManagedCuda/CudaKernel.cs',
    'ManagedCuda/CudaPageLockedHostMemory.cs',
    'ManagedCuda/CudaPitchedDeviceVariable.cs',
    'ManagedCuda/CudaStopWatch.cs',
    'ManagedCuda/CudaStream.cs',
    'ManagedCuda/CudaSurfObject.cs',
    'ManagedCuda/CudaTexObject.cs',
    'ManagedCuda/NVRTC/CudaRuntimeCompiler.cs',
    'ManagedCuda/NVRTC/NVRTCException.cs',
    'ManagedCuda/NVRTC/nvrtcResult.cs',
    'ManagedCuda/NumChannels.cs',
    'ManagedCuda/VectorTypes/Complex.cs',
    'ManagedCuda/VectorTypes/Interfaces.cs',
    'ManagedCuda/VectorTypes/dim3.cs',
  ),
  build_by_default: true,
)

# What a program in the build tree needs to find the native library.
csharp_env = {'GANGWAY_LIBRARY': libgangway.full_path()}
