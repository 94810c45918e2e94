"""The sort family: sorting, searching, sets, quantiles and histograms."""
