"""The image family: patches, stencils and filters."""
