#if defined(TEXT) || defined(PICTURE)
uniform sampler2D p3d_Texture0;
#endif
in vec2 uv;
in vec4 tint;
out vec4 colour;

void main() {
#if defined(TEXT)
    // Glyphs are distance fields, so text is sharp at any size and distance.
    float inside = texture(p3d_Texture0, uv).a - 0.5;
    float pixel = max(length(vec2(dFdx(inside), dFdy(inside))), 0.02);
    colour = vec4(tint.rgb, tint.a * clamp(inside / (1.15 * pixel) + 0.55, 0.0, 1.0));
#elif defined(PICTURE)
    colour = texture(p3d_Texture0, uv) * tint;
#else
    colour = tint;
#endif
}
