"""The signal family: convolution by transforms, spectra and resampling."""
