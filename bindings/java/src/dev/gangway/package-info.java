/**
 * CUDA memory objects, on a GPU or with none.
 *
 * <p>Every object works from any thread and is made on that thread's current device; see {@link
 * dev.gangway.CudaContext}. Sizes, addresses and CUDA's raw values are {@code long}. Where a method
 * takes a stream, null is no stream. An NIO buffer stands for its remaining elements, and its
 * position is left alone.
 *
 * <p>What the driver refuses is a {@link dev.gangway.CudaException}. What only Gangway catches is
 * Java's usual exception, such as IndexOutOfBoundsException, or IllegalStateException after close.
 */
package dev.gangway;
