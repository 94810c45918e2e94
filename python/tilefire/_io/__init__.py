"""Elements on their way to and from the host, files and text."""
