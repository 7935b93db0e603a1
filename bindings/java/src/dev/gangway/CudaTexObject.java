package dev.gangway;

import java.lang.ref.Reference;
import java.util.List;

/**
 * A kernel's filtered read access to an array or a buffer, which it keeps alive. Pass it as an
 * argument.
 */
public class CudaTexObject extends TextureHandle {
  /** Makes a texture over an array of any rank. */
  public CudaTexObject(CudaArray array, CudaTextureDescriptor sampling) {
    this(array, sampling, ResourceView.WHOLE);
  }

  /** Makes a texture over some layers of an array, or in another format. */
  public CudaTexObject(CudaArray array, CudaTextureDescriptor sampling, ResourceView view) {
    this(create(array, describe(view), sampling));
    lease.weighAs(array.lease);
  }

  /** Makes a texture over a mipmap, whose coordinates are always normalised. */
  public CudaTexObject(
      CudaMipmappedArray mipmap, CudaTextureDescriptor sampling, MipmapSampling levels) {
    this(mipmap, sampling, levels, ResourceView.WHOLE);
  }

  /** Makes a texture over some levels and layers of a mipmap, or in another format. */
  public CudaTexObject(
      CudaMipmappedArray mipmap,
      CudaTextureDescriptor sampling,
      MipmapSampling levels,
      ResourceView view) {
    this(create(mipmap, describe(view, levels), sampling));
    lease.weighAs(mipmap.lease);
  }

  /**
   * Makes a texture over a buffer, which is read by index, or if it is pitched in two dimensions.
   */
  public CudaTexObject(
      CudaBuffer<?> buffer, ArrayFormat format, int numChannels, CudaTextureDescriptor sampling) {
    this(create(buffer, describe(format, numChannels), sampling));
    lease.weighAs(buffer.lease);
  }

  CudaTexObject(long handle) {
    super(handle);
  }

  /** Shares the texture of a gw_texture, which stays the caller's. */
  public static CudaTexObject fromHandle(long handle) {
    return new CudaTexObject(share(handle));
  }

  private static GwTextureDesc describe(ArrayFormat format, int numChannels) {
    var desc = new GwTextureDesc();
    desc.format(format);
    desc.channels(numChannels);
    return desc;
  }

  private static GwTextureDesc describe(ResourceView view) {
    var desc = new GwTextureDesc();
    desc.view_format(view.format());
    desc.first_level(view.firstLevel());
    desc.level_count(view.levelCount());
    desc.first_layer(view.firstLayer());
    desc.layer_count(view.layerCount());
    return desc;
  }

  private static GwTextureDesc describe(ResourceView view, MipmapSampling levels) {
    GwTextureDesc desc = describe(view);
    desc.level_filter(levels.filter());
    desc.level_bias(levels.bias());
    desc.min_level(levels.minLevel());
    desc.max_level(levels.maxLevel());
    return desc;
  }

  private static long create(
      GangwayObject source, GwTextureDesc desc, CudaTextureDescriptor sampling) {
    desc.source(source.value);
    desc.address_x(sampling.addressX());
    desc.address_y(sampling.addressY());
    desc.address_z(sampling.addressZ());
    desc.filter(sampling.filter());
    desc.flags(TextureFlag.bits(sampling.flags().toArray(TextureFlag[]::new)));
    desc.max_anisotropy(sampling.maxAnisotropy());
    desc.border_r(sampling.borderColor().get(0));
    desc.border_g(sampling.borderColor().get(1));
    desc.border_b(sampling.borderColor().get(2));
    desc.border_a(sampling.borderColor().get(3));
    long handle = Api.gw_texture_create(desc);
    Reference.reachabilityFence(source);
    return handle;
  }

  /** How the texture samples. */
  public CudaTextureDescriptor getTexDesc() {
    GwTextureDesc desc = getDesc();
    Api.gw_handle_abandon(desc.source(), GwAbandonMode.FREE);
    return new CudaTextureDescriptor(
        desc.address_x(),
        desc.address_y(),
        desc.address_z(),
        desc.filter(),
        TextureFlag.setOf(desc.flags()),
        desc.max_anisotropy(),
        List.of(desc.border_r(), desc.border_g(), desc.border_b(), desc.border_a()));
  }
}
