#include "every_function.hpp"

using namespace support;

void EveryFunction::exchange() {
  const std::string path = (folder / "values.npy").string();
  const Parameter element = choice("element", GW_ELEMENT_INT32);
  SWEEP(gw_buffer_save_npy, handle("buffer", buffer), element, address("path", path.c_str()));
  SWEEP(gw_buffer_load_npy, optional("device"), element, address("path", path.c_str()), new_handle("buffer"));
  const Parameter file = address("path", path.c_str());
  const Parameter first = count("first", 0);
  const Parameter slices{4, {{5, "count", GW_ERROR_OUT_OF_RANGE}}};
  const int64_t side_of_four = 4;
  const Parameter rank{1, {{65, "rank"}}};
  SWEEP(gw_array_save_npy, handle("array", array), file);
  SWEEP(gw_npy_save_header, file, element, address("shape", &side_of_four), rank);
  SWEEP(gw_npy_save, file, handle("object", buffer), element, address("shape", &side_of_four), rank);
  SWEEP(gw_npy_get_info, file, descriptor<gw_npy_info>("info"));
  SWEEP(gw_npy_get_extent, file, {0, {{1, "axis", GW_ERROR_OUT_OF_RANGE}}}, output("extent"));
  SWEEP(gw_npy_get_array_desc, file, first, slices, {1, {{3, "channels"}}},
        descriptor<gw_array_desc>("desc"));
  SWEEP(gw_npy_load, file, first, slices, element, handle("destination", buffer));

  using Desc = gw_dlpack_desc;
  const auto desc = [&] {
    return descriptor<Desc>("desc", {.element = GW_ELEMENT_INT32, .side = GW_SIDE_DEVICE, .rank = 1},
                            {FIELD(Desc, element, element), FIELD(Desc, side, side),
                             FIELD(Desc, offset, count("", 0)), FIELD(Desc, rank, choice("rank", 0))});
  };
  const int64_t extent = 4;
  uint64_t tensor = 0;
  const Parameter extents = address("shape", &extent);
  SWEEP(gw_buffer_export_dlpack, handle("buffer", buffer), desc(), extents, {0}, any_stream,
        address("tensor", &tensor));
  SWEEP(gw_buffer_import_dlpack, optional("device"), {tensor, {{0, "tensor"}}}, any_stream,
        new_handle("buffer"));
  SWEEP(gw_resident_export_dlpack, handle("resident", resident), desc(), extents, {0}, any_stream,
        address("tensor", &tensor));
  const Parameter it{tensor, {{0, "tensor"}}};
  const Parameter axis{0, {{1, "axis", GW_ERROR_OUT_OF_RANGE}, {GW_ALL, "axis", GW_ERROR_OUT_OF_RANGE}}};
  SWEEP(gw_dlpack_get_info, it, descriptor<gw_dlpack_info>("info"));
  SWEEP(gw_dlpack_get_extent, it, axis, output("extent"));
  SWEEP(gw_dlpack_get_stride, it, axis, output("stride"));
  SWEEP(gw_dlpack_check_element, it, element, count("element_size", 4, GW_ERROR_INVALID_ARGUMENT));
  uint64_t unversioned = 0;
  SWEEP(gw_dlpack_to_unversioned, it, address("unversioned", &unversioned));
  SWEEP(gw_dlpack_from_unversioned, {unversioned, {{0, "unversioned"}}}, address("tensor", &tensor));
  SWEEP(gw_dlpack_dispose, {tensor, {{0, "tensor"}}});
}
