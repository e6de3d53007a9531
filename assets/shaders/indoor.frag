// All light here is already encoded for sRGB (see lightmap.py).
uniform sampler2DArray materials;
uniform vec4 air[4];
#ifndef MOVING
uniform sampler2D lightmap;
#endif
#ifdef GLASS
uniform vec4 p3d_ColorScale;
#endif

in vec3 uvw;
in vec3 tint;
in vec3 light;
#ifdef LANTERN
in vec4 from_lantern;
#endif
out vec4 colour;

void main() {
    vec4 surface = texture(materials, uvw);
#ifdef CUT_OUT
    if (surface.a < 0.42) discard;
#endif
#ifdef MOVING
    vec3 lit = light;
#else
    vec3 lit = mix(light, 2.0 * texture(lightmap, light.xy).rgb, step(light.z, -0.5));
#endif
    lit += air[1].rgb;
#ifdef LANTERN
    float squared = dot(from_lantern.xyz, from_lantern.xyz) + 1e-4, nearness = inversesqrt(squared);
    float cone = clamp(dot(from_lantern.xyz, air[3].xyz) * nearness * 2.6 - 1.5, 0.0, 1.0);
    float fade = max(1.0 - squared * nearness * air[2].w, 0.0);
    float facing = clamp(0.45 + 0.7 * from_lantern.w * nearness, 0.0, 1.0);
    lit += air[2].rgb * (fade * facing * (0.35 * fade + 0.65 * cone * cone));
#endif
    vec3 shown = min(surface.rgb * tint * lit, 1.8);
    shown *= 1.14 - 0.28 * shown;  // a shoulder for highlights
    float clear = gl_FragCoord.w / (gl_FragCoord.w + air[0].w);
#ifdef GLASS
    colour = vec4(mix(air[0].rgb, shown, clear), surface.a * p3d_ColorScale.a);
#else
    colour = vec4(mix(air[0].rgb, shown, clear), 1.0);
#endif
}
