// The Java binding. It generates the JNI library and, in package dev.gangway:
//   Api       the C functions under their own names, which throw and return their scalar output
//   Gw*       the descriptors
//   *Handle   a base class for each handle kind
// and, in public, the enumerations and the element families.
%module(jniclassname="Jni") Api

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

// Prepares a class with no counterpart in C: give it a javabody, then declare it as an empty struct.
%define %gw_class(MODIFIERS, NAME, BASE)
%typemap(javaclassmodifiers) NAME MODIFIERS
%typemap(javabase) NAME #BASE
%typemap(javaimports) NAME
  "import java.lang.invoke.MethodHandle;\nimport java.lang.ref.Reference;\nimport java.nio.*;"
%nodefaultctor NAME;
%enddef

%include "java_enums.i"
%include "java_calls.i"
%include "java_descriptors.i"
%include "java_handles.i"

%include "api.i"
%include "jni/helpers.hpp"

%include "java_families.i"
