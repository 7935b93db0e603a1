// A class for each handle kind. Api takes the object rather than its number, so the compiler checks the
// kind, and the object stays reachable, and so out of the Cleaner's hands, until the call returns.

%define %gw_handle(NOUN, CLASS)
// A device's handle is permanent, so it stays a number.
#if #NOUN != "device"
%typemap(jtype, nopgcpp="1") gw_##NOUN "long"
%typemap(jstype) gw_##NOUN %{CLASS##Handle%}
%typemap(javain, post="      java.lang.ref.Reference.reachabilityFence($javainput);") gw_##NOUN
#if #NOUN == "stream"
  "$javainput == null ? 0 : $javainput.value"
#else
  "$javainput.value"
#endif

%gw_class("class", CLASS##Handle, GangwayObject)
%typemap(javabody) CLASS##Handle %{
  CLASS##Handle(long handle, GwAbandonMode ifForgotten) {
    super(handle, ifForgotten);
  }

  static long duplicate(long handle) {
    return duplicate(handle, GwKind.valueOf("CLASS".toUpperCase(java.util.Locale.ROOT)));
  }

  @Override
  final void dispose() {
    Api.gw_##NOUN##_dispose(this);
  }
%}
struct CLASS##Handle {};
#endif
%enddef
