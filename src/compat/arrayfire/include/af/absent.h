/* The functions of ArrayFire's C API that Tilefire does not provide. They are exported so that a program that names one
 * still loads, and each fails with AF_ERR_NOT_SUPPORTED without reading its arguments.
 *
 * arrayfire.h leaves this header out, so a new program that needs one finds out when it is compiled. Enumerations are
 * given as int, and the handles of absent things as pointers to void. */
#ifndef TILEFIRE_AF_ABSENT_H
#define TILEFIRE_AF_ABSENT_H

#include <af/types.h>

/* A row has what is lacking, the function, and its parameters. The library defines its functions from the same rows. */
#ifndef AF_ABSENT
#define AF_ABSENT(lack, name, ...) AFAPI af_err name(__VA_ARGS__);
#endif

typedef void (*af_absent_callback)(void);

/* NOLINTBEGIN(misc-unused-parameters) */
AF_ABSENT("feature detectors", af_create_features, void **features, dim_t count)
AF_ABSENT("feature detectors", af_retain_features, void **out, void *features)
AF_ABSENT("feature detectors", af_release_features, void *features)
AF_ABSENT("feature detectors", af_get_features_num, dim_t *count, void *features)
AF_ABSENT("feature detectors", af_get_features_xpos, af_array *out, void *features)
AF_ABSENT("feature detectors", af_get_features_ypos, af_array *out, void *features)
AF_ABSENT("feature detectors", af_get_features_score, af_array *out, void *features)
AF_ABSENT("feature detectors", af_get_features_orientation, af_array *out, void *features)
AF_ABSENT("feature detectors", af_get_features_size, af_array *out, void *features)
AF_ABSENT("feature detectors", af_fast, void **features, af_array in, float threshold, unsigned arc, bool suppresses,
          float share, unsigned edge)
AF_ABSENT("feature detectors", af_harris, void **features, af_array in, unsigned most, float least_response,
          float sigma, unsigned block, float k)
AF_ABSENT("feature detectors", af_susan, void **features, af_array in, unsigned radius, float difference, float area,
          float share, unsigned edge)

AF_ABSENT("feature descriptors", af_orb, void **features, af_array *descriptors, af_array in, float threshold,
          unsigned most, float scale, unsigned levels, bool blurs)
AF_ABSENT("feature descriptors", af_sift, void **features, af_array *descriptors, af_array in, unsigned layers,
          float contrast, float edge, float sigma, bool doubles, float scale, float share)
AF_ABSENT("feature descriptors", af_gloh, void **features, af_array *descriptors, af_array in, unsigned layers,
          float contrast, float edge, float sigma, bool doubles, float scale, float share)

AF_ABSENT("homography estimation", af_homography, af_array *out, int *inliers, af_array from_x, af_array from_y,
          af_array to_x, af_array to_y, int method, float threshold, unsigned iterations, af_dtype type)

AF_ABSENT("image files", af_load_image, af_array *out, const char *path, bool is_color)
AF_ABSENT("image files", af_load_image_native, af_array *out, const char *path)
AF_ABSENT("image files", af_load_image_memory, af_array *out, const void *memory)
AF_ABSENT("image files", af_save_image, const char *path, af_array in)
AF_ABSENT("image files", af_save_image_native, const char *path, af_array in)
AF_ABSENT("image files", af_save_image_memory, void **memory, af_array in, int format)
AF_ABSENT("image files", af_delete_image_memory, void *memory)

AF_ABSENT("custom memory managers", af_create_memory_manager, void **manager)
AF_ABSENT("custom memory managers", af_release_memory_manager, void *manager)
AF_ABSENT("custom memory managers", af_set_memory_manager, void *manager)
AF_ABSENT("custom memory managers", af_set_memory_manager_pinned, void *manager)
AF_ABSENT("custom memory managers", af_unset_memory_manager, void)
AF_ABSENT("custom memory managers", af_unset_memory_manager_pinned, void)
AF_ABSENT("custom memory managers", af_memory_manager_get_payload, void *manager, void **payload)
AF_ABSENT("custom memory managers", af_memory_manager_set_payload, void *manager, void *payload)
AF_ABSENT("custom memory managers", af_memory_manager_get_active_device_id, void *manager, int *device)
AF_ABSENT("custom memory managers", af_memory_manager_get_max_memory_size, void *manager, size_t *bytes, int device)
AF_ABSENT("custom memory managers", af_memory_manager_get_memory_pressure_threshold, void *manager, float *share)
AF_ABSENT("custom memory managers", af_memory_manager_set_memory_pressure_threshold, void *manager, float share)
AF_ABSENT("custom memory managers", af_memory_manager_native_alloc, void *manager, void **memory, size_t bytes)
AF_ABSENT("custom memory managers", af_memory_manager_native_free, void *manager, void *memory)
AF_ABSENT("custom memory managers", af_memory_manager_set_add_memory_management_fn, void *manager,
          af_absent_callback fn)
