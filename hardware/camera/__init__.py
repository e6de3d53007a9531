"""What the Kinect and the webcam share: the vision thread, and the simulated camera."""
