#if defined(PICTURE) || defined(CROWD)
uniform sampler2D p3d_Texture0;
#endif
in vec2 uv;
in vec3 tint;
out vec4 colour;

void main() {
#if defined(CROWD)
    vec4 seen = texture(p3d_Texture0, uv);
    if (seen.a < 0.5) discard;
    colour = vec4(seen.rgb * tint + vec3(0.035, 0.042, 0.085), 1.0);
#elif defined(PICTURE)
    colour = vec4(texture(p3d_Texture0, uv).rgb * tint, 1.0);
#else
    colour = vec4(tint, 1.0);
#endif
}
