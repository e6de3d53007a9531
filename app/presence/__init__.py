"""What the player sees of themselves and their room: hands, rays, the arc, and comfort aids."""
