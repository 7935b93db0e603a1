/* Gangway: CUDA memory objects. This is the whole C API; base.h has its conventions. */
#ifndef GANGWAY_GANGWAY_H
#define GANGWAY_GANGWAY_H

#include <gangway/array.h>
#include <gangway/buffer.h>
#include <gangway/copy.h>
#include <gangway/device.h>
#include <gangway/dlpack.h>
#include <gangway/error.h>
#include <gangway/event.h>
#include <gangway/graph.h>
#include <gangway/graphics.h>
#include <gangway/handle.h>
#include <gangway/kernel.h>
#include <gangway/library.h>
#include <gangway/linker.h>
#include <gangway/memory.h>
#include <gangway/mipmap.h>
#include <gangway/module.h>
#include <gangway/npy.h>
#include <gangway/program.h>
#include <gangway/resident.h>
#include <gangway/stream.h>
#include <gangway/surface.h>
#include <gangway/texture.h>

#endif
