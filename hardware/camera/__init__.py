"""What the Kinect and the webcam share: work on their pictures, and the simulated camera."""
