// `Cover` in assets/bsp/surfaces.py says what a picture's alpha means.
uniform sampler2DArray pictures;
uniform sampler2D lightmap;  // half of the light

in vec3 uvw;
in vec2 light_uv;
#ifdef TINTED
in vec3 shade;
#endif
out vec4 colour;

void main() {
    vec4 surface = texture(pictures, uvw);
#ifdef CUT_OUT
    if (surface.a < 0.45) discard;
#endif
    vec3 light = 2.0 * texture(lightmap, light_uv).rgb;
#ifdef TINTED
    light *= shade;
#endif
    vec3 lit = surface.rgb * light;
#ifndef BLENDED
    lit *= 1.1 - 0.28 * lit;  // a shoulder for highlights
#endif
#if defined(BLENDED)
    colour = vec4(lit, surface.a);
#elif defined(CUT_OUT)
    colour = vec4(lit, 1.0);
#else
    colour = vec4(mix(lit, surface.rgb, surface.a), 1.0);
#endif
}
