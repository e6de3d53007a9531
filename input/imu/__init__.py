"""From inertial sensors on the waist and legs to the lower half of a Body."""
