uniform sampler2DArray materials;

in vec3 uvw;
in vec4 shade_haze;
#ifndef BY_VERTEX
in vec4 plan_at;
#endif
out vec4 colour;

#ifdef RELIEF
uniform vec3 sun_direction;
in vec3 world_at;

// How much brighter the sun makes this spot for lying higher than its neighbour toward the sun.
float relief(float height) {
    vec3 dx = dFdx(world_at), dy = dFdy(world_at), normal = cross(dx, dy);
    vec2 toward = dot(sun_direction, cross(dy, normal)) * dFdx(uvw.xy)
                + dot(sun_direction, cross(normal, dx)) * dFdy(uvw.xy);
    vec2 beside = uvw.xy + toward * (0.005 / max(length(toward), 1e-30));
    return clamp(1.0 + 2.4 * (height - texture(materials, vec3(beside, uvw.z)).a), 0.25, 1.5);
}
#else
#define relief(height) 1.0
#endif

void main() {
#ifdef PLAIN
    vec4 surface = vec4(0.96);
#else
    vec4 surface = texture(materials, uvw);
#endif
#ifdef CUT_OUT
    if (surface.a < 0.42) discard;
#endif
#ifdef BY_VERTEX
    vec3 shown = surface.rgb * shade_haze.rgb;
#else
    vec3 shown = surface.rgb * lit(vec4(plan_at.xyz, plan_at.w * relief(surface.a)), shade_haze.rgb);
#endif
    shown *= 1.14 - 0.28 * shown;  // a shoulder for highlights
    colour = vec4(shown + daylight[3].rgb * shade_haze.a, 1.0);
}
