# Defines gangway_jar, which carries its native libraries. Without Java's tools it is a disabler.
java_wanted = get_option('java')
java_swig = find_program('swig', version: '>=4.5', required: java_wanted)
java_launcher = find_program('java', required: java_wanted)
gangway_jar = disabler()
if not (java_swig.found() and java_launcher.found())
  subdir_done()
elif meson.is_cross_build()
  # This makes only the JNI library. Its cross file puts jni.h on the include path.
  jni = declare_dependency()
elif add_languages('java', native: false, required: java_wanted)
  jni = dependency('jni', version: '>=17', required: java_wanted, disabler: true, include_type: 'system')
else
  subdir_done()
endif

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
gangway_jni = shared_module(
  'gangway_jni',
  java_generated[0],
  'jni/completions.cpp',
  'jni/helpers.cpp',
  include_directories: public_include,
  dependencies: jni.partial_dependency(compile_args: true, includes: true),
  cpp_args: ['-fno-exceptions', '-fno-strict-aliasing'],
  gnu_symbol_visibility: 'hidden',
  link_args: [libgangway.full_path(), '-Wl,--exclude-libs,ALL'] + self_contained,
  link_depends: libgangway,
  kwargs: windows ? {'name_prefix': ''} : {'build_rpath': '$ORIGIN'},
)
if meson.is_cross_build()
  subdir_done()
endif

gangway_jar = custom_target(
  'gangway-jar',
  input: [java_generated[1], gangway_jni, libgangway],
  output: 'gangway.jar',
  depfile: 'gangway.jar.d',
  command: [compile_java, meson.current_source_dir() / 'src', '@INPUT@'],
  build_by_default: true,
)
