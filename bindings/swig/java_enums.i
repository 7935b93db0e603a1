// C enumerations become Java enums, without their prefixes.

%include <enums.swg>

%typemap(javaclassmodifiers) enum SWIGTYPE "enum"
%typemap(javain) enum SWIGTYPE "$javainput.value"
%typemap(javabody) enum SWIGTYPE %{
  private static final $javaclassname[] ALL = values();

  final int value;

  $javaclassname(int value) {
    this.value = value;
  }

  static $javaclassname of(long value) {
    for ($javaclassname each : ALL) {
      if (each.value == value) {
        return each;
      }
    }
    throw new IllegalArgumentException("No $javaclassname has the value " + value);
  }

  static int bits($javaclassname... flags) {
    int bits = 0;
    for ($javaclassname flag : flags) {
      bits |= flag.value;
    }
    return bits;
  }

  static java.util.Set<$javaclassname> setOf(int bits) {
    var flags = java.util.EnumSet.allOf($javaclassname.class);
    flags.removeIf(flag -> (flag.value & bits) == 0);
    return java.util.Collections.unmodifiableSet(flags);
  }
%}

%rename("%(regex:/^GW_(?:[A-Z]+_(?=.))?(.*)/\\1/)s", %$isenumitem) "";
%rename("%(camelcase)s", %$isenum) "";

%define %gw_public_enum(C_NAME, NAME, DOC)
%rename(NAME) C_NAME;
%typemap(javaclassmodifiers) enum C_NAME "/** " DOC " */\npublic enum"
%enddef

%gw_public_enum(gw_status, Status, "Why a call failed.")
%gw_public_enum(gw_ownership, Ownership, "Who frees a wrapped raw value.")
%gw_public_enum(gw_log_level, LogLevel, "How much a line of the log matters.")
%gw_public_enum(gw_setting, Setting, "Process-wide settings.")
%gw_public_enum(gw_device_type, DeviceType, "What runs a device's work.")
%gw_public_enum(gw_attribute, DeviceAttribute, "A device's limits and properties.")
%gw_public_enum(gw_memory, MemoryKind, "The kinds of memory that Gangway accounts for.")
%gw_public_enum(gw_resident_status, ResidentArrayStatus, "Which side of a resident array is behind.")
%gw_public_enum(gw_format, ArrayFormat, "The type of one channel of a texel.")
%gw_public_enum(gw_array_flags, ArrayFlag, "Kinds of CUDA array.")
%gw_public_enum(gw_address_mode, AddressMode, "What a texture reads outside its edges.")
%gw_public_enum(gw_filter, FilterMode, "What a texture reads between texels.")
%gw_public_enum(gw_texture_flags, TextureFlag, "Options of a texture.")
%gw_public_enum(gw_view_format, ViewFormat, "How a texture takes its array's texels.")
%gw_public_enum(gw_graphics_flags, GraphicsFlag, "What CUDA does with an OpenGL object.")
%gw_public_enum(gw_stream_flags, StreamFlag, "Options of a stream.")
%gw_public_enum(gw_event_flags, EventFlag, "Options of an event.")
%gw_public_enum(gw_capture_status, CaptureStatus, "Whether a stream's work is being recorded.")
%gw_public_enum(gw_node_kind, NodeKind, "What a graph's node does.")

// Scoped, since the shortened names repeat from one enumeration to the next.
#define enum enum class
%include <gangway/values.h>
#undef enum
