"""The signal family: convolution by transforms, spectra, recursive filters and resampling."""