AF_ABSENT("custom memory managers", af_memory_manager_set_alloc_fn, void *manager, af_absent_callback fn)
AF_ABSENT("custom memory managers", af_memory_manager_set_allocated_fn, void *manager, af_absent_callback fn)
AF_ABSENT("custom memory managers", af_memory_manager_set_get_memory_pressure_fn, void *manager, af_absent_callback fn)
AF_ABSENT("custom memory managers", af_memory_manager_set_initialize_fn, void *manager, af_absent_callback fn)
AF_ABSENT("custom memory managers", af_memory_manager_set_is_user_locked_fn, void *manager, af_absent_callback fn)
AF_ABSENT("custom memory managers", af_memory_manager_set_jit_tree_exceeds_memory_pressure_fn, void *manager,
          af_absent_callback fn)
AF_ABSENT("custom memory managers", af_memory_manager_set_print_info_fn, void *manager, af_absent_callback fn)
AF_ABSENT("custom memory managers", af_memory_manager_set_remove_memory_management_fn, void *manager,
          af_absent_callback fn)
AF_ABSENT("custom memory managers", af_memory_manager_set_shutdown_fn, void *manager, af_absent_callback fn)
AF_ABSENT("custom memory managers", af_memory_manager_set_signal_memory_cleanup_fn, void *manager,
          af_absent_callback fn)
AF_ABSENT("custom memory managers", af_memory_manager_set_unlock_fn, void *manager, af_absent_callback fn)
AF_ABSENT("custom memory managers", af_memory_manager_set_user_lock_fn, void *manager, af_absent_callback fn)
AF_ABSENT("custom memory managers", af_memory_manager_set_user_unlock_fn, void *manager, af_absent_callback fn)

AF_ABSENT("graphics", af_create_window, void **window, int width, int height, const char *title)
AF_ABSENT("graphics", af_destroy_window, void *window)
AF_ABSENT("graphics", af_show, void *window)
AF_ABSENT("graphics", af_grid, void *window, int rows, int columns)
AF_ABSENT("graphics", af_set_position, void *window, unsigned x, unsigned y)
AF_ABSENT("graphics", af_set_size, void *window, unsigned width, unsigned height)
AF_ABSENT("graphics", af_set_title, void *window, const char *title)
AF_ABSENT("graphics", af_set_visibility, void *window, bool is_visible)
AF_ABSENT("graphics", af_is_window_closed, bool *out, void *window)
AF_ABSENT("graphics", af_set_axes_limits_compute, void *window, af_array x, af_array y, af_array z, bool is_exact,
          const void *cell)
AF_ABSENT("graphics", af_set_axes_limits_2d, void *window, float x_least, float x_most, float y_least, float y_most,
          bool is_exact, const void *cell)
AF_ABSENT("graphics", af_set_axes_limits_3d, void *window, float x_least, float x_most, float y_least, float y_most,
          float z_least, float z_most, bool is_exact, const void *cell)
AF_ABSENT("graphics", af_set_axes_titles, void *window, const char *x, const char *y, const char *z, const void *cell)
AF_ABSENT("graphics", af_set_axes_label_format, void *window, const char *x, const char *y, const char *z,
          const void *cell)
AF_ABSENT("graphics", af_draw_image, void *window, af_array in, const void *cell)
AF_ABSENT("graphics", af_draw_hist, void *window, af_array counts, double least, double most, const void *cell)
AF_ABSENT("graphics", af_draw_surface, void *window, af_array x, af_array y, af_array z, const void *cell)
AF_ABSENT("graphics", af_draw_plot, void *window, af_array x, af_array y, const void *cell)
AF_ABSENT("graphics", af_draw_plot3, void *window, af_array points, const void *cell)
AF_ABSENT("graphics", af_draw_plot_2d, void *window, af_array x, af_array y, const void *cell)
AF_ABSENT("graphics", af_draw_plot_3d, void *window, af_array x, af_array y, af_array z, const void *cell)
AF_ABSENT("graphics", af_draw_plot_nd, void *window, af_array points, const void *cell)
AF_ABSENT("graphics", af_draw_scatter, void *window, af_array x, af_array y, int marker, const void *cell)
AF_ABSENT("graphics", af_draw_scatter2, void *window, af_array points, int marker, const void *cell)
AF_ABSENT("graphics", af_draw_scatter3, void *window, af_array points, int marker, const void *cell)
AF_ABSENT("graphics", af_draw_scatter_2d, void *window, af_array x, af_array y, int marker, const void *cell)
AF_ABSENT("graphics", af_draw_scatter_3d, void *window, af_array x, af_array y, af_array z, int marker,
          const void *cell)
AF_ABSENT("graphics", af_draw_scatter_nd, void *window, af_array points, int marker, const void *cell)
AF_ABSENT("graphics", af_draw_vector_field_2d, void *window, af_array x, af_array y, af_array dx, af_array dy,
          const void *cell)
AF_ABSENT("graphics", af_draw_vector_field_3d, void *window, af_array x, af_array y, af_array z, af_array dx,
          af_array dy, af_array dz, const void *cell)
AF_ABSENT("graphics", af_draw_vector_field_nd, void *window, af_array points, af_array directions, const void *cell)
/* NOLINTEND(misc-unused-parameters) */

#endif
