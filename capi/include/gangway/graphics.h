/*
 * OpenGL buffers and textures as Gangway's buffers and arrays.
 *
 * To register, map, unmap or unregister, the object's OpenGL context, or one that shares it, must be current
 * on the calling thread. Where the device cannot share OpenGL's memory, each map and unmap copies it.
 */
#ifndef GANGWAY_GRAPHICS_H
#define GANGWAY_GRAPHICS_H

#include <gangway/base.h>

GW_BEGIN_DECLS

typedef struct gw_graphics_info {
  uint64_t struct_size;
  gw_device device;
  int32_t mapped; /**< 1 or 0. */
  int32_t shared; /**< 1 if the device uses OpenGL's own memory, and 0 if it works on a copy. */
} gw_graphics_info;

/** Registers a buffer object that has its storage. `flags` are gw_graphics_flags. */
GW_API gw_status gw_graphics_register_buffer(gw_device device, uint32_t name, uint32_t flags,
                                             gw_graphics* graphics);

/**
 * Registers a texture of 1, 2 or 4 channels, whose `target` is GL_TEXTURE_2D, GL_TEXTURE_3D or
 * GL_TEXTURE_RECTANGLE. A GPU that shares the memory takes cube maps, array textures and renderbuffers too.
 */
GW_API gw_status gw_graphics_register_texture(gw_device device, uint32_t name, uint32_t target,
                                              uint32_t flags, gw_graphics* graphics);

/** Describes the resource. */
GW_API gw_status gw_graphics_get_info(gw_graphics graphics, gw_graphics_info* info);

/** The CUgraphicsResource, or 0 if the memory is not shared. */
GW_API gw_status gw_graphics_get_raw(gw_graphics graphics, uint64_t* raw);

/** Sets GW_GRAPHICS_READ_ONLY, GW_GRAPHICS_WRITE_DISCARD or neither for later maps. */
GW_API gw_status gw_graphics_set_map_flags(gw_graphics graphics, uint32_t flags);

/** Hands the object to CUDA. Later work on `stream`, or on the default one, follows OpenGL's work so far. */
GW_API gw_status gw_graphics_map(gw_graphics graphics, gw_stream stream);

/**
 * Hands the object back. OpenGL's later work follows the work on `stream`, and all that was given the
 * mapped objects. These end, as do surfaces and textures over them: only their disposal still works.
 */
GW_API gw_status gw_graphics_unmap(gw_graphics graphics, gw_stream stream);

/** The bytes of a mapped buffer object. */
GW_API gw_status gw_graphics_get_buffer(gw_graphics graphics, gw_buffer* buffer);

/** One level of a mapped texture. `layer` picks a face or a layer, and is otherwise 0. */
GW_API gw_status gw_graphics_get_array(gw_graphics graphics, uint32_t layer, uint32_t level, gw_array* array);

/** All levels of a mapped texture. */
GW_API gw_status gw_graphics_get_mipmap(gw_graphics graphics, gw_mipmap* mipmap);

/** Unmaps the object if need be, and ends its registration. The OpenGL object stays. */
GW_API gw_status gw_graphics_unregister(gw_graphics graphics);

/**
 * Gives up the handle, and with the last one unregisters the object. With no OpenGL context current, as
 * after gw_handle_abandon, that is left to a later registration.
 */
GW_API gw_status gw_graphics_dispose(gw_graphics graphics);

GW_END_DECLS

#endif
