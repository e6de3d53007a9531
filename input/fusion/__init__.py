"""Several skeletons made one, and inertial sensors held in place by them."""
