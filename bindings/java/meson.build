# Defines gangway_jar, which carries its native libraries. Without Java's tools it is a disabler.
java_wanted = get_option('java')
java_swig = find_program('swig', version: '>=4.5', required: java_wanted)
java_launcher = find_program('java', required: java_wanted)
gangway_jar = disabler()
if not (java_swig.found() and java_launcher.found() and add_languages('java', native: false, required: java_wanted))
  subdir_done()
endif
jni = dependency('jni', version: '>=17', required: java_wanted, disabler: true, include_type: 'system')

compile_java = [find_program('compile.sh'), '@OUTPUT@', get_option('werror') ? ['-Werror'] : []]

java_generated = custom_target(
  'java-swig',
  output: ['java_wrap.cpp', 'generated'],
  depfile: 'java_wrap.d',
  depend_files: [
    'families.py',
    'families/AlignedStorageFloat.java',
    'families/AlignedStorageFloatZeroCopy.java',
    'families/FloatResidentArray.java',
    'families/FloatZeroCopyResidentArray.java',
    'families/TexelMemory.java',
    'jni/helpers.hpp',
    'methods.py',
  ],
  command: [
    find_program('generate.sh'), '@OUTPUT1@', meson.project_source_root() / 'capi/include', java_swig,
    '-DGANGWAY_VERSION="@0@"'.format(meson.project_version()),
    '-MMD', '-MF', '@DEPFILE@', '-o', '@OUTPUT0@',
  ],
)

# libgangway is linked by path, so that the only run path is the folder that the two are unpacked into.
java_cpp = meson.get_compiler('cpp')
gangway_jni = shared_module(
  'gangway_jni',
  java_generated[0],
  'jni/completions.cpp',
  'jni/helpers.cpp',
  include_directories: public_include,
  dependencies: jni.partial_dependency(compile_args: true, includes: true),
  cpp_args: ['-fno-exceptions', '-fno-strict-aliasing'],
  gnu_symbol_visibility: 'hidden',
  link_args: [libgangway.full_path(), '-Wl,--exclude-libs,ALL'] +
    java_cpp.get_supported_link_arguments('-specs=builtin.specs', '-static-libstdc++', '-static-libgcc'),
  link_depends: libgangway,
  build_rpath: '$ORIGIN',
)

java_sources = files(
  'src/dev/gangway/AlignedIndex.java',
  'src/dev/gangway/AlignedStorage.java',
  'src/dev/gangway/BufferType.java',
  'src/dev/gangway/Completions.java',
  'src/dev/gangway/CopyEndpoint.java',
  'src/dev/gangway/CudaArray.java',
  'src/dev/gangway/CudaArray1D.java',
  'src/dev/gangway/CudaArray2D.java',
  'src/dev/gangway/CudaArray3D.java',
  'src/dev/gangway/CudaArrayDescriptor.java',
  'src/dev/gangway/CudaBuffer.java',
  'src/dev/gangway/CudaContext.java',
  'src/dev/gangway/CudaDeviceVariable.java',
  'src/dev/gangway/CudaDynArray.java',
  'src/dev/gangway/CudaEvent.java',
  'src/dev/gangway/CudaException.java',
  'src/dev/gangway/CudaKernel.java',
  'src/dev/gangway/CudaMemCpy3D.java',
  'src/dev/gangway/CudaModule.java',
  'src/dev/gangway/CudaPageLockedHostMemory.java',
  'src/dev/gangway/CudaPitchedDeviceVariable.java',
  'src/dev/gangway/CudaPtr.java',
  'src/dev/gangway/CudaResourceDesc.java',
  'src/dev/gangway/CudaRuntimeCompiler.java',
  'src/dev/gangway/CudaStream.java',
  'src/dev/gangway/CudaSurfObject.java',
  'src/dev/gangway/CudaTexObject.java',
  'src/dev/gangway/CudaTextureDescriptor.java',
  'src/dev/gangway/CustomMarshalled.java',
  'src/dev/gangway/Descriptor.java',
  'src/dev/gangway/Dim3.java',
  'src/dev/gangway/DlpackLayout.java',
  'src/dev/gangway/DlpackTensor.java',
  'src/dev/gangway/ElementType.java',
  'src/dev/gangway/Failures.java',
  'src/dev/gangway/GangwayObject.java',
  'src/dev/gangway/HybridizerFlavor.java',
  'src/dev/gangway/KernelArgument.java',
  'src/dev/gangway/Lease.java',
  'src/dev/gangway/Log.java',
  'src/dev/gangway/MemoryStats.java',
  'src/dev/gangway/NativeLibrary.java',
  'src/dev/gangway/NioBuffers.java',
  'src/dev/gangway/NvrtcException.java',
  'src/dev/gangway/RawMemory.java',
  'src/dev/gangway/ResidentArray.java',
  'src/dev/gangway/Sizes.java',
  'src/dev/gangway/Text.java',
  'src/dev/gangway/TransferCounters.java',
  'src/dev/gangway/package-info.java',
  'src/module-info.java',
)

gangway_jar = custom_target(
  'gangway-jar',
  input: [java_sources, java_generated[1], gangway_jni, libgangway],
  output: 'gangway.jar',
  command: [compile_java, '@INPUT@'],
  build_by_default: true,
)
