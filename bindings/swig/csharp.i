// The C# binding. In namespace Gangway it generates:
//   Imports   the C functions as they are, imported straight from libgangway
//   Native    the same with typed handles, which keep their objects alive, and exceptions for statuses
//   gw_*      the descriptors and enumerations
//   *Handle   a typed handle, and
//   *Object   a base class, for each handle kind
// csharp.py runs SWIG on this file, and adds the public members of csharp_members.i from SWIG's parse tree.
%module(imclassname="Imports") Native

// The warning is about exceptions from SWIG's C++ wrapper, which C# does not use.
#pragma SWIG nowarn=844

%pragma(csharp) moduleclassmodifiers="internal static unsafe partial class"
%csmethodmodifiers "internal";

%include "csharp_types.i"
%include "csharp_handles.i"
%include "csharp_members.i"

%include "api.i"
