"""Any camera that OpenCV can open, looking at printed markers."""
