package dev.gangway;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.util.Locale;

/**
 * Loads and stores at an address, for indexers that have checked it. In a constant, such a handle
 * compiles to one instruction. NIO buffers would check again, in fields that the JIT must reload in
 * any loop that may call core, which triples the cost of indexing.
 *
 * <p>Java 22 has an API for this; before it there is only sun.misc.Unsafe, which later versions
 * retire.
 */
final class RawMemory {
  private static final boolean HAS_FOREIGN_API = Runtime.version().feature() >= 22;

  private RawMemory() {}

  /** A handle from a long address to the primitive there. */
  static MethodHandle loader(Class<?> primitive) {
    return accessor(
        VarHandle.AccessMode.GET, primitive, MethodType.methodType(primitive, long.class));
  }

  /** A handle that takes a long address and the primitive to put there. */
  static MethodHandle storer(Class<?> primitive) {
    return accessor(
        VarHandle.AccessMode.SET,
        primitive,
        MethodType.methodType(void.class, long.class, primitive));
  }

  /** For the Throwable that invokeExact declares. These handles throw nothing checked. */
  static Error unchecked(Throwable failure) {
    return failure instanceof Error error ? error : new AssertionError(failure);
  }

  private static MethodHandle accessor(
      VarHandle.AccessMode mode, Class<?> primitive, MethodType type) {
    String name = primitive.getName();
    try {
      if (HAS_FOREIGN_API) {
        return foreign(
            mode,
            "JAVA_"
                + name.toUpperCase(Locale.ROOT)
                + (primitive == byte.class ? "" : "_UNALIGNED"));
      }
      String verb = mode == VarHandle.AccessMode.GET ? "get" : "put";
      return unsafe(verb + Character.toUpperCase(name.charAt(0)) + name.substring(1), type);
    } catch (ReflectiveOperationException failure) {
      throw new LinkageError("This JVM gives no access to native memory", failure);
    }
  }

  private static MethodHandle foreign(VarHandle.AccessMode mode, String layoutName)
      throws ReflectiveOperationException {
    Class<?> segments = Class.forName("java.lang.foreign.MemorySegment");
    Class<?> layouts = Class.forName("java.lang.foreign.ValueLayout");
    Object allMemory =
        segments
            .getMethod("reinterpret", long.class)
            .invoke(segments.getField("NULL").get(null), Long.MAX_VALUE);
    var element =
        (VarHandle) layouts.getMethod("varHandle").invoke(layouts.getField(layoutName).get(null));
    return element.toMethodHandle(mode).bindTo(allMemory);
  }

  private static MethodHandle unsafe(String method, MethodType type)
      throws ReflectiveOperationException {
    var instance = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    return MethodHandles.lookup().bind(instance.get(null), method, type);
  }
}
