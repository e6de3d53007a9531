in vec2 corner;
in vec4 tint;
out vec4 colour;

void main() {
#ifdef BEAM
    float fall = (1.0 - corner.x * corner.x) * sqrt(max(1.0 - corner.y, 0.0));
#else
    float fall = max(1.0 - dot(corner, corner), 0.0);
#endif
    colour = tint * (fall * fall * fall);
}
