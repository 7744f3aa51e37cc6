"""Where frames come from: a browser's uploads, a video file, a device or a stream."""
