package dev.gangway;

import java.lang.ref.Reference;

/**
 * A function of a module, with the grid and block of its next launch, which start as one thread.
 *
 * <p>An argument is a boxed primitive, a buffer, a resident array, aligned storage, a surface, a
 * texture, a {@link CudaPtr} or a {@link KernelArgument}. A number is converted to its parameter's
 * type if that keeps its value, and refused if not. A resident array is uploaded if the device is
 * behind, and its next host read brings the result back.
 */
public class CudaKernel extends KernelHandle {
  private final GwLaunchDesc launch = new GwLaunchDesc();

  /**
   * Finds a kernel in a module, which it keeps alive. Kernels of one module share its variables.
   *
   * @param name the name of an {@code extern "C"} kernel, or else its lowered name
   * @throws CudaException if the module has no such kernel
   */
  public CudaKernel(String name, CudaModule module) {
    this(Api.gw_kernel_create(module, name));
  }

  CudaKernel(long handle) {
    super(handle);
    setGridDimensions(new Dim3(1));
    setBlockDimensions(new Dim3(1));
  }

  /**
   * Compiles CUDA C++ with NVRTC's options, and finds one {@code extern "C"} kernel in it. The
   * kernel has a module, and so constants, of its own: for kernels that share them, use {@link
   * CudaModule#compile}.
   *
   * @throws NvrtcException with the compiler's log
   */
  public static CudaKernel compile(String source, String name, String... options) {
    try (var module = CudaModule.compile(source, options)) {
      return new CudaKernel(name, module);
    }
  }

  /**
   * Shares the kernel of a gw_kernel, which stays the caller's. The new object has a grid and block
   * of its own, so each thread can have one.
   */
  public static CudaKernel fromHandle(long handle) {
    return new CudaKernel(share(handle));
  }

  /** The most threads that a block of this kernel can have. */
  public int getMaxThreadsPerBlock() {
    return getInfo().max_threads_per_block();
  }

  /** The registers that each thread uses. */
  public int getRegisters() {
    return getInfo().registers();
  }

  /** The bytes of static shared memory that each block uses. */
  public int getSharedMemory() {
    return getInfo().static_shared_bytes();
  }

  /** The blocks of a launch. */
  public final Dim3 getGridDimensions() {
    return new Dim3(launch.grid_x(), launch.grid_y(), launch.grid_z());
  }

  /** Sets the blocks of a launch. */
  public final void setGridDimensions(Dim3 grid) {
    setGrid(launch, grid);
  }

  /** The threads of a block. */
  public final Dim3 getBlockDimensions() {
    return new Dim3(launch.block_x(), launch.block_y(), launch.block_z());
  }

  /** Sets the threads of a block. */
  public final void setBlockDimensions(Dim3 block) {
    setBlock(launch, block);
  }

  /** Sets the block, and the smallest grid of such blocks that covers {@code threads}. */
  public final void setComputeSize(Dim3 threads, Dim3 block) {
    setGridDimensions(
        new Dim3(
            blocks(threads.x(), block.x()),
            blocks(threads.y(), block.y()),
            blocks(threads.z(), block.z())));
    setBlockDimensions(block);
  }

  /** The bytes of dynamic shared memory that each block gets. */
  public int getDynamicSharedMemory() {
    return launch.shared_bytes();
  }

  /** Sets the bytes of dynamic shared memory that each block gets. */
  public void setDynamicSharedMemory(int bytes) {
    launch.shared_bytes(bytes);
  }

  /**
   * Writes a primitive array to the start of a {@code __constant__} or {@code __device__} variable,
   * for every kernel of the module.
   *
   * @throws CudaException if there is no such variable, or it is too short
   */
  public <A> void setConstantVariable(String name, A values) {
    ElementType<A> type = ElementType.of(values);
    try (var module = getModule();
        var variable = module.getVariable(name, type)) {
      variable.copyToDevice(type.wrap(values), 0, null);
    }
  }

  /**
   * Waits for all streams, launches, and waits again.
   *
   * @return the kernel's time in milliseconds
   * @throws IllegalArgumentException if an argument does not fit its parameter
   * @throws CudaException if the grid or block is too large, or the kernel faults
   */
  public float run(Object... arguments) {
    float milliseconds = run(launch, KernelArgument.pack(arguments));
    Reference.reachabilityFence(arguments);
    return milliseconds;
  }

  /**
   * Queues a launch on a stream, or with null on the default stream. The arguments may be closed at
   * once, since queued work keeps them. A fault is thrown by a later call.
   *
   * @throws IllegalArgumentException if an argument does not fit its parameter
   */
  public void runAsync(CudaStream stream, Object... arguments) {
    launch(launch, KernelArgument.pack(arguments), stream);
    Reference.reachabilityFence(arguments);
  }

  /**
   * As {@link #runAsync}, with a grid and a block of its own, so that threads and streams can share
   * the kernel. The dynamic shared memory is the kernel's.
   */
  public void launch(CudaStream stream, Dim3 grid, Dim3 block, Object... arguments) {
    var shape = new GwLaunchDesc();
    setGrid(shape, grid);
    setBlock(shape, block);
    shape.shared_bytes(launch.shared_bytes());
    launch(shape, KernelArgument.pack(arguments), stream);
    Reference.reachabilityFence(arguments);
  }

  private static void setGrid(GwLaunchDesc shape, Dim3 grid) {
    shape.grid_x(grid.x());
    shape.grid_y(grid.y());
    shape.grid_z(grid.z());
  }

  private static void setBlock(GwLaunchDesc shape, Dim3 block) {
    shape.block_x(block.x());
    shape.block_y(block.y());
    shape.block_z(block.z());
  }

  private static int blocks(int threads, int perBlock) {
    if (perBlock <= 0) {
      throw new IllegalArgumentException(
          "A block's extent is " + perBlock + ", but must be at least 1");
    }
    return -Math.floorDiv(-threads, perBlock);
  }

  @Override
  String shape() {
    return (isClosed() ? "" : getKernelName() + ", ")
        + "grid "
        + getGridDimensions()
        + ", block "
        + getBlockDimensions();
  }
}
