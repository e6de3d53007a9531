uniform vec4 p3d_ColorScale;

in vec4 shade_rim;
in vec2 grain;
out vec4 colour;

void main() {
#ifdef GHOST
    colour = vec4(mix(shade_rim.rgb, vec3(0.75, 0.93, 1.0), 0.75), 0.42 + 0.5 * shade_rim.a);
#else
    float ring = abs(fract(grain.x * 0.16) * 2.0 - 1.0);
    colour = vec4(shade_rim.rgb * (1.0 - grain.y * ring * ring * vec3(0.025, 0.04, 0.06)), 1.0);
#endif
    colour *= p3d_ColorScale;
}
