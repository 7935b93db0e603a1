// The Java binding. It generates the JNI library and, in package dev.gangway:
//   *Handle   a base class for each handle kind, with a method for each of the kind's C functions
//   Gangway   the functions of the library as a whole, as static methods
//   Api       the constructors and the other functions that take no object, under their C names
//   Gw*       the descriptors
// and the enumerations.
//
// A new C function needs no line here. gw_stream_get_depth(gw_stream, uint32_t* depth) becomes
// `int CudaStream.getDepth()`, with the header's comment as its Javadoc. A method is package-private if it
// shows a descriptor, raw bytes or a private enumeration, and a type that no typemap knows fails the build.
// java_names.i holds the exceptions: released names, and what is hidden.
%module(jniclassname="Jni") Build

%{
#include "jni/helpers.hpp"
#include "jni/marshal.hpp"
%}

%pragma(java) moduleclassmodifiers="final class"
%pragma(java) constantsmodifiers="interface"
%pragma(java) jniclassclassmodifiers="final class"
%pragma(java) jniclasscode=%{
  static {
    NativeLibrary.load();
  }
%}

%javaconst(1);
%constant const char* VERSION = GANGWAY_VERSION;

// No class holds a C pointer, so none needs SWIG's proxy machinery.
%nodefaultdtor;
%typemap(javafinalize) SWIGTYPE ""
%typemap(javadestruct) SWIGTYPE ""

// The headers give the types. Their functions come back below as methods, and their handles as classes.
%define %gw_handle(NOUN, CLASS)
%enddef
%ignore GW_ALL;
%rename("$ignore", %$isfunction) "";
%include "java_enums.i"
%include "java_descriptors.i"
%include "api.i"
%rename("%s", %$isfunction) "";

%include "java_calls.i"
%include "java_names.i"
%feature("doxygen:notranslate");
%include "java_methods.i"  // Written by bindings/java/methods.py.
%include "java_handles.i"
