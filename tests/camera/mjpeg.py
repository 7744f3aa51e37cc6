"""An IP camera on loopback: ffmpeg, serving MJPEG over HTTP."""

import subprocess

from tests.support.programs import need
from tests.support.server import free_port

PASSWORD = "tet-2027-secret"


class MjpegCamera:
    """It serves one client, and then ends."""

    def __init__(self):
        self._ffmpeg = need("ffmpeg")
        self._port = free_port()
        self.process = None
        self.url = f"http://admin:{PASSWORD}@127.0.0.1:{self._port}/video"

    def start(self, *source):
        serve = ["-q:v", "3", "-f", "mpjpeg", "-listen", "1", f"http://127.0.0.1:{self._port}/video"]
        self.process = subprocess.Popen([self._ffmpeg, "-nostdin", "-loglevel", "quiet", "-re", *source, *serve])

    def close(self):
        if self.process:
            self.process.kill()
            self.process.wait()
