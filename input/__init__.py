"""What is known of the player, and what it means. No devices, no Panda3D."""
