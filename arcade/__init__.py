"""Neural Arcade: machine-learning games on one inference scheduler."""

import os

# On Windows, OpenCV sees the environment as it was when `cv2` was imported, which any of our modules may do first.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")  # A camera opens in one second, not twelve.
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")  # We say what went wrong ourselves.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # The hub's client reads these on import too.
os.environ["HF_HUB_DISABLE_PROGRESS_BARS"] = "1"
