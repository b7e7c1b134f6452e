<abi-corpus version='2.1' soname='libjumpfit.so.1'>
  <elf-function-symbols>
    <elf-symbol name='jumpfit_batch_count' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_batch_detection' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_batch_free' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_batch_message' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_batch_spline' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_batch_status' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_detect' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_detect_joint' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_detect_many' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_detection_any_probability' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_detection_export' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_detection_free' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_detection_gap_probabilities' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_detection_given' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_detection_idle_count' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_detection_idle_rows' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_detection_import' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_detection_indices' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_detection_interval_ends' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_detection_interval_starts' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_detection_jump_count' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_detection_kink_count' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_detection_kink_locations' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_detection_kink_probabilities' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_detection_locations' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_detection_noise' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_detection_outlier_count' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_detection_outliers' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_detection_probabilities' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_detection_row_count' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_detection_skipped_count' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_detection_widths' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_error_message' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_expand_function' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_expand_jump' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_expand_series' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_expansion_center' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_expansion_coefficients' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_expansion_degree' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_expansion_errors' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_expansion_evaluate' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_expansion_export' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_expansion_free' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_expansion_import' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_expansion_orthogonal_coefficients' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_expansion_sigma' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_fit' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_fit_joint' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_fit_many' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_forecaster_cell_count' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_forecaster_forecast' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_forecaster_forecast_from' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_forecaster_free' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_forecaster_load' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_forecaster_load_memory' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_forecaster_save' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_forecaster_save_memory' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_forecaster_train' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_forecaster_window' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_generate_signal' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_joint_channel_count' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_joint_channel_detection' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_joint_channel_probabilities' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_joint_channel_spline' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_joint_detection' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_joint_export' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_joint_free' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_joint_import' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_joint_size_errors' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_joint_sizes' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_kernel_name' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_model_free' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_model_load' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_model_load_builtin' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_model_load_memory' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_model_parameter_count' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_model_save' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_model_save_memory' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_option_range' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_options_create' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_options_free' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_options_get' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_options_set' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_options_set_covariates' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_options_set_model' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_options_set_periods' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_options_set_positions' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_options_set_progress' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_options_unset' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_regressor_free' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_regressor_gate_count' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_regressor_input_count' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_regressor_load' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_regressor_load_memory' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_regressor_predict' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_regressor_save' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_regressor_save_memory' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_regressor_train' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_series_create' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_series_free' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_band' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_coefficient_count' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_coefficients' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_covariate_means' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_cycle_amplitudes' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_cycle_count' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_cycle_periods' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_detection' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_effect_count' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_effect_errors' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_effects' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_evaluate' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_evaluate_trend' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_export' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_free' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_import' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_knots' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_lasting_sizes' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_left_limits' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_relative_sizes' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_remove_jumps' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_right_limits' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_segment_ends' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_segment_level_errors' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_segment_levels' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_segment_rows' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_segment_slope_errors' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_segment_slopes' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_segment_starts' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_size_errors' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_sizes' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_spline_smoothing' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_stream_alarm_count' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_stream_alarm_index' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_stream_alarm_location' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_stream_alarm_probability' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_stream_alarm_raised' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_stream_alarm_size' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_stream_alarm_size_error' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_stream_check' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_stream_create' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_stream_export' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_stream_false_alarms' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_stream_free' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_stream_has_alarm' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_stream_import' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_stream_level' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_stream_level_error' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_stream_noise' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_stream_offset' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_stream_probability' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_stream_push' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_stream_row_count' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_stream_set_false_alarms' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_train' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_train_labelled' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='jumpfit_version' version='JUMPFIT_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='../lib/analysis/batch.c' language='LANG_C11'>
    <typedef-decl name='jumpfit_batch' type-id='efb3477f' id='abf3c960'/>
    <typedef-decl name='jumpfit_detection' type-id='5c62e3a0' id='27155513'/>
    <typedef-decl name='jumpfit_spline' type-id='94c5e8e8' id='84c13a69'/>
    <qualified-type-def type-id='a6370261' const='yes' id='9b369e3e'/>
    <pointer-type-def type-id='9b369e3e' size-in-bits='64' id='6afad97c'/>
    <qualified-type-def type-id='abf3c960' const='yes' id='973c2670'/>
    <pointer-type-def type-id='973c2670' size-in-bits='64' id='6db05fae'/>
    <qualified-type-def type-id='27155513' const='yes' id='7ac99bc3'/>
    <pointer-type-def type-id='7ac99bc3' size-in-bits='64' id='34606fcb'/>
    <qualified-type-def type-id='84c13a69' const='yes' id='1a4a9e79'/>
    <pointer-type-def type-id='1a4a9e79' size-in-bits='64' id='b6773ca9'/>
    <pointer-type-def type-id='abf3c960' size-in-bits='64' id='2bcf0de7'/>
    <pointer-type-def type-id='2bcf0de7' size-in-bits='64' id='c3f2b9b7'/>
    <class-decl name='jumpfit_detection' size-in-bits='1536' is-struct='yes' visibility='default' id='5c62e3a0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='pool' type-id='80880f2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='row_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='skipped_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='idle_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='any_probability' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='noise' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='gap_probabilities' type-id='7408d286' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='jump_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='indices' type-id='78c01427' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='given' type-id='78c01427' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='locations' type-id='7408d286' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='interval_starts' type-id='7408d286' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='interval_ends' type-id='7408d286' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='probabilities' type-id='7408d286' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='widths' type-id='7408d286' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='kink_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='kink_locations' type-id='7408d286' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='kink_probabilities' type-id='7408d286' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='outlier_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='outliers' type-id='78c01427' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='idle_rows' type-id='78c01427' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='jumpfit_spline' size-in-bits='40896' is-struct='yes' visibility='default' id='94c5e8e8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='detection' type-id='27155513' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='curve' type-id='28386e58' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='37888'>
        <var-decl name='smoothing' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='37952'>
        <var-decl name='repair' type-id='167a92f0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='38208'>
        <var-decl name='segments' type-id='467f9be3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='38656'>
        <var-decl name='relative_sizes' type-id='7408d286' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='38720'>
        <var-decl name='cycles' type-id='7d71bab7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='40832'>
        <var-decl name='b_spline' type-id='0f5a7db2' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='jumpfit_batch' is-struct='yes' visibility='default' is-declaration-only='yes' id='efb3477f'/>
    <function-decl name='jumpfit_detect_many' mangled-name='jumpfit_detect_many' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_detect_many@@JUMPFIT_1'>
      <parameter type-id='6afad97c' name='x'/>
      <parameter type-id='6afad97c' name='y'/>
      <parameter type-id='6afad97c' name='weights'/>
      <parameter type-id='ee21e71c' name='lengths'/>
      <parameter type-id='b59d7dce' name='count'/>
      <parameter type-id='21a5ba04' name='options'/>
      <parameter type-id='c3f2b9b7' name='batch'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_fit_many' mangled-name='jumpfit_fit_many' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_fit_many@@JUMPFIT_1'>
      <parameter type-id='6afad97c' name='x'/>
      <parameter type-id='6afad97c' name='y'/>
      <parameter type-id='6afad97c' name='weights'/>
      <parameter type-id='ee21e71c' name='lengths'/>
      <parameter type-id='b59d7dce' name='count'/>
      <parameter type-id='21a5ba04' name='options'/>
      <parameter type-id='c3f2b9b7' name='batch'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_batch_free' mangled-name='jumpfit_batch_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_batch_free@@JUMPFIT_1'>
      <parameter type-id='2bcf0de7' name='batch'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='jumpfit_batch_count' mangled-name='jumpfit_batch_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_batch_count@@JUMPFIT_1'>
      <parameter type-id='6db05fae' name='batch'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='jumpfit_batch_status' mangled-name='jumpfit_batch_status' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_batch_status@@JUMPFIT_1'>
      <parameter type-id='6db05fae' name='batch'/>
      <parameter type-id='b59d7dce' name='k'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_batch_message' mangled-name='jumpfit_batch_message' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_batch_message@@JUMPFIT_1'>
      <parameter type-id='6db05fae' name='batch'/>
      <parameter type-id='b59d7dce' name='k'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='jumpfit_batch_detection' mangled-name='jumpfit_batch_detection' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_batch_detection@@JUMPFIT_1'>
      <parameter type-id='6db05fae' name='batch'/>
      <parameter type-id='b59d7dce' name='k'/>
      <return type-id='34606fcb'/>
    </function-decl>
    <function-decl name='jumpfit_batch_spline' mangled-name='jumpfit_batch_spline' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_batch_spline@@JUMPFIT_1'>
      <parameter type-id='6db05fae' name='batch'/>
      <parameter type-id='b59d7dce' name='k'/>
      <return type-id='b6773ca9'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/analysis/detect.c' language='LANG_C11'>
    <class-decl name='jumpfit_detection' size-in-bits='1536' is-struct='yes' visibility='default' id='5c62e3a0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='pool' type-id='80880f2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='row_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='skipped_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='idle_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='any_probability' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='noise' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='gap_probabilities' type-id='7408d286' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='jump_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='indices' type-id='78c01427' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='given' type-id='78c01427' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='locations' type-id='7408d286' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='interval_starts' type-id='7408d286' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='interval_ends' type-id='7408d286' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='probabilities' type-id='7408d286' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='widths' type-id='7408d286' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='kink_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='kink_locations' type-id='7408d286' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='kink_probabilities' type-id='7408d286' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='outlier_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='outliers' type-id='78c01427' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='idle_rows' type-id='78c01427' visibility='default'/>
      </data-member>
    </class-decl>
    <pointer-type-def type-id='27155513' size-in-bits='64' id='ffb19b76'/>
    <pointer-type-def type-id='ffb19b76' size-in-bits='64' id='e09791d4'/>
    <function-decl name='jumpfit_detect' mangled-name='jumpfit_detect' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_detect@@JUMPFIT_1'>
      <parameter type-id='c9330b1d' name='series'/>
      <parameter type-id='21a5ba04' name='options'/>
      <parameter type-id='e09791d4' name='detection'/>
      <return type-id='9e05944a'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/analysis/detect_joint.c' language='LANG_C11'>
    <class-decl name='jumpfit_joint' size-in-bits='2112' is-struct='yes' visibility='default' id='a86749eb'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='shared' type-id='27155513' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='channel_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1600'>
        <var-decl name='fitted' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1664'>
        <var-decl name='took_part' type-id='78c01427' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1728'>
        <var-decl name='channels' type-id='62afdc4e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1792'>
        <var-decl name='probabilities' type-id='7408d286' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1856'>
        <var-decl name='stored_sizes' type-id='7408d286' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1920'>
        <var-decl name='stored_errors' type-id='7408d286' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1984'>
        <var-decl name='sizes' type-id='7408d286' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2048'>
        <var-decl name='size_errors' type-id='7408d286' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='jumpfit_spline' size-in-bits='40896' is-struct='yes' visibility='default' id='94c5e8e8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='detection' type-id='27155513' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='curve' type-id='28386e58' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='37888'>
        <var-decl name='smoothing' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='37952'>
        <var-decl name='repair' type-id='167a92f0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='38208'>
        <var-decl name='segments' type-id='467f9be3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='38656'>
        <var-decl name='relative_sizes' type-id='7408d286' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='38720'>
        <var-decl name='cycles' type-id='7d71bab7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='40832'>
        <var-decl name='b_spline' type-id='0f5a7db2' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='jf_amplitudes' type-id='f0934838' id='7d71bab7'/>
    <typedef-decl name='jf_b_spline' type-id='df70b5c4' id='dce7593b'/>
    <typedef-decl name='jf_curve' type-id='71731775' id='28386e58'/>
    <typedef-decl name='jf_repair' type-id='89fa176f' id='167a92f0'/>
    <typedef-decl name='jf_segments' type-id='0c81db30' id='467f9be3'/>
    <typedef-decl name='jumpfit_joint' type-id='a86749eb' id='7c686e44'/>
    <pointer-type-def type-id='dce7593b' size-in-bits='64' id='0f5a7db2'/>
    <pointer-type-def type-id='7c686e44' size-in-bits='64' id='5e86943b'/>
    <pointer-type-def type-id='5e86943b' size-in-bits='64' id='dedb16c3'/>
    <pointer-type-def type-id='84c13a69' size-in-bits='64' id='62afdc4e'/>
    <function-decl name='jumpfit_detect_joint' mangled-name='jumpfit_detect_joint' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_detect_joint@@JUMPFIT_1'>
      <parameter type-id='a6370261' name='x'/>
      <parameter type-id='6afad97c' name='y'/>
      <parameter type-id='6afad97c' name='weights'/>
      <parameter type-id='b59d7dce' name='rows'/>
      <parameter type-id='b59d7dce' name='channels'/>
      <parameter type-id='21a5ba04' name='options'/>
      <parameter type-id='dedb16c3' name='joint'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_fit_joint' mangled-name='jumpfit_fit_joint' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_fit_joint@@JUMPFIT_1'>
      <parameter type-id='a6370261' name='x'/>
      <parameter type-id='6afad97c' name='y'/>
      <parameter type-id='6afad97c' name='weights'/>
      <parameter type-id='b59d7dce' name='rows'/>
      <parameter type-id='b59d7dce' name='channels'/>
      <parameter type-id='21a5ba04' name='options'/>
      <parameter type-id='dedb16c3' name='joint'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <class-decl name='jf_repair' is-struct='yes' visibility='default' is-declaration-only='yes' id='89fa176f'/>
    <class-decl name='jf_segments' is-struct='yes' visibility='default' is-declaration-only='yes' id='0c81db30'/>
    <class-decl name='jf_amplitudes' is-struct='yes' visibility='default' is-declaration-only='yes' id='f0934838'/>
    <class-decl name='jf_b_spline' is-struct='yes' visibility='default' is-declaration-only='yes' id='df70b5c4'/>
    <class-decl name='jf_curve' is-struct='yes' visibility='default' is-declaration-only='yes' id='71731775'/>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/analysis/detection.c' language='LANG_C11'>
    <function-decl name='jumpfit_detection_free' mangled-name='jumpfit_detection_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_detection_free@@JUMPFIT_1'>
      <parameter type-id='ffb19b76' name='detection'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='jumpfit_detection_export' mangled-name='jumpfit_detection_export' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_detection_export@@JUMPFIT_1'>
      <parameter type-id='34606fcb' name='detection'/>
      <parameter type-id='7408d286' name='values'/>
      <parameter type-id='b59d7dce' name='capacity'/>
      <parameter type-id='78c01427' name='count'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_detection_import' mangled-name='jumpfit_detection_import' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_detection_import@@JUMPFIT_1'>
      <parameter type-id='a6370261' name='values'/>
      <parameter type-id='b59d7dce' name='count'/>
      <parameter type-id='e09791d4' name='detection'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_detection_jump_count' mangled-name='jumpfit_detection_jump_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_detection_jump_count@@JUMPFIT_1'>
      <parameter type-id='34606fcb' name='detection'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='jumpfit_detection_kink_count' mangled-name='jumpfit_detection_kink_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_detection_kink_count@@JUMPFIT_1'>
      <parameter type-id='34606fcb' name='detection'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='jumpfit_detection_outlier_count' mangled-name='jumpfit_detection_outlier_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_detection_outlier_count@@JUMPFIT_1'>
      <parameter type-id='34606fcb' name='detection'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='jumpfit_detection_row_count' mangled-name='jumpfit_detection_row_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_detection_row_count@@JUMPFIT_1'>
      <parameter type-id='34606fcb' name='detection'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='jumpfit_detection_skipped_count' mangled-name='jumpfit_detection_skipped_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_detection_skipped_count@@JUMPFIT_1'>
      <parameter type-id='34606fcb' name='detection'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='jumpfit_detection_idle_count' mangled-name='jumpfit_detection_idle_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_detection_idle_count@@JUMPFIT_1'>
      <parameter type-id='34606fcb' name='detection'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='jumpfit_detection_indices' mangled-name='jumpfit_detection_indices' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_detection_indices@@JUMPFIT_1'>
      <parameter type-id='34606fcb' name='detection'/>
      <return type-id='ee21e71c'/>
    </function-decl>
    <function-decl name='jumpfit_detection_outliers' mangled-name='jumpfit_detection_outliers' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_detection_outliers@@JUMPFIT_1'>
      <parameter type-id='34606fcb' name='detection'/>
      <return type-id='ee21e71c'/>
    </function-decl>
    <function-decl name='jumpfit_detection_idle_rows' mangled-name='jumpfit_detection_idle_rows' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_detection_idle_rows@@JUMPFIT_1'>
      <parameter type-id='34606fcb' name='detection'/>
      <return type-id='ee21e71c'/>
    </function-decl>
    <function-decl name='jumpfit_detection_given' mangled-name='jumpfit_detection_given' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_detection_given@@JUMPFIT_1'>
      <parameter type-id='34606fcb' name='detection'/>
      <return type-id='ee21e71c'/>
    </function-decl>
    <function-decl name='jumpfit_detection_widths' mangled-name='jumpfit_detection_widths' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_detection_widths@@JUMPFIT_1'>
      <parameter type-id='34606fcb' name='detection'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_detection_locations' mangled-name='jumpfit_detection_locations' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_detection_locations@@JUMPFIT_1'>
      <parameter type-id='34606fcb' name='detection'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_detection_interval_starts' mangled-name='jumpfit_detection_interval_starts' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_detection_interval_starts@@JUMPFIT_1'>
      <parameter type-id='34606fcb' name='detection'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_detection_interval_ends' mangled-name='jumpfit_detection_interval_ends' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_detection_interval_ends@@JUMPFIT_1'>
      <parameter type-id='34606fcb' name='detection'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_detection_probabilities' mangled-name='jumpfit_detection_probabilities' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_detection_probabilities@@JUMPFIT_1'>
      <parameter type-id='34606fcb' name='detection'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_detection_kink_locations' mangled-name='jumpfit_detection_kink_locations' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_detection_kink_locations@@JUMPFIT_1'>
      <parameter type-id='34606fcb' name='detection'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_detection_kink_probabilities' mangled-name='jumpfit_detection_kink_probabilities' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_detection_kink_probabilities@@JUMPFIT_1'>
      <parameter type-id='34606fcb' name='detection'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_detection_gap_probabilities' mangled-name='jumpfit_detection_gap_probabilities' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_detection_gap_probabilities@@JUMPFIT_1'>
      <parameter type-id='34606fcb' name='detection'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_detection_any_probability' mangled-name='jumpfit_detection_any_probability' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_detection_any_probability@@JUMPFIT_1'>
      <parameter type-id='34606fcb' name='detection'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='jumpfit_detection_noise' mangled-name='jumpfit_detection_noise' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_detection_noise@@JUMPFIT_1'>
      <parameter type-id='34606fcb' name='detection'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/analysis/fit.c' language='LANG_C11'>
    <pointer-type-def type-id='62afdc4e' size-in-bits='64' id='bed7f16c'/>
    <function-decl name='jumpfit_fit' mangled-name='jumpfit_fit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_fit@@JUMPFIT_1'>
      <parameter type-id='c9330b1d' name='series'/>
      <parameter type-id='21a5ba04' name='options'/>
      <parameter type-id='bed7f16c' name='spline'/>
      <return type-id='9e05944a'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/analysis/joint.c' language='LANG_C11'>
    <qualified-type-def type-id='7c686e44' const='yes' id='e07667d4'/>
    <pointer-type-def type-id='e07667d4' size-in-bits='64' id='5865b4da'/>
    <function-decl name='jumpfit_joint_free' mangled-name='jumpfit_joint_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_joint_free@@JUMPFIT_1'>
      <parameter type-id='5e86943b' name='joint'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='jumpfit_joint_export' mangled-name='jumpfit_joint_export' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_joint_export@@JUMPFIT_1'>
      <parameter type-id='5865b4da' name='joint'/>
      <parameter type-id='7408d286' name='values'/>
      <parameter type-id='b59d7dce' name='capacity'/>
      <parameter type-id='78c01427' name='count'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_joint_import' mangled-name='jumpfit_joint_import' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_joint_import@@JUMPFIT_1'>
      <parameter type-id='a6370261' name='values'/>
      <parameter type-id='b59d7dce' name='count'/>
      <parameter type-id='dedb16c3' name='joint'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_joint_channel_count' mangled-name='jumpfit_joint_channel_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_joint_channel_count@@JUMPFIT_1'>
      <parameter type-id='5865b4da' name='joint'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='jumpfit_joint_detection' mangled-name='jumpfit_joint_detection' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_joint_detection@@JUMPFIT_1'>
      <parameter type-id='5865b4da' name='joint'/>
      <return type-id='34606fcb'/>
    </function-decl>
    <function-decl name='jumpfit_joint_channel_probabilities' mangled-name='jumpfit_joint_channel_probabilities' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_joint_channel_probabilities@@JUMPFIT_1'>
      <parameter type-id='5865b4da' name='joint'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_joint_sizes' mangled-name='jumpfit_joint_sizes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_joint_sizes@@JUMPFIT_1'>
      <parameter type-id='5865b4da' name='joint'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_joint_size_errors' mangled-name='jumpfit_joint_size_errors' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_joint_size_errors@@JUMPFIT_1'>
      <parameter type-id='5865b4da' name='joint'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_joint_channel_detection' mangled-name='jumpfit_joint_channel_detection' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_joint_channel_detection@@JUMPFIT_1'>
      <parameter type-id='5865b4da' name='joint'/>
      <parameter type-id='b59d7dce' name='k'/>
      <return type-id='34606fcb'/>
    </function-decl>
    <function-decl name='jumpfit_joint_channel_spline' mangled-name='jumpfit_joint_channel_spline' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_joint_channel_spline@@JUMPFIT_1'>
      <parameter type-id='5865b4da' name='joint'/>
      <parameter type-id='b59d7dce' name='k'/>
      <return type-id='b6773ca9'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/analysis/spline.c' language='LANG_C11'>
    <function-decl name='jumpfit_spline_free' mangled-name='jumpfit_spline_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_free@@JUMPFIT_1'>
      <parameter type-id='62afdc4e' name='spline'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='jumpfit_spline_export' mangled-name='jumpfit_spline_export' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_export@@JUMPFIT_1'>
      <parameter type-id='b6773ca9' name='spline'/>
      <parameter type-id='7408d286' name='values'/>
      <parameter type-id='b59d7dce' name='capacity'/>
      <parameter type-id='78c01427' name='count'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_spline_import' mangled-name='jumpfit_spline_import' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_import@@JUMPFIT_1'>
      <parameter type-id='a6370261' name='values'/>
      <parameter type-id='b59d7dce' name='count'/>
      <parameter type-id='bed7f16c' name='spline'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_spline_evaluate' mangled-name='jumpfit_spline_evaluate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_evaluate@@JUMPFIT_1'>
      <parameter type-id='b6773ca9' name='spline'/>
      <parameter type-id='a6370261' name='x'/>
      <parameter type-id='b59d7dce' name='count'/>
      <parameter type-id='95e97e5e' name='derivative'/>
      <parameter type-id='89eb9b23' name='side'/>
      <parameter type-id='7408d286' name='values'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_spline_evaluate_trend' mangled-name='jumpfit_spline_evaluate_trend' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_evaluate_trend@@JUMPFIT_1'>
      <parameter type-id='b6773ca9' name='spline'/>
      <parameter type-id='a6370261' name='x'/>
      <parameter type-id='b59d7dce' name='count'/>
      <parameter type-id='95e97e5e' name='derivative'/>
      <parameter type-id='89eb9b23' name='side'/>
      <parameter type-id='7408d286' name='values'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_spline_band' mangled-name='jumpfit_spline_band' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_band@@JUMPFIT_1'>
      <parameter type-id='b6773ca9' name='spline'/>
      <parameter type-id='a6370261' name='x'/>
      <parameter type-id='b59d7dce' name='count'/>
      <parameter type-id='a0eb0f08' name='level'/>
      <parameter type-id='7408d286' name='lower'/>
      <parameter type-id='7408d286' name='upper'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_spline_remove_jumps' mangled-name='jumpfit_spline_remove_jumps' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_remove_jumps@@JUMPFIT_1'>
      <parameter type-id='b6773ca9' name='spline'/>
      <parameter type-id='a6370261' name='x'/>
      <parameter type-id='a6370261' name='y'/>
      <parameter type-id='b59d7dce' name='count'/>
      <parameter type-id='7408d286' name='corrected'/>
      <return type-id='9e05944a'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/analysis/spline_fields.c' language='LANG_C11'>
    <function-decl name='jumpfit_spline_detection' mangled-name='jumpfit_spline_detection' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_detection@@JUMPFIT_1'>
      <parameter type-id='b6773ca9' name='spline'/>
      <return type-id='34606fcb'/>
    </function-decl>
    <function-decl name='jumpfit_spline_smoothing' mangled-name='jumpfit_spline_smoothing' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_smoothing@@JUMPFIT_1'>
      <parameter type-id='b6773ca9' name='spline'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='jumpfit_spline_coefficient_count' mangled-name='jumpfit_spline_coefficient_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_coefficient_count@@JUMPFIT_1'>
      <parameter type-id='b6773ca9' name='spline'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='jumpfit_spline_coefficients' mangled-name='jumpfit_spline_coefficients' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_coefficients@@JUMPFIT_1'>
      <parameter type-id='b6773ca9' name='spline'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_spline_knots' mangled-name='jumpfit_spline_knots' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_knots@@JUMPFIT_1'>
      <parameter type-id='b6773ca9' name='spline'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_spline_left_limits' mangled-name='jumpfit_spline_left_limits' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_left_limits@@JUMPFIT_1'>
      <parameter type-id='b6773ca9' name='spline'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_spline_right_limits' mangled-name='jumpfit_spline_right_limits' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_right_limits@@JUMPFIT_1'>
      <parameter type-id='b6773ca9' name='spline'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_spline_sizes' mangled-name='jumpfit_spline_sizes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_sizes@@JUMPFIT_1'>
      <parameter type-id='b6773ca9' name='spline'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_spline_size_errors' mangled-name='jumpfit_spline_size_errors' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_size_errors@@JUMPFIT_1'>
      <parameter type-id='b6773ca9' name='spline'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_spline_relative_sizes' mangled-name='jumpfit_spline_relative_sizes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_relative_sizes@@JUMPFIT_1'>
      <parameter type-id='b6773ca9' name='spline'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_spline_lasting_sizes' mangled-name='jumpfit_spline_lasting_sizes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_lasting_sizes@@JUMPFIT_1'>
      <parameter type-id='b6773ca9' name='spline'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_spline_segment_rows' mangled-name='jumpfit_spline_segment_rows' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_segment_rows@@JUMPFIT_1'>
      <parameter type-id='b6773ca9' name='spline'/>
      <return type-id='ee21e71c'/>
    </function-decl>
    <function-decl name='jumpfit_spline_segment_starts' mangled-name='jumpfit_spline_segment_starts' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_segment_starts@@JUMPFIT_1'>
      <parameter type-id='b6773ca9' name='spline'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_spline_segment_ends' mangled-name='jumpfit_spline_segment_ends' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_segment_ends@@JUMPFIT_1'>
      <parameter type-id='b6773ca9' name='spline'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_spline_segment_levels' mangled-name='jumpfit_spline_segment_levels' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_segment_levels@@JUMPFIT_1'>
      <parameter type-id='b6773ca9' name='spline'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_spline_segment_level_errors' mangled-name='jumpfit_spline_segment_level_errors' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_segment_level_errors@@JUMPFIT_1'>
      <parameter type-id='b6773ca9' name='spline'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_spline_segment_slopes' mangled-name='jumpfit_spline_segment_slopes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_segment_slopes@@JUMPFIT_1'>
      <parameter type-id='b6773ca9' name='spline'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_spline_segment_slope_errors' mangled-name='jumpfit_spline_segment_slope_errors' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_segment_slope_errors@@JUMPFIT_1'>
      <parameter type-id='b6773ca9' name='spline'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_spline_cycle_count' mangled-name='jumpfit_spline_cycle_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_cycle_count@@JUMPFIT_1'>
      <parameter type-id='b6773ca9' name='spline'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='jumpfit_spline_cycle_periods' mangled-name='jumpfit_spline_cycle_periods' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_cycle_periods@@JUMPFIT_1'>
      <parameter type-id='b6773ca9' name='spline'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_spline_cycle_amplitudes' mangled-name='jumpfit_spline_cycle_amplitudes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_cycle_amplitudes@@JUMPFIT_1'>
      <parameter type-id='b6773ca9' name='spline'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_spline_effect_count' mangled-name='jumpfit_spline_effect_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_effect_count@@JUMPFIT_1'>
      <parameter type-id='b6773ca9' name='spline'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='jumpfit_spline_effects' mangled-name='jumpfit_spline_effects' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_effects@@JUMPFIT_1'>
      <parameter type-id='b6773ca9' name='spline'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_spline_effect_errors' mangled-name='jumpfit_spline_effect_errors' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_effect_errors@@JUMPFIT_1'>
      <parameter type-id='b6773ca9' name='spline'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_spline_covariate_means' mangled-name='jumpfit_spline_covariate_means' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_spline_covariate_means@@JUMPFIT_1'>
      <parameter type-id='b6773ca9' name='spline'/>
      <return type-id='a6370261'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/core/options.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <array-type-def dimensions='1' type-id='c894953d' size-in-bits='512' id='b130c08f'>
      <subrange length='64' type-id='f0981eeb' id='b10be967'/>
    </array-type-def>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <array-type-def dimensions='1' type-id='a0eb0f08' size-in-bits='4096' id='d90ef4d2'>
      <subrange length='64' type-id='f0981eeb' id='b10be967'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a0eb0f08' size-in-bits='448' id='ea0b8aa5'>
      <subrange length='7' type-id='f0981eeb' id='16fc326e'/>
    </array-type-def>
    <enum-decl name='jumpfit_option' id='3d2250ed'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='JUMPFIT_OPTION_METHOD' value='1'/>
      <enumerator name='JUMPFIT_OPTION_COUNT' value='10'/>
      <enumerator name='JUMPFIT_OPTION_MAX_COUNT' value='11'/>
      <enumerator name='JUMPFIT_OPTION_SENSITIVITY' value='12'/>
      <enumerator name='JUMPFIT_OPTION_MIN_SIZE' value='13'/>
      <enumerator name='JUMPFIT_OPTION_MIN_DISTANCE' value='14'/>
      <enumerator name='JUMPFIT_OPTION_DIRECTION' value='15'/>
      <enumerator name='JUMPFIT_OPTION_KINKS' value='16'/>
      <enumerator name='JUMPFIT_OPTION_MIN_RELATIVE_SIZE' value='17'/>
      <enumerator name='JUMPFIT_OPTION_MIN_DURATION' value='18'/>
      <enumerator name='JUMPFIT_OPTION_SEARCH' value='19'/>
      <enumerator name='JUMPFIT_OPTION_NOISE' value='20'/>
      <enumerator name='JUMPFIT_OPTION_TREND' value='21'/>
      <enumerator name='JUMPFIT_OPTION_PERIOD' value='22'/>
      <enumerator name='JUMPFIT_OPTION_CYCLES' value='23'/>
      <enumerator name='JUMPFIT_OPTION_DAY' value='24'/>
      <enumerator name='JUMPFIT_OPTION_MAX_WIDTH' value='25'/>
      <enumerator name='JUMPFIT_OPTION_MIN_RUN' value='26'/>
      <enumerator name='JUMPFIT_OPTION_KEEP_OUTLIERS' value='27'/>
      <enumerator name='JUMPFIT_OPTION_SMOOTHING' value='30'/>
      <enumerator name='JUMPFIT_OPTION_LAMBDA_LEFT' value='31'/>
      <enumerator name='JUMPFIT_OPTION_LAMBDA_RIGHT' value='32'/>
      <enumerator name='JUMPFIT_OPTION_THREADS' value='40'/>
      <enumerator name='JUMPFIT_OPTION_KERNEL' value='41'/>
      <enumerator name='JUMPFIT_OPTION_FLOAT32' value='42'/>
      <enumerator name='JUMPFIT_OPTION_SEED' value='50'/>
      <enumerator name='JUMPFIT_OPTION_STEPS' value='51'/>
      <enumerator name='JUMPFIT_OPTION_BATCH_SIZE' value='52'/>
      <enumerator name='JUMPFIT_OPTION_LEARNING_RATE' value='53'/>
      <enumerator name='JUMPFIT_OPTION_WIDTH' value='54'/>
      <enumerator name='JUMPFIT_OPTION_DEPTH' value='55'/>
      <enumerator name='JUMPFIT_OPTION_GATES' value='56'/>
      <enumerator name='JUMPFIT_OPTION_WINDOW' value='57'/>
      <enumerator name='JUMPFIT_OPTION_PERIODIC' value='58'/>
    </enum-decl>
    <enum-decl name='jumpfit_status' id='fcc1ed0e'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='JUMPFIT_OK' value='0'/>
      <enumerator name='JUMPFIT_ERROR_ARGUMENT' value='1'/>
      <enumerator name='JUMPFIT_ERROR_DATA' value='2'/>
      <enumerator name='JUMPFIT_ERROR_LIMIT' value='3'/>
      <enumerator name='JUMPFIT_ERROR_MEMORY' value='4'/>
      <enumerator name='JUMPFIT_ERROR_FILE' value='5'/>
      <enumerator name='JUMPFIT_ERROR_FORMAT' value='6'/>
      <enumerator name='JUMPFIT_ERROR_NUMERIC' value='7'/>
      <enumerator name='JUMPFIT_CANCELLED' value='8'/>
    </enum-decl>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <class-decl name='jumpfit_options' size-in-bits='5632' is-struct='yes' visibility='default' id='1ac957c1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='value' type-id='d90ef4d2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4096'>
        <var-decl name='is_set' type-id='b130c08f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4608'>
        <var-decl name='positions' type-id='7408d286' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4672'>
        <var-decl name='position_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4736'>
        <var-decl name='further_periods' type-id='ea0b8aa5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5184'>
        <var-decl name='further_period_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5248'>
        <var-decl name='covariates' type-id='7408d286' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5312'>
        <var-decl name='covariate_rows' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5376'>
        <var-decl name='covariate_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5440'>
        <var-decl name='model' type-id='8a211e9d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5504'>
        <var-decl name='progress' type-id='2772b03b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5568'>
        <var-decl name='progress_data' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='jumpfit_model' type-id='5778734e' id='8b818335'/>
    <typedef-decl name='jumpfit_option' type-id='3d2250ed' id='bc764941'/>
    <typedef-decl name='jumpfit_options' type-id='1ac957c1' id='e03539b6'/>
    <typedef-decl name='jumpfit_progress' type-id='6d9604dd' id='2772b03b'/>
    <typedef-decl name='jumpfit_status' type-id='fcc1ed0e' id='9e05944a'/>
    <typedef-decl name='size_t' type-id='f0981eeb' id='b59d7dce'/>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <qualified-type-def type-id='a0eb0f08' const='yes' id='c80c3491'/>
    <pointer-type-def type-id='c80c3491' size-in-bits='64' id='a6370261'/>
    <qualified-type-def type-id='8b818335' const='yes' id='96db3d25'/>
    <pointer-type-def type-id='96db3d25' size-in-bits='64' id='8a211e9d'/>
    <qualified-type-def type-id='e03539b6' const='yes' id='9330b046'/>
    <pointer-type-def type-id='9330b046' size-in-bits='64' id='21a5ba04'/>
    <pointer-type-def type-id='a0eb0f08' size-in-bits='64' id='7408d286'/>
    <pointer-type-def type-id='a97899c9' size-in-bits='64' id='6d9604dd'/>
    <pointer-type-def type-id='e03539b6' size-in-bits='64' id='b96ffdd9'/>
    <pointer-type-def type-id='b96ffdd9' size-in-bits='64' id='de4cc589'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <class-decl name='jumpfit_model' is-struct='yes' visibility='default' is-declaration-only='yes' id='5778734e'/>
    <type-decl name='void' id='48b5725f'/>
    <function-decl name='jumpfit_options_create' mangled-name='jumpfit_options_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_options_create@@JUMPFIT_1'>
      <parameter type-id='de4cc589' name='options'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_options_free' mangled-name='jumpfit_options_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_options_free@@JUMPFIT_1'>
      <parameter type-id='b96ffdd9' name='options'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='jumpfit_options_set' mangled-name='jumpfit_options_set' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_options_set@@JUMPFIT_1'>
      <parameter type-id='b96ffdd9' name='options'/>
      <parameter type-id='bc764941' name='key'/>
      <parameter type-id='a0eb0f08' name='value'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_options_unset' mangled-name='jumpfit_options_unset' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_options_unset@@JUMPFIT_1'>
      <parameter type-id='b96ffdd9' name='options'/>
      <parameter type-id='bc764941' name='key'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_options_get' mangled-name='jumpfit_options_get' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_options_get@@JUMPFIT_1'>
      <parameter type-id='21a5ba04' name='options'/>
      <parameter type-id='bc764941' name='key'/>
      <parameter type-id='7408d286' name='value'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_option_range' mangled-name='jumpfit_option_range' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_option_range@@JUMPFIT_1'>
      <parameter type-id='bc764941' name='key'/>
      <parameter type-id='7408d286' name='lowest'/>
      <parameter type-id='7408d286' name='highest'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_options_set_positions' mangled-name='jumpfit_options_set_positions' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_options_set_positions@@JUMPFIT_1'>
      <parameter type-id='b96ffdd9' name='options'/>
      <parameter type-id='a6370261' name='positions'/>
      <parameter type-id='b59d7dce' name='count'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_options_set_periods' mangled-name='jumpfit_options_set_periods' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_options_set_periods@@JUMPFIT_1'>
      <parameter type-id='b96ffdd9' name='options'/>
      <parameter type-id='a6370261' name='periods'/>
      <parameter type-id='b59d7dce' name='count'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_options_set_covariates' mangled-name='jumpfit_options_set_covariates' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_options_set_covariates@@JUMPFIT_1'>
      <parameter type-id='b96ffdd9' name='options'/>
      <parameter type-id='a6370261' name='values'/>
      <parameter type-id='b59d7dce' name='rows'/>
      <parameter type-id='b59d7dce' name='columns'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_options_set_model' mangled-name='jumpfit_options_set_model' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_options_set_model@@JUMPFIT_1'>
      <parameter type-id='b96ffdd9' name='options'/>
      <parameter type-id='8a211e9d' name='model'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_options_set_progress' mangled-name='jumpfit_options_set_progress' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_options_set_progress@@JUMPFIT_1'>
      <parameter type-id='b96ffdd9' name='options'/>
      <parameter type-id='2772b03b' name='progress'/>
      <parameter type-id='eaa32e2f' name='user_data'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_kernel_name' mangled-name='jumpfit_kernel_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_kernel_name@@JUMPFIT_1'>
      <parameter type-id='21a5ba04' name='options'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-type size-in-bits='64' id='a97899c9'>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='95e97e5e'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/core/series.c' language='LANG_C11'>
    <class-decl name='jumpfit_series' size-in-bits='1088' is-struct='yes' visibility='default' id='bec230c4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='pool' type-id='80880f2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='row_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='distinct' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='x' type-id='7408d286' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='y' type-id='7408d286' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='weight' type-id='7408d286' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='row' type-id='90421557' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='x_span' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='y_center' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='y_scale' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='weight_scale' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='constant' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='968'>
        <var-decl name='as_given' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='with_copies' type-id='c9330b1d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__uint32_t' type-id='f0981eec' id='62f1140c'/>
    <typedef-decl name='jf_pool' type-id='404ac040' id='80880f2f'/>
    <typedef-decl name='jumpfit_series' type-id='bec230c4' id='96ef2cf5'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eec'/>
    <qualified-type-def type-id='96ef2cf5' const='yes' id='27876ea5'/>
    <pointer-type-def type-id='27876ea5' size-in-bits='64' id='c9330b1d'/>
    <pointer-type-def type-id='96ef2cf5' size-in-bits='64' id='da633012'/>
    <pointer-type-def type-id='da633012' size-in-bits='64' id='0224e828'/>
    <pointer-type-def type-id='8f92235e' size-in-bits='64' id='90421557'/>
    <class-decl name='jf_pool' is-struct='yes' visibility='default' is-declaration-only='yes' id='404ac040'/>
    <function-decl name='jumpfit_series_create' mangled-name='jumpfit_series_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_series_create@@JUMPFIT_1'>
      <parameter type-id='a6370261' name='x'/>
      <parameter type-id='a6370261' name='y'/>
      <parameter type-id='a6370261' name='weights'/>
      <parameter type-id='b59d7dce' name='count'/>
      <parameter type-id='0224e828' name='series'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_series_free' mangled-name='jumpfit_series_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_series_free@@JUMPFIT_1'>
      <parameter type-id='da633012' name='series'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/core/status.c' language='LANG_C11'>
    <function-decl name='jumpfit_error_message' mangled-name='jumpfit_error_message' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_error_message@@JUMPFIT_1'>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/core/version.c' language='LANG_C11'>
    <function-decl name='jumpfit_version' mangled-name='jumpfit_version' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_version@@JUMPFIT_1'>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/expand/expansion.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='a0eb0f08' size-in-bits='1984' id='73fc2d70'>
      <subrange length='31' type-id='f0981eeb' id='ae5e1d19'/>
    </array-type-def>
    <class-decl name='jumpfit_expansion' size-in-bits='10176' is-struct='yes' visibility='default' id='f7b514ae'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='center' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='sigma' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='unit' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='terms' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='shift' type-id='73fc2d70' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2240'>
        <var-decl name='norm' type-id='73fc2d70' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4224'>
        <var-decl name='orthogonal' type-id='73fc2d70' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6208'>
        <var-decl name='coefficients' type-id='73fc2d70' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='8192'>
        <var-decl name='errors' type-id='73fc2d70' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='jumpfit_expansion' type-id='f7b514ae' id='dd839d7d'/>
    <qualified-type-def type-id='dd839d7d' const='yes' id='c763db8d'/>
    <pointer-type-def type-id='c763db8d' size-in-bits='64' id='8932c7e5'/>
    <pointer-type-def type-id='dd839d7d' size-in-bits='64' id='ad0a50a4'/>
    <pointer-type-def type-id='ad0a50a4' size-in-bits='64' id='f53ccf8a'/>
    <pointer-type-def type-id='b59d7dce' size-in-bits='64' id='78c01427'/>
    <function-decl name='jumpfit_expansion_free' mangled-name='jumpfit_expansion_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_expansion_free@@JUMPFIT_1'>
      <parameter type-id='ad0a50a4' name='expansion'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='jumpfit_expansion_center' mangled-name='jumpfit_expansion_center' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_expansion_center@@JUMPFIT_1'>
      <parameter type-id='8932c7e5' name='expansion'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='jumpfit_expansion_sigma' mangled-name='jumpfit_expansion_sigma' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_expansion_sigma@@JUMPFIT_1'>
      <parameter type-id='8932c7e5' name='expansion'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='jumpfit_expansion_degree' mangled-name='jumpfit_expansion_degree' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_expansion_degree@@JUMPFIT_1'>
      <parameter type-id='8932c7e5' name='expansion'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='jumpfit_expansion_coefficients' mangled-name='jumpfit_expansion_coefficients' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_expansion_coefficients@@JUMPFIT_1'>
      <parameter type-id='8932c7e5' name='expansion'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_expansion_errors' mangled-name='jumpfit_expansion_errors' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_expansion_errors@@JUMPFIT_1'>
      <parameter type-id='8932c7e5' name='expansion'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_expansion_orthogonal_coefficients' mangled-name='jumpfit_expansion_orthogonal_coefficients' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_expansion_orthogonal_coefficients@@JUMPFIT_1'>
      <parameter type-id='8932c7e5' name='expansion'/>
      <return type-id='a6370261'/>
    </function-decl>
    <function-decl name='jumpfit_expansion_evaluate' mangled-name='jumpfit_expansion_evaluate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_expansion_evaluate@@JUMPFIT_1'>
      <parameter type-id='8932c7e5' name='expansion'/>
      <parameter type-id='a6370261' name='x'/>
      <parameter type-id='b59d7dce' name='count'/>
      <parameter type-id='95e97e5e' name='derivative'/>
      <parameter type-id='7408d286' name='values'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_expansion_export' mangled-name='jumpfit_expansion_export' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_expansion_export@@JUMPFIT_1'>
      <parameter type-id='8932c7e5' name='expansion'/>
      <parameter type-id='7408d286' name='values'/>
      <parameter type-id='b59d7dce' name='capacity'/>
      <parameter type-id='78c01427' name='count'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_expansion_import' mangled-name='jumpfit_expansion_import' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_expansion_import@@JUMPFIT_1'>
      <parameter type-id='a6370261' name='values'/>
      <parameter type-id='b59d7dce' name='count'/>
      <parameter type-id='f53ccf8a' name='expansion'/>
      <return type-id='9e05944a'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/expand/quadrature.c' language='LANG_C11'>
    <typedef-decl name='jumpfit_function' type-id='e6302f76' id='e52fa050'/>
    <pointer-type-def type-id='a82e91ec' size-in-bits='64' id='e6302f76'/>
    <function-decl name='jumpfit_expand_function' mangled-name='jumpfit_expand_function' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_expand_function@@JUMPFIT_1'>
      <parameter type-id='e52fa050' name='function'/>
      <parameter type-id='eaa32e2f' name='user_data'/>
      <parameter type-id='a0eb0f08' name='center'/>
      <parameter type-id='a0eb0f08' name='sigma'/>
      <parameter type-id='95e97e5e' name='degree'/>
      <parameter type-id='f53ccf8a' name='expansion'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-type size-in-bits='64' id='a82e91ec'>
      <parameter type-id='a6370261'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='7408d286'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='95e97e5e'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/expand/samples.c' language='LANG_C11'>
    <enum-decl name='jumpfit_side' id='d85c93cf'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='JUMPFIT_SIDE_LEFT' value='-1'/>
      <enumerator name='JUMPFIT_SIDE_BOTH' value='0'/>
      <enumerator name='JUMPFIT_SIDE_RIGHT' value='1'/>
    </enum-decl>
    <typedef-decl name='jumpfit_side' type-id='d85c93cf' id='89eb9b23'/>
    <function-decl name='jumpfit_expand_series' mangled-name='jumpfit_expand_series' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_expand_series@@JUMPFIT_1'>
      <parameter type-id='c9330b1d' name='series'/>
      <parameter type-id='a0eb0f08' name='center'/>
      <parameter type-id='a0eb0f08' name='sigma'/>
      <parameter type-id='95e97e5e' name='degree'/>
      <parameter type-id='89eb9b23' name='side'/>
      <parameter type-id='f53ccf8a' name='expansion'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_expand_jump' mangled-name='jumpfit_expand_jump' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_expand_jump@@JUMPFIT_1'>
      <parameter type-id='c9330b1d' name='series'/>
      <parameter type-id='a0eb0f08' name='center'/>
      <parameter type-id='a0eb0f08' name='sigma'/>
      <parameter type-id='95e97e5e' name='degree'/>
      <parameter type-id='7408d286' name='sizes'/>
      <parameter type-id='7408d286' name='errors'/>
      <return type-id='9e05944a'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/forecast/forecaster.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='47096b46' id='f6905bec'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <class-decl name='jf_leeway' size-in-bits='128' is-struct='yes' visibility='default' id='a47344d7'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='below' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='above' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='jumpfit_forecaster' size-in-bits='14336' is-struct='yes' visibility='default' id='32bc07c3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='pool' type-id='80880f2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='network' type-id='7067dce8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='13504'>
        <var-decl name='scalings' type-id='f6905bec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='13888'>
        <var-decl name='leeway' type-id='00a910c0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='14016'>
        <var-decl name='periodic' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='14080'>
        <var-decl name='phase' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='14144'>
        <var-decl name='elapsed' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='14208'>
        <var-decl name='cells' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='14272'>
        <var-decl name='kept' type-id='7408d286' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='jf_leeway' type-id='a47344d7' id='00a910c0'/>
    <typedef-decl name='jumpfit_forecaster' type-id='32bc07c3' id='4e5fd0ee'/>
    <qualified-type-def type-id='4e5fd0ee' const='yes' id='5f0cfc3e'/>
    <pointer-type-def type-id='5f0cfc3e' size-in-bits='64' id='b570d37c'/>
    <pointer-type-def type-id='4e5fd0ee' size-in-bits='64' id='23981553'/>
    <pointer-type-def type-id='23981553' size-in-bits='64' id='8169cd7b'/>
    <function-decl name='jumpfit_forecaster_free' mangled-name='jumpfit_forecaster_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_forecaster_free@@JUMPFIT_1'>
      <parameter type-id='23981553' name='forecaster'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='jumpfit_forecaster_cell_count' mangled-name='jumpfit_forecaster_cell_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_forecaster_cell_count@@JUMPFIT_1'>
      <parameter type-id='b570d37c' name='forecaster'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='jumpfit_forecaster_window' mangled-name='jumpfit_forecaster_window' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_forecaster_window@@JUMPFIT_1'>
      <parameter type-id='b570d37c' name='forecaster'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='jumpfit_forecaster_forecast' mangled-name='jumpfit_forecaster_forecast' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_forecaster_forecast@@JUMPFIT_1'>
      <parameter type-id='b570d37c' name='forecaster'/>
      <parameter type-id='b59d7dce' name='steps'/>
      <parameter type-id='21a5ba04' name='options'/>
      <parameter type-id='7408d286' name='forecast'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_forecaster_forecast_from' mangled-name='jumpfit_forecaster_forecast_from' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_forecaster_forecast_from@@JUMPFIT_1'>
      <parameter type-id='b570d37c' name='forecaster'/>
      <parameter type-id='a6370261' name='states'/>
      <parameter type-id='b59d7dce' name='count'/>
      <parameter type-id='b59d7dce' name='cells'/>
      <parameter type-id='b59d7dce' name='steps'/>
      <parameter type-id='21a5ba04' name='options'/>
      <parameter type-id='7408d286' name='forecast'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_forecaster_save' mangled-name='jumpfit_forecaster_save' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_forecaster_save@@JUMPFIT_1'>
      <parameter type-id='b570d37c' name='forecaster'/>
      <parameter type-id='80f4b756' name='path'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_forecaster_save_memory' mangled-name='jumpfit_forecaster_save_memory' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_forecaster_save_memory@@JUMPFIT_1'>
      <parameter type-id='b570d37c' name='forecaster'/>
      <parameter type-id='eaa32e2f' name='bytes'/>
      <parameter type-id='b59d7dce' name='capacity'/>
      <parameter type-id='78c01427' name='size'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_forecaster_load' mangled-name='jumpfit_forecaster_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_forecaster_load@@JUMPFIT_1'>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='8169cd7b' name='forecaster'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_forecaster_load_memory' mangled-name='jumpfit_forecaster_load_memory' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_forecaster_load_memory@@JUMPFIT_1'>
      <parameter type-id='eaa32e2f' name='bytes'/>
      <parameter type-id='b59d7dce' name='size'/>
      <parameter type-id='8169cd7b' name='forecaster'/>
      <return type-id='9e05944a'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/forecast/forecaster_training.c' language='LANG_C11'>
    <function-decl name='jumpfit_forecaster_train' mangled-name='jumpfit_forecaster_train' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_forecaster_train@@JUMPFIT_1'>
      <parameter type-id='a6370261' name='states'/>
      <parameter type-id='b59d7dce' name='count'/>
      <parameter type-id='b59d7dce' name='cells'/>
      <parameter type-id='21a5ba04' name='options'/>
      <parameter type-id='8169cd7b' name='forecaster'/>
      <return type-id='9e05944a'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/network/detector_training.c' language='LANG_C11'>
    <qualified-type-def type-id='c9330b1d' const='yes' id='fa534272'/>
    <pointer-type-def type-id='fa534272' size-in-bits='64' id='69117088'/>
    <qualified-type-def type-id='b59d7dce' const='yes' id='d0fa5dde'/>
    <pointer-type-def type-id='d0fa5dde' size-in-bits='64' id='ee21e71c'/>
    <pointer-type-def type-id='8b818335' size-in-bits='64' id='5f291444'/>
    <pointer-type-def type-id='5f291444' size-in-bits='64' id='3bab292a'/>
    <function-decl name='jumpfit_train' mangled-name='jumpfit_train' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_train@@JUMPFIT_1'>
      <parameter type-id='21a5ba04' name='options'/>
      <parameter type-id='3bab292a' name='model'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_train_labelled' mangled-name='jumpfit_train_labelled' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_train_labelled@@JUMPFIT_1'>
      <parameter type-id='69117088' name='signals'/>
      <parameter type-id='ee21e71c' name='indices'/>
      <parameter type-id='b59d7dce' name='count'/>
      <parameter type-id='21a5ba04' name='options'/>
      <parameter type-id='3bab292a' name='model'/>
      <return type-id='9e05944a'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/network/generator.c' language='LANG_C11'>
    <function-decl name='jumpfit_generate_signal' mangled-name='jumpfit_generate_signal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_generate_signal@@JUMPFIT_1'>
      <parameter type-id='9c313c2d' name='seed'/>
      <parameter type-id='b59d7dce' name='count'/>
      <parameter type-id='a0eb0f08' name='height'/>
      <parameter type-id='a0eb0f08' name='noise'/>
      <parameter type-id='7408d286' name='x'/>
      <parameter type-id='7408d286' name='y'/>
      <parameter type-id='78c01427' name='index'/>
      <return type-id='9e05944a'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/network/model.c' language='LANG_C11'>
    <function-decl name='jumpfit_model_load' mangled-name='jumpfit_model_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_model_load@@JUMPFIT_1'>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='3bab292a' name='model'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_model_load_memory' mangled-name='jumpfit_model_load_memory' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_model_load_memory@@JUMPFIT_1'>
      <parameter type-id='eaa32e2f' name='bytes'/>
      <parameter type-id='b59d7dce' name='size'/>
      <parameter type-id='3bab292a' name='model'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_model_save' mangled-name='jumpfit_model_save' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_model_save@@JUMPFIT_1'>
      <parameter type-id='8a211e9d' name='model'/>
      <parameter type-id='80f4b756' name='path'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_model_save_memory' mangled-name='jumpfit_model_save_memory' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_model_save_memory@@JUMPFIT_1'>
      <parameter type-id='8a211e9d' name='model'/>
      <parameter type-id='eaa32e2f' name='bytes'/>
      <parameter type-id='b59d7dce' name='capacity'/>
      <parameter type-id='78c01427' name='size'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_model_parameter_count' mangled-name='jumpfit_model_parameter_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_model_parameter_count@@JUMPFIT_1'>
      <parameter type-id='8a211e9d' name='model'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='jumpfit_model_free' mangled-name='jumpfit_model_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_model_free@@JUMPFIT_1'>
      <parameter type-id='5f291444' name='model'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/network/model_builtin.c' language='LANG_C11'>
    <function-decl name='jumpfit_model_load_builtin' mangled-name='jumpfit_model_load_builtin' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_model_load_builtin@@JUMPFIT_1'>
      <parameter type-id='3bab292a' name='model'/>
      <return type-id='9e05944a'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/regress/regressor.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='47096b46' id='2bb4bb65'>
      <subrange length='257' type-id='f0981eeb' id='72e246d7'/>
    </array-type-def>
    <class-decl name='jumpfit_regressor' size-in-bits='46400' is-struct='yes' visibility='default' id='1d7aca8f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='pool' type-id='80880f2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='network' type-id='7067dce8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='13504'>
        <var-decl name='scalings' type-id='2bb4bb65' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='jf_jump_network' type-id='5ab66d07' id='7067dce8'/>
    <typedef-decl name='jf_scaling' type-id='a932f7e3' id='47096b46'/>
    <typedef-decl name='jumpfit_regressor' type-id='1d7aca8f' id='670ebce4'/>
    <qualified-type-def type-id='670ebce4' const='yes' id='981b2df4'/>
    <pointer-type-def type-id='981b2df4' size-in-bits='64' id='50c9347a'/>
    <pointer-type-def type-id='670ebce4' size-in-bits='64' id='3ea5bc57'/>
    <pointer-type-def type-id='3ea5bc57' size-in-bits='64' id='1be7b8c7'/>
    <class-decl name='jf_jump_network' is-struct='yes' visibility='default' is-declaration-only='yes' id='5ab66d07'/>
    <class-decl name='jf_scaling' is-struct='yes' visibility='default' is-declaration-only='yes' id='a932f7e3'/>
    <function-decl name='jumpfit_regressor_free' mangled-name='jumpfit_regressor_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_regressor_free@@JUMPFIT_1'>
      <parameter type-id='3ea5bc57' name='regressor'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='jumpfit_regressor_input_count' mangled-name='jumpfit_regressor_input_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_regressor_input_count@@JUMPFIT_1'>
      <parameter type-id='50c9347a' name='regressor'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='jumpfit_regressor_gate_count' mangled-name='jumpfit_regressor_gate_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_regressor_gate_count@@JUMPFIT_1'>
      <parameter type-id='50c9347a' name='regressor'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='jumpfit_regressor_predict' mangled-name='jumpfit_regressor_predict' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_regressor_predict@@JUMPFIT_1'>
      <parameter type-id='50c9347a' name='regressor'/>
      <parameter type-id='a6370261' name='inputs'/>
      <parameter type-id='b59d7dce' name='count'/>
      <parameter type-id='b59d7dce' name='input_count'/>
      <parameter type-id='7408d286' name='values'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_regressor_save' mangled-name='jumpfit_regressor_save' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_regressor_save@@JUMPFIT_1'>
      <parameter type-id='50c9347a' name='regressor'/>
      <parameter type-id='80f4b756' name='path'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_regressor_save_memory' mangled-name='jumpfit_regressor_save_memory' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_regressor_save_memory@@JUMPFIT_1'>
      <parameter type-id='50c9347a' name='regressor'/>
      <parameter type-id='eaa32e2f' name='bytes'/>
      <parameter type-id='b59d7dce' name='capacity'/>
      <parameter type-id='78c01427' name='size'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_regressor_load' mangled-name='jumpfit_regressor_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_regressor_load@@JUMPFIT_1'>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='1be7b8c7' name='regressor'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_regressor_load_memory' mangled-name='jumpfit_regressor_load_memory' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_regressor_load_memory@@JUMPFIT_1'>
      <parameter type-id='eaa32e2f' name='bytes'/>
      <parameter type-id='b59d7dce' name='size'/>
      <parameter type-id='1be7b8c7' name='regressor'/>
      <return type-id='9e05944a'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/regress/regressor_training.c' language='LANG_C11'>
    <function-decl name='jumpfit_regressor_train' mangled-name='jumpfit_regressor_train' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_regressor_train@@JUMPFIT_1'>
      <parameter type-id='a6370261' name='inputs'/>
      <parameter type-id='a6370261' name='y'/>
      <parameter type-id='a6370261' name='weights'/>
      <parameter type-id='b59d7dce' name='count'/>
      <parameter type-id='b59d7dce' name='input_count'/>
      <parameter type-id='21a5ba04' name='options'/>
      <parameter type-id='1be7b8c7' name='regressor'/>
      <return type-id='9e05944a'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/stream/export.c' language='LANG_C11'>
    <typedef-decl name='jumpfit_stream' type-id='f1e5dc81' id='8be7cb78'/>
    <qualified-type-def type-id='8be7cb78' const='yes' id='f0e770e8'/>
    <pointer-type-def type-id='f0e770e8' size-in-bits='64' id='fe568166'/>
    <pointer-type-def type-id='8be7cb78' size-in-bits='64' id='2a1bdc39'/>
    <pointer-type-def type-id='2a1bdc39' size-in-bits='64' id='5cdb71e9'/>
    <function-decl name='jumpfit_stream_export' mangled-name='jumpfit_stream_export' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_stream_export@@JUMPFIT_1'>
      <parameter type-id='fe568166' name='stream'/>
      <parameter type-id='7408d286' name='values'/>
      <parameter type-id='b59d7dce' name='capacity'/>
      <parameter type-id='78c01427' name='count'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_stream_import' mangled-name='jumpfit_stream_import' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_stream_import@@JUMPFIT_1'>
      <parameter type-id='a6370261' name='values'/>
      <parameter type-id='b59d7dce' name='count'/>
      <parameter type-id='5cdb71e9' name='stream'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <class-decl name='jumpfit_stream' is-struct='yes' visibility='default' is-declaration-only='yes' id='f1e5dc81'/>
  </abi-instr>
  <abi-instr address-size='64' path='../lib/stream/stream.c' language='LANG_C11'>
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <function-decl name='jumpfit_stream_create' mangled-name='jumpfit_stream_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_stream_create@@JUMPFIT_1'>
      <parameter type-id='21a5ba04' name='options'/>
      <parameter type-id='5cdb71e9' name='stream'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_stream_free' mangled-name='jumpfit_stream_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_stream_free@@JUMPFIT_1'>
      <parameter type-id='2a1bdc39' name='stream'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='jumpfit_stream_set_false_alarms' mangled-name='jumpfit_stream_set_false_alarms' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_stream_set_false_alarms@@JUMPFIT_1'>
      <parameter type-id='2a1bdc39' name='stream'/>
      <parameter type-id='a0eb0f08' name='rate'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_stream_false_alarms' mangled-name='jumpfit_stream_false_alarms' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_stream_false_alarms@@JUMPFIT_1'>
      <parameter type-id='fe568166' name='stream'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='jumpfit_stream_check' mangled-name='jumpfit_stream_check' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_stream_check@@JUMPFIT_1'>
      <parameter type-id='fe568166' name='stream'/>
      <parameter type-id='a6370261' name='x'/>
      <parameter type-id='a6370261' name='y'/>
      <parameter type-id='a6370261' name='weights'/>
      <parameter type-id='b59d7dce' name='count'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_stream_push' mangled-name='jumpfit_stream_push' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_stream_push@@JUMPFIT_1'>
      <parameter type-id='2a1bdc39' name='stream'/>
      <parameter type-id='a6370261' name='x'/>
      <parameter type-id='a6370261' name='y'/>
      <parameter type-id='a6370261' name='weights'/>
      <parameter type-id='b59d7dce' name='count'/>
      <parameter type-id='78c01427' name='taken'/>
      <return type-id='9e05944a'/>
    </function-decl>
    <function-decl name='jumpfit_stream_has_alarm' mangled-name='jumpfit_stream_has_alarm' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_stream_has_alarm@@JUMPFIT_1'>
      <parameter type-id='fe568166' name='stream'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='jumpfit_stream_alarm_index' mangled-name='jumpfit_stream_alarm_index' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_stream_alarm_index@@JUMPFIT_1'>
      <parameter type-id='fe568166' name='stream'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='jumpfit_stream_alarm_location' mangled-name='jumpfit_stream_alarm_location' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_stream_alarm_location@@JUMPFIT_1'>
      <parameter type-id='fe568166' name='stream'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='jumpfit_stream_alarm_raised' mangled-name='jumpfit_stream_alarm_raised' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_stream_alarm_raised@@JUMPFIT_1'>
      <parameter type-id='fe568166' name='stream'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='jumpfit_stream_alarm_size' mangled-name='jumpfit_stream_alarm_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_stream_alarm_size@@JUMPFIT_1'>
      <parameter type-id='fe568166' name='stream'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='jumpfit_stream_alarm_size_error' mangled-name='jumpfit_stream_alarm_size_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_stream_alarm_size_error@@JUMPFIT_1'>
      <parameter type-id='fe568166' name='stream'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='jumpfit_stream_alarm_probability' mangled-name='jumpfit_stream_alarm_probability' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_stream_alarm_probability@@JUMPFIT_1'>
      <parameter type-id='fe568166' name='stream'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='jumpfit_stream_row_count' mangled-name='jumpfit_stream_row_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_stream_row_count@@JUMPFIT_1'>
      <parameter type-id='fe568166' name='stream'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='jumpfit_stream_alarm_count' mangled-name='jumpfit_stream_alarm_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_stream_alarm_count@@JUMPFIT_1'>
      <parameter type-id='fe568166' name='stream'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='jumpfit_stream_level' mangled-name='jumpfit_stream_level' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_stream_level@@JUMPFIT_1'>
      <parameter type-id='fe568166' name='stream'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='jumpfit_stream_level_error' mangled-name='jumpfit_stream_level_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_stream_level_error@@JUMPFIT_1'>
      <parameter type-id='fe568166' name='stream'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='jumpfit_stream_noise' mangled-name='jumpfit_stream_noise' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_stream_noise@@JUMPFIT_1'>
      <parameter type-id='fe568166' name='stream'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='jumpfit_stream_offset' mangled-name='jumpfit_stream_offset' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_stream_offset@@JUMPFIT_1'>
      <parameter type-id='fe568166' name='stream'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='jumpfit_stream_probability' mangled-name='jumpfit_stream_probability' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='jumpfit_stream_probability@@JUMPFIT_1'>
      <parameter type-id='fe568166' name='stream'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
