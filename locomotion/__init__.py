"""Ways of moving: each turns Bodies into an AvatarCommand. No devices, no Panda3D."""
