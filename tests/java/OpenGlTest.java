package dev.gangway.tests;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gangway.CudaGlResource;
import dev.gangway.CudaStream;
import dev.gangway.ElementType;
import dev.gangway.GraphicsFlag;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Its native methods are those of tests/opengl/helper.c. */
@Tag("opengl")
class OpenGlTest {
  private static final int GL_TEXTURE_2D = 0x0DE1;

  private static boolean opened;

  private static native int open(int success);

  private static native int newBuffer(int value);

  private static native int readBuffer(int name);

  private static native int newTexture(int pixel);

  private static native int readTexture(int name);

  @BeforeAll
  static void openContext() {
    System.load(Fixtures.path("OPENGL_HELPER").toString());
    int result = open(1);
    assertTrue(result >= 0);
    opened = result == 1;
  }

  @Test
  void registeringNoObjectIsRefused() {
    Fixtures.assertMentions(
        assertThrows(RuntimeException.class, () -> CudaGlResource.registerBuffer(9999))
            .getMessage(),
        "OpenGL context");
  }

  @Test
  void buffersAreVariablesUntilTheyAreUnmapped() {
    assumeTrue(opened, "needs OpenGL");
    int name = newBuffer(41);
    try (var resource = CudaGlResource.registerBuffer(name);
        var stream = new CudaStream()) {
      resource.map(stream);
      try (var values = resource.getBuffer(ElementType.INT32)) {
        values.copyToDevice(new int[] {values.toArray()[0] + 1});
        assertTrue(resource.isMapped());
        resource.unmap(stream);
        assertFalse(resource.isMapped());
        assertEquals(42, readBuffer(name));
        Fixtures.assertMentions(
            assertThrows(RuntimeException.class, values::toArray).getMessage(), "unmapped");
      }
    }
  }

  @Test
  void closingHandsTexturesBack() {
    assumeTrue(opened, "needs OpenGL");
    int name = newTexture(0x01020304);
    try (var resource = CudaGlResource.registerTexture(name, GL_TEXTURE_2D, GraphicsFlag.SURFACE)) {
      resource.map();
      try (var array = resource.getArray(0, 0)) {
        byte[] pixel = new byte[4];
        array.copyFromThisToHost(pixel);
        assertArrayEquals(new byte[] {4, 3, 2, 1}, pixel);
        array.copyFromHostToThis(new byte[] {5, 6, 7, 8});
      }
    }
    assertEquals(0x08070605, readTexture(name));
  }
}
